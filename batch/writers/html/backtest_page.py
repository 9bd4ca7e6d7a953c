"""A backtest as one page: the advice, the table, log loss against K, and predicted against actual score."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from jinja2 import Environment, FileSystemLoader

from batch.report.backtest import COIN_TOSS, Backtest
from batch.writers.csv_json import records

_TEMPLATES = Path(__file__).parent / "templates"
#: The drawing area inside a chart of 480 by 320 units.
LEFT = 70
RIGHT = 460
TOP = 15
BOTTOM = 270
_TICKS = 5


class Axis(NamedTuple):
    """Turns values from `low` to `high` into positions from `start` to `end`."""

    title: str
    low: float
    high: float
    start: float
    end: float
    decimals: int

    def position(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        values = np.linspace(self.low, self.high, _TICKS)
        return [(self.position(value), f"{value:.{self.decimals}f}") for value in values]


class Point(NamedTuple):
    x: float
    y: float
    text: str


class Series(NamedTuple):
    name: str
    points: list[Point]


class Chart(NamedTuple):
    across: Axis
    up: Axis
    series: Sequence[Series]


def _loss_chart(backtest: Backtest) -> Chart | None:
    """A line for each rule set and mode. A rule set's own K has no one value, and is drawn level."""
    table = backtest.table.dropna(subset="log_loss")
    if table.empty:
        return None
    highest_k = 20 * np.ceil(table["k"].fillna(1).max() / 20)
    padding = max(np.ptp(table["log_loss"].to_numpy()) / 10, 0.001)
    across = Axis("K", 0, highest_k, LEFT, RIGHT, 0)
    low = table["log_loss"].min() - padding
    up = Axis("Log loss (lower is better)", low, table["log_loss"].max() + padding, BOTTOM, TOP, 3)
    series = []
    for (rules, mode), rows in table.dropna(subset="k").sort_values("k").groupby(["rules", "mode"]):
        points = [
            Point(k, loss, f"K {k:g}: {loss:.4f}")
            for k, loss in zip(rows["k"], rows["log_loss"], strict=True)
        ]
        series.append(Series(f"{rules}, {mode}", points))
    for row in records(table[table["k"].isna()]):
        points = [Point(k, row["log_loss"], f"{row['log_loss']:.4f}") for k in (0, highest_k)]
        series.append(Series(f"{row['rules']}, {row['mode']}, by its own rules", points))
    return Chart(across, up, series)


def _calibration_chart(backtest: Backtest) -> Chart:
    points = [
        Point(row["predicted"], row["actual"], f"{row['actual']:.2f} in {row['games']:,} games")
        for row in records(backtest.calibration)
    ]
    perfect = Series("A perfect prediction", [Point(0, 0, "0"), Point(1, 1, "1")])
    best = Series(backtest.label(backtest.table.index[0]), points)
    across = Axis("White's predicted score", 0, 1, LEFT, RIGHT, 2)
    up = Axis("White's actual score", 0, 1, BOTTOM, TOP, 2)
    return Chart(across, up, [best, perfect])


def backtest_page(backtest: Backtest) -> bytes:
    templates = Environment(loader=FileSystemLoader(_TEMPLATES), autoescape=True, trim_blocks=True)
    page = templates.get_template("backtest.html").render(
        advice=backtest.advice,
        rows=records(backtest.table),
        losses=_loss_chart(backtest),
        calibration=_calibration_chart(backtest),
        coin_toss=COIN_TOSS,
    )
    return page.encode("utf-8", "replace")
