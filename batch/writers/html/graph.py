"""A player's rating graph. Positions are percentages, so that its labels keep their size at any width."""

from collections.abc import Sequence
from math import ceil, floor
from typing import NamedTuple

from batch.model.days import Period, month_of, month_start
from batch.writers.html.rendering import MONTH_NAMES, Row, period_name

#: So many labels fit beside each other on a phone.
MOST_TICKS = 4
_RATING_STEPS = (5, 10, 20, 50, 100, 200, 500, 1000, 2000)
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 12_000)


class Point(NamedTuple):
    #: A day, or the number of a game.
    time: int
    rating: float
    #: What a tap says of it. A point with none is only a corner of the line.
    label: str = ""


class Tick(NamedTuple):
    position: float
    text: str


class Dot(NamedTuple):
    x: float
    y: float
    text: str


class Graph(NamedTuple):
    line: str
    dots: list[Dot]
    times: list[Tick]
    ratings: list[Tick]


def _graph(course: Sequence[Point], time_labels: dict[int, str]) -> Graph:
    """A line through the points, between round ratings that lie just outside them."""
    lowest = min(point.rating for point in course) - 1
    highest = max(point.rating for point in course) + 1
    fitting = (step for step in _RATING_STEPS if ceil(highest / step) - floor(lowest / step) <= MOST_TICKS)
    step = next(fitting, _RATING_STEPS[-1])
    low = floor(lowest / step) * step
    high = ceil(highest / step) * step
    start = course[0].time
    span = course[-1].time - start

    def x(time: int) -> float:
        return round(100 * (time - start) / span, 2)

    def y(rating: float) -> float:
        return round(100 * (high - rating) / (high - low), 1)

    corners = [(x(point.time), y(point.rating)) for point in course]
    return Graph(
        line=" ".join(f"{across:g},{down:g}" for across, down in corners),
        dots=[
            Dot(*corner, f"{point.label}: {point.rating:.0f}")
            for corner, point in zip(corners, course, strict=True)
            if point.label
        ],
        times=[Tick(x(time), text) for time, text in time_labels.items()],
        ratings=[Tick(y(rating), str(rating)) for rating in range(low, high + 1, step)],
    )


def _month_labels(first_day: int, last_day: int) -> dict[int, str]:
    """A few evenly spaced labels. A month's is at its end, where its rating is, and a year's at its start."""
    months = range(month_of(first_day), month_of(last_day) + 1)
    step = next(step for step in _MONTH_STEPS if len(months) <= step * MOST_TICKS)
    if step >= 12:
        return {month_start(month): str(month // 12) for month in months if month % step == 0}
    return {
        month_start(month + 1) - 1: f"{MONTH_NAMES[month % 12][:3]} {month // 12}"
        for month in months
        if (month + 1) % step == 0
    }


def period_by_period(summaries: Sequence[Row], until: str) -> Graph | None:
    """A player's rating from their rows of the changes tables, oldest first, each with its `period`.

    Time runs evenly up to the end of the period `until`, and the line is level while the player is idle.
    """
    course: list[Point] = []
    for summary in summaries:
        if summary["new_rating"] is None:
            continue
        period = Period.parse(summary["period"])
        if course:
            course.append(Point(period.first - 1, course[-1].rating))
        elif summary["old_rating"] is not None:
            course.append(Point(period.first, summary["old_rating"], f"Before {period_name(str(period))}"))
        course.append(Point(period.last, summary["new_rating"], period_name(summary["period"])))
    if len(course) < 2:
        return None
    course.append(Point(Period.parse(until).last, course[-1].rating))
    return _graph(course, _month_labels(course[0].time, course[-1].time))


def game_by_game(summary: Row, lines: list[Row]) -> Graph | None:
    """A player's rating through one period. A term that follows a game is drawn as part of it."""
    if summary["old_rating"] is None:
        return None
    course = [Point(0, summary["old_rating"], "At the start")]
    for line in lines:
        if line["change"] is None:
            continue
        rating = course[-1].rating + line["change"]
        if line["kind"] != "term":
            label = ", ".join(filter(None, (line["date"], f"against {line['opponent'] or 'a player'}")))
            course.append(Point(len(course), rating, f"Game {len(course)}, {label}"))
        elif len(course) > 1:
            course[-1] = course[-1]._replace(rating=rating)
    games = len(course) - 1
    if not games:
        return None
    # The opening rating is a rounded one, so the sum may miss the new rating by a point.
    if summary["new_rating"] is not None:
        course[-1] = course[-1]._replace(rating=summary["new_rating"])
    numbers = range(0, games + 1, ceil(games / MOST_TICKS))
    return _graph(course, {number: f"game {number}" if number else "start" for number in numbers})
