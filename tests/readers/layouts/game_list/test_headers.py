"""Headers and results that are understood by their gist, or by their cells."""

import json
from itertools import pairwise

import pytest

from tests.readers.reading import Read

PLAYED = [("Ames", "Bose", 1), ("Cole", "Dunn", 0.5), ("Bose", "Cole", 0)]
TEN = "Ames Bose Cole Dunn Eze Fox Gray Hill Ince Jain".split()


@pytest.mark.parametrize(
    "text",
    [
        "Jugador con blancas,Jugador con negras,Resultado de la partida"
        "|Ames,Bose,Ganan blancas|Cole,Dunn,Tablas|Bose,Cole,Ganan negras",
        'Your name,Who did you play?,Did you win?|Ames,Bose,"Yes, I won"|Cole,Dunn,Draw|Bose,Cole,I lost',
        "Bianco,Nero,Esito|Ames,Bose,1|Cole,Dunn,X|Bose,Cole,2",
        "Ames,1,v,0,Bose|Cole,½,v,½,Dunn|Final,to be played by 3 May|Bose,0,v,1,Cole",
        "White,,Black,|Name,Pts,Name,Pts|Ames,1,Bose,0|Cole,0.5,Dunn,0.5|Bose,0,Cole,1",
        "Ensimmäinen,Toinen,Kuinka|Ames,Bose,1-0|Cole,Dunn,½-½|Ensimmäinen,Toinen,Kuinka|Bose,Cole,0-1",
        "White,Black,Result|Ames,Bose,1x0|Cole,Dunn,½x½|Bose,Cole,0x1|Eze,,spielfrei|Fox,Bye,1 -",
        "White,Black,White Pts,Black Pts,Winner|Ames,Bose,2,1.5,Ames|Cole,Dunn,1,1,Draw|Bose,Cole,0,1,Cole",
        "White,Black,White Pts,Black Pts,Winner|Ames,Bose,1,0,Ames|Cole,Dunn,0.5,0.5,|Bose,Cole,0,1,Cole",
        "Player 1,Player 2,White,Winner|Bose,Ames,Ames,Ames|Cole,Dunn,Cole,Draw|Cole,Bose,Bose,Black",
        "Player 1,Colour,Player 2,Colour,Result|Ames,White,Bose,Black,Win|Cole,White,Dunn,Black,Draw"
        "|Bose,White,Cole,Black,Loss",
    ],
)
def test_ways_to_say_it(text):
    read = Read(*text.split("|"))
    assert (read.played, read.doubts) == (PLAYED, [])


def test_players_are_told_from_their_schools():
    pairs = list(pairwise(TEN))
    read = Read(*(f"{one},{'ABCD'[at % 4]} School,1-0,{other},Elm" for at, (one, other) in enumerate(pairs)))
    assert (read.played, read.doubts) == ([(*pair, 1) for pair in pairs], [])


def test_clubs_are_not_taken_for_the_players_of_one_round():
    clubs = ["Ash", "Elm", "Fir", "Oak", "Yew"]
    rows = (f"{TEN[at]},{clubs[at]},{TEN[at + 5]},{clubs[at - 1]},{at % 2}" for at in range(5))
    assert not Read(*rows).played


def test_known_titles_count_among_unknown_ones():
    read = Read("Ensimmäinen,Rtg,Kuinka,Toinen,Rtg", "Ames,1900,1-0,Bose,1800")
    assert (read.ratings, read.doubts) == ({"Ames": 1900, "Bose": 1800}, [])


@pytest.mark.parametrize(
    ("white", "black", "scores"),
    [("win", "timeout", [1]), ("resigned", "win", [0]), ("agreed", "agreed", [0.5]), ("win", "DNS", [])],
)
def test_a_word_for_each_side(white, black, scores):
    sides = {"white": {"username": "ames", "result": white}, "black": {"username": "bose", "result": black}}
    read = Read(json.dumps({"games": [sides]}))
    assert [score for *_, score in read.played] == scores


