import math
from datetime import date

import pytest
from hypothesis import given

from batch.rules.load import load_rules
from tests.rules import twin_elo
from tests.rules.periods import MODES, SEEDS, Game, after, against, column, random_period, rate


def elo(mode=None, k=None, **settings):
    return load_rules("elo", mode, k, settings)


def house_k(player, year):
    return 12 if player["peak"] >= 2200 else 30 if player["rating"] < 1800 else 20


HOUSE_TIERS = [{"k": 12, "peak_from": 2200}, {"k": 30, "rating_under": 1800}]
TWINS = {
    "elo": ("elo", {}, {}),
    "fide-estimate": ("fide-estimate", {}, {"choose_k": twin_elo.fide_estimate_k, "start": None}),
    "uscf-estimate": ("uscf-estimate", {}, {"choose_k": twin_elo.uscf_estimate_k, "start": None, "cap": 400}),
    "house": (
        "elo",
        {"k_tiers": HOUSE_TIERS, "gap_cap": 350, "white_advantage": 35, "start_rating": 1200},
        {"choose_k": house_k, "cap": 350, "advantage": 35, "start": 1200},
    ),
}


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", TWINS)
@given(seed=SEEDS)
def test_agrees_with_the_slow_twin(name, mode, seed):
    source, settings, twin_settings = TWINS[name]
    people, games = random_period(seed)
    rated = rate(load_rules(source, mode, None, settings), people, games)
    twin = twin_elo.rate(people, games, mode, **twin_settings)
    assert column(rated) == [each["rating"] and math.floor(each["rating"] + 0.5 + 1e-9) for each in twin]
    assert column(rated, "games") == [each["games"] for each in twin]
    unrounded = [each["rating"] or math.nan for each in twin]
    assert rated.system.old + rated.change == pytest.approx(unrounded, abs=1e-8, nan_ok=True)


@pytest.mark.parametrize(
    ("rules", "player", "k"),
    [
        ("fide-estimate", {"rating": 2399}, 20),
        ("fide-estimate", {"rating": 2400}, 10),
        ("fide-estimate", {"rating": 2400, "games": 5}, 10),
        ("fide-estimate", {"rating": 2000, "games": 29}, 40),
        ("fide-estimate", {"rating": 2000, "games": 30}, 20),
        ("fide-estimate", {"rating": 2299, "born": date(2008, 1, 1)}, 40),
        ("fide-estimate", {"rating": 2300, "born": date(2008, 1, 1)}, 20),
        ("fide-estimate", {"rating": 2299, "born": date(2007, 12, 31)}, 20),
        ("fide-estimate", {"rating": 2400, "k": 25}, 25),
        ("uscf-estimate", {"rating": 2200, "games": 25}, 40),
        ("uscf-estimate", {"rating": 2100, "games": 26}, 32),
        ("uscf-estimate", {"rating": 2101, "games": 26}, 24),
        ("elo", {"rating": 2500, "games": 1}, 20),
    ],
)
def test_k(rules, player, k):
    assert against(rules, player, [(player["rating"], 1)]).change[0] == k / 2


@pytest.mark.parametrize(
    ("condition", "fits", "fails"),
    [
        ({"rating_from": 1800}, {"rating": 1800}, {"rating": 1799}),
        ({"rating_above": 1800}, {"rating": 1801}, {"rating": 1800}),
        ({"rating_under": 1800}, {"rating": 1799}, {"rating": 1800}),
        ({"peak_from": 1800}, {"peak": 1800}, {"peak": 1799}),
        ({"peak_under": 1800}, {"peak": 1799}, {"peak": 1800}),
        ({"games_from": 10}, {"games": 10}, {"games": 9}),
        ({"games_from": 10}, {"games": None}, {"games": 0}),
        ({"games_under": 10}, {"games": 9}, {"games": 10}),
        ({"games_under": 10}, {"games": 0}, {"games": None}),
        ({"age_from": 65}, {"born": date(1961, 12, 31)}, {"born": date(1962, 1, 1)}),
        ({"age_up_to": 12}, {"born": date(2014, 1, 1)}, {}),
    ],
)
def test_each_condition_of_a_tier(condition, fits, fails):
    rules = elo(k_tiers=[{"k": 50, **condition}])
    assert [against(rules, {"rating": 1500} | each, [(1500, 1)]).k[0] for each in (fits, fails)] == [50, 20]


