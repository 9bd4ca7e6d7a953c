import re
from datetime import datetime

import openpyxl
import pytest

import batch
from batch.writers.excel import noticeboard
from tests.book.club import AMES, JANUARY
from tests.report.test_standings import SWISS

LIST = (
    "name,rating,last_played,birth_date,email,unlisted",
    "Old Timer,2200,2024-01-05,1950-02-03,,",
    "Jo Ames,1900,2026-02-01,2011-04-17,jo@example.org,",
    "Ed Dunn,1600,2026-02-01,,,",
    "Flo Eze,1500,2026-02-01,,,yes",
    "=1+1,1894,2026-02-01,,,",
)


@pytest.fixture
def board(write, tmp_path):
    event = write("e.csv", "Spring Swiss", "Date: 2026-03-14", *(row.replace("1400", "") for row in SWISS))
    batch.rate(event, write("list.csv", *LIST), bands=[1700]).write(tmp_path / "out", ["xlsx"])
    return openpyxl.load_workbook(tmp_path / "out/noticeboard.xlsx")


def test_the_list_ranks_the_active_and_leaves_off_the_unlisted(board):
    # Jo Ames scores 2 where 0.849 + 0.909 + 0.909 were expected, at K 20.
    assert list(board["Rating list"].values)[3:9] == [
        ("Rank", "Name", "Rating", "Change", "Games", "Note"),
        (1, "=1+1", 1894, None, None, None),
        (2, "Jo Ames", 1887, -13, 3, None),
        (3, "Ed Dunn", 1611, 11, 3, None),
        (4, "Gus Fox", 1501, 1, 3, "new"),
        (None, "Old Timer", 2200, None, None, "inactive"),
    ]
    assert board["Rating list"]["B5"].data_type == "s"


def test_an_event_has_its_standings_and_highlights(board):
    sheet = board["Spring Swiss"]
    rows = list(sheet.values)
    assert rows[1][0] == "Standings, 2026-03-14, 4 players"
    assert rows[3][0] == "Biggest upset: Ed Dunn (1600) beat Jo Ames (1900)."
    assert rows[6] == (1, "Ed Dunn", 1600, 2, 1758, 11, "under 1700", 1)
    assert rows[8][:6] == (3, "Unlisted player", None, 1, None, None)
    assert (sheet.print_title_rows, sheet.sheet_properties.pageSetUpPr.fitToPage) == ("$1:$6", True)


def test_nothing_private_is_on_it(board):
    text = str([list(sheet.values) for sheet in board])
    assert not re.search(r"2011|1950|example|Flo|[NE]-[0-9A-F]{6}|\w_\w", text)


def test_any_event_gets_a_sheet_name_that_excel_takes(write, tmp_path):
    long = "The Autumn Championship of the {} Valley, Open"
    events = ["'a/b: [c]?'", "History", "rating LIST", long.format("Upper"), long.format("Lower"), "🏆" * 40]
    games = [[event, f"2026-03-0{day}", "Jo Ames", "Al Bose", "1-0"] for day, event in enumerate(events, 1)]
    batch.rate(write("e.csv", "event,date,white,black,result", *games)).write(tmp_path / "out", ["xlsx"])
    names = openpyxl.load_workbook(tmp_path / "out/noticeboard.xlsx").sheetnames
    assert names[1:4] == ["a b c", "History (2)", "rating LIST (2)"]
    assert len({name.casefold() for name in names}) == 7
    assert max(len(name.encode("utf-16-le")) // 2 for name in names) <= 31


@pytest.mark.parametrize(("most", "fits"), [(4, True), (3, False)])
def test_what_is_too_long_is_left_to_csv(write, tmp_path, monkeypatch, most, fits):
    monkeypatch.setattr(noticeboard, "MOST_ROWS", most)
    paths = batch.rate(write("e.csv", *SWISS)).write(tmp_path / "out", ["xlsx"])
    assert (tmp_path / "out/standings.csv" in paths) != fits
    assert ("ratings.csv" in openpyxl.load_workbook(paths[1]).worksheets[0]["A2"].value) != fits


def test_a_folder_of_events_passes_it_over(write, elobatch):
    write("events/e.csv", *SWISS)
    first = elobatch("rate", "events", "--out", "events/out")
    assert elobatch("rate", "events", "--out", "events/out").out == first.out


def test_a_book_has_one_for_a_run_and_for_a_published_list(new_club):
    club = new_club()
    club.games("2026-01-10.csv", JANUARY)
    club("publish", "2026-01")
    club("run")
    for folder in ("published/2026-01", "reports/2026-01"):
        assert len(openpyxl.load_workbook(club.folder / folder / "noticeboard.xlsx").sheetnames) == 2


def test_someone_with_no_name_goes_by_their_id(write, tmp_path):
    event = write("e.csv", "white_id,black_id,result", "11,22,0-1")
    listed = write("list.csv", "id,rating", "11,1800", "22,1500")
    batch.rate(event, listed, bands=[1600]).write(tmp_path / "out", ["xlsx"])
    ratings, standings, prizes = openpyxl.load_workbook(tmp_path / "out/noticeboard.xlsx")
    assert (ratings["B5"].value, standings["B6"].value, prizes["C5"].value) == ("11", "22", "22")
    assert standings["A3"].value == "Biggest upset: 22 (1500) beat 11 (1800)."


@pytest.mark.parametrize(
    ("column", "shown"),
    [
        ("Points", "12"),
        ("status", "Life"),
        ("corrected rating", "No"),
        ("last_played", datetime(2026, 1, 10)),
    ],
)
def test_any_column_can_be_public(new_club, column, shown):
    header = "name", "rating", "Points", "status", "corrected rating"
    club = new_club(players=[header, (AMES, 2400, "12", "Life", "No")])
    club.games("2026-01-10.csv", JANUARY)
    settings = club.folder / "elobatch.toml"
    settings.write_text(
        settings.read_text("utf-8").replace("columns = []", f'columns = ["{column}"]'), "utf-8"
    )
    club("run")
    assert (
        shown
        in list(openpyxl.load_workbook(club.folder / "reports/2026-01/noticeboard.xlsx").active.values)[4]
    )
