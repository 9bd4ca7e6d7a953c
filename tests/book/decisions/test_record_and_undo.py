"""Recording a decision of any kind, undoing it, and what happens when it does not fit."""

import pytest

from batch import Book
from tests.book import oracle
from tests.book.club import (
    AMES,
    BOSE,
    CRUZ,
    DAHL,
    FEBRUARY,
    FOSS,
    GRAY,
    JANUARY,
    OPENING,
    read_csv,
)

CORRECTED = [(AMES, BOSE, 1), *JANUARY[1:]]


@pytest.mark.parametrize(
    ("decision", "months"),
    [
        (["correct", "2026-01-10.csv", AMES, BOSE, "1-0"], [CORRECTED, FEBRUARY]),
        (["correct", "club/events/2026-01-10.csv", AMES, BOSE, "-/+"], [JANUARY[1:], FEBRUARY]),
        (["correct", "2026-01-10.csv", AMES, BOSE, "unplayed"], [JANUARY[1:], FEBRUARY]),
        (["void", "2026-01-10.csv"], [FEBRUARY]),
        (["date", "2026-01-10.csv", "2026-02-01"], [JANUARY + FEBRUARY]),
    ],
    ids=lambda value: " ".join(value[::4]) if isinstance(value[0], str) else "",
)
def test_a_decision_about_games_and_its_undoing(club, decision, months):
    club("publish", "2026-01")
    before = club.sheet()
    club(*decision)
    assert club.ratings() == oracle.periods(OPENING, *months)
    club("undo")
    assert club.sheet() == before
    assert club.causes("2026-01") == {}
    club("undo", 2)
    assert club.ratings() == oracle.periods(OPENING, *months)


@pytest.mark.parametrize(
    ("decision", "rules"),
    [
        (["merge", GRAY, DAHL], "elo"),
        (["merge", AMES, FOSS], "glicko2"),
        (["set", GRAY, "rating=1900"], "fide"),
        (["adjust", AMES, "-7", "--period", "2026-01"], "uscf"),
        (["separate", BOSE, BOSE, "--event", "2026-02-10.csv"], "uscf"),
    ],
    ids=str,
)
def test_undo_restores_the_list_exactly(club, decision, rules):
    club.setting("rules", f'"{rules}"')
    before = club.sheet()
    club(*decision)
    assert club.sheet() != before
    club("undo")
    assert club.sheet() == before


def test_an_answer_leaves_out_a_file_that_cannot_be_read(club):
    (club.folder / "events" / "poster.pdf").write_bytes(b"%PDF-1.7\n\x00\x01")
    club.answer("leave-out")
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY)


def test_one_section_of_a_file_is_voided_alone(new_club, elobatch):
    club = new_club()
    club.games("2026-01-10.csv", JANUARY, event=["Open", "Open", "Minor"])
    club("void", "2026-01-10.csv#minor")
    assert club.ratings() == oracle.periods(OPENING, JANUARY[:2])


@pytest.mark.parametrize(
    ("decision", "status"),
    [
        (["correct", "2026-01-10.csv", AMES, CRUZ, "win"], 1),
        (["correct", "2026-01-10.csv", AMES, BOSE, "maybe"], 2),
        (["correct", "2026-01-10.csv", AMES, BOSE, "win", "--round", "99999999999"], 2),
        (["correct", "2026-01-10.csv", "", BOSE, "win"], 2),
        (["void", "2026-01-11.csv"], 1),
        (["date", "2026-01-10.csv", "03/04/2026"], 2),
        (["date", "2026-01-10.csv", "9999-12-31"], 2),
        (["merge", AMES, BOSE], 1),
        (["merge", AMES, "101"], 1),
        (["set", AMES, "rating=high"], 2),
        (["set", AMES, "id=0102"], 2),
        (["set", "Nobody", "k=10"], 1),
        (["adjust", AMES, "nan", "--period", "2026-01"], 2),
        (["adjust", AMES, "5", "--period", "2062-01"], 2),
        (["adjust", GRAY, "5", "--period", "2025-12"], 1),
        (["undo"], 1),
    ],
    ids=str,
)
def test_a_decision_that_does_not_fit_is_not_recorded(club, decision, status):
    club(*decision, status=status)
    assert read_csv("club/decisions.csv") == []


def test_a_decision_that_no_longer_fits_is_reported(club):
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    club("date", "2026-01-10.csv", "2026-01-11")
    club("set", GRAY, "k=10")
    club("adjust", GRAY, "5", "--period", "2026-01")
    club.remove("2026-01-10.csv")
    club.games("2026-02-10.csv", FEBRUARY[:1])
    assert club.answer("keep") == ["stale-decision"]
    stale = [each.decision for each in Book(club.folder).finding_list() if each.level == "warning"]
    assert sorted(stale) == [3, 4]
    assert club.ratings() == oracle.periods(OPENING, FEBRUARY[:1])
