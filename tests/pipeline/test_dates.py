"""Years that may have been typed wrongly."""

from datetime import date

import pytest

import batch


def test_a_forfeit_with_no_date_in_a_long_event_is_no_stray(write):
    rows = [f"2025-{month:02}-10,Ames,Bose,1-0" for month in range(3, 13)]
    event = write(
        "cup.csv", "date,white,black,result", rows[0], ",Cruz,Dunn,+/-", *rows[1:], "2026-03-20,Ames,Cruz,1-0"
    )
    assert "odd-year" not in set(batch.check(event)["code"])


@pytest.mark.parametrize(("ahead", "is_asked"), [(5, False), (6, True)])
def test_a_lone_event_far_in_the_future(write, ahead, is_asked):
    event = write("cup.csv", "date,white,black,result", f"{date.today().year + ahead}-03-10,Ames,Bose,1-0")
    assert ("odd-year" in set(batch.check(event)["code"])) == is_asked
