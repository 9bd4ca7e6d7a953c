"""A report's line for each player."""

import re
import unicodedata

import numpy as np
import pandas as pd
from anyascii import anyascii

from batch.model.arrays import Array, objects
from batch.model.days import UNDATED, iso
from batch.model.results import Bye, Status
from batch.model.tables import NOBODY, USUAL_SCORING, Scoring
from batch.readers.parsing.dates import parse_dates
from batch.report.contest import Contest
from batch.rules.arithmetic import half_up

_NAME_WIDTH = 33
_FIDE_ID = re.compile("[1-9][0-9]{0,10}")
_FEDERATION = re.compile("[A-Z]{3}")
#: The sign of a loss, a draw and a win, by the game's status.
_SIGNS = {Status.PLAYED: "0=1", Status.NOT_RATED: "LDW", Status.FORFEIT: "-D+"}
_NO_RESULT = " "


def _worth(scoring: Scoring, by_pairing: float) -> dict[str, float]:
    """The points that each sign stands for."""
    return (
        dict.fromkeys("1W+F", scoring.win)
        | dict.fromkeys("=DH", scoring.draw)
        | dict.fromkeys("0L", scoring.loss)
        | dict.fromkeys("-Z", scoring.lost_by_forfeit)
        | {"U": by_pairing, _NO_RESULT: 0}
    )


USUAL_WORTH = _worth(USUAL_SCORING, USUAL_SCORING.win)


