"""What the signs in a table's cells mean: which are colours, and which is the win."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product, starmap
from operator import ne, xor
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.results import DRAW, LOSS, WIN, Result, Status, parse_result
from batch.model.tables import USUAL_SCORING, Scoring
from batch.readers.layouts.crosstable.totals import SCORINGS
from batch.readers.layouts.search.mirrors import SHARE_OF_SLIPS, partners

#: The signs in the two cells of a game.
Pair = tuple[str, str]

UNPLAYED = Result(Status.PENDING)
_FORFEITS = (Result(Status.FORFEIT, 1, 0), Result(Status.FORFEIT, 0, 1))
#: White's sign and Black's. Which of two unknown signs is White cannot be proved, and no rating needs it.
_COLOURS = [tuple(pair.split("/")) for pair in "w/b w/s w/z b/n b/p b/c б/ч □/■ ○/● white/black".split()]
#: A table has wins, draws, forfeits and unplayed games. Any further pair of signs is taken for a slip.
_MOST_KINDS = 5
_LONGEST_COLOUR = 7
_POINTS_FOR_A_WIN = {("0", "2"): LOSS, ("0", "3"): LOSS, ("1", "3"): LOSS, ("2", "2"): DRAW}
_FORFEIT_MARK = re.compile("(?i)wo|def|ff")
_MORE_THAN_A_POINT = re.compile("[2-9]|1½")
#: So many of the totals prove a reading. The rest may hide byes, or be slips.
_SHARE_OF_TOTALS = 2 / 3
#: The order of the rows proves a reading if chance would give it less often than this.
_CHANCE = 1 / 1000


def plain_sign(text: str) -> str:
    """What is left of a cell without its opponent, with spaces for all that only parts its signs."""
    text = re.sub(r"(?<![0-9])1/2|(?<![0-9])0?[.,]5|[.,]5", "½", text)
    return " ".join(re.sub(r"[/()\[\],;:|\ufe0f]|(?<=[0-9])[.,]0\b", " ", text).split())


class Colours(NamedTuple):
    """The two signs that say who had which colour. Either may be blank."""

    first: str = ""
    second: str = ""
    #: Capitals and small letters mean the same result.
    ignores_case: bool = False

    def colour(self, sign: str) -> str:
        return self.first if self.first and self.first in sign else self.second

    def result(self, sign: str) -> str:
        result = sign.replace(self.colour(sign), "", 1).replace(" ", "")
        return result.lower() if self.ignores_case else result

    def letter(self, sign: str) -> str:
        """It is "w" or "b", or blank if that is not known."""
        own = self.colour(sign)
        other = self.second if own == self.first else self.first
        if own not in sign or not _are_colours((own, other)):
            return ""
        return "w" if (own.lower(), other.lower()) in _COLOURS else "b"


class Reading(NamedTuple):
    colours: Colours
    #: The result of the player who has a pair's first sign. The commonest pair comes first.
    results: dict[Pair, Result]

    def meaning(self, sign: str) -> Result | None:
        own = self.colours.result(sign)
        for (first, second), result in self.results.items():
            if own == first:
                return result
            if own == second:
                return Result(result.status, result.other, result.points)
        return None

    @property
    def main_pair(self) -> Pair:
        """The signs of most games that were won over the board."""
        return next(pair for pair, result in self.results.items() if result in (WIN, LOSS))


class Told(NamedTuple):
    """The games that a table tells twice, and what could prove their results."""

    #: The player and the sign of each cell of those games.
    players: Array
    signs: list[str]
    pairs: Counter[Pair]
    #: How many other cells each player has filled, as for a bye.
    spare: Array
    #: The columns of numbers, any of which may have the totals or the places.
    figures: dict[int, Array]


class Solution(NamedTuple):
    #: All that fit. With more than one, the user must choose.
    readings: list[Reading]
    totals_column: int | None
    is_proved: bool


def _marks(sign: str) -> set[str]:
    """Its letters and words, and how it starts and ends, since two words may touch."""
    ends = {end for size in range(2, _LONGEST_COLOUR + 1) for end in (sign[:size], sign[-size:])}
    return {mark for mark in (*sign, *sign.split(), *ends) if mark and " " not in mark}


def _possible_colours(pairs: Counter[Pair]) -> Iterator[Colours]:
    """A colour is a letter or a word that nearly every game has in one cell only."""
    yield Colours()
    yield Colours(ignores_case=True)
    in_one_cell: Counter[str] = Counter()
    for pair, times in pairs.items():
        # A word may be a part of another too, as W is of Win.
        apart = xor(*map(_marks, pair)) | xor(*(set(sign.split()) for sign in pair))
        in_one_cell.update(dict.fromkeys(apart, times))
    marks = sorted(mark for mark, times in in_one_cell.items() if times * 2 > pairs.total())
    for colours in starmap(Colours, combinations([*marks, ""], 2)):
        opposed = (times for pair, times in pairs.items() if ne(*map(colours.colour, pair)))
        if sum(opposed) * 2 > pairs.total():
            yield colours


def _kinds(pairs: Counter[Pair], colours: Colours) -> Counter[Pair]:
    results: Counter[Pair] = Counter()
    for (own, other), times in pairs.items():
        results[colours.result(own), colours.result(other)] += times
    return Counter(dict(partners(results).most_common(_MOST_KINDS)))


def _simplest_notations(pairs: Counter[Pair]) -> list[tuple[Colours, list[Pair]]]:
    """The colours under which the fewest kinds of result explain the most games, each with those kinds."""
    by_merit: dict[tuple[int, int, int], dict[tuple[Pair, ...], Colours]] = {}
    for colours in _possible_colours(pairs):
        kinds = _kinds(pairs, colours)
        decisive = [pair for pair in kinds if pair[0] != pair[1]]
        is_all_colour = next(iter(kinds), None) == ("", "")
        if decisive and not is_all_colour and kinds.total() >= (1 - SHARE_OF_SLIPS) * pairs.total():
            by_merit.setdefault((-kinds.total(), len(kinds), len(decisive)), {}).setdefault(
                tuple(kinds), colours
            )
    best = by_merit[min(by_merit)] if by_merit else {}
    return [(colours, list(kinds)) for kinds, colours in best.items()]


def _known(pair: Pair) -> Result | None:
    """What these signs mean in other tables."""
    if _are_colours(pair) or not all(pair):
        return UNPLAYED if pair == ("", "") else None
    unmarked = _FORFEIT_MARK.sub("", pair[0]), _FORFEIT_MARK.sub("", pair[1])
    if unmarked != pair and (meant := _known(unmarked)) and meant.points != meant.other:
        return meant._replace(status=Status.FORFEIT)
    own, other = map(parse_result, pair)
    if (
        own
        and other
        and own.status == other.status
        and (own.points, own.other) == (other.other, other.points)
    ):
        return UNPLAYED if own.status == Status.FORFEIT and not own.points + own.other else own
    return _POINTS_FOR_A_WIN.get(pair) or parse_result("-".join(pair))


def _are_colours(pair: Pair) -> bool:
    own, other = (sign.lower() for sign in pair)
    return (own, other) in _COLOURS or (other, own) in _COLOURS


def _readings(colours: Colours, kinds: list[Pair]) -> Iterator[Reading]:
    """One pair of unlike signs is a win over the board. Any other such pair may be a forfeit."""
    decisive = [pair for pair in kinds if pair[0] != pair[1]]
    if any(_MORE_THAN_A_POINT.search("".join(pair)) for pair in kinds if pair not in _POINTS_FOR_A_WIN):
        return  # These are the scores of matches.
    main = next((pair for pair in decisive if _known(pair) in (WIN, LOSS)), decisive[0])

    def choices(pair: Pair) -> tuple[Result, ...]:
        if pair not in decisive:
            return DRAW, UNPLAYED
        if pair == main:
            return WIN, LOSS
        return _FORFEITS if _known(pair) in _FORFEITS else (WIN, LOSS, *_FORFEITS)

    for results in product(*map(choices, kinds)):
        yield Reading(colours, dict(zip(kinds, results, strict=True)))


class _Scores:
    """Each player's points under a reading."""

    def __init__(self, told: Told) -> None:
        self.told = told
        self.signs = sorted(set(told.signs))
        code_of = {sign: code for code, sign in enumerate(self.signs)}
        codes = np.array([code_of[sign] for sign in told.signs])
        self.times = np.zeros((len(told.spare), len(self.signs)))
        np.add.at(self.times, (told.players, codes), 1)

    def of(self, reading: Reading, scoring: Scoring = USUAL_SCORING) -> tuple[Array, Array]:
        """The least and the most that each can have."""
        meanings = list(map(reading.meaning, self.signs))
        status = np.array([(meaning or UNPLAYED).status for meaning in meanings])
        points = np.array([(meaning or UNPLAYED).points for meaning in meanings])
        least = self.times @ scoring.earned(status, points)
        unknown = self.told.spare + self.times @ np.array([meaning is None for meaning in meanings])
        return least, least + unknown * scoring.win

    def by_totals(self, readings: list[Reading]) -> dict[tuple[int, Scoring], list[Reading]]:
        """For each column that holds totals under some scoring, the readings that it fits best."""
        size = len(self.told.spare)
        columns = {
            column: figures
            for column, figures in self.told.figures.items()
            if sorted(figures) != list(range(1, size + 1))  # Places fit the losses of a clear order.
        }
        fitting = {}
        for scoring in SCORINGS:
            least, most = np.array([self.of(reading, scoring) for reading in readings]).swapaxes(0, 1)
            for column, totals in columns.items():
                fits = ((least <= totals) & (totals <= most)).sum(axis=1)
                if fits.max() >= _SHARE_OF_TOTALS * size:
                    fitting[column, scoring] = [readings[best] for best in np.flatnonzero(fits == fits.max())]
        return fitting

    def is_in_order(self, reading: Reading) -> bool:
        """Whether the rows go from the highest score to the lowest, as chance would hardly have it."""
        least, most = self.of(reading)
        scores = least[least == most]
        ties = np.unique(scores, return_counts=True)[1]
        orders = math.lgamma(len(scores) + 1) - sum(math.lgamma(tied + 1) for tied in ties)
        return bool((np.diff(scores) <= 0).all()) and orders > -math.log(_CHANCE)


