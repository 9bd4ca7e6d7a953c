"""Under FIDE's rules a win over an equal gains 20 points for a junior, and 10 for anyone else."""

import pandas as pd
import pytest

import batch
from tests.answering import answered, codes_asked

UNDATED = pd.DataFrame({"white": ["Jo Ames"], "black": "Al Bose", "result": "1-0"})
DATED = UNDATED.assign(date="2026-03-14")


def born(year):
    return pd.DataFrame(
        {"name": ["Jo Ames", "Al Bose"], "rating": 1800, "games": 50, "birth_year": [year, 1970]}
    )


def gain(result):
    return result.ratings.set_index("name").rating["Jo Ames"] - 1800


@pytest.mark.parametrize(
    ("reply", "expected"), [("no-ages", 10), ("on:2026-03-14", 20), ("on:2031-03-14", 10)]
)
def test_undated_games_of_a_junior(reply, expected):
    result = answered("no-ages", reply, UNDATED, born(2012), rules="fide")
    assert gain(result) == expected
    assert "unused-answer" not in result.findings.code.tolist()


@pytest.mark.parametrize(("year", "codes"), [(1995, []), (1997, ["no-ages"])])
def test_adults_since_before_the_known_rules_of_2014_need_no_date(year, codes):
    assert codes_asked(UNDATED, born(year), rules="fide") == codes


@pytest.mark.parametrize(
    ("reply", "expected"), [("unknown", 10), ("on:2012-05-01", 20), ("on:1962-05-01", 10), ("right", 20)]
)
def test_a_birth_that_cannot_be(reply, expected):
    assert gain(answered("odd-birth", reply, DATED, born(2023), rules="fide")) == expected


@pytest.mark.parametrize(
    ("year", "rules", "expected"), [(2022, "fide", 20), (1901, "fide", 10), (2023, "elo", 10)]
)
def test_a_birth_that_can_be_or_that_changes_nothing_is_no_question(year, rules, expected):
    assert gain(batch.rate(DATED, born(year), rules=rules)) == expected
