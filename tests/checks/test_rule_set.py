import pandas as pd
import pytest

import batch
from tests.answering import answered

HEADER = "date,white,black,result"


def questions(*arguments, **options):
    return batch.check(*arguments, **options).query("level != 'note'").code.tolist()


def test_an_event_of_another_speed(write):
    rows = "Time control (Rapid) : 15+10", "No,Name,Rtg,R1", "1,Ames,1800,2w1", "2,Bose,1800,1b0"
    event = write("event.csv", *rows)
    assert questions(event, rules="fide") == ["time-control"]
    assert questions(event, rules="fide-rapid") == questions(event) == []


@pytest.mark.parametrize(("last", "expected"), [("2026-02-05", []), ("2026-02-06", ["long-period"])])
def test_simultaneous_mode_warns_of_missing_ratings_and_of_more_than_31_days(write, last, expected):
    event = write("event.csv", HEADER, "2026-01-05,Ames,Bose,1", f"{last},Ames,Cruz,1")
    assert questions(event) == ["nobody-rated", *expected]
    assert questions(event, mode="sequential") == []


def test_skip_invalid_leaves_out_a_section_of_another_speed_with_its_printed_ratings(elobatch, write):
    header = "No,Name,Rtg,R1"
    rapid = write(
        "2026-01-09.csv", "Time control (Rapid) : 15+10", header, "1,Ames,2300,2w1", "2,Cruz,1800,1b0"
    )
    standard = write(
        "2026-01-10.csv", "Time control (Standard) : 90+30", header, "1,Ames,1800,2w1", "2,Bose,1800,1b0"
    )
    assert "--skip-invalid" in elobatch("check", rapid, standard, "--rules", "fide", status=1).err
    assert "--skip-invalid" not in elobatch("check", rapid, "--rules", "fide", status=1).err
    changes = batch.rate([rapid, standard], rules="fide", k=20, skip_invalid=True).changes
    assert changes[["name", "games", "new_rating"]].values.tolist() == [["Ames", 1, 1810], ["Bose", 1, 1790]]


def codes_for(days, listed=None, **options):
    games = pd.DataFrame({"white": "Ames", "black": "Bose", "result": "1-0", "date": days, "event": days})
    ratings = pd.DataFrame({"name": ["Ames", "Bose"], "rating": [1900, 1800], "last_played": listed})
    return batch.check(games, ratings, **options).code.tolist()


@pytest.mark.parametrize(
    ("rules", "day", "asks"),
    [
        ("fide", "2014-06-30", True),
        ("fide", "2014-07-01", False),
        ("uscf", "2013-05-17", True),
        ("uscf", "2013-05-18", False),
        ("elo", "1950-01-01", False),
    ],
)
def test_an_event_older_than_the_known_rules(rules, day, asks):
    assert ("older-rules" in codes_for([day], rules=rules)) == asks


@pytest.mark.parametrize(
    ("rules", "listed", "days", "lifts"),
    [
        ("fide", None, ["2024-02-29", "2024-03-01"], 1),
        ("fide", "2024-03-01", ["2024-04-01"], 0),
        ("fide", None, ["2024-04-01"], 0),
        ("fide", None, ["2022-09-01", "2024-02-29"], 0),
        ("fide-rapid", None, ["2022-09-01", "2024-03-01"], 2),
        ("elo", None, ["2022-09-01", "2024-03-01"], 0),
    ],
)
def test_games_across_a_lift(rules, listed, days, lifts):
    assert codes_for(days, listed, rules=rules).count("one-time-lift") == lifts


@pytest.mark.parametrize(
    ("column", "slow", "fast"), [("Time control", "90+30", "5+3"), ("Type", "Standard", "Blitz")]
)
def test_skip_invalid_rates_the_games_of_the_right_speed_in_a_list_of_several(write, column, slow, fast):
    event = write("e.csv", f"white,black,result,{column}", f"Ames,Bose,1-0,{slow}", f"Ames,Cruz,1-0,{fast}")
    ratings = write("list.csv", "name,rating", "Ames,1800", "Bose,1800", "Cruz,1800")
    changes = batch.rate(event, ratings, rules="fide", skip_invalid=True).changes
    assert dict(zip(changes.name, changes.games, strict=True)) == {"Ames": 1, "Bose": 1}
    assert answered("time-control", "leave-out", event, ratings, rules="fide").changes.equals(changes)


@pytest.mark.parametrize(("reply", "ratings"), [("rate", [1810, 1790]), ("leave-out", [1800, 1800])])
def test_a_speed_in_the_name_of_a_file_is_a_question(write, reply, ratings):
    event = write("march_blitz.csv", "Club night", "white,black,result", "Ames,Bose,1-0")
    listed = write("list.csv", "name,rating,k", "Ames,1800,20", "Bose,1800,20")
    assert answered("time-control", reply, event, listed, rules="fide").ratings.rating.tolist() == ratings
