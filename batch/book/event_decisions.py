"""The decisions about events and games: void, date and correct. They change the tables, never the files."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from batch.book.decisions import RESULTS, Decision
from batch.columns import Array
from batch.days import UNDATED, day_of
from batch.findings import Finding, some
from batch.names import fold
from batch.results import Status
from batch.rule_files import nearest
from batch.tables import NOBODY, Event, Games, Tables

#: Given a PLAYER and some entries, says which of these are that player.
Finder = Callable[[str, Array], Array]


class Unfit(Exception):
    """A decision fits nothing, or more than one thing. The text says why."""


def event_path(text: str) -> str:
    text = unicodedata.normalize("NFC", text).removeprefix("./")
    return text if text.startswith("events/") else f"events/{text}"


def names_event(text: str, file: str, *sections: str) -> bool:
    """Whether an EVENT names this file, or this section of it."""
    path = event_path(text)
    return path == file or (
        path.startswith(f"{file}#") and fold(path[len(file) + 1 :]) in map(fold, sections)
    )


def named_events(text: str, events: list[Event]) -> list[int]:
    path = event_path(text)
    files = ((at, event) for at, event in enumerate(events) if path.startswith(event.source.file))
    return [at for at, e in files if names_event(text, e.source.file, e.section or e.title, e.source.sheet)]


def no_event(text: str, events: list[Event]) -> Unfit:
    known = [event.key.removeprefix("events/") for event in events[-200:]]
    hint = nearest(text, known) if known else ""
    return Unfit(
        f"there is no event {text}"
        + (
            f". {hint[:-1]}"
            if hint.startswith("Did")
            else f". The last are: {some(known[-3:])}" * bool(known)
        )
    )


def void_and_date(tables: Tables, decisions: list[Decision]) -> tuple[Tables, list[Finding]]:
    events, findings, stale = list(tables.events), tables.findings, []
    games, kept = replace(tables.games, day=tables.games.day.copy()), np.ones(len(events), bool)
    for decision in (each for each in decisions if each.action in ("void", "date")):
        named = named_events(decision.event, events)
        about = [each for each in findings if names_event(decision.event, each.place.file, each.place.sheet)]
        if not named and not about:
            stale.append(decision.stale(str(no_event(decision.event, events))))
        elif decision.action == "void":
            kept[named], findings = False, [each for each in findings if each not in about]
        else:
            day = day_of(decision.value)
            games.day[np.isin(games.event, named)] = UNDATED
            for at in named:
                event = events[at]
                others = [each for each in event.findings if "date" not in each.code]
                events[at] = replace(
                    event,
                    start=max(1, day - (event.end - event.start)),
                    end=day,
                    month_only=False,
                    findings=others,
                )
    tables = replace(tables, events=events, games=games, findings=findings)
    return tables if kept.all() else tables.part(kept[games.event], kept), stale


def _the_game(games: Games, at: Array, decision: Decision, sides: list[Array]) -> Array:
    """Among the games `at`: the one to correct first, then any other broken tellings of it."""
    number, _, occurrence = decision.round.partition("#")
    at = at[games.round[at] == int(number)] if number else at
    one, other = (np.isin(games.entry[:, at], entries) for entries in sides)
    both = at[(one[0] & other[1]) | (one[1] & other[0])]
    if occurrence:
        both = both[int(occurrence) - 1 :][:1]
    if len(both) > 1:
        rounds = sorted(set(games.round[both].tolist()) - {0})
        how = (
            f"Say which with --round: {some(map(str, rounds))}"
            if len(rounds) > 1
            else "Say which with --game 1, --game 2 and so on"
        )
        raise Unfit(f"they have {len(both)} games there. {how}")
    own = at[(one | other)[0] & (games.status[at] == Status.INVALID)]
    if len(both):
        twins = own[(games.round[own] == games.round[both[0]]) & (games.round[own] > 0) & (own != both[0])]
        return np.concatenate(
            [both, twins if RESULTS[decision.value].status != Status.PENDING else twins[:0]]
        )
    # A mistyped opponent's number leaves no game between the two, but a broken or empty cell of that round.
    busy = (one | other).any(axis=0) & (games.status[at] == Status.PLAYED)
    free: Array = at[(one | other).any(axis=0) & ((games.entry[1, at] == NOBODY) | np.isin(at, own))]
    if number and not occurrence and len(free) and not busy.any():
        return free
    raise Unfit("they have no such game there")


def correct(tables: Tables, decision: Decision, events: list[int], find: Finder) -> None:
    """Change one game of `tables` in place."""
    games, entries = tables.games, tables.entries
    inside = np.flatnonzero(np.isin(entries.event, events))
    sides = [inside[find(text, inside)] for text in (decision.player, decision.other)]
    for text, found in zip((decision.player, decision.other), sides, strict=True):
        if not len(found):
            raise Unfit(f"{text} is not in that event")
    at, *twins = _the_game(games, np.flatnonzero(np.isin(games.event, events)), decision, sides).tolist()
    games.status[twins] = Status.ABSENT
    first = int(games.entry[0, at] not in sides[0])
    for side, found in ((first, sides[0]), (1 - first, sides[1])):
        if games.entry[side, at] not in found:
            games.entry[side, at], games.coloured[at] = (
                found[np.argmax(entries.event[found] == games.event[at])],
                False,
            )
    games.status[at], games.points[first, at], games.points[1 - first, at] = RESULTS[decision.value]
    event, names = tables.events[games.event[at]], tuple(entries.name[games.entry[:, at]])
    others = [
        each for each in event.findings if each.code != "points-differ" or not each.message.startswith(names)
    ]
    tables.events[games.event[at]] = replace(event, findings=others)
