"""The opening snapshot, when the list gains a column."""

from types import SimpleNamespace

import numpy as np

from batch.book.published.snapshots import opening_block
from batch.model.list_columns import STATE_COLUMNS, Cell, Kept, ListColumn
from batch.model.players import RatingState


def fingerprints(players):
    people = SimpleNamespace(id=np.array(["1", "2", "3"], object))
    rating_list = SimpleNamespace(players=players, people=people)
    return opening_block(SimpleNamespace(without_the_away=lambda: rating_list))["marks"].tolist()


def test_a_further_column_counts_only_where_it_has_a_value(monkeypatch):
    blank, _, _ = fingerprints(RatingState.unrated(3))
    monkeypatch.setitem(STATE_COLUMNS, "streak", ListColumn("streak", Kept.STATE, Cell.COUNT))
    players = RatingState.unrated(3)
    players.streak[1:] = 0, 4
    without_value, with_zero, with_four = fingerprints(players)
    assert without_value == blank
    assert len({blank, with_zero, with_four}) == 3
