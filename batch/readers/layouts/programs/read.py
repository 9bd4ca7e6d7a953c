"""A JSON file as a sheet of games."""

import json
import re
from collections.abc import Iterator
from typing import Any

from batch.model.findings import refusal
from batch.model.tables import Source
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.listed import listed_sheet
from batch.readers.layouts.programs.coronate import coronate_games, is_coronate
from batch.readers.layouts.programs.ecf import ecf_games, is_ecf
from batch.readers.layouts.programs.sevilla import is_sevilla, sevilla_games
from batch.readers.layouts.programs.values import Record, records, text
from batch.readers.limits import MOST_NESTING, too_deep
from batch.readers.no_games import SIMPLEST_LAYOUT
from batch.readers.options import Hints

#: For each program: whether the content is its own, and the games in it.
_PROGRAMS = ((is_sevilla, sevilla_games), (is_coronate, coronate_games), (is_ecf, ecf_games))
#: Records with more different fields than this are no table.
_MOST_FIELDS = 100
_NOT_BLANK = re.compile(r"\S")


def json_sheets(source_text: str, file: str, _hints: Hints) -> list[Sheet]:
    source = Source(file)
    content = _parsed(source_text, source)
    for is_its_own, games_of in _PROGRAMS:
        if is_its_own(content):
            if games := games_of(content):
                return [listed_sheet(source, games)]
            raise refusal(
                "no-games", source.place(), "It has no pairings yet.", "Export it again after a round."
            )
    rows = _listed_records(content)
    fields = list(dict.fromkeys(key for row in rows for key in row if text(row, key)))
    if 0 < len(fields) <= _MOST_FIELDS:
        header = [text({"name": field}, "name") for field in fields]
        return [Sheet(source, [header, *([text(row, field) for field in fields] for row in rows)])]
    message = "It is JSON, but not that of Sevilla, Coronate or the ECF's league system."
    remedy = f"Export the games from its program as CSV, TRF or PGN. {SIMPLEST_LAYOUT}"
    raise refusal("not-a-table", source.place(), message, remedy)


def _listed_records(content: object) -> list[Record]:
    """The records of a list, or of an object's only list."""
    values = content.values() if isinstance(content, dict) else [content]
    lists = [value for value in values if isinstance(value, list)]
    return records(lists[0]) if len(lists) == 1 else []


def _documents(source_text: str) -> Iterator[Any]:
    """A file may have several, one to a line."""
    # Numbers stay text, as in every other file.
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
    position = 0
    while start := _NOT_BLANK.search(source_text, position):
        document, position = decoder.raw_decode(source_text, start.start())
        yield document


def _parsed(source_text: str, source: Source) -> Any:
    try:
        documents = list(_documents(source_text))
    except RecursionError:
        raise too_deep(source.place()) from None
    except json.JSONDecodeError as fault:
        place = source._replace(by_line=True).place(fault.lineno - 1)
        message = "It starts as JSON, but is broken or cut short here."
        raise refusal("damaged", place, message, "Export or download it again.") from None
    content = documents[0] if len(documents) == 1 else documents
    level = [content] if isinstance(content, list | dict) else []
    for _ in range(MOST_NESTING):
        inner = (item for outer in level for item in (outer.values() if isinstance(outer, dict) else outer))
        level = [item for item in inner if isinstance(item, list | dict)]
        if not level:
            return content
    raise too_deep(source.place())
