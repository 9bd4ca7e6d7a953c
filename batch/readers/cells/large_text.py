"""A large table of text, read by pandas into columns, with one Python string for each distinct cell."""

import io
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from batch.model.arrays import Array, first_positions
from batch.readers.cells.sheet import CodedColumn

#: An odd multiplier whose bits are well mixed: 2**64 divided by the golden ratio.
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
#: Rows at a time, so that the work stays in the processor's cache.
_BLOCK = 16_384
#: Cells are hashed in words of this many bytes.
_WORD_BYTES = 8
#: A few long cells must not make the padded table more than this many times as large as the text.
_MOST_GROWTH = 8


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
    """A column from bytes of one width. None if a cell was cut short, or if two share a hash.

    Hashing the bytes as numbers makes no Python string for a repeated cell. The goal for a million games
    in docs/performance.md rests on it.
    """
    words = cells.view(np.uint64).reshape(len(cells), -1)
    hashes = np.zeros(len(cells), np.uint64)
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(cells), _BLOCK)]
    for rows in blocks:
        for word in words[rows].T:
            hashes[rows] = (hashes[rows] ^ (hashes[rows] >> np.uint64(29))) * _MULTIPLIER + word
    codes, distinct = pd.factorize(hashes)
    first_rows = first_positions(codes, len(distinct))
    values = cells[first_rows].tolist()
    if max(map(len, values)) == cells.itemsize:
        return None
    words_of_code = words[first_rows]
    if any((words_of_code.take(codes[rows], axis=0) != words[rows]).any() for rows in blocks):
        return None
    return CodedColumn(codes.astype(np.int32), [value.decode() for value in values])


def _width(cells: tuple[str, ...]) -> int:
    """Bytes for a column, in whole words: half as much again as its first cells need, and a little more."""
    longest = max(len(cell.encode("utf-8", "replace")) for cell in cells)
    return (longest * 3 // 2 // _WORD_BYTES + 2) * _WORD_BYTES


def _columns(data: bytes, separator: str, widths: list[int], lines: int) -> list[CodedColumn]:
    """As bytes, which is quick, or else as categories, which take cells of any length."""
    if sum(widths) * lines <= _MOST_GROWTH * len(data):
        types = [f"S{width}" for width in widths]
        frame = _read(data, separator, types)
        coded = [_coded(np.ascontiguousarray(frame[at].to_numpy(), dtype)) for at, dtype in enumerate(types)]
        if all(coded):
            return list(filter(None, coded))
        del frame, coded  # or both readings would be in memory at once
    frame = _read(data, separator, ["category"] * len(widths))
    categories = (column.cat for _, column in frame.items())
    return [CodedColumn(each.codes.to_numpy(np.int32), each.categories.tolist()) for each in categories]


def by_columns(text: str, separator: str, head: list[list[str]]) -> list[CodedColumn] | None:
    """The table's columns. None unless each line is one row, no wider than those of `head`."""
    lines = text.count("\n") + (not text.endswith("\n"))
    widths = list(map(_width, zip_longest(*head, fillvalue="")))
    try:
        columns = _columns(text.encode("utf-8", "replace"), separator, widths, lines)
    except ValueError:
        return None
    return columns if len(columns[0].codes) == lines else None
