"""PGN as a list of games, each with its first line as its place. The moves only show that it was played."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache, partial
from zlib import crc32

import numpy as np

from batch.model.answers import TYPED_DATE, Answer
from batch.model.days import iso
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
_OPTIONAL = ("WhiteElo", "BlackElo", "WhiteFideId", "BlackFideId", "Section", "Forfeit", "Remark")
_COLUMNS = ("Event", "Date", "Round", "White", "Black", "Result", "Checksum", *_OPTIONAL)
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
    #: By their names in small letters, since programs differ in their capitals. They become the game's row.
    tags: defaultdict[str, str] = field(default_factory=lambda: defaultdict(str))
    last_word_of_moves: str = ""
    #: Counted no further than is needed to know that it was played.
    moves: int = 0
    #: Those that stand before that.
    comments: str = ""
    #: Of all its tags and moves, which tell a rematch from a copy.
    checksum: int = 0


def is_pgn(text: str) -> bool:
    return bool(re.search(r'^[ \t]*\[(White|Event) +".*"\]', text[:_SEARCHED], re.MULTILINE))


def pgn_sheets(text: str, file: str, _hints: Hints) -> list[Sheet]:
    """One sheet, with a header and a row for each game."""
    source = Source(file, by_line=True)
    games = _games(text, source)
    named = Counter(game.tags["event"] for game in games if not _BROADCAST_TITLE.match(game.tags["event"]))
    commonest_event = max(named, key=named.__getitem__, default="")
    for game in games:
        _complete_tags(game, commonest_event)
    lines_by_year = _set_dates(games, file)
    columns = {title: [game.tags[key] for game in games] for title in _COLUMNS for key in [title.lower()]}
    columns = {title: cells for title, cells in columns.items() if title not in _OPTIONAL or any(cells)}
    rows = [list(columns), *map(list, zip(*columns.values(), strict=True))]
    sheet = Sheet(source, rows, row_at=[0, *(game.line for game in games)])
    sheet.doubts += [partial(_ask_when, year, lines) for year, lines in lines_by_year.items()]
    for game in games:
        if speed := _speed(game.tags["timecontrol"], is_of_a_server=bool(_SERVERS.search(game.tags["site"]))):
            sheet.speeds[game.line] = speed
        variant = game.tags["variant"] or game.tags["rules"]
        if variant.lower() not in _ORDINARY_CHESS:
            sheet.signs[game.line] = f"marked as the variant {quoted(variant)}"
    return [sheet]


def _games(text: str, source: Source) -> list[_Game]:
    """A game ends where a tag follows its moves, or where one of its tags comes again."""
    games: list[_Game] = []
    game = _Game(0)  # It takes what stands before the first tag.
    line = counted_to = 0
    for token in _TOKEN.finditer(text):
        if moves := token["moves"]:
            game.last_word_of_moves = moves.rsplit(None, 1)[-1]
            if game.moves < _FEWEST_MOVES:
                game.moves += len(_MOVE.findall(moves))
            game.checksum = crc32(moves.strip().encode("utf-8", "replace"), game.checksum)
            continue
        line += text.count("\n", counted_to, token.start())
        counted_to = token.start()
        if not token["tag"]:
            _check_nothing_is_hidden(token[0], source.place(line))
            if game.moves < _FEWEST_MOVES and token[0][0] in "{;":
                game.comments += token[0].strip("{;}") + " "
            continue
        name = token["tag"].lower()
        if not games or game.last_word_of_moves or name in game.tags:
            games.append(game := _Game(line))
        game.tags[name] = re.sub(r"\\(.)", r"\1", token["value"])
        game.checksum = crc32(token[0].encode("utf-8", "replace"), game.checksum)
    return games


def _check_nothing_is_hidden(token: str, place: Place) -> None:
    """Refuse a broken tag that a game needs, and a comment that swallows games."""
    if re.match(r"\[(White|Black|Result)\b", token):
        raise refusal("broken-pgn", place, "This tag is broken.", 'Write it as [White "Name"].')
    holds_tags = token.startswith("{") and ("\n[Event " in token or "\n[White " in token)
    is_closed = token.endswith("}") and token.count("{") == 1
    if holds_tags and not is_closed:
        message = "A comment opens here and is not closed, so it hides the games after it."
        raise refusal("broken-pgn", place, message, "Close it with }.")


def _complete_tags(game: _Game, commonest_event: str) -> None:
    tags = game.tags
    tags["checksum"] = f"{game.checksum:010}"
    broadcast = _BROADCAST_TITLE.match(tags["event"])
    tags["event"] = (commonest_event if broadcast else tags["event"]).strip("?")
    if broadcast and not tags["round"].strip("?-"):
        tags["round"] = broadcast[1]
    # The moves end with the result too. Where the two differ, neither is trusted.
    result, ending = tags["result"], game.last_word_of_moves
    if ending in _ENDINGS and ending != result:
        tags["result"] = f"{result} or {ending}" if result in _ENDINGS else result or ending
    # After the first moves, only a forfeit says that it was not played.
    termination = tags["termination"]
    tags["forfeit"] = ""
    tags["remark"] = termination if _UNPLAYED.fullmatch(termination) else ""
    if game.moves < _FEWEST_MOVES:
        tags["forfeit"] = "yes" if tags["remark"] or _UNPLAYED.fullmatch(game.comments.strip()) else ""
        tags["remark"] = f"{termination} {game.comments}".strip()


@lru_cache
def _speed(time_control: str, is_of_a_server: bool) -> str:
    """The tag should be in seconds, but people type 90+30 in it too, and mean minutes."""
    if _IN_MINUTES.fullmatch(time_control) and not is_of_a_server:
        return stated_speed(time_control)
    return coded_speed(time_control) or stated_speed(time_control)


def _set_dates(games: list[_Game], file: str) -> dict[str, list[int]]:
    """A game that has only a year takes its date from the others, or from the file, unless the years differ.

    Then it is put at the end of its year. Returns the lines of such games, by their years.
    """
    # Beside games that have a Date, a UTCDate is only the day of an upload.
    tag = "date" if any(_whole(game.tags["date"]) for game in games) else "utcdate"
    by_year = defaultdict(list)
    for game in games:
        tags = game.tags
        year = _ONLY_A_YEAR.match(tags["date"]) or _ONLY_A_YEAR.match(tags["eventdate"])
        tags["date"] = _whole(tags[tag]) or _whole(tags["eventdate"])
        if year and not tags["date"]:
            by_year[year[0]].append(game)
    dates = (iso(date_in_name(file)[0]), *by_year, *(game.tags["date"] for game in games))
    if len({date[:4] for date in dates if date}) < 2:
        return {}
    for number, own in by_year.items():
        for game in own:
            game.tags["date"] = f"{number}.12.31"
    return {number: [game.line for game in own] for number, own in by_year.items()}


def _whole(date: str) -> str:
    """The date, unless its year or month is unknown."""
    return "" if "??." in date else date


def _ask_when(year: str, lines: list[int], tables: Tables) -> list[Doubt]:
    message = f"Only the year {year} is given for {count(len(lines), 'game')}. When were they played?"
    answers = (Answer("year-end", f"Count them at the end of {year}"), TYPED_DATE)
    asked = with_guess("undated-games", tables.sources[0].place(lines[0]), message, [year], *answers)
    return [Doubt(asked, np.flatnonzero(np.isin(tables.games.row, lines)))]
