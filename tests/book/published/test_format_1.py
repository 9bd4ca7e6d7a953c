"""A book that the first release wrote, which every later one must open with the same ratings.

Never make the fixture again: a later format gets a fixture of its own beside it.
"""

import shutil
from pathlib import Path

import pytest

from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FOSS, GRAY, OPENING, codes, ratings_in, read_csv

ZOE = "Zoë Ødegård"
# The games as the files and decisions.csv give them. Decision 1 corrects the first.
JANUARY = [
    (AMES, BOSE, 0.5),
    (CRUZ, GRAY, 0),
    (AMES, CRUZ, 1),
    (BOSE, GRAY, 1),
    (DAHL, ZOE, 0),
    (EGAN, FOSS, 1),
]
# The league's third round, the event that came late and was carried, and the one that a decision dates.
FEBRUARY = [(AMES, GRAY, 0), (BOSE, CRUZ, 0.5), (FOSS, DAHL, 1), (ZOE, EGAN, 1), ("the other Ames", FOSS, 0)]
MARCH = [(GRAY, DAHL, 1)]

LISTS = {"2026-01": oracle.period(OPENING, JANUARY, adjust={EGAN: 12})}
LISTS["2026-02"] = oracle.period(LISTS["2026-01"] | {FOSS: 1550}, FEBRUARY)
LISTS["2026-03"] = oracle.period(LISTS["2026-02"], MARCH)
IDS = {GRAY: "N-7F3626", ZOE: "N-0D8040", "the other Ames": "N-AB1638"}


def ratings(rows):
    names = {own: name for name, own in IDS.items()}
    return ratings_in({**row, "name": names.get(row["id"], row["name"])} for row in rows)


@pytest.fixture(params=["as stored", "with other line ends"])
def book(request, root, elobatch):
    """git may change the line ends of text files when it checks a book out."""
    shutil.copytree(root / "tests" / "fixtures" / "book-format-1", "book")
    for path in Path("book").rglob("*.*") if request.param != "as stored" else ():
        if path.suffix in (".csv", ".json", ".toml"):
            data = path.read_bytes()
            path.write_bytes(
                data.replace(b"\r\n", b"\n") if b"\r\n" in data else data.replace(b"\n", b"\r\n")
            )
    return lambda command, *arguments: elobatch("book", command, "book", *arguments)


def test_it_opens_with_the_same_ratings_and_ids(book):
    for period, wanted in LISTS.items():
        book("run", "--period", period)
        rows = read_csv(f"book/reports/{period}/ratings.csv")
        assert ratings(rows) == wanted
    assert {row["id"] for row in rows} >= set(IDS.values())
    assert codes(book("run")) == []


def test_nobody_differs_from_its_published_lists(book):
    for period, folder in (("2026-01", "2026-01-r2"), ("2026-02", "2026-02")):
        assert ratings(read_csv(f"book/published/{folder}/ratings.csv")) == LISTS[period]
        done = book("diff", period, "--format", "csv")
        assert (done.rows, done.err) == ([], "")


def test_its_records_still_explain_a_difference_and_take_a_new_list(book):
    book("adjust", DAHL, 5, "--period", "2026-02")
    rows = book("diff", "2026-02", "--format", "csv").rows
    assert [(row["name"], row["cause"]) for row in rows] == [
        (DAHL, f"decision 10 (adjust {DAHL} [104], 5, 2026-02) (direct)")
    ]
    book("undo")
    book("publish", "2026-03")
    assert ratings(read_csv("book/published/2026-03/ratings.csv")) == LISTS["2026-03"]
