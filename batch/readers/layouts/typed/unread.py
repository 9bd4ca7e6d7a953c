"""Typed lines that have no score: which are games, and which may be."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from batch.model.answers import Answer, Option
from batch.model.days import iso
from batch.model.findings import NOTE, Finding, quoted, warning
from batch.model.names import clean, fold, words
from batch.model.results import DRAW, LOSS, WIN, result_text
from batch.model.tables import Source
from batch.readers.asking import result_answer, unread
from batch.readers.cells.page import Line
from batch.readers.layouts.captions import Occasion, date_in, is_about_the_file, round_in
from batch.readers.layouts.listed import ListedGame
from batch.readers.layouts.typed.line import (
    LONGEST_LINE,
    has_result,
    is_prose,
    pairing,
    tidy,
    without_number,
)
from batch.readers.layouts.typed.worded import VERB, worded_games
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
_OUTCOME = re.compile(r" (?:won|wins|lost|drew|resigned)\b")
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
    #: Nothing in the file says that the two names are players'.
    is_faint: bool = False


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


def _is_sure(typed: Sequence[TypedLine], index: int, game: ListedGame, scored: Players) -> bool:
    """Whether a result in words is a game of its own, and is neither a headline nor prose."""
    if _pair(game) in scored.pairs:
        same_day = (
            each for each in typed if each.occasion == typed[index].occasion or not each.occasion.date
        )
        if any(_pair(game) in map(_pair, each.games) for each in same_day):
            return False
    if all(map(scored.knows, game[:2])):
        return True
    if any(name[0].islower() for name in game[:2]):
        return False
    may_be_headline = any(each.games for each in typed[index + 1 : index + 2]) and not _stands_among_games(
        typed, index
    )
    fits = all(map(scored.could_be_one, game[:2])) or _stands_among_games(typed, index)
    return not scored.pairs or (fits and (any(map(scored.knows, game[:2])) or not may_be_headline))


def take_worded_games(typed: Sequence[TypedLine]) -> None:
    """Add to the lines the games that they tell in words. The rest are left as suspects."""
    told = {index: worded_games(each.line.text) for index, each in enumerate(typed) if not each.games}
    scored = Players(typed if any(told.values()) else [])
    for index, games in told.items():
        if all(_is_sure(typed, index, game, scored) for game in games):
            typed[index].games.extend(games)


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


def _two_names(text: str) -> ListedGame | None:
    """A line's two runs of capitalised words, without lone words if need be, or the ends of its one run."""
    runs = groupby(text.split(), key=lambda word: word[0].isupper())
    names = [[word.strip(",.:") for word in run] for is_name, run in runs if is_name]
    if len(names) > 2:
        names = [name for name in names if len(name) > 1]
    if len(names) == 1 and len(names[0]) >= 4:
        names = [names[0][:2], names[0][-2:]]
    return ListedGame(" ".join(names[0]), " ".join(names[1]), "") if len(names) == 2 else None


def _suspect(typed: Sequence[TypedLine], index: int, players: Players) -> Suspect | None:
    text = without_number(tidy(typed[index].line.text[:LONGEST_LINE]))
    is_short = len(text.split()) <= _MOST_GAME_WORDS
    has_score = has_result(text) or (
        is_short and bool(_TWO_SCORES.fullmatch(text) or _ODD_SCORE.search(text))
    )
    has_verb = bool(VERB.search(text))
    told = next(iter(worded_games(text)), None)
    game = (told or pairing(VERB.sub(" v ", text))) if is_short else None
    if game and (
        has_score
        or has_verb
        or told
        or _OUTCOME.search(text)
        or _is_paired(typed, index, text, game, players)
    ):
        return Suspect(index, game)
    named = players.named_in(text)
    starts_with_one = is_short and bool(named) and fold(text).startswith(fold(named[0]))
    if len(named) == 2 and (has_score or has_verb or starts_with_one):
        game = ListedGame(named[0], named[1], "")
        if _pair(game) not in players.pairs:
            return Suspect(index, game)
    if has_score or (is_short and len(VERB.findall(text)) > 1):
        return Suspect(index, None)
    game = game or (_two_names(text) if is_short or has_verb else None)
    if game and _pair(game) not in players.pairs and not _MATCH_SCORE.search(text):
        return Suspect(index, game, is_faint=True)
    return None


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
    """A question, or a warning for a sentence that mentions a result and no two players.

    For a faint suspect it is a note, which the plan makes a question if both its `players` are known.
    """
    line, _, occasion = typed[suspect.position]
    text = clean(line.text)
    place = source.place(line.position)
    message = f"{quoted(text)} looks like a game, but could not be read as one."
    if not suspect.game and (is_prose(VERB.sub(" ", text)) or len(text.split()) > _MOST_GAME_WORDS):
        remedy = "If it is one, type it on a line of its own, as in: Jo Ames - Al Bose 1-0."
        return warning("unread-games", place, message, remedy)
    readings = _results(suspect.game, line, source) if suspect.game else []
    day = occasion.date or iso(date_in_name(source.file.rpartition("/")[2])[0])
    above = (clean(each.line.text) for each in typed[max(suspect.position - 2, 0) : suspect.position])
    asked = unread(place, message, (day, *above, text), *readings)
    if suspect.game and suspect.is_faint:
        return asked._replace(level=NOTE, players=suspect.game[:2])
    return asked
