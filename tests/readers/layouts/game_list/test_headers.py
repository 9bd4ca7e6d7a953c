"""Headers and results that are understood by their gist, or by their cells."""

import json

import pytest

from tests.readers.reading import Read

PLAYED = [("Ames", "Bose", 1), ("Cole", "Dunn", 0.5), ("Bose", "Cole", 0)]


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
        "No,White,Result,Black,No|1,Ames,1 - 0,Bose,2|3,Cole,½ - ½,Dunn,4|2,Bose,0 - 1,Cole,3|,Ames,1,Pauza",
    ],
)
def test_ways_to_say_it(text):
    read = Read(*text.split("|"))
    assert (read.played, read.doubts) == (PLAYED, [])


def test_players_are_told_from_their_schools():
    rows = ["Ames,Ash,1-0,Bose,Ash", "Cole,Elm,½-½,Dunn,Fir", "Bose,Ash,0-1,Cole,Elm", "Eze,Oak,*,Fox,Yew"]
    read = Read(*rows, "Dunn,Fir,*,Eze,Oak")
    assert (read.played, read.doubts) == (PLAYED, [])


def test_known_titles_count_among_unknown_ones():
    read = Read("Ensimmäinen,Rtg,Kuinka,Toinen,Rtg", "Ames,1900,1-0,Bose,1800")
    assert (read.ratings, read.doubts) == ({"Ames": 1900, "Bose": 1800}, [])


@pytest.mark.parametrize(
    ("white", "black", "scores"),
    [("win", "timeout", [1]), ("resigned", "win", [0]), ("agreed", "agreed", [0.5]), ("win", "absent", [])],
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


@pytest.mark.parametrize(("grades", "rating"), [(("3", "K"), 900), (("150", "120"), 150)])
def test_a_grade_may_be_a_year_at_school(grades, rating):
    header = "No,Name,Grade,R1" + ",Rtng" * (rating == 900)
    read = Read(header, f"1,Ames,{grades[0]},W2,900", f"2,Bose,{grades[1]},L1,800")
    assert (read.ratings["Ames"], read.doubts) == (rating, [])


def test_a_lone_half_is_a_draw_even_against_someone_who_only_draws():
    read = Read("White,Black,Result", *["Ames,Bose,1-0"] * 3, "Ames,Cole,½", "Bose,Cole,½")
    assert (len(read.played), read.doubts) == (5, [])


def test_a_date_with_no_year_is_said_to_lack_it():
    assert "It has no year." in Read("Date,White,Black,Result", "21-Oct,Ames,Bose,1-0").text
