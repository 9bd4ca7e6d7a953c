"""Text with commas, semicolons, tabs or bars between its cells."""

import csv
import io
import math
import re
from collections import Counter

from batch.model.findings import refusal
from batch.model.tables import Source
from batch.readers.cells.sheet import HEAD_ROWS, Sheet
from batch.readers.limits import MOST_COLUMNS, too_wide

SEPARATORS = "\t;|,"
#: From this many characters, pandas reads a table faster than the csv module.
LARGE = 200_000


def _rows(text: str, separator: str, strict: bool = False) -> list[list[str]]:
    csv.field_size_limit(2**31 - 1)
    return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict))


def _separator(sample: str) -> str:
    """The one that puts most cells into rows of one width."""

    def cells(separator: str) -> int:
        widths = Counter(len(row) for row in _rows(sample, separator) if len(row) > 1)
        return math.ceil(max((width * (rows - 0.9) for width, rows in widths.items()), default=0))

    present = [separator for separator in SEPARATORS if separator in sample] or [","]
    return present[0] if len(present) == 1 else max(present, key=cells)


def _line_by_line(text: str, separator: str, source: Source) -> list[list[str]]:
    """For broken quoting, where one stray quote must not swallow the lines after it."""
    rows = [(_rows(line + "\n", separator) or [[]])[0] for line in text.split("\n")]
    for at, row in enumerate(rows):
        if row and row[-1].endswith("\n") and separator in row[-1]:
            message = 'A quotation mark (") opens here and is not closed.'
            raise refusal("broken-quote", source.place(at, len(row) - 1), message, "Close it, or delete it.")
    return rows


def read_delimited(text: str, source: Source) -> Sheet:
    sample = text[: LARGE // 4]
    declared = re.match(r'"?sep=(.)"?[^\w\n]*\n', sample, re.IGNORECASE)
    if declared and declared[1] not in '" ':
        # Excel does not show this line, so its rows are numbered without it.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator("\n".join(sample.split("\n", HEAD_ROWS)[:HEAD_ROWS]))
    if len(text) > LARGE:
        from batch.readers.cells.large_text import by_columns

        head = _rows(sample if sample.count("\n") >= 50 else text[: LARGE * 5], separator)
        if any(sum(map(bool, row)) > MOST_COLUMNS for row in head):
            raise too_wide(source.place())
        fits = 0 < max(map(len, head)) < 200 and separator.isascii()
        if fits and (columns := by_columns(text, separator, head)):
            return Sheet(source, columns=columns)
    try:
        return Sheet.of_rows(source, _rows(text, separator, strict=True))
    except csv.Error:
        return Sheet.of_rows(source, _line_by_line(text, separator, source))
