"""The K tiers of an Elo rule set. Each has a K, and conditions that a player must all meet."""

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
    test: Callable[[Array, float], Array]
    words: str  # for the statement


def _not_known_to_be_under(games: Array, least: float) -> Array:
    return ~np.less(games, least)


#: An unknown age fails both its tests. A player with no game count is taken to be established.
CONDITIONS = {
    "rating_from": Condition("rating", np.greater_equal, "rated {:g} or more"),
    "rating_above": Condition("rating", np.greater, "rated above {:g}"),
    "rating_under": Condition("rating", np.less, "rated under {:g}"),
    "peak_from": Condition("peak", np.greater_equal, "has reached {:g}"),
    "peak_under": Condition("peak", np.less, "has never reached {:g}"),
    "games_from": Condition("games", _not_known_to_be_under, "{:g} games or more"),
    "games_under": Condition("games", np.less, "under {:g} games"),
    "age_from": Condition("age", np.greater_equal, "{:g} or older this year"),
    "age_up_to": Condition("age", np.less_equal, "no older than {:g} this year"),
}

K_KEY = number(20, 0.01, HIGHEST_K)
_TIER_KEYS = {"k": K_KEY} | dict.fromkeys(CONDITIONS, number(0, 0, HIGHEST_RATING))


def _conditions(tier: Tier) -> list[tuple[Condition, float]]:
    """The tier's conditions, each with its threshold."""
    return [(CONDITIONS[key], threshold) for key, threshold in tier.items() if key != "k"]


def asks_about(tiers: list[Tier], subject: str) -> bool:
    """Whether any tier looks at "age", or at this column of the list."""
    return any(condition.about == subject for tier in tiers for condition, _ in _conditions(tier))


def fits_tier(tier: Tier, players: RatingState, player: Array, day: Array) -> Array:
    """Whether each `player` meets all the tier's conditions on that day."""
    fits = np.ones(player.shape, bool)
    for condition, threshold in _conditions(tier):
        if condition.about == "age":
            value = years_of(day) - players.birth_year[player]
        else:
            value = getattr(players, condition.about)[player]
        fits &= condition.test(value, threshold)
    return fits


def describe_tier(tier: Tier) -> str:
    return " and ".join(condition.words.format(threshold) for condition, threshold in _conditions(tier))


def tier_faults(tiers: Any, rule_set_keys: Collection[str]) -> list[Fault]:
    """What is wrong with the value of `k_tiers`."""
    example = "`elobatch rules fide-estimate` shows some."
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
