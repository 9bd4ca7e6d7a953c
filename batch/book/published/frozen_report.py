"""A published period's tables, kept as they were, so that they can be shown again without rating anything."""

import gzip
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from batch.book.published.records import reading
from batch.model.arrays import objects
from batch.model.findings import Finding, Place
from batch.report.report import About, Report
from batch.writers.csv_json import column_texts

FROZEN = "record/tables.json.gz"
_TABLES = ("changes", "ratings", "people", "games", "events")


def _packed(frame: pd.DataFrame) -> list[list[Any]]:
    """[name, kind, values] for each column. A date is ISO text, and a missing number null."""
    packed = []
    for name, column in frame.items():
        kind = {"f": "number", "i": "whole", "M": "date"}.get(column.dtype.kind, "text")
        values = (
            column_texts(column)
            if kind == "date"
            else [None if value != value else value for value in column.tolist()]
        )
        packed.append([name, kind, values])
    return packed


def _unpacked(packed: list[list[Any]]) -> pd.DataFrame:
    types = {"number": "float64", "whole": "int64", "date": "datetime64[D]"}
    return pd.DataFrame(
        {
            name: np.array(values, types[kind]) if kind in types else objects(values)
            for name, kind, values in packed
        }
    )


def freeze(report: Report) -> bytes:
    tables = {name: _packed(getattr(report, name)) for name in _TABLES} | {
        "statements": _packed(report.statements())
    }
    whole = {
        "about": asdict(report.about),
        "findings": [(*finding[:4], finding.advice) for finding in report.findings],
        **tables,
    }
    return gzip.compress(json.dumps(whole).encode(), 6, mtime=0)


class FrozenReport(Report):
    def __init__(self, folder: Path) -> None:
        path = folder / FROZEN
        with reading(path):
            whole = json.loads(gzip.decompress(path.read_bytes()))
            self.about = About(**whole["about"])
            self.findings = [
                Finding(level, code, Place(*place), *rest) for level, code, place, *rest in whole["findings"]
            ]
            vars(self).update({name: _unpacked(whole[name]) for name in _TABLES})
            self._lines = _unpacked(whole["statements"])

    def statements(self, player_id: str | None = None) -> pd.DataFrame:
        return self._lines if player_id is None else self._lines[self._lines["id"] == player_id]
