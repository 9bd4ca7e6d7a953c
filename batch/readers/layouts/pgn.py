"""PGN as a list of games, each with its first line as its place. The moves only show that it was played."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache, partial
from zlib import crc32

import numpy as np

from batch.model.answers import TYPED_DATE, Answer
from batch.model.days import UNDATED, iso
from batch.model.findings import Place, count, quoted, refusal
from batch.model.tables import Doubt, Source, Tables
from batch.readers.asking import with_guess
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints
from batch.readers.parsing.dates import date_in_name
from batch.readers.parsing.time_controls import coded_speed, stated_speed

_TOKEN = re.compile(
    r"""\[[ \t]*(?P<tag>\w+)[ \t]*"(?P<value>(?:[^"\\\n]|\\.|"(?![ \t]*\]))*+)"[ \t]*\]"""
    r"|\{[^}]*+\}?|;[^\n]*|^%[^\n]*"  # comments
    r"|(?P<moves>[^\s\[{;][^\[{;\n]*)"
    r"|\[[^\n]*",  # a broken tag
    re.MULTILINE,
)
#: The first game starts within this many characters.
_SEARCHED = 100_000
#: Each becomes a column only if some game has it: a file with no ratings does not say that all are unrated.
_OPTIONAL_TAGS = ("WhiteElo", "BlackElo", "WhiteFideId", "BlackFideId", "Section")
_ENDINGS = ("1-0", "0-1", "1/2-1/2", "1/2-0", "0-1/2")
_MOVE = re.compile(r"[a-h][1-8]|O-O")
#: FIDE's 5.1: a game counts once both players have moved.
_FEWEST_MOVES = 2
_ONLY_A_YEAR = re.compile(r"[0-9]{4}(?=\.\?\?)")
#: The sites of games that were played on a server, whose clocks are surely in seconds.
_SERVERS = re.compile(r"lichess\.org/(?!study|broadcast)|^chess\.com$", re.IGNORECASE)
_ORDINARY_CHESS = ("", "?", "standard", "normal", "chess", "from position")
_IN_MINUTES = re.compile(r"[0-9]{1,3}\+(?:[1-9][0-9]|5)")
_UNPLAYED = re.compile("unplayed|forfeit|default|walkover|no.?show", re.IGNORECASE)
#: A broadcast may put "Round 9: A - B" in place of the event's name.
_BROADCAST_TITLE = re.compile(r"Round ([0-9]+)\b.*:")


@dataclass
class _Game:
    line: int
    #: By their names in title case, since programs differ in their capitals.
    tags: dict[str, str] = field(default_factory=dict)
    last_word_of_moves: str = ""
    #: Counted no further than is needed to know that it was played.
    moves: int = 0
    #: Those that stand before that.
    comments: str = ""
    #: Of all its tags and moves, which tell a rematch from a copy.
    checksum: int = 0

    def tag(self, name: str) -> str:
        return self.tags.get(name.title(), "")

    def result(self) -> str:
        """The tag, which the moves end with too. Where the two differ, neither is trusted."""
        tag = self.tag("Result")
        ending = self.last_word_of_moves
        if ending not in _ENDINGS:
            return tag
        if tag in _ENDINGS and tag != ending:
            return f"{tag} or {ending}"
        return tag or ending

    def date(self, name: str) -> str:
        """The date in this tag, unless its year or month is unknown."""
        text = self.tag(name)
        return "" if "??." in text else text

    def remark(self) -> str:
        """What may say that it was not played. After the first moves, only a forfeit does."""
        ending = self.tag("Termination")
        if self.moves >= _FEWEST_MOVES:
            return ending if _UNPLAYED.fullmatch(ending) else ""
        return f"{ending} {self.comments}".strip()

    def is_forfeit(self) -> bool:
        signs = (self.tag("Termination"), self.comments.strip())
        return self.moves < _FEWEST_MOVES and any(map(_UNPLAYED.fullmatch, signs))

    def speed(self) -> str:
        return _speed(self.tag("TimeControl"), is_of_a_server=bool(_SERVERS.search(self.tag("Site"))))

    def broadcast_round(self) -> str:
        """The round's number, if it stands in place of the event's name."""
        title = _BROADCAST_TITLE.match(self.tag("Event"))
        return title[1] if title else ""

    def round(self) -> str:
        text = self.tag("Round")
        if text.strip("?-"):
            return text
        return self.broadcast_round() or text


def is_pgn(text: str) -> bool:
    return bool(re.search(r'^[ \t]*\[(White|Event) +".*"\]', text[:_SEARCHED], re.MULTILINE))


def pgn_sheets(text: str, file: str, _hints: Hints) -> list[Sheet]:
    """One sheet, with a header and a row for each game."""
    source = Source(file, by_line=True)
    games = list(_games(text, source))
    dates = _dates(games)
    doubts = _date_by_years(games, dates, file)
    columns = {
        "Event": _titles(games),
        "Date": dates,
        "Round": [game.round() for game in games],
        "White": [game.tag("White") for game in games],
        "Black": [game.tag("Black") for game in games],
        "Result": [game.result() for game in games],
        "Checksum": [f"{game.checksum:010}" for game in games],
    }
    optional = {name: [game.tag(name) for game in games] for name in _OPTIONAL_TAGS}
    optional["Forfeit"] = ["yes" if game.is_forfeit() else "" for game in games]
    optional["Remark"] = [game.remark() for game in games]
    columns |= {name: cells for name, cells in optional.items() if any(cells)}
    rows = [list(columns), *map(list, zip(*columns.values(), strict=True))]
    sheet = Sheet(source, rows, row_at=[0, *(game.line for game in games)])
    sheet.doubts += doubts
    for game in games:
        if speed := game.speed():
            sheet.speeds[game.line] = speed
        variant = game.tag("Variant") or game.tag("Rules")
        if variant.lower() not in _ORDINARY_CHESS:
            sheet.signs[game.line] = f"marked as the variant {quoted(variant)}"
    return [sheet]


@lru_cache
def _speed(time_control: str, is_of_a_server: bool) -> str:
    """The tag should be in seconds, but people type 90+30 in it too, and mean minutes."""
    if _IN_MINUTES.fullmatch(time_control) and not is_of_a_server:
        return stated_speed(time_control)
    return coded_speed(time_control) or stated_speed(time_control)


def _games(text: str, source: Source) -> Iterator[_Game]:
    """A game ends where a tag follows its moves, or where one of its tags comes again."""
    game: _Game | None = None
    line = 0
    counted_to = 0
    for token in _TOKEN.finditer(text):
        if token["moves"]:
            if game:
                game.last_word_of_moves = token["moves"].rsplit(None, 1)[-1]
                if game.moves < _FEWEST_MOVES:
                    game.moves += len(_MOVE.findall(token["moves"]))
                game.checksum = crc32(token[0].strip().encode("utf-8", "replace"), game.checksum)
            continue
        line += text.count("\n", counted_to, token.start())
        counted_to = token.start()
        if not token["tag"]:
            _check_nothing_is_hidden(token[0], source.place(line))
            if game and game.moves < _FEWEST_MOVES and token[0][0] in "{;":
                game.comments += token[0].strip("{;}") + " "
            continue
        name = token["tag"].title()
        if game is None or game.last_word_of_moves or name in game.tags:
            if game:
                yield game
            game = _Game(line)
        game.tags[name] = re.sub(r"\\(.)", r"\1", token["value"])
        game.checksum = crc32(token[0].encode("utf-8", "replace"), game.checksum)
    if game:
        yield game


def _check_nothing_is_hidden(token: str, place: Place) -> None:
    """Refuse a broken tag that a game needs, and a comment that swallows games."""
    if re.match(r"\[(White|Black|Result)\b", token):
        raise refusal("broken-pgn", place, "This tag is broken.", 'Write it as [White "Name"].')
    holds_tags = token.startswith("{") and ("\n[Event " in token or "\n[White " in token)
    is_closed = token.endswith("}") and token.count("{") == 1
    if holds_tags and not is_closed:
        message = "A comment opens here and is not closed, so it hides the games after it."
        raise refusal("broken-pgn", place, message, "Close it with }.")


def _titles(games: list[_Game]) -> list[str]:
    """Each game's event. One that names only its round belongs to the file's commonest event."""
    named = Counter(game.tag("Event") for game in games if not game.broadcast_round())
    commonest = max(named, key=named.__getitem__, default="")
    titles = (commonest if game.broadcast_round() else game.tag("Event") for game in games)
    return [title.strip("?") for title in titles]


def _dates(games: list[_Game]) -> list[str]:
    """Each game's date. Beside games that have a Date, a UTCDate is only the day of an upload."""
    tag = "Date" if any(game.date("Date") for game in games) else "UTCDate"
    return [game.date(tag) or game.date("EventDate") for game in games]


