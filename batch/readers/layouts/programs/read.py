"""A JSON file as a sheet of games."""

import json
import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from batch.model.findings import refusal
from batch.model.tables import Source
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.listed import listed_sheet
from batch.readers.layouts.programs.coronate import coronate_games, is_coronate
from batch.readers.layouts.programs.ecf import ecf_games, is_ecf
from batch.readers.layouts.programs.nested import any_tables, game_tables, rows_of
from batch.readers.layouts.programs.sevilla import is_sevilla, sevilla_games
from batch.readers.limits import MOST_NESTING, too_deep
from batch.readers.no_games import SIMPLEST_LAYOUT
from batch.readers.options import Hints

#: For each program: whether the content is its own, and the games in it.
_PROGRAMS = ((is_sevilla, sevilla_games), (is_coronate, coronate_games), (is_ecf, ecf_games))
_AS_ROUND_BRACKETS = bytes.maketrans(b"[{]}", b"(())")
_NO_MARKS = bytes(set(range(256)) - set(b'[]{}"'))
_NOT_BLANK = re.compile(r"\S")


def json_sheets(source_text: str, file: str, _hints: Hints) -> list[Sheet]:
    source = Source(file)
    content = parsed_json(source_text, source)
    for is_its_own, games_of in _PROGRAMS:
        if is_its_own(content):
            if games := games_of(content):
                return [listed_sheet(source, games)]
            raise refusal(
                "no-games", source.place(), "It has no pairings yet.", "Export it again after a round."
            )
    tables = {path: rows for path, games in game_tables(content).items() if (rows := rows_of(games))}
    if len(tables) > 1:
        return [Sheet(Source(file, " ".join(path).strip()), rows) for path, rows in tables.items()]
    largest = max(tables.values() or any_tables(content), key=len, default=[])
    if len(largest) > 1 and len(largest[0]) >= FEWEST_CELLS:
        return [Sheet(source, largest)]
    message = "It is JSON, but has no records that name two players and a result."
    remedy = f"Export the games from its program as CSV, TRF or PGN. {SIMPLEST_LAYOUT}"
    raise refusal("not-a-table", source.place(), message, remedy)


def _documents(source_text: str) -> Iterator[Any]:
    """A file may have several, one to a line."""
    # Numbers stay text, as in every other file.
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
    position = 0
    while start := _NOT_BLANK.search(source_text, position):
        document, position = decoder.raw_decode(source_text, start.start())
        yield document


def _is_too_deep(source_text: str) -> bool:
    """By counting the brackets outside strings, which takes a small part of the time that parsing does."""
    data = source_text.encode("utf-8", "replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = np.frombuffer(data.translate(_AS_ROUND_BRACKETS, _NO_MARKS), np.uint8)
    steps = (marks == ord("(")).astype(np.int8) - (marks == ord(")"))
    steps[np.logical_xor.accumulate(marks == ord('"'))] = 0
    # The count passes the limit long before so small a type can overflow.
    return bool(np.cumsum(steps, dtype=np.int16).max(initial=0) > MOST_NESTING)


def parsed_json(source_text: str, source: Source) -> Any:
    if _is_too_deep(source_text):
        raise too_deep(source.place())
    try:
        documents = list(_documents(source_text))
    except json.JSONDecodeError as fault:
        place = source._replace(by_line=True).place(fault.lineno - 1)
        message = "It starts as JSON, but is broken or cut short here."
        raise refusal("damaged", place, message, "Export or download it again.") from None
    return documents[0] if len(documents) == 1 else documents
