import os
import shlex

import pytest
from batch.model.remedies import Proposal

from batch.model.answers import Option
from batch.model.findings import NOWHERE, column_letters, quoted, warning


def test_columns_are_named_as_in_excel():
    assert [column_letters(column) for column in (0, 25, 26, 701, 702)] == ["A", "Z", "AA", "ZZ", "AAA"]


def test_a_quotation_is_cut_after_60_characters():
    assert quoted("a" * 60) == f'"{"a" * 60}"'
    assert quoted("a" * 61) == f'"{"a" * 60}…"'


@pytest.mark.parametrize(
    "value", ["rating=DWZ", "rating=Local rtg", "rating=$(x) `y`", 'name=O\'Tierney "Ted"']
)
@pytest.mark.skipif(os.name == "nt", reason="shlex reads as a POSIX shell does")
def test_an_option_is_one_word_for_the_shell(value):
    assert shlex.split(str(Option("column", value))) == ["--column", value]


def test_a_finding_ends_with_the_command_of_each_proposal():
    merge = Proposal("If they are one", "my club", "merge", event="a.csv", player="Jo Ames", other="101")
    void = Proposal("Or else", "my club", "void", event="-b.csv")
    assert str(warning("namesake", NOWHERE, "Who?", proposals=(merge, void))) == (
        'Who? If they are one: elobatch book merge "my club" "Jo Ames" 101 --event a.csv'
        '   Or else: elobatch book void -- "my club" -b.csv'
    )
