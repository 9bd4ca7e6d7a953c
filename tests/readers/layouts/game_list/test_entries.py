"""The numbers that stand in one cell with a name."""

import pytest

from tests.readers.documents import html_table
from tests.readers.reading import Read

HEADER = "White,Black,Result"
GAMES = [("Jo Ames", "Al Bose", 1), ("Al Bose", "Jo Ames", 0.5)]


@pytest.mark.parametrize("form", ["{}<br>{}", "{} {}", "{} [{}]", "{} ({}) [0]"])
def test_a_rating_after_or_under_a_name(form):
    ames, bose = form.format("Jo Ames", 1900), form.format("Al Bose", 1800)
    table = html_table([HEADER.split(","), [ames, bose, "1-0"], [bose, ames, "½-½"]])
    read = Read(f"<html>{table}</html>".replace("&lt;br&gt;", "<br>"))
    assert (read.played, read.ratings) == (GAMES, {"Jo Ames": 1900, "Al Bose": 1800})


@pytest.mark.parametrize(
    "rows",
    [
        ("Jo Ames (½),Al Bose (0.5),1-0", "Al Bose (1.5),Jo Ames (1½),½-½"),
        ("Jo Ames [0],Al Bose [1],1-0", "Al Bose [2],Jo Ames [1],½-½"),
        ("2. Jo Ames,1. Al Bose,1-0", "2. Al Bose,1. Jo Ames,½-½"),
    ],
)
def test_points_so_far_and_rungs_are_no_part_of_a_name(rows):
    read = Read(HEADER, *rows)
    assert (read.played, read.doubts) == (GAMES, [])


@pytest.mark.parametrize(
    "names",
    [
        ("Player 101", "Player 102"),
        ("Club Player 101", "Club Player 102"),
        ("Jo Ames 1970", "Al Bose 2004"),
        ("Jo Ames (1)", "Jo Ames (2)"),
    ],
)
def test_a_number_that_may_tell_people_apart_stays(names):
    assert Read(HEADER, ",".join([*names, "1-0"])).played == [(*names, 1)]
