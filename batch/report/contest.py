"""One event's prize-giving: its places, its winners, and the questions that they depend on."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from batch.checks.byes import unvalued_byes
from batch.model.answers import TYPED_DATE, Answer
from batch.model.arrays import Array, objects
from batch.model.cards import Cards
from batch.model.days import UNDATED, iso, years_of
from batch.model.findings import Finding, error, note, question, some, warning
from batch.model.tables import NO_ROUND, NOBODY
from batch.readers.doubts import typed_day
from batch.report.bye_doubts import blank_rounds, decisive, on_cards, with_kinds
from batch.report.cards import cards_of
from batch.report.entrants import Entrants
from batch.report.placing import Placing, places_by
from batch.report.prize_giving import WOMEN, PrizeGiving
from batch.report.prizes import OVERALL, Prize, band_names, band_prizes, category_prize, sex_of
from batch.rules.fide.tie_breaks import BUCHHOLZ, BY_OPPONENTS, OLDEST_EDITION_FROM, TIE_BREAKS

#: By the prize's name, the places of the entrants who take it.
Winners = dict[str, dict[int, int]]


class Field(NamedTuple):
    """One event among a table's entrants."""

    entrants: Entrants
    #: Its own entrants, and its pairings.
    own: Array
    rows: Array
    #: By person, the list's ratings when it began.
    ratings: Array
    #: Whether it has games in earlier periods.
    is_continued: bool = False


