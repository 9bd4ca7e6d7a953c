"""The thresholds of the TRF reader. Whole reports are in test_pairing_programs.py."""

import pytest

from batch.model.days import iso
from tests.readers.reading import Read


def report(*records):
    ames = f"001    1      {'Ames':33} 1800{'':28} 1.0    1     2 w 1"
    bose = f"001    2      {'Bose':33} 1700{'':28} 0.0    2     1 b 0"
    read = Read(*records, ames, bose)
    assert read.played == [("Ames", "Bose", 1)]
    return read.events[0]


@pytest.mark.parametrize(
    ("code", "speed"), [("480+2", "blitz"), ("601", "rapid"), ("3599", "rapid"), ("1800+30", "standard")]
)
def test_the_time_for_60_moves_gives_the_speed(code, speed):
    assert report(f"222 {code}").time_control == speed


@pytest.mark.parametrize(("last", "end"), [("27.12.26", "2026-12-27"), ("28.12.26", "2028-12-26")])
def test_the_day_is_read_first_only_for_an_event_of_under_360_days(last, end):
    assert iso(report("042 02.01.26", f"052 {last}").end) == end
