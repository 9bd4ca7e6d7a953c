"""FIDE's Tournament Report File: TRF-06, TRF-16 and TRF-25/26. Fields have fixed positions."""

import math
import re
import unicodedata
from functools import partial

from batch.model.findings import Finding, InputError, error, quoted
from batch.model.names import clean
from batch.model.results import Status
from batch.model.tables import Entries, Source, Tables
from batch.readers.layouts.crosstable.cells import Cell
from batch.readers.layouts.crosstable.pairings import Pairings, cut_short
from batch.readers.layouts.crosstable.read import as_tables
from batch.readers.layouts.trf.event import _TIME_AS_CODE, _TIME_IN_WORDS, _event
from batch.readers.options import Hints
from batch.readers.parsing import values
from batch.readers.parsing.titles import stated_speed

# The codes with which lines start.
_PLAYER = "001"

# The fields of a player's line, counted from 0.
_NUMBER = slice(4, 8)
_NAME = slice(14, 47)
_RATING = slice(48, 52)
_RATING_WITH_MARGINS = slice(47, 53)
_ID = slice(57, 68)
_BIRTH_DATE = slice(69, 79)
_POINTS = slice(80, 84)
_FIRST_ROUND = 90
_ROUND_WIDTH = 10
#: The format numbers rounds with three digits.
_MOST_ROUNDS = 999

#: The first player's line starts within this many characters.
_SEARCHED = 100_000
#: From the rating to the points.
_AFTER_NAME = re.compile(r" [ 0-9]{4} .{27}[ 0-9]{2}[.,][0-9] ")
#: A name can shift the fields after it by as much as its own width. The least shift is tried first.
_SHIFTS = sorted(range(-33, 34), key=abs)
# FIDE's definitions, by each player's seconds for 60 moves.
_LONGEST_BLITZ = 600
_SHORTEST_STANDARD = 3600

_ROUND = re.compile(r"\s*(?:(?P<opponent>[0-9]+)\s*)?(?:(?P<colour>[wb-])(?=\s+\S|$))?\s*(?P<sign>\S?)\s*")
_RESULTS = {
    "1": (Status.PLAYED, 1.0),
    "=": (Status.PLAYED, 0.5),
    "½": (Status.PLAYED, 0.5),
    "0": (Status.PLAYED, 0.0),
    "w": (Status.NOT_RATED, 1.0),
    "d": (Status.NOT_RATED, 0.5),
    "l": (Status.NOT_RATED, 0.0),
    "+": (Status.FORFEIT, 1.0),
    "-": (Status.FORFEIT, 0.0),
    "*": (Status.PENDING, 0.0),
    "": (Status.PENDING, 0.0),
}
_POINTS_WITHOUT_OPPONENT = {"h": 0.5, "f": 1.0, "u": 1.0, "z": 0.0} | {
    sign: points for sign, (_, points) in _RESULTS.items()
}


def is_trf(text: str) -> bool:
    return bool(re.search(r"^001 [ 0-9]{3}[0-9] ", text[:_SEARCHED], re.MULTILINE))


def read_trf(text: str, file: str, hints: Hints) -> Tables:
    source = Source(file, by_line=True)
    lines = text.replace("\xa0", " ").split("\n")
    # Of several lines with one code, the first counts.
    records = {line[:3]: clean(line[4:]) for line in reversed(lines)}
    event = _event(source, records, hints.date_order)
    player_lines = {row: _aligned(line) for row, line in enumerate(lines) if line.startswith(_PLAYER)}
    player_of_number = _start_numbers(source, player_lines)
    entries = _entries(source, player_lines)
    pairings = Pairings(event, entries.name.tolist(), list(player_lines))

    texts = _round_texts(list(player_lines.values()))
    rounds = [list(map(_cell, of_round)) for of_round in texts]
    opponents = {games[0].opponent for cells in rounds for games in cells if games}
    if fault := cut_short(event, len(player_lines), opponents - {0, *player_of_number}):
        raise InputError(fault)

    def bad_cell(number: int, player: int) -> Finding:
        remedy = f"Round {number} needs an opponent, a colour and a result in their fixed positions."
        return values.unreadable(pairings.place(player, -1), texts[number - 1][player], "result", remedy)

    for number, cells in enumerate(rounds, 1):
        pairings.add_round(number, -1, cells, player_of_number, partial(bad_cell, number))
    for player, line in enumerate(player_lines.values()):
        own_rounds = (cells[player] for cells in rounds)
        counted = sum(games[0].points if games else math.nan for games in own_rounds)
        pairings.check_points(player, -1, values.parse_points(line[_POINTS]), counted)
    return as_tables(pairings, entries)


