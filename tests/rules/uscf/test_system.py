"""Examples marked "published" are those of Glickman and Doan, "The US Chess Rating System"."""

import math
import random
from datetime import date

import pytest
from hypothesis import given, settings

from batch.rules.load import load_rules
from tests.rules import twin_uscf
from tests.rules.periods import MODES, SEEDS, TODAY, Game, after, against, column, random_period, rate

GOOD_EVENT = [(1250, 1), (1400, 1), (1500, 1), (1550, 0.5)]


def uscf(**keys):
    return load_rules("uscf", overrides=keys)


def alone(player, results, day=TODAY, **keys):
    """One pass is the whole calculation, since the opponents' ratings stay fixed."""
    return against(uscf(**keys), player, results, day, guests=True)


@pytest.mark.parametrize("mode", MODES)
@settings(max_examples=25)
@given(seed=SEEDS)
def test_agrees_with_the_slow_twin(mode, seed):
    draw = random.Random(seed)
    low, high = draw.choice([(100, 700), (600, 2000), (1900, 2750)])
    years = (2008, 2012, 2013, 2014, 2015, 2017, 2023, 2026, 2026)
    people, games = random_period(
        seed, games=15 if mode == "sequential" else None, low=low, high=high, years=years
    )
    for person in (person for person in people if person.get("rating")):
        person["history"] = draw.choice([None] * 8 + ["wins", "losses"])
        person["floor"] = draw.choice([None] * 4 + [person["rating"] // 100 * 100])
    dual = draw.random() < 0.5
    rated = rate(load_rules("uscf", mode, None, {"dual_rated": dual}), people, games)
    twin = twin_uscf.rate(people, games, mode, dual)
    assert column(rated) == pytest.approx([each["rating"] for each in twin], abs=1e-5)
    assert column(rated, "games") == [each["games"] for each in twin]


def test_the_published_example_of_the_special_formula():
    rated = alone({"rating": 1500, "games": 6}, [(1400, 1), (1550, 0), (1650, 0.5)])
    assert after(rated) == pytest.approx(1511.11, abs=0.005)


@pytest.mark.parametrize(("threshold", "rating"), [(10, 1468.80), (12, 1464.80), (14, 1460.80)])
def test_the_standard_formula_with_a_bonus(threshold, rating):
    rated = alone({"rating": 1300, "games": 45}, GOOD_EVENT, bonus_threshold=threshold)
    assert (rated.k[0], after(rated)) == pytest.approx((44.182, rating), abs=0.005)


@pytest.mark.parametrize(
    ("before", "first", "old", "new"),
    [
        ("2008-05-31", "2008-06-01", 10, 6),
        ("2012-08-03", "2012-08-04", 6, 8),
        ("2014-03-19", "2014-03-20", 8, 10),
        ("2015-05-31", "2015-06-01", 10, 12),
        ("2017-04-30", "2017-05-01", 12, 14),
        ("2023-01-31", "2023-02-01", 14, 12),
        ("2024-12-31", "2025-01-01", 12, 10),
    ],
)
def test_the_bonus_threshold_follows_the_end_date(before, first, old, new):
    for end, threshold in ((before, old), (first, new)):
        rated = against("uscf", {"rating": 1500, "k": 40}, [(1500, 1)] * 4, before, end, guests=True)
        assert rated.system.bonus[0] == pytest.approx(80 - 2 * threshold)


def test_an_undated_event_gets_the_newest_rules_beside_an_old_one():
    games = [Game(0, at, 1, 0, date.max, date.max) for at in range(1, 5)]
    people = [{"rating": 1500, "k": 40}, *[{"rating": 1500, "guest": True}] * 4]
    assert rate("uscf", people, games, date(2020, 1, 1)).system.bonus[0] == pytest.approx(60)


@pytest.mark.parametrize(
    ("opponents", "bonus"),
    [
        ([1, 2], 0),
        ([1, 2, 3], 40),
        ([1, 1, 2], 0),
        ([1, 1, 2, 2], 60),
        ([1, 1, 1, 2], 0),
        ([1, 2, 3, 1, 2], 77.639),
    ],
)
def test_who_may_earn_a_bonus(opponents, bonus):
    people = [{"rating": 1500, "k": 40}, *[{"rating": 1500, "guest": True}] * 3]
    rated = rate("uscf", people, [Game(0, other, 1) for other in opponents])
    assert rated.system.bonus[0] == pytest.approx(bonus, abs=0.001)


@pytest.mark.parametrize(
    ("rating", "games", "day", "effective"),
    [
        (1700, 30, "2013-05-18", 20.0118),
        (1700, 30, "2013-05-17", 26.7261),  # published as 26.7
        (1700, 20, "2026-03-14", 20),
        (1700, None, "2026-03-14", 20.0118),
        (2355, None, "2026-03-14", 49.9892),
        (2356, None, "2026-03-14", 50),
        (2201, None, "2013-05-17", 50),
    ],
)
def test_effective_games(rating, games, day, effective):
    k = alone({"rating": rating, "games": games}, [(rating, 1)], day).k[0]
    assert 800 / k - 1 == pytest.approx(effective, abs=1e-4)


@pytest.mark.parametrize(("effective", "played", "k"), [(20, 4, 33.33), (20, 10, 26.67), (50, 6, 14.29)])
def test_published_values_of_k(effective, played, k):
    assert round(alone({"rating": 2400, "games": effective}, [(2400, 1)] * played).k[0], 2) == k


@pytest.mark.parametrize(
    ("rating", "day", "top"),
    [
        (2200, "2026-03-14", 800),
        (2201, "2026-03-14", 798),
        (2499, "2026-03-14", 202),
        (2500, "2026-03-14", 200),
        (2700, "2013-05-18", 200),
        (2700, "2013-05-17", 800),
    ],
)
def test_dual_rated_k(rating, day, top):
    player, results = {"rating": rating, "games": 19}, [(rating, 1)]
    assert alone(player, results, day, dual_rated=True).k[0] == pytest.approx(top / 20)
    assert alone(player, results, day).k[0] == pytest.approx(40)


@pytest.mark.parametrize(
    ("player", "result", "rating"),
    [
        ({"games": 8}, (1700, 1), (8 * 1500 + 1700 + 400) / 9),
        ({"games": 9}, (1700, 1), 1500 + 80 * (1 - 1 / (1 + 10**0.5))),
        ({"games": 9, "history": "wins"}, (1700, 1), 2100),
        ({"games": 9, "history": "wins"}, (900, 1), 1500),
        ({"games": 9, "history": "losses"}, (1300, 0), 900),
        ({"games": 1, "history": "wins"}, (2400, 1), 2700),
    ],
)
def test_which_formula_applies(player, result, rating):
    assert after(alone({"rating": 1500} | player, [result])) == pytest.approx(rating)


@pytest.mark.parametrize(
    ("player", "keys", "start"),
    [
        ({}, {}, 750),
        ({}, {"adults": True}, 1300),
        ({"born": date(2014, 3, 14)}, {"adults": True}, 600),
        ({"born": date(2023, 3, 14)}, {}, 50 * 1096 / 365.25),
        ({"born": date(2023, 3, 15)}, {}, 750),
        ({"born": date(2000, 3, 15)}, {}, 50 * 9495 / 365.25),
        ({"born": date(2000, 3, 13)}, {}, 1300),
        ({"born": date(2014, 3, 14), "start_rating": 1392.16}, {}, 1392.16),
    ],
)
def test_a_newcomers_starting_value(player, keys, start):
    assert alone(player, [(1000, 0.5)], **keys).system.old[0] == pytest.approx(start)


@pytest.mark.parametrize(
    ("player", "rating"), [({"start_rating": 1200, "games": 3}, 1150), ({"games": 3}, 1000)]
)
def test_games_weigh_only_behind_a_given_start(player, rating):
    assert after(alone(player, [(1000, 0.5)])) == pytest.approx(rating)


@pytest.mark.parametrize(
    ("player", "floor"),
    [
        ({"rating": 100}, 101),
        ({"rating": 100, "wins": 3, "draws": 1, "events": 9}, 124),
        ({"rating": 100, "wins": 13}, 150),
        ({"rating": 1700, "peak": 1941}, 1700),
        ({"rating": 1700, "peak": 1999.49}, 1700),
        ({"rating": 1800, "peak": 1999.51}, 1800),
        ({"rating": 1200, "peak": 1400}, 1200),
        ({"rating": 2100, "peak": 2500}, 2100),
        ({"rating": 1800, "peak": 1941, "floor": 1800}, 1800),
    ],
)
def test_floors(player, floor):
    assert after(alone(player, [(player["rating"], 0)] * 3)) == floor


def test_a_peak_under_1400_earns_no_floor():
    assert after(alone({"rating": 1100, "peak": 1399}, [(1100, 0)] * 3)) < 1100


@pytest.mark.parametrize(("games", "status", "peak"), [(24, "provisional", None), (25, "established", 1500)])
def test_established_from_26_games_and_only_then_a_peak(games, status, peak):
    rated = alone({"rating": 1500, "games": games}, [(1500, 0.5)])
    assert (rated.status[0], after(rated, "peak")) == (status, peak)


@pytest.mark.parametrize(
    ("day", "score", "rating"),
    [
        ("2014-09-17", 1, 1511),
        ("2014-09-17", 0, 1489),
        ("2014-09-18", 1, 1510.25),
        ("2014-09-18", 0, 1489.75),
    ],
)
def test_whole_ratings_before_september_2014(day, score, rating):
    assert after(alone({"rating": 1500, "k": 20.5}, [(1500, score)], day)) == rating


def test_performance_is_against_the_ratings_before_the_event():
    rated = against("uscf", 1300, GOOD_EVENT)
    assert rated.performance[0] == 1425 + 336
    assert not math.isclose(rated.system.terms.opponent[0, 0], 1250)


def test_two_runs_through_the_list_equal_one_run(elobatch, write):
    write("list.csv", "name,rating,games", "Ada Ames,1405,", "Bo Bose,110,4", "Cy Cole,900,25")
    games = ["Nia New,Ada Ames", "Nia New,Cy Cole", "Cy Cole,Ada Ames", "Cy Cole,Bo Bose", "Nia New,Bo Bose"]
    for month in ("01", "02"):
        write(f"{month}.csv", "date,white,black,result", *(f"2026-{month}-10,{each},1-0" for each in games))

    def run(out, ratings, *files):
        done = elobatch(
            "rate", *files, "--ratings", ratings, "--rules", "uscf", "--out", out, "--format", "csv"
        )
        return {row["name"]: float(row["new_rating"]) for row in done.rows}

    run("first", "list.csv", "01.csv")
    whole = run("whole", "list.csv", "01.csv", "02.csv")
    assert run("second", "first/ratings.csv", "02.csv") == pytest.approx(whole, abs=1e-5)
