"""A backtest as one page: the advice, the table, log loss against K, and predicted against actual score."""

from collections.abc import Collection, Sequence
from functools import partial
from math import ceil, floor, log10
from pathlib import Path
from typing import NamedTuple

from batch.model.findings import count
from batch.report.backtest import COIN_TOSS, USUAL_KS, Backtest
from batch.writers.atomic import Writer, of_bytes, write_together
from batch.writers.csv_json import records, write_csv
from batch.writers.html.rendering import render
from batch.writers.output_folder import refuse_inputs

#: The drawing area inside a chart of 480 by 320 units.
LEFT = 70
RIGHT = 460
TOP = 15
BOTTOM = 270
_MOST_STEPS = 6
#: The log loss axis reaches at least this far past the points, so that it never magnifies mere noise.
_LEAST_PADDING = 0.001
#: The radius of a point, and of the group with the most games.
_RADIUS = 4
_LARGEST_RADIUS = 9


class Axis(NamedTuple):
    """Turns values from `low` to `high` into positions from `start` to `end`."""

    title: str
    low: float
    high: float
    step: float
    start: float
    end: float

    @classmethod
    def around(cls, title: str, least: float, most: float, start: float, end: float) -> "Axis":
        """An axis in round steps that holds these two values."""
        unit = 10.0 ** floor(log10((most - least) / _MOST_STEPS))
        step = next(unit * size for size in (1, 2, 5, 10) if unit * size * _MOST_STEPS >= most - least)
        return cls(title, floor(least / step) * step, ceil(most / step) * step, step, start, end)

    def position(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.start + share * (self.end - self.start), 1)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        decimals = max(-floor(log10(self.step)), 0)
        steps = round((self.high - self.low) / self.step)
        values = (self.low + number * self.step for number in range(steps + 1))
        return [(self.position(value), f"{value:.{decimals}f}") for value in values]


class Point(NamedTuple):
    x: float
    y: float
    text: str = ""
    radius: float = _RADIUS


class Series(NamedTuple):
    name: str
    points: list[Point]
    #: It is a dashed line to compare the others with, and has no dots.
    is_guide: bool = False


class Chart(NamedTuple):
    across: Axis
    up: Axis
    series: Sequence[Series]


def _loss_chart(backtest: Backtest) -> Chart | None:
    """A line for each rule set and mode. A rule set's own K has no one value, and is drawn level."""
    table = backtest.table.dropna(subset="log_loss")
    if table.empty:
        return None
    losses = table["log_loss"]
    padding = max((losses.max() - losses.min()) / 20, _LEAST_PADDING)
    across = Axis.around("K", 0, table["k"].fillna(max(USUAL_KS)).max(), LEFT, RIGHT)
    up = Axis.around(
        "Log loss (lower is better)", losses.min() - padding, losses.max() + padding, BOTTOM, TOP
    )
    series = []
    for (rules, mode), rows in table.dropna(subset="k").sort_values("k").groupby(["rules", "mode"]):
        points = [
            Point(k, loss, f"K {k:g}: {loss:.4f}")
            for k, loss in zip(rows["k"], rows["log_loss"], strict=True)
        ]
        series.append(Series(f"{rules}, {mode}", points))
    for row in records(table[table["k"].isna()]):
        points = [Point(k, row["log_loss"]) for k in (across.low, across.high)]
        series.append(Series(f"{row['rules']}, {row['mode']}, by its own rules", points, is_guide=True))
    return Chart(across, up, series)


def _calibration_chart(backtest: Backtest) -> Chart:
    """A point's area grows with its games."""
    groups = backtest.calibration
    radii = 2 + (_LARGEST_RADIUS - 2) * (groups["games"] / groups["games"].max()) ** 0.5
    points = []
    for row in records(groups.assign(radius=radii.round(1))):
        text = (
            f"Predicted {row['predicted']:.2f}, scored {row['actual']:.2f} in {count(row['games'], 'game')}"
        )
        points.append(Point(row["predicted"], row["actual"], text, row["radius"]))
    perfect = Series("A perfect prediction", [Point(0, 0), Point(1, 1)], is_guide=True)
    best = Series(backtest.label(backtest.table.index[0]), points)
    across = Axis.around("White's predicted score", 0, 1, LEFT, RIGHT)
    up = Axis.around("White's actual score", 0, 1, BOTTOM, TOP)
    return Chart(across, up, [best, perfect])


def backtest_page(backtest: Backtest) -> bytes:
    table = backtest.table
    has_k = [backtest.predictions.settings[row].system.has_k for row in table.index]
    context = {
        "advice": backtest.advice,
        "rows": records(table.assign(has_k=has_k)),
        "losses": _loss_chart(backtest),
        "calibration": _calibration_chart(backtest),
        "coin_toss": COIN_TOSS,
    }
    return render("backtest.html", context)


def write_backtest(backtest: Backtest, folder: Path, inputs: Collection[Path]) -> None:
    page = of_bytes(backtest_page(backtest))
    files: dict[str, Writer] = {"backtest.html": page, "backtest.csv": partial(write_csv, backtest.table)}
    refuse_inputs((folder / name for name in files), inputs)
    write_together(folder, files)
