"""Whether a listed name under an unknown id is the listed player, or a namesake."""

import pandas as pd
import pytest

import batch
from tests.answering import codes_asked


def listed_players_found(known, printed_ids):
    """So many players have their own ids. How many of the others, printed with these, are the listed ones."""
    ids = [str(100 + number) for number in range(known + len(printed_ids))]
    names = [f"Player {number}" for number in range(len(ids))]
    games = pd.DataFrame(
        {"white id": ids[:known] + printed_ids, "white": names, "black": "Al Bose", "result": "1"}
    )
    ratings = batch.rate(games, pd.DataFrame({"id": ids, "name": names, "rating": 1800}), guess=True).ratings
    return ratings.name.value_counts()[names[known:]].eq(1).sum()


@pytest.mark.parametrize(("printed_id", "found"), [("90001", 0), ("900001", 1), ("X01", 1)])
def test_an_id_of_another_kind_has_letters_or_three_more_digits(printed_id, found):
    assert listed_players_found(3, [printed_id]) == found


@pytest.mark.parametrize(("known", "others", "found"), [(1, 2, 0), (1, 3, 3), (12, 3, 0), (11, 3, 3)])
def test_the_ids_are_another_lists_if_over_two_and_over_one_for_four_known_are_unknown(known, others, found):
    assert listed_players_found(known, [str(900 + number) for number in range(others)]) == found


def test_a_message_names_five_of_the_people_who_could_be_meant():
    ratings = pd.DataFrame({"id": list("123456"), "name": "Sam Lee", "rating": 1500})
    games = pd.DataFrame({"white": ["Sam Lee"], "black": "Al Bose", "result": "1"})
    assert batch.check(games, ratings).message[0].count("[") == 5


@pytest.mark.parametrize(
    ("printed", "listed", "codes"),
    [("4100018", "", []), ("", "4100026", []), ("4100018", "4100026", ["namesake"])],
)
def test_it_takes_two_fide_ids_to_cast_doubt_on_a_name(printed, listed, codes):
    ratings = pd.DataFrame({"name": ["Sam Lee", "Al Bose"], "fide_id": [listed, ""], "rating": 1800})
    games = pd.DataFrame(
        {"white id": ["7"], "white fide id": printed, "white": "Sam Lee", "black": "Al Bose", "result": "1"}
    )
    assert codes_asked(games, ratings) == codes
    assert len(batch.rate(games, ratings, guess=True).ratings) == 2 + len(codes)
