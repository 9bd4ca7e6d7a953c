"""An event's places under its tie-breaks, and how each figure adds up."""

from collections.abc import Sequence

import numpy as np

from batch.model.arrays import Array, groups
from batch.model.cards import Cards
from batch.rules.fide import tie_breaks
from batch.rules.fide.tie_breaks import BY_OPPONENTS, DIRECT, TIE_BREAKS

#: Figures that agree to so many decimals are level. It drops the noise of floats.
_DECIMALS = 4


def column_of(tie_break: str) -> str:
    return tie_break.replace("-", "_")


#: The tie-breaks that have a figure, by its column in the standings.
FIGURES = {column_of(name): tie_break for name, tie_break in TIE_BREAKS.items() if tie_break.terms}


def places_by(first: Array, then: Array | float = 0) -> Array:
    """Places from 1, lowest `first` first, and then highest `then`. Equals share a place: 1, 1, 3."""
    # Complex numbers sort by their real part, and then by their imaginary part.
    keys = first - 1j * np.round(then, _DECIMALS)
    places: Array = np.searchsorted(np.sort(keys), keys) + 1
    return places


class Placing:
    """Each tie-break in turn splits those who are still level in `places`."""

    def __init__(self, cards: Cards, places: Array, names: Sequence[str], start: int) -> None:
        self._cards = cards
        self._names = names
        self._start = start
        self._terms: dict[str, Array] = {}
        #: The groups that were still level when the direct encounter's turn came.
        self._level: list[list[int]] = []
        #: By their columns in the standings.
        self.figures: dict[str, Array] = {}
        self.places = places
        for name in names:
            if terms := TIE_BREAKS[name].terms:
                self._terms[name] = terms(cards, start)
                figure = self.figures[column_of(name)] = np.nansum(self._terms[name], axis=1)
            else:
                figure = -self._order_by_encounters()
            self.places = places_by(self.places, figure)

    def _order_by_encounters(self) -> Array:
        self._level = [group.tolist() for group in groups(self.places).values() if len(group) > 1]
        order = np.zeros(len(self.places))
        for group in self._level:
            for position, part in enumerate(tie_breaks.direct_encounter(self._cards, group)):
                order[part] = position
        return order

    def workings(self) -> list[list[str]]:
        """For each player, a line for each tie-break."""
        lines: list[list[str]] = [[] for _ in self.places]
        for name in self._names:
            heading = f"{TIE_BREAKS[name].title}, {TIE_BREAKS[name].adds_up}"
            sums = self._encounter_sums() if name == DIRECT else self._sums(name)
            for player, text in sums.items():
                lines[player].append(f"{heading}: {text}")
        return lines

    def _encounter_sums(self) -> dict[int, str]:
        sums = {}
        for group in self._level:
            for player, points in tie_breaks.encounters(self._cards, group).items():
                terms = f"{' + '.join(map(_figure, points))} = " if len(points) > 1 else ""
                sums[player] = f"{terms}{sum(points):g}, having met {len(points)} of {len(group) - 1}"
        return sums

    def _sums(self, name: str) -> dict[int, str]:
        terms = self._terms[name]
        texts = _figures(terms)
        if name == "sonneborn-berger":
            values = tie_breaks.round_values(self._cards, self._start)
            texts = _figures(values) + self._marks() + " × " + _figures(self._cards.points)
        elif name in BY_OPPONENTS:
            texts += self._marks()
        sums = {}
        totals = self.figures[column_of(name)]
        for player, (own, has_term) in enumerate(zip(texts, ~np.isnan(terms), strict=True)):
            sums[player] = f"{' + '.join(own[has_term]) or 0} = {totals[player]:g}"
            if name == "buchholz-cut1":
                sums[player] += f", without round {has_term.argmin() + 1}"
        return sums

    def _marks(self) -> Array | str:
        """What to say of each round whose value is not simply the opponent's points."""
        cards = self._cards
        if cards.is_round_robin:
            return ""
        is_adjusted = (tie_breaks.adjusted_scores(cards) != cards.totals)[cards.opponent]
        return np.select([~cards.is_game, is_adjusted], [" (unplayed)", " (adjusted)"], "").astype(object)


def _figure(number: float) -> str:
    return f"{number:g}"


def _figures(numbers: Array) -> Array:
    """Each distinct number is worded once."""
    distinct, position = np.unique(numbers, return_inverse=True)
    return np.array(list(map(_figure, distinct.tolist())), object)[position].reshape(numbers.shape)