def _aligned(line: str) -> str:
    """A name that is padded by its bytes, or is too long, shifts the rest of the line. Shift it back."""
    if not line.isascii():
        line = unicodedata.normalize("NFC", line)
    for shift in _SHIFTS:
        name_end = _NAME.stop + shift
        if _AFTER_NAME.match(line + " ", name_end):
            return line[: min(name_end, _NAME.stop)].ljust(_NAME.stop) + line[name_end:]
    return line


def _start_numbers(source: Source, player_lines: dict[int, str]) -> dict[int, int]:
    """For each start number, the player's position among the lines."""
    player_of_number: dict[int, int] = {}
    faults = []
    for player, (row, line) in enumerate(player_lines.items()):
        number = values.parse_whole(line[_NUMBER])
        if number and number not in player_of_number:
            player_of_number[number] = player
            continue
        message = f"The start number {quoted(line[_NUMBER].strip())} is missing, or is another player's too."
        faults.append(error("bad-value", source.place(row), message, "Export the report again."))
    if faults:
        raise InputError(*faults)
    return player_of_number


def _entries(source: Source, player_lines: dict[int, str]) -> Entries:
    entries = Entries.blank(len(player_lines))
    for player, (row, line) in enumerate(player_lines.items()):
        entries.row[player] = row
        entries.name[player] = clean(line[_NAME])
        entries.id[player] = values.parse_id(line[_ID])
        entries.birth_year[player] = values.parse_year(line[_BIRTH_DATE])
        field = _RATING_WITH_MARGINS if line[_RATING_WITH_MARGINS].strip().isdigit() else _RATING
        if rating := values.parse_rating(line[field]):
            entries.rating[player] = rating[0]
        else:
            entries.fault[player] = values.bad_rating(source.place(row), line[_RATING])
        if not entries.name[player] and not entries.id[player]:
            entries.fault[player] = error(
                "no-name", source.place(row), "This player has no name.", "Type it."
            )
    return entries


def _round_texts(lines: list[str]) -> list[list[str]]:
    """For each round, each player's field."""
    longest = max((len(line.rstrip()) for line in lines), default=0)
    starts = range(_FIRST_ROUND, longest, _ROUND_WIDTH)[:_MOST_ROUNDS]
    return [[line[start : start + _ROUND_WIDTH] for line in lines] for start in starts]


def _cell(text: str) -> tuple[Cell, ...] | None:
    """The one game in a round's field, or None if it cannot be read."""
    parts = _ROUND.fullmatch(text.lower().rstrip())
    if not parts:
        return None
    opponent = int(parts["opponent"] or 0)
    sign = parts["sign"]
    if not opponent and sign in _POINTS_WITHOUT_OPPONENT:
        points = _POINTS_WITHOUT_OPPONENT[sign]
        return (Cell(0, "", Status.BYE if points else Status.ABSENT, points),)
    if sign not in _RESULTS:
        return None
    colour = (parts["colour"] or "").strip("-")
    return (Cell(opponent, colour, *_RESULTS[sign]),)


def _speed(records: dict[str, str]) -> str:
    """Blitz, rapid or standard, from a code such as 5400+30, or else from the words."""
    code = re.fullmatch(r"([0-9]{1,6})(?:\+([0-9]{1,4}))?", records.get(_TIME_AS_CODE, ""))
    if not code:
        return stated_speed(records.get(_TIME_IN_WORDS, ""))
    seconds = int(code[1]) + 60 * int(code[2] or 0)
    if seconds <= _LONGEST_BLITZ:
        return "blitz"
    return "rapid" if seconds < _SHORTEST_STANDARD else "standard"
