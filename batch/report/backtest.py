"""How well each setting foretold the games, and what a club should make of it.

The measures are those of Stephenson and Sonas's PlayerRatings.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import log
from typing import Any

import numpy as np
import pandas as pd

from batch.model.arrays import Array
from batch.model.findings import count
from batch.pipeline.predictions import Predictions
from batch.report.comparison import combinations
from batch.rules.system import Rules

#: Tried when no K is given: from FIDE's lowest to what a club of fast-improving juniors may need.
USUAL_KS = (10, 16, 20, 24, 32, 40, 48, 64)
#: A prediction is held this far from 0 and 1, so that one upset cannot outweigh all the rest.
LEAST_DOUBT = 0.01
#: So many standard errors hold 95 in 100 of the differences that are only chance.
MARGIN_ERRORS = 1.96
#: The log loss of always predicting half a point.
COIN_TOSS = log(2)
#: Under this many games a standard error is itself too uncertain to name a winner by.
FEWEST_GAMES = 100
#: A sentence that names more settings than this is hard to read.
MOST_NAMED = 7
_CALIBRATION_BINS = 10


def settings_to_try(
    sources: Sequence[Any], modes: Sequence[str], ks: Sequence[float], overrides: Mapping[str, Any]
) -> list[Rules]:
    """Every combination. With no K given, the usual ones are tried beside a rule set's own."""
    settings = list(combinations(sources, modes, ks, dict(overrides)).values())
    if ks:
        return settings
    tried = []
    for rules in settings:
        tried.append(rules)
        if rules.system.has_k:
            tried += [replace(rules, k=float(k)) for k in USUAL_KS]
    return tried


def _without_doubles(predictions: Predictions) -> Predictions:
    """Where a rule set's own K proves to be one that was tried, it needs no row of its own."""
    settings = predictions.settings
    predicted = predictions.predicted

    def is_double(row: int) -> bool:
        rules = settings[row]
        fixed = replace(rules, k=rules.settings.get("k"))
        if rules.k is not None or fixed.k is None or fixed not in settings:
            return False
        return np.array_equal(predicted[row], predicted[settings.index(fixed)], equal_nan=True)

    rows = [row for row in range(len(settings)) if not is_double(row)]
    return replace(predictions, settings=[settings[row] for row in rows], predicted=predicted[rows])


def _standard_error(values: Array) -> float:
    if len(values) < 2:
        return np.nan
    return float(values.std(ddof=1) / np.sqrt(len(values)))


@dataclass
class Backtest:
    predictions: Predictions

    def __post_init__(self) -> None:
        self.predictions = _without_doubles(self.predictions)
        scored = ~np.isnan(self.predictions.predicted).any(axis=0)
        #: Of the games that every setting could predict.
        self.predicted = self.predictions.predicted[:, scored]
        self.score = self.predictions.score[scored]

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each setting, best first. Its index is the setting's position."""
        settings = self.predictions.settings
        held = np.clip(self.predicted, LEAST_DOUBT, 1 - LEAST_DOUBT)
        losses = -(self.score * np.log(held) + (1 - self.score) * np.log(1 - held))
        table = pd.DataFrame(
            {
                "rules": [rules.name for rules in settings],
                "mode": [rules.mode for rules in settings],
                "k": np.array([rules.k for rules in settings], float),
                "games": len(self.score),
                "log_loss": pd.DataFrame(losses).mean(axis=1),
                "brier": pd.DataFrame((self.predicted - self.score) ** 2).mean(axis=1),
            }
        ).sort_values("log_loss", kind="stable")
        best = table.index[0]
        table["behind"] = table["log_loss"] - table["log_loss"].iloc[0]
        table["margin"] = [MARGIN_ERRORS * _standard_error(losses[row] - losses[best]) for row in table.index]
        return table

    @cached_property
    def calibration(self) -> pd.DataFrame:
        """The best setting's games in tenths of the predicted score, with the mean of that and the actual."""
        games = pd.DataFrame({"predicted": self.predicted[self.table.index[0]], "actual": self.score})
        tenth = (games["predicted"] * _CALIBRATION_BINS).astype(int).clip(upper=_CALIBRATION_BINS - 1)
        by_tenth = games.groupby(tenth.to_numpy())
        return by_tenth.mean().assign(games=by_tenth.size())

    def label(self, row: int) -> str:
        """A setting in words, which name only what differs between the settings."""
        rules = self.predictions.settings[row]
        parts = []
        if self.table["rules"].nunique() > 1 or rules.k is None:
            parts.append(rules.name)
        if rules.k is not None:
            parts.append(f"with K {rules.k:g}" if parts else f"K {rules.k:g}")
        if self.table["mode"].nunique() > 1:
            parts.append(f"in {rules.mode} mode")
        return " ".join(parts)

    @property
    def advice(self) -> str:
        """What the figures mean for a club. It names no winner inside the margin."""
        return " ".join(filter(None, (self._left_out(), self._verdict())))

    def _left_out(self) -> str:
        """A sentence on the games that only some of the rule sets could predict, if there are any."""
        is_blank = np.isnan(self.predictions.predicted)
        left_out = is_blank.any(axis=0) & ~is_blank.all(axis=0)
        if not left_out.any():
            return ""
        rows = np.flatnonzero(is_blank[:, left_out].any(axis=1))
        names = " or ".join(dict.fromkeys(self.predictions.settings[row].name for row in rows))
        games = count(int(left_out.sum()), "game")
        return f"The scores leave out {games} in which a player had no rating under {names}."

    def _verdict(self) -> str:
        table = self.table
        games = count(len(self.score), "game")
        best = self.label(table.index[0])
        if not len(self.score):
            return (
                "The history is too short, or has too few ratings: no game could be scored. The first period "
                "only sets the ratings, and a game needs two players who have one."
            )
        if len(self.score) < FEWEST_GAMES:
            return (
                f"With {games} after the first period, the history is too short to judge by. Keep your rules."
            )
        if table["log_loss"].iloc[0] >= COIN_TOSS:
            return (
                f"Over {games}, no setting did better than always predicting half a point. The history may "
                "be too short to judge by, or lack an opening list with real ratings."
            )
        if len(table) == 1:
            return (
                f"Over {games}, {best} did better than always predicting half a point. "
                "Give several values of K to compare them."
            )
        close = table.index[table["behind"] <= table["margin"]]
        if len(close) == len(table):
            return f"With {games}, the history is too short to tell these settings apart. Keep your rules."
        if len(close) == 1:
            return f"Over {games}, {best} foretold the results best, and by more than chance.{self._edge()}"
        if len(close) > MOST_NAMED:
            return (
                f"Over {games}, {len(close)} of the {len(table)} settings did equally well, as far as "
                "chance lets one tell: those that are behind by less than their margin. "
                "Keep yours if it is one."
            )
        *others, last = map(self.label, sorted(close))
        return (
            f"Over {games}, {', '.join(others)} and {last} did equally well, as far as chance lets one tell, "
            "and the others did worse. Use any of them, and keep yours if it is one."
        )

    def _edge(self) -> str:
        """One more sentence if the best K is the highest or the lowest, since a better may lie beyond."""
        ks = self.table["k"]
        if ks.nunique() < 2 or ks.iloc[0] not in (ks.min(), ks.max()):
            return ""
        return f" Try a {'higher' if ks.iloc[0] == ks.max() else 'lower'} K too."
