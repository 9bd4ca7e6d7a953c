"""A table's values as Excel holds them, and its cells as XML."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from html import escape
from math import isnan
from typing import Any

import pandas as pd
from pandas.api.types import is_datetime64_dtype, is_numeric_dtype

from batch.writers.csv_json import column_texts, rounded

Value = str | float | date | None

#: Excel's own limit, less the header.
MOST_ROWS = 1_048_575
#: What a workbook cannot hold as it is: control characters, and text that looks like their escape.
UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")

_LONGEST_TEXT = 32_767  # Excel's limit
#: A number that Excel shows just as it was typed: no leading or trailing zeros, and 11 digits at most.
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|-?(0|[1-9][0-9]{0,6})\.[0-9]{0,3}[1-9]")
_ISO_DATE = re.compile(r"(19|20)[0-9]{2}-[0-9]{2}-[0-9]{2}")
#: Excel takes 1900 for a leap year, so programs disagree on earlier dates.
_FIRST_SAFE_DATE = "1900-03-01"
_DAY_ZERO = date(1899, 12, 30)


def escaped(text: str) -> str:
    """Excel's own escape, for control characters and for text that looks like that escape."""
    return UNSAFE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _text_value(text: str) -> str | None:
    return escaped(text) or None


def _typed_value(text: str) -> Value:
    """A number or a date where that reads back as the same text, and else the text."""
    if _PLAIN_NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    if _ISO_DATE.fullmatch(text) and text >= _FIRST_SAFE_DATE:
        with suppress(ValueError):
            return date.fromisoformat(text)
    return _text_value(text)


def cell_values(column: "pd.Series[Any]", as_typed: bool = False) -> list[Any]:
    """`as_typed` says that its texts are what the user typed, which may be numbers or dates."""
    if is_numeric_dtype(column):
        return [None if isnan(number) else number for number in rounded(column).tolist()]
    texts = column_texts(column)
    convert = _typed_value if as_typed or is_datetime64_dtype(column) else _text_value
    value_of = {text: convert(text) for text in set(texts)}
    return [value_of[text] for text in texts]


def cell_xml(value: Value, style_id: int) -> str:
    """What follows a cell's address. Text is never a formula. A date must be later than February 1900."""
    if value is None:
        return f' s="{style_id}"/>'
    if isinstance(value, str):
        text = escape(value[:_LONGEST_TEXT], quote=False)
        return f' s="{style_id}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
    number = (value - _DAY_ZERO).days if isinstance(value, date) else value
    return f' s="{style_id}"><v>{number:.16g}</v></c>'


def row_xml(number: int, height: float | None, letters: Sequence[str], cells: Sequence[str]) -> bytes:
    """A row of what `cell_xml` gives."""
    size = f' ht="{height}" customHeight="1"' if height else ""
    placed = "".join([f'<c r="{letter}{number}"{cell}' for letter, cell in zip(letters, cells, strict=True)])
    return f'<row r="{number}"{size}>{placed}</row>'.encode()
