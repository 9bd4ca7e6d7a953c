"""Rows that stand twice."""

import batch


def test_a_row_that_repeats_with_its_result_written_otherwise(write):
    rows = "2026-03-10,Ames,Bose,1/2-1/2", "2026-03-10,Ames,Bose,draw"
    assert "repeated-row" in set(batch.check(write("night.csv", "date,white,black,result", *rows))["code"])
