"""The rating bands within which an event gives prizes."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from batch.model.arrays import Array, filled, objects
from batch.model.findings import OptionError
from batch.model.players import HIGHEST_RATING


def parse_bands(given: str | int | Iterable[object] | None) -> tuple[int, ...]:
    """The limits in a text with commas or in a list, lowest first. Raises OptionError if one is no rating."""
    if not given:
        return ()
    items = str(given).split(",") if isinstance(given, str | int) else given
    texts = [str(item).strip() for item in items]
    if not all(text.isdecimal() and 0 < float(text) <= HIGHEST_RATING for text in texts):
        raise OptionError(f"The bands cannot be {given!r}. Give the ratings that they are under: 1400,1600.")
    return tuple(sorted(set(map(int, texts))))


def band_names(ratings: "pd.Series[float]", bands: Sequence[int]) -> Array:
    """The lowest band that holds each rating. It is blank above the highest, and if there are no bands."""
    if not bands:
        return filled(len(ratings), "")
    names = objects([*(f"under {limit}" for limit in bands), ""])
    return np.where(ratings.isna(), "unrated", names[np.searchsorted(bands, ratings, side="right")])
