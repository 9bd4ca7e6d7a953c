"""Crosstables whose opponents are given by name."""

import pytest

from tests.readers.layouts.search.test_read import NAMES, ROUNDS, is_right
from tests.readers.reading import Read


def table(cell, names=NAMES):
    """`cell` makes a round from the opponent's first name, surname and score."""
    rounds = ([cell(*names[other - 1].split(), score) for other, score in games] for games in ROUNDS)
    return ["Name", *(",".join([name, *cells]) for name, cells in zip(names, rounds, strict=True))]


@pytest.mark.parametrize(
    "form", ["{0} {1},{2}", "{1} {0},{2}", "{0},{2}", "{2} {1}", "{0[0]}{1[0]} {2}", "{0[0]}. {1} ({2})"]
)
def test_forms_of_a_name(form):
    assert is_right(Read(*table(form.format)))


def test_a_name_that_is_nobodys_is_no_bye():
    lines = table("{0} {1},{2}".format)
    read = Read(lines[0], lines[1] + ",Kay Fox,1", lines[2] + ",Di Cole,1", lines[3] + ",Al Bose,0", lines[4])
    assert ("unread-games", "H2") in read.questions


def test_a_first_name_that_two_share_is_not_guessed():
    read = Read(*table("{0},{2}".format, ["Jo Ames", "Jo Bose", "Di Cole", "Ed Dunn"]))
    assert read.errors + read.questions


def test_opponents_with_no_results_are_no_games():
    assert not Read(*table("{0} {1}".format)).played


def test_opponents_who_do_not_name_each_other_are_no_games():
    lines = table("{0} {1},{2}".format)
    shifted = [
        f"{name},{line.partition(',')[2]}"
        for name, line in zip(NAMES[1:] + NAMES[:1], lines[1:], strict=True)
    ]
    assert not Read(*shifted).played


def test_return_games_in_a_list_are_no_mirror():
    names = [f"{first} {last}" for first in ("Jo", "Al", "Di") for last in ("Ames", "Bose", "Cole", "Dunn")]
    pairs = list(zip(names[::2], names[1::2], strict=True))
    read = Read(*(f"{one},{other},1" for one, other in pairs), *(f"{other},{one},0" for one, other in pairs))
    assert len(read.played) == 12
