"""Games that the opening list may hold already, by its `last_event` and `last_played` columns."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from batch.model.answers import Option
from batch.model.arrays import Array, groups
from batch.model.days import UNDATED, iso
from batch.model.findings import Finding, count, error, some, warning
from batch.model.names import id_key
from batch.model.rating_list import Identities
from batch.model.tables import Event, Tables
from batch.repeats import thresholds
from batch.repeats.chance import chance_of_all_again
from batch.repeats.fingerprints import game_fingerprints, summed_by_event, text_fingerprint

_LAST_EVENT = re.compile("E-[0-9A-F]{8}")
_NO_LAST_EVENT = -1
#: Period after period asks about the same players.
_REMEMBERED = 20_000


class _EventGames(NamedTuple):
    """One event's played games. A column of two rows has a value for each side."""

    event: Event
    #: Of the games, and of the whole event as a list has it.
    fingerprints: Array
    short_fingerprint: int
    player: Array  # two rows
    points: Array  # two rows
    day: Array  # each game's own, or UNDATED
    last_event: Array  # two rows: the short fingerprint that the list has for the player
    last_played: Array  # two rows


def against_the_list(
    tables: Tables, played: Array, player: Array, people: Identities
) -> tuple[list[str], list[Finding]]:
    """Each event's fingerprint for `last_event`, and the findings for games that the list may hold."""
    player = player[:, played]
    points = tables.games.points[:, played]
    event = tables.games.event[played]
    has_played = np.zeros(len(people), bool)
    has_played[player] = True
    fingerprints = game_fingerprints(_where(has_played, people.id, _id_fingerprint)[player], points)
    of_events = _shortened(summed_by_event(fingerprints, event, len(tables.events))).tolist()
    texts = [f"E-{short:08X}" for short in of_events]
    if not people.last_event.any() and (people.last_played == UNDATED).all():
        return texts, []
    last_event = _where(has_played, people.last_event, _short_fingerprint)
    findings = []
    for number, rows in groups(event).items():
        sides = player[:, rows]
        games = _EventGames(
            event=tables.events[number],
            fingerprints=fingerprints[rows],
            short_fingerprint=of_events[number],
            player=sides,
            points=points[:, rows],
            day=tables.games.day[played[rows]],
            last_event=last_event[sides],
            last_played=people.last_played[sides],
        )
        if finding := _held_whole(games) or _held_in_part(games) or _held_by_date(games, people):
            findings.append(finding)
    return texts, findings


def _where(wanted: Array, texts: Array, number_of: Callable[[str], int]) -> Array:
    """The number of each wanted text, and 0 for the others."""
    numbers = np.zeros(len(texts), np.int64)
    numbers[wanted] = list(map(number_of, texts[wanted].tolist()))
    return numbers


@lru_cache(_REMEMBERED)
def _id_fingerprint(player_id: str) -> int:
    """A number that is the same in any run."""
    return text_fingerprint(id_key(player_id))


@lru_cache(_REMEMBERED)
def _short_fingerprint(last_event: str) -> int:
    return int(last_event[2:], 16) if _LAST_EVENT.fullmatch(last_event) else _NO_LAST_EVENT


def _shortened(fingerprints: Array) -> Array:
    """Their upper halves, which are what a list keeps."""
    return (fingerprints >> np.uint64(32)).astype(np.int64)


def _may_be_rated(games: _EventGames, day_of_event: int) -> Array:
    """For each side, whether the dates leave it open that the list holds the game."""
    day = np.where(games.day == UNDATED, day_of_event, games.day)
    is_open: Array = (games.last_played == UNDATED) | (day == UNDATED) | (day <= games.last_played)
    return is_open


def _held_whole(games: _EventGames) -> Finding | None:
    """If the event is some of its players' last one: on its day, or on another beyond chance."""
    is_last_event = games.last_event == games.short_fingerprint
    if not is_last_event.any():
        return None
    event = games.event
    chance = 0.0
    if not (is_last_event & _may_be_rated(games, event.end)).any():
        is_large = len(np.unique(games.fingerprints)) >= thresholds.GAMES_BEYOND_CHANCE
        chance = chance_of_all_again(games.player, games.points) if is_large else 1
    if chance < thresholds.BEYOND_CHANCE:
        message = f"The rating list already holds {event.name}."
        remedy = (
            "Use the list from before this event. If it is another with the same games, give it its date."
        )
        return error("already-rated", event.source.place(), message, remedy, event=event.key)
    if chance < thresholds.WORTH_A_QUESTION:
        message = (
            f"The rating list holds an earlier event with just the games of {event.name}. Both are rated."
        )
        remedy = "If they are one event, use the list from before it."
        return warning("already-rated", event.source.place(), message, remedy, event=event.key)
    return None


def _held_in_part(games: _EventGames) -> Finding | None:
    """If the event's first or last games are an event that the list holds, as when a file has grown."""
    in_order = np.arange(len(games.fingerprints))
    held = _held_start(games, in_order) or _held_start(games, in_order[::-1])
    if not held:
        return None
    event = games.event
    message = f"The rating list already holds an event that is {count(held, 'game')} of {event.name}."
    remedy = "Use the list from before those games, or remove them. If they are other games, date them."
    make = error if held >= thresholds.FEWEST_ALREADY_RATED else warning
    return make("already-rated", event.source.place(), message, remedy, event=event.key)


def _held_start(games: _EventGames, order: Array) -> int:
    """How many games, from the start of this order, make up an event that the list holds.

    Only the players of the game at which the part ends are asked, so that no other event fits by chance.
    """
    fingerprints = games.fingerprints[order]
    fits = games.last_event[:, order] == _shortened(np.cumsum(fingerprints))
    for end in reversed(np.flatnonzero(fits.any(axis=0)[:-1]).tolist()):
        # An event may have been dated anew as it grew, and then only many games alike tell.
        is_telling = len(np.unique(fingerprints[: end + 1])) >= thresholds.FAIRLY_TELLING
        if is_telling or (fits[:, end] & _may_be_rated(games, games.event.start)[:, order[end]]).any():
            return int(end) + 1
    return 0


def _held_by_date(games: _EventGames, people: Identities) -> Finding | None:
    """The list keeps only each player's latest event, so an earlier one is known only by its date."""
    event = games.event
    day = np.where(games.day == UNDATED, event.end, games.day)
    is_early = (games.last_played != UNDATED) & (day <= games.last_played)
    if is_early.any():
        names = some(people.name[np.unique(games.player[is_early])], 3)
        message = (
            f"It has {count(is_early.any(axis=0).sum(), 'game')} no later than the list's last_played "
            f"({iso(games.last_played[is_early].max())}) for {names}."
        )
        remedy = "They may be rated already. Check that this is the right list, or pass --period."
        return warning(
            "before-last-played", event.source.place(), message, remedy, options=(Option("period"),)
        )
    if event.end == UNDATED and (games.last_event != _NO_LAST_EVENT).all():
        message = f"{event.name} has no date, so the list cannot show whether it is rated already."
        remedy = "Pass --date, or put the date in the file's name."
        return warning("undated", event.source.place(), message, remedy, options=(Option("date"),))
    return None
