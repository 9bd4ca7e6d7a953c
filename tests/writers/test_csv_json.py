import csv
import io
import json

import pandas as pd
import pytest

from batch.writers.csv_json import csv_chunks
from tests.writers.small_event import GAMES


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


def test_json_has_numbers_and_nulls(write, elobatch):
    done = elobatch("rate", write("e.csv", *GAMES), "--rules", "fide", "--write", "none", "--format", "json")
    row = json.loads(done.out)[0]
    assert (row["name"], row["games"], row["new_rating"]) == ("=1+1", 0, None)


@pytest.mark.parametrize("rows", [100_000, 100_001])
def test_no_row_is_lost_between_chunks(rows):
    lines = b"".join(csv_chunks(pd.DataFrame({"n": range(rows)}))).decode().splitlines()
    assert lines == ["n", *map(str, range(rows))]
