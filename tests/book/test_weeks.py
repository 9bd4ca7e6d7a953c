"""A book that goes by the week, and is run again and again."""

import pytest

import batch
from batch.book.replay.replay import Replay
from tests.book import oracle
from tests.book.club import AMES, BOSE, FEBRUARY, JANUARY, OPENING, codes


@pytest.fixture
def club(new_club):
    club = new_club("--period", "week")
    club.games("2027-01-03.csv", JANUARY)
    club.games("2027-01-04.csv", FEBRUARY)
    return club


def test_a_sunday_ends_its_week_even_in_the_next_year(club):
    club("rules", "--from", "2027-W01", "--k", "40")
    club("publish", "2027-W01", "--through")
    assert club.ratings("2026-W53") == oracle.period(OPENING, JANUARY)
    assert club.ratings() == oracle.period(oracle.period(OPENING, JANUARY), FEBRUARY, k=40)
    club("season", "2026-W53", "2027-W10")
    assert (club.folder / "reports/site/lists/2026-W53.html").is_file()


def test_a_month_is_no_date(club, elobatch):
    late = [(AMES, BOSE, 1)]
    club.games("2027-02/night.csv", late)
    elobatch("rate", "club/events", "--period", "2027-W01", "--write", "none")
    assert codes(elobatch("rate", "club/events", "--every", "week", status=1), "question") == ["undated"]
    book = batch.Book(club.folder)
    book.answer({book.check()["id"][0]: "on:2027-02-02"})
    club("publish", "2027-W05")
    assert book.figures().period == "2027-W05"
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY, late)


@pytest.mark.parametrize(
    "change",
    [
        lambda club: club("publish", "2026-W53"),
        lambda club: club("set", AMES, "unlisted=yes"),
        lambda club: club.setting("name", '"Another"'),
        lambda club: club.games("2027-01-04.csv", FEBRUARY[:1]),
        lambda club: (club.folder / "reports/site/players/p-101.html").write_text("edited", "utf-8"),
    ],
)
def test_the_site_is_made_again_only_after_a_change(club, monkeypatch, change):
    club("run")
    rated = []
    rate = Replay._rate
    monkeypatch.setattr(Replay, "_rate", lambda self, period: rated.append(period) or rate(self, period))
    assert "site" in club("run").err and len(rated) == 1
    change(club)
    before = club.contents("reports/site")
    club("run")
    assert club.contents("reports/site") != before
