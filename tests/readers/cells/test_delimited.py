"""Separators and quotation marks."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from batch.model.tables import Source
from batch.readers.cells import delimited, large_text
from tests.readers.reading import Read


@pytest.mark.parametrize(
    "text",
    [
        "White;Black;Result\nAmes, Jo;Bose, Al;0,5",
        "sep=;\nWhite;Black;Result\nAmes, Jo;Bose, Al;0,5",
        "White\tBlack\tResult\rAmes, Jo\tBose, Al\t0,5\r",
        "| White | Black | Result |\n|---|---|---|\n| Ames, Jo | Bose, Al | 0,5 |",
        'Open; March\nWhite, Black, Result\n"Ames, Jo", "Bose, Al", 0.5',
        'White;Black;Result;Notes\nAmes, Jo;Bose, Al;=;"so" he said',
    ],
)
def test_separators_and_line_ends(text):
    assert (Read(text).played, Read(text).doubts) == ([("Ames, Jo", "Bose, Al", 0.5)], [])


def test_a_quotation_mark_that_is_not_closed():
    assert Read("White,Black,Result", '"Ames,Bose,1-0', "Cole,Dunn,1-0").errors == [("broken-quote", "A2")]


CELLS = st.sampled_from(["", "NA", "null", "007", "1.0", "1-0", "Zoë", "a b ", 'a"b', "a,b;c", "#x", "\\"])


def trimmed(rows):
    return ["\0".join(row).rstrip("\0") for row in rows]


@given(
    st.lists(st.lists(CELLS, max_size=4), min_size=1, max_size=60), st.sampled_from(",;\t|"), st.booleans()
)
def test_large_files_read_as_the_csv_module_reads_them(rows, separator, last_line_end):
    rows = [["a", "b", "c", "d"], *rows, ["z"]]
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    text = file.getvalue() if last_line_end else file.getvalue()[:-1]
    columns = large_text.by_columns(text, separator, [[""] * 4])
    assert trimmed(delimited.Sheet(Source("a"), columns=columns).rows) == trimmed(rows)


@pytest.mark.parametrize("odd", ["", "Round 2", "Ames,Bose,,,,,,wide", 'Ames,Bose,,"two\nlines"'])
def test_a_large_list(odd):
    rows = [f"Player {at % 97},Other {at % 89},{('1-0', '0-1', '=')[at % 3]}" for at in range(12_000)]
    text = "\n".join(["White,Black,Result", *rows, odd, "NA,null,1-0"])
    assert len(text) > delimited.LARGE
    read = Read(text)
    expected = [(f"Player {at % 97}", f"Other {at % 89}", (1, 0, 0.5)[at % 3]) for at in range(12_000)]
    assert (read.played, read.doubts) == ([*expected, ("NA", "null", 1)], [])
