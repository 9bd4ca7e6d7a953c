"""What each of several settings would have foretold for each game, from the ratings as its period opened."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from batch.engine.modes import rate_games
from batch.model.arrays import Array, blanks
from batch.model.findings import Finding
from batch.model.list_columns import STATE_COLUMNS
from batch.model.players import RatingState
from batch.model.replies import of_all_runs
from batch.pipeline.rate_period import Prepared
from batch.pipeline.run import Run
from batch.pipeline.walk import Walk
from batch.rules.system import Rules


@dataclass
class Predictions:
    settings: list[Rules]
    #: A row for each setting and a column for each pairing: White's predicted score, or NaN.
    predicted: Array
    #: White's score in each pairing.
    score: Array
    findings: list[Finding]


def predict(run: Run, settings: Sequence[Rules], length: str) -> Predictions:
    """Walk through the run's periods under each setting. The first period is rated, but not predicted."""
    predicted = blanks((len(settings), len(run.tables.games)))
    findings = []
    for family in _families(settings):
        walk = run.walk(settings[family[0]], length)
        _predict_family(walk, {row: settings[row] for row in family}, predicted)
        findings.append(walk.findings())
    return Predictions(
        list(settings), predicted, walk.plan.tables.games.points[0].astype(float), of_all_runs(findings)
    )


def _families(settings: Sequence[Rules]) -> list[list[int]]:
    """Settings that differ only in K or mode know the same players and pass the same checks."""
    families: dict[str, list[int]] = {}
    for row, rules in enumerate(settings):
        key = repr((rules.system, rules.settings, rules.system.uses_age(rules)))
        families.setdefault(key, []).append(row)
    return list(families.values())


def _predict_family(walk: Walk, family: dict[int, Rules], predicted: Array) -> None:
    """Fill in these rows of `predicted`. One walk identifies and checks for them all."""
    closing: dict[int, RatingState] = {}
    for _, rows, outcome in walk.rated_periods():
        prepared = outcome.prepared
        for row, rules in family.items():
            players = _opening(prepared, closing.get(row))
            period = players, prepared.games, prepared.entered, prepared.day
            if row in closing:
                predicted[row, rows[prepared.played]] = rules.system(rules, *period).foretell()
            closing[row] = rate_games(rules, *period).system.players


def _opening(prepared: Prepared, closing: RatingState | None) -> RatingState:
    """The period's players, with the values that one setting left the earlier ones with."""
    players = prepared.identified.rating_list.players.copy()
    if closing is not None:
        for name in STATE_COLUMNS:
            np.copyto(getattr(players, name)[: len(closing)], getattr(closing, name))
    return players
