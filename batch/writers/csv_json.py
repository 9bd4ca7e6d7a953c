"""CSV and JSON. The same table gives the same bytes on any machine."""

import json
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from batch.model.arrays import Array, objects

BOM = b"\xef\xbb\xbf"
_ROWS_AT_A_TIME = 100_000
_WOULD_RUN = re.compile(r"'* *[=+\-@\t\r\n]")
_ANY_WOULD_RUN = re.compile(r"\0[' =+\-@\t\r\n]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+([.,][0-9]+)?")
_NEEDS_QUOTES = re.compile('[",\r\n;\t]|^ ')


def number_texts(numbers: Array) -> list[str]:
    """To six decimals, with no trailing zeros, and blank for NaN."""
    codes, values = pd.factorize(np.round(numbers.astype(float), 6) + 0.0)
    texts = [f"{value:.6f}".rstrip("0").rstrip(".") for value in values.tolist()]
    return list(objects([*texts, ""])[codes].tolist())


def column_texts(column: "pd.Series[Any]") -> list[str]:
    values = column.to_numpy()
    if values.dtype.kind in "iuf":
        return number_texts(values)
    if values.dtype.kind == "M":
        codes, days = pd.factorize(values)
        return list(objects([*np.datetime_as_string(days, "D").tolist(), ""])[codes].tolist())
    return list(values.tolist())


def _escaped(texts: list[str]) -> list[str]:
    """Text that Excel would run gains an apostrophe. Most columns need nothing, which one look shows."""
    joined = "\0" + "\0".join(texts)
    if _ANY_WOULD_RUN.search(joined):
        texts = [f"'{t}" if _WOULD_RUN.match(t) and not _NEGATIVE_NUMBER.fullmatch(t) else t for t in texts]
    if any(mark in joined for mark in ('"', ",", "\r", "\n", ";", "\t", "\0 ")):
        search = _NEEDS_QUOTES.search
        texts = [
            '"' + text.replace('"', '""') + '"' if "," in text or search(text) else text for text in texts
        ]
    return texts


def csv_chunks(frame: pd.DataFrame, line_end: str = "\r\n") -> Iterator[bytes]:
    yield (",".join(_escaped(list(map(str, frame.columns)))) + line_end).encode("utf-8", "replace")
    for start in range(0, len(frame), _ROWS_AT_A_TIME):
        part = frame.iloc[start : start + _ROWS_AT_A_TIME]
        columns = [
            column_texts(c) if c.dtype.kind in "iufM" else _escaped(column_texts(c)) for _, c in part.items()
        ]
        yield (line_end.join(map(",".join, zip(*columns, strict=True))) + line_end).encode("utf-8", "replace")


def write_csv(frame: pd.DataFrame, file: BinaryIO) -> None:
    file.write(BOM)
    file.writelines(csv_chunks(frame))


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Rows as plain values: a blank is None, a whole number an int, and a date its ISO text."""
    columns: list[list[Any]] = []
    for _, column in frame.items():
        if column.dtype.kind in "iuf":
            numbers = (np.round(column.to_numpy(float), 6) + 0.0).tolist()
            columns.append(
                [None if value != value else int(value) if value.is_integer() else value for value in numbers]
            )
        else:
            columns.append(
                [text or None for text in column_texts(column)]
                if column.dtype.kind == "M"
                else column.tolist()
            )
    names = list(map(str, frame.columns))
    return [dict(zip(names, row, strict=True)) for row in zip(*columns, strict=True)]


def json_bytes(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode("utf-8", "replace") + b"\n"
