"""Invented clubs with untidy habits. An officer who knows the truth answers, and every list is exact."""

import os
import random
import shutil
from dataclasses import dataclass

import pytest

import batch
from tests.book import oracle
from tests.book.club import RESULTS, ratings_in, read_csv

MEMBERS = (
    "Anouk Verbeek, Bashir Haddad, Carmen Ortega, Dmitri Volkov, Esther Okafor, Finlay Munro, "
    "Giulia Ferraro, Hiroshi Tanaka, Ingrid Solberg, Jerome Baptiste, Kavita Sharma, Lorcan Devlin, "
    "Marta Kowalczyk, Nikos Petrakis, Olwen Pritchard, Pedro Almeida"
).split(", ")
MONTHS = range(1, 11)
#: Set this variable to try more clubs than the usual few.
CLUBS = int(os.environ.get("ELOBATCH_CLUBS", "4"))


@dataclass
class Night:
    day: str
    rounds: list
    layout: str
    name: str

    @property
    def games(self):
        return [game for games in self.rounds for game in games]

    def lines(self, rounds=None, day=None):
        rounds, day = rounds or self.rounds, day or self.day
        games = [f"{white},{black},{RESULTS[score]}" for each in rounds for white, black, score in each]
        if self.layout == "dated rows":
            return ["date,white,black,result", *(f"{day},{game}" for game in games)]
        if self.layout == "list":
            return [f"Date: {day}", "white,black,result", *games]
        names = [name for game in rounds[0] for name in game[:2]]
        cells = {name: [str(number), name] for number, name in enumerate(names, 1)}
        for white, black, score in (game for each in rounds for game in each):
            cells[white].append(f"{'LDW'[int(2 * score)]}{cells[black][0]}")
            cells[black].append(f"{'WDL'[int(2 * score)]}{cells[white][0]}")
        header = ",".join(["No", "Name", *(f"Rd {number + 1}" for number in range(len(rounds)))])
        return [f"Date: {day}", header, *map(",".join, cells.values())]


