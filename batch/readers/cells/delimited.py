"""Text with commas, semicolons, tabs or bars between its cells."""

import csv
import io
import math
import re
from collections import Counter

from batch.model.findings import refusal
from batch.model.tables import Source
from batch.readers.cells.sheet import HEAD_ROWS, CodedColumn, Sheet
from batch.readers.limits import MOST_COLUMNS, too_wide

#: Of two that fit equally well, the earlier is taken, since names hold commas.
_SEPARATORS = "\t;|,"
#: Above this many characters, pandas reads a table faster than the csv module.
LARGE = 200_000
#: pandas is slower on a table that has this many columns.
_TOO_WIDE_FOR_PANDAS = 200
#: A width's first row counts for this much less than a row, since a title with commas in it is no table.
_FIRST_ROW_DISCOUNT = 0.9
#: Excel's way to name the separator, in a first line such as sep=;
_DECLARATION = re.compile(r'"?sep=(.)"?[^\w\n]*\n', re.IGNORECASE)


def read_delimited(text: str, source: Source) -> Sheet:
    """The text's cells, parted by the separator that it declares or that fits it best."""
    sample = text[: LARGE // 4]
    declared = _DECLARATION.match(sample)
    if declared and declared[1] not in '" ':
        separator = declared[1]
        # Excel does not show this line, so its rows are numbered without it.
        text = text[declared.end() :]
    else:
        separator = _best_separator("\n".join(sample.split("\n", HEAD_ROWS)[:HEAD_ROWS]))
    if len(text) > LARGE and (columns := _large_table(text, sample, separator, source)):
        return Sheet(source, columns=columns)
    try:
        return Sheet.of_rows(source, _rows(text, separator, strict=True))
    except csv.Error:
        return Sheet.of_rows(source, _line_by_line(text, separator, source))


def _rows(text: str, separator: str, strict: bool = False) -> list[list[str]]:
    csv.field_size_limit(2**31 - 1)
    return list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict))


def _best_separator(sample: str) -> str:
    """The separator that puts most cells into rows of one width."""

    def aligned_cells(separator: str) -> int:
        rows_of_width = Counter(len(row) for row in _rows(sample, separator) if len(row) > 1)
        cells = (width * (rows - _FIRST_ROW_DISCOUNT) for width, rows in rows_of_width.items())
        return math.ceil(max(cells, default=0))

    present = [separator for separator in _SEPARATORS if separator in sample]
    return present[0] if len(present) == 1 else max(present, key=aligned_cells, default=",")


def _large_table(text: str, sample: str, separator: str, source: Source) -> list[CodedColumn] | None:
    """The columns as pandas reads them, or None if the table does not suit it."""
    from batch.readers.cells.large_text import by_columns

    # Its columns are measured on its start, of which a table with long lines needs more.
    head = _rows(sample if sample.count("\n") >= 50 else text[: LARGE * 5], separator)
    if any(sum(map(bool, row)) > MOST_COLUMNS for row in head):
        raise too_wide(source.place())
    if 0 < max(map(len, head)) < _TOO_WIDE_FOR_PANDAS and separator.isascii():
        return by_columns(text, separator, head)
    return None


def _line_by_line(text: str, separator: str, source: Source) -> list[list[str]]:
    """The rows of text with broken quoting, where one stray quote must not swallow the lines after it."""
    rows = []
    for number, line in enumerate(text.split("\n")):
        row = _rows(line + "\n", separator)[0]
        if row and row[-1].endswith("\n") and separator in row[-1]:
            message = 'A quotation mark (") opens here and is not closed.'
            place = source.place(number, len(row) - 1)
            raise refusal("broken-quote", place, message, "Close it, or delete it.")
        rows.append(row)
    return rows
