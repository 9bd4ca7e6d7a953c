import numpy as np
import pytest

from batch.rules.fide.tables import expected_hundredths, performance, score_difference
from tests.rules import twin_fide


def test_every_gap_has_the_handbooks_expected_score():
    gaps = range(-900, 901)
    assert expected_hundredths(np.array(gaps)).tolist() == [100 * twin_fide.expected(gap) for gap in gaps]


def test_every_percentage_has_the_handbooks_difference():
    assert score_difference(np.arange(101), np.array(100)).tolist() == twin_fide.DP


@pytest.mark.parametrize(
    ("opponents", "score", "games", "rating"),
    [
        (18000, 6, 9, 2125),
        (4001, 1, 2, 2001),  # an average of 2000.5 goes up
        (16000, 1, 8, 2000 - 322),  # 12.5% is 13%
        (16000, 7, 8, 2000 + 336),  # 87.5% is 88%
        (6000, 3, 3, 2800),
        (6000, 0, 3, 1200),
    ],
)
def test_performance(opponents, score, games, rating):
    assert performance(np.array([opponents]), np.array([score]), np.array([games]))[0] == rating
