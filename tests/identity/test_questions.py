import pandas as pd
import pytest

from tests.answering import answered
from tests.identity.people import against_bose, listed, warnings


@pytest.mark.parametrize(
    "name",
    ["Zed", "Guest", "Extern", "w.o.", "draw", "1600", "2026-03-10", "Oakfield default", "Unknown junior"],
)
def test_a_newcomer_who_may_be_nobody_is_asked_about(name):
    assert warnings(against_bose(name), listed()) == ["odd-name"]
    for reply, players in (
        ("newcomer", {name, "Al Bose"}),
        ("player:Jo Ames", {"Jo Ames", "Al Bose"}),
        ("nobody", set()),
    ):
        changes = answered("odd-name", reply, against_bose(name), listed()).changes
        assert set(changes.query("games == 1").name) == players


@pytest.mark.parametrize("name", ["Pia Lark", "Lark,Pia", "P. Lark", "Anna Bye", "李伟"])
def test_a_whole_name_needs_no_question(name):
    assert warnings(against_bose(name), listed()) == []


@pytest.mark.parametrize(("column", "value"), [("white id", "5004"), ("white rating", "2100")])
def test_nor_does_a_single_name_with_an_id_or_a_rating(column, value):
    assert warnings(against_bose("Sethuraman").assign(**{column: value}), listed()) == []


def test_nor_does_one_in_a_club_of_nicknames():
    games = pd.DataFrame({"white": ["rook7"], "black": "Zed", "result": "1-0"})
    assert warnings(games, listed({"rook7": 1500, "pawnstar": 1400, "Jo Ames": 1900})) == []


def test_a_surname_that_fits_a_listed_player_is_asked_about_once():
    assert warnings(against_bose("Ames"), listed()) == ["close-name"]
