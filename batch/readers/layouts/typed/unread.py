"""Typed lines that look like games, and have no result that can be read."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from batch.model.answers import Answer, Option
from batch.model.days import iso
from batch.model.findings import Finding, quoted, warning
from batch.model.names import clean, fold, words
from batch.model.results import DRAW, LOSS, WIN, result_text
from batch.model.tables import Source
from batch.readers.asking import result_answer, unread
from batch.readers.cells.page import Line
from batch.readers.layouts.captions import Occasion, date_in, is_about_the_file, round_in
from batch.readers.layouts.listed import ListedGame
from batch.readers.layouts.typed.line import (
    LONGEST_LINE,
    VERB,
    has_result,
    is_prose,
    pairing,
    tidy,
    without_number,
)
from batch.readers.options import in_sheet
from batch.readers.parsing.dates import date_in_name

#: A line with more words than this is prose.
_MOST_GAME_WORDS = 12
_TWO_SCORES = re.compile(r"[^\d½]+ \(?[01½]\)?,? [^\d½]+ \(?[01½]\)?")
_ODD_SCORE = re.compile(r"(?<![\w½.,])[012½oOlI] ?[-:] ?[012½oOlI]\.?$")
#: Half a result after a name, as in "1", "10", "1-" or "1-x". "Round 1" and "Board 1" are captions.
_BROKEN_RESULT = re.compile(
    r"(?<!round)(?<!board)(?<!division)(?<!week) "
    r"(?:10|01|[01½](?: ?[-:] ?\S{0,2})?|[^\s0-9]{0,2}[-:][01½]|\?+(?:-\?+)?)$",
    re.IGNORECASE,
)
_MATCH_SCORE = re.compile(r"[0-9½] ?[-:] ?[0-9½]")


class TypedLine(NamedTuple):
    line: Line
    games: list[ListedGame]
    occasion: Occasion


class Suspect(NamedTuple):
    """A line that may be a game. `game` has its two players, if they can be told."""

    #: Among the typed lines.
    position: int
    game: ListedGame | None


class Players:
    """Those whom the lines that were read name."""

    def __init__(self, typed: Sequence[TypedLine]) -> None:
        games = [game for each in typed for game in each.games]
        self.by_words = {tuple(words(name)): name for name in {name for game in games for name in game[:2]}}
        self.sizes = {len(key) for key in self.by_words}
        self.pairs = {_pair(game) for game in games}

    def knows(self, name: str) -> bool:
        return tuple(words(name)) in self.by_words

    def could_be_one(self, name: str) -> bool:
        return len(words(name)) in self.sizes

    def named_in(self, text: str) -> list[str]:
        parts = words(text)
        runs = (tuple(parts[start : start + size]) for start in range(len(parts)) for size in self.sizes)
        return list(dict.fromkeys(self.by_words[run] for run in runs if run in self.by_words))


def _pair(game: ListedGame) -> frozenset[str]:
    return frozenset((fold(game.home), fold(game.away)))


def _stands_among_games(typed: Sequence[TypedLine], index: int) -> bool:
    """Whether it follows a game as closely as that follows the one before. A caption stands further off."""
    above = [each.line.position for each in typed[max(index - 2, 0) : index] if each.games]
    if not index or not typed[index - 1].games:
        return False
    return typed[index].line.position - above[-1] <= max(above[-1] - above[0], 1)


def _is_paired(typed: Sequence[TypedLine], index: int, text: str, game: ListedGame, players: Players) -> bool:
    """Whether two names with no result are of a game, and not of a title, two teams or the games below."""
    below = typed[index + 1].games if index + 1 < len(typed) else []
    if is_about_the_file(text) or _pair(game) in map(_pair, below):
        return False
    known = sum(map(players.knows, game[:2]))
    if known == 2 or _BROKEN_RESULT.search(text):
        return True
    if date_in(text) or round_in(text) or _MATCH_SCORE.search(text):
        return False
    return all(map(players.could_be_one, game[:2])) and (known == 1 or _stands_among_games(typed, index))


def _suspect(typed: Sequence[TypedLine], index: int, players: Players) -> Suspect | None:
    text = without_number(tidy(typed[index].line.text[:LONGEST_LINE]))
    is_short = len(text.split()) <= _MOST_GAME_WORDS
    has_score = has_result(text) or (
        is_short and bool(_TWO_SCORES.fullmatch(text) or _ODD_SCORE.search(text))
    )
    game = pairing(text) if is_short else None
    if game and (has_score or VERB.search(text) or _is_paired(typed, index, text, game, players)):
        return Suspect(index, game)
    named = players.named_in(text)
    starts_with_one = is_short and bool(named) and fold(text).startswith(fold(named[0]))
    if len(named) == 2 and (has_score or starts_with_one):
        game = ListedGame(named[0], named[1], "")
        if _pair(game) not in players.pairs:
            return Suspect(index, game)
    return Suspect(index, None) if has_score else None


def suspects(typed: Sequence[TypedLine]) -> list[Suspect]:
    others = [index for index, each in enumerate(typed) if not each.games]
    players = Players(typed if others else [])
    return [suspect for index in others if (suspect := _suspect(typed, index, players))]


def _results(game: ListedGame, line: Line, source: Source) -> list[Answer]:
    answers = []
    for result in (WIN, DRAW, LOSS):
        option = in_sheet(source.sheet, Option("line-result", f"{line.position}={result_text(*result)}"))
        answers.append(result_answer(result, game.home, game.away)._replace(effect=option))
    return answers


def about_line(source: Source, typed: Sequence[TypedLine], suspect: Suspect) -> Finding:
    """A question, or a warning for a sentence that mentions a result and no two players."""
    line, _, occasion = typed[suspect.position]
    text = clean(line.text)
    place = source.place(line.position)
    message = f"{quoted(text)} looks like a game, but could not be read as one."
    if not suspect.game and (is_prose(text) or len(text.split()) > _MOST_GAME_WORDS):
        remedy = "If it is one, type it on a line of its own, as in: Jo Ames - Al Bose 1-0."
        return warning("unread-games", place, message, remedy)
    readings = _results(suspect.game, line, source) if suspect.game else []
    day = occasion.date or iso(date_in_name(source.file.rpartition("/")[2])[0])
    above = (clean(each.line.text) for each in typed[max(suspect.position - 2, 0) : suspect.position])
    return unread(place, message, (day, *above, text), *readings)
