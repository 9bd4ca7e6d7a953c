import pytest

import batch
from tests.readers.reading import Read

GAMES = [("Ames", "Bose", 1), ("Ames", "Cole", 0), ("Bose", "Cole", 0.5)]


def grid(text, **hints):
    return Read(*text.split("|"), **hints)


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,1,2,3|1,Ames,*,1,0|2,Bose,0,*,½|3,Cole,1,½,*",
        "No,Name,1,2,3|1,Ames,,1-0,0-1|2,Bose,0-1,,½-½|3,Cole,1-0,½-½,",
        "No,Name,1,2,3|1,Ames,x,1w,0b|2,Bose,0b,x,½w|3,Cole,1w,½b,x",
        ",Name,A,B,C|A,Ames,x,W,L|B,Bose,L,x,D|C,Cole,W,D,x",
        ",Ames,Bose,Cole|Ames,x,1,0|Bose,0,x,0.5|Cole,1,0.5,x",
        "No,Name,1,2,3|3,Ames,0,1,*|2,Bose,½,*,0|1,Cole,*,½,1",
        "No,Name,1,2,3|1,Ames,x,1,0|2,Bose,x,x,½|3,Cole,x,x,x",
        "Nr.,Teilnehmer,1,2,3,4|1.,Ames,**,1,0,+|2.,Bose,0,**,r,+|3.,Cole,1,r,**,+|4.,spielfrei,-,-,-,**",
    ],
)
def test_ways_to_write_a_grid(text):
    assert (grid(text).played, grid(text).doubts) == (GAMES, [])


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("No,Name,1,2,3|1,Ames,*,1,0|2,Bose,0,*,x|3,Cole,1,x,*", "signs-as-results"),
        ("No,Name,1,2,3|1,Ames,*,+,-|2,Bose,-,*,=|3,Cole,+,=,*", "signs-as-results"),
        ("No,Name,1,2,3|1,Ames,*,1,0|2,Bose,0,*,02-Jan|3,Cole,1,½,*", "excel-changed-result"),
    ],
)
def test_guesses_are_not_silent(text, code):
    assert (grid(text).played, [found for found, _ in grid(text).doubts]) == (GAMES, [code])


@pytest.mark.parametrize(
    "text",
    [
        "No,Name,1,2|1,Ames,x,1½|2,Bose,0½,x",
        "No,Name,1,2|1,Ames,x,1 ½|2,Bose,½ 0,x",
        "No,Name,1,,2,|1,Ames,x,x,1,0.5|2,Bose,0,0.5,x,x",
        "No,Name,1,2|1,Ames,x,1|,,x,½|2,Bose,0,x|,,½,x",
    ],
)
def test_double_rounds(text):
    assert (grid(text).played, grid(text).doubts) == ([("Ames", "Bose", 1), ("Ames", "Bose", 0.5)], [])


def test_a_leading_zero_that_excel_dropped():
    read = grid("No,Name,1,2|1,Ames,x,10|2,Bose,1,x")
    assert read.played == [("Ames", "Bose", 1), ("Ames", "Bose", 0)]
    assert read.doubts == [("excel-changed-result", "C3")]


def test_forfeits_and_holes():
    read = grid("No,Name,1,2,3|1,Ames,*,1,+|2,Bose,0,*,|3,Cole,-,,*")
    assert (read.played, read.unrated, read.doubts) == ([("Ames", "Bose", 1)], [("forfeit", "Ames", 1)], [])


@pytest.mark.parametrize("diagonal", ["-", "X", "*"])
def test_us_letters_with_a_forfeit(diagonal):
    read = grid(f"No,Name,1,2,3|1,Ames,{diagonal},W,X|2,Bose,L,{diagonal},D|3,Cole,F,D,{diagonal}")
    assert (read.played, read.unrated, read.doubts) == (GAMES[::2], [("forfeit", "Ames", 1)], [])


