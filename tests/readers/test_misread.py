import pytest

import batch
from tests.readers.reading import Read


@pytest.mark.parametrize(
    ("bad", "good", "is_slip"), [(2, 0, True), (3, 0, False), (3, 2, False), (3, 3, True)]
)
def test_the_sheet_is_blamed_where_three_games_and_most_have_errors(bad, good, is_slip):
    read = Read("white,black,result", *["Ames,Bose,uno"] * bad, *["Cruz,Dunn,1-0"] * good)
    assert [code for code, _ in read.errors] == ["misread"] * (not is_slip) + ["bad-result"] * bad
    assert ("Many games here" not in read.text) == is_slip
    assert {bool(finding.answers) for finding in read.findings} == {is_slip}


@pytest.mark.parametrize(("good", "is_misread"), [(8, True), (9, False)])
def test_a_crosstable_is_blamed_where_over_a_quarter_cannot_be_read(good, is_misread):
    rounds = ",".join(f"R{number + 1}" for number in range(good + 3))
    read = Read(f"No,Name,{rounds}", "1,Ames" + ",W2" * good + ",?,??,???", "2,Bose" + ",L1" * (good + 3))
    assert (("misread", "") in read.errors) == is_misread


def test_the_remains_of_a_misread_sheet_are_never_rated(write):
    event = write("event.csv", "white,black,result", *["Ames,Bose,uno"] * 3, "Cruz,Dunn,1-0")
    with pytest.raises(batch.InputError, match="3 of its 4 games"):
        batch.rate(event, skip_invalid=True, guess=True)
