import datetime
import os
import re
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

import batch
from tests.answering import asked
from tests.writers.own_workbook.workbooks import NOVEMBER, PLAYERS, club_workbook, edit_xml, workbook


def test_a_newcomer_goes_above_the_totals_and_all_follows(update):
    book = club_workbook([None, "Club average", "=AVERAGE(C4:C6)"], [None, "Highest", "=MAX(C4:C6)"])
    sheet = book["Club"]
    sheet["B6"].font = Font(italic=True)
    sheet["B7"].comment = Comment("Of all", "Jo")
    sheet.merge_cells("C8:D8")
    sheet.print_area = "A1:D8"
    chart = BarChart()
    chart.add_data(Reference(sheet, 3, 4, 3, 6))
    sheet.add_chart(chart, "A10")
    book["Results"]["G1"] = "=Club!C7"
    book["Results"].add_data_validation(DataValidation("list", "Club!$B$4:$B$6", sqref="B2:C99"))

    book = update(book)
    sheet = book["Club"]
    assert [row[:4] for row in list(sheet.values)[3:]] == [
        ("=RANK(C4,C$4:C$7)", "Jo Ames", 1510, "=C4-1400"),
        ("=RANK(C5,C$4:C$7)", "Al Bose", 1490, "=C5-1400"),
        ("=RANK(C6,C$4:C$7)", "Di Cole", 1490, "=C6-1400"),
        ("=RANK(C7,C$4:C$7)", "=Ed Dunn", 1510, "=C7-1400"),
        (None, "Club average", "=AVERAGE(C4:C7)", None),
        (None, "Highest", "=MAX(C4:C7)", None),
    ]
    assert (sheet["B7"].data_type, sheet["B7"].font.italic) == ("s", True)
    assert (sheet["B8"].comment.text, str(sheet.merged_cells)) == ("Of all", "C9:D9")
    assert sheet.print_area.endswith("$A$1:$D$9")
    assert sheet._charts[0].series[0].val.numRef.f == "'Club'!$C$4:$C$7"
    assert sheet._charts[0].anchor._from.row == 10
    assert book["Results"]["G1"].value == "=Club!C8"
    assert book["Results"].data_validations.dataValidation[0].formula1 == "Club!$B$4:$B$7"
    assert (sheet.max_column, book["elobatch"].sheet_state) == (4, "hidden")


@pytest.mark.parametrize("rules", ["elo", "fide", "uscf", "glicko2"])
def test_month_after_month_it_gives_what_the_csv_list_gives(update, write, rules):
    book = club_workbook([None, "Total", "=SUM(C4:C6)"])
    book = update(book, "--rules", rules)
    book["Results"].append(NOVEMBER)
    book = update(book, "--period", "2026-11", "--rules", rules, out="november")
    assert (book["Club"].max_column, book.sheetnames) == (4, ["Club", "Results", "elobatch"])

    december = write("december.csv", "date,white,black,result", "2026-12-04,=Ed Dunn,Jo Ames,1-0")
    november = batch.rate(
        write("november.csv", "date,white,black,result", NOVEMBER), "out/ratings.csv", rules=rules
    )
    expected = batch.rate(december, november.ratings, rules=rules).ratings
    found = batch.rate(december, "november/club.xlsx", rules=rules).ratings
    ours = list(expected.columns.drop(["Pos", "Over 1400"]))
    assert found[ours].equals(expected[ours])
    assert list(found.columns) == list(expected.columns)


@pytest.mark.parametrize(
    "totals", [[3, "Average of the squad", 1500], ["Total", None, 4500], [None, "Number of players"]]
)
def test_a_totals_row_is_no_player_and_raises_no_question(update, write, totals):
    assert [cell.value for cell in update(club_workbook(totals))["Club"][8]][: len(totals)] == totals
    result = batch.rate(write("november.csv", "date,white,black,result", NOVEMBER), "out/club.xlsx")
    assert list(result.ratings["Pos"]) == [""] * 4
    assert "warning" not in set(result.findings["level"])


def test_a_formula_in_another_of_our_columns_stays_with_a_warning(elobatch):
    workbook(["Name", "Rating", "Games"], *([*player, 30] for player in PLAYERS)).save("club.xlsx")
    edit_xml("club.xlsx", lambda text: re.sub('(<c r="C2"[^>]*>)', r"\1<f>10+20</f>", text))
    done = elobatch("rate", "club.xlsx", "--ratings", "club.xlsx", "--update", "--out", "out")
    assert "[not-updated] club.xlsx, Club, C2" in done.err
    games = openpyxl.load_workbook("out/club.xlsx")["Club"]["C"]
    assert [cell.value for cell in games] == ["Games", "=10+20", 31, 31, 1]


def test_the_same_results_again_are_refused(update, elobatch):
    update(club_workbook())
    assert "already-rated" in elobatch("rate", "out/club.xlsx", "--ratings", "out/club.xlsx", status=1).err


def test_a_rating_that_is_a_formula_is_named_and_nothing_is_written(elobatch):
    club_workbook().save("club.xlsx")
    edit_xml("club.xlsx", lambda text: re.sub('(<c r="C5"[^>]*>)', r"\1<f>1400+100</f>", text))
    done = elobatch("rate", "club.xlsx", "--ratings", "club.xlsx", "--update", "--out", "out", status=1)
    assert "[rating-formula] club.xlsx, Club, C5" in done.err
    assert not Path("out").exists()


