"""Entries that have one person's name, where the events suggest that they are not all that person."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from batch.identity.matching import MOST_NAMED, Matcher, choices
from batch.model.answers import Answer
from batch.model.arrays import Array, filled, groups, look_up, repeated, row_hash
from batch.model.days import UNDATED, iso, month_of
from batch.model.findings import note, question
from batch.model.names import club_key, fold, fold_all, id_key, label, word_key
from batch.model.results import Status
from batch.model.tables import NO_ROUND, NOBODY, Entries, Tables

#: One player's ratings at two speeds, or on two lists, are seldom this far apart.
FAR_APART = 400
#: A year of birth that was worked out from an age may be out by one.
YEARS_APART = 2
#: It takes this many listed players to show that an event prints ratings on another scale than the list's.
FEWEST_FOR_A_SCALE = 3


def names_with_several_clubs(entries: Entries) -> set[str]:
    """The folded names that one sheet prints, with no id, for different clubs. A club's teams are one."""
    rows = np.flatnonzero(entries.club != "")
    rows = rows[(entries.id[rows] == "") & (entries.fide_id[rows] == "")]
    if not len(rows):
        return set()
    codes, clubs = pd.factorize(entries.club[rows])
    printed = pd.DataFrame(
        {
            "source": entries.source[rows],
            "name": fold_all(entries.name[rows].tolist()),
            "club": np.array(list(map(club_key, clubs)), object)[codes],
        }
    ).drop_duplicates()
    return set(printed["name"][printed.duplicated(["source", "name"])])


def occasion(tables: Tables, entry: int) -> str:
    """The day and the players of an entry's first pairing, for a question's id."""
    games = tables.games
    game = next(iter(np.flatnonzero((games.entry == entry).any(axis=0))), None)
    if game is None:
        return ""
    day = min(games.day[game], tables.events[games.event[game]].end)
    names = [word_key(tables.entries.name[side]) for side in games.entry[:, game] if side != NOBODY]
    return "|".join([iso(day), *sorted(names)])


def _are_two(rating_gap: Array, years_apart: Array) -> Array:
    are_two: Array = (rating_gap >= FAR_APART) | (years_apart >= YEARS_APART)
    return are_two


