"""`Book`, the one door: what it returns, and that looking leaves the folder as it is."""

import ast
import shutil

import pytest
from filelock import FileLock

from batch.book.api import Book
from batch.model.findings import InputError, OptionError
from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, DAHL, FEBRUARY, GRAY, JANUARY, OPENING, codes


def new_ratings(figures):
    return dict(zip(figures.report.ratings["name"], figures.report.ratings["rating"], strict=True))


def everything_in(folder):
    """Each file with its bytes and its time, and each folder."""
    return {
        path: path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*")
    }


def test_the_figures_of_a_period(club):
    book = Book.open("club")
    assert book.figures().period == "2026-02"
    assert new_ratings(book.figures()) == oracle.periods(OPENING, JANUARY, FEBRUARY)
    assert new_ratings(book.figures("2026-01")) == oracle.periods(OPENING, JANUARY)


@pytest.mark.parametrize("cache", ["stale", "missing"])
def test_looking_writes_nothing_not_even_to_the_standard_book(club, new_club, cache):
    standard = new_club(folder="standard")
    standard.games("2026-01-05.csv", [(AMES, CRUZ, 1)])
    club.setting("standard_book", '"../standard"')
    club("publish", "2026-02")
    club.games("2026-01-10.csv", [(AMES, BOSE, 1), *JANUARY[1:]])
    club.answer("replaces")
    club.games("2026-02-20.csv", [(AMES, DAHL, 1)])
    (club.folder / ".elobatch.lock").unlink(missing_ok=True)
    if cache == "missing":
        shutil.rmtree(club.folder / "reports")
        shutil.rmtree(standard.folder / "reports")
    before = everything_in(club.folder.parent)

    book = Book.open("club")
    book.figures()
    book.log()
    book.check()
    assert AMES in set(book.diff("2026-02").players["name"])
    assert len(book.explain(BOSE).statements) == 2
    club("diff", "2026-02")
    club("explain", AMES)
    assert everything_in(club.folder.parent) == before


def test_a_run_that_writes_nothing_refreshes_the_cache_and_takes_no_lock(club):
    club.run()
    assert {name.split("/")[2] for name in club.contents("reports")} == {"files", "periods"}
    assert not (club.folder / ".elobatch.lock").exists()
    with FileLock(club.folder / ".elobatch.lock"):
        assert codes(club.run()) == []


def test_run_writes_the_figures_and_the_site(club):
    written = Book.open("club").run().written
    assert [path.as_posix() for path in written] == ["club/reports/2026-02", "club/reports/site/index.html"]
    assert all(path.exists() for path in written)


def test_an_open_book_sees_a_change_to_its_settings(club):
    book = Book.open("club")
    club.setting("k", 40)
    assert new_ratings(book.figures("2026-01")) == oracle.period(OPENING, JANUARY, k=40)


def test_each_decision_is_logged(club):
    book = Book.open("club")
    book.correct("2026-01-10.csv", AMES, BOSE, "win", reason="Score sheet")
    book.date("2026-02-10.csv", "2026-02-11")
    book.separate(CRUZ, DAHL)
    book.merge(GRAY, DAHL)
    book.set(AMES, "k=10", period="2026-02")
    book.adjust(AMES, -2.5, period="2026-02")
    book.void("2026-02-10.csv")
    assert book.undo().value == "7"
    log = book.log()
    assert list(log["action"]) == ["correct", "date", "separate", "merge", "set", "adjust", "void", "undo"]
    assert list(log["value"]) == ["win", "2026-02-11", "", "", "k=10", "-2.5", "", "7"]
    assert list(log.loc[log["undone"], "number"]) == [7]
    assert log["reason"][0] == "Score sheet"


def test_an_answer_records_the_decision_that_settles_its_question(club):
    club.games("undated.csv", [(AMES, DAHL, 0)])
    book = Book.open("club")
    with pytest.raises(InputError) as refused:
        book.figures()
    (decision,) = book.answer({refused.value.findings[0].id: "on:2026-01-20"})
    assert (decision.action, decision.event, decision.value) == ("date", "undated.csv", "2026-01-20")
    assert new_ratings(book.figures("2026-01")) == oracle.periods(OPENING, [*JANUARY, (AMES, DAHL, 0)])


def test_create_makes_a_book_and_refuses_a_bad_choice(tmp_path):
    with pytest.raises(OptionError, match="month"):
        Book.create(tmp_path / "new", period="monthly")
    with pytest.raises(InputError, match="not a book"):
        Book.open(tmp_path / "new")
    book = Book.create(tmp_path / "new", period="quarter").book
    assert book.figures().period is None
    assert book.publish("2026-Q1").folder == tmp_path / "new/published/2026-Q1"


def test_the_commands_import_nothing_else_of_the_book(root):
    imported = set()
    for path in (root / "batch/cli").glob("*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert {module for module in imported if module.startswith("batch.book")} == {"batch.book.api"}
