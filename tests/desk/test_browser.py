"""The desk in headless Chromium, from start to end, against the commands."""

from pathlib import Path

import pytest

from batch.book.api import Book
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, JANUARY, OPENING, RESULTS

DROP = """([name, content]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([content || new ArrayBuffer(100000001)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture
def page(browser, serve):
    """The desk's first page. A fault in a script, or a request to anywhere else, fails the test."""
    address = serve()
    page, troubles = browser.new_page(), []
    page.set_default_timeout(60_000)
    page.on("pageerror", troubles.append)
    page.on("dialog", lambda dialog: (troubles.append("dialog"), dialog.dismiss()))
    page.on("request", lambda asked: asked.url.startswith((address, "data:")) or troubles.append(asked.url))
    page.goto(address)
    yield page
    page.close()
    assert troubles == []


@pytest.fixture
def opening_list(write):
    return write("list.csv", ("name", "rating"), *OPENING.items())


def games_file(write, name, games):
    return write(name, ("white", "black", "result"), *((w, b, RESULTS[score]) for w, b, score in games))


def click(page, name, then):
    """Click a button or a link, and wait for a text of the page that it leads to."""
    named = {"name": name, "exact": True}
    page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).first.click()
    page.locator("main").get_by_text(then).first.wait_for()


def add(page, path, then):
    page.get_by_label("Files of results").set_input_files(path)
    click(page, "Add to the book", then)


def test_an_event_from_a_dropped_file_to_its_sheets(page, write, opening_list, elobatch):
    event = games_file(write, "2026-01-10.csv", JANUARY)
    page.evaluate(DROP, [event.name, event.read_text("utf-8")])
    page.get_by_label("Rating list").set_input_files(opening_list)
    page.get_by_label("Order of rating").select_option("sequential")
    page.get_by_label("K", exact=True).fill("32")
    page.keyboard.press("Enter")
    page.get_by_role("heading", name="Standings").wait_for()
    elobatch("rate", event.name, "--ratings", "list.csv", "--mode=sequential", "--k=32", "--out=out")
    for name in ("ratings.csv", "changes.csv", "standings.csv"):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        assert Path(download.value.path()).read_bytes() == Path("out", name).read_bytes()
    page.get_by_role("link", name=AMES).click()
    page.locator("details[open] .statement").wait_for()


def test_a_file_past_the_limit_is_refused_before_it_is_sent(page):
    page.evaluate(DROP, ["large.csv", ""])
    assert "100 MB" in page.get_by_label("Files of results").evaluate("input => input.validationMessage")


def test_a_month_with_a_duplicate_name_a_correction_and_a_late_file(page, write, opening_list, elobatch):
    month = games_file(write, "2026-01-10.csv", [*JANUARY, ("Ann Amess", DAHL, 1)])
    late = games_file(write, "2026-01-24.csv", [(CRUZ, EGAN, 0)])

    click(page, "start a book", "Opening rating list")
    page.get_by_label("Name of the club").fill("club")
    page.get_by_label("Opening rating list").set_input_files(opening_list)
    click(page, "Make the book", "no games yet")
    add(page, month, "1 question for you")
    page.get_by_role("button", name="Yes, this is").click()
    page.get_by_text("Recorded as decision 1").wait_for()
    page.reload()

    click(page, "Events", "Open an event")
    click(page, "2026-01-10", "Choose a result")
    click(page, f"{AMES} against {BOSE}: 0", "What happened")
    for _ in range(2):
        page.get_by_label("It was a draw").check()
        page.get_by_label("Reason").fill("Score sheet")
        click(page, "Record the decision", "Recorded as decision 2")
        page.go_back()
    click(page, "To do", "no open questions")
    click(page, "Publish January 2026", "Who would move")
    click(page, "Publish January 2026", "is published")
    click(page, "Back to the book", "Add results")
    add(page, late, "2 ratings have changed since")
    click(page, "Revise January 2026", "late file")
    click(page, "Publish the revision", "as a revision")
    with page.expect_popup() as site:
        page.get_by_role("button", name="Members' site").click()
    site.value.get_by_role("link", name=AMES).first.wait_for()

    elobatch("book", "init", "twin", "--ratings", opening_list, "--name", "club")
    Path("twin/events", month.name).write_bytes(month.read_bytes())
    (asked,) = (each for each in Book("twin").finding_list() if each.is_open)
    elobatch("book", "answer", "twin", f"{asked.id}=same")
    elobatch("book", "correct", "twin", month.name, AMES, BOSE, "draw", "--reason", "Score sheet")
    elobatch("book", "publish", "twin", "2026-01")
    Path("twin/events", late.name).write_bytes(late.read_bytes())
    elobatch("book", "publish", "twin", "2026-01", "--revise")
    for name in ("decisions.csv", "published/2026-01/ratings.csv", "published/2026-01-r2/ratings.csv"):
        assert Path("club", name).read_bytes() == Path("twin", name).read_bytes()
