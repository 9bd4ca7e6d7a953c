"""What is read, and what is asked, where a sheet has more than the table that one layout knows."""

import pytest

from tests.readers.disguises import unordered
from tests.readers.reading import Read
from tests.readers.workbooks import xlsx

HEADED = ["No,Name,1,2,3,Pts", "1,Ames,x,1,0,1", "2,Bose,0,x,½,0.5", "3,Cole,1,½,x,1.5"]
BY_INITIALS = [
    "Juniors,ED,IE,KF,LG",
    "Ed Dunn,x,1,1,½",
    "Io Eze,0,x,0,1",
    "Kay Fox,0,1,x,1",
    "Li Gray,½,0,0,x",
]
GAMES = [("Ames", "Bose", 1), ("Ames", "Cole", 0), ("Bose", "Cole", 0.5)]
JUNIORS = [
    ("Ed Dunn", "Io Eze", 1),
    ("Ed Dunn", "Kay Fox", 1),
    ("Ed Dunn", "Li Gray", 0.5),
    ("Io Eze", "Kay Fox", 0),
    ("Io Eze", "Li Gray", 1),
    ("Kay Fox", "Li Gray", 1),
]


@pytest.mark.parametrize("lines", [[*HEADED, "", *BY_INITIALS], [*BY_INITIALS, "", *HEADED]])
def test_a_section_with_another_header_is_read_too(lines):
    read = Read(*lines)
    assert (unordered(read.played), read.doubts) == (unordered(GAMES + JUNIORS), [])


def test_a_section_between_two_headed_ones_is_read_too():
    last = ["No,Name,1,2", "1,Hall,x,1", "2,Ito,0,x"]
    to_the_right = (f",,,,,,{line}" for line in BY_INITIALS)
    read = Read(*HEADED, "", *to_the_right, "", *last)
    assert (unordered(read.played), read.doubts) == (unordered([*GAMES, *JUNIORS, ("Hall", "Ito", 1)]), [])


def test_a_crosstable_beside_a_list_is_not_lost():
    games = ["White,Black,Result", *(f"Ames,{other},1-0" for other in ("Bose", "Cole", "Hall", "Ito"))]
    read = Read(*map("{},,{}".format, games, BY_INITIALS))
    assert (read.played, read.doubts) == (JUNIORS, [("unread-games", "row 2")])


@pytest.mark.parametrize("form", ["{0},,{1}", "{1},,{0}"])
def test_a_section_at_the_side_is_read_too(form):
    seniors = [f"{HEADED[0][:-4]},4", "1,Ames,x,1,0,", "2,Bose,0,x,½,", "3,Cole,1,½,x,1", "4,Hall,,,0,x"]
    read = Read(*map(form.format, seniors, BY_INITIALS))
    assert (unordered(read.played), read.doubts) == (unordered([*GAMES, ("Cole", "Hall", 1), *JUNIORS]), [])


def test_play_offs_under_a_crosstable_are_a_question():
    lines = [*HEADED, "", "Play-off", "Bose - Ames 1-0"]
    assert (Read(*lines).played, Read(*lines).doubts) == (GAMES, [("unread-games", "row 7")])
    assert Read(*lines, also_read=("list",)).played == [*GAMES, ("Bose", "Ames", 1)]


def test_pairings_that_the_crosstable_has_count_once():
    read = Read(*HEADED, "", "Round 1", "Bose - Ames 0-1")
    assert (read.played, read.doubts) == (GAMES, [])


def test_standings_and_prizes_are_no_further_games():
    standings = ["Pos,Name,Games,Pts", "1,Cole,2,1.5", "2,Ames,2,1", "3,Bose,2,0.5"]
    read = Read(*HEADED, "", *standings, "", "1st,Cole,£20", "2nd,Ames,£10")
    assert (read.played, read.doubts) == (GAMES, [])


def test_a_crosstable_with_only_faults_is_not_lost_above_a_list():
    assert Read("No,Name,R1", "1,Ames,W2", "2,Bose,W1", "", "White,Black,Result", "Cole,Dunn,0-1").questions


def test_a_typed_game_above_a_crosstable_that_ends_the_sheet():
    rows = [["Cole - Dunn 1-0"], ["Open"], ["No", "Name", "R1"], [1, "Ames", "2w1"], [2, "Bose", "1b0"]]
    read = Read(xlsx({"Open": rows}))
    assert (read.played, read.questions) == ([("Ames", "Bose", 1)], [("unread-games", "row 1")])
