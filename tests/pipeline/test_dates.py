"""Years and months that may have been typed wrongly."""

from datetime import date

import pytest

import batch
from tests.answering import answered, codes_asked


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


def evenings(write, *days):
    rows = (f"2026-{day},Ames,Bose,1-0" for day in days)
    return write("club.csv", "date,white,black,result", *rows)


@pytest.mark.parametrize(("reply", "in_march", "in_may"), [("mend", 3, 0), ("as-written", 2, 1)])
@pytest.mark.parametrize("step", [1, -1])
def test_a_mistyped_month_is_asked_about_in_both_periods(write, step, reply, in_march, in_may):
    event = evenings(write, *["03-03", "05-10", "03-17"][::step])
    for period, games in (("2026-03", in_march), ("2026-05", in_may)):
        assert len(answered("odd-month", reply, event, period=period).games) == games


@pytest.mark.parametrize(
    ("days", "period"),
    [
        (["03-03", "03-17", "04-07"], "2026-03"),
        (["03-03", "05-24", "03-17"], "2026-03"),
        (["03-03", "05-10", "03-17", "01-06", "04-21"], "2026-03"),
        (["01-06", "03-10", "01-20"], "2026-Q1"),
        (["03-03", "05-10", "03-17", "04-07"], "2026-04"),
    ],
)
def test_a_month_is_not_asked_about_unless_another_fits_and_matters(write, days, period):
    assert codes_asked(evenings(write, *days), period=period) == []
