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
        "Bd,Ash,Birch,Winner|1,Ames,Bose,Ash|2,Cole,Dunn,Draw",
        "Bd,Ash,Form,Result,Birch,Form|1,Ames,Year 7,1-0,Bose,Year 8|2,Cole,Year 7,½-½,Dunn,Year 9",
        "Bd,Home,Away,Result|1,Ames,Bose,H|2,Cole,Dunn,D",
        ",Ash,,Birch|1,Ames,1-0,Bose|2,Cole,½-½,Dunn|,,1½-½,",
        "Ash v Birch|1,Ames,1900,1-0,Bose,1800|2,Cole,,½-½,Dunn,|,Ash,,1½-½,Birch",
        "Bd,Ash,Result,Birch|1,Ames (c),1-0,Bose|2,Cole,½-½,Dunn|3,Eze,1-0,Board conceded",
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
    assert (read.played, read.doubts) == (BOARDS * 100, [("repeated-row", "C6")])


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


def test_the_boards_numbers_are_not_taken_for_scores():
    read = Read("Bd,Home,,,Away", "1,Ames,0,1,Bose", "2,Cole,1,0,Dunn", "3,,,,", ",,1,1,", "Ash v Birch")
    assert read.played == [("Ames", "Bose", 0), ("Cole", "Dunn", 1)]


def test_a_total_of_one_game_under_longer_names_of_the_teams():
    read = Read("Ash v Birch", "Bd,Home,Result,Away", "1,Ames,1-0,Bose", ",Ash School,1-0,Birch School")
    assert read.played == BOARDS[:1]


@pytest.mark.parametrize("header", ["Bd,Ash,V,Birch", "Bd,Name,Result,Name"])
def test_ratings_after_the_names(header):
    assert Read(header, "1 (W),Ames (1900),1-0,Bose (800)").ratings == {"Ames": 1900, "Bose": 800}


def test_colours_and_titles_in_columns_with_no_header():
    read = Read("2,,Ash,2100,1½-½,Birch,2000", "1,w,Ames,f 2200,1-0,Bose,2050", "2,b,Cole,2000,½-½,Dunn,1950")
    assert (read.played, read.ratings["Ames"]) == ([("Ames", "Bose", 1), ("Dunn", "Cole", 0.5)], 2200)


@pytest.mark.parametrize(
    ("above", "day"),
    [
        ("21 Oct 2026,Ash,Result,Birch", "2026-10-21"),
        ("Ash v Birch - 21/10/26|Bd,Ash,Result,Birch", "2026-10-21"),
        ("Division 2 Autumn 2026|Bd,Ash,Result,Birch", ""),
    ],
)
def test_where_a_match_has_its_date(above, day):
    read = Read(*above.split("|"), "1,Ames,1-0,Bose", "2,Cole,½-½,Dunn")
    assert (read.days, read.doubts) == ([day, day], [])


def test_a_remark_beside_one_match_does_not_make_it_another_event():
    read = Read("Bd,Ash,Result,Birch", "1,Ames,1-0,Bose,late", "Bd,Elm,Result,Fir", "1,Cole,½-½,Dunn")
    assert (read.played, read.sections) == (BOARDS, [""])


def test_a_column_given_by_its_letter_beside_a_date_in_the_caption():
    lines = ("Ash v Birch,,,,,,,,21 October 2026", "Bd,Ash,Result,Birch,Level", "1,Ames,1-0,Bose,1800")
    read = Read(*lines, columns=["opponent_rating=E"])
    assert (read.days, read.ratings) == (["2026-10-21"], {"Bose": 1800})


@pytest.mark.parametrize(("score", "is_the_total"), [("1½-½", True), ("2-0", False)])
def test_an_unmarked_last_row_is_the_total_only_if_the_boards_add_up_to_it(score, is_the_total):
    read = Read("Home,Away,Result", "Ames,Bose,1-0", "Cole,Dunn,½-½", f"Eze,Fox,{score}")
    assert (read.played, read.errors) == (BOARDS, [] if is_the_total else [("bad-result", "C4")])


