import math
import subprocess
import sys
from datetime import date

import pytest

from batch import calculators
from batch.calculators import Player
from batch.rules.load import load_rules

ELO = load_rules("elo")


@pytest.mark.parametrize(
    ("rules", "own", "opponent", "score", "figures"),
    [
        ("elo", Player(1600), 1750, 1, (0.296615, 14.0677, 1614)),
        ("uscf-estimate", Player(2000), 1200, 0.5, (10 / 11, -32 * 9 / 22, 1987)),
        ("fide-estimate", Player(1800, games=29), 1800, 0, (0.5, -20, 1780)),
        ("fide", Player(2054), 2220, 1, (0.28, 14.4, 2068)),
        ("fide", Player(2054, birth_year=2008), 2220, 1, (0.28, 28.8, 2083)),
        ("uscf", Player(2400), 2400, 1, (0.5, 400 / 51, 2400 + 400 / 51)),
    ],
)
def test_game(rules, own, opponent, score, figures):
    answer = calculators.game(load_rules(rules), own, opponent, score, date(2026, 3, 14).toordinal()).figures
    assert (answer["expected"], answer["change"], answer["new_rating"]) == pytest.approx(figures, abs=1e-4)


def test_in_a_sequential_series_only_the_player_moves():
    answer = calculators.series(load_rules("elo", "sequential", 40), Player(1500), [1500, 1500], [1, 1])
    assert answer.figures["change"] == pytest.approx(20 + 40 / (1 + 10 ** (20 / 400)))


def test_expected_under_glicko2_is_glickmans():
    answer = calculators.expected(load_rules("glicko2"), Player(1500, opponent_rd=300), 1700)
    assert round(answer.figures["expected"], 3) == 0.303


def test_a_game_that_would_not_count_has_no_expected_score():
    answer = calculators.expected(load_rules("fide-rapid"), Player(2700), 2000)
    assert math.isnan(answer.figures["expected"])
    assert "600 or more" in answer.steps[0]


@pytest.mark.parametrize(
    ("method", "score", "performance"),
    [
        ("table", 6, 2193),
        ("linear", 6, 2200),
        ("logistic", 6, 2190.8485),
        *((method, 8, 2800) for method in ("table", "linear", "logistic")),
        *((method, 0, 1200) for method in ("table", "linear", "logistic")),
    ],
)
def test_performance(method, score, performance):
    assert calculators.performance(2000, 8, score, method).figures["performance"] == pytest.approx(
        performance
    )


@pytest.mark.parametrize(
    ("key", "goal", "score"),
    [
        ("change", 10, 2),
        ("change", 10.1, 2.5),
        ("change", -30, 0),
        ("change", 30.1, None),
        ("performance", 1725, 2),
        ("performance", 1726, 2.5),
    ],
)
def test_target(key, goal, score):
    figures = calculators.target(ELO, Player(1600), [1600] * 3, key, goal).figures
    assert figures["score"] == score
    assert [each["change"] for each in figures["scores"]] == [-30, -20, -10, 0, 10, 20, 30]


def test_a_target_spends_no_points_on_a_game_that_would_not_count():
    assert (
        calculators.target(load_rules("fide-rapid"), Player(2700), [2000, 2700], "change", 5).figures["score"]
        == 1
    )


def test_the_calculators_load_no_pandas():
    program = (
        "import sys; from batch import calculators; from batch.rules.load import load_rules;"
        "calculators.series(load_rules('fide'), calculators.Player(1600), [1700], [1]); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert "batch.calculators" in done.stdout.split()
    assert "pandas" not in done.stdout.split()


def test_a_figure_under_fides_minimum_is_refused(elobatch):
    assert "minimum" in elobatch("calc", "game", 1500, 1399, "win", "--rules", "fide", status=2).err
