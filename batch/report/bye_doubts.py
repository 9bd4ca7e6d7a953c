"""Rounds without a game whose worth the file leaves open, and which of them a prize depends on."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from batch.checks.byes import bye_question, worths
from batch.model.arrays import Array
from batch.model.cards import Cards
from batch.model.findings import Finding
from batch.model.replies import Replies
from batch.model.tables import NOBODY, Tables

#: Points for blank cells are looked for in so many of a player's rounds, and so many ways are offered.
_MOST_CHOICES = 10


class ByeDoubt(NamedTuple):
    player: int
    columns: list[int]
    #: The key of an answer has a kind of bye for each of the columns.
    question: Finding


def with_kinds(cards: Cards, doubt: ByeDoubt, key: str) -> Cards:
    """The cards as they are if this answer is right."""
    points = cards.points.copy()
    points[doubt.player, doubt.columns] = [worths(cards.scoring)[kind] for kind in key.split("-")]
    return replace(cards, points=points)


def on_cards(byes: dict[int, Finding], cards: Cards) -> Iterator[ByeDoubt]:
    """`byes` has the questions by the rows of the games table."""
    for row, question in byes.items():
        for player, column in np.argwhere(cards.game == row).tolist():
            yield ByeDoubt(player, [column], question)


def blank_rounds(tables: Tables, entries: Array, cards: Cards) -> Iterator[ByeDoubt]:
    """The players whose printed totals have points for rounds that are blank in their rows."""
    extra = tables.entries.blank_points[entries]
    for player in np.flatnonzero(extra).tolist():
        gave_nothing = ~cards.is_game[player] & (cards.points[player] == 0)
        is_blank = gave_nothing & (cards.opponent[player] == NOBODY)
        # Where none is blank, the arbiter has excused a forfeit.
        columns = np.flatnonzero(is_blank if is_blank.any() else gave_nothing)[:_MOST_CHOICES].tolist()
        shares = _shares(float(extra[player]), len(columns), worths(cards.scoring))
        if choices := list(islice(shares, _MOST_CHOICES)):
            rounds = [column + 1 for column in columns]
            yield ByeDoubt(player, columns, bye_question(tables, entries[player], rounds, choices))


def _shares(points: float, rounds: int, worth: dict[str, float]) -> Iterator[list[str]]:
    """The kinds of bye by which so many rounds give these points. Half points in early rounds come first."""
    if not rounds and not points:
        yield []
    elif rounds and 0 <= points <= rounds * worth["full"]:
        for kind, value in worth.items():
            for rest in _shares(points - value, rounds - 1, worth):
                yield [kind, *rest]


def decisive(
    doubts: list[ByeDoubt], cards: Cards, replies: Replies, winners: Callable[[Cards], object]
) -> list[Finding]:
    """The questions that have been answered, and those whose answers could change the winners."""
    as_read = winners(cards)
    answered = [doubt.question for doubt in doubts if replies.to(doubt.question)]
    doubts = [doubt for doubt in doubts if not replies.to(doubt.question)]

    def other_keys(doubt: ByeDoubt) -> list[str]:
        return [answer.key for answer in doubt.question.answers if answer.key != doubt.question.guess]

    def changes_alone(doubt: ByeDoubt) -> bool:
        return any(winners(with_kinds(cards, doubt, key)) != as_read for key in other_keys(doubt))

    def changes_together(together: list[ByeDoubt]) -> bool:
        """With all of them at their first other answer, or all at their last."""
        for end in (0, -1):
            tried = cards
            for doubt in together:
                tried = with_kinds(tried, doubt, other_keys(doubt)[end])
            if winners(tried) != as_read:
                return True
        return False

    doubts = list(filter(other_keys, doubts))
    asked = list(filter(changes_alone, doubts))
    if not asked and changes_together(doubts):
        asked = doubts
    return answered + [doubt.question for doubt in asked]
