"""The calculators: one player against opponents whose ratings stay fixed, on the same rule code as `rate`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from batch.engine.modes import Rated, rate_games
from batch.model.days import UNDATED, mid_year
from batch.model.findings import OptionError
from batch.model.players import RatingState
from batch.rules.arithmetic import half_up
from batch.rules.fide import tables as fide_tables
from batch.rules.system import Played, Rules, System
from batch.rules.terms import NO_PHRASE, WHY_K, WHY_K_HEADING
from batch.writers.figures import figure, points, signed

#: The player is the first on the list, and has the first row of every game. The opponents are guests.
OWN = 0
#: A smaller amount comes from rounding to six decimals, which the sentences do not show.
_LEAST_AMOUNT_SHOWN = 1e-6
#: A goal is reached even if a sum of floats falls short of it by this much.
_GOAL_ALLOWANCE = 1e-9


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


class _Sentence(NamedTuple):
    position: int  # a game's number, or a place such as WHY_K
    text: str


def _rate(rules: Rules, own: Player, opponents: Sequence[float], scores: Sequence[float], day: int) -> Rated:
    """Rate one event, in which the player meets each opponent once."""
    size = len(opponents)
    guests = np.arange(1, size + 1)
    players = RatingState.unrated(size + 1)
    players.rating[OWN] = own.rating
    players.games[OWN] = own.games
    players.birth_year[OWN] = own.birth_year
    players.birth_day[OWN] = mid_year(own.birth_year)
    players.rd[OWN] = own.rd
    players.rating[guests] = opponents
    players.rd[guests] = own.opponent_rd
    players.guest[guests] = True
    score = np.array(scores, float)
    days = np.full(size, day)
    games = Played(
        player=np.stack([np.full(size, OWN), guests]),
        score=np.stack([score, 1 - score]),
        given=np.full((2, size), np.nan),
        coloured=np.zeros(size, bool),
        event=np.zeros(size, int),
        start=days,
        end=days,
        day=days,
    )
    rated = rate_games(rules, players, games, np.ones(size + 1, bool), day)
    if np.isnan(rated.system.old).any():
        raise OptionError(f"A figure under {rules.system.federation}'s minimum is no rating.")
    return rated


def _with_remark(text: str, remark: str) -> str:
    return f"{text} ({remark})" if remark else text


def _game_sentence(system: System, game: int) -> str:
    terms = system.terms
    ratings = f"{figure(terms.rating[OWN, game])} against {figure(terms.opponent[OWN, game])}"
    remark = system.phrases[terms.remark[OWN, game]]
    if not terms.counted[OWN, game]:
        return f"{ratings}: not counted, {remark}"
    expected = terms.expected[OWN, game]
    text = _with_remark(f"{ratings}: expected {expected:.4f}", remark)
    score = points(system.games.score[OWN, game])
    k = terms.k[OWN, game]
    if np.isnan(k):
        return f"{text}, score {score}"
    change = signed(terms.change[OWN, game], 2)
    return f"{text}, change {round(k, 2):g} x ({score} - {expected:.4f}) = {change}"


def _game_sentences(system: System) -> list[_Sentence]:
    """A sentence for each game, and the reason for K at the start and wherever it changes."""
    sentences = []
    last_reason = NO_PHRASE
    for game, reason in enumerate(system.terms.why_k[OWN].tolist()):
        if reason not in (NO_PHRASE, last_reason):
            position = WHY_K if last_reason == NO_PHRASE else game
            sentences.append(_Sentence(position, WHY_K_HEADING + system.phrases[reason]))
            last_reason = reason
        sentences.append(_Sentence(game, _game_sentence(system, game)))
    return sentences


def _line_sentences(system: System) -> list[_Sentence]:
    """A sentence for each line that the system added to the player's statement."""
    sentences = []
    for line in system.lines:
        rows = np.flatnonzero(line.players == OWN)
        for after, text, amount in zip(line.after[rows], line.texts(rows), line.amount[rows], strict=True):
            if np.isnan(amount):
                sentences.append(_Sentence(after, text))
            elif amount == 0 or abs(amount) >= _LEAST_AMOUNT_SHOWN:
                sentences.append(_Sentence(after, f"{text}: {signed(amount, 2)}"))
    return sentences


