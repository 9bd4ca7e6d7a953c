"""A book of format 2, with invented players, which every later release must open with the same ratings.

Some of its published files are gone or written over. Never make the fixture again.
"""

import shutil

import pytest

from batch import Book
from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FOSS, GRAY, OPENING

JANUARY = [(AMES, BOSE, 0), (CRUZ, DAHL, 0.5), (EGAN, FOSS, 0.5), (AMES, CRUZ, 1), (AMES, FOSS, 0)]
FEBRUARY = [(BOSE, EGAN, 1), (DAHL, FOSS, 1), (DAHL, AMES, 1), (GRAY, CRUZ, 1)]
MARCH = [("Hy Hale", AMES, 1)]


@pytest.fixture
def book(root, tmp_path):
    return Book(shutil.copytree(root / "tests" / "fixtures" / "book-format-2", tmp_path / "book"))


def ratings(figures):
    return figures.report.ratings.set_index("name")["rating"].dropna().to_dict()


def test_it_opens_with_no_question_and_the_same_ratings(book):
    february = oracle.periods(OPENING, JANUARY, FEBRUARY) | {"Hy Hale": 1650}
    assert ratings(book.figures("2026-02")) == february
    assert ratings(book.figures("2026-03")) == oracle.period(february, MARCH, k=32)
    assert book.diff("2026-01").players.empty and book.diff("2026-02").players.empty


def test_its_second_list_starts_on_the_main_ratings(book):
    rapid = oracle.periods(oracle.periods(OPENING, JANUARY), [(FOSS, EGAN, 1)])
    assert ratings(book.figures("2026-02", list="rapid")).items() >= {
        (name, rapid[name]) for name in (EGAN, FOSS)
    }
