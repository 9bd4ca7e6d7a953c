import datetime
import os
import re
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

import batch

#: At K 20, a win between equals is worth 10 points.
PLAYERS = [["Jo Ames", 1500], ["Al Bose", 1500], ["Di Cole", 1500]]
OCTOBER = ["2026-10-02", "Jo Ames", "Al Bose", "1-0"], ["2026-10-09", "=Ed Dunn", "Di Cole", "1-0"]
NOVEMBER = ["2026-11-06", "Di Cole", "Al Bose", "1-0"]


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Club"
    for row in rows:
        book.active.append(row)
    results = book.create_sheet("Results")
    for row in (["Date", "White", "Black", "Result"], *OCTOBER):
        results.append(row)
    results["B3"].data_type = "s"
    return book


def club_workbook(*under):
    players = [
        [f"=RANK(C{row},C$4:C$6)", name, rating, f"=C{row}-1400"]
        for row, (name, rating) in enumerate(PLAYERS, 4)
    ]
    return workbook(["Oakfield"], [], ["Pos", "Player", "Rating", "Over 1400"], *players, *under)


@pytest.fixture
def update(elobatch):
    def run(book, *options, name="club.xlsx", out="out"):
        book.save(name)
        elobatch("rate", name, "--ratings", name, "--update", "--out", out, *options)
        return openpyxl.load_workbook(Path(out, name))

    return run


def edit_xml(path, change):
    with ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, change(text) if name.endswith("sheet1.xml") else text)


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
    assert [sheet.column_dimensions[letter].hidden for letter in "DEF"] == [False, True, True]


@pytest.mark.parametrize("rules", ["elo", "fide", "uscf", "glicko2"])
def test_month_after_month_it_gives_what_the_csv_list_gives(update, write, rules):
    book = club_workbook([None, "Total", "=SUM(C4:C6)"])
    book = update(book, "--rules", rules)
    width = book["Club"].max_column
    book["Results"].append(NOVEMBER)
    book = update(book, "--period", "2026-11", "--rules", rules, out="november")
    assert book["Club"].max_column == width

    december = write("december.csv", "date,white,black,result", "2026-12-04,=Ed Dunn,Jo Ames,1-0")
    november = batch.rate(
        write("november.csv", "date,white,black,result", NOVEMBER), "out/ratings.csv", rules=rules
    )
    expected = batch.rate(december, november.ratings, rules=rules).ratings
    found = batch.rate(december, "november/club.xlsx", rules=rules).ratings
    ours = list(expected.columns.drop(["Pos", "Over 1400"]))
    assert found[ours].equals(expected[ours])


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
    assert [sheet[cell].value for cell in ("B7", "G7", "B12", "H3")] == ["=Ed Dunn", "Prizes", "Total", "id"]


def test_an_excel_table_takes_in_the_newcomer_and_the_hidden_columns(update):
    book = workbook(["Player", "Rating"], *PLAYERS)
    book["Club"].add_table(Table(displayName="Players", ref="A1:B4"))
    book["Club"].column_dimensions.group("B", "Z", hidden=False)
    sheet = update(book)["Club"]
    table = sheet.tables["Players"]
    assert table.ref == table.autoFilter.ref == sheet.dimensions
    assert table.column_names == [cell.value for cell in sheet[1]]
    spans = sorted((each.min, each.max) for each in sheet.column_dimensions.values())
    assert [column for first, last in spans for column in range(first, last + 1)] == list(range(2, 27))


def test_names_in_two_columns_and_real_dates_stay_so(update):
    day = datetime.datetime(2026, 9, 4)
    rows = [[*reversed(name.split()), rating, day] for name, rating in PLAYERS]
    sheet = update(workbook(["Name", "First name", "Elo", "Last played"], *rows))["Club"]
    assert [cell.value for cell in sheet[5][:4]] == ["Dunn", "=Ed", 1510, datetime.datetime(2026, 10, 9)]
    sheet.parent["Results"].append(NOVEMBER)
    sheet = update(sheet.parent, "--period", "2026-11", out="november")["Club"]
    assert [cell.value for cell in sheet["C"][1:]] == [1510, 1480, 1500, 1510]


def test_a_list_sorted_without_its_hidden_columns_is_refused(update, elobatch):
    book = update(club_workbook())
    book["Results"].append(NOVEMBER)
    book["Club"]["B4"] = "Joanna Ames"
    update(book, "--period", "2026-11", out="renamed")
    book["Club"]["B4"] = "Al Bose"
    book["Club"]["B5"] = "Jo Ames"
    book.save("club.xlsx")
    assert "sorted-apart" in elobatch("rate", "club.xlsx", "--ratings", "club.xlsx", status=1).err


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
    assert update(club_workbook(), name="Ratings.xlsx").sheetnames == ["Club", "Results"]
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
