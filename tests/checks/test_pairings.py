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


@pytest.mark.parametrize(("reply", "games"), [("copy", 1), ("played", 2)])
def test_a_game_that_is_typed_again_under_another_spelling(write, reply, games):
    rows = "2026-03-03,Jo Ames,Al Bose,1-0", "2026-03-03,Ames Jo,Al Bose,1"
    result = answered("repeated-row", reply, write("event.csv", "date,white,black,result", *rows))
    assert result.changes.games.tolist() == [games, games]
    assert result.standings.points.tolist() == [games, 0]


@pytest.mark.parametrize("second", ["2026-03-10,Ames Jo,Al Bose,1-0", "2026-03-03,Ames Jo,Al Bose,0-1"])
def test_another_day_or_result_makes_it_another_game(write, second):
    event = write("event.csv", "date,white,black,result", "2026-03-03,Jo Ames,Al Bose,1-0", second)
    assert batch.rate(event).changes.games.tolist() == [2, 2]
