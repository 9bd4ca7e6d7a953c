"""The calculators: one player against opponents whose ratings stay fixed, on the same rule code as `rate`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from batch.engine.modes import Rated, rate_games
from batch.model.days import UNDATED, mid_year
from batch.model.findings import OptionError
from batch.model.players import RatingState
from batch.rules.arithmetic import half_up
from batch.rules.fide import tables as fide_tables
from batch.rules.system import Played, Rules, System
from batch.rules.terms import WHY_K
from batch.writers.figures import figure, points, signed


@dataclass(frozen=True)
class Player:
    rating: float
    games: float = math.nan
    birth_year: float = math.nan
    rd: float = math.nan
    opponent_rd: float = math.nan


@dataclass
class Answer:
    figures: dict[str, Any]
    steps: list[str] = field(default_factory=list)


def _rate(rules: Rules, own: Player, opponents: Sequence[float], scores: Sequence[float], day: int) -> Rated:
    size = len(opponents)
    players = RatingState.unrated(size + 1)
    players.rating[:], players.guest[1:] = [own.rating, *opponents], True
    players.games[0], players.birth_year[0] = own.games, own.birth_year
    players.birth_day[0] = mid_year(own.birth_year)
    players.rd[0], players.rd[1:] = own.rd, own.opponent_rd
    who, score = np.stack([np.zeros(size, int), np.arange(1, size + 1)]), np.array(scores, float)
    days, none = np.full(size, day), np.zeros(size, int)
    games = Played(
        who, np.stack([score, 1 - score]), np.full((2, size), np.nan), none > 0, none, days, days, days
    )
    return rate_games(rules, players, games, np.ones(size + 1, bool), day)


def _game_step(system: System, game: int) -> str:
    terms = system.terms
    expected, k, change = terms.expected[0, game], terms.k[0, game], terms.change[0, game]
    score, remark = points(system.games.score[0, game]), system.phrases[terms.remark[0, game]]
    text = f"{figure(terms.rating[0, game])} against {figure(terms.opponent[0, game])}: "
    if not terms.counted[0, game]:
        return f"{text}not counted, {remark}"
    text += f"expected {expected:.4f}" + f" ({remark})" * bool(remark)
    if np.isnan(k):
        return f"{text}, score {score}"
    return f"{text}, change {round(k, 2):g} x ({score} - {expected:.4f}) = {signed(change, 2)}"


def _steps(rated: Rated) -> list[str]:
    """The player's statement, as sentences."""
    system = rated.system
    steps, last = list[tuple[int, str]](), 0
    for game, why in enumerate(system.terms.why_k[0].tolist()):
        if why and why != last:
            steps.append((game if last else WHY_K, f"Why this K: {system.phrases[why]}"))
            last = why
        steps.append((game, _game_step(system, game)))
    for line in system.lines:
        for at in np.flatnonzero(line.players == 0):
            text, amount = line.template.format(*(value[at] for value in line.values)), line.amount[at]
            if 0 < abs(amount) < 1e-6:
                continue  # rounding to six decimals, which these sentences do not show
            steps.append((int(line.after[at]), text if np.isnan(amount) else f"{text}: {signed(amount, 2)}"))
    return [text for _, text in sorted(steps, key=lambda step: step[0])]


def series(
    rules: Rules, own: Player, opponents: Sequence[float], scores: Sequence[float], day: int = UNDATED
) -> Answer:
    rated = _rate(rules, own, opponents, scores, day)
    figures = {
        "games": rated.games[0],
        "score": rated.score[0],
        "expected": rated.expected[0],
        "k": rated.k[0],
        "change": rated.change[0],
        "new_rating": rated.system.players.rating[0],
        "performance": rated.performance[0],
    }
    return Answer(
        figures | {name: column[0] for name, column in rated.system.own_columns().items()}, _steps(rated)
    )


def game(rules: Rules, own: Player, opponent: float, score: float, day: int = UNDATED) -> Answer:
    answer = series(rules, own, [opponent], [score], day)
    kept = {
        name: value for name, value in answer.figures.items() if name not in ("games", "score", "performance")
    }
    return replace(answer, figures=kept)


def expected(rules: Rules, own: Player, opponent: float, day: int = UNDATED) -> Answer:
    """That of an established player, since US Chess's special formula has none before the result."""
    rated = _rate(rules, replace(own, games=math.nan), [opponent], [0.5], day)
    terms = rated.system.terms
    value, remark = terms.expected[0, 0], rated.system.phrases[terms.remark[0, 0]]
    curve = "FIDE's table" if rules.system.federation == "FIDE" else "1 / (1 + 10^(-gap / 400))"
    curve = curve if rules.system.has_k else f"{curve}, with the gap shrunk by the opponent's deviation,"
    steps = [
        f"The gap is {own.rating:g} - {opponent:g} = {own.rating - opponent:g}"
        + f" ({remark})" * bool(remark)
    ]
    return Answer(
        {"expected": value}, [*steps, f"{curve} gives {value:.4f}"] if terms.counted[0, 0] else steps
    )


def performance(average: float, games: int, score: float, method: str = "table") -> Answer:
    if score > games:
        raise OptionError(f"A score of {score:g} is more than the {games} games played.")
    share = score / games
    if method == "table" or share in (0, 1):
        difference = float(fide_tables.score_difference(np.array(score), np.array(games)))
        how = "FIDE's table"
    elif method == "linear":
        difference, how = 800 * (share - 0.5), "800 x (p - 0.5)"
    else:
        difference, how = 400 * math.log10(share / (1 - share)), "400 x log10(p / (1 - p))"
    base = float(half_up(np.array(average))) if method == "table" else average
    total = (
        f"{base:g} {'-' if difference < 0 else '+'} {figure(abs(difference))} = {figure(base + difference)}"
    )
    steps = [f"p = {score:g} / {games} = {share:.4f}", f"{how} gives {figure(difference)}", total]
    return Answer({"performance": base + difference}, steps)


def target(
    rules: Rules, own: Player, opponents: Sequence[float], key: str, goal: float, day: int = UNDATED
) -> Answer:
    """The least score at which `key`, the change or the performance, reaches `goal`.

    Where the order of results matters, the points are won first. A game that would not count is left out.
    """
    counted = _rate(rules, own, opponents, [0.5] * len(opponents), day).system.terms.counted[0]
    answers, before = [], np.cumsum(counted) - 1
    for halves in range(2 * counted.sum() + 1):
        scores = np.clip(halves / 2 - before, 0, 1).tolist()
        answer = series(rules, own, opponents, scores, day)
        answer.figures = {"score": halves / 2} | {
            name: answer.figures[name] for name in ("change", "new_rating", "performance")
        }
        answers.append(answer)
    reached = next((each for each in answers if each.figures[key] >= goal - 1e-9), None)
    figures = {
        "score": reached.figures["score"] if reached else None,
        "scores": [each.figures for each in answers],
    }
    return Answer(figures, (reached or answers[-1]).steps)