def test_scores_of_each_side_need_no_question_about_colours():
    read = Read("Player,Colour,Score,Opponent,Score", "Ames,B,1,Bose,0")
    assert (read.played, read.doubts) == ([("Bose", "Ames", 0)], [])


@pytest.mark.parametrize(("first", "ratings"), [("1900", {"Ames": 1900, "Bose": 1800}), ("123456A", {})])
def test_a_title_that_may_head_ids_is_a_rating_by_its_cells(first, ratings):
    read = Read("No,Name,ECF,R1", f"1,Ames,{first},W2", "2,Bose,1800,L1")
    assert (read.ratings, read.doubts) == (ratings, [])


@pytest.mark.parametrize(("grades", "rating"), [(("13", "K"), 900), (("14", "9"), 14)])
def test_a_grade_may_be_a_year_at_school(grades, rating):
    header = "No,Name,Grade,R1" + ",Rtng" * (rating == 900)
    read = Read(header, f"1,Ames,{grades[0]},W2,900", f"2,Bose,{grades[1]},L1,800")
    assert (read.ratings["Ames"], read.doubts) == (rating, [])


def test_a_lone_half_is_a_draw_even_against_someone_who_only_draws():
    read = Read("White,Black,Result", *["Ames,Bose,1-0"] * 3, "Ames,Cole,½", "Bose,Cole,½")
    assert (len(read.played), read.doubts) == (5, [])


def test_a_date_with_no_year_is_said_to_lack_it():
    assert "It has no year." in Read("Date,White,Black,Result", "21-Oct,Ames,Bose,1-0").text


def test_a_draw_of_two_unrated_players_does_not_become_a_bye_unasked():
    read = Read("White,Rtg,Result,Black,Rtg", *["Ames,1900,1-0,Bose,1800"] * 2, "Cole,,1/2,Dunn,")
    assert read.questions == [("odd-name", "D4")]


def test_ratings_go_to_the_side_that_their_titles_name():
    read = Read("White,Black,Result,Black ECF,White ECF", "Ames,Bose,1-0,1800,1900")
    assert read.ratings == {"Ames": 1900, "Bose": 1800}


@pytest.mark.parametrize("title", ["Elo na", "KNSB nr", "Club"])
def test_figures_under_a_title_that_may_mean_something_else_are_asked_about(title):
    read = Read(f"No,Name,{title},R1", "1,Ames,1900,W2", "2,Bose,1800,L1")
    assert (read.ratings, read.questions) == ({}, [("unused-column", "C1")])


@pytest.mark.parametrize(("first", "ratings", "ids"), [(1900, [1900, 1901], []), (12345678, [], [2])])
def test_uscf_heads_ratings_or_ids(first, ratings, ids):
    read = Read("No,Name,USCF,R1", f"1,Ames,{first},W2", f"2,Bose,{first + 1},L1")
    assert list(read.ratings.values()) == ratings
    assert list(filter(None, read.entries.id)) == [str(first), str(first + 1)] * len(ids)


@pytest.mark.parametrize("titles", ["Challenger,Defender,Defender result", "White,Black,Result for Black"])
def test_the_second_players_result_is_not_taken_for_the_first_ones(titles):
    read = Read(titles, "Ames,Bose,1", "Bose,Cole,0", "Cole,Ames,0.5")
    assert not read.played and read.doubts


def test_a_winner_whose_name_is_a_colour_and_fits_both_players():
    assert Read("White,Black,Winner", "Jo Cerny,Al Cerny,Cerny").errors == [("bad-result", "C2")]


@pytest.mark.parametrize("nobody", ["Not filled", "No board 5", "Ohne Gegner", "Odd player", "Free round"])
def test_more_words_for_a_missing_opponent(nobody):
    assert Read("White,Black,Result", "Ames,Bose,1-0", f"Cole,{nobody},1-0").played == PLAYED[:1]


@pytest.mark.parametrize(
    ("title", "remark"),
    [("Won by", "Forfeit"), ("Note", "awarded"), ("Note", "Example"), ("Board", "5 (def)")],
)
def test_more_remarks_against_a_game(title, remark):
    read = Read(f"White,Black,Result,{title}", "Ames,Bose,1-0,", f"Cole,Dunn,1-0,{remark}")
    assert read.questions == [("remark", "D3")]


