import pytest

import batch
from tests.identity.people import listed, warnings


def with_id(write, column, text):
    """Al Bose's id is the text. The others have theirs."""
    rows = ["1,101,Jo Ames,W2", f"2,{text},Al Bose,L1", "3,103,Di Cole,W4", "4,104,Ed Dunn,L3"]
    return write("e.csv", f"No,{column},Name,R1", *rows), listed().assign(**{column: [101, 102, 103, 104]})


@pytest.mark.parametrize(
    ("column", "text", "expected"),
    [
        ("id", "pending", ["bad-id"]),
        ("id", "04/05/1991", ["bad-id"]),
        ("id", "'102'", []),
        ("id", "U12", []),
        ("fide_id", "CE2", ["bad-id"]),
    ],
)
def test_junk_in_an_id_makes_no_second_person(write, column, text, expected):
    inputs = with_id(write, column, text)
    assert warnings(*inputs) == expected
    assert batch.rate(*inputs).changes.set_index("name").old_rating["Al Bose"] == 1800


def test_words_are_ids_where_most_ids_are_words(write):
    event = write("e.csv", "No,ID,Name,R1", "1,james,Jo Ames,W2", "2,abose,Al Bose,L1")
    assert batch.rate(event).ratings.id.tolist() == ["james", "abose"]


@pytest.mark.parametrize("result", ["0-1", "½-½", "1:0", "1/2", "+/-", "1 - 0 ff"])
def test_a_result_is_no_name(write, result):
    event = write("e.csv", "white,black,result", "Jo Ames,Al Bose,1-0", f"Di Cole,{result}")
    assert warnings(event, listed()) == ["no-name"]
