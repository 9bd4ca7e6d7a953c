"""FIDE's two tables (Handbook B.02, 8.1), and the performance rating that rests on the first."""

import numpy as np

from batch.model.arrays import Array
from batch.rules.arithmetic import half_up

# fmt: off
#: 8.1.1: the rating difference for a score of 50%, 51% ... 100%. Lower scores mirror it.
_DIFFERENCE = np.array([
      0,   7,  14,  21,  29,  36,  43,  50,  57,  65,  # 50% to 59%
     72,  80,  87,  95, 102, 110, 117, 125, 133, 141,  # 60%
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,  # 70%
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,  # 80%
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,  # 90%
    800,
])

#: 8.1.2: the widest gap at which the higher-rated player expects 0.50, 0.51 ... 0.99.
_WIDEST_GAP = np.array([
      3,  10,  17,  25,  32,  39,  46,  53,  61,  68,  # 0.50 to 0.59
     76,  83,  91,  98, 106, 113, 121, 129, 137, 145,  # 0.60
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,  # 0.70
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,  # 0.80
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,  # 0.90
])
# fmt: on
_ABOVE_EVEN = np.searchsorted(_WIDEST_GAP, np.arange(_WIDEST_GAP[-1] + 2))


def expected_hundredths(lead: Array) -> Array:
    """The expected score, in hundredths, of a player who is `lead` whole points above the opponent."""
    gap = np.minimum(np.abs(lead), len(_ABOVE_EVEN) - 1).astype(np.int64)
    expected: Array = 50 + np.sign(lead).astype(np.int64) * _ABOVE_EVEN[gap]
    return expected


def score_difference(score: Array, games: Array) -> Array:
    """FIDE's dp. The score goes to the nearest percent, halves up (Title Regulations, 1.4.8)."""
    above = half_up(100 * score / games).astype(np.int64) - 50
    difference: Array = np.sign(above) * _DIFFERENCE[np.abs(above)]
    return difference


def performance(opponents: Array, score: Array, games: Array) -> Array:
    """The opponents' average, halves up, plus dp. `opponents` is their sum. NaN where no game counts."""
    divisor = np.maximum(games, 1)
    return np.where(games > 0, half_up(opponents / divisor) + score_difference(score, divisor), np.nan)
