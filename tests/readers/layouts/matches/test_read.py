import pytest

from tests.readers.reading import Read

BOARDS = [("Ames", "Bose", 1), ("Cole", "Dunn", 0.5)]


@pytest.mark.parametrize(
    "text",
    [
        "Bd,Ash,Result,Birch|1,Ames,1-0,Bose|2,Cole,½-½,Dunn",
        "Board,Home,Result,Away|1,Ames,1-0,Bose|2,Cole,½-½,Dunn|,Ash,1½-½,Birch",
        "Home,Away,Result|Ames,Bose,1-0|Cole,Dunn,½-½|Ash,Birch,1.5-0.5",
        "Ash v Birch|Ash,Result,Birch|Ames,1-0,Bose|Cole,½-½,Dunn|Ash,1½-½,Birch",
        "Board,Ash,,,,Birch|1,Ames,1,-,0,Bose|2,Cole,0.5,-,0.5,Dunn|,Total,1.5,-,0.5,",
        "Board,Home,Score,Away,Score|1,Ames,1,Bose,0|2,Cole,0.5,Dunn,0.5|,Total,1.5,,0.5",
        "Bo.,1,Ash,Rtg,-,4,Birch,Rtg,1½:½|1.1,GM,Ames,2500,-,IM,Bose,2400,1 - 0|1.2,,Cole,0,-,,Dunn,0,½ - ½",
        ",Ash,1½-½,Birch|1,Ames,1-0,Bose|2,Cole,½-½,Dunn",
        "Board,Home,Result,Away|,Ash,1½-½,Birch|1,Ames,1-0,Bose|2,Cole,½-½,Dunn",
        "Bd,Ash,V,Birch|1,Ames,1-0,Bose|2,Cole,½-½,Dunn|3,Eze,1-0,N.N.|4,,,|,Match score,2½-½,",
        "Bd,Ash,Result,Birch|1,Ames,1-0,Bose|2,Cole,½-½,Dunn|,Total,2026-03-01,",
    ],
)
def test_the_boards_are_games_and_the_teams_no_players(text):
    read = Read(*text.split("|"))
    assert (read.played, read.doubts) == (BOARDS, [])
    assert set(read.names) <= {"Ames", "Bose", "Cole", "Dunn", "Eze"}
    assert not read.tables.games.coloured.any()


def test_each_match_has_the_date_of_its_caption_under_one_header_or_several():
    first = ["Ash v Birch on 7 October 2026 in the library", "1,Ames,1-0,Bose", ",Ash,1-0,Birch"]
    second = ["Birch v Ash on 21 October 2026 in the library", "1,Bose,0-1,Ames", ",Birch,0-1,Ash"]
    header = "Board,Home,Result,Away"
    for lines in ([header, *first, *second], [first[0], header, *first[1:], second[0], header, *second[1:]]):
        read = Read(*lines)
        assert read.played == [("Ames", "Bose", 1), ("Bose", "Ames", 0)]
        assert (read.days, read.doubts) == (["2026-10-07", "2026-10-21"], [])


def test_a_round_and_its_date_hold_for_all_its_matches():
    read = Read(
        *("Round 2 on 2026/03/14", "Bd,Ash,Result,Birch", "1,Ames,1-0,Bose"),
        *("Bd,Elm,Result,Fir", "1,Cole,½-½,Dunn"),
    )
    assert (read.played, read.rounds, read.days) == (BOARDS, [2, 2], ["2026-03-14"] * 2)


def test_the_result_is_the_home_players_whatever_the_colour():
    read = Read("Board,Rating,Ash,V,Birch,Rating", "1 (B),2041 (2024),Ames,1 - 0,Bose,0000 ()")
    assert (read.played, read.ratings, read.doubts) == ([("Bose", "Ames", 0)], {"Ames": 2041, "Bose": 0}, [])


def test_a_total_that_the_boards_do_not_give_is_asked_about():
    read = Read("Bd,Ash,Result,Birch", "1,Ames,1-0,Bose", "2,Cole,½-½,Dunn", ",Total,½-1½,")
    assert (read.played, read.doubts) == (BOARDS, [("points-differ", "C4")])


@pytest.mark.parametrize("result", ["1-O", "2-0"])
def test_a_mistyped_board_is_an_error_and_no_total(result):
    read = Read("Bd,Ash,Result,Birch", "1,Ames,1-0,Bose", f"2,Cole,{result},Dunn")
    assert read.errors == [("bad-result", "C3")]


def test_a_caption_may_name_the_two_players_of_a_match():
    assert len(Read("Ames v Bose", "Home,Result,Away", "Ames,1-0,Bose", "Bose,1-0,Ames").played) == 2


def test_games_above_the_first_header_are_asked_about():
    read = Read("1,Cole,½-½,Dunn", "", "Bd,Ash,Result,Birch", "1,Ames,1-0,Bose")
    assert read.doubts == [("unread-games", "row 1")]


def test_fixtures_are_not_games():
    read = Read("Home,Result,Away", "Ash,2½-1½,Birch", "Elm,3-1,Fir")
    assert read.errors == [("no-games", "")]
    assert "match cards" in read.text


def test_a_season_longer_than_the_rows_that_are_searched_for_a_header():
    read = Read(*["Bd,Ash,Result,Birch", "1,Ames,1-0,Bose", "2,Cole,½-½,Dunn", ",Total,1½-½,"] * 100)
    assert (read.played, read.doubts) == (BOARDS * 100, [])


def test_a_caption_with_the_teams_in_the_other_order_is_asked_about():
    assert Read("Birch v Ash", "Bd,Ash,Result,Birch", "1,Ames,1-0,Bose").doubts == [("result-side", "row 2")]


@pytest.mark.parametrize("date", ["21/10/26", "46316"])
def test_a_date_in_a_cell_of_the_caption(date):
    assert Read(f"Ash v Birch,,,{date}", "Bd,Ash,Result,Birch", "1,Ames,1-0,Bose").days == ["2026-10-21"]


@pytest.mark.parametrize(
    "rows",
    [
        ["Ames,Bose,2-0", "Cruz,Dahl,1-0"],
        ["Ames,Bose,2-7", "Cruz,Dahl,1-0", "Egan,Foss,0-1"],
        ["Ames,Bose,1-0", "Ames,Cruz,1-0", "Bose,Dahl,2-0"],
    ],
)
def test_a_mistyped_game_is_not_taken_for_the_score_of_a_match(rows):
    assert [code for code, _ in Read("\n".join(["White,Black,Result", *rows])).doubts] == ["bad-result"]
