import pytest

from tests.readers.reading import Read


@pytest.mark.parametrize(
    ("bad", "good", "advises"), [(2, 0, True), (3, 0, False), (3, 2, False), (3, 3, True)]
)
def test_skipping_is_not_advised_where_three_games_and_most_have_errors(bad, good, advises):
    read = Read("white,black,result", *["Ames,Bose,blanc"] * bad, *["Cruz,Dunn,1-0"] * good)
    assert len(read.errors) == bad
    assert ("--skip-invalid" in read.text) == advises
