import numpy as np
import pytest

from batch.repeats.overlap import PairingFingerprints, holders, near_twins


def test_a_game_is_compared_with_the_next_eight_like_it():
    earlier, later = near_twins(np.full(20, 7, np.uint64))
    assert later[earlier == 0].tolist() == [1, 2, 3, 4, 5, 6, 7, 8]


def games(results):
    results = np.array(results, np.uint64)
    zeros = np.zeros(len(results), np.int32)
    return PairingFingerprints(results, results, zeros, zeros == 0, zeros, zeros, np.stack([zeros, zeros]))


@pytest.mark.parametrize(
    ("size", "present", "is_found"),
    [
        (12, range(6), True),
        (12, range(5), False),
        # Up to twelve games are all looked for. Of more, every second one is.
        (12, range(1, 12, 2), True),
        (13, [1, 3, 5, 7, 9, 11, 12], False),
    ],
)
def test_an_event_is_found_by_half_of_a_sample_of_its_games(size, present, is_found):
    found = holders(games(range(size)), np.zeros(size, int), games(present), np.zeros(len(present), int))
    assert list(found) == ([(0, 0)] if is_found else [])
