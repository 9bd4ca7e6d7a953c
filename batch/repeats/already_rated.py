"""Games that the opening list may hold already, by its `last_event` and `last_played` columns."""

import re

import numpy as np

from batch.model.answers import LEAVE_OUT, Answer
from batch.model.arrays import Array, groups, look_up
from batch.model.days import UNDATED, iso
from batch.model.findings import count, error, question
from batch.model.names import id_keys
from batch.model.rating_list import Identities
from batch.model.tables import Doubt, Event, Tables
from batch.repeats.fingerprints import game_fingerprints, summed_by_event, text_fingerprints
from batch.repeats.kinship import WORTH_A_QUESTION, chance_of_each_again

_LAST_EVENT = re.compile("E-([0-9A-F]{8})(;.*)?")
_NO_LAST_EVENT = -1
#: The ids that were last asked about, and their fingerprints, with 0 for those not yet made.
_last_asked: list[tuple[list[str], Array]] = [([], np.zeros(0, np.int64))]


def _id_fingerprints(ids: Array, is_wanted: Array) -> Array:
    """Numbers that are the same in any run. Period after period asks about the same list, with newcomers."""
    texts = ids.tolist()
    known, made = _last_asked[0]
    numbers = np.zeros(len(texts), np.int64)
    if texts[: len(known)] == known:
        numbers[: len(known)] = made
    is_new = is_wanted & (numbers == 0)
    numbers[is_new] = text_fingerprints(id_keys(ids[is_new].tolist()))
    _last_asked[0] = texts, numbers
    return numbers


def _short_fingerprint(last_event: str) -> int:
    found = _LAST_EVENT.fullmatch(last_event)
    return int(found[1], 16) if found else _NO_LAST_EVENT


def _shortened(fingerprints: Array) -> Array:
    """Their upper halves, which are what a list keeps."""
    return (fingerprints >> np.uint64(32)).astype(np.int64)


class PlayedGames:
    """A period's played games, as a list knows them."""

    def __init__(self, tables: Tables, played: Array, player: Array, ids: Array) -> None:
        """`player` has the people of every pairing, and `ids` each person's id."""
        self._tables = tables
        self._rows = played
        # A slice spares a copy of every column.
        rows = slice(None) if len(played) == len(tables.games) else played
        self._player = player[:, rows]
        self._points = tables.games.points[:, rows]
        self._event = tables.games.event[rows]
        self._has_played = np.zeros(len(ids), bool)
        self._has_played[self._player] = True
        numbers = _id_fingerprints(ids, self._has_played)
        self._fingerprints = game_fingerprints(numbers[self._player], self._points)

    def last_events(self) -> list[str]:
        """Each event's fingerprint, for the `last_event` column."""
        sums = summed_by_event(self._fingerprints, self._event, len(self._tables.events))
        return [f"E-{short:08X}" for short in _shortened(sums).tolist()]

    def held_by(self, opening: Identities) -> list[Doubt]:
        """An error or a question for each event that the opening list may hold, in whole or in part."""
        if not opening.last_event.any() and (opening.last_played == UNDATED).all():
            return []
        listed = np.where(self._player < len(opening), self._player, -1)
        has_played = self._has_played[: len(opening)]
        short = np.full(len(opening), _NO_LAST_EVENT)
        short[has_played] = list(map(_short_fingerprint, opening.last_event[has_played].tolist()))
        last_event = look_up(short, listed, missing=_NO_LAST_EVENT)
        last_played = look_up(opening.last_played, listed, missing=UNDATED)
        doubts = (
            self._doubt(self._tables.events[number], own, last_event[:, own], last_played[:, own])
            for number, own in groups(self._event).items()
        )
        return list(filter(None, doubts))

    def _doubt(self, event: Event, own: Array, last_event: Array, last_played: Array) -> Doubt | None:
        """`own` are the event's games among the played. The last two have a row for each side."""
        own_day = self._tables.games.day[self._rows[own]]
        day = np.minimum(own_day, event.end)
        is_unknown = (last_played == UNDATED) | (day == UNDATED)
        fits_the_dates = is_unknown | (np.where(own_day == UNDATED, event.start, day) <= last_played)
        held = self._last_event_in(own, last_event, fits_the_dates)
        if len(held) == len(own) and fits_the_dates.any():
            message = f"The rating list already holds {event.name}."
            remedy = (
                "Use the list from before this event. If it is another with the same games, give it its date."
            )
            fault = error("already-rated", event.source.place(), message, remedy, event=event.key)
            return Doubt(fault, self._rows[own])
        if len(held):
            message = (
                f"The rating list holds an event that is just {count(len(held), 'game')} of {event.name}."
            )
            return self._asked(event, own[held], message)
        # A game cannot have been rated if it is later than the last rated game of one of its players.
        is_early = (~is_unknown & (day <= last_played)).all(axis=0)
        if is_early.any():
            message = (
                f"{event.name} has {count(is_early.sum(), 'game')} from no later than the last that the list "
                f"holds of their players, on {iso(last_played[:, is_early].max())}."
            )
            return self._asked(event, own[is_early], message)
        if event.end == UNDATED and (last_event != _NO_LAST_EVENT).all():
            message = f"{event.name} has no date, so the list cannot show whether it holds it."
            return self._asked(event, own, message, guess="new")
        return None

    def _last_event_in(self, own: Array, last_event: Array, fits_the_dates: Array) -> Array:
        """The positions of the event's first or last games, or all, if they are some player's last event.

        Only the players of the game at which the part ends are asked, so that no other event fits by chance.
        """
        fingerprints = self._fingerprints[own]
        in_order = np.arange(len(own))
        is_whole = last_event == _shortened(fingerprints.sum(keepdims=True))
        parts = [(in_order, is_whole & fits_the_dates)] if is_whole.any() else []
        for order in (in_order, in_order[::-1]):
            fits = last_event[:, order] == _shortened(np.cumsum(fingerprints[order]))
            for end in reversed(np.flatnonzero(fits.any(axis=0)).tolist()):
                parts.append((order[: end + 1], fits[:, end] & fits_the_dates[:, order[end]]))
        for part, is_dated_so in parts:
            chance = chance_of_each_again(self._player[:, own[part]], self._points[:, own[part]]).prod()
            if is_dated_so.any() or chance < WORTH_A_QUESTION:
                return part
        return in_order[:0]

    def _asked(self, event: Event, games: Array, message: str, guess: str = "") -> Doubt:
        answers = [
            Answer("rated", "Yes, they are rated already, so leave them out", LEAVE_OUT),
            Answer("new", "No, they are new, so rate them"),
        ]
        asked = question(
            "already-rated",
            event.source.place(),
            f"{message} Are these games rated already?",
            facts=[
                f"{self._fingerprints[games].sum():x}",
                iso(self._tables.game_days()[self._rows[games]].max()),
            ],
            answers=answers[::-1] if guess else answers,
            guess=guess,
        )
        return Doubt(asked, self._rows[games])
