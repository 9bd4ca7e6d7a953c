import math
from datetime import date

import pytest
from hypothesis import given, settings

from batch.rules.load import load_rules
from tests.rules import twin_fide
from tests.rules.periods import SEEDS, Game, after, against, column, random_period, rate

ERAS = (2009, 2020, 2021, 2022, 2023, 2024, 2025, 2026)


@pytest.mark.parametrize("rules", ["fide", "fide-rapid", "fide-blitz"])
@settings(max_examples=80)
@given(seed=SEEDS)
def test_agrees_with_the_slow_twin(rules, seed):
    people, games = random_period(seed, years=ERAS)
    assert column(rate(rules, people, games)) == twin_fide.rate(people, games, fast=rules != "fide")


# The table gives 0.89 for a gap of 350, 0.92 for 400, 0.96 for 500 and 0.97 for 550.
@pytest.mark.parametrize(
    ("start", "favourite", "underdog"),
    [
        ("2009-06-30", [0.89, 0.89], 0.11),
        ("2009-07-01", [0.92, 0.92], 0.08),
        ("2021-12-31", [0.92, 0.92], 0.08),
        ("2022-01-01", [0.96, 0.92], 0.03),
        ("2024-02-29", [0.96, 0.92], 0.03),
        ("2024-03-01", [0.92, 0.92], 0.08),
        ("2025-09-30", [0.92, 0.92], 0.08),
        ("2025-10-01", [0.96, 0.97], 0.08),
    ],
)
def test_the_400_point_rule_follows_the_start_date(start, favourite, underdog):
    expected = against("fide", 2700, [(2200, 1), (2150, 1)], start, "2025-10-05").system.terms.expected
    assert (expected[0].tolist(), expected[1, 1]) == (favourite, underdog)


def test_in_2022_the_limit_serves_once_in_each_event():
    day = date(2022, 6, 1)
    games = [Game(0, 1, 1, event, day, day) for event in (0, 0, 1)]
    assert rate("fide", [{"rating": 2500}, {"rating": 2000}], games).expected[0] == pytest.approx(2.80)


@pytest.mark.parametrize(
    ("rules", "rating", "expected"),
    [("fide", 2649, 0.92), ("fide", 2650, 0.96), ("fide-rapid", 2650, 0.92), ("fide-blitz", 2650, 0.92)],
)
def test_the_2650_rule(rules, rating, expected):
    assert against(rules, rating, [(rating - 500, 1)]).expected.tolist() == [expected, 0.08]


@pytest.mark.parametrize(
    ("rules", "start", "high", "low", "games"),
    [
        ("fide-rapid", "2024-12-01", 2601, 2001, 0),
        ("fide-blitz", "2024-12-01", 2601, 2001, 0),
        ("fide-rapid", "2024-11-30", 2601, 2001, 1),
        ("fide-rapid", "2024-12-01", 2601, 2002, 1),
        ("fide-rapid", "2024-12-01", 2600, 2000, 1),
        ("fide", "2024-12-01", 2601, 2001, 1),
    ],
)
def test_the_600_point_rule(rules, start, high, low, games):
    rated = against(rules, high, [(low, 0)], start, "2024-12-02")
    assert rated.games.tolist() == [games, games]
    assert (column(rated) == [high, low]) == (games == 0)


@pytest.mark.parametrize(
    ("gap", "change", "new"), [(35, -0.5, 2499), (-35, 0.5, 2501), (30, -0.4, 2500), (-30, 0.4, 2500)]
)
def test_halves_round_away_from_zero(gap, change, new):
    rated = against("fide", 2500, [(2500 - gap, 0.5)])
    assert (rated.change[0], after(rated)) == (pytest.approx(change), new)


def test_rounding_is_once_a_period():
    games = [Game(0, 1, 0.5, event) for event in range(2)]
    assert column(rate("fide", [{"rating": 2500}, {"rating": 2530}], games)) == [2501, 2529]


@pytest.mark.parametrize(
    ("day", "rating", "new"),
    [
        ("2024-03-01", 1410, 1400),
        ("2024-03-01", 1409, None),
        ("2024-02-29", 1409, 1399),
        ("2024-02-29", 1010, 1000),
        ("2024-02-29", 1009, None),
    ],
)
def test_a_rating_under_the_lowest_is_lost(day, rating, new):
    rated = against("fide", {"rating": rating, "games": 80, "k": 20}, [(rating, 0)], day)
    assert [after(rated, name) for name in ("rating", "games", "k")] == (
        [new, 81, 20] if new else [None, 0, None]
    )


def test_a_game_against_an_unrated_player_counts_only_for_them():
    rated = against("fide", {"rating": 1800, "games": 50}, [(None, 0)])
    assert (after(rated), after(rated, "games"), rated.games.tolist()) == (1800, 50, [0, 1])


def test_a_player_rated_since_the_event_is_still_unrated_for_the_opponent():
    games = [Game(0, 1, 1, given=(0, math.nan))]
    assert column(rate("fide", [{"rating": 1800, "k": 40}, {"rating": 1800}], games)) == [1820, 1800]


def test_printed_ratings_give_the_expected_score_and_the_list_takes_the_change():
    games = [Game(0, 1, 1, given=(2054, 2220))]
    assert after(rate("fide", [{"rating": 2100}, {"rating": 1900}], games)) == 2100 + round(20 * 0.72)


@pytest.mark.parametrize("standard", [1900, 2450])
def test_a_standard_rating_stands_in_with_k_40(standard):
    rated = against("fide-rapid", {"standard_rating": standard}, [(standard, 1)])
    assert (after(rated), after(rated, "games"), rated.games[1]) == (standard + 20, 1, 1)


def test_a_standard_rating_is_no_rapid_rating_without_a_game_that_counts():
    rated = against("fide-rapid", {"standard_rating": 1900}, [(None, 1)])
    assert (after(rated), rated.status[0], rated.games.tolist()) == (None, "unrated", [0, 1])


def test_a_standard_rating_does_not_stand_in_on_the_standard_list():
    assert column(against("fide", {"standard_rating": 1900}, [(1900, 1)])) == [None, 1900]


@pytest.mark.parametrize(("mode", "change"), [("simultaneous", 20), ("sequential", 10 + 20 * 0.47)])
def test_in_a_what_if_mode_ratings_move_between_games(mode, change):
    rated = rate(load_rules("fide", mode), [{"rating": 2000}, {"rating": 2000}], [Game(0, 1, 1)] * 2)
    assert rated.change[0] == pytest.approx(change)
