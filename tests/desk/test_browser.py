"""The desk in headless Chromium, from start to end, against the commands."""

from pathlib import Path

import pytest

from batch.book.api import Book
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FEBRUARY, FOSS, JANUARY, OPENING, RESULTS

DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, content] of files) {
    dataTransfer.items.add(new File([content || new ArrayBuffer(100000001)], name));
  }
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
ZORN = "Zia <b>Zorn</b>"


@pytest.fixture
def page(browser, serve):
    """The desk's first page. A fault in a script, or a request to anywhere else, fails the test."""
    address, _ = serve()
    context, troubles = browser.new_context(), []
    context.add_init_script("window.print = () => { document.title = 'Printed'; }")
    context.set_default_timeout(60_000)
    context.on("weberror", lambda fault: troubles.append(fault.error))
    context.on(
        "request", lambda asked: asked.url.startswith((address, "data:")) or troubles.append(asked.url)
    )
    page = context.new_page()
    page.goto(address)
    yield page
    context.close()
    assert troubles == []


@pytest.fixture
def opening_list(write):
    return write("list.csv", ("name", "rating"), *OPENING.items())


def games_file(write, name, games):
    return write(name, ("white", "black", "result"), *((w, b, RESULTS[score]) for w, b, score in games))


def wait_for(page, text):
    page.locator("main").get_by_text(text).first.wait_for()
    page.wait_for_load_state()


def click(page, name, then):
    """Click a button or a link, and wait for a text of the page that it leads to."""
    named = {"name": name, "exact": True}
    page.get_by_role("button", **named).or_(page.get_by_role("link", **named)).first.click()
    wait_for(page, then)


def drop(page, *paths, then="What was read"):
    page.evaluate(DROP, [[path.name, path.read_text("utf-8")] for path in paths])
    page.keyboard.press("Enter")
    wait_for(page, then)


def enter_games(page, day, keys, then):
    page.get_by_label("Played on").fill(day)
    page.keyboard.press("Enter")
    page.keyboard.type(keys)
    wait_for(page, then)


def publish(page, period):
    click(page, "Lists", "members' site")
    click(page, f"Preview {period}", "Who would move")
    click(page, f"Publish {period}", "is published")


def test_an_evening_from_dropped_files_to_its_sheets(page, write, opening_list, elobatch):
    event = games_file(write, "2026-01-10.csv", [*JANUARY, ("Ann Amess", DAHL, 1), ("Bir Bosse", FOSS, 0)])
    drop(page, opening_list, event)
    click(page, "Rules", "Rule set")
    page.get_by_label("Order of rating").select_option("sequential")
    page.locator("[name=k]").fill("32")
    page.keyboard.press("Enter")
    wait_for(page, "Question 1 of 2")
    for key, then in (("2", "1 of 1"), ("u", "1 of 2"), ("1", "1 of 1"), ("1", "no open questions")):
        page.keyboard.press(key)
        wait_for(page, then)
    click(page, "Preview January 2026", "Standings")

    arguments = [event.name, "--ratings=list.csv", "--mode=sequential", "--k=32"]
    asked = elobatch("rate", *arguments, status=1).err
    answers = {f"--answer={word}=same" for word in asked.split() if word.startswith("Q-") and "=" not in word}
    elobatch("rate", *arguments, *answers, "--out=out")
    for name in ("changes.csv", "standings.csv"):
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        assert Path(download.value.path()).read_bytes() == Path("out", name).read_bytes()
    with page.expect_popup() as printed:
        page.get_by_role("link", name="Print").click()
    printed.value.wait_for_function("() => document.title === 'Printed'")
    assert printed.value.get_by_role("button", name="Print").is_visible()
    click(page, "Quit", "Quit without keeping these?")
    click(page, "Quit without keeping", "The desk is closed")


def test_games_by_keyboard_alone_and_a_file_past_the_limit(page, opening_list):
    page.evaluate(DROP, [["large.csv", ""]])
    assert "100 MB" in page.locator("[name=files]").evaluate("input => input.validationMessage")
    page.reload()
    drop(page, opening_list)
    click(page, "Enter games", "Type a few letters")
    # The third is refused, and must not be lost from view behind the fourth.
    enter_games(page, "2026-01-10", f"am\nbo bi\n1cr\n{ZORN}\n=ed\neg\n0fl\ndah\n\n0", "3 games")
    wait_for(page, f"{EGAN} against {EGAN} was not saved")
    enter_games(page, "2026-01-10", "zo\nann\n0", "4 games")
    click(page, "To do", "no open questions")
    page.go_back()
    assert page.get_by_label("Played on").input_value() == "2026-01-10"
    click(page, f"Remove {FOSS} 0–1 {DAHL}", "3 games")
    rows = [row.split("\t")[:3] for row in page.locator(".typed tr").all_inner_texts()]
    assert rows == [[ZORN, "0–1", AMES], [CRUZ, "½–½", ZORN], [AMES, "1–0", BOSE]]


