"""A JSON file as sheets of games."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from batch.model.findings import refusal
from batch.model.tables import Source
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.listed import listed_sheet
from batch.readers.layouts.programs.known import known_games
from batch.readers.layouts.programs.nested import any_tables, game_tables
from batch.readers.limits import too_deep
from batch.readers.no_games import SIMPLEST_LAYOUT
from batch.readers.options import Hints

_NOT_BLANK = re.compile(r"\S")


@contextmanager
def parsed_json(text: str, source: Source) -> Iterator[object]:
    """Its document, or a list if it has one to a line. What is too deep to parse or to walk is refused."""
    # Numbers stay text, as in every other file.
    decoder = json.JSONDecoder(strict=False, parse_int=str, parse_float=str)
    documents = []
    position = 0
    try:
        while start := _NOT_BLANK.search(text, position):
            document, position = decoder.raw_decode(text, start.start())
            documents.append(document)
        yield documents[0] if len(documents) == 1 else documents
    except RecursionError:
        raise too_deep(source.place()) from None
    except json.JSONDecodeError as fault:
        place = source._replace(by_line=True).place(fault.lineno - 1)
        message = "It starts as JSON, but is broken or cut short here."
        raise refusal("damaged", place, message, "Export or download it again.") from None


def json_sheets(text: str, file: str, _hints: Hints) -> list[Sheet]:
    source = Source(file)
    with parsed_json(text, source) as content:
        if games := known_games(content):
            return [listed_sheet(source, games)]
        if games is not None:
            remedy = "Export it again after a round."
            raise refusal("no-games", source.place(), "It has no pairings yet.", remedy)
        tables = game_tables(content)
        if len(tables) > 1:
            return [Sheet(Source(file, " ".join(path).strip()), rows) for path, rows in tables.items()]
        largest = max(tables.values() or any_tables(content), key=len, default=[])
    if len(largest) > 1 and len(largest[0]) >= FEWEST_CELLS:
        return [Sheet(source, largest)]
    message = "It is JSON, but has no records that name two players and a result."
    remedy = f"Export the games from its program as CSV, TRF or PGN. {SIMPLEST_LAYOUT}"
    raise refusal("not-a-table", source.place(), message, remedy)