def test_only_the_stored_values_that_still_hold_are_kept(elobatch):
    rows = [["Jo Ames", 1500, "X", "Y", "Z"], ["Al Bose", 1500, None, "W"], ["Di Cole", 1500]]
    workbook(["Name", "Rating", "Chained", "Twice", "Initial"], *rows).save("club.xlsx")
    cells = {
        "C2": "<f>D2+1</f><v>3001</v>",
        "D2": '<f t="shared" si="0" ref="D2:D3">B2*2</f><v>3000</v>',
        "D3": '<f t="shared" si="0"/><v>3000</v>',
        "E2": "<f>LEN(A2)</f><v>7</v>",
    }
    pattern = re.compile(f'<c r="({"|".join(cells)})".*?</c>')
    edit_xml(
        "club.xlsx", lambda text: pattern.sub(lambda cell: f'<c r="{cell[1]}">{cells[cell[1]]}</c>', text)
    )
    elobatch("rate", "club.xlsx", "--ratings", "club.xlsx", "--update", "--out", "out")
    assert next(
        openpyxl.load_workbook("out/club.xlsx", data_only=True).active.iter_rows(2, values_only=True)
    )[1:5] == (1510, None, None, 7)
    assert openpyxl.load_workbook("out/club.xlsx").active["D3"].value == "=B3*2"


def test_with_room_under_the_list_nothing_moves(update):
    book = club_workbook()
    book["Club"]["G7"] = "Prizes"
    book["Club"]["B12"] = "Total"
    sheet = update(book)["Club"]
    assert [sheet[cell].value for cell in ("B7", "G7", "B12")] == ["=Ed Dunn", "Prizes", "Total"]


@pytest.mark.parametrize(
    ("second", "options", "added"),
    [("Year", [], "rating"), ("Rating", ["--column", "peak=Rating"], "new rating")],
)
def test_a_table_with_no_ratings_gains_a_column_for_them(update, second, options, added):
    book = workbook(["Player", second], *PLAYERS)
    book["Club"].add_table(Table(displayName="Players", ref="A1:B4"))
    sheet = update(book, *options)["Club"]
    table = sheet.tables["Players"]
    assert table.ref == table.autoFilter.ref == sheet.dimensions == "A1:C5"
    assert table.column_names == [cell.value for cell in sheet[1]] == ["Player", second, added]
    assert [cell.value for cell in sheet["C"][1:]] == [1510, 1490, 1490, 1510]


def test_the_column_that_an_answer_names_is_the_one_updated(update):
    book = workbook(["Player", "Strength now"], *PLAYERS)
    book.save("first.xlsx")
    (unused,) = asked("first.xlsx", "first.xlsx")
    sheet = update(book, "--answer", f"{unused.id}=column-b")["Club"]
    assert [cell.value for cell in sheet["B"]] == ["Strength now", 1510, 1490, 1490, 1510]
    assert sheet.max_column == 2


def test_the_ratings_are_not_put_in_a_column_that_is_in_use(elobatch):
    workbook(["Player"], ["Jo Ames", "left a hat"], ["Al Bose"], ["Di Cole"]).save("club.xlsx")
    done = elobatch("rate", "club.xlsx", "--ratings", "club.xlsx", "--update", "--out", "out", status=1)
    assert "[no-room] club.xlsx, Club, B1" in done.err


def test_names_in_two_columns_and_real_dates_stay_so(update):
    day = datetime.datetime(2026, 9, 4)
    rows = [[*reversed(name.split()), rating, day] for name, rating in PLAYERS]
    sheet = update(workbook(["Name", "First name", "Elo", "Last played"], *rows))["Club"]
    assert [cell.value for cell in sheet[5][:4]] == ["Dunn", "=Ed", 1510, datetime.datetime(2026, 10, 9)]
    sheet.parent["Results"].append(NOVEMBER)
    sheet = update(sheet.parent, "--period", "2026-11", out="november")["Club"]
    assert [cell.value for cell in sheet["C"][1:]] == [1510, 1480, 1500, 1510]


def test_a_copy_that_was_worked_in_is_neither_replaced_nor_removed(update, elobatch):
    update(club_workbook())
    copy = update(club_workbook())
    copy["Results"].append(NOVEMBER)
    copy.save("out/club.xlsx")
    command = "rate", "club.xlsx", "--ratings", "club.xlsx", "--out", "out"
    elobatch(*command)
    assert "out/club.xlsx: It has been changed" in elobatch(*command, "--update", status=1).err
    assert openpyxl.load_workbook("out/club.xlsx")["Results"].max_row == 4


def test_it_keeps_its_name_where_one_of_ours_has_it(update):
    assert update(club_workbook(), name="Ratings.xlsx").sheetnames == ["Club", "Results", "elobatch"]
    assert openpyxl.load_workbook("out/elobatch-ratings.xlsx").sheetnames[0] == "Ratings"


@pytest.mark.parametrize("ratings", [[], ["--ratings", "list.csv"]])
def test_it_needs_a_workbook(elobatch, ratings):
    assert "xlsx" in elobatch("rate", "e.csv", *ratings, "--update", status=2).err


def test_in_python_and_not_after_the_workbook_has_changed(tmp_path):
    path = tmp_path / "club.xlsx"
    club_workbook().save(path)
    result = batch.rate(path, path)
    assert result.write(tmp_path / "out", ["none"], update=True) == [tmp_path / "out/club.xlsx"]
    assert "updated" in set(result.findings["code"])
    os.utime(path, (0, 0))
    with pytest.raises(batch.InputError, match="has changed"):
        result.write(tmp_path / "out", update=True)
