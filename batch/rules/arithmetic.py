"""Arithmetic that several rating systems share."""

import numpy as np

from batch.model.arrays import Array


def half_up(values: Array, decimals: int = 0) -> Array:
    """Round with halves going up. The allowance keeps 1512.5 a half when the sum gave 1512.499999999."""
    scale = 10.0**decimals
    rounded: Array = np.floor(values * scale + (0.5 + 1e-9 * scale)) / scale
    return rounded


def logistic(lead: Array) -> Array:
    """The expected score of a player who is `lead` points above the opponent."""
    expected: Array = 1 / (1 + np.exp(lead * (-np.log(10) / 400)))
    return expected
