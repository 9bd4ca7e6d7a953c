"""correct: which game it finds, and what it changes."""

import pytest

from batch.rules.load import PRESETS
from tests.book import oracle
from tests.book.club import (
    AMES,
    BOSE,
    CRUZ,
    DAHL,
    EGAN,
    FEBRUARY,
    FOSS,
    JANUARY,
    OPENING,
    codes,
)

CORRECTED = [(AMES, BOSE, 1), *JANUARY[1:]]


@pytest.mark.parametrize("rules", PRESETS)
def test_a_correction_gives_what_the_right_file_would(new_club, rules):
    wrong, right = (new_club("--rules", rules, folder=folder) for folder in ("wrong", "right"))
    for club, first in ((wrong, JANUARY), (right, CORRECTED)):
        club.crosstable("2026-01-10.csv", [first, FEBRUARY])
        club.games("2026-02-10.csv", [(AMES, CRUZ, 0)])
    received = wrong.contents("events")
    assert wrong.sheet() != right.sheet()
    wrong("correct", "2026-01-10.csv", BOSE, "101", "loss", "--reason", "wrong way round")
    assert wrong.sheet() == right.sheet()
    assert wrong.contents("events") == received


@pytest.mark.parametrize(
    "cells",
    [("W2", "W1"), ("W2", "?!"), ("W9", "L1"), ("W3", "L1"), ("W1", "L1"), ("W9", "L8")],
    ids=["both won", "unreadable", "no such number", "another's number", "own number", "both mistyped"],
)
def test_a_correction_mends_a_broken_crosstable(new_club, cells):
    club = new_club()
    rows = [f"1,{AMES},{cells[0]},D3", f"2,{BOSE},{cells[1]},W4", f"3,{CRUZ},W4,D1", f"4,{DAHL},L3,L2"]
    club.file("2026-01-10.csv", "No,Name,Rd 1,Rd 2", *rows)
    assert club.questions()
    club("correct", "2026-01-10.csv", AMES, BOSE, "win", "--round", 1)
    games = [(AMES, BOSE, 1), (CRUZ, DAHL, 1), (AMES, CRUZ, 0.5), (BOSE, DAHL, 1)]
    assert club.ratings() == oracle.periods(OPENING, games)


def test_corrections_mend_a_list_of_games_one_row_each(new_club):
    club = new_club()
    games = [(AMES, BOSE, "2-7"), (AMES, CRUZ, "3-7"), (DAHL, DAHL, 1), (EGAN, FOSS, 1), (FOSS, EGAN, 1)]
    club.games("2026-01-10.csv", games, round=[1, 2, 1, 1, 2])
    for left, (white, black, result) in zip(
        (3, 2, 1), [(AMES, BOSE, "draw"), (AMES, CRUZ, "draw"), (DAHL, DAHL, "unplayed")], strict=True
    ):
        assert len(codes(club.run(status=1))) == left
        club("correct", "2026-01-10.csv", white, black, result)
    assert club.ratings() == oracle.periods(OPENING, [(AMES, BOSE, 0.5), (AMES, CRUZ, 0.5), *games[3:]])


def test_two_games_of_one_pair_need_telling_apart(new_club):
    club = new_club()
    club.games("2026-01-10.csv", [(AMES, BOSE, 1), (BOSE, AMES, 0.5)])
    assert "--game" in club("correct", "2026-01-10.csv", AMES, BOSE, "loss", status=1).err
    club("correct", "2026-01-10.csv", AMES, BOSE, "loss", "--game", 2)
    assert club.ratings() == oracle.periods(OPENING, [(AMES, BOSE, 1), (BOSE, AMES, 1)])


def test_a_correction_finds_a_player_who_was_renamed(club):
    club("set", AMES, "name=Ann Zeller")
    club("correct", "2026-01-10.csv", "Ann Zeller", BOSE, "win")
    assert club.ratings()["Ann Zeller"] == oracle.periods(OPENING, CORRECTED)[AMES]


def test_a_correction_finds_a_player_whose_event_prints_other_ids(new_club):
    club = new_club()
    club.games("2026-01-10.csv", JANUARY[:1], white_id=["X7"], black_id=["X8"])
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    assert club.ratings() == oracle.periods(OPENING, CORRECTED[:1])


def test_correcting_li_keeps_the_warning_about_lindgren(new_club):
    club = new_club()
    club.file(
        "2026-01-10.csv",
        ["No", "Name", "Rd 1", "Rd 2", "Points"],
        [1, "Li", "L2", "W3", 2],
        [2, "Moss", "W1", "W4", 2],
        [3, "Lindgren", "W4", "L1", 2],
        [4, "Nagy", "L3", "L2", 0],
        [5, "Orr", "W6", "W7", 2],
        [6, "Pike", "L5", "W8", 1],
        [7, "Quinn", "W8", "L5", 1],
        [8, "Ruiz", "L7", "L6", 0],
    )
    assert codes(club("check")).count("points-differ") == 2
    club("correct", "2026-01-10.csv", "Li", "Moss", "win")
    (warning,) = [line for line in club("check").err.splitlines() if "[points-differ]" in line]
    assert "Lindgren" in warning
