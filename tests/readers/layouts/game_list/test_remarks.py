"""Columns beside the result: marks against rating a game, winners, dates left blank, and codes."""

import pytest

from tests.readers.reading import Read

GAMES = ("Jo Ames,Al Bose,1-0", "Di Cole,Ed Dunn,0-1", "Flo Eze,Gus Fox,1-0")


def with_column(title, *cells):
    return Read(f"white,black,result,{title}", *map(",".join, zip(GAMES, cells, strict=True)))


@pytest.mark.parametrize(
    ("title", "usual", "odd"),
    [("Graded", "Yes", "No"), ("For rating", "1", "0"), ("Void", "", "x"), ("Not rated", "FALSE", "TRUE")],
)
def test_a_column_that_can_mean_one_thing_is_obeyed(title, usual, odd):
    read = with_column(title, usual, odd, usual)
    assert read.unrated == [("not_rated", "Di Cole", 0)] and not read.doubts


@pytest.mark.parametrize(
    ("title", "usual", "odd"),
    [
        ("Type", "Played", "Forfeit"),
        ("Unrated", "", "x"),
        ("Notes", "good game", "void"),
        ("", "", "cancelled"),
        ("Rated", "yes", "annulled"),
        ("Variant", "standard", "Chess960"),
        ("ECF rated", "Yes", "No"),
        ("Graded", "x", ""),
        ("Counts?", "", "no"),
        ("DWZ-Auswertung", "ja", "nein"),
        ("Válido para Elo", "sí", "no"),
        ("Forfeit", "", "Black"),
        ("No show", "", "x"),
        ("Type", "Played", "W.O."),
        ("Notes", "won on time forfeit", "should not be rated"),
        ("Bemerkung", "", "zählt nicht"),
        ("Opmerking", "", "niet gespeeld"),
        ("Remarque", "", "non jouée"),
        ("Observações", "", "não vale rating"),
    ],
)
def test_any_other_sign_loses_no_game_and_asks(title, usual, odd):
    read = with_column(title, usual, odd, usual)
    assert len(read.played) == 3 and read.doubts == [("remark", "D3")]


def test_one_remark_on_many_games_is_one_question():
    read = with_column("Type", "Friendly", "League", "Friendly")
    assert read.doubts == [("remark", "D2")] and "1 more game, by row: 4" in read.text


@pytest.mark.parametrize("cells", [("Time forfeit", "Normal", "Normal"), ("1500", "unrated", "1600")])
def test_words_that_say_nothing_against_a_game_ask_nothing(cells):
    assert "remark" not in dict(with_column("Other", *cells).doubts)


def test_a_column_of_time_controls_gives_the_speed():
    assert with_column("Time control", "15+10", "15+10", "3+2").events[0].time_control == "blitz and rapid"


@pytest.mark.parametrize("winner", ["Al Bose", "Bose", "draw", "Black"])
def test_a_winner_that_contradicts_the_result_is_a_question(winner):
    assert with_column("Winner", winner, "Ed Dunn", "").questions == [("not-mirrored", "D2")]


def test_a_winner_fills_in_a_blank_result():
    read = Read("white,black,result,winner", "Jo Ames,Al Bose,,Al Bose", "Di Cole,Ed Dunn,1-0,Di")
    assert read.played == [("Jo Ames", "Al Bose", 0), ("Di Cole", "Ed Dunn", 1)] and not read.doubts


def test_a_ladder_names_its_winners_by_any_part_that_fits_one():
    games = ("Jo Ames,Al Bose,Jo", "Jo Ames,Al Bose,Bose", "Jo Ames,Al Bose,Draw")
    assert [game[2] for game in Read("Challenger,Defender,Winner", *games).played] == [1, 0, 0.5]


@pytest.mark.parametrize("game", ["Jo Ames,Jo Bose,Jo", "Jo Ames,Drew Bose,Drew", "Jo Ames,Al White,White"])
def test_a_winner_that_could_mean_two_things_is_an_error(game):
    assert Read("Challenger,Defender,Winner", game).errors == [("bad-result", "C2")]


@pytest.mark.parametrize(
    ("next_day", "doubts"), [("2026-10-30", []), ("2026-11-06", [("undated-games", "D4")])]
)
def test_a_blank_date_is_that_above_and_asks_only_if_the_month_is_in_doubt(next_day, doubts):
    days = ("2026-10-02", "2026-10-02", "", next_day, "2026-12-04")
    read = Read("white,black,result,date", *map(",".join, zip(GAMES * 2, days, strict=False)))
    assert read.days[2] == "2026-10-02" and read.doubts == doubts


