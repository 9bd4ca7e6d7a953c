from datetime import date

import pytest

from tests.readers.reading import Read
from tests.readers.workbooks import ERRORS, SAVERS, ods, xlsx

every_kind = pytest.mark.parametrize("save", SAVERS.values(), ids=SAVERS)
HEADER = ["No", "Name", "Rtg", "R1"]
OPEN = [HEADER, [1, "Ames", 1900, "W2"], [2, "Bose", 1800, "L1"]]
MINOR = [HEADER, [1, "Cole", 1500, "D2"], [2, "Dunn", 1400, "D1"]]
GAMES = [["White", "Black", "Result"], ["Ames", "Bose", 1]]


@every_kind
def test_every_sheet_is_read_unless_some_are_named(save):
    data = save({"Open": OPEN, "Notes": [["Tea at four"]], "Blank": [], "Minor": MINOR})
    read = Read(data)
    assert (read.sections, read.doubts, read.notes) == (["Open", "Minor"], [], [("sheet-passed-over", "")])
    assert Read(data, sheets=("minor",)).played == [("Cole", "Dunn", 0.5)]


def test_a_sheet_of_results_that_cannot_be_read_draws_a_warning():
    read = Read(xlsx({"Open": OPEN, "Minor": [row[2:] for row in MINOR]}))
    assert (read.played, read.doubts) == ([("Ames", "Bose", 1)], [("unread-games", "")])


@every_kind
@pytest.mark.parametrize("value", ERRORS)
def test_an_error_value_is_not_an_unrated_player(save, value):
    read = Read(save({"Open": [HEADER, [1, "Ames", value, "W2"], OPEN[2]]}))
    assert read.errors == [("error-value", "C2")]
    assert value in read.text


def test_a_formula_with_no_stored_value():
    assert Read(xlsx({"Open": OPEN}, C3="=C2-100")).errors == [("error-value", "C3")]
    assert Read(xlsx({"Open": OPEN}, F3="=C2-100", F2="#N/A")).doubts == []


@every_kind
def test_dates_and_a_draw_that_became_one(save):
    read = Read(save({"A": [["Date", *GAMES[0]], [date(2026, 3, 4), "Ames", "Bose", date(2026, 1, 2)]]}))
    assert (read.played, read.days) == ([("Ames", "Bose", 0.5)], ["2026-03-04"])
    assert read.doubts == [("excel-changed-result", "D2")]


@pytest.mark.parametrize("address", ["XFD1048576", "BZ1048576", "ALL100000", "XFD1"])
@pytest.mark.parametrize("rows", [OPEN, GAMES, [["Ames", "Bose", "1-0"], ["Bose", "Cole", "*"]]])
def test_a_stray_cell_far_from_the_table(rows, address):
    read = Read(xlsx({"A": rows}, **{address: "x"}))
    assert (read.played, read.doubts) == ([("Ames", "Bose", 1)], [])


def test_cells_keep_their_addresses_beside_a_stray_one():
    rows = [[], *(["", *row] for row in OPEN)]
    assert Read(xlsx({"A": rows}, D4="#N/A", ALL100000="x")).errors == [("error-value", "D4")]


def repeated(rows, columns, text):
    across = f'table:number-columns-repeated="{columns}"'
    cell = f"<table:table-cell {across}><text:p>{text}</text:p></table:table-cell>"
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


def test_repeated_cells_of_an_ods():
    assert Read(ods({"A": OPEN}, repeated(1_048_000, 16_384, ""))).played == [("Ames", "Bose", 1)]
    assert Read(ods({"A": OPEN}, repeated(1_048_000, 1000, "x"))).errors == [("limit", "")]
    assert Read(ods({"A": OPEN}, repeated(1, 2001, "x"))).errors == [("limit", "")]
