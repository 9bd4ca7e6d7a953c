"""Games that cannot have been played as they are listed.

`player` has the two people of every pairing, and `names` all the names.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from batch.model.answers import Answer, Option
from batch.model.arrays import Array, repeated, row_hash
from batch.model.days import UNDATED
from batch.model.findings import MOST_OF_A_KIND, NOWHERE, Finding, count, error, note, question, some
from batch.model.replies import Replies
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY, Tables
from batch.readers.doubts import game_facts
from batch.repeats.fingerprints import entry_fingerprints
from batch.repeats.resolve import Resolver

_NEVER_COUNT = {
    Status.BYE: "bye",
    Status.FORFEIT: "forfeit",
    Status.PENDING: "unplayed game",
    Status.NOT_RATED: "unrated game",
}


def self_pairings(tables: Tables, player: Array, names: Array) -> dict[int, Finding]:
    """An error for each game, by its row, whose two players are one person."""
    games = tables.games
    is_one_person = (player[0] == player[1]) & (player[0] != NOBODY)
    faults = {}
    for game in np.flatnonzero(is_one_person & (games.status == Status.PLAYED)).tolist():
        name = names[player[0, game]]
        faults[game] = error(
            "self-paired",
            tables.place(games, game),
            f"{name} is paired with themself.",
            "Correct one of the names.",
            players=(name,),
            options=(Option("skip-invalid"),),
        )
    return faults


def count_once(
    tables: Tables, status: Array, player: Array, names: Array, replies: Replies
) -> tuple[Tables, list[Finding]]:
    """Ask about games that may stand twice, now that it is known who is who.

    Answers change `status`. In the tables that are returned, what they leave out scores no points either.
    """
    before = status.copy()
    findings = [
        *_under_two_spellings(tables, status, player, replies),
        *_typed_again(tables, status, player, replies),
        *_twice_in_a_round(tables, status, player, names, replies),
    ]
    is_left_out = status != before
    if is_left_out.any():
        tables = replace(tables, games=tables.games.copy())
        tables.games.status[is_left_out] = Status.NOT_RATED
        tables.games.points[:, is_left_out] = 0
    return tables, findings


def _typed_again(tables: Tables, status: Array, player: Array, replies: Replies) -> Iterator[Finding]:
    """Games of a list that repeat an earlier one of that day or round, but for the spelling of a name."""
    games = tables.games
    has_a_time = (games.day != UNDATED) | (games.round != NO_ROUND)
    is_listed = ~tables.of_events("crosstable", bool)[games.event]
    rows = np.flatnonzero((status == Status.PLAYED) & has_a_time & is_listed)
    keys = row_hash(games.event[rows], games.day[rows], games.round[rows], *player[:, rows])
    alike = repeated(keys)
    if not len(alike):
        return
    rows = rows[alike]
    white, black = tables.entries.name[games.entry[:, rows]]
    told = pd.DataFrame({"key": keys[alike], "points": games.points[0, rows], "white": white, "black": black})
    again = rows[told.duplicated(["key", "points"]) & ~told.duplicated()]
    for row in again[:MOST_OF_A_KIND].tolist():
        message = (
            f"{' against '.join(tables.entries.name[games.entry[:, row]])} repeats an earlier row, "
            "with a name spelt in another way. Did they play again?"
        )
        asked = question(
            "repeated-row",
            tables.place(games, row),
            message,
            facts=["respelt", *game_facts(tables, [row])],
            answers=[
                Answer("copy", "No, count the game once"),
                Answer("played", "Yes, it is a game of its own"),
            ],
            guess="played",
        )
        if replies.key(asked) == "copy":
            status[row] = Status.NOT_RATED
        yield asked


def _under_two_spellings(tables: Tables, status: Array, player: Array, replies: Replies) -> list[Finding]:
    """Events were compared by their printed names, and two of these may since have become one person."""
    if len(tables.events) < 2:
        return []
    entries = tables.entries
    person = np.full(len(entries) + 1, NOBODY)
    person[tables.games.entry] = player
    names = np.where(entries.name == "", entries.id + entries.fide_id, entries.name)
    spellings = pd.DataFrame({"person": person[:-1], "name": pd.factorize(names)[0]}).drop_duplicates()
    if not spellings["person"][spellings["person"] != NOBODY].duplicated().any():
        return []
    printed = entry_fingerprints(entries)[tables.games.entry]
    done = Resolver(tables, player, status == Status.PLAYED, replies).resolve_by_person(printed)
    status[(status == Status.PLAYED) & ~done.is_live] = Status.NOT_RATED
    return [*done.notes, *(doubt.question for doubt in done.doubts)]


def _twice_in_a_round(
    tables: Tables, status: Array, player: Array, names: Array, replies: Replies
) -> Iterator[Finding]:
    """Players with two opponents in one round of a list. Meeting the same one twice is a double round."""
    games = tables.games
    is_listed = ~tables.of_events("crosstable", bool)[games.event]
    rows = np.flatnonzero((status == Status.PLAYED) & (games.round != NO_ROUND) & is_listed)
    if not len(rows):
        return
    game = np.repeat(rows, 2)
    sides = pd.DataFrame(
        {
            "event": games.event[game],
            "round": games.round[game],
            "day": games.day[game],
            "player": player[:, rows].T.ravel(),
            "opponent": player[::-1, rows].T.ravel(),
            "game": game,
        }
    )
    sides = sides.drop_duplicates(["event", "round", "player", "opponent"])
    twice = sides[sides.duplicated(["event", "round", "day", "player"], keep=False)]
    for _, in_event in twice.groupby("event"):
        is_later = in_event.duplicated(["round", "day", "player"])
        later = np.unique(in_event["game"][is_later])
        earlier = np.setdiff1d(in_event["game"], later)
        asked = _two_in_a_round(tables, earlier, later, names[in_event["player"][is_later]])
        if (key := replies.key(asked)) != "all":
            status[later if key == "first" else earlier] = Status.NOT_RATED
        yield asked


def _two_in_a_round(tables: Tables, earlier: Array, later: Array, names: Array) -> Finding:
    """One question for an event, whose rounds may be misnumbered throughout."""
    first, last = (
        some(tables.place(tables.games, row).cell for row in rows[:MOST_OF_A_KIND])
        for rows in (earlier, later)
    )
    who = some(dict.fromkeys(names))
    return question(
        "two-in-a-round",
        tables.place(tables.games, later[0]),
        f"More than one game in a round is given for {who}, first in round {tables.games.round[later[0]]}. "
        "Were they all played?",
        facts=game_facts(tables, [*earlier, *later]),
        answers=[
            Answer("all", "Yes, rate them all"),
            Answer("first", f"No, rate {first}, and leave out {last}"),
            Answer("last", f"No, rate {last}, and leave out {first}"),
        ],
        guess="all",
        players=tuple(dict.fromkeys(names)),
    )


def left_out(status: Array) -> list[Finding]:
    """A note of how many pairings are of the kinds that never count."""
    totals = {noun: int((status == kind).sum()) for kind, noun in _NEVER_COUNT.items()}
    parts = [count(total, noun) for noun, total in totals.items() if total]
    if not parts:
        return []
    return [note("not-counted", NOWHERE, f"Left out, as they never count: {', '.join(parts)}.")]