def test_one_k_for_everybody_wins_over_the_list_and_the_tiers():
    assert against(load_rules("fide-estimate", k=32), {"rating": 2500, "k": 15}, [(2500, 1)]).change[0] == 16


@pytest.mark.parametrize(("gap", "used"), [(399, 399), (400, 400), (401, 400), (-401, -400)])
def test_gap_cap(gap, used):
    rated = against("uscf-estimate", 1600 + gap, [(1600, 1)])
    assert rated.expected[0] == pytest.approx(1 / (1 + 10 ** (-used / 400)))


def test_halves_go_up_for_winner_and_loser():
    assert column(against(elo(k=25), 1500, [(1500, 1)])) == [1513, 1488]


def test_decimals():
    assert column(against(elo(k=32, decimals=2), 1200, [(1300, 1)])) == [1220.48, 1279.52]


@pytest.mark.parametrize(
    ("player", "new"),
    [({"rating": 1011}, 1001), ({"rating": 1009}, 1000), ({"rating": 1205, "floor": 1200}, 1200)],
)
def test_floor(player, new):
    assert after(against(elo(floor=1000), player, [(player["rating"], 0)])) == new


def test_the_floor_moves_only_those_who_played_and_ended_under_it():
    people = [{"rating": rating} for rating in (900, 900, 1000, 1000, 1001, 1001, 900)]
    rated = rate(elo(floor=1000), people, [Game(0, 1, 1), Game(2, 3, 0.5), Game(4, 5, 0.5)])
    assert column(rated) == [1000, 1000, 1000, 1000, 1001, 1001, 900]
    (raised,) = (line for line in rated.system.lines if "floor" in line.template)
    assert (raised.players.tolist(), raised.amount.tolist()) == ([0, 1], [90, 110])


@pytest.mark.parametrize(("rating", "score", "new"), [(5, 0, 1), (3995, 1, 4000)])
def test_a_rating_stays_within_what_a_list_can_hold(rating, score, new):
    assert after(against("elo", rating, [(rating, score)])) == new


def test_a_newcomer_starts_at_the_lists_start_rating():
    assert after(against("elo", {"start_rating": 1000}, [(1000, 1)])) == 1010


def test_a_newcomer_who_is_left_out_moves_nobody():
    rated = against("fide-estimate", {}, [(1800, 1)])
    assert (column(rated), rated.games.tolist()) == ([None, 1800], [0, 0])


@pytest.mark.parametrize("mode", MODES)
def test_a_newcomer_may_get_their_performance(mode):
    rated = against(elo(mode, newcomers="performance"), {}, [(1600, 1), (1701, 0.5), (None, 1)])
    # 1650.5 goes up, and FIDE's dp for 75% is 193.
    assert column(rated) == [1651 + 193, 1600, 1701, None]
    assert after(rated, "games") == 2


@pytest.mark.parametrize(
    ("games", "status"), [(18, "provisional"), (19, "established"), (None, "established")]
)
def test_status(games, status):
    assert against("elo", {"rating": 1500, "games": games}, [(1500, 1)]).status[0] == status


def test_a_guest_brings_the_printed_rating_and_does_not_move():
    people = [{"rating": 1800}, {"rating": 1200, "guest": True}]
    assert column(rate("elo", people, [Game(0, 1, 1, given=(math.nan, 1800))])) == [1810, 1200]


def test_printed_ratings_give_the_expected_score_and_the_list_takes_the_change():
    people = [{"rating": 2000}, {"rating": 1200}]
    assert column(rate("elo", people, [Game(0, 1, 1, given=(1500, 1500))])) == [2010, 1190]


@pytest.mark.parametrize("mode", MODES)
def test_a_game_that_both_players_lose_costs_both(mode):
    people = [{"rating": 1500}, {"rating": 1500}]
    assert column(rate(load_rules("elo", mode), people, [Game(0, 1, 0, black_score=0)])) == [1490, 1490]
