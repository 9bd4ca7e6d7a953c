"""The two sides of each game of a list: who had the bye, who had White, and whose result is given."""

import re

import numpy as np

from batch.model.answers import Answer, Rewrite
from batch.model.arrays import Array, occurrences
from batch.model.findings import count, warning
from batch.model.names import clean, fold
from batch.model.results import DRAW, GAME_RESULT, Bye, Status
from batch.model.tables import NOBODY, Games
from batch.readers.asking import with_guess
from batch.readers.cells.sheet import CodedColumn
from batch.readers.layouts.game_list.both_sides import Colours, agreement
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.parsing.headers import header_key
from batch.readers.parsing.vocabulary import HOME_WORDS

_BLACK = frozenset("b black s schwarz z zwart n noir noirs negras p pretas".split())
_WHITE = frozenset("w white weiss wit blanc blancs blancas brancas".split())


def _reverse_results(games: Games, which: Array) -> None:
    games.points[:, which] = games.points[::-1, which]


def _exchange_players(games: Games, which: Array) -> None:
    games.entry[:, which] = games.entry[::-1, which]
    _reverse_results(games, which)
    for game in np.intersect1d(np.arange(len(games))[which], np.flatnonzero(games.status == Status.INVALID)):
        fault = games.fault[game]
        games.fault[game] = fault._replace(answers=tuple(map(_from_the_other_side, fault.answers)))


def _from_the_other_side(answer: Answer) -> Answer:
    effect = answer.effect
    if not isinstance(effect, Rewrite) or not effect.points:
        return answer
    return answer._replace(effect=effect._replace(points=effect.points[::-1]))


def settle_byes(listed: GameColumns, players: list[int]) -> None:
    """A game against nobody is a bye, with its player first. `players` are the columns of the two names."""
    games = listed.games
    alone = np.flatnonzero((games.entry == NOBODY).any(axis=0))
    if not len(alone):
        return
    with_result = alone[games.status[alone] == Status.PLAYED]
    is_blank = np.zeros(len(with_result), bool)
    for column in players:
        is_blank |= listed.sheet.column(column, listed.rows[with_result]).map(
            lambda text: not text.strip("? "), bool
        )
    if is_blank.any():
        message = f"{count(is_blank.sum(), 'result')} with no opponent, from here on, counted as byes."
        place = listed.tables.place(games, with_result[is_blank][0])
        listed.findings.append(warning("no-opponent", place, message, "Type the name, or BYE."))
    _exchange_players(games, alone[games.entry[0, alone] == NOBODY])
    byes = alone[games.status[alone] != Status.INVALID]
    games.bye[byes[games.status[byes] == Status.PENDING]] = Bye.NOT_EVEN_ITS_WORTH
    games.status[byes] = Status.BYE
    games.points[1, byes] = 0
    games.coloured[byes] = False


def first_players_colours(listed: GameColumns) -> Colours:
    column = listed.column("colour")
    if not column:
        return Colours(np.zeros(len(listed.rows), bool), np.zeros(len(listed.rows), bool))
    keys = [fold(clean(text)) for text in column.values]
    # Beside noirs, negras or pretas, "b" is blancs, blancas or brancas.
    white = _WHITE | {"b"} if {"n", "p"} & set(keys) else _WHITE
    black = _BLACK - white
    has_opponent = listed.games.entry[1] != NOBODY
    return Colours(
        is_white=has_opponent & column.spread((key in white for key in keys), bool),
        is_black=has_opponent & column.spread((key in black for key in keys), bool),
    )


def _is_of_team_matches(listed: GameColumns) -> bool:
    column = listed.header.get("player")
    return column is not None and any(word in header_key(listed.header.title(column)) for word in HOME_WORDS)


def settle_viewpoint(listed: GameColumns, results: CodedColumn, colours: Colours) -> None:
    """For a player who had Black, "black" is a win. So is 0-1, unless the list shows that it is not."""
    games = listed.games
    is_decided_as_black = colours.is_black & listed.is_played() & (games.points[0] != DRAW.points)
    if not is_decided_as_black.any():
        return
    names_a_colour = results.map(lambda text: bool(re.search("(?i)white|black", text)), bool)
    _reverse_results(games, is_decided_as_black & names_a_colour)
    has_two_scores = results.map(lambda text: bool(GAME_RESULT.search(text)), bool)
    in_doubt = np.flatnonzero(is_decided_as_black & has_two_scores)
    if not len(in_doubt) or _is_of_team_matches(listed):
        return
    with_own_score_first = agreement(listed.tables, colours)
    _reverse_results(games, in_doubt)
    with_white_first = agreement(listed.tables, colours)
    if with_white_first < with_own_score_first:
        _reverse_results(games, in_doubt)
    elif with_white_first == with_own_score_first:
        message = "Where the player had Black, whose score comes first in 1-0 and 0-1?"
        answers = (
            Answer("white", "White's score comes first"),
            Answer("player", "The player's own score comes first", Rewrite(exchanges=True)),
        )
        place = listed.tables.place(games, in_doubt[0])
        listed.ask(with_guess("result-side", place, message, ["colour"], *answers), in_doubt)


def ask_about_return_games(listed: GameColumns) -> None:
    """In a row with several games the colours alternate, so every other one may be given the other way."""
    if not (np.diff(listed.rows) == 0).any():
        return
    is_decided = listed.is_played() & (listed.games.points[0] != DRAW.points)
    in_doubt = np.flatnonzero(is_decided & (occurrences(listed.rows) % 2 == 1))
    if len(in_doubt):
        message = "This row has several games. Whose score comes first in the second?"
        answers = (
            Answer("first", "The first-named player's score comes first in every game"),
            Answer("white", "White's score comes first, and the colours alternate", Rewrite(exchanges=True)),
        )
        place = listed.tables.place(listed.games, in_doubt[0])
        listed.ask(with_guess("result-side", place, message, ["several"], *answers), in_doubt)


def put_white_first(games: Games, colours: Colours) -> None:
    games.coloured[:] = colours.is_known
    _exchange_players(games, colours.is_black)
