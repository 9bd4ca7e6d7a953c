"""The rows of a US Chess or WinTD crosstable that have lost their header, and perhaps their columns."""

import re
from typing import NamedTuple

_LONGEST_LINE = 400
_START = re.compile(r" *(?:(?P<id>[0-9]{7,8}) +)?(?P<number>[0-9]{1,4})[.)]? +(?=[^\W\d])")
#: WinTD follows a name with the seed and with dots.
_AFTER_NAME = re.compile(r"\([0-9]+\)(?: ?\.{2,})?|\.{2,}")
#: A letter that stands apart from its opponent's number, as in `W  12`.
_LOOSE_LETTER = re.compile(r"(?<= )([WDLXFHBUZ]) +(?=[0-9]{1,4} )")
_GAME = re.compile(r"[WDLXFHBUZA]{1,2}-*[0-9]{1,4}|-[BHZUXFN]-|[BHUZXF]-+|-{2,}|bye", re.IGNORECASE)
_WIN_OR_DRAW = re.compile(r"[WD]{1,2}-*[1-9]")
_TOTAL = re.compile(r"[0-9]{1,2}(?:\.[05]0?|½)?|½")
_RATING = re.compile(r"[0-9]{3,4}\*?|[0-9]{1,4}[/P][0-9]{1,2}|0|nnnn|unr\.?|unrated|new", re.IGNORECASE)
#: Tie-breaks or a prize may follow the total.
_MOST_AFTER_THE_TOTAL = 6
_ID = re.compile(r"[0-9]{7,8}")
_STATE = re.compile(r"[A-Z]{2}")


class PlayerLine(NamedTuple):
    number: str
    name: str
    id: str
    rating: str
    games: list[str]
    total: str

    def cells(self, header: list[str]) -> list[str]:
        by_title = {
            "No": self.number,
            "Name": self.name,
            "ID": self.id,
            "Rating": self.rating,
            "Pts": self.total,
        }
        by_title |= {f"R{number}": game for number, game in enumerate(self.games, 1)}
        return [by_title.get(title, "") for title in header]


def header_for(players: list[PlayerLine]) -> list[str]:
    header = ["No", "Name"]
    if any(player.id for player in players):
        header.append("ID")
    if any(player.rating for player in players):
        header.append("Rating")
    rounds = max(len(player.games) for player in players)
    return [*header, *(f"R{number + 1}" for number in range(rounds)), "Pts"]


def _take_from_end(words: list[str], pattern: re.Pattern[str], most: int) -> list[str]:
    """Remove the last words that fit the pattern, but never the first word, and return them."""
    taken: list[str] = []
    while len(words) > 1 and len(taken) < most and pattern.fullmatch(words[-1]):
        taken.insert(0, words.pop())
    return taken


def _without_tie_breaks(words: list[str]) -> list[str]:
    """The words up to the last total that follows a game."""
    for end in range(len(words), max(len(words) - _MOST_AFTER_THE_TOTAL - 1, 2), -1):
        if _TOTAL.fullmatch(words[end - 1]) and _GAME.fullmatch(words[end - 2]):
            return words[:end]
    return words


def _player_line(line: str) -> PlayerLine | None:
    """The line is read from its end, since only the name has an unknown number of words."""
    start = _START.match(line)
    if not start or len(line) > _LONGEST_LINE or re.search("[\t;|]", line):
        return None
    text = line[start.end() :]
    words = _without_tie_breaks(_LOOSE_LETTER.sub(r"\1", _AFTER_NAME.sub(" ", text)).split())
    total = _take_from_end(words, _TOTAL, most=1)
    games = _take_from_end(words, _GAME, most=len(words))
    if not games:
        return None
    # The first of two ratings is the one before the event.
    ratings = _take_from_end(words, _RATING, most=2)
    ids = [word for word in words if _ID.fullmatch(word)]
    # A team or a state may stand between the dots and the rating.
    name, *after_name = _AFTER_NAME.split(text, maxsplit=1)
    return PlayerLine(
        number=start["number"],
        name=" ".join(word for word in (name.split() if after_name else words) if word not in ids),
        id=start["id"] or "".join(ids[:1]),
        rating=ratings[0] if ratings else "",
        games=games,
        total="".join(total),
    )


def _without_state(player: PlayerLine) -> PlayerLine:
    words = player.name.split()
    _take_from_end(words, _STATE, most=1)
    return player._replace(name=" ".join(words))


def player_lines(lines: list[str]) -> dict[int, PlayerLine]:
    """The lines that are players', by their positions. None are, unless there is a game between two."""
    players = {}
    for position, line in enumerate(lines):
        if player := _player_line(line.replace("\xa0", " ")):
            players[position] = player
    games = (game for player in players.values() for game in player.games)
    if len(players) < 2 or not any(map(_WIN_OR_DRAW.match, games)):
        return {}
    # Two capitals may be a name, such as AL, so they are a state only where most lines have them.
    with_state = sum(bool(_STATE.fullmatch(player.name.rpartition(" ")[2])) for player in players.values())
    if with_state <= len(players) / 2:
        return players
    return {position: _without_state(player) for position, player in players.items()}
