"""A book that the first release published from files that are not plain Unicode. Never make it again.

Its opening list is mac-roman. garbled.csv was opened as cp1252 and saved again, mixed.csv is UTF-8 with a
line of cp1252, and slavic.csv and ids.csv are cp1250. The name in ids.csv is on no published list.
"""

import shutil
from pathlib import Path

import pytest

from tests.book.club import read_csv

NAMES = {"René Smith", "Al Bose", "Cy Cole", "Jörg Müller", "Zoë Ødegård", "Inés Vidal", "Ivo Perić"}


@pytest.fixture
def book(root, elobatch):
    shutil.copytree(root / "tests" / "fixtures" / "book-format-1-encodings", "book")
    return lambda command, *arguments, status=0: elobatch("book", command, "book", *arguments, status=status)


def names(period):
    return {row["name"] for row in read_csv(f"book/reports/{period}/ratings.csv")}


def filled(path):
    return [{column: cell for column, cell in row.items() if cell} for row in read_csv(path)]


def test_it_reads_its_files_as_it_did_then(book):
    for _ in ("with no cache", "from the cache"):
        book("run", "--period", "2026-02")
        assert names("2026-02") == NAMES
        assert filled("book/reports/2026-02/ratings.csv") == filled("book/published/2026-02/ratings.csv")
    for period in ("2026-01", "2026-02"):
        done = book("diff", period, "--format", "csv")
        assert (done.rows, done.err) == ([], "")


def test_a_name_that_is_read_otherwise_in_a_changed_file_is_a_question(book):
    for path in Path("book/events").iterdir():
        path.write_bytes(path.read_bytes().replace(b"1-0", b"0-1"))
    assert "Ivo Periæ is new" in book("run", status=1).err


def test_the_readings_outlast_a_new_list(book):
    Path("book/events/march.csv").write_text(
        "White,Black,Result,Date\nAl Bose,Cy Cole,1-0,2026-03-01\n", "utf-8"
    )
    book("publish", "2026-03")
    book("run", "--period", "2026-03")
    assert names("2026-03") == NAMES


def test_an_encoding_in_the_settings_comes_first(book):
    with Path("book/elobatch.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[files."slavic.csv"]\nencoding = "cp1252"\n')
    assert "Ivo Periæ" in book("run", status=1).err
