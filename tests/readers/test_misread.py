import pytest

from tests.readers.reading import Read


@pytest.mark.parametrize(
    ("bad", "good", "is_slip"), [(2, 0, True), (3, 0, False), (3, 2, False), (3, 3, True)]
)
def test_the_sheet_is_blamed_where_three_games_and_most_have_errors(bad, good, is_slip):
    read = Read("white,black,result", *["Ames,Bose,blanc"] * bad, *["Cruz,Dunn,1-0"] * good)
    assert len(read.errors) == bad
    assert ("Most games here" not in read.text) == is_slip
    assert {bool(finding.answers) for finding in read.findings} == {is_slip}
