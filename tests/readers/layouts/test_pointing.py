"""Pointing at a header and at columns, and the offers to do so."""

import pytest

import batch
from batch.readers.options import Hints
from tests.readers.reading import Read

GAMES = [("Ames", "Bose", 1), ("Cole", "Dunn", 0.5)]
ROUNDS = ("1,Ames,2w1,3b0", "2,Bose,1b0,4w1", "3,Cole,4w½,1w1", "4,Dunn,3b½,2b0")


def test_each_sides_score_under_a_header_of_no_use():
    rows = ("Cup", "White,Black,Result,x,y", "e,d,c,b,a", "Ames,Elm,1,0,Bose", "Cole,Oak,0.5,0.5,Dunn")
    read = Read(*rows, header_row=3, columns=["white=A", "black=E", "white_score=C", "black_score=D"])
    assert (read.played, read.doubts, read.events[0].title) == (GAMES, [], "Cup")


@pytest.mark.parametrize(
    ("header", "row"), [((), 0), ((), None), (("No,Name,R1,R2",), None), (("Lp,Kto,Pt,So",), 1)]
)
def test_some_of_the_rounds(header, row):
    read = Read(*header, *ROUNDS, header_row=row, columns=["rounds=C:C"])
    assert (read.played, read.doubts) == (GAMES, [])


def test_the_totals_of_all_rounds_do_not_check_some():
    rows = map("{},{}".format, ROUNDS, (1, 1, 1.5, 0.5))
    assert Read("No,Name,R1,R2,Pts", *rows, columns=["rounds=C"]).doubts == []


def test_a_grid_that_tells_each_game_once_and_has_no_header():
    rows = ("Ames,,1,0", "Bose,,,½", "Cole,,,")
    assert Read(*rows).played == []
    read = Read(*rows, header_row=0, columns=["grid=B:D"])
    assert (read.played, read.doubts) == (
        [("Ames", "Bose", 1), ("Ames", "Cole", 0), ("Bose", "Cole", 0.5)],
        [],
    )


@pytest.mark.parametrize(("text", "span"), [("d:h", range(3, 8)), ("AB:Z", range(25, 28)), ("A", range(1))])
def test_ranges(text, span):
    assert Hints(columns=(("event.rounds", text),)).result_span == span


@pytest.mark.parametrize(
    "options",
    [{"columns": {"rounds": "4-8"}}, {"columns": {"rounds": "C:D", "grid": "E:F"}}, {"header_row": -1}],
)
def test_what_points_at_nothing(options):
    with pytest.raises(ValueError, match=r"D:H|only one|not a row"):
        Hints.from_options(options)


def test_a_header_row_past_the_end(write):
    findings = batch.check(write("e.csv", "White,Black,Result", "Ames,Bose,1-0"), header_row=9)
    assert "unused-option" in findings.code.tolist()


@pytest.mark.parametrize(
    "lines",
    [
        ("White,Black,How it went", "Ames,Bose,1", "Cole,Dunn,0.5"),
        ("Liiga", "Koti,Seura,P,Q,Vieras,Seura", "Ames,Elm,1,0,Bose,Oak", "Cole,Elm,½,½,Dunn,Oak"),
        ("Ames,Elm,1,Bose,Oak", "Cole,Elm,½,Dunn,Oak", "Bose,Oak,,Cole,Elm"),
    ],
)
def test_the_likeliest_columns_are_offered_and_never_guessed(lines):
    (asked,) = Read(*lines).findings
    assert (asked.level, asked.code, asked.guess) == ("question", "no-games", "")
    hints = Hints().with_option(asked.answers[0].effect)
    read = Read(*lines, header_row=hints.header_row, columns=dict(hints.columns))
    assert (read.played, read.doubts) == (GAMES, [])


def test_a_book_keeps_what_was_pointed_at(tmp_path):
    folder = tmp_path / "club"
    batch.Book.create(folder)
    (folder / "events" / "2026-03-14.csv").write_text("\n".join(ROUNDS), "utf-8")
    with (folder / "elobatch.toml").open("a", encoding="utf-8") as settings:
        settings.write('\n[files."2026-03-14.csv"]\nheader_row = 0\ncolumns = { rounds = "C:C" }\n')
    assert batch.Book.open(folder).history()["games"].tolist() == [1, 1, 1, 1]
