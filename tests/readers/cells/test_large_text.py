import csv
import io

import numpy as np
import pytest

from batch.readers.cells import large_text

HEAD = [["white", "black", "result"], ["Åberg, Sigrún", "李伟", "½"], ["Ames", "", ""]]


def read(rows):
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    columns = large_text.by_columns(text.getvalue(), ",", HEAD)
    return [list(row) for row in zip(*(column.map(str) for column in columns), strict=True)]


@pytest.mark.parametrize("length", range(8, 40))
def test_a_cell_longer_than_those_of_the_first_rows_stays_whole(length):
    rows = [*HEAD * 20, ["x" * length + "é", "a", "1"], ["x" * length + "è", "b" * length + "é", "0"]]
    assert read(rows) == rows


def test_cells_with_one_hash_stay_apart(monkeypatch):
    monkeypatch.setattr(large_text, "_MULTIPLIER", np.uint64(0))
    assert read(HEAD * 20) == HEAD * 20


@pytest.mark.parametrize("at", [1, 2**17 - 1, 2**17, 2**18 - 1, 2**18, 2**18 + 1])
def test_a_row_with_a_cell_too_many_is_left_to_the_csv_module(at):
    """pandas reads in chunks, and must not drop the cell where one begins."""
    lines = ["Ames,Bose,1"] * (2**18 + 10)
    lines[at] = "Ames,Bose,0,5"
    assert large_text.by_columns("\n".join(lines), ",", HEAD) is None