def test_a_league_has_the_home_result_first_and_codes_before_names():
    read = Read(
        "HomePlayer;Result;AwayPlayer;HPColour",
        "900000A Ames, Jo;1-0;900001B, Bose, Al;Black",
    )
    assert read.played == [("Bose, Al", "Ames, Jo", 0)] and not read.doubts
    assert sorted(read.entries.id) == ["900000A", "900001B"]


def test_whites_point_alone_is_the_result():
    read = Read("White Point,White Name,Black Name", "0.5,Jo Ames,Al Bose", "0,Jo Ames,Di Cole")
    assert [game[2] for game in read.played] == [0.5, 0]


@pytest.mark.parametrize(
    ("title", "usual", "odd"),
    [
        ("Paid", "yes", "no"),
        ("Notes", "", "postponed from 3 March"),
        ("Season", "2026", "2026"),
        ("Perf", "1900", "1750"),
    ],
)
def test_other_columns_ask_nothing(title, usual, odd):
    assert not with_column(title, usual, odd, usual).doubts


@pytest.mark.parametrize(
    ("title", "winner"), [("Sieger", "Weiß"), ("Vainqueur", "Di Cole"), ("Won by", "Cole")]
)
def test_a_winner_in_other_words_must_agree_too(title, winner):
    assert with_column(title, "", winner, "").questions == [("not-mirrored", "D3")]


def test_a_second_header_of_other_sides_is_no_game():
    read = Read("winner,loser", "Jo Ames,Al Bose", "", "loser,winner", "Di Cole,Ed Dunn")
    assert read.errors == [("ambiguous-column", "row 4")]


def test_a_placeholder_is_known_by_both_columns_of_its_name():
    header = "white last name,white first name,black last name,black first name,result"
    read = Read(header, "Ames,Jo,N.,N.,1-0", "Bose,Al,Bye,Anna,1-0")
    assert read.played == [("Bose, Al", "Bye, Anna", 1)]


@pytest.mark.parametrize("mark", ["x", "stalemate", "½", "Draw by repetition"])
def test_any_word_for_a_draw_in_the_column_of_draws(mark):
    read = Read("winner,loser,draw", "Ames,Bose,", f"Cole,Dunn,{mark}")
    assert (read.played, read.doubts) == ([("Ames", "Bose", 1), ("Cole", "Dunn", 0.5)], [])


def test_the_rarer_mark_of_an_unknown_column_may_be_the_draw():
    read = Read("winner,loser,decisive", "Ames,Bose,yes", "Cole,Dunn,no", "Eze,Fox,yes")
    assert read.doubts == [("remark", "C3")]


@pytest.mark.parametrize("title", ["Notes", "Anything"])
@pytest.mark.parametrize(
    ("remark", "asks"),
    [
        ("ended 1/2-1/2 but given on appeal", True),
        ("really 0-1", True),
        ("White resigned", True),
        ("draw", True),
        ("1-0 on time", False),
        ("Black resigned", False),
        ("draw offered", False),
        ("Drew was the arbiter", False),
    ],
)
def test_a_remark_that_tells_another_result(title, remark, asks):
    assert with_column(title, remark, "", "").doubts == [("remark", "D2")] * asks


@pytest.mark.parametrize("result", ["1/2-1", "2-1/2"])
def test_an_impossible_score_is_no_date_that_excel_made_of_a_draw(result):
    assert Read("white,black,result", GAMES[0], GAMES[1], f"Ames,Bose,{result}").errors == [
        ("bad-result", "C4")
    ]


@pytest.mark.parametrize(
    ("name", "is_a_player"), [("n/a", 0), ("W/O", 0), ("DUMMY ID/NO SHOW", 0), ("Na", 1)]
)
def test_a_stand_in_is_nobody(name, is_a_player):
    assert len(Read("white,black,result", f"Jo Ames,{name},1-0").played) == is_a_player


@pytest.mark.parametrize(
    ("cells", "speed"),
    [
        (("60+10,", "90+30,"), "standard"),
        (("60+2,", "180+0,"), "blitz"),
        (("60+2,https://lichess.org/a",) * 2, "blitz"),
    ],
)
def test_a_column_of_clocks_in_seconds(cells, speed):
    read = Read("white,black,result,time control,link", *map(",".join, zip(GAMES, cells, strict=False)))
    assert read.events[0].time_control == speed


def test_a_result_that_only_the_winner_gives_can_be_marked_too():
    read = Read("white,black,result,winner,rated", "Ames,Bose,1-0,Ames,yes", "Cole,Dunn,,Cole,no")
    assert (read.played, read.unrated) == ([("Ames", "Bose", 1)], [("not_rated", "Cole", 1)])
