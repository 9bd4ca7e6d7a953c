import numpy as np
import pytest
from batch.repeats.chance import chance_of_each_again


def test_how_likely_each_kind_of_result_is_to_come_again():
    # Player 0 wins twice, 1 and 2 draw, and 3 loses an only game.
    player = np.array([[0, 0, 1, 0], [1, 2, 2, 3]])
    points = np.array([[1, 1, 0.5, 1], [0, 0, 0.5, 0]])
    assert chance_of_each_again(player, points).tolist() == pytest.approx([0.75, 0.75, 1 / 3, 0.5])
