import zipfile

import openpyxl
import pytest
import xlwt
from openpyxl.styles import Font

import batch
from tests.readers.reading import Read

ROWS = [["white", "black", "result"], ["Ames", "Bose", "1-0"], ["Cruz", "Dunn", "0-1"], ["Eze", "Fox", ""]]
PGN = '[Event "Cup"]\n[Date "2026.01.10"]\n[White "Ames"]\n[Black "Bose"]\n'
PGN += '[Result "1-0"]\n[WhiteElo "1900"]\n{}\n\n1. e4 1-0\n'


def as_xlsx(path, how, row):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Games")
    for cells in ROWS:
        sheet.append(cells)
    sheet.sheet_state = "hidden" if how == "sheet" else "visible"
    sheet.row_dimensions[row].hidden = how == "hidden"
    sheet.cell(row, 1).font = Font(strike=how == "struck out")
    book.save(path)


def as_xls(path, how, row):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Games")
    for number, cells in enumerate(ROWS, 1):
        style = xlwt.easyxf(f"font: struck_out {how == 'struck out' and number == row}")
        for column, text in enumerate(cells):
            sheet.write(number - 1, column, text, style)
    sheet.visibility = how == "sheet"
    sheet.row(row - 1).hidden = how == "hidden"
    book.save(path)


def as_ods(path, how, row):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "style")
    )
    styles = '<style:style style:name="sheet">'
    styles += '<style:table-properties table:display="false"/></style:style>'
    styles += '<style:style style:name="struck out">'
    styles += '<style:text-properties style:text-line-through-style="solid"/></style:style>'
    rows = ""
    for number, cells in enumerate(ROWS, 1):
        own = how if number == row else ""
        texts = "".join(
            f'<table:table-cell table:style-name="{own}"><text:p>{text}</text:p></table:table-cell>'
            for text in cells
        )
        visibility = "collapse" if own == "hidden" else "visible"
        rows += f'<table:table-row table:visibility="{visibility}">{texts}</table:table-row>'
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<table:table table:name="Games" table:style-name="{how}">{rows}</table:table>'
        archive.writestr(
            "content.xml", f"<office:document-content {spaces}>{styles}{table}</office:document-content>"
        )


def asked(*arguments, **options):
    return batch.check(*arguments, **options).query("code == 'set-aside'")


@pytest.mark.parametrize("save", [as_xlsx, as_xls, as_ods])
@pytest.mark.parametrize("how", ["hidden", "struck out"])
def test_a_row_that_was_set_aside_is_a_question_if_it_has_a_game(tmp_path, save, how):
    save(tmp_path / "event", how, 3)
    (finding,) = asked(tmp_path / "event").to_dict("records")
    assert (finding["sheet"], finding["cell"]) == ("Games", "row 3")
    assert how in finding["message"]
    save(tmp_path / "event", how, 4)
    assert asked(tmp_path / "event").empty


@pytest.mark.parametrize("save", [as_xlsx, as_xls, as_ods])
def test_a_hidden_sheet_is_a_question_unless_it_was_asked_for(tmp_path, save):
    save(tmp_path / "event", "sheet", 2)
    assert asked(tmp_path / "event")["sheet"].tolist() == ["Games"]
    assert asked(tmp_path / "event", sheets="Games").empty


@pytest.mark.parametrize(
    ("title", "asks"), [("Friendlies (not rated)", 1), ("Chess960 night", 1), ("Unrated Section", 0)]
)
def test_a_title_may_speak_against_rating(write, title, asks):
    assert (
        len(asked(write("event.csv", title, "No,Name,Rtg,R1", "1,Ames,1800,2w1", "2,Bose,1800,1b0"))) == asks
    )


@pytest.mark.parametrize(("variant", "asks"), [("Crazyhouse", 1), ("Standard", 0), ("From Position", 0)])
def test_a_variant_in_a_pgn(write, variant, asks):
    assert len(asked(write("event.pgn", PGN.format(f'[Variant "{variant}"]')))) == asks


@pytest.mark.parametrize(
    ("tag", "fits"),
    [("180+2", "blitz"), ("900+10", "rapid"), ("15+10", "rapid"), ("90+30", "standard"), ("60+0", "blitz")],
)
def test_the_time_control_in_a_pgn(write, tag, fits):
    event = write("event.pgn", PGN.format(f'[TimeControl "{tag}"]'))
    for speed in ("standard", "rapid", "blitz"):
        codes = batch.check(event, settings={"time_control": speed})["code"].tolist()
        assert ("time-control" in codes) == (speed != fits)


LIST = ("white,black,result", "Ames,Bose,1-0")
TABLE = ("No,Name,R1", "1,Ames,W2", "2,Bose,L1")


@pytest.mark.parametrize(
    ("file", "lines"),
    [
        ("e.csv", (*LIST, "", "Friendlies (not rated)", "Cruz,Dunn,1-0")),
        ("e.csv", ("white,black,result,event", "Ames,Bose,1-0,League", "Cruz,Dunn,1-0,Friendly")),
        ("e.csv", ("Club night", "Variant: Chess960", *TABLE)),
        ("e.csv", ("Vereinsabend", "ohne DWZ-Auswertung", *TABLE)),
        ("e.csv", (*TABLE, "", "These games are not rated")),
        ("march_not_rated.csv", ("Club night", *TABLE)),
    ],
)
def test_a_caption_or_a_name_against_rating_is_one_question(file, lines):
    assert [code for code, _ in Read(*lines, file=file).doubts] == ["set-aside"]


@pytest.mark.parametrize("lines", [("Unrated", *TABLE), (*TABLE, "", "F = forfeit; U = unplayed")])
def test_a_section_of_unrated_players_and_a_legend_are_none(lines):
    assert not Read(*lines).doubts


def test_a_play_off_among_a_lists_games_is_asked_about():
    games = ["White,Black,Result", "Ames,Bose,1-0", "Bose,Ames,1-0"]
    read = Read(*games, "Blitz play-off", "Ames,Bose,0-1")
    assert [(asked.code, rows.tolist()) for asked, rows in read.tables.doubts] == [("set-aside", [2])]
    assert Read("Tie-breaks: Buchholz", *games, "", "A play-off decides any tie").questions == []


def test_a_round_may_be_captioned_by_its_initial():
    assert Read("White,Black,Result", "R1", "Ames,Bose,1-0", "R2", "Bose,Ames,1-0").rounds == [1, 2]
