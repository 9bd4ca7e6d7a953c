"""What each of several settings would have foretold for each game, from the ratings as its period opened."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from batch.engine.modes import rate_games
from batch.model.arrays import Array, blanks
from batch.model.findings import Finding, by_level
from batch.model.list_columns import STATE_COLUMNS
from batch.model.players import RatingState
from batch.pipeline.rate_period import Prepared
from batch.pipeline.run import Run
from batch.rules.system import Rules


@dataclass
class Predictions:
    settings: list[Rules]
    #: A row for each setting and a column for each pairing: White's predicted score, or NaN.
    predicted: Array
    #: White's score in each pairing.
    score: Array
    findings: list[Finding]


def predict(run: Run, settings: Sequence[Rules], months: int) -> Predictions:
    """Walk through the run's periods under each setting. The first period is rated, but not predicted."""
    games = run.tables.games
    predicted = blanks((len(settings), len(games)))
    findings = []
    for family in _families(settings):
        findings += _predict_family(run, {row: settings[row] for row in family}, months, predicted)
    return Predictions(list(settings), predicted, games.points[0].astype(float), by_level(findings))


def _families(settings: Sequence[Rules]) -> list[list[int]]:
    """Settings that differ only in K or mode know the same players and pass the same checks."""
    families: dict[str, list[int]] = {}
    for row, rules in enumerate(settings):
        key = repr((rules.system, rules.settings, rules.system.uses_age(rules)))
        families.setdefault(key, []).append(row)
    return list(families.values())


def _predict_family(run: Run, family: dict[int, Rules], months: int, predicted: Array) -> list[Finding]:
    """Fill in these rows of `predicted`. One walk identifies and checks for them all."""
    walk = run.walk(next(iter(family.values())), months)
    closing: dict[int, RatingState] = {}
    findings = []
    for walked in run.with_progress(walk):
        prepared = walked.outcome.prepared
        findings += walked.outcome.findings
        for row, rules in family.items():
            players = _opening(prepared, closing.get(row))
            period = players, prepared.games, prepared.entered, prepared.day
            if row in closing:
                predicted[row, walked.rows[prepared.played]] = rules.system(rules, *period).foretell()
            closing[row] = rate_games(rules, *period).system.players
    return walk.findings + findings


def _opening(prepared: Prepared, closing: RatingState | None) -> RatingState:
    """The period's players, with the values that one setting left the earlier ones with."""
    players = prepared.identified.rating_list.players.copy()
    if closing is not None:
        for name in STATE_COLUMNS:
            np.copyto(getattr(players, name)[: len(closing)], getattr(closing, name))
    return players
