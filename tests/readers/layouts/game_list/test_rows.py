"""What the captions among a list's games say about them."""

import pytest

from tests.readers.reading import Read

HEADER = "White,Black,Result"
FIRST = "Ames,Bose,1-0"
SECOND = "Bose,Cole,½-½"
GAMES = [("Ames", "Bose", 1), ("Bose", "Cole", 0.5)]
DAYS = ["2026-03-14", "2026-04-18"]


@pytest.mark.parametrize(
    "caption", ["Pairings of round {}", "Results from round {}", "Ergebnisse der {}. Runde", "Round,{}"]
)
def test_a_caption_gives_its_round_in_any_words(caption):
    read = Read(HEADER, caption.format(1), FIRST, caption.format(2), SECOND)
    assert (read.played, read.rounds, read.unrated, read.doubts) == (GAMES, [1, 2], [], [])


@pytest.mark.parametrize(
    "captions",
    [
        ("14 March 2026", "18 April"),
        ("14/03/26", "18/04/26"),
        ("14th of March 2026", "April 18 2026"),
        ("Date:,2026-03-14", "Date:,2026-04-18"),
        ("Round 1,14 March 2026", "Round 2,18 April 2026"),
        ("Results of the club night on 14 March 2026", "Results of the club night on 18 April 2026"),
    ],
)
def test_a_caption_gives_its_date_in_any_words(captions):
    read = Read(HEADER, captions[0], FIRST, captions[1], SECOND)
    assert (read.played, read.days, read.unrated, read.doubts) == (GAMES, DAYS, [], [])


@pytest.mark.parametrize(
    "remarks",
    [
        ["Dunn has a bye in round 3"],
        ["Next round 18 April 2026"],
        ["One game was put off until 18 April 2026", "One game was put off until 25 April 2026"],
    ],
)
def test_a_remark_about_another_round_or_day_is_no_caption(remarks):
    read = Read(HEADER, "Round 1 on 14 March 2026", FIRST, *remarks, SECOND)
    assert (read.rounds, read.days) == ([1, 1], ["2026-03-14"] * 2)


def test_a_board_and_a_first_name_are_no_date():
    read = Read(f"Board,{HEADER}", "14 March 2026", f"1,{FIRST}", "2,Jan Novak,,bye", f"3,{SECOND}")
    assert read.days == ["2026-03-14"] * 2


def test_games_under_defaults_are_a_question():
    assert Read(HEADER, FIRST, "Defaults", "Cole,Dunn,1-0").questions == [("set-aside", "row 3")]


def test_results_beside_the_list_are_a_question_even_if_they_are_the_same():
    read = Read(HEADER, f"{FIRST},,,Dunn v Eze,1-0", f"{SECOND},,,Fox v Gray,½-½")
    assert read.questions == [("unread-games", "G1")]


def test_a_caption_takes_its_year_from_the_name_of_the_file_unless_that_puts_it_later():
    rows = [HEADER, "20 December", FIRST, "10 January", SECOND]
    assert Read(*rows, file="ladder-2026-01.csv").days == ["2025-12-20", "2026-01-10"]
    assert "2026-12-20" not in Read(*rows, file="ladder-2026-07.csv").days


def test_a_label_is_no_player():
    read = Read(HEADER, FIRST, 'Absent:,"Eze, Fox"')
    assert (read.names, read.doubts) == (["Ames", "Bose"], [])


def test_a_ditto_mark_repeats_the_cell_above():
    rows = ["2026-03-07,Ames,Bose,1", "2026-03-07,Cole,Dunn,0", "2026-04-04,Ames,Cole,1", "ditto,Bose,Dunn,0"]
    assert Read(f"Date,{HEADER}", *rows).days == ["2026-03-07"] * 2 + ["2026-04-04"] * 2
