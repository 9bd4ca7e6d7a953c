import pytest

import batch
from tests.answering import answered


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("1,Ames,Cruz,1-0", ["question two-in-a-round"]),
        ("1,Bose,Ames,1-0", []),
        ("2,Ames,Bose,1-0", []),
        ("1,Ames,Bose,0-1", []),
        ("1,Ames,Bose,1-0", ["question repeated-row"]),
        ("2,Ames,AMES,1-0", ["error self-paired"]),
    ],
)
def test_a_second_row(write, second, expected):
    event = write("event.csv", "round,white,black,result", "1,Ames,Bose,1-0", second)
    findings = batch.check(event, mode="sequential").query("level != 'note'")
    assert list(findings.level + " " + findings.code) == expected


@pytest.mark.parametrize(
    ("reply", "rated"), [("all", ["Bose", "Cruz"]), ("first", ["Bose"]), ("last", ["Cruz"])]
)
def test_two_games_in_a_round(write, reply, rated):
    event = write("event.csv", "round,white,black,result", "1,Ames,Bose,1-0", "1,Ames,Cruz,1-0")
    changes = answered("two-in-a-round", reply, event).changes
    assert sorted(changes.query("games > 0").name) == ["Ames", *rated]
