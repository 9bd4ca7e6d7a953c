"""The CSV files and the workbook."""

import csv
import datetime
import io
import json

import openpyxl
import pandas as pd
import pytest

import batch
from batch.writers.csv_json import csv_chunks
from batch.writers.excel import workbook
from batch.writers.html import report_page as pages

LIST = "id,name,rating,birth_date,Phone", "007,=1+1,1600,1990-05-17,0123 456", "8,Åberg,1600,,12"
GAMES = "date,white,black,result", "2026-03-14,=1+1,Åberg,1-0", "2026-03-14,Åberg,BYE,1-0"


@pytest.fixture
def out(write, tmp_path):
    batch.rate(write("e.csv", *GAMES), write("list.csv", *LIST)).write(tmp_path / "out")
    return tmp_path / "out"


def test_the_csv_bytes(out):
    assert (out / "changes.csv").read_bytes() == (
        "\ufeffid,name,status,old_rating,games,score,expected,k,change,new_rating,performance\r\n"
        "007,'=1+1,established,1600,1,1,0.5,20,10,1610,2400\r\n"
        "8,Åberg,established,1600,1,0,0.5,20,-10,1590,800\r\n"
    ).encode()


def test_every_pairing_has_its_ratings_or_its_reason(out):
    games = pd.read_csv(out / "games.csv", dtype=str, keep_default_na=False)
    assert games[["result", "counted", "reason", "white_rating", "cell"]].to_numpy().tolist() == [
        ["1–0", "yes", "", "1600", "D2"],
        ["bye (1)", "no", "bye", "", "D3"],
    ]


def test_the_fast_writer_agrees_with_the_csv_module():
    texts = ["a,b", 'say "x"', "two\nlines", "semi;colon", " lead", "", "plain"]
    frame = pd.DataFrame({"text": texts, "number": [1, -0.0, 1e-7, -1e-7, 2 / 3, float("nan"), 1e9]})
    rows = list(csv.reader(io.StringIO(b"".join(csv_chunks(frame)).decode(), newline="")))
    assert list(zip(*rows[1:], strict=True)) == [
        tuple(texts),
        ("1", "0", "0", "0", "0.666667", "", "1000000000"),
    ]


@pytest.mark.parametrize("text", ["=A1", "+1", "-x", "@x", " =A1", "'=A1"])
def test_text_that_excel_would_run_gains_an_apostrophe(text):
    assert b"".join(csv_chunks(pd.DataFrame({text: [text]}))).decode().split("\r\n")[:2] == [f"'{text}"] * 2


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


def test_private_columns_stand_only_in_the_list(out):
    book = openpyxl.load_workbook(out / "ratings.xlsx")
    texts = [str(list(sheet.values)) for sheet in book.worksheets[1:3]]
    texts += [(out / name).read_text("utf-8") for name in ("changes.csv", "games.csv", "report.html")]
    assert [text for text in texts if "1990" in text or "0123" in text] == []
    assert "1990-05-17,0123 456" in (out / "ratings.csv").read_text("utf-8")


def test_a_table_too_long_for_its_place_goes_to_csv(write, elobatch, tmp_path, monkeypatch):
    monkeypatch.setattr(workbook, "MOST_GAME_ROWS", 1)
    monkeypatch.setattr(pages, "MOST_PAIRINGS", 1)
    done = elobatch("rate", write("e.csv", *GAMES), "--write", "xlsx,html", "--out", "out")
    assert done.err.count("[too-long]") == 2
    assert len(pd.read_csv(tmp_path / "out/games.csv")) == 2
    assert "games.csv" in openpyxl.load_workbook(tmp_path / "out/ratings.xlsx")["Games"]["A2"].value
    assert "<details" not in (tmp_path / "out/report.html").read_text("utf-8")


def test_json_has_numbers_and_nulls(write, elobatch):
    done = elobatch("rate", write("e.csv", *GAMES), "--rules", "fide", "--write", "none", "--format", "json")
    row = json.loads(done.out)[0]
    assert (row["name"], row["games"], row["new_rating"]) == ("=1+1", 0, None)


def test_a_start_by_age_is_on_no_page(write, tmp_path):
    listed = write("list.csv", "name,rating,birth_date", "Young,,2014-03-14", "Ames,900,")
    result = batch.rate(write("2026-03-14.csv", "white,black,result", "Young,Ames,1-0"), listed, rules="uscf")
    young = result.changes.set_index("name").loc["Young"]
    assert (young.old_rating, young.new_rating > 1200) == (50 * 12, True)
    page = result.write(tmp_path / "out", ["html"])[0].read_text("utf-8").partition("</style>")[2]
    assert [text for text in ("600.00", f"{young.change:.1f}", f"{young.change:.2f}") if text in page] == []
    assert f"+{young.new_rating:.2f}" in page


def test_an_own_column_with_one_of_our_names_is_shown_as_typed(write, tmp_path):
    listed = write("list.csv", "name,rating,score", "Åberg,1600,2.25")
    path = batch.rate(write("e.csv", *GAMES), listed).write(tmp_path / "out", ["xlsx"])[0]
    cell = openpyxl.load_workbook(path)["Ratings"][2][-1]
    assert (cell.value, cell.number_format) == (2.25, "General")