@pytest.mark.parametrize("note", [" (d)", "R", "K", " def"])
def test_a_note_after_a_result_is_a_forfeit_and_no_second_game(note):
    read = grid(f"No,Name,1,2,3|1,Ames,x,1,1{note}|2,Bose,0,x,½|3,Cole,0{note},½,x")
    assert (read.played, read.unrated, read.doubts) == (GAMES[::2], [("forfeit", "Ames", 1)], [])


def test_a_result_with_a_star_is_not_rated_unasked():
    read = grid("No,Name,1,2,3|1,Ames,x,1,1*|2,Bose,0,x,½|3,Cole,0*,½,x")
    assert (read.played, read.errors) == (GAMES[::2], [("bad-result", "E2"), ("bad-result", "C4")])


@pytest.mark.parametrize(("mark", "second"), [("r", [("Ames", "Bose", 0.5)]), ("*", [])])
def test_in_a_double_round_the_second_mark_is_a_game(mark, second):
    read = grid(f"No,Name,1,2,3|1,Ames,x,1 {mark},1 1|2,Bose,0 {mark},x,|3,Cole,0 0,,x")
    assert (read.played, read.doubts) == ([("Ames", "Bose", 1), *second, *[("Ames", "Cole", 1)] * 2], [])


def test_colours_alone_are_a_game_that_is_yet_to_be_played():
    read = grid("No,Name,1,2,3|1,Ames,x,1,w|2,Bose,0,x,½|3,Cole,b,½,x")
    assert (read.played, read.doubts) == (GAMES[::2], [])


@pytest.mark.parametrize(("answer", "scores"), [("columns", [2, 0.5, 0.5]), ("rows", [0, 1.5, 1.5])])
def test_totals_only_under_the_columns_are_a_question(write, answer, scores):
    lines = ["No,Name,1,2,3", "1,Ames,x,0,0", "2,Bose,1,x,½", "3,Cole,1,½,x", ",Total,2,0.5,0.5"]
    event = write("event.csv", *lines)
    with pytest.raises(batch.InputError) as stopped:
        batch.rate(event, guess=True)
    (asked,) = (finding for finding in stopped.value.findings if finding.is_open)
    changes = batch.rate(event, answers={asked.id: answer}).changes
    assert changes.sort_values("name").score.tolist() == scores


def test_sums_under_the_columns_are_no_doubt_beside_totals_of_the_rows():
    read = grid("No,Name,1,2,3,Pts|1,Ames,x,1,0,1|2,Bose,0,x,½,0.5|3,Cole,1,½,x,1.5|,Total,1,1.5,0.5,3")
    assert (read.played, read.doubts) == (GAMES, [])


def test_each_game_may_be_told_once_in_either_half():
    read = grid("No,Name,1,2,3|1,Ames,x,1,|2,Bose,,x,½|3,Cole,1,,x")
    assert (read.played, read.doubts) == (GAMES, [])


def test_the_totals_check_a_grid_that_tells_each_game_once():
    read = grid("No,Name,1,2,3,Total|1,Ames,x,0,1,2|2,Bose,,x,1,1|3,Cole,,,x,0")
    assert read.doubts == [("points-differ", "D2")]


def test_two_grids_headed_by_names():
    group = ",{0},{1},{2}|{0},x,1,0|{1},0,x,½|{2},1,½,x"
    read = grid(f"Top|{group.format('Ames', 'Bose', 'Cole')}||Rest|{group.format('Dunn', 'Eze', 'Fox')}")
    assert read.sections == ["Top", "Rest"]
    assert read.played == [*GAMES, ("Dunn", "Eze", 1), ("Dunn", "Fox", 0), ("Eze", "Fox", 0.5)]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("1,Ames,*,1|2,Bose,½,*", ("not-mirrored", "D2")),
        ("1,Ames,*,1|2,Bose,,*", ("not-mirrored", "D2")),
        ("1,Ames,1,1|2,Bose,0,*", ("self-paired", "C2")),
        ("1,Ames,*,1|2,Bose,o,*", ("bad-result", "C3")),
    ],
)
def test_errors_name_their_cell(rows, fault):
    assert grid(f"No,Name,1,2|{rows}").doubts == [fault]