def test_a_draw_in_words_beside_a_v_is_no_header():
    read = Read("Home,,Away,Result", "Ames,v,Bose,1-0", "Cole,v,Dunn,draw", "Eze,v,Fox,1-0")
    assert (read.played, read.doubts) == ([*BOARDS, ("Eze", "Fox", 1)], [])


def test_each_match_may_be_headed_by_its_score_alone():
    read = Read(
        "Ash,1½-½,Birch", "Ames,1-0,Bose", "Cole,½-½,Dunn", "", "Elm,2-0,Fir", "Eze,1-0,Fox", "Gray,1-0,Hill"
    )
    assert (read.played, read.doubts) == ([*BOARDS, ("Eze", "Fox", 1), ("Gray", "Hill", 1)], [])


def test_a_remark_far_down_a_long_match_is_asked_about():
    boards = [f"{number},Ames {letter},1-0,Bose {letter}" for number, letter in enumerate("abcdefghijklm", 1)]
    assert Read("Bd,Ash,Result,Birch", *boards, "14,Cole,1-0,Dunn,void").doubts == [("remark", "E15")]


def test_dates_under_the_cards_are_asked_about():
    cards = [
        *("Board,Ash,Result,Birch", "1,Ames,1-0,Bose", "2,Cole,0-1,Dunn", ",Total,1-1,", "30 March 2026", ""),
        *("Board,Elm,Result,Oak", "1,Eze,1-0,Fox", "2,Gray,1-0,Hale", ",Total,2-0,", "6 April 2026"),
    ]
    read = Read(*cards)
    assert read.days == ["2026-03-30"] * 2 + ["2026-04-06"] * 2
    assert read.questions == [("undated-games", "row 5")]
    assert Read(*cards, also_read=("dates above",)).days[2:] == ["2026-03-30"] * 2


def test_teams_with_their_mean_ratings():
    card = ["111,w,Jo Ames,1900,1 - 0,Al Bose,1800", "112,b,Di Cole,1700,1 - 0,Ed Dunn,1600", ",,,,2 - 0"]
    read = Read(",,Ash,1800,v,Birch,1700", *card)
    assert (read.played, read.doubts) == ([("Jo Ames", "Al Bose", 1), ("Ed Dunn", "Di Cole", 0)], [])


@pytest.mark.parametrize(
    "top",
    [
        ["Board,Ash A,Result,Birch B"],
        ["Ash A v Birch B 14 March 2026", "Board,Home,Result,Away"],
        ["Ash A v Birch B"],
    ],
)
def test_a_teams_name_on_a_board_is_asked_about(top):
    read = Read(*top, "1,Jo Ames,1-0,Al Bose", "2,Di Cole,1-0,Birch B", ",Total,2-0,")
    assert read.questions == [("odd-name", f"row {len(top) + 2}")]
    assert (read.played, read.names) == ([("Jo Ames", "Al Bose", 1)], ["Jo Ames", "Di Cole", "Al Bose"])


def test_the_giver_of_a_simul_is_no_team():
    read = Read(
        "Ames v The Club", "Board,Home,Result,Away", "1,Ames,0-1,Bose", "2,Ames,1-0,Cole", ",Total,1-1,"
    )
    assert (read.played, read.questions) == ([("Ames", "Bose", 0), ("Ames", "Cole", 1)], [])


def test_a_match_of_two_players_has_their_names_on_its_boards():
    read = Read("Ames v Bose", "Game,Home,Result,Away", "1,Ames,1-0,Bose", "2,Ames,½-½,Bose", ",Total,1½-½,")
    assert (read.played, read.questions) == ([("Ames", "Bose", 1), ("Ames", "Bose", 0.5)], [])