class Players:
    """Each array has a value for each of the contest's entrants."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._list = contest.prepared.identified.rating_list
        self._entries = contest.tables.entries.take(contest.entry)
        self._is_from_trf = contest.event.trf_header is not None
        self._is_on_fides_list = self._list.is_fides & (contest.person < contest.prepared.identified.listed)
        self.fide_id = self._fide_ids()
        self.rating = self._ratings()
        cards = contest.cards
        self._score = contest.tables.games.points[cards.side, cards.game]
        # The format has no points for a lost forfeit, so one that the arbiter excused is two byes.
        is_lost = (cards.status == Status.FORFEIT) & (self._score == 0)
        excused = cards.game[is_lost & (cards.points > cards.scoring.lost_by_forfeit)]
        self._is_paired = (cards.opponent != NOBODY) & ~np.isin(cards.game, excused)
        self._signs = np.where(self._is_paired, self._game_signs(), self._bye_signs())
        self.worth = _worth(cards.scoring, max(cards.points[self._signs == "U"], default=cards.scoring.win))

    def _fide_ids(self) -> Array:
        """Only an id that a list or a file gives as FIDE's. A club's own number would be a stranger's."""
        given = [self._contest.people.fide_id, self._entries.fide_id]
        if self._is_from_trf:
            given.append(self._entries.id)
        given.append(np.where(self._is_on_fides_list, self._contest.people.id, ""))
        return objects(next(filter(_FIDE_ID.fullmatch, ids), "") for ids in zip(*given, strict=True))

    def _ratings(self) -> Array:
        """A TRF's own, or else the list's FIDE rating, or else the one that is printed. It is 0 if none."""
        contest = self._contest
        printed = contest.printed
        if contest.prepared.setup.rules.system.is_international:
            rating = printed if self._is_from_trf else contest.listed
        else:
            printed = np.where(self._entries.national_rating > 0, np.nan, printed)
            listed = pd.to_numeric(self._list.text("fide_rating")[contest.person], errors="coerce")
            listed = np.where(self._is_on_fides_list, np.nan_to_num(contest.listed), listed)
            rating = np.where(self._is_from_trf | np.isnan(listed), printed, listed)
        return np.nan_to_num(half_up(rating))

    def _game_signs(self) -> Array:
        cards = self._contest.cards
        signs = np.full(self._score.shape, _NO_RESULT)
        for status, of_status in _SIGNS.items():
            has_it = cards.status == status
            signs[has_it] = np.array(list(of_status))[(2 * self._score[has_it]).astype(int)]
        return signs

    def _bye_signs(self) -> Array:
        """Crosstables seldom say who asked for a full-point bye, so a round's only one is the pairing's."""
        cards = self._contest.cards
        is_full = ~self._is_paired & (cards.points >= cards.scoring.win)
        is_lone = is_full & (cards.bye != Bye.REQUESTED) & (is_full.sum(axis=0) == 1)
        is_half = cards.points >= cards.scoring.draw
        return np.select([is_lone | (cards.bye == Bye.BY_PAIRING), is_full, is_half], ["U", "F", "H"], "Z")

    def _birth_dates(self) -> list[str]:
        """The list's where it has the day, or else the event's, or else the year alone."""
        contest = self._contest
        dates = parse_dates(self._list.text("birth_date").tolist(), None)
        texts = []
        for person, printed, year in zip(
            contest.person, self._entries.birth_date, contest.birth_year, strict=True
        ):
            day = dates.days[person]
            if day and day != UNDATED and not dates.doubt:
                texts.append(iso(day).replace("-", "/"))
            else:
                texts.append(printed or ("" if np.isnan(year) else f"{year:.0f}/00/00"))
        return texts

    def _cells(self, numbers: Array) -> list[str]:
        """Where the colours are unknown, the player who is named first has White in the odd rounds."""
        cards = self._contest.cards
        is_even_round = np.arange(cards.side.shape[1]) % 2 == 1
        is_turned = ~self._contest.tables.games.coloured[cards.game] & is_even_round
        colours = np.where(self._is_paired, np.where((cards.side == 0) != is_turned, "w", "b"), "-")
        opponents = np.where(self._is_paired, numbers.astype(str)[cards.opponent], "0000")
        return [
            "".join(f"  {opponent:>4} {colour} {sign}" for opponent, colour, sign in zip(*row, strict=True))
            for row in zip(opponents.tolist(), colours.tolist(), self._signs.tolist(), strict=True)
        ]

    def lines(self, host: str) -> list[str]:
        """By start number, and then the national ratings, in records of the `host` federation."""
        contest = self._contest
        entries = self._entries
        order = np.arange(len(entries))
        if not contest.event.crosstable:
            order = np.lexsort((contest.people.name, -self.rating))
        numbers = np.argsort(order) + 1
        cells = self._cells(numbers)
        births = self._birth_dates()
        listed_federations = self._list.text("federation")[contest.person]
        listed_titles = self._list.own["title"][contest.person] if self._list.is_fides else entries.title
        lines = []
        national = []
        for player in order.tolist():
            number = numbers[player]
            name = _name(contest.people.name[player], entries.name[player])
            rating = f"{self.rating[player]:.0f}" if self.rating[player] else ""
            federations = (listed_federations[player].upper(), entries.federation[player].upper())
            federation = next(filter(_FEDERATION.fullmatch, federations), "")
            title = entries.title[player] or listed_titles[player]
            points = sum(map(self.worth.__getitem__, self._signs[player]))
            lines.append(
                f"001 {number:4} {contest.sex[player]:1}{title:>3.3} {name} {rating:>4} "
                f"{federation:3} {self.fide_id[player]:>11} {births[player]:10} "
                f"{points:4.1f} {contest.places[player]:4}{cells[player]}"
            )
            if entries.national_rating[player] > 0 and (code := host or federation):
                national.append(f"{code:3.3} {number:4}      {name} {entries.national_rating[player]:4.0f}")
        return lines + national


def _name(listed: str, printed: str) -> str:
    """The spelling that has the family name first, if one has, with its Latin letters as ASCII."""
    name = printed if "," in printed and "," not in listed else listed
    letters = (anyascii(letter) if "LATIN" in unicodedata.name(letter, "") else letter for letter in name)
    return "".join(letters)[:_NAME_WIDTH].ljust(_NAME_WIDTH)
