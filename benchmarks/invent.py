"""Invented players, games and lists of any size. The same size always gives the same files."""

import csv
import random
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from openpyxl import Workbook

Player = tuple[str, int]
RESULTS = ("1-0", "0-1", "1/2-1/2")


def players(count: int, seed: int = 0) -> list[Player]:
    rng = random.Random(seed)
    syllables = [first + second for first in "bdfghklmnprstvz" for second in "aeiou"]
    found: dict[str, int] = {}
    while len(found) < count:
        last, first = ("".join(rng.choices(syllables, k=size)).title() for size in (4, 3))
        found[f"{last}, {first}"] = rng.randrange(1400, 2400)
    return list(found.items())


def write_csv(path: Path, header: Sequence[Sequence[object]], rows: Iterable[Sequence[object]]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(header)
        csv.writer(file).writerows(rows)
    return path


def rating_list(path: Path, people: list[Player]) -> Path:
    return write_csv(path, [("id", "name", "rating")], ((at, *each) for at, each in enumerate(people, 1)))


def game_list(path: Path, people: list[Player], games: int, months: Sequence[str] = ("2026-03",)) -> Path:
    """Games between players drawn at random, spread evenly over the first 28 days of these months."""
    rng = random.Random(games)
    days = [f"{month}-{day:02}" for month in months for day in range(1, 29)]
    pairs = (rng.sample(people, 2) for _ in range(games))
    rows = (
        (days[at * len(days) // games], white[0], black[0], rng.choice(RESULTS))
        for at, (white, black) in enumerate(pairs)
    )
    return write_csv(path, [("date", "white", "black", "result")], rows)


def games_and_list(folder: Path, games: int, size: int) -> tuple[Path, Path]:
    """One month's games among so many players, and their rating list."""
    people = players(size)
    played = game_list(folder / f"games-{games}.csv", people, games)
    return played, rating_list(folder / f"list-{size}.csv", people)


def all_play_all(path: Path, people: list[Player]) -> Path:
    rng = random.Random(path.name)
    pairs = combinations(rng.sample(people, len(people)), 2)
    rows = ((white[0], black[0], rng.choice(RESULTS)) for white, black in pairs)
    return write_csv(path, [("white", "black", "result")], rows)


def as_workbook(path: Path) -> Path:
    """A copy of a CSV file, for Excel."""
    workbook = Workbook()
    for row in csv.reader(path.read_text("utf-8").splitlines()):
        workbook.active.append(row)
    workbook.save(path.with_suffix(".xlsx"))
    return path.with_suffix(".xlsx")


def _marks(rng: random.Random, lead: int) -> tuple[str, str]:
    """Results follow the ratings, so that after years the list still agrees with those that are printed."""
    expected = 1 / (1 + 10 ** (-lead / 400))
    weights = expected**2, 2 * expected * (1 - expected), (1 - expected) ** 2
    return rng.choices((("1", "0"), ("½", "½"), ("0", "1")), weights)[0]


def crosstable(path: Path, people: list[Player], size: int = 60, rounds: int = 7) -> Path:
    rng = random.Random(path.name)
    rows: list[list[Any]] = [[number, *each] for number, each in enumerate(rng.sample(people, size), 1)]
    for _ in range(rounds):
        order = rng.sample(rows, size)
        for white, black in zip(order[::2], order[1::2], strict=True):
            marks = _marks(rng, white[2] - black[2])
            white.append(f"{black[0]}w{marks[0]}")
            black.append(f"{white[0]}b{marks[1]}")
    header = ["No.", "Name", "Rtg", *(f"{number + 1}.Rd" for number in range(rounds))]
    return write_csv(path, [[path.stem], header], rows)


def fide_list(path: Path, people: list[Player]) -> Path:
    """The combined list, in FIDE's fixed widths."""
    labels = "ID Number|Name|Fed|Sex|Tit|WTit|OTit|FOA|SRtng|SGm|SK|RRtng|RGm|Rk|BRtng|BGm|BK|B-day|Flag"
    widths = (15, 61, 4, 4, 5, 5, 15, 4, 6, 4, 3, 6, 4, 3, 6, 4, 3, 6, 4)
    line = "".join(f"{{:<{width}}}" for width in widths) + "\n"
    with path.open("w", encoding="utf-8") as file:
        file.write(line.format(*labels.split("|")))
        for at, (name, rating) in enumerate(people, 100_001):
            file.write(line.format(at, name, "FID", "M", *[""] * 4, *(rating, 0, 20) * 3, 1950 + at % 60, ""))
    return path


def fide_xml(path: Path, people: list[Player]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.write("<playerslist>\n")
        for at, (name, rating) in enumerate(people, 100_001):
            fields = {"fideid": at, "name": name, "country": "FID", "sex": "M", "birthday": 1950 + at % 60}
            fields |= dict.fromkeys(("title", "w_title", "o_title", "foa_title", "flag"), "")
            for speed in ("", "rapid_", "blitz_"):
                fields |= {f"{speed}rating": rating, f"{speed}games": 0, f"{speed}k": 20}
            tags = "".join(f"<{tag}>{value}</{tag}>\n" for tag, value in fields.items())
            file.write(f"<player>\n{tags}</player>\n")
        file.write("</playerslist>\n")
    return path