def test_a_form_that_both_players_filled_in():
    rows = ["2026-03-14 20:01,Ames,Ames,Bose,1-0", "2026-03-14 21:15,Bose,Ames,Bose,1-0"]
    read = Read("Timestamp,Your name,White,Black,Result", *rows)
    assert (read.questions, read.findings[-1].guess) == ([("repeated-row", "E3")], "copy")
    by_one = [row.replace("Bose,Ames,Bose", "Ames,Ames,Bose") for row in rows]
    assert Read("Timestamp,Your name,White,Black,Result", *by_one).questions == []


def test_json_games_that_call_listed_players_by_name():
    players = [{"name": "Ames", "rating": 1900}, {"name": "Bose", "rating": 1800}]
    games = [{"white": "Ames", "black": "Bose", "result": "1-0"}]
    assert Read(json.dumps({"players": players, "games": games})).ratings == {"Ames": 1900, "Bose": 1800}


@pytest.mark.parametrize(
    ("line", "white", "number"),
    [("2. Ronda Ames - Bose 1-0", "Ronda Ames", 0), ("2. Runde Ames - Bose 1-0", "Ames", 2)],
)
def test_a_first_name_that_is_a_word_for_a_round(line, white, number):
    assert (Read(line).played, Read(line).rounds) == ([(white, "Bose", 1)], [number])


@pytest.mark.parametrize("third", ["Bose,Cole", "Eze,Fox"])
def test_an_opening_after_the_result_is_no_player(third):
    read = Read(
        "Ames,Bose,1-0,Sicilian", "Cole,Dunn,0-1,French", f"{third},1-0,Slav", "Gray,Hill,0-1,Italian"
    )
    if third == "Bose,Cole":
        assert (read.played[:2], read.doubts) == ([("Ames", "Bose", 1), ("Cole", "Dunn", 0)], [])
    else:
        assert not read.played and read.doubts


def test_a_winners_name_is_no_remark():
    assert Read("White,Black,Result,Winner", "Ed Manula,Al Bose,1-0,Manula").doubts == []


@pytest.mark.parametrize(("label", "rounds"), [("Board", [0, 0, 0]), ("Round", [1, 2, 3])])
def test_rows_with_no_header_may_start_with_a_label(label, rounds):
    games = ["Ames\t1-0\tBose", "Cole\t0-1\tAmes", "Bose\t1-0\tDunn"]
    read = Read(*(f"{label} {number}\t{game}" for number, game in enumerate(games, 1)))
    assert read.played == [("Ames", "Bose", 1), ("Cole", "Ames", 0), ("Bose", "Dunn", 1)]
    assert (read.rounds, read.doubts) == (rounds, [])


@pytest.mark.parametrize("form", ["{0},{1},1-0,{2},{3}", "{0},{2},1-0,{1},{3}"])
def test_other_columns_are_not_joined_to_whole_names(form):
    cells = [
        ("Jo Ames", "Al Bose", "Ash", "Elm"),
        ("Di Cole", "Ed Dunn", "Oak", "Fir"),
        ("Al Bose", "Di Cole", "Elm", "Oak"),
        ("Ed Dunn", "Jo Ames", "Fir", "Ash"),
    ]
    read = Read(*(form.format(*each) for each in cells))
    assert [code for code, _ in read.questions] == ["no-games"]


def test_a_two_sided_list_that_names_nobody_is_an_error():
    assert Read("White,Black,Result", ",,1-0", "?,?,0-1", layout="both-sides").doubts[0][0] == "no-name"


def test_a_surname_with_a_particle_and_a_first_name_may_have_a_cell_each():
    read = Read("de Vries,Jan,1-0,Bakker,Piet", "van Dijk,Tom,0-1,Smit,Anna")
    assert read.played == [("de Vries,Jan", "Bakker,Piet", 1), ("van Dijk,Tom", "Smit,Anna", 0)]
