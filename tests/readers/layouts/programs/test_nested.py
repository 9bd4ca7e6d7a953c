"""JSON of no known program, with its games nested."""

import json

import pytest

from tests.readers.reading import Read

PEOPLE = [{"id": 1, "name": "Ames", "rating": 1900}, {"id": 2, "name": "Bose", "rating": 1800}]
FIRST = {"white": "Ames", "black": "Bose", "result": "1-0"}
SECOND = {"white": "Bose", "black": "Ames", "result": "1/2-1/2"}
PLAYED = [("Ames", "Bose", 1), ("Bose", "Ames", 0.5)]


def read(content):
    return Read(json.dumps(content), file="event.json")


@pytest.mark.parametrize(
    "rounds",
    [
        [{"games": [FIRST]}, {"games": [SECOND]}],
        [[FIRST], [SECOND]],
        {"1": [FIRST], "2": [SECOND]},
        [{"name": "Round 1", "pairings": [FIRST]}, {"number": 2, "pairings": [SECOND]}],
        [{"matches": [{"home": "Ash", "away": "Elm", "boards": [game]}]} for game in (FIRST, SECOND)],
    ],
)
def test_games_under_rounds(rounds):
    event = read({"name": "Open", "date": "2026-03-14", "rounds": rounds})
    assert (event.played, event.rounds, event.doubts) == (PLAYED, [1, 2], [])
    assert (event.events[0].name, event.days) == ("Open", ["2026-03-14"] * 2)


@pytest.mark.parametrize("sides", [("white", "black"), ("whiteId", "blackId")])
def test_each_event_has_its_own_ids(sides):
    game = dict(zip((*sides, "result"), (1, 2, "1-0"), strict=True))
    others = [{"id": 1, "name": "Cole"}, {"id": 2, "name": "Dunn"}]
    events = [
        {"name": "A", "players": PEOPLE, "games": [game]},
        {"name": "B", "players": others, "games": [game]},
    ]
    both = read({"events": events})
    assert (both.played, both.doubts) == ([("Ames", "Bose", 1), ("Cole", "Dunn", 1)], [])
    assert both.ratings["Ames"] == 1900 and not any(both.entries.id)


def test_an_id_that_is_not_listed_is_an_error():
    event = read({"players": PEOPLE, "games": [{"white": 1, "black": 3, "result": "1-0"}]})
    assert [code for code, _ in event.errors] == ["error-value"]


def test_players_as_records_within_the_game():
    sides = {"white": {"user": {"name": "Ames"}, "rating": 1900}, "black": {"user": {"name": "Bose"}}}
    event = read({"games": [{"players": sides, "result": "1-0"}]})
    assert (event.played, event.ratings["Ames"]) == (PLAYED[:1], 1900)


def test_games_under_each_player_count_once():
    told = [("Ames", "Bose", "win", "W"), ("Bose", "Ames", "loss", "B")]
    players = [
        {"name": name, "games": [{"round": 1, "opponent": other, "result": result, "colour": colour}]}
        for name, other, result, colour in told
    ]
    assert read({"players": players}).played == PLAYED[:1]


def test_an_event_that_is_not_rated_says_so_for_its_games():
    events = [
        {"name": "A", "rated": True, "games": [FIRST]},
        {"name": "B", "rated": False, "games": [SECOND]},
    ]
    assert read(events).played == PLAYED[:1]


def test_a_crosstable_as_records():
    players = [{"name": "Ames", "rounds": ["2w1", "2b½"]}, {"name": "Bose", "rounds": ["1b0", "1w½"]}]
    players.append({"name": "Cole", "rounds": ["-1", "-½"]})
    assert read({"standings": players}).played == PLAYED


def test_where_the_players_have_no_ids_a_name_with_a_figure_is_a_name():
    content = {"players": [{"name": "Ames"}], "games": [FIRST | {"black": "guest42"}]}
    assert (read(content).played, read(content).doubts) == ([("Ames", "guest42", 1)], [])


@pytest.mark.parametrize("key", [1, "p1"])
def test_a_key_that_no_player_has_is_no_name(key):
    content = {"players": [{"name": "Ames"}, {"name": "Bose"}], "games": [FIRST | {"white": key}]}
    assert [code for code, _ in read(content).doubts] == ["error-value"]
