import pytest

from batch.readers.parsing.name_cells import bare_names
from tests.answering import codes_asked
from tests.readers.reading import Read


@pytest.mark.parametrize(
    "cells",
    [
        ["1. Ames", "2) Bose"],
        ["Ames (2½)", "Bose [1]"],
        ["Ames (B)", "Bose (W)"],
    ],
)
def test_what_stands_around_the_names_is_dropped(cells):
    assert bare_names(cells) == ["Ames", "Bose"]


@pytest.mark.parametrize(
    "cells",
    [
        ["Ames (B)", "Ames"],
        ["Ames (1)", "Ames (2)", "Bose"],
        ["Ames (JNR)", "Bose (ENG)"],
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


def test_siblings_lose_their_places():
    read = Read("Last name,First name,R1", "1. Ames,Jo,W2", "2. Ames,Al,L1")
    assert read.names == ["Ames, Jo", "Ames, Al"]


@pytest.mark.parametrize("form", ["({})", "(Elo {})", "({}P)", "({} +8)", "[{}]"])
@pytest.mark.parametrize("unrated", [[], ["Cole,Dunn,1-0", "Eze,Fox,1-0"]])
def test_ratings_in_brackets_however_few(form, unrated):
    read = Read("White,Black,Result", f"Jo Ames {form.format(1900)},Bose {form.format(1800)},1-0", *unrated)
    assert read.ratings == {"Jo Ames": 1900, "Bose": 1800}


@pytest.mark.parametrize("names", [["Ames (1900)", "Ames"], ["Ames (399)", "Bose"], ["Ames (1990)", "Bose"]])
def test_a_rare_number_that_may_be_no_rating_stays(names):
    assert Read("White,Black,Result", f"{names[0]},Cole,1-0", f"{names[1]},Dunn,1-0").names[:2] == names


def test_a_rare_year_of_birth_stays_beside_a_rare_rating():
    read = Read("White,Black,Result", "Sam Lee (2012),Al Bose,1-0", "Di Cole (1500),Ed Dunn,0-1")
    assert "Sam Lee (2012)" in read.names


@pytest.mark.parametrize("form", ["(ENG) ({})", "(ENG) {}", "(1.0,{})"])
def test_a_rating_after_other_marks_in_a_crosstable(form):
    read = Read("No;Name;R1", f"1;Jo Ames {form.format(1900)};W2", f"2;Al Bose {form.format(1800)};L1")
    assert list(read.ratings.values()) == [1900, 1800]


def test_members_numbers_tell_namesakes_apart():
    read = Read("White,Black,Result", "Jo Ames (101),Al Bose (102),1-0", "Jo Ames (103),Al Bose (102),0-1")
    assert [white for white, _, _ in read.played] == ["Jo Ames (101)", "Jo Ames (103)"]


@pytest.mark.parametrize(
    ("game", "listed"),
    [
        ("Jo Ames (101),Al Bose (102),1-0", "Jo Ames,1500\nAl Bose,1500"),
        ("101 Jo Ames,102 Al Bose,1-0", "101 Jo Ames,1500\n102 Al Bose,1500"),
    ],
)
def test_numbers_in_names_are_asked_about_only_if_a_rating_is_needed(tmp_path, game, listed):
    (tmp_path / "games.csv").write_text(f"White,Black,Result\n{game}\n", "utf-8")
    (tmp_path / "list.csv").write_text(f"Name,Rating\n{listed}\n", "utf-8")
    assert codes_asked(tmp_path / "games.csv") == ["unused-column"]
    assert codes_asked(tmp_path / "games.csv", ratings=tmp_path / "list.csv") == []


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("Jo Ames (J) (1650)", "Jo Ames (J)"),
        ("Jo Ames (Ash) 1650", "Jo Ames (Ash)"),
        ("Jo (Joanne) Ames 1650", "Jo (Joanne) Ames"),
        ("Jo Ames ( 1650 )", "Jo Ames"),
        ("Jo Ames (1650", "Jo Ames"),
        ("Jo Ames - 1650", "Jo Ames"),
    ],
)
def test_a_rating_after_other_brackets_or_a_dash(cell, name):
    assert Read("White,Black,Result", f"{cell},Al Bose (1700),1-0").ratings == {name: 1650, "Al Bose": 1700}


@pytest.mark.parametrize("cell", ["Jo Ames (502)", "chess king 777"])
def test_a_rare_low_number_is_asked_about(cell):
    read = Read("White,Black,Result", f"Al Bose,{cell},1-0", "Di Cole,Al Bose,0-1")
    assert (read.ratings, [code for code, _ in read.questions]) == ({}, ["unused-column"])


def test_a_rare_low_number_beside_a_rating_is_one_too():
    read = Read("White,Black,Result", "Jo Ames 1650,Al Bose,1-0", "Di Cole 950,Ed Dunn,0-1")
    assert (read.ratings, read.doubts) == ({"Jo Ames": 1650, "Di Cole": 950}, [])


def test_rare_numbers_of_which_one_may_be_a_year_are_asked_about():
    rows = ["White,Black,Result", "Jo Ames (1950),Al Bose,1-0", "Di Cole (1700),Ed Dunn,0-1"]
    assert [code for code, _ in Read(*rows).questions] == ["unused-column"]
    assert Read(*rows, also_read=("numbers in names",)).ratings == {"Jo Ames": 1950, "Di Cole": 1700}


def test_the_numbered_rows_of_a_simul_are_one_players():
    assert bare_names(["1. Ames", "2. Ames", "Bose", "Cole"]) == ["Ames", "Ames", "Bose", "Cole"]


def test_a_number_before_a_name_stays_in_it_unless_it_is_a_rating():
    assert Read("White,Black,Result", "117 Jo Ames,102 Al Bose,1-0").names == ["117 Jo Ames", "102 Al Bose"]


def test_low_numbers_may_change_from_game_to_game():
    read = Read("White,Black,Result", "Jo Ames (150),Al Bose (140),1-0", "Al Bose (138),Jo Ames (152),0-1")
    assert read.played == [("Jo Ames", "Al Bose", 1), ("Al Bose", "Jo Ames", 0)]


def test_ratings_under_the_names_settle_what_the_numbers_in_them_are():
    read = Read("No,Name,R1", "1,101 Jo Ames,W2", ",1600,", "2,102 Al Bose,L1", ",1500,")
    assert (list(read.ratings.values()), read.doubts) == ([1600, 1500], [])
