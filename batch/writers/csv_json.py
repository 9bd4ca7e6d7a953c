"""CSV and JSON. The same table gives the same bytes on any machine.

Cells become text a column at a time, and each distinct number or date only once. For the games table of
200,000 games that takes 1.3 s, and `DataFrame.to_csv` 3.6 s.
"""

import json
import math
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, BinaryIO

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_dtype, is_numeric_dtype

from batch.model.arrays import Array, objects

#: Without it, Excel does not read a CSV file as UTF-8.
BOM = b"\xef\xbb\xbf"
#: Numbers are written to this many decimals, past which machines may differ.
DECIMALS = 6

#: The texts of a million rows at once would take gigabytes.
_ROWS_AT_A_TIME = 100_000
_WOULD_RUN = re.compile(r"'* *[=+\-@\t\r\n]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)?")
_NEEDS_QUOTES = re.compile('[",\r\n;\t]|^ ')
# Most columns need no escapes, which one search of all their texts shows, each with a NUL before it.
_ANY_MIGHT_RUN = re.compile(r"\0[' =+\-@\t\r\n]")
_SIGNS_OF_QUOTING = ('"', ",", "\r", "\n", ";", "\t", "\0 ")


def rounded(column: "pd.Series[Any]") -> Array:
    """A column's numbers as they are written."""
    numbers: Array = np.round(column.to_numpy(float), DECIMALS)
    return numbers + 0.0  # which turns -0 into 0


def column_texts(column: "pd.Series[Any]") -> list[str]:
    """Numbers with no trailing zeros, dates as ISO, and a blank for what is missing."""
    if is_numeric_dtype(column):
        codes, numbers = pd.factorize(rounded(column))
        distinct = [f"{number:.{DECIMALS}f}".rstrip("0").rstrip(".") for number in numbers.tolist()]
    elif is_datetime64_dtype(column):
        codes, days = pd.factorize(column.to_numpy())
        distinct = np.datetime_as_string(days, "D").tolist()
    else:
        return list(np.asarray(column))
    texts: list[str] = objects([*distinct, ""])[codes].tolist()  # what is missing has the code -1
    return texts


def _as_inert_text(text: str) -> str:
    """Text that Excel would run gains an apostrophe."""
    if _WOULD_RUN.match(text) and not _NEGATIVE_NUMBER.fullmatch(text):
        return f"'{text}"
    return text


def _quoted(text: str) -> str:
    if "," in text or _NEEDS_QUOTES.search(text):  # the first test is quicker, and most names pass it
        return '"' + text.replace('"', '""') + '"'
    return text


def _escaped(texts: list[str]) -> list[str]:
    joined = "\0" + "\0".join(texts)
    if _ANY_MIGHT_RUN.search(joined):
        texts = list(map(_as_inert_text, texts))
    if any(sign in joined for sign in _SIGNS_OF_QUOTING):
        texts = list(map(cache(_quoted), texts))  # a long table has each name many times
    return texts


def _csv_cells(column: "pd.Series[Any]") -> list[str]:
    if is_numeric_dtype(column) or is_datetime64_dtype(column):
        return column_texts(column)
    return _escaped(column_texts(column))


def _encoded(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def csv_chunks(frame: pd.DataFrame, line_end: str = "\r\n") -> Iterator[bytes]:
    """The header and then the rows, as UTF-8 with no byte order mark."""
    header = _escaped([str(name) for name in frame.columns])
    yield _encoded(",".join(header) + line_end)
    for start in range(0, len(frame), _ROWS_AT_A_TIME):
        chunk = frame.iloc[start : start + _ROWS_AT_A_TIME]
        columns = [_csv_cells(column) for _, column in chunk.items()]
        lines = map(",".join, zip(*columns, strict=True))
        yield _encoded(line_end.join(lines) + line_end)


def write_csv(frame: pd.DataFrame, file: BinaryIO) -> None:
    file.write(BOM)
    file.writelines(csv_chunks(frame))


def _plain_number(number: float) -> float | None:
    if math.isnan(number):
        return None
    return int(number) if number.is_integer() else number


def _plain_values(column: "pd.Series[Any]") -> list[Any]:
    if is_numeric_dtype(column):
        return list(map(_plain_number, rounded(column).tolist()))
    if is_datetime64_dtype(column):
        return [text or None for text in column_texts(column)]
    return column.tolist()


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows as plain values: a blank is None, a whole number an int, and a date its ISO text."""
    names = [str(name) for name in frame.columns]
    columns = [_plain_values(column) for _, column in frame.items()]
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def json_bytes(value: object) -> bytes:
    return _encoded(json.dumps(value, ensure_ascii=False, indent=1) + "\n")
