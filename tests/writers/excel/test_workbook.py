import datetime
from types import SimpleNamespace

import openpyxl
import pytest

import batch
from batch.writers.excel.workbook import too_long
from tests.writers.small_event import GAMES


def test_the_workbook_has_real_values_and_is_ready_to_print(out):
    book = openpyxl.load_workbook(out / "ratings.xlsx")
    assert book.sheetnames == ["Ratings", "Changes", "Games", "Findings", "Run"]
    sheet = book["Ratings"]
    row = {top.value: cell for top, cell in zip(sheet[1], sheet[2], strict=True)}
    assert [row[name].value for name in ("id", "name", "rating", "Phone")] == [
        "007",
        "=1+1",
        1610,
        "0123 456",
    ]
    assert row["name"].data_type == "s"
    assert row["last_played"].value == datetime.datetime(2026, 3, 14)
    assert (sheet.freeze_panes, sheet.auto_filter.ref[:3], sheet.print_title_rows) == ("A2", "A1:", "$1:$1")
    assert "not a federation's official" in sheet.oddFooter.left.text
    changes = book["Changes"]
    assert (changes["I3"].value, changes["I3"].number_format[0]) == (-10, "+")
    assert [rule.operator for each in changes.conditional_formatting for rule in each.rules] == [
        "greaterThan",
        "lessThan",
    ]


def test_an_own_column_with_one_of_our_names_is_shown_as_typed(write, tmp_path):
    listed = write("list.csv", "name,rating,score", "Åberg,1600,2.25")
    path = batch.rate(write("e.csv", *GAMES), listed).write(tmp_path / "out", ["xlsx"])[0]
    cell = openpyxl.load_workbook(path)["Ratings"][2][-1]
    assert (cell.value, cell.number_format) == (2.25, "General")


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("99999999999", 99999999999),
        ("100000000000", "100000000000"),
        ("1.2345", 1.2345),
        ("1.23456", "1.23456"),
        ("1.50", "1.50"),
        ("1900-03-01", datetime.datetime(1900, 3, 1)),
        ("1900-02-28", "1900-02-28"),
    ],
)
def test_a_typed_cell_is_converted_only_if_it_reads_back_the_same(write, tmp_path, typed, value):
    listed = write("list.csv", "name,rating,Locker", f"Åberg,1600,{typed}")
    path = batch.rate(write("e.csv", *GAMES), listed).write(tmp_path / "out", ["xlsx"])[0]
    assert openpyxl.load_workbook(path)["Ratings"][2][-1].value == value


@pytest.mark.parametrize(
    ("players", "pairings", "tables"),
    [(1_048_575, 50_000, []), (1_048_576, 50_000, ["Ratings", "Changes"]), (1_048_575, 50_001, ["Games"])],
)
def test_the_longest_sheets(players, pairings, tables):
    report = SimpleNamespace(
        ratings=range(players), changes=range(players), about=SimpleNamespace(games=pairings)
    )
    assert [left_out.table for left_out in too_long(report)] == tables


def test_only_the_programs_own_columns_are_hidden(out, write, tmp_path):
    def hidden(path):
        sheet = openpyxl.load_workbook(path)["Ratings"]
        return [cell.value for cell in sheet[1] if sheet.column_dimensions[cell.column_letter].hidden]

    assert hidden(out / "ratings.xlsx") == ["last_played", "last_event"]
    result = batch.rate(write("e.csv", *GAMES), write("list.csv", "name,rating,wins", "Åberg,1600,3"))
    assert hidden(result.write(tmp_path / "no ids", ["xlsx"])[0]) == ["id", "last_played", "last_event"]


def test_any_text_comes_back_as_it_was(write, tmp_path):
    notes = ["</t></is> & <c>", " two\nlines ", "a\x01b _x0041_", '"quoted"']
    rows = [[f"Player {letter}", 1600, note] for letter, note in zip("ABCD", notes, strict=True)]
    result = batch.rate(write("e.csv", *GAMES), write("list.csv", "name,rating,Notes", *rows), guess=True)
    path = result.write(tmp_path / "out", ["xlsx"])[0]
    later = write("later.csv", "date,white,black,result", "2026-04-01,Åberg,=1+1,1-0")
    assert list(batch.rate(later, path).ratings["Notes"][:4]) == notes
