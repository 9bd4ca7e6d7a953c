"""Invented clubs play for years. Every game that was played is rated once, and few questions are asked."""

import datetime
import itertools
import random
import re

import pytest

import batch

FIRST_NAMES = "Jo Al Di Ed Flo Gus Hy Io Kit Lu".split()
LAST_NAMES = "Ames Brook Castellan".split()
RESULTS = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}
MARKS = {1: "1", 0.5: "½", 0: "0", None: ""}
YEARS = 2
#: One for each season's league, and a few for games that go alike by chance on one day or in a tiny field.
MOST_QUESTIONS = 4 * YEARS


class Club:
    def __init__(self, folder, size, seed):
        self.rng = random.Random(f"{size} {seed}")
        names = [f"{first} {last}" for last in LAST_NAMES for first in FIRST_NAMES][:size]
        self.strength = {name: self.rng.randrange(1000, 2200) for name in names}
        self.played = dict.fromkeys(names, 0)
        listed = folder / "list.csv"
        listed.write_text(
            "name,rating\n" + "".join(f"{name},{self.strength[name]}\n" for name in names), "utf-8"
        )
        self.book = batch.Book.create(folder / "club", ratings=listed).book

    def play(self, white, black):
        self.played[white] += 1
        self.played[black] += 1
        chance = 1 / (1 + 10 ** ((self.strength[black] - self.strength[white]) / 400))
        return white, black, 0.5 if self.rng.random() < 0.1 else int(self.rng.random() < chance)

    def present(self, most):
        most = min(most, len(self.strength))
        return self.rng.sample(list(self.strength), self.rng.randint(max(most - 2, 4), most))

    def save(self, name, *lines):
        (self.book.folder / "events" / f"{name}.csv").write_text("\n".join(lines) + "\n", "utf-8")

    def save_grid(self, name, title, players, games):
        scores = {(a, b): score for a, b, score in games} | {(b, a): 1 - score for a, b, score in games}
        rows = [
            ",".join([str(number), a, *("x" if a == b else MARKS[scores.get((a, b))] for b in players)])
            for number, a in enumerate(players, 1)
        ]
        self.save(name, title, "No,Name," + ",".join(str(n + 1) for n in range(len(players))), *rows)

    def save_list(self, name, games):
        self.save(name, "white,black,result", *(f"{a},{b},{RESULTS[score]}" for a, b, score in games))

    def grid_night(self, day):
        players = self.present(8)
        games = [self.play(a, b) for a, b in itertools.combinations(players, 2)]
        self.save_grid(f"{day}-blitz", "Friday Blitz", players, games)

    def swiss_night(self, day):
        """Seeded and paired by points, so the same pairings come often."""
        players = sorted(self.present(16), key=self.strength.get)
        players = players[: len(players) // 2 * 2]
        points = dict.fromkeys(players, 0)
        cells = {player: [] for player in players}
        for _ in range(self.rng.randint(2, 4)):
            order = sorted(players, key=points.get)
            for white, black, score in map(self.play, order[::2], order[1::2]):
                for own, other, colour, got in ((white, black, "w", score), (black, white, "b", 1 - score)):
                    points[own] += got
                    cells[own].append(f"{players.index(other) + 1}{colour}{MARKS[got]}")
        header = "No,Name," + ",".join(f"{n + 1}.Rd" for n in range(len(cells[players[0]])))
        rows = [",".join([str(number), player, *cells[player]]) for number, player in enumerate(players, 1)]
        self.save(f"{day}-swiss", f"Rapid Swiss {day:%d %B}", header, *rows)

    def ladder_night(self, day):
        games = [self.play(*self.rng.sample(list(self.strength), 2)) for _ in range(self.rng.randint(1, 5))]
        self.save_list(f"ladder-{day}", games)

    def league_season(self, year, as_grid):
        """The whole table is sent at the end of each month, with or without new games, until it is full."""
        players = self.present(8)
        pairs = list(itertools.combinations(players, 2))
        self.rng.shuffle(pairs)
        games = [self.play(*pairs.pop()) for _ in range(2)]
        for month in range(1, 13):
            if not pairs:
                break
            games += [self.play(*pairs.pop()) for _ in range(min(self.rng.randint(0, 3), len(pairs)))]
            name = f"league-{year}-{month:02}-28"
            if as_grid:
                self.save_grid(name, f"Club Championship {year}", players, games)
            else:
                self.save_list(name, games)


def true_reply(asked):
    """Only the league's tables repeat each other."""
    keys = [answer.key for answer in asked.answers]
    if asked.code != "same-games":
        return "played"
    years = re.findall("league-(....)", str(asked))
    if len(years) == 2 and years[0] == years[1]:
        return "continues" if "continues" in keys else "is-replaced"
    return "another"


@pytest.mark.parametrize(
    ("size", "nights"),
    [
        *((size, "grid") for size in (4, 5, 7)),
        *((size, "swiss") for size in (4, 8)),
        (4, "ladder"),
        *((size, "grid swiss ladder") for size in (6, 30)),
    ],
)
def test_every_game_is_rated_once(tmp_path, size, nights):
    club = Club(tmp_path, size, seed=0)
    for week in range(52 * YEARS):
        friday = datetime.date(2024, 1, 5) + datetime.timedelta(weeks=week)
        for days, night in enumerate(nights.split()):
            getattr(club, f"{night}_night")(friday - datetime.timedelta(days))
    for year in range(2024, 2024 + YEARS):
        club.league_season(year, as_grid=size % 2 == 0)
    answered = []
    for _ in range(3):  # An answer may bring another question to light.
        asked = [finding for finding in club.book.finding_list() if finding.is_open]
        answered += map(str, asked)
        assert len(answered) <= MOST_QUESTIONS, "\n".join(answered)
        club.book.answer({each.id: true_reply(each) for each in asked})
    rated = club.book.history().groupby("name")["games"].sum()
    assert rated.to_dict() == club.played
