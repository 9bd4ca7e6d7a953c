"""Which of a period's games differ from those that were published, and whose doing each is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from batch.book.diff.changed_inputs import ChangedInputs
from batch.book.diff.spread import OPENING, Cause, steps_of
from batch.book.published.records import Snapshot
from batch.book.published.snapshots import whole
from batch.decisions.set_value import set_affects
from batch.model.arrays import Array, groups, row_hash
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.list_columns import Affects
from batch.model.results import Status
from batch.repeats.fingerprints import game_fingerprints, numbered, text_fingerprints
from batch.rules.system import Rules


class _Version(NamedTuple):
    """A period's pairings, either as published or as they are now, set against the other version."""

    period: Period
    games: Snapshot
    #: Where each pairing stands among the present steps.
    step: Array
    #: For each pairing, whether the files of the other version lack it or have it otherwise.
    is_refiled: Array


def game_causes(
    inputs: ChangedInputs, period: Period, then: Snapshot | None, now: Snapshot | None
) -> Iterator[Cause]:
    """The causes of the differences between a period's published games and its present ones.

    Either is None where the book did not reach to that period.
    """
    book = inputs.plan.book
    rules = inputs.plan.setup_of(period).rules
    for games, other in ((now, then), (then, now)):
        if games is None:
            continue
        if other is not None and (book.settings.standard_book or book.which_list != MAIN):
            yield from _stand_in_causes(book.which_list, period, games, other)
        is_changed = _lacking_in(other, games, rules)
        if not is_changed.any():
            continue
        version = _Version(period, games, _present_steps(games, now, rules.mode), _refiled(games, other))
        for event in np.unique(games["event"][is_changed]).tolist():
            key = str(games["events"][event])
            yield from _event_causes(inputs, version, key, is_changed & (games["event"] == event))


def _partners(left: Array, right: Array) -> Array:
    """For each value on the left, the position of an equal one on the right, or -1. None is used twice."""
    if np.array_equal(left, right):
        return np.arange(len(left))
    return pd.Index(numbered(right)).get_indexer(pd.Index(numbered(left)))


def _as_rated(games: Snapshot, rules: Rules) -> Array:
    """A fingerprint of each pairing, from all of it that the rules and the mode can feel."""
    player = text_fingerprints(games["ids"].tolist())[games["player"]]
    white, black = player
    white_brought, black_brought = whole(games["brought"])
    parts = [
        game_fingerprints(player, games["points"]),
        games["status"],
        games["list_month"],
        # A sum is the same whichever player stands first.
        row_hash(white, white_brought) + row_hash(black, black_brought),
    ]
    if rules.mode == "sequential":
        parts += [games["rated_on"], games["round"]]
    elif rules.mode == "per-event":
        parts.append(games["event_ends"][games["event"]])
    if rules.settings.get("white_advantage"):
        parts.append(np.where(games["coloured"], white, 0))
    return row_hash(*parts)


def _with_event(fingerprints: Array, games: Snapshot) -> Array:
    return row_hash(fingerprints, text_fingerprints(games["events"].tolist())[games["event"]])


def _lacking_in(other: Snapshot | None, games: Snapshot, rules: Rules) -> Array:
    """For each of `games`, whether it was played and the `other` version lacks it.

    Games of the same event are paired first, so that of two alike, the one in another event is left.
    """
    is_lacking: Array = games["status"] == Status.PLAYED
    if other is None:
        return is_lacking
    is_free = other["status"] == Status.PLAYED
    ours = _as_rated(games, rules)
    theirs = _as_rated(other, rules)
    for left, right in ((_with_event(ours, games), _with_event(theirs, other)), (ours, theirs)):
        lacking_rows = np.flatnonzero(is_lacking)
        free_rows = np.flatnonzero(is_free)
        partner = _partners(left[lacking_rows], right[free_rows])
        is_lacking[lacking_rows[partner >= 0]] = False
        is_free[free_rows[partner[partner >= 0]]] = False
    return is_lacking