def _is_as_known(reading: Reading) -> bool:
    """Whether it gives every sign that is known its usual points. With no draws, a blank may be one."""
    alike = [pair for pair in reading.results if pair[0] == pair[1]]
    known = {pair: result for pair in reading.results if (result := _known(pair))}
    if len(alike) == 1 and known.get(alike[0]) != DRAW:
        known.pop(alike[0], None)
    return all(reading.results[pair].points == result.points for pair, result in known.items())


def _is_reversed(reading: Reading) -> bool:
    known = _known(reading.main_pair)
    return known is not None and known.points != reading.results[reading.main_pair].points


def _accounts_for_draws(reading: Reading) -> bool:
    """A count of wins or of losses fits a reading too, if that leaves the draws out."""
    alike = [pair for pair in reading.results if pair[0] == pair[1]]
    return DRAW in reading.results.values() or all(_known(pair) == UNPLAYED for pair in alike)


def solve(told: Told) -> Solution | None:
    """The readings that the totals leave, and then the known signs, and then the order of the rows."""
    readings = [each for notation in _simplest_notations(told.pairs) for each in _readings(*notation)]
    if not readings:
        return None
    scores = _Scores(told)
    by_meanings: dict[tuple[Result | None, ...], Reading] = {}
    for reading in readings:
        by_meanings.setdefault(tuple(map(reading.meaning, scores.signs)), reading)
    readings = list(by_meanings.values())
    fitting = {
        totals: sound
        for totals, best in scores.by_totals(readings).items()
        if (sound := list(filter(_accounts_for_draws, best)))
    }
    proved = [each for each in readings if any(each in best for best in fitting.values())]
    proved = [each for each in proved if DRAW in each.results.values()] or proved
    left = proved or [each for each in readings if not _are_colours(each.main_pair)]
    left = list(filter(_is_as_known, left)) or left
    left = [each for each in left if _known(each.main_pair)] or left
    left = list(filter(scores.is_in_order, left)) or left
    if not left:
        return None
    column, scoring = next((totals for totals, best in fitting.items() if left[0] in best), (None, None))
    if _is_reversed(left[0]):
        left += [each for each in readings if _is_as_known(each) and each not in left]
    # A 2 or a 3 may be the points of a match, unless the totals count it as one win.
    may_be_matches = left[0].main_pair in _POINTS_FOR_A_WIN and scoring != USUAL_SCORING
    return Solution(left, column, is_proved=len(left) == 1 and not may_be_matches)