class Contest:
    """Its arrays have a value for each of the event's entrants. `findings` has answered questions too."""

    def __init__(self, field: Field, giving: PrizeGiving, number: int) -> None:
        """`number` is its row of the period's events."""
        entrants, own, rows, ratings, self.is_continued = field
        self.prepared = entrants.prepared
        self.tables = self.prepared.tables
        self.event = self.tables.events[self.tables.games.event[rows[0]]]
        self.giving = giving
        self.number = number
        self.person = entrants.column("person", own)
        self.entry = entrants.column("entry", own)
        self.points = entrants.column("points", own)
        self.stands = entrants.column("stands", own)
        self.printed = entrants.column("printed", own)
        self.listed = ratings[self.person]
        self.people = self.prepared.identified.rating_list.people.take(self.person)
        self.findings: list[Finding] = []
        self.rows = rows
        self._given = entrants.column("given", own)
        self._entrants = entrants
        self._own = own
        self._replies = self.prepared.setup.replies

        self.tie_breaks = self._usable_tie_breaks()
        self._start = self._first_day()
        self.placing = self._placing(self.cards) if self.tie_breaks else None
        self.places = self.placing.places if self.placing else self._places(self.points)
        self.band = self._band()
        self.prizes = self._prizes(self.band)
        self.winners = _winners(self.places, self.prizes)
        self._ask_about_byes()
        self._tell()

    @cached_property
    def _cards_as_read(self) -> Cards:
        return cards_of(self._entrants, self.event, self._own, self.rows)

    @cached_property
    def cards(self) -> Cards:
        """With the points that the printed totals give for blank rounds."""
        cards = self._cards_as_read
        for doubt in blank_rounds(self.tables, self.entry, cards):
            cards = with_kinds(cards, doubt, str(self._replies.key(doubt.question)))
        return cards

    @cached_property
    def sex(self) -> Array:
        """The list's, or else the event's."""
        listed = self.prepared.identified.rating_list.text("sex")[self.person]
        entries = self.tables.entries
        printed = map(sex_of, entries.sex[self.entry], entries.title[self.entry])
        return objects(sex_of(mark) or other for mark, other in zip(listed, printed, strict=True))

    @cached_property
    def birth_year(self) -> Array:
        """The list's, or else the event's."""
        listed = self.prepared.identified.rating_list.players.birth_year[self.person]
        return np.where(np.isnan(listed), self.tables.entries.birth_year[self.entry], listed)

    @property
    def _facts(self) -> tuple[str, ...]:
        """What tells the event from others in a question's id."""
        return self.event.title, self.event.section, iso(self.event.start), min(self.people.name)

    def _usable_tie_breaks(self) -> list[str]:
        """Those that were asked for, less any that this event cannot have, which are refused."""
        names = list(self.giving.tie_breaks)
        if not names:
            return names
        refusals: dict[str, tuple[tuple[str, ...], str]] = {}
        if self.cards.is_round_robin:
            reason = "players with equal points have met the same field, and FIDE's rules do not allow it"
            refusals["is a round robin"] = BUCHHOLZ, reason
        if not self.cards.has_rounds:
            by_round = ("progressive", *(() if self.cards.is_round_robin else BY_OPPONENTS))
            reason = "it depends on each player's rounds in order, from the first on"
            refusals["does not give each game a round of its own"] = by_round, reason
        for kind, (unusable, reason) in refusals.items():
            if titles := " or ".join(TIE_BREAKS[name].title for name in names if name in unusable):
                message = f"{self.event.name} {kind}, so {titles} cannot break its ties: {reason}."
                without = Answer("without", f"Use only the other tie-breaks in each event that {kind}")
                remedy = "Choose other tie-breaks for it."
                facts = (unusable[0],)
                place = self.event.source.place()
                self.findings.append(
                    error("tie-break", place, message, remedy, facts=facts, answers=(without,))
                )
            names = [name for name in names if name not in unusable]
        return names

    def _first_day(self) -> int:
        """UNDATED, which is later than any day, only where the newest rules will do."""
        has_ages = any(category != WOMEN for category in self.giving.categories)
        by_opponents = any(name in BY_OPPONENTS for name in self.tie_breaks)
        edition_matters = by_opponents and not self.cards.is_round_robin and not self.cards.is_game.all()
        start = self.event.start
        place = self.event.source.place()
        if start == UNDATED and (has_ages or edition_matters):
            what = "the players' ages" if has_ages else "the worth of unplayed rounds in the tie-breaks"
            message = f"{self.event.name} has no date, which decides {what}. When did it start?"
            answers = [TYPED_DATE] if has_ages else [Answer("newest", "Use FIDE's newest rules"), TYPED_DATE]
            asked = question("prize-date", place, message, self._facts, answers, "" if has_ages else "newest")
            self.findings.append(asked)
            if (reply := self._replies.to(asked)) and reply.value:
                start = typed_day(reply.value)
        if edition_matters and start < OLDEST_EDITION_FROM:
            message = "Its unplayed rounds are valued by the oldest tie-break rules known, of August 2024."
            self.findings.append(warning("older-rules", place, message, "The figures of the day may differ."))
        return int(start)

    def _places(self, points: Array) -> Array:
        """By the file's own places, unless tie-breaks replace them, and then by points."""
        has_place = ~np.isnan(self._given) & (not self.tie_breaks)
        places = places_by(np.where(has_place, self._given, np.inf), np.where(has_place, 0, points))
        return places_by(np.where(self.stands, places, np.inf))

    def _placing(self, cards: Cards) -> Placing:
        points = self.points + cards.totals - self.cards.totals
        return Placing(cards, self._places(points), self.tie_breaks, self._start)

    def _band(self) -> Array:
        """By the printed rating, or else the list's. Where a prize depends on which, the user is asked."""
        identified = self.prepared.identified
        players = identified.rating_list.players
        listed = self.listed
        printed = np.where(np.isnan(self.printed), listed, self.printed)
        is_listed = (self.person < identified.listed) & ~players.guest[self.person]
        by_event = band_names(printed, self.giving.bands)
        by_list = band_names(np.where(is_listed, listed, printed), self.giving.bands)
        if self.prepared.setup.event_ratings or (by_event == by_list).all():
            return by_event
        won = [_winners(self.places, self._prizes(band)) for band in (by_event, by_list)]
        in_a_band = [own for each in won for prize, own in each.items() if prize in {*by_event, *by_list}]
        moved = sorted({player for own in in_a_band for player in own if by_event[player] != by_list[player]})
        told = some(
            f"{self.people.name[player]} has {printed[player]:.0f} here, and "
            + ("is unrated" if np.isnan(listed[player]) else f"{listed[player]:.0f}")
            + " on the list"
            for player in moved
        )
        answers = [Answer("printed", "Those that the event prints"), Answer("list", "Those of the list")]
        message = f"{told}. Which ratings decide the band prizes of {self.event.name}?"
        asked = question("prize-band", self.event.source.place(), message, self._facts, answers, "printed")
        if moved:
            self.findings.append(asked)
        return by_list if self._replies.key(asked) == "list" else by_event

    def _prizes(self, band: Array) -> list[Prize]:
        """None where the first round is missing. Someone who was never paired competes for none."""
        rounds = self.tables.games.round[self.rows]
        if not self.giving.has_prizes or not (self.event.grid or np.isin(rounds, (NO_ROUND, 1)).any()):
            return []
        sides = self._entrants.of_sides[:, self.rows]
        competes = np.isin(self._own, sides[:, (sides != NOBODY).all(axis=0)]) & self.stands
        prizes = [Prize(OVERALL, competes), *band_prizes(band, self.giving.bands)]
        age = years_of(np.array(self._start)) - self.birth_year
        prizes += [category_prize(category, age, self.sex) for category in self.giving.categories]
        return [
            prize._replace(is_eligible=prize.is_eligible & competes, is_unknown=prize.is_unknown & competes)
            for prize in prizes
        ]

    def _ask_about_byes(self) -> None:
        def winners_with(cards: Cards) -> Winners:
            return _winners(self._placing(cards).places, self.prizes)

        byes = unvalued_byes(self.tables, self.rows)
        if self.prizes and (byes or self.tables.entries.blank_points[self.entry].any()):
            doubts = [
                *on_cards(byes, self.cards),
                *blank_rounds(self.tables, self.entry, self._cards_as_read),
            ]
            self.findings += decisive(doubts, self.cards, self._replies, winners_with)

    def _tell(self) -> None:
        """Say who might have a claim to a prize, and whether the file has other places."""
        place = self.event.source.place()
        claims = [
            f"{prize.name}, where the {prize.unknown} of {some(self.people.name[unknown], 10)} is not known"
            for prize in self.prizes
            if (unknown := prize.might_win(self.places))
        ]
        if claims:
            message = f"Others might take a prize in {', and in '.join(claims)}."
            remedy = "Put their years of birth and their sex on the rating list."
            self.findings.append(warning("prize-unknown", place, message, remedy))
        differs = ~np.isnan(self._given) & (self._given != self.places) & self.stands
        if self.tie_breaks and differs.any():
            message = f"The tie-breaks place {some(self.people.name[differs])} otherwise than the file does."
            self.findings.append(note("other-places", place, message))


def _winners(places: Array, prizes: list[Prize]) -> Winners:
    return {prize.name: prize.winners(places) for prize in prizes}
