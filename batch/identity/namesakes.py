"""Entries that have one person's name, where the events suggest that they are not all that person."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from batch.identity.matching import MOST_NAMED, Matcher, choices
from batch.model.answers import Answer
from batch.model.arrays import Array, groups, look_up, repeated, row_hash
from batch.model.days import UNDATED, iso, month_of
from batch.model.findings import note, question
from batch.model.names import fold, id_key, word_key
from batch.model.players import RatingState
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY, Tables

#: One player's ratings at two speeds, or on two lists, are seldom this far apart.
FAR_APART = 400
#: A year of birth that was worked out from an age may be out by one.
YEARS_APART = 2
#: It takes this many listed players to show that an event prints ratings on another scale than the list's.
FEWEST_FOR_A_SCALE = 3


def occasion(tables: Tables, entry: int) -> str:
    """The day and the players of an entry's first pairing, for a question's id."""
    games = tables.games
    game = next(iter(np.flatnonzero((games.entry == entry).any(axis=0))), None)
    if game is None:
        return ""
    day = min(games.day[game], tables.events[games.event[game]].end)
    names = [word_key(tables.entries.name[side]) for side in games.entry[:, game] if side != NOBODY]
    return "|".join([iso(day), *sorted(names)])


class Namesakes:
    """Makes newcomers of such entries, in a matcher that has done its matching."""

    def __init__(self, matcher: Matcher, listed: RatingState) -> None:
        self._matcher = matcher
        self._listed = listed
        self._tables = matcher.tables
        self._entries = matcher.entries
        self._person = matcher.person
        self._people = matcher.people
        #: The rating that each entry prints, and NaN for an unrated player.
        self._printed = np.where(matcher.entries.rating > 0, matcher.entries.rating, np.nan)

    def _rating_of(self, person: int) -> float:
        return float(self._listed.rating[person]) if person < self._people.listed else np.nan

    def _described(self, person: int) -> str:
        rating = self._rating_of(person)
        return self._people.label(person) + (f", rated {rating:.0f}" if rating > 0 else "")

    def _ask(
        self, code: str, rows: Array, message: str, facts: list[str], answers: list[Answer], guess: str = ""
    ) -> str | None:
        """Put a question at the last of these entries, and return the key of the answer that is taken."""
        name = self._entries.name[rows[0]]
        place = self._matcher.place(rows[-1])
        asked = question(code, place, message, [word_key(name), *facts], answers, guess, players=(name,))
        return self._matcher.ask(asked, rows)

    def _are_two(self, code: str, rows: Array, message: str, facts: list[str], no: str, yes: str) -> bool:
        """Ask whether they are one person. `no` and `yes` are the answers' labels."""
        answers = [Answer("different", no), Answer("same", yes)]
        return self._ask(code, rows, message, facts, answers, guess="different") == "different"

    def _part(self, rows: Array) -> None:
        """Make these entries one newcomer."""
        new = self._matcher.add(rows[0])
        self._person[rows] = new
        self._matcher.parted.add(new)

    def choose(self, rows: Array, fitting: list[int]) -> None:
        """Entries whose name fits several people. It may be another of them in each event."""
        ratings = np.array(list(map(self._rating_of, fitting)))
        by_key = choices(self._people, fitting[:MOST_NAMED])
        answers = [Answer(key, f"It is {self._described(person)}") for key, person in by_key.items()]
        answers.append(Answer("different", "It is a newcomer of the same name"))
        named = " or ".join(self._people.labels(by_key.values()))
        for row in rows:
            gap = np.abs(self._printed[row] - ratings)
            if len(fitting) > 1 and (gap == 0).any() and (gap >= FAR_APART).sum() == len(fitting) - 1:
                self._person[row] = fitting[np.argmin(gap)]
                continue
            message = f"{self._entries.name[row]} could be {named}. Who is it?"
            facts = [fold(self._entries.club[row]), occasion(self._tables, row), *by_key]
            key = self._ask("ambiguous-name", np.array([row]), message, facts, answers)
            if key in by_key:
                self._person[row] = by_key[key]
            elif key:
                self._part(np.array([row]))

    def _keep_one(self, sides: list[Array], names: list[str], facts: list[str], may_be_one: bool) -> None:
        """Ask which of these groups of entries is the person whom they all fit."""
        person = self._person[sides[0][0]]
        answers = [
            Answer(f"only-{number}", f"Only {name} is {self._described(person)}")
            for number, name in enumerate(names, 1)
        ]
        if may_be_one:
            answers.append(Answer("same", "They are all that one player"))
        message = f"{' and '.join(names)} each fit {self._people.label(person)}. Who is that player?"
        key = self._ask("ambiguous-name", np.concatenate(sides), message, facts, answers)
        for number, side in enumerate(sides, 1):
            if key not in (None, "same", f"only-{number}"):
                self._part(side)

    def part_rival_ids(self) -> None:
        """Look at each name that was taken for one person under two ids, by the name alone."""
        matcher, entries = self._matcher, self._entries
        if not matcher.assumed:
            return
        rows = np.flatnonzero(np.isin(self._person, list(matcher.assumed)))
        for person, own in groups(self._person[rows]).items():
            rows_with = defaultdict(list)
            for row in rows[own].tolist():
                rows_with[id_key(entries.id[row]), id_key(entries.fide_id[row])].append(row)
            for ids in combinations(sorted(rows_with), 2):
                sides = [np.array(rows_with[side]) for side in ids]
                in_one_event = np.isin(*(entries.event[side] for side in sides)).any()
                # Two events may each number the players in a way of their own.
                if self._are_rivals(person, *ids) and (in_one_event or not matcher.has_foreign_id(person)):
                    names = [matcher.label(side[0]) for side in sides]
                    self._keep_one(sides, names, ["|".join(side) for side in ids], may_be_one=True)
                    break

    def _are_rivals(self, person: int, ones: tuple[str, str], others: tuple[str, str]) -> bool:
        """Whether two entries differ in an id and share none, where one was matched by name alone."""
        differ = any(one and other and one != other for one, other in zip(ones, others, strict=True))
        shared = (set(ones) & set(others)) - {""}
        return differ and not shared and not self._matcher.assumed[person].isdisjoint(ones + others)

    def _sharing(self, scope: Array, rows: Array) -> list[Array]:
        """The groups of these entries that are one person within one scope, such as an event."""
        keys = scope[rows].astype(np.int64) * len(self._people.names) + self._person[rows]
        again = repeated(keys)
        return [rows[again[alike]] for alike in groups(keys[again]).values()]

    def part_rows_of_a_crosstable(self) -> None:
        """Two rows of one crosstable with no ids are two people, or one who entered again."""
        event = self._entries.event
        is_known = self._person != NOBODY
        entries_each = np.bincount(self._person[is_known])
        rows = np.flatnonzero(self._tables.of_events("crosstable", bool)[event] & is_known)
        for twins in self._sharing(event, rows):
            if not self._matcher.has_id[twins].all():
                self._part_twins(twins, is_nowhere_else=entries_each[self._person[twins[0]]] == len(twins))

    def _part_twins(self, twins: Array, is_nowhere_else: bool) -> None:
        person = self._person[twins[0]]
        cells = [f"the player in {self._matcher.place(row).cell}" for row in twins]
        facts = [occasion(self._tables, row) for row in twins]
        may_be_one = not self._play_at_once(twins)
        kept = self._evident_twin(twins)
        if kept is None and (person < self._people.listed or not is_nowhere_else):
            self._keep_one(list(twins[:, None]), cells, facts, may_be_one)
            return
        message = f"The name {self._people.names[person]} fits {' and '.join(cells[:MOST_NAMED])}."
        labels = "No, they are different people", "Yes, one player entered again"
        if not may_be_one:
            place = self._matcher.place(twins[1])
            self._matcher.findings.append(note("namesake", place, f"{message} They are different people."))
        elif not self._are_two("namesake", twins, f"{message} Are they one?", facts, *labels):
            return
        for row in twins[twins != (twins[0] if kept is None else kept)]:
            self._part(np.array([row]))

    def _evident_twin(self, twins: Array) -> int | None:
        """The one row that is spelt as the person is, or else the one whose rating is near theirs."""
        person = self._person[twins[0]]
        spellings = set(map(fold, self._people.spellings(person)))
        is_spelt_so = np.array([fold(name) in spellings for name in self._entries.name[twins]])
        is_far = np.abs(self._printed[twins] - self._rating_of(person)) >= FAR_APART
        return next((int(twins[fits][0]) for fits in (is_spelt_so, ~is_far) if fits.sum() == 1), None)

    def _play_at_once(self, twins: Array) -> bool:
        """Whether they meet, or each have a game in every round that one of them has."""
        games = self._tables.games
        sides = np.isin(games.entry, twins) & (games.status == Status.PLAYED)
        rounds = [set(games.round[(sides & (games.entry == row)).any(axis=0)].tolist()) for row in twins]
        # A player who enters again may play the first rounds twice, on two schedules.
        are_all_shared = len(rounds[0]) > 0 and NO_ROUND not in rounds[0] and rounds[0] == rounds[1]
        return bool(sides.all(axis=0).any() or are_all_shared)

    def _on_the_list(self, column: Array, missing: object = np.nan) -> Array:
        """For each entry, its person's value in a column of the list."""
        return look_up(column, np.where(self._person < len(column), self._person, NOBODY), missing)

    def _without_id_by_person(self, is_chosen: Array) -> list[tuple[int, Array]]:
        rows = np.flatnonzero(is_chosen & ~self._matcher.has_id)
        return [(person, rows[own]) for person, own in groups(self._person[rows]).items()]

    def part_far_from_the_list(self) -> None:
        """A name alone is not enough where the event's ratings tell of another player than the list's."""
        event, printed = self._entries.event, self._printed
        listed = self._on_the_list(self._listed.rating)
        is_compared = (self._entries.rating >= 0) & self._on_the_list(~self._listed.guest, missing=False)
        gap = np.where(is_compared, printed - listed, np.nan)
        is_unrated_once = is_compared & (np.isnan(printed) != np.isnan(listed))
        if not ((np.abs(gap) >= FAR_APART) | is_unrated_once).any():
            return
        by_event = pd.Series(gap).groupby(event)
        scale = by_event.transform("median").where(by_event.transform("count") >= FEWEST_FOR_A_SCALE, 0)
        is_far = np.minimum(np.abs(gap), np.abs(gap - scale.to_numpy())) >= FAR_APART
        # Where only one of the two has a rating, it is compared with the strongest of the others.
        strength = np.fmax(printed, listed)
        strongest = pd.Series(strength).mask(is_unrated_once).groupby(event).transform("max").to_numpy()
        towers = is_unrated_once & (strength - strongest >= FAR_APART)
        for person, rows in self._without_id_by_person(is_far | towers):
            rating, own = self._entries.rating[rows[0]], listed[rows[0]]
            here = f"is rated {rating:g}" if rating else "is unrated"
            there = f"is rated {own:.0f}" if own > 0 else "is unrated"
            side = "below" if rating < own else "above"
            self._ask_if_listed("ratings-apart", person, rows, here, there, side)

    def part_born_in_other_years(self) -> None:
        """Nor is it where the event's year of birth is not the list's, as with a parent and a child."""
        printed = self._entries.birth_year
        listed = self._on_the_list(self._listed.birth_year)
        is_far = (printed > 0) & (np.abs(printed - listed) >= YEARS_APART)
        for person, rows in self._without_id_by_person(is_far):
            year = f"{printed[rows[0]]:g}"
            self._ask_if_listed(
                "namesake", person, rows, f"was born in {year}", f"in {listed[rows[0]]:g}", year
            )

    def _ask_if_listed(self, code: str, person: int, rows: Array, here: str, there: str, fact: str) -> None:
        name = self._entries.name[rows[0]]
        message = (
            f"{name} {here} here, and {self._people.label(person)} {there} on the list. Are they one person?"
        )
        labels = f"No, this {name} is a newcomer", "Yes, and the list is right"
        if self._are_two(code, rows, message, [self._people.mark(person), fact], *labels):
            self._part(rows)

    def part_sections(self) -> None:
        """One name with no id may be two people where two events print far-apart ratings or years of birth.

        The events are those of one day, or of one file and month. The listed player is the one whose
        rating is nearest to the list's.
        """
        events = self._tables.events
        if len(events) < 2:
            return
        self._part_within([event.source.file if event.end == UNDATED else event.end for event in events])
        if len({event.source.file for event in events}) < len(events):
            self._part_within([f"{event.source.file} {month_of(event.end)}" for event in events])

    def _part_within(self, occasions: Sequence[str | int]) -> None:
        """`occasions` has a value for each event, which is equal for those that are compared."""
        entries = self._entries
        has_figures = (entries.rating > 0) | (entries.birth_year > 0)
        rows = np.flatnonzero(has_figures & (self._person != NOBODY) & ~self._matcher.has_id)
        scope = pd.factorize(np.array(occasions, object))[0][entries.event]
        rows = rows[repeated(row_hash(scope[rows], self._person[rows]))]
        if not len(rows):
            return
        printed = pd.DataFrame({"rating": self._printed[rows], "born": entries.birth_year[rows]})
        by_person = printed.groupby([scope[rows], self._person[rows]])
        gaps = by_person.transform("max") - by_person.transform("min")
        is_wide = (gaps["rating"] >= FAR_APART) | (gaps["born"] >= YEARS_APART)
        for alike in self._sharing(scope, rows[is_wide]):
            nearness = np.nan_to_num(np.abs(entries.rating[alike] - self._rating_of(self._person[alike[0]])))
            self._part_from(alike[np.argmin(nearness)], alike)

    def _part_from(self, kept: int, rows: Array) -> None:
        entries = self._entries
        rows = rows[entries.event[rows] != entries.event[kept]]
        by_birth = np.abs(entries.birth_year[rows] - entries.birth_year[kept]) >= YEARS_APART
        is_far = by_birth | (np.abs(self._printed[rows] - self._printed[kept]) >= FAR_APART)
        if not is_far.any():
            return
        far = rows[is_far]
        new = far[0]
        here, there = (self._tables.events[entries.event[row]] for row in (new, kept))
        verb, figure = (
            ("was born in", entries.birth_year) if by_birth[is_far][0] else ("is rated", entries.rating)
        )
        message = (
            f"{entries.name[new]} {verb} {figure[new]:g} in {here.name}, and "
            f"{figure[kept]:g} in {there.name}. Are they one person?"
        )
        facts = sorted(f"{figure[row]:g}" for row in (new, kept))
        labels = "No, they are two people", "Yes, they are one person"
        if self._are_two("namesake", far, message, facts, *labels):
            self._part(far)