def _steps(system: System) -> list[str]:
    """The player's statement, as sentences."""
    sentences = _game_sentences(system) + _line_sentences(system)
    return [sentence.text for sentence in sorted(sentences, key=lambda sentence: sentence.position)]


def _figures(rated: Rated) -> dict[str, Any]:
    """The player's totals."""
    system = rated.system
    figures = {
        "games": rated.games[OWN],
        "score": rated.score[OWN],
        "expected": rated.expected[OWN],
        "k": rated.k[OWN],
        "change": rated.change[OWN],
        "new_rating": system.players.rating[OWN],
        "performance": rated.performance[OWN],
    }
    return figures | {name: column[OWN] for name, column in system.own_columns().items()}


def series(
    rules: Rules, own: Player, opponents: Sequence[float], scores: Sequence[float], day: int = UNDATED
) -> Answer:
    """The player's change over several games of one event."""
    rated = _rate(rules, own, opponents, scores, day)
    return Answer(_figures(rated), _steps(rated.system))


def game(rules: Rules, own: Player, opponent: float, score: float, day: int = UNDATED) -> Answer:
    """The player's change from one game."""
    answer = series(rules, own, [opponent], [score], day)
    for name in ("games", "score", "performance"):
        del answer.figures[name]
    return answer


def expected(rules: Rules, own: Player, opponent: float, day: int = UNDATED) -> Answer:
    """An established player's expected score. US Chess's special formula has none before the result."""
    system = _rate(rules, replace(own, games=math.nan), [opponent], [0.5], day).system
    value = system.terms.expected[OWN, 0]
    gap = f"The gap is {own.rating:g} - {opponent:g} = {own.rating - opponent:g}"
    steps = [_with_remark(gap, system.phrases[system.terms.remark[OWN, 0]])]
    if system.terms.counted[OWN, 0]:
        steps.append(f"{system.curve} gives {value:.4f}")
    return Answer({"expected": value}, steps)


def _difference(games: int, score: float, method: str) -> tuple[float, str]:
    """The rating difference for a score, and its formula. None or all of the points always take the table."""
    share = score / games
    if method == "table" or share in (0, 1):
        return float(fide_tables.score_difference(np.array(score), np.array(games))), "FIDE's table"
    if method == "linear":
        return 800 * (share - 0.5), "800 x (p - 0.5)"
    return 400 * math.log10(share / (1 - share)), "400 x log10(p / (1 - p))"


def performance(average: float, games: int, score: float, method: str = "table") -> Answer:
    """The performance rating for a score against opponents of this average."""
    if score > games:
        raise OptionError(f"A score of {score:g} is more than the {games} games played.")
    difference, formula = _difference(games, score, method)
    base = float(half_up(np.array(average))) if method == "table" else average
    sign = "-" if difference < 0 else "+"
    steps = [
        f"p = {score:g} / {games} = {score / games:.4f}",
        f"{formula} gives {figure(difference)}",
        f"{base:g} {sign} {figure(abs(difference))} = {figure(base + difference)}",
    ]
    return Answer({"performance": base + difference}, steps)


def target(
    rules: Rules, own: Player, opponents: Sequence[float], key: str, goal: float, day: int = UNDATED
) -> Answer:
    """The least score at which `key`, the change or the performance, reaches `goal`.

    Where the order of results matters, the points are won first. A game that would not count is left out.
    """
    counted = _rate(rules, own, opponents, [0.5] * len(opponents), day).system.terms.counted[OWN]
    counted_before = np.cumsum(counted) - 1
    answers = []
    for half_points in range(2 * counted.sum() + 1):
        score = half_points / 2
        answer = series(rules, own, opponents, np.clip(score - counted_before, 0, 1).tolist(), day)
        figures = {name: answer.figures[name] for name in ("change", "new_rating", "performance")}
        answers.append(Answer({"score": score, **figures}, answer.steps))
    table = [answer.figures for answer in answers]
    for answer in answers:
        if answer.figures[key] >= goal - _GOAL_ALLOWANCE:
            return Answer({"score": answer.figures["score"], "scores": table}, answer.steps)
    return Answer({"score": None, "scores": table}, answers[-1].steps)