def test_a_clubs_year_gives_the_book_that_the_commands_make(page, write, opening_list, elobatch, tmp_path):
    january = games_file(write, "2026-01-10.csv", [*JANUARY, ("Ann Amess", DAHL, 1)])
    faulty = games_file(write, "faulty/2026-02-10.csv", [(BOSE, CRUZ, 1), *FEBRUARY[1:]])
    corrected = games_file(write, "2026-02-10.csv", FEBRUARY)
    autumn = games_file(write, "2026-09-12.csv", [("Zia Zorn", AMES, 1), (BOSE, DAHL, 0.5)])

    click(page, "Start a book", "Where to keep it")
    page.keyboard.type("club")
    page.get_by_label("Where to keep it").fill(str(tmp_path))
    click(page, "Make the book", "no games yet")
    drop(page, january, opening_list)
    click(page, "Go on", "Are they one person?")
    click(page, page.locator(".answers button").first.text_content(), "Recorded")
    page.reload()
    publish(page, "January 2026")

    click(page, "To do", "Add results")
    drop(page, faulty)
    click(page, "Go on", "Add results")
    drop(page, corrected, then="What is this file?")
    page.get_by_label("It corrects 2026-02-10.csv").check()
    click(page, "Go on", "What was read")
    publish(page, "February 2026")

    click(page, "Enter games", "Type a few letters")
    enter_games(page, "2026-01-24", "cy\ned\n0", "1 game")
    click(page, "Files", "opening list")
    click(page, "2026-01-10.csv", "Choose a result")
    click(page, f"Correct {AMES} 0–1 {BOSE}", "What happened")
    for _ in range(2):
        page.get_by_label("It was a draw").check()
        click(page, "Record it", "Recorded")
        page.go_back()
    click(page, "To do", "has changed since")
    click(page, "Revise January 2026", "late file")
    click(page, "Publish a new version", "Version 2")

    click(page, "Players", "Find a player")
    click(page, "Add a member", "Fill in what you know")
    page.keyboard.type("Zia Zorn")
    page.keyboard.press("Tab")
    page.keyboard.type("1650\n")
    wait_for(page, "Recorded")
    click(page, "Rules", "Rule set")
    page.locator("[name=k]").fill("32")
    page.get_by_label("These rules hold from").select_option(label="August 2026")
    click(page, "Save the rules", "Recorded")
    drop(page, autumn)
    publish(page, "September 2026")

    elobatch("book", "init", "twin", "--ratings", opening_list, "--name", "club")
    write("twin/events/2026-01-10.csv").write_bytes(january.read_bytes())
    (asked,) = (each for each in Book("twin").finding_list() if each.is_open)
    elobatch("book", "answer", "twin", f"{asked.id}=same")
    elobatch("book", "publish", "twin", "2026-01")
    write("twin/events/2026-02-10.csv").write_bytes(corrected.read_bytes())
    elobatch("book", "publish", "twin", "2026-02")
    write(
        "twin/events/typed/2026-01-24 Games.csv",
        "date,white,black,result,event",
        f"2026-01-24,{CRUZ},{EGAN},0-1,Games of 24 January 2026",
    )
    elobatch("book", "correct", "twin", january.name, AMES, BOSE, "draw")
    elobatch("book", "publish", "twin", "2026-01", "--revise")
    elobatch("book", "add", "twin", "Zia Zorn", "rating=1650")
    elobatch("book", "rules", "twin", "--from=2026-08", "--rules=elo", "--k=32")
    write("twin/events/2026-09-12.csv").write_bytes(autumn.read_bytes())
    elobatch("book", "publish", "twin", "2026-09", "--through")

    ours, theirs = (
        {path.relative_to(book): path.read_bytes() for path in Path(book).glob("published/**/*.csv")}
        for book in ("club", "twin")
    )
    assert (len({path.parts[1] for path in ours}), ours) == (10, theirs)
    for name in ("decisions.csv", "elobatch.toml", "ratings.csv"):
        assert Path("club", name).read_bytes() == Path("twin", name).read_bytes()
