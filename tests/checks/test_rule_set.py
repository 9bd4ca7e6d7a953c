import pytest

import batch

HEADER = "date,white,black,result"


def questions(*arguments, **options):
    return batch.check(*arguments, **options).query("level != 'note'").code.tolist()


def test_an_event_of_another_speed(write):
    rows = "Time control (Rapid) : 15+10", "No,Name,Rtg,R1", "1,Ames,1800,2w1", "2,Bose,1800,1b0"
    event = write("event.csv", *rows)
    assert questions(event, rules="fide") == ["time-control"]
    assert questions(event, rules="fide-rapid") == questions(event) == []


@pytest.mark.parametrize(("last", "expected"), [("2026-02-05", []), ("2026-02-06", ["long-period"])])
def test_simultaneous_mode_warns_of_missing_ratings_and_of_more_than_31_days(write, last, expected):
    event = write("event.csv", HEADER, "2026-01-05,Ames,Bose,1", f"{last},Ames,Cruz,1")
    assert questions(event) == ["nobody-rated", *expected]
    assert questions(event, mode="sequential") == []
