import shutil

import pytest

from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, FEBRUARY, JANUARY, OPENING, codes


def copy(club, name, new_name):
    shutil.copy(club.folder / "events" / name, club.folder / "events" / new_name)


def test_a_copy_that_comes_after_the_decision_is_void_too(club):
    club("void", "2026-02-10.csv")
    copy(club, "2026-02-10.csv", "2026-02-10 (1).csv")
    assert codes(club.run()) == []
    assert club.ratings() == oracle.periods(OPENING, JANUARY)


@pytest.mark.parametrize("reply", ["void", "rate"])
def test_a_corrected_copy_of_a_void_event_is_a_question(club, reply):
    club("void", "2026-01-10.csv")
    corrected = [(AMES, BOSE, 1), *JANUARY[1:]]
    club.games("2026-01-10 corrected.csv", corrected)
    assert club.answer(reply) == ["copy-of-void"]
    assert club.ratings() == oracle.periods(OPENING, corrected if reply == "rate" else [], FEBRUARY)


def test_a_void_does_not_catch_the_next_file_of_its_name(new_club):
    club = new_club()
    club.games("results.csv", JANUARY, date=["2026-01-10"] * 3)
    club("void", "results.csv")
    club.games("results.csv", FEBRUARY, date=["2026-02-10"] * 2)
    assert club.ratings() == oracle.periods(OPENING, FEBRUARY)


def test_a_void_follows_its_games_to_another_name(club):
    club("void", "2026-01-10.csv")
    (club.folder / "events/2026-01-10.csv").rename(club.folder / "events/friendly 2026-01-10.csv")
    assert club.ratings() == oracle.periods(OPENING, FEBRUARY)


def test_a_mended_date_does_not_catch_rows_that_are_added_later(new_club):
    club = new_club()
    club.games("ladder.csv", JANUARY, date=["2025-12-10"] * 3)
    club("date", "ladder.csv", "2026-01-10")
    club.games("ladder.csv", JANUARY + FEBRUARY, date=["2025-12-10"] * 3 + ["2026-02-10"] * 2)
    assert club.ratings("2026-01") == oracle.periods(OPENING, JANUARY)
    assert club.ratings("2026-02") == oracle.periods(OPENING, JANUARY, FEBRUARY)


def test_voiding_one_of_two_copies_asks_nothing(club):
    copy(club, "2026-02-10.csv", "2026-02-10 (1).csv")
    club("void", "2026-02-10 (1).csv")
    assert codes(club.run()) == []


def test_the_same_games_on_another_day_are_no_copy(club):
    club("void", "2026-02-10.csv")
    club.games("2026-02-17.csv", FEBRUARY)
    assert codes(club.run()) == []


def test_patterns_void_and_date_many_files(new_club):
    club = new_club()
    club.games("old/a.csv", JANUARY[:1])
    club.games("old/b.csv", JANUARY[1:2])
    club.games("drafts/2026-02-10.csv", FEBRUARY)
    club("date", "old/*", "2026-01-10")
    club("void", "drafts/*.csv")
    ratings = club.ratings()
    assert (ratings[AMES], ratings[CRUZ]) == (1987, 1807) and ratings[BOSE] == OPENING[BOSE] + 13
    assert "there is no event" in club("void", "none/*", status=1).err


def test_the_settings_pass_files_over(club):
    club.file("2026-03/players.csv", "name", AMES)
    club.run(status=1)
    club.setting("ignore", '["*/players.csv"]')
    assert codes(club.run()) == []
