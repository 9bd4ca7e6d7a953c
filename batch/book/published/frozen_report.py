"""A published period's tables, kept as they were, so that they can be shown again without rating anything."""

import gzip
import json
from dataclasses import asdict
from math import isnan
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from batch.book.published.records import reading
from batch.model.arrays import objects
from batch.model.findings import Finding, Place
from batch.report.contests import placings_frame, prizes_frame
from batch.report.report import About, Report
from batch.report.standings import standings_from_statements
from batch.writers.csv_json import column_texts

FROZEN = "record/tables.json.gz"
_TABLES = ("changes", "ratings", "people", "games", "events")
_KIND_OF_DTYPE = {"f": "number", "i": "whole", "M": "date", "b": "flag"}
_DTYPE_OF_KIND = {"number": "float64", "whole": "int64", "date": "datetime64[D]", "flag": "bool"}


def _packed_column(column: "pd.Series[Any]") -> tuple[str, list[Any]]:
    """A column's kind and its values. A date is ISO text, and a missing number is None."""
    kind = _KIND_OF_DTYPE.get(column.dtype.kind, "text")
    if kind == "date":
        return kind, column_texts(column)
    return kind, [None if isinstance(value, float) and isnan(value) else value for value in column.tolist()]


def _packed(frame: pd.DataFrame) -> list[list[Any]]:
    """[name, kind, values] for each column."""
    return [[name, *_packed_column(column)] for name, column in frame.items()]


def _unpacked(packed: list[list[Any]]) -> pd.DataFrame:
    columns = {}
    for name, kind, values in packed:
        columns[name] = np.array(values, _DTYPE_OF_KIND[kind]) if kind in _DTYPE_OF_KIND else objects(values)
    return pd.DataFrame(columns)


def freeze(report: Report) -> bytes:
    """The report as compressed JSON. The same report always gives the same bytes."""
    findings = [
        (finding.level, finding.code, finding.place, finding.message, finding.remedy)
        for finding in report.findings
    ]
    stored = {
        "about": asdict(report.about),
        "findings": findings,
        **{name: _packed(getattr(report, name)) for name in _TABLES},
        "statements": _packed(report.statements()),
        **{name: _packed(getattr(report, name)) for name in ("standings", "placings", "prizes")},
    }
    return gzip.compress(json.dumps(stored).encode(), compresslevel=6, mtime=0)


class FrozenReport(Report):
    """The report that `freeze` stored in a published list's folder."""

    def __init__(self, folder: Path) -> None:
        path = folder / FROZEN
        self.unlisted = set()
        with reading(path):
            stored = json.loads(gzip.decompress(path.read_bytes()))
            for name in _TABLES:
                setattr(self, name, _unpacked(stored[name]))
            self._lines = _unpacked(stored["statements"])
            self._lines["mark"] = self._lines.get("mark", "")
            if "standings" in stored:
                self.standings = _unpacked(stored["standings"])
            else:
                self.standings = standings_from_statements(self._lines, self.changes, self.events)
            self.placings = _unpacked(stored["placings"]) if "placings" in stored else placings_frame([])
            self.prizes = _unpacked(stored["prizes"]) if "prizes" in stored else prizes_frame([])
            self.findings = [
                Finding(level, code, Place(*place), message, remedy)
                for level, code, place, message, remedy in stored["findings"]
            ]
            about = stored["about"]
            # A report without this flag is known by the bonus column, which only US Chess rules have.
            about.setdefault("start_reveals_age", "bonus" in self.changes)
            self.about = About(**about)

    def statements(self, player_id: str | None = None) -> pd.DataFrame:
        return self._lines if player_id is None else self._lines[self._lines["id"] == player_id]
