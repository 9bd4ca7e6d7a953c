import pytest

import batch


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("1,Ames,Cruz,1-0", ["warning two-in-a-round"]),
        ("1,Bose,Ames,1-0", []),
        ("2,Ames,Bose,1-0", []),
        ("1,Ames,Bose,0-1", []),
        ("1,Ames,Bose,1-0", ["warning repeated-row"]),
        ("2,Ames,AMES,1-0", ["error self-paired"]),
    ],
)
def test_a_second_row(write, second, expected):
    event = write("event.csv", "round,white,black,result", "1,Ames,Bose,1-0", second)
    findings = batch.check(event, mode="sequential").query("level != 'note'")
    assert list(findings.level + " " + findings.code) == expected
