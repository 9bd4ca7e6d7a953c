"""Each clause on both sides of its limit. The figures are worked out from the published formulas."""

import numpy as np
import pytest

from batch.model.days import day_of
from batch.rules.uscf import formulas

NOW = np.array(day_of("2026-01-01"))


def test_effective_games():
    ratings = np.array([1700.0, 1700.0, 2356.0])
    found = formulas.effective_games(ratings, np.array([30, 15, np.nan]), NOW)
    assert found == pytest.approx([20.01, 15, 50], abs=0.005)


def test_the_special_formula_serves_up_to_eight_games_and_after_one_sided_results():
    found = formulas.uses_special_formula(np.array([8, 9, 9, 9]), np.array([0, 0, 1, -1]))
    assert found.tolist() == [True, False, True, True]


def test_dual_rated_k():
    found = formulas.k_numerator(np.array([2200, 2300, 2500, 2600]), NOW, dual_rated=True)
    assert found == pytest.approx([800, 600, 200, 200])


def test_who_may_earn_a_bonus():
    found = formulas.may_earn_bonus(np.array([2, 3, 3, 4, 4]), np.array([1, 1, 2, 2, 3]))
    assert found.tolist() == [False, True, False, True, False]


def test_the_bonus_threshold_changes_on_its_day():
    days = np.array([day_of(day) for day in ("2023-01-31", "2023-02-01", "2024-12-31", "2025-01-01")])
    assert formulas.bonus_threshold(days).tolist() == [14, 12, 12, 10]


def test_the_bonus_counts_at_least_four_games():
    assert formulas.bonus(np.array([50, 50, 20]), np.array(10), np.array([3, 9, 4])).tolist() == [30, 20, 0]


def test_the_floors():
    earned = formulas.earned_floor(np.array([1399.4, 1399.5, 1941, 2299, 2800]))
    assert np.nan_to_num(earned).tolist() == [0, 1200, 1700, 2000, 2100]
    assert formulas.absolute_floor(np.array([3, 13]), np.array([1, 0]), np.array([10, 0])).tolist() == [
        124,
        150,
    ]


def test_a_rating_is_established_after_25_games():
    assert formulas.is_provisional(np.array([25, 26, np.nan])).tolist() == [True, False, False]
