import pytest

from batch.readers.parsing.name_cells import bare_names
from tests.readers.reading import Read


@pytest.mark.parametrize(
    "cells",
    [
        ["1. Ames", "2) Bose"],
        ["Ames (2½)", "Bose [1]"],
        ["Ames (B)", "Bose (W)"],
        ["Ames (ENG)", "Bose (IND)"],
    ],
)
def test_what_stands_around_the_names_is_dropped(cells):
    assert bare_names(cells) == ["Ames", "Bose"]


@pytest.mark.parametrize(
    "cells",
    [
        ["Ames (B)", "Ames"],
        ["Ames (1)", "Ames (2)", "Bose"],
        ["Ames (ENG)", "Ames (IND)"],
        ["Ames (ENG)", "Bose", "Cole"],
    ],
)
def test_what_may_tell_namesakes_apart_stays(cells):
    assert bare_names(cells) == cells


@pytest.mark.parametrize(("other", "is_asked"), [("Sloinne", True), ("Club", False)])
def test_single_words_beside_an_unknown_column_may_be_half_of_each_name(other, is_asked):
    read = Read(f"No,Name,{other},R1", "1,Jo,Ames,W2", "2,Al,Bose,L1")
    assert read.questions == [("ambiguous-column", "B1")] * is_asked
