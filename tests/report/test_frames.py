import numpy as np
import openpyxl
import pandas as pd

import batch
from batch.model.list_columns import LIST_COLUMNS, STATE_COLUMNS, Cell, Kept, ListColumn
from batch.rules.load import load_rules

GAME = pd.DataFrame({"white": ["Ames"], "black": "Bose", "result": "1-0"})


def written(folder, table):
    """A table's rows from its CSV file, and from its sheet."""
    from_csv = pd.read_csv(folder / f"{table.lower()}.csv", dtype=str, keep_default_na=False)
    header, *rows = openpyxl.load_workbook(folder / "ratings.xlsx")[table].values
    return from_csv.to_dict("records"), [dict(zip(header, row, strict=True)) for row in rows]


def test_a_systems_own_columns_are_written(monkeypatch, tmp_path):
    def own_columns(system):
        return {"streak": np.full(2, 3), "improved": system.players.rating > system.old}

    system = load_rules("elo").system
    for column in (
        ListColumn("titled", Kept.STATE, Cell.YES_OR_NO),
        ListColumn("norms", Kept.STATE, Cell.COUNT),
    ):
        monkeypatch.setitem(LIST_COLUMNS, column.name, column)
        monkeypatch.setitem(STATE_COLUMNS, column.name, column)

    def open_with_norms(self, real=system.open):
        real(self)
        self.players.norms[:] = 2
        self.players.titled[:] = True

    monkeypatch.setattr(system, "list_columns", classmethod(lambda cls, rules: ("titled", "norms")))
    monkeypatch.setattr(system, "open", open_with_norms)
    monkeypatch.setattr(system, "own_columns", own_columns)
    batch.rate(GAME).write(tmp_path, ["csv", "xlsx"])

    in_csv, in_sheet = written(tmp_path, "Ratings")
    assert (in_csv[0]["titled"], in_csv[0]["norms"]) == ("yes", "2")
    assert (in_sheet[0]["titled"], in_sheet[0]["norms"]) == ("yes", 2)
    in_csv, in_sheet = written(tmp_path, "Changes")
    assert [(row["streak"], row["improved"]) for row in in_csv] == [("3", "yes"), ("3", "")]
    assert [(row["streak"], row["improved"]) for row in in_sheet] == [(3, "yes"), (3, None)]


def test_the_list_is_by_rating_then_by_name_with_the_unrated_last():
    ratings = pd.DataFrame({"name": ["Zorn", "Abel", "Moss", "Cole"], "rating": [1500, None, 1500, 1400]})
    assert batch.rate(GAME, ratings).ratings["name"].tolist() == [
        "Ames",
        "Moss",
        "Zorn",
        "Bose",
        "Cole",
        "Abel",
    ]
