"""FIDE's Play-Off and Tie-Break Regulations (Handbook C.07), a function to a clause.

A tie-break gives its terms round by round, with NaN for a round that has none. The figure is their sum,
and more is better. `start` is the event's first day.
"""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.cards import Cards
from batch.model.days import day_of
from batch.model.results import Status
from batch.model.tables import NOBODY

OLDEST_EDITION_FROM = day_of("2024-08-01")
CAPPED_FROM = day_of("2026-03-01")
DIRECT = "direct"


def adjusted_scores(cards: Cards) -> Array:
    """16.3: for the opponents, a bye or an absence counts as a draw if the player never played again."""
    has_left = np.logical_and.accumulate(cards.is_voluntary[:, ::-1], axis=1)[:, ::-1]
    counts_as_draw = has_left & (cards.status != Status.FORFEIT)
    adjusted: Array = np.where(counts_as_draw, cards.scoring.draw, cards.points).sum(axis=1)
    return adjusted


def unplayed_values(cards: Cards, start: int) -> Array:
    """16.4: an unplayed round is a game against a dummy who has the player's own points.

    From March 2026 the dummy has at most the paired opponent's adjusted score, or a draw for each round.
    """
    own = cards.totals[:, None]
    if start < CAPPED_FROM:
        return own
    all_draws = cards.scoring.draw * cards.points.shape[1]
    capped: Array = np.minimum(own, np.nan_to_num(cards.of_opponents(adjusted_scores(cards)), nan=all_draws))
    return capped


def round_values(cards: Cards, start: int) -> Array:
    """8.1: Buchholz adds up the opponents' scores. By 15.2, a round robin's forfeits are games."""
    if cards.is_round_robin:
        return cards.of_opponents(cards.totals)
    return np.where(cards.is_game, cards.of_opponents(adjusted_scores(cards)), unplayed_values(cards, start))


def cut_1(cards: Cards, start: int) -> Array:
    """14.1 and 16.5: the lowest value is left out, or the lowest of the voluntary rounds if there are any."""
    values = round_values(cards, start)
    may_go = cards.is_voluntary | ~cards.is_voluntary.any(axis=1, keepdims=True)
    lowest = np.where(may_go, values, np.inf).argmin(axis=1, keepdims=True)
    np.put_along_axis(values, lowest, np.nan, axis=1)
    return values


def sonneborn_berger(cards: Cards, start: int) -> Array:
    """9.1: each opponent's score times the points won against them."""
    terms: Array = round_values(cards, start) * cards.points
    return terms


def wins(cards: Cards, start: int) -> Array:
    """7.1: the rounds that gave a win's points, played or not. A round robin's free round is none."""
    is_free = cards.is_round_robin & (cards.opponent == NOBODY)
    return np.where(is_free, np.nan, cards.points == cards.scoring.win)


def progressive(cards: Cards, start: int) -> Array:
    """7.5: the player's total after each round."""
    return cards.points.cumsum(axis=1)


def encounters(cards: Cards, group: list[int]) -> dict[int, list[float]]:
    """6.1: each member's points against each other whom they met, or the average of several games.

    In a Swiss, a forfeit is no meeting.
    """
    results = [Status.PLAYED, Status.NOT_RATED, *([Status.FORFEIT] if cards.is_round_robin else [])]
    opponents = cards.opponent[group]
    have_met = np.isin(opponents, group) & np.isin(cards.status[group], results)
    games = defaultdict(list)
    for member, column in zip(*np.nonzero(have_met), strict=True):
        games[group[member], opponents[member, column]].append(cards.points[group[member], column])
    scores: dict[int, list[float]] = {player: [] for player in group}
    for (player, _), points in games.items():
        scores[player].append(sum(points) / len(points))
    return scores


def split_by_encounters(cards: Cards, group: list[int]) -> list[list[int]]:
    """6.2: if all have met, their points rank them. 6.3: if not, a player leads whom nobody could catch."""
    scores = encounters(cards, group)
    points = {player: round(sum(own), 6) for player, own in scores.items()}
    unmet = {player: len(group) - 1 - len(own) for player, own in scores.items()}
    if not any(unmet.values()):
        totals = sorted(set(points.values()), reverse=True)
        return [[player for player in group if points[player] == total] for total in totals]
    most = {player: points[player] + unmet[player] * cards.scoring.win for player in group}
    rest = sorted(group, key=points.__getitem__, reverse=True)
    leaders = []
    while len(rest) > 1 and points[rest[0]] > max(most[player] for player in rest[1:]):
        leaders.append([rest.pop(0)])
    return [*leaders, rest]


def direct_encounter(cards: Cards, group: list[int]) -> list[list[int]]:
    """6: the group in order, as smaller groups. The article applies afresh to each that is still level."""
    parts = split_by_encounters(cards, group) if len(group) > 1 else [group]
    if len(parts) == 1:
        return parts
    return [smaller for part in parts for smaller in direct_encounter(cards, part)]


class TieBreak(NamedTuple):
    title: str
    #: FIDE's abbreviation.
    code: str
    #: What its terms are, in words.
    adds_up: str
    #: None for the direct encounter, which has no figure.
    terms: Callable[[Cards, int], Array] | None


TIE_BREAKS = {
    "buchholz-cut1": TieBreak("Buchholz Cut-1", "BH/C1", "the opponents' scores but one", cut_1),
    "buchholz": TieBreak("Buchholz", "BH", "the opponents' scores", round_values),
    "sonneborn-berger": TieBreak(
        "Sonneborn-Berger", "SB", "each opponent's score times the points won", sonneborn_berger
    ),
    "wins": TieBreak("Wins", "WIN", "the rounds that gave a win's points", wins),
    "progressive": TieBreak("Progressive", "PS", "the total after each round", progressive),
    DIRECT: TieBreak("Direct encounter", "DE", "the points against those who were level", None),
}
#: Article 8: these are not to be used in a round robin, where equal points mean equal opponents.
BUCHHOLZ = ("buchholz-cut1", "buchholz")
#: These value the rounds that a player missed, as article 16 says.
BY_OPPONENTS = (*BUCHHOLZ, "sonneborn-berger")
