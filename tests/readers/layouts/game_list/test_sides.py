"""Lists of player, opponent and result."""

import pytest

from tests.readers.reading import Read

HEADER = "Round,Player,Opponent,Colour,Result"


@pytest.mark.parametrize(
    ("ames", "bose"), [("W", "L"), ("1-0", "0-1"), ("0-1", "0-1"), ("black", "black")], ids=str
)
def test_the_two_rows_show_whose_score_comes_first(ames, bose):
    read = Read(HEADER, f"1,Ames,Bose,B,{ames}", f"1,Bose,Ames,W,{bose}")
    assert (read.played, read.doubts, read.notes) == ([("Bose", "Ames", 0)], [], [("both-sides", "")])


def test_with_colours_switched_off_the_players_score_comes_first():
    assert Read(HEADER, "1,Ames,Bose,B,1-0", columns=["colour=none"]).played == [("Ames", "Bose", 1)]


def test_rows_that_disagree():
    read = Read(HEADER, "1,Ames,Bose,W,W", "1,Bose,Ames,B,L", "2,Ames,Bose,W,W", "2,Bose,Ames,B,D")
    assert (read.played, read.questions) == ([("Ames", "Bose", 1)], [("not-mirrored", "E4")])


def test_a_row_with_no_mirror_may_be_a_misspelling():
    read = Read(HEADER, "1,Ames,Bose,W,W", "1,Bose,Ames,B,L", "2,Ames,Cole,W,W", "2,Coal,Ames,B,L")
    assert (len(read.played), read.doubts) == (3, [("maybe-both-sides", "E5")])


def test_two_rows_with_white_are_two_games():
    read = Read(HEADER, "1,Ames,Bose,W,D", "1,Bose,Ames,W,D")
    assert (read.played, read.findings) == ([("Ames", "Bose", 0.5), ("Bose", "Ames", 0.5)], [])


def test_a_list_of_pairings_is_not_halved_unless_told():
    lines = ["Player 1,Player 2,Result", "Ames,Bose,0.5", "Bose,Ames,0.5"]
    assert (len(Read(*lines).played), Read(*lines).doubts) == (2, [("maybe-both-sides", "")])
    assert (len(Read(*lines, layout="games").played), Read(*lines, layout="games").doubts) == (2, [])
    assert len(Read(*lines, layout="both-sides").played) == 1


def test_each_player_keeps_the_rating_of_their_own_row(elobatch, write):
    path = write("games.csv", "Player,Rating,Opponent,Result", "Ames,1900,Bose,D", "Bose,1700,Ames,D")
    rows = elobatch("rate", path, "--write", "none", "--format", "csv").rows
    # 20 x (0.5 - 1 / (1 + 10^(-200/400))) = -5.19
    assert {row["name"]: row["new_rating"] for row in rows} == {"Ames": "1895", "Bose": "1705"}


def test_an_opponent_with_no_rating_column_is_not_called_unrated():
    assert Read("Player,Rating,Opponent,Result", "Ames,1900,Bose,W").ratings == {"Ames": 1900}
