import math
import random

import pandas as pd
import pytest
from hypothesis import given

import batch
from batch.rules.load import load_rules
from tests.rules import twin_glicko2
from tests.rules.periods import MODES, SEEDS, Game, after, column, random_period, rate

EXAMPLE = [
    {"rating": rating, "rd": rd, "volatility": 0.06}
    for rating, rd in ((1500, 200), (1400, 30), (1550, 100), (1700, 300))
]


@pytest.mark.parametrize("mode", MODES)
@given(seed=SEEDS)
def test_agrees_with_the_slow_twin(mode, seed):
    draw = random.Random(seed)
    people, games = random_period(seed, games=draw.choice([5, 25]), low=1200, high=2200)
    for person in (person for person in people if person.get("rating")):
        person |= {"rd": draw.uniform(30, 350), "volatility": draw.uniform(0.03, 0.1)}
    tau = draw.choice([0.3, 0.5, 1.2])
    rated = rate(load_rules("glicko2", mode, None, {"tau": tau}), people, games)
    twin = twin_glicko2.rate(people, games, mode, tau)
    for name, tolerance in (("rating", 1e-4), ("rd", 1e-4), ("volatility", 1e-6)):
        assert column(rated, name) == pytest.approx([each[name] for each in twin], abs=tolerance)


def test_glickmans_worked_example_at_full_precision():
    rated = rate("glicko2", EXAMPLE, [Game(0, 1, 1), Game(0, 2, 0), Game(0, 3, 0)])
    assert (after(rated), after(rated, "rd")) == pytest.approx((1464.0507, 151.5165), abs=1e-4)
    assert after(rated, "volatility") == 0.059996
    assert rated.system.terms.expected[0].round(3).tolist() == [0.639, 0.432, 0.303]
    assert math.isnan(rated.k[0])


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("games", [[], [Game(1, 2, 1, 0), Game(2, 3, 1, 1)]])
def test_an_idle_players_deviation_grows_once_a_period(mode, games):
    rated = rate(load_rules("glicko2", mode), EXAMPLE, games)
    assert (after(rated), round(after(rated, "rd"), 4), after(rated, "volatility")) == (1500, 200.2714, 0.06)


@pytest.mark.parametrize("tau", [0.01, 0.5, 5])
@pytest.mark.parametrize("rd", [0.01, 30, 350])
def test_a_run_of_absurd_upsets_still_gives_ratings_that_a_list_can_hold(tau, rd):
    people = [{"rating": rating, "rd": rd} for rating in (100, 3900)]
    rated = rate(load_rules("glicko2", overrides={"tau": tau}), people, [Game(0, 1, 1)] * 200)
    assert 100 < after(rated) <= 4000
    assert 1 <= after(rated, player=1) < 3900
    assert all(0 < value <= 5000 for value in column(rated, "rd"))
    assert all(0 < value <= 10 for value in column(rated, "volatility"))


@pytest.mark.parametrize(("rd", "status"), [(109, "established"), (110, "provisional")])
def test_status(rd, status):
    assert rate("glicko2", [{"rating": 1500, "rd": rd}], []).status[0] == status


def test_a_listed_floor_holds():
    games = pd.DataFrame({"white": ["Ames"], "black": ["Bose"], "result": ["0-1"]})
    ratings = pd.DataFrame({"name": ["Ames", "Bose"], "rating": [805, 810], "rd": 100, "floor": [800, None]})
    assert batch.rate(games, ratings, rules="glicko2").changes.set_index("name").new_rating["Ames"] == 800
