"""Files that cannot be rated say what they are, and input past a limit names the limit."""

import pytest

import batch
from batch.model.findings import InputError
from batch.readers import limits
from batch.readers.cells import files
from tests.readers.reading import Read, fixture
from tests.readers.workbooks import SAVERS, ods, xlsx, zipped

OLE = b"\xd0\xcf\x11\xe0" + bytes(100)
GAMES = [["White", "Black", "Result"], ["Ames", "Bose", "1-0"]]


def check(read, code, words):
    assert {found for found, _ in read.errors} == {code}
    assert words in read.text
    assert all(finding.remedy for finding in read.findings if finding.level == "error")
    assert read.played == []


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        ("", "no-games", "empty"),
        ("Dear officer,|here are the results.", "no-games", '"Dear officer", "here are the results."'),
        ("Nº.,,Nome,ID FIDE,FED,Elo|1,,Ames,123,BRA,1900", "no-games", "start list"),
        ("Rk.,Name,Rtg,Pts.,TB1|1,Ames,1900,3,4|2,Bose,1800,2,4", "no-games", "standings"),
        ("Rank,Title,Username,Rating,Points|1,,ames,1900,3|2,,bose,1900,1", "no-games", "standings"),
        ("No,Name,1,2,3|1,A,1,0,1|2,B,0,0,1|3,C,1,1,0|4,D,0,1,0|5,E,1,1,1", "no-games", "name no opponent"),
        ("No,Name,R1,R2|1,Ames,1,1|2,Bose,0,0.5", "no-games", "who played whom"),
        ("White,Black,Result|A,B,2|A,C,1|B,C,0|C,A,2", "match-points", "match points"),
        ("No,Name,1.Rd,2.Rd", "no-games", "no players"),
        ("No,Name,1.Rd,2.Rd|1,Ames,,|2,Bose,,", "no-games", "no games yet"),
        ("White,Black,Result", "no-games", "no games"),
        ("Board,White,Black|1,Ames,Bose", "no-games", "no results"),
        ("No,Name,1.Rd|1,Ames,4w1|2,Bose,5b1|3,Cole,6w1", "cut-short", "150 rows"),
        ("Pl,Name,1,2|1,Ames,2b1½,2w3|2,Bose,1w1,1b0", "match-points", "2b1½"),
        ("No,Name,1,2,3|1,Ames,x,3,1|2,Bose,0,x,3|3,Cole,1,0,x", "match-points", "match points"),
    ],
)
def test_tables(text, code, words):
    check(Read(*text.split("|")), code, words)


def test_the_form_for_an_event_abroad():
    check(fixture("abroad.csv"), "no-games", "one player's side")


def test_a_letter_that_gives_a_needed_column_to_something_else():
    check(
        Read("No,Rtg,Name,R1", "1,1900,Ames,W2", "2,0,Bose,L1", columns=["rating=C"]),
        "no-games",
        "columns that were given",
    )
    check(Read("Bo.,White,Black", "1,Ames,Bose", columns=["result=C"]), "no-games", "columns that were given")


def test_the_wrong_layout():
    check(Read("White,Black,Result", "Ames,Bose,1-0", layout="rounds"), "no-games", 'layout "rounds"')


@pytest.mark.parametrize(
    ("data", "code", "words"),
    [
        (b"%PDF-1.7", "damaged", "cut short"),
        (b"\x89PNG\r\n", "not-a-table", "picture"),
        (b"\xff\xd8\xff\xe0", "not-a-table", "picture"),
        (b"\0\0\0\x18ftypheic", "not-a-table", "picture"),
        (bytes(range(32)) * 50, "not-a-table", "neither text"),
        (zipped(**{"a.csv": ""}), "not-a-table", "zip archive"),
        (zipped(**{"word/document.xml": ""}), "not-a-table", "document"),
        (zipped(**{"xl/workbook.bin": ""}), "not-a-table", "xlsb"),
        (OLE + "WordDocument".encode("utf-16-le"), "not-a-table", "Word"),
        (OLE + "EncryptedPackage".encode("utf-16-le"), "password", "password"),
        (ods({"A": GAMES}, manifest="<encryption-data/>"), "password", "password"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_of_file(data, code, words):
    check(Read(data), code, words)


@pytest.mark.parametrize("save", SAVERS.values(), ids=SAVERS)
def test_a_workbook_that_was_cut_short(save):
    data = save({"A": GAMES})
    check(Read(data[: len(data) // 4]), "damaged", "cut short")


@pytest.mark.parametrize(
    "save", [lambda rows: "\n".join(map(",".join, rows)), lambda rows: xlsx({"A": rows})]
)
def test_the_limit_on_columns(save):
    assert Read(save([row + ["x"] * 1997 for row in GAMES])).played == [("Ames", "Bose", 1)]
    check(Read(save([row + ["x"] * 1998 for row in GAMES])), "limit", "2,000 columns")


def test_blank_columns_do_not_count():
    assert Read(*(",".join(row) + "," * 16_000 for row in GAMES)).played == [("Ames", "Bose", 1)]


def test_the_limit_on_a_file_packed_or_not(monkeypatch, write):
    monkeypatch.setattr(files, "MOST_BYTES", 100_000)
    packed = ods({"A": GAMES}, " " * 100_000)
    assert len(packed) < 100_000
    check(Read(packed), "limit", "2 GB")
    with pytest.raises(InputError, match="2 GB"):
        files.read_bytes(write("games.csv", " " * 100_000), "games.csv")


def test_too_many_games_are_refused_by_their_lines(monkeypatch, write):
    monkeypatch.setattr(limits, "MOST_GAMES", 10)
    paths = [write(name, "white,black,result", *["a,b,1"] * 5) for name in ("a.csv", "b.csv", "c.csv")]
    limits.check_line_count(paths[:2])
    with pytest.raises(InputError, match=r"c\.csv.*50 million"):
        limits.check_line_count(paths)


def test_a_file_that_was_not_understood_is_never_said_to_have_no_results(write):
    event = write("event.csv", "Who,What,Whom", "Ames,beat,Bose", "Bose,drew with,Cruz")
    (finding,) = batch.check(event).query("level == 'error'").to_dict("records")
    assert '"Ames | beat | Bose"' in finding["message"]
    assert "White, Black and Result" in finding["remedy"]
