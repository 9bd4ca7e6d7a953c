import openpyxl
import pandas as pd
import pytest

import batch
from batch.writers import formats
from batch.writers.excel import workbook
from batch.writers.formats import Command, Format
from batch.writers.html import report_page as pages
from tests.book.club import JANUARY
from tests.writers.small_event import GAMES


def write_names(contents, file):
    file.write("\n".join(contents.report.ratings["name"]).encode())


@pytest.fixture
def add_format(monkeypatch):
    def add(**fields):
        row = Format("txt", {"names.txt": f"{__name__}:write_names"}, **fields)
        monkeypatch.setattr(formats, "FORMATS", (*formats.FORMATS, row))

    return add


def test_a_new_row_is_written_when_asked_for_and_removed_when_stale(add_format, write, elobatch, tmp_path):
    add_format()
    event = write("e.csv", *GAMES)
    elobatch("rate", event, "--out", "out", "--write", "txt")
    assert (tmp_path / "out/names.txt").read_text("utf-8") == "=1+1\nÅberg"
    elobatch("rate", event, "--out", "out")
    assert not (tmp_path / "out/names.txt").exists()
    assert batch.rate(event).write(tmp_path / "api", ["txt"]) == [tmp_path / "api/names.txt"]


@pytest.mark.parametrize(
    ("command", "in_run", "in_published"), [(Command.BOOK_RUN, 1, 0), (Command.PUBLISH, 0, 1)]
)
def test_a_book_writes_a_new_row_for_its_commands(add_format, new_club, command, in_run, in_published):
    add_format(commands=command)
    club = new_club()
    club.games("2026-01-10.csv", JANUARY)
    club("publish", "2026-01")
    assert len(list(club.folder.glob("published/*/names.txt"))) == in_published
    club("run", "--write", "txt")
    assert len(list(club.folder.glob("reports/*/names.txt"))) == in_run
    club("run", "--write", "csv")
    assert list(club.folder.glob("reports/*/names.txt")) == []


def test_the_files_that_people_open_are_named_first(write, tmp_path):
    paths = batch.rate(write("e.csv", *GAMES)).write(tmp_path / "out")
    names = ["ratings.xlsx", "noticeboard.xlsx", "report.html"]
    names += ["ratings.csv", "changes.csv", "games.csv", "findings.csv", "standings.csv"]
    assert [path.name for path in paths] == names


def test_a_table_too_long_for_its_place_goes_to_csv(write, elobatch, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_GAME_ROWS", 1)
    monkeypatch.setattr(pages, "MOST_PAIRINGS", 1)
    done = elobatch("rate", write("e.csv", *GAMES), "--write", "xlsx,html", "--out", "out")
    assert "[too-long] The Games table is too long" in done.err
    assert len(pd.read_csv(tmp_path / "out/games.csv")) == 2
    assert "games.csv" in openpyxl.load_workbook(tmp_path / "out/ratings.xlsx")["Games"]["A2"].value
    assert "<details" not in (tmp_path / "out/report.html").read_text("utf-8")


def test_private_columns_stand_only_in_the_list(out):
    book = openpyxl.load_workbook(out / "ratings.xlsx")
    texts = [str(list(sheet.values)) for sheet in book.worksheets[1:3]]
    texts += [(out / name).read_text("utf-8") for name in ("changes.csv", "games.csv", "report.html")]
    assert [text for text in texts if "1990" in text or "0123" in text] == []
    assert "1990-05-17,0123 456" in (out / "ratings.csv").read_text("utf-8")