class Namesakes:
    """Its methods change `person` and `fault`, which have a value for each entry, and add to the matcher."""

    def __init__(self, tables: Tables, person: Array, fault: Array, matcher: Matcher, ratings: Array) -> None:
        """`ratings` are those of the listed players."""
        self.tables = tables
        self.entries = tables.entries
        self.person = person
        self.fault = fault
        self.matcher = matcher
        self.people = matcher.people
        self._listed_ratings = ratings

    def _rating_of(self, person: int) -> float:
        return float(self._listed_ratings[person]) if person < self.people.listed else np.nan

    def _printed(self, rows: Array) -> Array:
        """The ratings that these entries print, and NaN for an unrated player."""
        return np.where(self.entries.rating[rows] > 0, self.entries.rating[rows], np.nan)

    def _without_id(self, rows: Array) -> Array:
        without: Array = rows[(self.entries.id[rows] == "") & (self.entries.fide_id[rows] == "")]
        return without

    def _ask(
        self, code: str, rows: Array, message: str, facts: list[str], answers: list[Answer], guess: str = ""
    ) -> str | None:
        """Put a question at the last of these entries, and return the key of the answer that is taken.

        With none, they are nobody for now, and the question is their fault.
        """
        name = self.entries.name[rows[0]]
        place = self.tables.place(self.entries, rows[-1])
        asked = question(code, place, message, [word_key(name), *facts], answers, guess, players=(name,))
        key = self.matcher.replies.key(asked)
        if key is None:
            self.person[rows] = NOBODY
            self.fault[rows] = filled(len(rows), asked)
        else:
            self.matcher.findings.append(asked)
        return key

    def _part(self, rows: Array) -> None:
        """Make these entries one newcomer."""
        entries = self.entries
        first = rows[0]
        new = self.people.add(
            entries.name[first], entries.id[first], entries.fide_id[first], entries.club[first]
        )
        self.person[rows] = new
        self.matcher.parted.add(new)

    def choose(self, rows: Array, fitting: list[int]) -> None:
        """Entries whose name fits several people. It may be another of them in each event."""
        gaps = np.abs(self._printed(rows)[:, None] - np.array(list(map(self._rating_of, fitting))))
        by_key = choices(self.people, fitting[:MOST_NAMED])
        answers = [Answer(key, f"It is {self._described(person)}") for key, person in by_key.items()]
        answers.append(Answer("different", "It is a newcomer of the same name"))
        named = " or ".join(self.people.labels(by_key.values()))
        for position, gap in enumerate(gaps):
            row = rows[position : position + 1]
            if len(fitting) > 1 and (gap == 0).any() and (gap >= FAR_APART).sum() == len(fitting) - 1:
                self.person[row] = fitting[np.argmin(gap)]
                continue
            message = f"{self.entries.name[row[0]]} could be {named}. Who is it?"
            facts = [fold(self.entries.club[row[0]]), occasion(self.tables, row[0]), *by_key]
            key = self._ask("ambiguous-name", row, message, facts, answers)
            if key in by_key:
                self.person[row] = by_key[key]
            elif key:
                self._part(row)

    def _described(self, person: int) -> str:
        rating = self._rating_of(person)
        return self.people.label(person) + (f", rated {rating:.0f}" if rating > 0 else "")

    def _keep_one(self, sides: list[Array], names: list[str], facts: list[str], may_be_one: bool) -> None:
        """Ask which of these groups of entries is the person whom they all fit."""
        person = self.person[sides[0][0]]
        by_key = {f"only-{number}": number - 1 for number in range(1, len(sides) + 1)}
        answers = [
            Answer(key, f"Only {names[side]} is {self._described(person)}") for key, side in by_key.items()
        ]
        if may_be_one:
            answers.append(Answer("same", "They are all that one player"))
        message = f"{' and '.join(names)} each fit {self.people.label(person)}. Who is that player?"
        key = self._ask("ambiguous-name", np.concatenate(sides), message, facts, answers)
        if key in by_key:
            for side in sides[: by_key[key]] + sides[by_key[key] + 1 :]:
                self._part(side)

    def part_rival_ids(self) -> None:
        """Look at each name that was taken for one person under two ids, by the name alone."""
        if not self.matcher.assumed:
            return
        entries = self.entries
        rows = np.flatnonzero(np.isin(self.person, list(self.matcher.assumed)))
        for person, own in groups(self.person[rows]).items():
            rows_with: dict[tuple[str, str], list[int]] = {}
            for row in rows[own].tolist():
                rows_with.setdefault((id_key(entries.id[row]), id_key(entries.fide_id[row])), []).append(row)
            for ids in combinations(sorted(rows_with), 2):
                sides = [np.array(rows_with[side]) for side in ids]
                in_one_event = np.isin(*(entries.event[side] for side in sides)).any()
                # Two events may each number the players in a way of their own.
                if self._are_rivals(person, *ids) and (
                    in_one_event or not self.matcher.has_foreign_id(person)
                ):
                    names = [
                        label(entries.name[row], entries.id[row] or entries.fide_id[row])
                        for row in (rows_with[side][0] for side in ids)
                    ]
                    self._keep_one(sides, names, ["|".join(side) for side in ids], may_be_one=True)
                    break

    def _are_rivals(self, person: int, ones: tuple[str, str], others: tuple[str, str]) -> bool:
        """Whether two entries differ in an id and share none, where one was matched by name alone."""
        differ = any(one and other and one != other for one, other in zip(ones, others, strict=True))
        shared = (set(ones) & set(others)) - {""}
        return differ and not shared and not self.matcher.assumed[person].isdisjoint(ones + others)

    def _sharing(self, scope: Array, rows: Array) -> list[Array]:
        """The groups of these entries that are one person within one event or sheet."""
        rows = rows[repeated(row_hash(scope[rows], self.person[rows]))]
        if not len(rows):
            return []
        by_person = pd.Series(rows).groupby([scope[rows], self.person[rows]])
        return [alike.to_numpy() for _, alike in by_person]

    def part_rows_of_a_crosstable(self) -> None:
        """Two rows of one crosstable with no ids are two people, or one who entered again."""
        in_crosstable = self.tables.of_events("crosstable", bool)[self.entries.event]
        entries_each = np.bincount(self.person[self.person != NOBODY])
        for twins in self._sharing(
            self.entries.event, np.flatnonzero(in_crosstable & (self.person != NOBODY))
        ):
            if len(self._without_id(twins)):
                self._part_twins(twins, is_nowhere_else=entries_each[self.person[twins[0]]] == len(twins))

    def _part_twins(self, twins: Array, is_nowhere_else: bool) -> None:
        person = self.person[twins[0]]
        cells = [f"the player in {self.tables.place(self.entries, row).cell}" for row in twins]
        facts = [occasion(self.tables, row) for row in twins]
        may_be_one = not self._play_at_once(twins)
        kept = self._evident_twin(twins)
        if kept is None and (person < self.people.listed or not is_nowhere_else):
            self._keep_one(list(twins[:, None]), cells, facts, may_be_one)
            return
        message = f"The name {self.people.names[person]} fits {' and '.join(cells[:MOST_NAMED])}."
        if may_be_one:
            answers = [
                Answer("different", "No, they are different people"),
                Answer("same", "Yes, one player entered again"),
            ]
            if (
                self._ask("namesake", twins, f"{message} Are they one?", facts, answers, "different")
                == "same"
            ):
                return
        else:
            place = self.tables.place(self.entries, twins[1])
            self.matcher.findings.append(note("namesake", place, f"{message} They are different people."))
        for row in twins[twins != (twins[0] if kept is None else kept)]:
            self._part(np.array([row]))

    def _evident_twin(self, twins: Array) -> int | None:
        """The one row that is spelt as the person is, or else the one whose rating is near theirs."""
        person = self.person[twins[0]]
        spellings = set(map(fold, self.people.spellings(person)))
        is_spelt_so = np.array([fold(name) in spellings for name in self.entries.name[twins]])
        is_far = np.abs(self._printed(twins) - self._rating_of(person)) >= FAR_APART
        for fits in (is_spelt_so, ~is_far):
            if fits.sum() == 1:
                return int(twins[fits][0])
        return None

    def _play_at_once(self, twins: Array) -> bool:
        """Whether they meet, or each have a game in every round that one of them has."""
        games = self.tables.games
        sides = np.isin(games.entry, twins) & (games.status == Status.PLAYED)
        rounds = [set(games.round[(sides & (games.entry == row)).any(axis=0)].tolist()) for row in twins]
        # A player who enters again may play the first rounds twice, on two schedules.
        are_all_shared = len(rounds[0]) > 0 and NO_ROUND not in rounds[0] and rounds[0] == rounds[1]
        return bool(sides.all(axis=0).any() or are_all_shared)

    def part_far_from_the_list(self, is_guest: Array) -> None:
        """A name alone is not enough where the event's ratings tell of another player than the list's."""
        entries = self.entries
        rows = np.flatnonzero((entries.rating >= 0) & (self.person != NOBODY) & (self.person < len(is_guest)))
        rows = rows[~is_guest[self.person[rows]]]
        if not len(rows):
            return
        printed = self._printed(rows)
        listed = self._listed_ratings[self.person[rows]]
        gap = printed - listed
        if not (np.abs(gap) >= FAR_APART).any() and (np.isnan(printed) == np.isnan(listed)).all():
            return
        by_event = pd.Series(gap).groupby(entries.event[rows])
        scale = by_event.transform("median").where(by_event.transform("count") >= FEWEST_FOR_A_SCALE, 0)
        is_far = np.minimum(np.abs(gap), np.abs(gap - scale.to_numpy())) >= FAR_APART
        is_unrated_once = np.isnan(printed) != np.isnan(listed)
        is_far[is_unrated_once] = self._tower(
            rows[is_unrated_once], np.fmax(printed, listed)[is_unrated_once]
        )
        far = self._without_id(rows[is_far])
        for person, own in groups(self.person[far]).items():
            self._ask_about_rating(person, far[own])

    def _tower(self, rows: Array, ratings: Array) -> Array:
        """Whether each of these ratings is far above those of all the others in its entry's event."""
        listed = np.where(self.person < self.people.listed, self.person, NOBODY)
        known = look_up(self._listed_ratings, listed, missing=np.nan)
        strength = pd.Series(np.fmax(known, self._printed(np.arange(len(known)))))
        strength[rows] = np.nan
        strongest = strength.groupby(self.entries.event).transform("max").to_numpy()
        towers: Array = ratings - strongest[rows] >= FAR_APART
        return towers

    def _ask_about_rating(self, person: int, rows: Array) -> None:
        printed = self.entries.rating[rows[0]]
        listed = self._rating_of(person)
        here = f"is rated {printed:g}" if printed else "is unrated"
        there = f"is rated {listed:.0f}" if listed > 0 else "is unrated"
        name = self.entries.name[rows[0]]
        message = (
            f"{name} {here} here, and {self.people.label(person)} {there} on the list. Are they one person?"
        )
        facts = [self.people.mark(person), "below" if printed < listed else "above"]
        self._ask_if_listed("ratings-apart", rows, message, facts)

    def part_born_in_other_years(self, listed_years: Array) -> None:
        """Nor is it where the event's year of birth is not the list's, as with a parent and a child."""
        printed = self.entries.birth_year
        rows = np.flatnonzero((printed > 0) & (self.person != NOBODY) & (self.person < len(listed_years)))
        far = self._without_id(rows[np.abs(printed[rows] - listed_years[self.person[rows]]) >= YEARS_APART])
        for person, own in groups(self.person[far]).items():
            name = self.entries.name[far[own[0]]]
            year = f"{printed[far[own[0]]]:g}"
            message = (
                f"{name} was born in {year} here, and {self.people.label(person)} in "
                f"{listed_years[person]:g} on the list. Are they one person?"
            )
            self._ask_if_listed("namesake", far[own], message, [self.people.mark(person), year])

    def _ask_if_listed(self, code: str, rows: Array, message: str, facts: list[str]) -> None:
        answers = [
            Answer("different", f"No, this {self.entries.name[rows[0]]} is a newcomer"),
            Answer("same", "Yes, and the list is right"),
        ]
        if self._ask(code, rows, message, facts, answers, "different") == "different":
            self._part(rows)

    def part_sections(self) -> None:
        """One name with no id may be two people where two events print far-apart ratings or years of birth.

        The events are those of one day, or of one file and month. The listed player is the one whose
        rating is nearest to the list's.
        """
        events = self.tables.events
        if len(events) < 2:
            return
        self._part_within([event.source.file if event.end == UNDATED else event.end for event in events])
        if len({event.source.file for event in events}) < len(events):
            self._part_within([f"{event.source.file} {month_of(event.end)}" for event in events])

    def _part_within(self, occasions: Sequence[str | int]) -> None:
        """`occasions` has a value for each event, which is equal for those that are compared."""
        entries = self.entries
        rows = np.flatnonzero(((entries.rating > 0) | (entries.birth_year > 0)) & (self.person != NOBODY))
        rows = self._without_id(rows)
        scope = pd.factorize(np.array(occasions, object))[0][entries.event]
        rows = rows[repeated(row_hash(scope[rows], self.person[rows]))]
        if not len(rows):
            return
        printed = pd.DataFrame({"rating": self._printed(rows), "born": entries.birth_year[rows]})
        by_person = printed.groupby([scope[rows], self.person[rows]])
        gaps = by_person.transform("max") - by_person.transform("min")
        is_wide = _are_two(gaps["rating"].to_numpy(), gaps["born"].to_numpy())
        for alike in self._sharing(scope, rows[is_wide]):
            nearness = np.nan_to_num(np.abs(entries.rating[alike] - self._rating_of(self.person[alike[0]])))
            self._part_from(alike[np.argmin(nearness)], alike)

    def _part_from(self, kept: int, rows: Array) -> None:
        entries = self.entries
        rating_gaps = np.abs(self._printed(rows) - self._printed(np.array([kept])))
        is_far = _are_two(rating_gaps, np.abs(entries.birth_year[rows] - entries.birth_year[kept]))
        far = rows[is_far & (entries.event[rows] != entries.event[kept])]
        if not len(far):
            return
        new = far[0]
        here, there = (self.tables.events[entries.event[row]] for row in (new, kept))
        is_by_birth = abs(entries.birth_year[new] - entries.birth_year[kept]) >= YEARS_APART
        verb, figure = ("was born in", entries.birth_year) if is_by_birth else ("is rated", entries.rating)
        message = (
            f"{entries.name[new]} {verb} {figure[new]:g} in {here.name}, and "
            f"{figure[kept]:g} in {there.name}. Are they one person?"
        )
        answers = [Answer("different", "No, they are two people"), Answer("same", "Yes, they are one person")]
        facts = sorted(f"{figure[row]:g}" for row in (new, kept))
        if self._ask("namesake", far, message, facts, answers, "different") == "different":
            self._part(far)
