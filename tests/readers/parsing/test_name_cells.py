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


@pytest.mark.parametrize("form", ["{0} ({1} : {2})", '"{0} ({2},{1})"'])
def test_the_points_and_the_rating_in_one_bracket(form):
    games = [(("Ames", 1900, 0.0), ("Bose", 1800, 0.0)), (("Cole", "nnnn", 0.5), ("Ames", 1900, 1.0))]
    read = Read(
        "White,Black,Result", *(f"{form.format(*one)},{form.format(*other)},1-0" for one, other in games)
    )
    assert read.played == [("Ames", "Bose", 1), ("Cole", "Ames", 1)]
    assert read.ratings == {"Ames": 1900, "Bose": 1800}
