"""The totals are the same with pandas and without it."""

import pandas as pd
import pytest

import batch
from batch.engine import totals


@pytest.mark.parametrize("rules", ["elo", "fide", "uscf", "glicko2"])
def test_few_games_and_many_are_added_up_alike(root, monkeypatch, rules):
    def changes():
        sample = root / "sample_data"
        return batch.rate(sample / "events/2026-01", sample / "ratings.csv", rules=rules, guess=True).changes

    few = changes()
    monkeypatch.setattr(totals, "_FEW_GAMES", 0)
    pd.testing.assert_frame_equal(changes(), few)
    assert few["games"].sum() > 0
