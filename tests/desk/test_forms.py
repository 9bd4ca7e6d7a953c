import pytest
from werkzeug.datastructures import MultiDict

from batch.desk.forms import Fields, rule_arguments
from batch.model.findings import OptionError


def arguments(**sent):
    return rule_arguments(Fields(MultiDict(sent)))


def test_k_alone_is_everybodys():
    assert arguments(k="32", floor=" ") == {
        "rules": "elo",
        "mode": None,
        "k": 32,
        "settings": {},
        "bands": "",
    }


def test_beside_tiers_k_is_for_the_players_whom_none_fits():
    found = arguments(k="16", new_k="40", games_under="10", top_k="10", rating_from="2200", floor="1000")
    tiers = [{"k": 40, "games_under": 10}, {"k": 10, "rating_from": 2200}]
    assert (found["k"], found["settings"]) == (None, {"floor": 1000, "k": 16, "k_tiers": tiers})


def test_a_later_value_answers_a_question():
    assert arguments(mode=["simultaneous", "sequential"])["mode"] == "sequential"


@pytest.mark.parametrize("sent", [{"k": "many"}, {"new_k": "40"}, {"rules": "fide", "floor": "1000"}])
def test_what_cannot_be_obeyed_is_refused(sent):
    with pytest.raises(OptionError):
        arguments(**sent)
