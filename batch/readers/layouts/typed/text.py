"""The lines of a text, taken together: which of those that have no score are games, and which may be."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from batch.model.names import fold, words
from batch.readers.layouts.captions import Occasion, date_in, is_about_the_file, round_in
from batch.readers.layouts.listed import ListedGame
from batch.readers.layouts.typed.line import LONGEST_LINE, has_result, pairing, tidy, without_number
from batch.readers.layouts.typed.worded import VERB, worded_games

#: A line with more words than this is prose.
MOST_GAME_WORDS = 12
#: A score after each name, or one that is mistyped.
_ODD_SCORE = re.compile(
    r"^[^\d½]+ \(?[01½]\)?,? [^\d½]+ \(?[01½]\)?$|(?<![\w½.,])[012½oOlI] ?[-:] ?[012½oOlI]\.?$"
)
#: Half a result after a name, as in "1", "10", "1-" or "1-x". "Round 1" and "Board 1" are captions.
_BROKEN_RESULT = re.compile(
    r"(?<!round)(?<!board)(?<!division)(?<!week) "
    r"(?:10|01|[01½](?: ?[-:] ?\S{0,2})?|[^\s0-9]{0,2}[-:][01½]|\?+(?:-\?+)?)$",
    re.IGNORECASE,
)
_OUTCOME = re.compile(r" (?:won|wins|lost|drew|resigned)\b")
_MATCH_SCORE = re.compile(r"[0-9½] ?[-:] ?[0-9½]")


@dataclass
class TypedLine:
    text: str
    position: int
    games: list[ListedGame]
    occasion: Occasion


class Suspect(NamedTuple):
    """What a line that was not read may be. `game` has its two players, if they can be told."""

    game: ListedGame | None
    #: Nothing in the file says that the two names are players'.
    is_faint: bool = False


def _pair(game: ListedGame) -> frozenset[str]:
    return frozenset((fold(game.home), fold(game.away)))


def _two_names(text: str) -> ListedGame | None:
    """A line's two runs of capitalised words, without lone words if need be, or the ends of its one run."""
    runs = groupby(text.split(), key=lambda word: word[0].isupper())
    names = [[word.strip(",.:") for word in run] for is_name, run in runs if is_name]
    if len(names) > 2:
        names = [name for name in names if len(name) > 1]
    if len(names) == 1 and len(names[0]) >= 4:
        names = [names[0][:2], names[0][-2:]]
    return ListedGame(" ".join(names[0]), " ".join(names[1]), "") if len(names) == 2 else None


class Context:
    """What the games that have been read so far say about the other lines, which go by their index."""

    def __init__(self, lines: Sequence[TypedLine]) -> None:
        self.lines = lines
        self.meetings = defaultdict(set)
        for line in lines:
            for game in line.games:
                self.meetings[_pair(game)].add(line.occasion)
        names = {name for line in lines for game in line.games for name in game[:2]}
        self.players = {tuple(words(name)): name for name in names}
        self.sizes = set(map(len, self.players))

    def _known(self, game: ListedGame) -> int:
        return sum(tuple(words(name)) in self.players for name in game[:2])

    def _are_like_players(self, game: ListedGame) -> bool:
        return all(len(words(name)) in self.sizes for name in game[:2])

    def _named_in(self, text: str) -> list[str]:
        parts = words(text)
        runs = (tuple(parts[start : start + size]) for start in range(len(parts)) for size in self.sizes)
        return list(dict.fromkeys(self.players[run] for run in runs if run in self.players))

    def _games_below(self, index: int) -> list[ListedGame]:
        return self.lines[index + 1].games if index + 1 < len(self.lines) else []

    def _stands_among_games(self, index: int) -> bool:
        """Whether it follows a game as closely as that follows the one before. A caption is further off."""
        if not index or not self.lines[index - 1].games:
            return False
        above = [line.position for line in self.lines[max(index - 2, 0) : index] if line.games]
        return self.lines[index].position - above[-1] <= max(above[-1] - above[0], 1)

    def is_sure(self, index: int, game: ListedGame) -> bool:
        """Whether a result in words is a game of its own, and is neither a headline nor prose."""
        met = self.meetings.get(_pair(game), ())
        if any(occasion == self.lines[index].occasion or not occasion.date for occasion in met):
            return False
        known = self._known(game)
        if known < 2 and any(name[0].islower() for name in game[:2]):
            return False
        if not self.players or self._stands_among_games(index):
            return True
        may_be_headline = not known and self._games_below(index)
        return self._are_like_players(game) and not may_be_headline

    def _is_paired(self, index: int, text: str, game: ListedGame) -> bool:
        """Whether two names with no result are of a game, and not of a title, teams or the games below."""
        if is_about_the_file(text) or _pair(game) in map(_pair, self._games_below(index)):
            return False
        if self._known(game) == 2 or _BROKEN_RESULT.search(text):
            return True
        if date_in(text) or round_in(text) or _MATCH_SCORE.search(text):
            return False
        return self._are_like_players(game) and (self._known(game) == 1 or self._stands_among_games(index))

    def suspect(self, index: int) -> Suspect | None:
        text = without_number(tidy(self.lines[index].text[:LONGEST_LINE]))
        is_short = len(text.split()) <= MOST_GAME_WORDS
        verbs = VERB.findall(text)
        has_score = has_result(text) or (is_short and _ODD_SCORE.search(text))
        if is_short and (told := worded_games(text)):
            return Suspect(told[0])
        game = pairing(VERB.sub(" v ", text)) if is_short else None
        if game and (has_score or verbs or _OUTCOME.search(text) or self._is_paired(index, text, game)):
            return Suspect(game)
        named = self._named_in(text)
        if len(named) == 2 and (has_score or verbs or (is_short and fold(text).startswith(fold(named[0])))):
            game = ListedGame(named[0], named[1], "")
            if _pair(game) not in self.meetings:
                return Suspect(game)
        if has_score or (is_short and len(verbs) > 1):
            return Suspect(None)
        game = game or (_two_names(text) if is_short or verbs else None)
        if game and _pair(game) not in self.meetings and not _MATCH_SCORE.search(text):
            return Suspect(game, is_faint=True)
        return None
