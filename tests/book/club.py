"""A small invented club whose book the tests keep, through the commands alone."""

import csv
import re
from pathlib import Path

from batch import Book

AMES, BOSE, CRUZ, DAHL, EGAN, FOSS = "Ann Ames", "Bir Bose", "Cy Cruz", "Di Dahl", "Ed Egan", "Flo Foss"
GRAY = "Gus Gray"  # not on the list
OPENING = {AMES: 2000, BOSE: 1900, CRUZ: 1800, DAHL: 1700, EGAN: 1600, FOSS: 1500}
JANUARY = [(AMES, BOSE, 0), (CRUZ, DAHL, 1), (EGAN, GRAY, 0)]
FEBRUARY = [(BOSE, CRUZ, 0.5), (GRAY, FOSS, 1)]
RESULTS = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}


def read_csv(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def ratings_in(rows, column="rating"):
    return {row["name"]: float(row[column]) for row in rows if row[column]}


def codes(done, level="warning|question|error"):
    return re.findall(rf"^(?:{level}) \[([a-z-]+)\]", done.err, re.MULTILINE)


class Club:
    def __init__(self, elobatch, write, folder, *options, players=None):
        self.elobatch, self.write, self.name, self.folder = elobatch, write, folder, Path(folder).resolve()
        rows = players or [
            ("id", "name", "rating"),
            *((101 + n, *row) for n, row in enumerate(OPENING.items())),
        ]
        elobatch("book", "init", folder, "--ratings", write(f"{folder}-list.csv", *rows), *options)

    def __call__(self, command, *arguments, status=0):
        return self.elobatch("book", command, self.name, *arguments, status=status)

    def file(self, name, *rows):
        return self.write(f"{self.name}/events/{name}", *rows)

    def games(self, name, games, **columns):
        """A list of games. Each further column is given as a list of its cells."""
        rows = zip(
            *zip(*((w, b, RESULTS.get(score, score)) for w, b, score in games), strict=True),
            *columns.values(),
            strict=True,
        )
        return self.file(name, ["white", "black", "result", *columns], *rows)

    def crosstable(self, name, rounds, printed=None):
        """A table by round, with its rows in the order of the standings."""
        score = {}
        for white, black, points in (game for games in rounds for game in games):
            score[white], score[black] = score.get(white, 0) + points, score.get(black, 0) + 1 - points
        names = sorted(score, key=score.get, reverse=True)
        rows = {
            name: [at, name, *([printed.get(name, "")] if printed else [])]
            for at, name in enumerate(names, 1)
        }
        for games in rounds:
            cells = {}
            for white, black, points in games:
                cells[white] = f"{'LDW'[int(2 * points)]}{rows[black][0]}"
                cells[black] = f"{'WDL'[int(2 * points)]}{rows[white][0]}"
            for player, row in rows.items():
                row.append(cells.get(player, "U"))
        header = [
            "No",
            "Name",
            *(["Rating"] if printed else []),
            *(f"Rd {n + 1}" for n in range(len(rounds))),
        ]
        return self.file(name, header, *rows.values())

    def remove(self, name):
        (self.folder / "events" / name).unlink()

    def setting(self, key, value):
        path = self.folder / "elobatch.toml"
        lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith(f"{key} =")]
        path.write_text("\n".join([f"{key} = {value}", *lines, ""]), "utf-8")

    def run(self, *arguments, status=0):
        return self("run", "--write", "none", "--format", "csv", *arguments, status=status)

    def questions(self):
        """The open findings that have answers."""
        return [each for each in Book(self.folder).finding_list() if each.is_open and each.answers]

    def answer(self, *replies):
        """Answer the first open question with each reply in turn, and return the questions' codes."""
        asked = []
        for reply in replies:
            asked.append(self.questions()[0])
            self("answer", f"{asked[-1].id}={reply}")
        return [question.code for question in asked]

    def take_likeliest(self):
        """Answer until no question is open, and return how many there were."""
        for answered in range(20):
            asked = self.questions()
            if not asked:
                return answered
            self("answer", f"{asked[0].id}={asked[0].answers[0].key}")
        raise AssertionError(asked)

    def sheet(self, period=None, table="ratings"):
        self("run", "--write", "csv", *(["--period", period] if period else []))
        (path,) = self.folder.glob(f"reports/{period or '2*'}/{table}.csv")
        return read_csv(path)

    def ratings(self, period=None):
        return ratings_in(self.sheet(period))

    def games_rated(self):
        return Book(self.folder).history().groupby("name")["games"].sum().to_dict()

    def ids(self, period=None):
        return {row["name"]: row["id"] for row in self.sheet(period)}

    def causes(self, period):
        return {row["name"]: row["cause"] for row in self("diff", period, "--format", "csv").rows}

    def contents(self, under=""):
        paths = (
            path for path in (self.folder / under).rglob("*") if path.is_file() and path.suffix != ".lock"
        )
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}
