"""Who may compete for each prize, and who takes it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array, filled, objects
from batch.report.prize_giving import WOMEN

PRIZE_PLACES = 3
OVERALL = "overall"
UNRATED = "unrated"

#: How lists mark a woman and a man, in our six languages.
_SEXES = dict.fromkeys("f w v female woman weiblich vrouw femme femenino feminino mujer girl".split(), "w")
_SEXES |= dict.fromkeys("m h male man männlich homme masculino hombre boy".split(), "m")
_WOMENS_TITLES = ("WGM", "WIM", "WFM", "WCM")


class Prize(NamedTuple):
    name: str
    #: For each entrant.
    is_eligible: Array
    #: Who may be eligible, and whether it is their age or their sex that is not known.
    is_unknown: Array | bool = False
    unknown: str = ""

    def winners(self, places: Array) -> dict[int, int]:
        """Their places among the eligible, by entrant, best first."""
        return self._claims(places, self.is_eligible)

    def might_win(self, places: Array) -> list[int]:
        """Those who would take it if they turned out to be eligible, best first."""
        return list(self._claims(places, self.is_unknown))

    def _claims(self, places: Array, has_claim: Array | bool) -> dict[int, int]:
        place = np.searchsorted(np.sort(places[self.is_eligible]), places) + 1
        players = sorted(np.flatnonzero(has_claim & (place <= PRIZE_PLACES)).tolist(), key=places.item)
        return {player: place.item(player) for player in players}


def sex_of(mark: str, title: str = "") -> str:
    """As a TRF has it: w, m, or a blank if it is not known."""
    return _SEXES.get(mark.strip().lower(), "w" if title.upper() in _WOMENS_TITLES else "")


def band_names(ratings: Array, bands: Sequence[int]) -> Array:
    """The lowest band that holds each rating. It is blank above the highest, and if there are no bands."""
    if not bands:
        return filled(len(ratings), "")
    names = objects([*(f"under {limit}" for limit in bands), ""])
    return np.where(np.isnan(ratings), UNRATED, names[np.searchsorted(bands, ratings, side="right")])


def band_prizes(band: Array, bands: Sequence[int]) -> list[Prize]:
    return [Prize(name, band == name) for name in (*(f"under {limit}" for limit in bands), UNRATED)]


def category_prize(category: str, age: Array, sex: Array) -> Prize:
    """As in FIDE's events, the age is the one reached in the event's year, and U12 includes 12."""
    if category == WOMEN:
        return Prize(category, sex == "w", sex == "", "sex")
    limit = int(category[1:])
    return Prize(category, age <= limit if category[0] == "U" else age >= limit, np.isnan(age), "age")