def _refiled(games: Snapshot, other: Snapshot | None) -> Array:
    """For each of `games`, whether the files of the `other` version lack it or have it otherwise."""
    if other is None:
        return np.ones(len(games["event"]), bool)
    return _partners(row_hash(games["result"], games["day"]), row_hash(other["result"], other["day"])) < 0


def _present_steps(games: Snapshot, now: Snapshot | None, mode: str) -> Array:
    """Where each of `games` stands among the present steps.

    A game that is still there keeps its step. One that is gone comes before those of its day.
    """
    if now is None or not len(now["event"]) or mode == "simultaneous":
        return np.zeros(len(games["event"]), int)
    steps = steps_of(now, mode)
    if games is now:
        return steps
    if mode == "per-event":
        step_before = np.searchsorted(now["event_ends"], games["event_ends"][games["event"]]) - 1
    else:
        step_before = np.searchsorted(now["rated_on"], games["rated_on"]) - 1
    partner = _partners(row_hash(games["pair"], games["rated_on"]), row_hash(now["pair"], now["rated_on"]))
    return np.where(partner < 0, step_before, steps[partner])


def _stand_ins(games: Snapshot) -> "pd.Series[float]":
    """The rating that stood in for each player, by id."""
    sides = pd.Series(games["stand_in"].ravel(), index=games["player"].ravel())
    by_player = sides.groupby(level=0).last()
    return by_player.set_axis(pd.Index(games["ids"][by_player.index].tolist(), dtype=object))


def _stand_in_causes(which_list: str, period: Period, games: Snapshot, other: Snapshot) -> Iterator[Cause]:
    ours, theirs = _stand_ins(games).align(_stand_ins(other), join="inner")
    if ids := ours.index[ours != theirs].tolist():
        lender = "the standard book" if which_list == MAIN else "the main list"
        yield Cause(f"{lender}'s ratings", period, OPENING, ids)


def _event_causes(inputs: ChangedInputs, version: _Version, key: str, is_changed: Array) -> Iterator[Cause]:
    """The causes of one event's changed games.

    A game is its file's doing where the files differ in it, or where no decision accounts for it.
    """
    games = version.games
    is_decided = np.zeros(len(is_changed), bool)
    event_was_moved = False
    for decision, text in inputs.decisions.items():
        if decision.action in ("void", "date"):
            if inputs.is_about(decision, key):
                event_was_moved = True
                yield from _causes(text, version, is_changed)
            continue
        is_about_who = decision.action in ("merge", "separate") or set_affects(decision) is Affects.IDENTITY
        if not is_about_who and decision.action != "correct":
            continue
        ids = inputs.ids_of(decision)
        is_named = np.isin(games["ids"], ids)[games["player"]]
        if is_about_who:
            accounted_for = is_changed & is_named.any(axis=0) & ~version.is_refiled
        else:
            accounted_for = is_changed & is_named.all(axis=0)
            # A file that has been renamed since is not known by the decision's name for it.
            if not inputs.is_about(decision, key):
                accounted_for &= ~version.is_refiled
        is_decided |= accounted_for
        yield from _causes(text, version, accounted_for, ids)

    texts = inputs.file_changes(key)
    if not texts and not event_was_moved and inputs.list_change:
        texts = [inputs.list_change]
    for text in texts:
        yield from _causes(text, version, is_changed & (version.is_refiled | ~is_decided))


def _causes(text: str, version: _Version, chosen: Array, named: list[str] | None = None) -> Iterator[Cause]:
    """One change, as it meets the players of the chosen games. With `named`, it is direct only for those."""
    games = version.games
    pairings = games["player"][:, chosen]
    for step, rows in groups(version.step[chosen]).items():
        ids = games["ids"][np.unique(pairings[:, rows])].tolist()
        direct_ids = [player_id for player_id in ids if named is None or player_id in named]
        yield Cause(text, version.period, step, direct_ids)
        yield Cause(text, version.period, step, ids, direct=False)
    # A newcomer's printed rating is the one that all their opponents of the period meet.
    brought_a_rating = pairings[games["brought"][:, chosen] > 0]
    if named is None and len(brought_a_rating):
        yield Cause(text, version.period, OPENING, games["ids"][np.unique(brought_a_rating)].tolist())
