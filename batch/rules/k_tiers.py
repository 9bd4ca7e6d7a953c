"""The K tiers of an Elo rule set. Each has a K, and conditions that a player must all meet."""

import operator
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from batch.model.arrays import Array
from batch.model.days import years_of
from batch.model.list_columns import HIGHEST_K
from batch.model.players import HIGHEST_RATING, RatingState
from batch.rules.keys import Fault, number, table_faults

Tier = Mapping[str, float]


class Condition(NamedTuple):
    about: str  # "age", or a column of the list
    test: Callable[[Any, float], Any]  # of one value, or of an array
    words: str  # for the statement


#: An unknown age fails both its tests. A player with no game count is taken to have played without end.
CONDITIONS = {
    "rating_from": Condition("rating", operator.ge, "rated {:g} or more"),
    "rating_above": Condition("rating", operator.gt, "rated above {:g}"),
    "rating_under": Condition("rating", operator.lt, "rated under {:g}"),
    "peak_from": Condition("peak", operator.ge, "has reached {:g}"),
    "peak_under": Condition("peak", operator.lt, "has never reached {:g}"),
    "games_from": Condition("games", operator.ge, "{:g} games or more"),
    "games_under": Condition("games", operator.lt, "under {:g} games"),
    "age_from": Condition("age", operator.ge, "{:g} or older this year"),
    "age_up_to": Condition("age", operator.le, "no older than {:g} this year"),
}

K_KEY = number(20, 0.01, HIGHEST_K)
_TIER_KEYS = {"k": K_KEY} | dict.fromkeys(CONDITIONS, number(0, 0, HIGHEST_RATING))


def _conditions(tier: Tier) -> list[tuple[Condition, float]]:
    """The tier's conditions, each with its threshold."""
    return [(CONDITIONS[key], threshold) for key, threshold in tier.items() if key != "k"]


def asks_about(tiers: list[Tier], subject: str) -> bool:
    """Whether any tier looks at "age", or at this column of the list."""
    return any(condition.about == subject for tier in tiers for condition, _ in _conditions(tier))


def _values(subject: str, players: RatingState, player: Array, day: Array) -> Array:
    values: Array
    if subject == "age":
        values = years_of(day) - players.birth_year[player]
    else:
        values = getattr(players, subject)[player]
    return np.where(np.isnan(values), np.inf, values) if subject == "games" else values


def first_tiers(tiers: list[Tier], players: RatingState, player: Array, day: Array) -> Array:
    """For each `player`, the position of the first tier that fits on that day, or else len(tiers)."""
    first = np.full(player.shape, len(tiers))
    for position, tier in reversed(list(enumerate(tiers))):
        fits = np.ones(player.shape, bool)
        for condition, threshold in _conditions(tier):
            fits &= condition.test(_values(condition.about, players, player, day), threshold)
        first[fits] = position
    return first


def tier_finder(tiers: list[Tier]) -> Callable[[dict[str, float]], int]:
    """`first_tiers` for one player, whose values are given by what a condition is `about`."""
    tests = [
        (position, [(condition.about, condition.test, limit) for condition, limit in _conditions(tier)])
        for position, tier in enumerate(tiers)
    ]

    def first_tier(values: dict[str, float]) -> int:
        for position, conditions in tests:
            for subject, test, threshold in conditions:
                if not test(values[subject], threshold):
                    break
            else:
                return position
        return len(tests)

    return first_tier


def describe_tier(tier: Tier) -> str:
    return " and ".join(condition.words.format(threshold) for condition, threshold in _conditions(tier))


def tier_faults(tiers: Any, rule_set_keys: Collection[str]) -> list[Fault]:
    """What is wrong with the value of `k_tiers`."""
    example = "The rule set fide-estimate has examples."
    if not isinstance(tiers, list) or not all(isinstance(tier, dict) for tier in tiers):
        return [Fault("Each K tier needs a [[k_tiers]] heading of its own.", example)]
    faults = []
    for position, tier in enumerate(tiers, 1):
        label = f"K tier {position}"
        if "k" not in tier or len(tier) == 1:
            faults.append(Fault(f"{label} needs a k and a condition.", example))
        for key, value in tier.items():
            if key in rule_set_keys and key not in _TIER_KEYS:
                faults.append(Fault(f"{key} stands inside {label}.", "Move it above the first [[k_tiers]]."))
                continue
            for fault in table_faults({key: value}, _TIER_KEYS):
                faults.append(Fault(f"{label}: {fault.message}", fault.remedy))
    return faults
