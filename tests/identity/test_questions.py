import pandas as pd
import pytest

import batch
from tests.answering import answered, asked, codes_asked
from tests.identity.people import against_bose, listed, warnings


@pytest.mark.parametrize(
    "name",
    ["Zed", "Guest", "Extern", "k.l.", "draw", "1600", "2026-03-10", "Oakfield default", "Unknown junior"],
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


@pytest.mark.parametrize(("reply", "opens_on"), [("same", 1900), ("different", 1500)])
def test_a_name_that_is_spelt_as_it_sounds_makes_no_newcomer_in_silence(reply, opens_on):
    changes = answered("close-name", reply, against_bose("Jo Aims"), listed()).changes
    assert changes.query("score == 1").old_rating.tolist() == [opens_on]


def test_an_answer_that_names_nobody_on_the_list_leads_to_the_question_again():
    inputs = against_bose("Zed"), listed()
    (first,) = asked(*inputs)
    answers = {first.id: "player:Jo Amos"}
    (second,) = asked(*inputs, answers=answers, guess=True)
    assert "Did you mean Jo Ames" in second.message
    result = batch.rate(*inputs, answers=answers | {second.id: "player:Jo Ames"})
    assert result.changes.name.tolist() == ["Jo Ames", "Al Bose"]


@pytest.mark.parametrize(("name", "codes"), [("Zed", []), ("Guest", ["odd-name"])])
def test_a_nickname_is_remembered_but_next_months_guest_is_someone_else(name, codes):
    march, april = (against_bose(name).assign(date=f"2026-0{month}-07") for month in (3, 4))
    (first,) = asked(march, listed())
    answers = {first.id: "player:Jo Ames"}
    new_list = batch.rate(march, listed(), answers=answers).ratings
    assert codes_asked(april, new_list) == codes_asked(april, listed(), answers=answers) == codes


def test_two_slips_in_one_name_can_be_answered_together():
    inputs = against_bose("Jo Amess", "Jo Amese"), listed()
    first, second = asked(*inputs)
    changes = batch.rate(*inputs, answers={first.id: "same", second.id: "same"}).changes
    assert changes.set_index("name").games.to_dict() == {"Jo Ames": 2, "Al Bose": 2}
    # If neither is the member, they may still be each other.
    (third,) = asked(*inputs, answers={first.id: "different", second.id: "different"})
    assert "Jo Amess" in third.message
