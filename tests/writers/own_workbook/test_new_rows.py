"""Where a newcomer goes, and that all around the list stays sound. October's newcomer is Ed Dunn."""

import re
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.worksheet.filters import AutoFilter
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.table import Table

from tests.writers.own_workbook.workbooks import PLAYERS, edit_xml, workbook

HEADER = ["Name", "Rating"]
TOTAL = ["Total", "=SUM(B2:B4)"]


@pytest.fixture
def run(elobatch):
    def update_the_saved_workbook(status=0):
        return elobatch(
            "rate", "club.xlsx", "--ratings", "club.xlsx", "--update", "--out", "out", status=status
        )

    return update_the_saved_workbook


def part(name, path="out/club.xlsx"):
    with ZipFile(path) as archive:
        return archive.read(next(each for each in archive.namelist() if each.endswith(name))).decode()


def put_cells(cells, sheet="sheet1.xml"):
    """Replace cells that the saved workbook has. Each text goes on from the cell's address."""
    pattern = re.compile(f'<c r="({"|".join(cells)})".*?</c>')
    edit_xml(
        "club.xlsx", lambda text: pattern.sub(lambda at: f'<c r="{at[1]}"{cells[at[1]]}</c>', text), sheet
    )


def add_table(sheet, name, whole, filtered):
    table = Table(displayName=name, ref=whole, autoFilter=AutoFilter(filtered))
    table.totalsRowCount = int(whole != filtered)
    sheet.add_table(table)


def ranges(sheet):
    return [(table.ref, table.autoFilter.ref) for table in sheet.tables.values()]


@pytest.mark.parametrize(
    "between",
    [[[], ["Former members"], HEADER], [[], ["Gone away"]], [["Ehemalige Mitglieder"]], [[]]],
    ids=str,
)
def test_a_newcomer_goes_above_the_former_members(update, between):
    book = workbook([*HEADER, "Rank"], *([*row, "=RANK(B2,B$2:B$4)"] for row in PLAYERS[:2]), PLAYERS[2])
    for row in (*between, ["Old Timer", 1400]):
        book["Club"].append(row)
    book["Results"].append(["2026-10-10", "Old Timer", "Jo Ames", "1-0"])
    sheet = update(book)["Club"]
    assert (sheet["A5"].value, sheet["C2"].value) == ("=Ed Dunn", "=RANK(B2,B$2:B$5)")
    assert list(sheet.values)[5 + len(between)] == ("Old Timer", 1413, None)


def test_a_caption_above_the_players_is_not_their_first_row(update):
    sheet = update(workbook(HEADER, ["Seniors"], [], *PLAYERS, ["Total", "=SUM(B4:B6)"]))["Club"]
    assert (sheet["A7"].value, sheet["B8"].value) == ("=Ed Dunn", "=SUM(B4:B7)")


def test_a_merged_box_under_the_list_moves_down(update):
    book = workbook(HEADER, *PLAYERS)
    book["Club"].merge_cells("A5:B7")
    sheet = update(book)["Club"]
    assert (sheet["A5"].value, sheet["B5"].value, str(sheet.merged_cells)) == ("=Ed Dunn", 1510, "A6:B8")


def test_a_newcomer_is_not_put_in_the_last_players_merged_cell(run):
    book = workbook(HEADER, *PLAYERS)
    book["Club"].merge_cells("A4:A5")
    book.save("club.xlsx")
    assert "[no-room] club.xlsx, Club, A4" in run(status=1).err


def test_a_newcomer_is_not_put_in_a_hidden_row(update):
    book = workbook(HEADER, *PLAYERS)
    book["Club"].row_dimensions[5].hidden = True
    rows = update(book)["Club"].row_dimensions
    assert (rows[5].hidden, rows[6].hidden) == (False, True)


def test_a_chart_under_the_list_moves_and_one_beside_it_keeps_its_size(update):
    book = workbook(HEADER, *PLAYERS)
    for column, row in ((0, 4), (9, 1)):
        corners = AnchorMarker(col=column, row=row), AnchorMarker(col=column + 5, row=row + 10)
        book["Club"].add_chart(BarChart(), TwoCellAnchor("twoCell", *corners))
    sheet = update(book)["Club"]
    assert [(chart.anchor._from.row, chart.anchor.to.row) for chart in sheet._charts] == [(5, 15), (1, 11)]
    assert "<cols" not in part("sheet1.xml")


@pytest.mark.parametrize("totals", [TOTAL, []], ids=str)
def test_an_empty_table_takes_its_first_players_above_its_totals(update, totals):
    book = workbook(HEADER, [], totals)
    add_table(book["Club"], "Players", "A1:B3", "A1:B2")
    sheet = update(book)["Club"]
    assert sorted(cell.value for cell in sheet["B"][1:5]) == [1490, 1490, 1510, 1510]
    assert (sheet["A6"].value, ranges(sheet)) == ("Total" if totals else None, [("A1:B6", "A1:B5")])


