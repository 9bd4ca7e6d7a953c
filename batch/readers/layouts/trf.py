"""FIDE's Tournament Report File: TRF-06, TRF-16 and TRF-25/26. Fields have fixed positions."""

import re
import unicodedata
from functools import partial

import numpy as np

from batch.model.findings import Finding, InputError, error, quoted
from batch.model.names import clean
from batch.model.players import HIGHEST_RATING
from batch.model.results import Bye, Status
from batch.model.tables import USUAL_SCORING, Entries, Scoring, Source, Tables
from batch.readers.layouts.crosstable.cells import Cell
from batch.readers.layouts.crosstable.pairings import Pairings, cut_short
from batch.readers.layouts.crosstable.read import as_tables, printed_totals
from batch.readers.layouts.crosstable.totals import Totals
from batch.readers.layouts.trf_event import date_by_rounds, read_event, round_days, scoring
from batch.readers.options import Hints
from batch.readers.parsing import values

# The codes with which lines start.
_PLAYER = "001"
_ROUND_DATES = "132"
_ABOUT_THE_EVENT = ("022", "032", "092", "102", "112", "122", "132", "182", "192", "202", "222")
#: A national record starts with its federation's code, and is laid out like a player's line.
_NATIONAL = re.compile(r"(?!XX|BB|DDD)[A-Z]{3} [ 0-9]{3}[0-9] ")

# The fields of a player's line, counted from 0.
_NUMBER = slice(4, 8)
_SEX = slice(9, 10)
_TITLE = slice(10, 13)
_NAME = slice(14, 47)
_RATING = slice(48, 52)
_RATING_WITH_MARGINS = slice(47, 53)
_FEDERATION = slice(53, 56)
_ID = slice(57, 68)
_BIRTH_DATE = slice(69, 79)
_POINTS = slice(80, 84)
_RANK = slice(85, 89)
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
#: What a round with no opponent is worth, as a letter of the event's scoring. Others are worth nothing.
_BYES = {"u": "P", "f": "FPB", "h": "HPB", "z": "A"} | dict.fromkeys("1w+", "W") | dict.fromkeys("=½d", "D")
_KINDS_OF_BYES = {"u": Bye.BY_PAIRING, "f": Bye.REQUESTED, "h": Bye.REQUESTED, "z": Bye.REQUESTED}


def is_trf(text: str) -> bool:
    return bool(re.search(r"^001 [ 0-9]{3}[0-9] ", text[:_SEARCHED], re.MULTILINE))


def read_trf(text: str, file: str, hints: Hints) -> Tables:
    source = Source(file, by_line=True)
    lines = text.replace("\xa0", " ").split("\n")
    # Of several lines with one code, the first counts.
    records = {line[:3]: clean(line[4:]) for line in reversed(lines)}
    event = read_event(source, records, hints.date_order)
    player_lines = {row: _aligned(line) for row, line in enumerate(lines) if line.startswith(_PLAYER)}
    player_of_number = _start_numbers(source, player_lines)
    entries = _entries(source, player_lines)
    _take_national_ratings(entries, lines, player_of_number)
    _take_places(entries, list(player_lines.values()))
    pairings = Pairings(event, entries.name.tolist(), list(player_lines))
    pairings.may_be_unequal = True
    worth = scoring(records)
    event.scoring = Scoring(worth["W"], worth["D"], worth["L"], worth["FL"])
    event.trf_header = [line.rstrip() for line in lines if line.startswith(_ABOUT_THE_EVENT)]

    texts = _round_texts(list(player_lines.values()))
    rounds = [[_cell(text, worth) for text in of_round] for of_round in texts]
    opponents = {games[0].opponent for cells in rounds for games in cells if games}
    if fault := cut_short(event, len(player_lines), opponents - {0, *player_of_number}):
        raise InputError(fault)

    def bad_cell(number: int, player: int) -> Finding:
        remedy = f"Round {number} needs an opponent, a colour and a result in their fixed positions."
        return values.unreadable(pairings.place(player, -1), texts[number - 1][player], "result", remedy)

    for number, cells in enumerate(rounds, 1):
        pairings.add_round(number, -1, cells, player_of_number, partial(bad_cell, number))
    tables = as_tables(pairings, entries)
    printed = printed_totals(pairings, (line[_POINTS] for line in player_lines.values()))
    totals = Totals(tables, printed, column=-1, rounds=len(rounds))
    if event.scoring == USUAL_SCORING:
        totals.find_scoring()
    totals.check()
    date_line = next((line for line in lines if line.startswith(_ROUND_DATES)), "")
    starts = range(_FIRST_ROUND, _FIRST_ROUND + _ROUND_WIDTH * len(rounds), _ROUND_WIDTH)
    round_dates = [date_line[start : start + _ROUND_WIDTH] for start in starts]
    date_by_rounds(event, records, round_dates)
    if days := round_days(event, round_dates):
        tables.games.day = np.array(days, np.int32)[tables.games.round - 1]
        # The rounds' dates prove how the event's are to be read.
        event.findings = [finding for finding in event.findings if finding.code != "guessed-date-order"]
    return tables


def _take_national_ratings(entries: Entries, lines: list[str], player_of_number: dict[int, int]) -> None:
    """Of several national records of one player, the first that has a rating counts."""
    for line in filter(_NATIONAL.match, reversed(lines)):
        player = player_of_number.get(values.parse_whole(line[_NUMBER]) or 0)
        rating = values.parse_whole(line[_RATING])
        if player is not None and rating and rating <= HIGHEST_RATING:
            entries.national_rating[player] = rating


def _take_places(entries: Entries, lines: list[str]) -> None:
    """The ranks, if they follow the points. Some programs fill the field with the start numbers."""
    ranks = [values.parse_whole(line[_RANK]) or 0 for line in lines]
    points = [values.parse_points(line[_POINTS]) or 0 for line in lines]
    by_rank = [points[player] for player in np.argsort(ranks, kind="stable")]
    if all(ranks) and by_rank == sorted(by_rank, reverse=True):
        entries.place[:] = ranks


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
        entries.federation[player] = clean(line[_FEDERATION])
        entries.id[player] = values.parse_id(line[_ID])
        entries.sex[player] = clean(line[_SEX])
        entries.title[player] = clean(line[_TITLE])
        entries.birth_date[player] = clean(line[_BIRTH_DATE])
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


def _cell(text: str, worth: dict[str, float]) -> tuple[Cell, ...] | None:
    """The one game in a round's field, or None if it cannot be read."""
    parts = _ROUND.fullmatch(text.lower().rstrip())
    if not parts:
        return None
    opponent = int(parts["opponent"] or 0)
    sign = parts["sign"]
    if not opponent and (sign in _BYES or sign in _RESULTS):
        points = worth[_BYES[sign]] if sign in _BYES else 0.0
        status = Status.BYE if points else Status.ABSENT
        return (Cell(0, "", status, points, bye=_KINDS_OF_BYES.get(sign, Bye.WORTH_ONLY)),)
    if sign not in _RESULTS:
        return None
    colour = (parts["colour"] or "").strip("-")
    return (Cell(opponent, colour, *_RESULTS[sign]),)