class UntidyClub:
    """Each mishap files one night's games in its own way, and notes the truth that the officer knows."""

    def __init__(self, folder, seed):
        self.chance = random.Random(seed)
        self.opening = {name: self.chance.randrange(1200, 2100) for name in MEMBERS[: 10 + 2 * (seed % 4)]}
        rows = "".join(f"{name},{rating}\n" for name, rating in self.opening.items())
        (folder / "list.csv").write_text(f"name,rating\n{rows}", "utf-8")
        self.book = batch.Book.create(folder / "club", ratings=folder / "list.csv").book
        self.events = self.book.folder / "events"
        self.played = {month: [] for month in MONTHS}
        self.filed = []
        self.right_file = self.right_day = None

    def play(self, month, day):
        present = self.chance.sample(list(self.opening), self.chance.choice([6, 8, 10]))
        rounds, met = [], set()
        size = self.chance.randint(1, 3)
        while len(rounds) < size:
            self.chance.shuffle(present)
            pairs = list(zip(present[::2], present[1::2], strict=True))
            if met.isdisjoint(map(frozenset, pairs)):
                met.update(map(frozenset, pairs))
                rounds.append([(*pair, self.result(*pair)) for pair in pairs])
        layout = self.chance.choice(["dated rows", "list", "crosstable"])
        night = Night(f"2025-{month:02}-{day:02}", rounds, layout, f"night {month}{'abcd'[day // 8]}.csv")
        self.played[month] += night.games
        return night

    def result(self, white, black):
        if self.chance.random() < 0.15:
            return 0.5
        return int(self.chance.random() < oracle.expected(self.opening[white], self.opening[black]))

    def save(self, name, lines):
        (self.events / name).parent.mkdir(exist_ok=True)
        (self.events / name).write_text("\n".join(lines) + "\n", "utf-8")

    def clean(self, night):
        self.save(night.name, night.lines())
        self.filed.append(night)

    def an_earlier_night(self, night):
        earlier = [each for each in self.filed if each.day[:7] < night.day[:7]]
        self.filed.remove(chosen := self.chance.choice(earlier))
        return chosen

    def copied(self, night):
        self.clean(night)
        original = self.chance.choice(self.filed)
        shutil.copy(self.events / original.name, self.events / f"Copy of {original.name}")
        self.filed.remove(original)

    def corrected_under_a_new_name(self, night):
        (white, black, score), *others = night.rounds[0]
        self.save(
            night.name, night.lines([[(white, black, (score + 0.5) % 1.5), *others], *night.rounds[1:]])
        )
        self.right_file = f"corrected {night.name}"
        self.save(self.right_file, night.lines())

    def corrected_after_publication(self, night):
        self.clean(night)
        earlier = self.an_earlier_night(night)
        white, black, score = wrong = earlier.rounds[0][0]
        earlier.rounds[0][0] = white, black, (score + 0.5) % 1.5
        games = self.played[int(earlier.day[5:7])]
        games[games.index(wrong)] = earlier.rounds[0][0]
        self.right_file = f"resent {earlier.name}"
        self.save(self.right_file, earlier.lines())
        if self.chance.random() < 0.5:
            (self.events / earlier.name).unlink()

    def moved(self, night):
        self.clean(night)
        earlier = self.an_earlier_night(night)
        (self.events / "archive").mkdir(exist_ok=True)
        (self.events / earlier.name).rename(self.events / "archive" / f"old {earlier.name}")

    def written_over(self, night):
        self.save(self.an_earlier_night(night).name, night.lines())

    def late(self, night):
        self.clean(night)
        self.clean(self.play(int(night.day[5:7]) - 1, 27))

    def two_captains(self, night):
        """The other captain has his own order of boards and layout, and may get a name wrong."""
        self.right_file = night.name
        self.save(night.name, night.lines())
        rounds = [games[::-1] for games in night.rounds]
        theirs = Night(night.day, rounds, "list", "").lines()
        name = night.games[0][0]
        self.save(
            f"visitors {night.day}.csv", self.misspell(theirs, name) if self.chance.random() < 0.5 else theirs
        )

    def misspell(self, lines, name):
        at = self.chance.randrange(len(name) - 4, len(name))
        slip = self.chance.choice([name[:at] + name[at + 1 :], name[:at] + name[at] + name[at:]])
        return [line.replace(name, slip) for line in lines]

    def misspelt(self, night):
        self.save(night.name, self.misspell(night.lines(), night.games[0][0]))

    def slipped_date(self, night):
        self.right_day = night.day
        self.save(night.name, night.lines(day=self.chance.choice(["2024", "2026", "2015"]) + night.day[4:]))

    def true_reply(self, asked):
        if asked.code == "close-name":
            return "same"
        if asked.code == "odd-year":
            is_offered = any(answer.label.endswith(f"be {self.right_day}") for answer in asked.answers)
            return "mend" if is_offered and self.chance.random() < 0.7 else f"on:{self.right_day}"
        assert asked.code == "same-games", str(asked)
        right = f"Yes, events/{self.right_file} replaces"
        return next((answer.key for answer in asked.answers if answer.label.startswith(right)), "another")

    def publish(self, month):
        """Returns the questions that had to be answered first."""
        answered = []
        while len(answered) < 5:
            stopping = [finding for finding in self.book.finding_list() if finding.is_open]
            if not stopping:
                break
            self.book.answer({stopping[0].id: self.true_reply(stopping[0])})
            answered.append(str(stopping[0]))
        self.right_file = self.right_day = None
        self.book.publish(f"2025-{month:02}")
        return answered


MISHAPS = [
    UntidyClub.copied,
    UntidyClub.corrected_under_a_new_name,
    UntidyClub.corrected_after_publication,
    UntidyClub.moved,
    UntidyClub.written_over,
    UntidyClub.late,
    UntidyClub.two_captains,
    UntidyClub.misspelt,
    UntidyClub.slipped_date,
]


@pytest.mark.parametrize("seed", range(CLUBS))
def test_every_list_is_exact(tmp_path, seed):
    club = UntidyClub(tmp_path, seed)
    habits = club.chance.sample([*MISHAPS, UntidyClub.clean, UntidyClub.clean], len(MONTHS) - 1)
    for month, habit in zip(MONTHS, [UntidyClub.clean, *habits], strict=True):
        club.clean(club.play(month, 3))
        club.clean(club.play(month, 10))
        habit(club, club.play(month, 17))
        answered = club.publish(month)
        assert len(answered) <= (0 if habit is UntidyClub.clean else 2), (habit.__name__, answered)
        published = ratings_in(read_csv(club.book.folder / f"published/2025-{month:02}/ratings.csv"))
        assert published == oracle.periods(club.opening, *club.played.values()), (habit.__name__, answered)