def test_layout_settles_rounds_that_are_a_grid():
    text = "No,Name,R1,R2,R3|1,Ames,,1,0|2,Bose,0,,½|3,Cole,1,½,"
    assert (grid(text).played, grid(text, layout="grid").played) == ([], GAMES)


def test_groups_under_one_header_with_a_small_one_that_plays_twice():
    read = Read(
        "Naam;1;2;3;4;;",
        "Ames;;1;1;1;1;Eerste",
        "Bose;0;;1;1;2;",
        "Cole;0;0;;1;3;",
        "Dunn;0;0;0;;4;",
        "Eze;;1;;0.5;1;Tweede",
        "Fox;0;;0.5;;2;",
    )
    assert read.sections == ["Eerste", "Tweede"] and not read.doubts
    assert len(read.played) == 8 and read.played[6:] == [("Eze", "Fox", 1), ("Eze", "Fox", 0.5)]


@pytest.mark.parametrize(
    "text",
    [
        ",JA,AB,DC|Jo Ames,x,1,0|Al Bose,0,x,½|Di Cole,1,½,x",
        ",Ames,Bose,Cole|Jo Ames,x|Al Bose,0,x|Di Cole,1,½,x",
        ",Jo,Al,Di|Jo Ames,,Jo Ames,Cole|Al Bose,,,Draw|Di Cole",
        ",Jo,Al,Di|Jo Ames,x,1,0|Al Bose,0,x,½|Di Cole,1,½,x||Pos,Name,W,D|1,Di Cole,1,1|2,Jo Ames,1,0",
    ],
)
def test_players_may_go_by_a_part_of_their_names(text):
    games = [("Jo Ames", "Al Bose", 1), ("Jo Ames", "Di Cole", 0), ("Al Bose", "Di Cole", 0.5)]
    assert (grid(text).played, grid(text).doubts) == (games, [])


@pytest.mark.parametrize("mark", "+-")
def test_a_mark_between_two_games(mark):
    read = grid("No,Name,1,2,3|1,Ames,x,1_1,½_½|2,Bose,0_0,x,1_0|3,Cole,½_½,0_1,x".replace("_", mark))
    assert ([score for *_, score in read.played], read.doubts) == ([1, 1, 0.5, 0.5, 1, 0], [])


@pytest.mark.parametrize(("total", "is_proved"), [("2", True), ("1", False)])
def test_totals_prove_that_facing_cells_are_two_games(total, is_proved):
    read = grid(f"No,Name,1,2,3,Pts|1,Ames,x,1,1,2.5|2,Bose,1,x,0,1.5|3,Cole,½,½,x,{total}")
    assert (not read.doubts) == is_proved
    assert not is_proved or [score for *_, score in read.played] == [1, 0, 1, 0.5, 0, 0.5]


def test_a_walkover_is_no_game():
    read = grid("No,Name,1,2,3|1,Ames,x,1 wo,0|2,Bose,0 w/o,x,½|3,Cole,1,½,x")
    assert (read.played, read.doubts) == (GAMES[1:], [])


def test_a_winners_name_that_fits_both_players_is_not_guessed():
    read = grid("No,Name,1,2,3|1,Jo Ames,x,Ames,0|2,Al Ames,,x,½|3,Di Cole,1,½,x")
    assert (len(read.played), read.errors) == (2, [("bad-result", "D2")])


def test_a_legend_of_colours_does_not_double_cells_of_two_games():
    read = grid("White and Black|No,Name,1,2,3|1,Ames,x,1 0,1 ½|2,Bose,1 0,x,0 0|3,Cole,½ 0,1 1,x")
    assert [score for *_, score in read.played] == [1, 0, 1, 0.5, 0, 0]