def test_a_list_of_only_a_header_takes_its_first_players_above_the_totals(update):
    book = workbook(HEADER, ["Total", "=SUM(B1:B1)"])
    book["Results"]["G1"] = "=Club!B2"
    book = update(book)
    assert (book["Club"]["A6"].value, book["Results"]["G1"].value) == ("Total", "=Club!B6")


def test_a_table_beside_the_list_keeps_its_columns_and_stays_whole(update):
    rows = ([*row, "Tea", "=1+1"] for row in PLAYERS)
    book = workbook([*HEADER, "Item", "Cost"], *rows, [*TOTAL, "Sum", "=SUM(D2:D4)"])
    add_table(book["Club"], "Players", "A1:B5", "A1:B4")
    add_table(book["Club"], "Costs", "C1:D5", "C1:D4")
    sheet = update(book)["Club"]
    assert ranges(sheet) == [("A1:B6", "A1:B5"), ("C1:D6", "C1:D5")]
    assert sheet.tables["Costs"].column_names == ["Item", "Cost"]
    assert list(sheet.values)[4:] == [
        ("=Ed Dunn", 1510, None, None),
        ("Total", "=SUM(B2:B5)", "Sum", "=SUM(D2:D4)"),
    ]


@pytest.mark.parametrize(("cell", "status"), [("", 0), ('<c r="E1048576"><v>1</v></c>', 1)])
def test_nothing_moves_past_the_sheets_last_row(run, cell, status):
    workbook(HEADER, *PLAYERS, TOTAL).save("club.xlsx")
    edit_xml(
        "club.xlsx", lambda text: text.replace("</sheetData>", f'<row r="1048576">{cell}</row></sheetData>')
    )
    done = run(status)
    if status:
        assert "[no-room]" in done.err
    else:
        assert re.findall('<row r="([0-9]+)"', part("sheet1.xml")) == list("123456")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("SUM(G1:INDEX(G1:H1,$I$1))", None),
        ("SUM(Club!B5:INDEX(Club!B5:C5,1))", "SUM(Club!C7:INDEX(Club!C7:D7,1))"),
    ],
)
def test_a_shared_formula_is_left_alone_unless_it_must_follow(run, first, second):
    book = workbook(HEADER, *PLAYERS, TOTAL)
    book.create_sheet("Sums")["A1"] = book["Sums"]["B2"] = 0
    book.save("club.xlsx")
    follower = '<f t="shared" si="0"/>'
    cells = {"A1": f'><f t="shared" si="0" ref="A1:B2">{first}</f><v>1</v>', "B2": f">{follower}<v>2</v>"}
    put_cells(cells, "sheet3.xml")
    run()
    assert (f"<f>{second}</f>" if second else follower) in part("sheet3.xml")


def test_a_dynamic_formula_is_copied_as_one(run):
    workbook([*HEADER, "Above"], *([*row, 0] for row in PLAYERS)).save("club.xlsx")
    put_cells({"C4": ' cm="1"><f t="array" ref="C4">SUM(--($B$2:$B$4&gt;B4))</f><v>0</v>'})
    run()
    assert 'cm="1"><f t="array" ref="C5">SUM(--($B$2:$B$5&gt;B5))</f></c>' in part("sheet1.xml")


def test_no_old_value_stays_in_an_arrays_cells_or_in_what_uses_them(run):
    book = workbook(HEADER, *PLAYERS)
    top = book.create_sheet("Top")
    top["A1"] = ArrayFormula("A1:A2", "=LARGE(Club!B2:B4,{1;2})")
    top["A2"] = top["C1"] = 1500
    book.save("club.xlsx")
    put_cells({"C1": "><f>A2</f><v>1500</v>"}, "sheet3.xml")
    run()
    assert "1500" not in part("sheet3.xml")
    assert "LARGE(Club!B2:B5,{1;2})" in part("sheet3.xml")


def test_controls_comments_and_links_follow(run):
    book = workbook(HEADER, *PLAYERS, TOTAL)
    sheet = book["Club"]
    sheet["B5"].comment = Comment("Of all", "Jo")
    sheet["A1"].hyperlink = Hyperlink("A1", location="Club!B5")
    sheet["B1"].hyperlink = Hyperlink("B1", location="Club!B5", target="other.xlsx")
    book.save("club.xlsx")
    control = (
        '<x:ClientData xmlns:x="urn:schemas-microsoft-com:office:excel">'
        "<x:Anchor>3, 0, 6, 0, 4, 0, 7, 0</x:Anchor>"
        "<x:FmlaLink>$C$9</x:FmlaLink><x:FmlaRange>$A$2:$A$4</x:FmlaRange></x:ClientData>"
    )
    edit_xml("club.xlsx", lambda text: text.replace("</xml>", f"{control}</xml>"), ".vml")
    run()
    found = re.findall(r":(?:Row|Anchor|Fmla\w+)>([^<]+)</", part(".vml"))
    assert found == ["5", "3, 0, 7, 0, 4, 0, 8, 0", "$C$10", "$A$2:$A$5"]
    sheet = openpyxl.load_workbook("out/club.xlsx")["Club"]
    assert [cell.hyperlink.location for cell in sheet[1]] == ["Club!B6", "Club!B5"]
