from threading import Event

import pytest
from flask import g

from batch.book.api import Book
from batch.book.desk_api import DeskBook
from batch.desk import waiting
from tests.book.club import AMES


@pytest.fixture
def hold(monkeypatch):
    """Makes a method of the book wait, as on a large book, until the function that it returns is called."""
    has_begun, may_end = Event(), Event()

    def hold_up(name):
        method = getattr(DeskBook, name)

        def slow(*arguments, **options):
            g.progress("Rating 2026-02", 1, 3)
            has_begun.set()
            assert may_end.wait(60)
            return method(*arguments, **options)

        def release():
            monkeypatch.setattr(waiting, "QUIET_SECONDS", 600)
            may_end.set()

        monkeypatch.setattr(DeskBook, name, slow)
        monkeypatch.setattr(waiting, "QUIET_SECONDS", 0)
        return has_begun, release

    yield hold_up
    may_end.set()


def again(page):
    return page.open(page.tree.xpath("//meta[@http-equiv='refresh']/@content")[0].partition("url=")[2])


def test_a_slow_page_shows_progress_and_then_itself(club, desk, hold):
    home = desk(club.folder)
    has_begun, release = hold("plan")
    waiting_page = home.follow("Files")
    assert has_begun.wait(60)
    waiting_page = again(waiting_page)
    assert "Rating February 2026…" in waiting_page.text
    release()
    assert "2026-02-10.csv" in again(waiting_page).text


def test_a_slow_form_that_is_sent_again_is_acted_on_once(club, desk, hold):
    form = desk(club.folder).follow("Decisions").follow("Add or take rating points")
    _, release = hold("adjust")
    sent = [form.press("Record it", player=AMES, value=5, period="2026-01") for _ in range(2)]
    assert "One moment" in sent[1].text
    release()
    assert "Recorded: " in again(sent[0]).text
    assert len(Book(club.folder).log()) == 1


def test_the_form_that_back_returns_to_is_the_one_that_was_sent(club, desk):
    form = desk(club.folder).follow("Decisions").follow("Add or take rating points")
    form.press("Record it", player=AMES, value=5, period="2026-01")
    back = form.open(form.address)
    assert "cannot be sent again" in back.text
    repeated = back.press("Record it", player=AMES, value=5, period="2026-01", reason="Forgotten")
    assert "nothing more was done" in repeated.text
    back.follow("Decisions").follow("Add or take rating points").press(
        "Record it", player=AMES, value=6, period="2026-01"
    )
    assert Book(club.folder).log().value.tolist() == ["5", "6"]


def test_a_slow_sheet_is_waited_for(club, desk, monkeypatch):
    preview = desk(club.folder).follow("Preview January 2026")
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 0)
    assert AMES.encode() in preview.follow("changes.csv").data
