"""A book that is kept open looks just as one that is opened afresh."""

import shutil

import openpyxl
import pytest

from batch import InputError
from batch.book.desk_api import DeskBook, Overview
from batch.book.folder import inputs
from batch.book.folder.cache import Cache
from batch.repeats import kinship
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FOSS, OPENING

NIGHT = [(AMES, BOSE, 1), (CRUZ, DAHL, 1), (EGAN, FOSS, 1)]
LIKE_IT = [*NIGHT[:2], (EGAN, FOSS, 0)]


def seen(book):
    overview = Overview(book.plan())
    return overview.findings, overview.periods, overview.players.to_csv()


def test_nothing_that_is_remembered_outlasts_a_change(club, monkeypatch):
    monkeypatch.setattr(inputs, "_BUNDLE", 2)
    kept_open = DeskBook(club.folder)
    changes = [
        lambda: club.games("2026-03-03.csv", NIGHT),
        lambda: club.games("2026-03-10.csv", LIKE_IT),
        lambda: club("correct", "2026-01-10.csv", AMES, BOSE, "win"),
        lambda: club("date", "2026-03-10.csv", "2026-03-03"),
        lambda: club("undo"),
        lambda: club.games("2026-03-03.csv", LIKE_IT),
        lambda: kept_open.set_file_options("events/2026-03-03.csv", {"sheet": "Absent"}),
        lambda: club.remove("2026-03-03.csv"),
    ]
    looks = []
    for change in changes:
        change()
        looks.append(seen(kept_open))
        assert seen(kept_open) == looks[-1]
        shutil.rmtree(club.folder / "reports")
        assert seen(DeskBook(club.folder)) == looks[-1]
    assert [any(each.is_open for each in findings) for findings, _, _ in looks[2:5]] == [False, True, False]


def test_a_later_look_loads_no_file_and_compares_no_events_again(club, monkeypatch):
    club.games("2026-03-03.csv", NIGHT)
    club.games("2026-03-10.csv", LIKE_IT)
    book = DeskBook(club.folder)
    before = seen(book)
    loaded = []
    get = Cache.get
    monkeypatch.setattr(Cache, "get", lambda cache, key: loaded.append(cache.folder.name) or get(cache, key))
    monkeypatch.delattr(kinship, "may_be_one")
    assert seen(book) == before
    assert loaded.count("files") == 1  # the opening list


def test_a_published_book_is_shown_while_its_opening_list_has_an_id_twice(club):
    club("publish", "2026-02")
    path = club.folder / "ratings.csv"
    path.write_text(path.read_text("utf-8").replace("102,", "101,"), "utf-8")
    findings, periods, _ = seen(DeskBook(club.folder))
    assert any(finding.level == "error" for finding in findings)
    assert not any(period.has_changed for period in periods)


def test_a_workbook_whose_list_has_no_header_is_not_updated(tmp_path, write):
    workbook = openpyxl.Workbook()
    for row in OPENING.items():
        workbook.active.append(row)
    workbook.save(tmp_path / "list.xlsx")
    book = DeskBook.create(tmp_path / "club", ratings=tmp_path / "list.xlsx").book
    write("club/events/2026-01-10.csv", "white,black,result", f"{AMES},{BOSE},1-0")
    with pytest.raises(InputError, match="not one table under a header"):
        book.draft("2026-01").own_workbook()