def _date_by_years(games: list[_Game], dates: list[str], file: str) -> list[Callable[[Tables], list[Doubt]]]:
    """A game that has only a year takes its date from the others, or from the file, unless the years differ.

    Then it is put at the end of its year, in `dates`, and asked about.
    """
    years = [
        None if date else _ONLY_A_YEAR.match(game.tag("Date")) or _ONLY_A_YEAR.match(game.tag("EventDate"))
        for game, date in zip(games, dates, strict=True)
    ]
    of_file, _ = date_in_name(file)
    known = {date[:4] for date in (*dates, "" if of_file == UNDATED else iso(of_file)) if date}
    if len(known | {year[0] for year in years if year}) < 2:
        return []
    lines: dict[str, list[int]] = {}
    for number, year in enumerate(years):
        if year:
            dates[number] = f"{year[0]}.12.31"
            lines.setdefault(year[0], []).append(games[number].line)
    return [partial(_ask_when, year, own) for year, own in lines.items()]


def _ask_when(year: str, lines: list[int], tables: Tables) -> list[Doubt]:
    message = f"Only the year {year} is given for {count(len(lines), 'game')}. When were they played?"
    answers = (Answer("year-end", f"Count them at the end of {year}"), TYPED_DATE)
    asked = with_guess("undated-games", tables.sources[0].place(lines[0]), message, [year], *answers)
    return [Doubt(asked, np.flatnonzero(np.isin(tables.games.row, lines)))]
