"""A player's first FIDE rating (Handbook B.02, 7.1.4 and 8.2), from games pooled over periods."""

import numpy as np

from batch.model.days import day_of
from batch.model.findings import count
from batch.model.players import PoolEvent
from batch.rules.arithmetic import half_up
from batch.rules.fide.tables import score_difference

LEAST_GAMES, WINDOW_MONTHS, CEILING = 5, 26, 2200
IMAGINARY_DRAWS_FROM, IMAGINARY_OPPONENT = day_of("2024-03-01"), 1800

Pool = tuple[PoolEvent, ...]


def pooled(pool: Pool, events: list[PoolEvent], month: int | None) -> tuple[Pool, list[str]]:
    """The pool with this period's events added, and what a statement should say about it."""
    kept, remarks = [], []
    for event in pool:
        if month is not None and event.month is not None and month - event.month >= WINDOW_MONTHS:
            remarks.append(f"Left out, as outside the last {WINDOW_MONTHS} months: {_describe(event)}")
        else:
            kept.append(event)
            remarks.append(f"From an earlier period: {_describe(event)}")
    for event in events:
        # 8.2.1: a first event with no points is disregarded.
        if not kept and not event.score:
            remarks.append(f"Left out, as a first event with no points: {_describe(event)}")
        else:
            kept.append(event)
            remarks.append(f"This period: {_describe(event)}")
    return tuple(kept), remarks


def _describe(event: PoolEvent) -> str:
    return f"{event.score:g} out of {event.games} against an average of {event.average}"


def first_rating(pool: Pool, start: int, lowest: int) -> tuple[list[tuple[str, float]], list[str]]:
    """Each stage of the first rating with the total so far, or else the reason why there is none."""
    games, score = sum(event.games for event in pool), sum(event.score for event in pool)
    if games < LEAST_GAMES:
        return [], [f"Still unrated: {count(games, 'game')} of the {LEAST_GAMES} needed"]
    # FIDE's published figures follow from each event's rounded average, not from the exact sum.
    opponents = sum(event.average * event.games for event in pool)
    imaginary = start >= IMAGINARY_DRAWS_FROM
    if imaginary:
        games, score, opponents = games + 2, score + 1, opponents + 2 * IMAGINARY_OPPONENT
    average = opponents / games
    words = f"Opponents' average, {opponents} / {games}"
    stages = [(words + f", with two imaginary draws against {IMAGINARY_OPPONENT}" * imaginary, average)]
    if imaginary or 2 * score < games:
        difference = float(score_difference(np.array(score), np.array(games)))
        stages.append((f"Table difference for {score:g} out of {games}", average + difference))
    else:
        stages.append(("20 for each half point above even", average + 20 * (2 * score - games)))
    rating = float(half_up(np.array(stages[-1][1])))
    if rating < lowest:
        return [], [f"Still unrated: these games give {rating:g}, which is under {lowest}"]
    stages.append(("Rounding to a whole number, halves up", rating))
    if imaginary and rating > CEILING:
        stages.append((f"A first rating is at most {CEILING}", CEILING))
    return stages, []
