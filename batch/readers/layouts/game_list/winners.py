"""A column that names each game's winner."""

import numpy as np

from batch.model.findings import Finding, quoted
from batch.model.names import clean, fold, words
from batch.model.results import DRAW, LOSS, WIN, Result, Status, parse_result
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.header import BY_COLOUR, BY_WINNER
from batch.readers.parsing.results import not_mirrored
from batch.readers.parsing.vocabulary import BLACK_WORDS, WHITE_WORDS

_WON = frozenset("won wins gewinnt gewonnen wint gagne gana ganha venceu".split())


def _by_part_of_a_name(winner: str, first: str, second: str) -> str:
    """The first player's score, if the cell is part of just one player's name. Else the cell itself."""
    named = {word for word in words(winner) if len(word) > 1} - _WON
    fits = [bool(named) and named <= set(words(name)) for name in (first, second)]
    if fits[0] == fits[1]:
        return winner
    score = "1" if fits[0] else "0"
    if parse_result(winner) not in (None, parse_result(score)):
        return f"{winner}, which is a name and a result,"  # as Drew and White are
    return score


def by_titles(winner: CodedColumn, first_title: str, second_title: str) -> CodedColumn:
    """The cells, with the first player's score for each that is a side's title, such as Challenger."""
    scores = {fold(first_title): "1", fold(second_title): "0"}
    if len(scores) < 2 or "" in scores:
        return winner
    texts = [text if parse_result(text) else scores.get(fold(text), text) for text in winner.values]
    return CodedColumn(winner.codes, texts)


def as_results(winner: CodedColumn, first: CodedColumn, second: CodedColumn) -> CodedColumn:
    """The first player's scores, from the winners' names. A cell that names neither stays as it is."""
    winner_key, first_key, second_key = (
        column.map(lambda text: fold(clean(text))) for column in (winner, first, second)
    )
    texts = winner.map(str)
    is_filled = winner_key != ""
    first_won = is_filled & (winner_key == first_key)
    second_won = is_filled & (winner_key == second_key) & ~first_won
    texts[first_won] = "1"
    texts[second_won] = "0"
    has_letters = winner.map(lambda text: any(map(str.isalpha, text)), bool)
    for row in np.flatnonzero(has_letters & ~first_won & ~second_won).tolist():
        texts[row] = _by_part_of_a_name(winner.text(row), first.text(row), second.text(row))
    return CodedColumn.of(texts)


def compare_with_results(listed: GameColumns) -> None:
    """Where a list has results too, a winner fills in a blank one, and must agree with any other."""
    column = listed.header.get("winner")
    if column is None or listed.sides == BY_WINNER:
        return
    if listed.header.get("result", f"{listed.sides.first}_score") is None:
        return
    winner = listed.sheet.column(column, listed.rows)
    first, second = map(listed.column, listed.sides)
    if not first or not second:
        return
    # A word such as White says nothing about the first player, unless that one had White.
    meaningful = {"1": WIN, "0": LOSS}
    if listed.sides == BY_COLOUR:
        meaningful |= dict.fromkeys(WHITE_WORDS, WIN) | dict.fromkeys(BLACK_WORDS, LOSS)

    def points(text: str) -> float:
        result = DRAW if parse_result(text) == DRAW else meaningful.get(fold(text))
        return result.points if result else np.nan

    by_winner = as_results(winner, first, second).map(points, float)
    by_winner[winner.map(lambda text: text.strip().isdigit(), bool)] = np.nan  # It may be a player's number.
    is_named = ~np.isnan(by_winner)
    games = listed.games

    results = listed.column("result") or listed.column(f"{listed.sides.first}_score")
    assert results
    is_unfilled = (
        is_named & (games.status == Status.PENDING) & results.map(lambda text: not text.strip(), bool)
    )
    games.status[is_unfilled] = Status.PLAYED
    games.points[:, is_unfilled] = [by_winner[is_unfilled], 1 - by_winner[is_unfilled]]

    def fault(game: int) -> Finding:
        message = (
            f"The result is {quoted(clean(results.text(game)))}, "
            f"but the winner is given as {quoted(clean(winner.text(game)))}."
        )
        named = Result(Status.PLAYED, float(by_winner[game]), 1 - float(by_winner[game]))
        return not_mirrored(listed.place(game, column), message, listed.result(game), named)

    listed.refuse(is_named & listed.is_played() & (games.points[0] != by_winner), fault)
