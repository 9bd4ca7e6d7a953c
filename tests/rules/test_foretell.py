import math

import pytest

from batch.rules.load import load_rules
from tests.rules.periods import Game, opened


@pytest.mark.parametrize(
    ("rules", "settings", "white", "black", "score"),
    [
        ("elo", {}, 1900, 1500, 10 / 11),
        ("elo", {}, None, 1900, 1 / 11),
        ("elo", {"white_advantage": 50}, 1850, 1500, 10 / 11),
        ("elo", {"gap_cap": 400}, 1500, 2300, 1 / 11),
        ("elo", {"newcomers": "left-out"}, None, 1500, math.nan),
        ("fide", {}, 2054, 2220, 0.28),
        ("fide", {}, 2500, 2000, 0.92),
        ("fide", {}, 2700, 2200, 0.96),
        ("fide", {}, None, 2000, math.nan),
        ("fide", {}, 2000, None, math.nan),
        ("uscf", {}, 2300, 1500, 100 / 101),
        ("uscf", {}, None, 1150, 1 / 11),
    ],
)
def test_whites_predicted_score(rules, settings, white, black, score):
    system = opened(
        load_rules(rules, overrides=settings), [{"rating": white}, {"rating": black}], [Game(0, 1, 1)]
    )
    assert system.foretell().tolist() == pytest.approx([score], nan_ok=True)


def test_a_guest_is_predicted_at_the_printed_rating():
    games = [Game(0, 1, 1, given=(math.nan, 1900))]
    system = opened(load_rules("elo"), [{"rating": 1500}, {"guest": True}], games)
    assert system.foretell().tolist() == pytest.approx([1 / 11])


def test_under_glicko2_both_deviations_count():
    """The example in Glickman's "The Glicko system"."""
    people = [{"rating": 1400, "rd": 80}, {"rating": 1500, "rd": 150}]
    assert round(opened(load_rules("glicko2"), people, [Game(0, 1, 1)]).foretell()[0], 3) == 0.376
