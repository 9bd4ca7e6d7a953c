"""A large table of text, read by pandas into columns, with one Python string for each distinct cell."""

import io
from typing import Any

import numpy as np
import pandas as pd

from batch.model.arrays import Array, first_positions
from batch.readers.cells.sheet import CodedColumn

_ODD = np.uint64(0x9E3779B97F4A7C15)
#: Rows at a time, so that the work stays in the processor's cache.
_BLOCK = 16_384


def _read(data: bytes, separator: str, types: list[str]) -> pd.DataFrame:
    dtype: Any = dict(enumerate(types))
    return pd.read_csv(
        io.BytesIO(data),
        sep=separator,
        header=None,
        names=range(len(types)),
        dtype=dtype,
        na_filter=False,
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,  # in chunks, older pandas drops a surplus cell from each chunk's first row
    )


def _coded(cells: Array) -> CodedColumn | None:
    """From bytes of one width, hashed eight at a time. None if a cell was cut short, or two share a hash."""
    words = cells.view(np.uint64).reshape(len(cells), -1)
    hashes = np.zeros(len(cells), np.uint64)
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(cells), _BLOCK)]
    for rows in blocks:
        for column in words[rows].T:
            hashes[rows] = (hashes[rows] ^ hashes[rows] >> np.uint64(29)) * _ODD + column
    codes, distinct = pd.factorize(hashes)
    first = first_positions(codes, len(distinct))
    values, known = cells[first].tolist(), words[first]
    differ = ((known.take(codes[rows], axis=0) != words[rows]).any() for rows in blocks)
    if max(map(len, values)) == cells.itemsize or any(differ):
        return None
    return CodedColumn(codes.astype(np.int32), [value.decode() for value in values])


def _as_bytes(data: bytes, separator: str, head: list[list[str]], lines: int) -> list[CodedColumn] | None:
    """The quick way, with room in each column for half as much again as its first rows need."""
    longest = [0] * max(map(len, head))
    for row in head:
        for at, cell in enumerate(row):
            longest[at] = max(longest[at], len(cell.encode("utf-8", "replace")))
    widths = [(size * 3 // 16 + 2) * 8 for size in longest]
    if sum(widths) * lines > 8 * len(data):
        return None
    types = [f"S{width}" for width in widths]
    found = zip(_read(data, separator, types).items(), types, strict=True)
    columns = [_coded(np.ascontiguousarray(column.to_numpy(), kind)) for (_, column), kind in found]
    return None if None in columns else [column for column in columns if column]


def by_columns(text: str, separator: str, head: list[list[str]]) -> list[CodedColumn] | None:
    """None unless each line is one row, no wider than those of `head`."""
    data, lines = text.encode("utf-8", "replace"), text.count("\n") + (not text.endswith("\n"))
    try:
        columns = _as_bytes(data, separator, head, lines)
        if columns is None:
            frame = _read(data, separator, ["category"] * max(map(len, head)))
            found = (column.cat for _, column in frame.items())
            columns = [CodedColumn(each.codes.to_numpy(np.int32), each.categories.tolist()) for each in found]
    except ValueError:
        return None
    return columns if len(columns[0].codes) == lines else None
