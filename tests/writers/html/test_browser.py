"""The pages in headless Chromium. Skipped without one, unless ELOBATCH_NEEDS_BROWSER is set."""

import os
import shutil

import pytest

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture(scope="module")
def browser():
    playwright = None
    try:
        from playwright.sync_api import sync_playwright

        playwright = sync_playwright().start()
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
    except Exception as fault:
        if os.environ.get("ELOBATCH_NEEDS_BROWSER"):
            raise
        pytest.skip(f"no browser: {fault}")
    finally:
        if playwright:
            playwright.stop()


@pytest.fixture(params=["club/reports/site/index.html", "one/report.html"])
def page(browser, club, request):
    """Any console error, dialog or outside request fails the test."""
    page, troubles = browser.new_page(), []
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", troubles.append)
    page.on("dialog", lambda dialog: (troubles.append("dialog"), dialog.dismiss()))
    page.on("request", lambda asked: asked.url.startswith(("file:", "data:")) or troubles.append(asked.url))
    page.goto((club.parent / request.param).as_uri())
    yield page
    page.close()
    assert troubles == []


def column(page, number):
    return page.locator(f"#list tbody tr:visible td:nth-child({number})").all_inner_texts()


def test_search_ignores_case_accents_and_word_order(page):
    page.get_by_label("Search the list").fill("TILL bruckner")
    assert column(page, 2) == ["Brückner, Till"]
    page.get_by_label("Search the list").fill("")
    assert len(column(page, 2)) == 18


def test_sorting_by_name_and_by_number(page):
    page.get_by_role("button", name="Name").click()
    assert column(page, 2)[1:4] == ["Abara, Nkechi", "Brückner, Till", "Castellan, Bo"]
    for down in (True, False):
        page.get_by_role("button", name="Change").click()
        shown = column(page, 4)
        numbers = [int(text) for text in shown if text]
        assert numbers == sorted(numbers, reverse=down)
        assert len(numbers) > 10
        assert shown[-1] == ""


def test_a_players_statement_adds_up(page):
    page.locator("#list").get_by_role("link", name="Varga, Réka").click()
    statement = page.locator(".statement:visible").first
    statement.wait_for()
    opening, *terms, closing = (
        float(text or 0) for text in statement.locator("td:last-child").all_inner_texts()
    )
    assert opening + sum(terms) == pytest.approx(closing, abs=0.03)
    assert len(terms) >= 4
    assert page.locator("svg:visible polyline").count() == 1


def test_a_hostile_name_stays_text(page):
    page.locator("#list").get_by_role("link", name=HOSTILE).click()
    page.locator(".statement:visible").wait_for()
    assert "<i>Night</i>" in page.locator(".statement:visible").inner_text()
    assert HOSTILE in page.locator("h1, details[open] summary").last.inner_text()


def test_the_list_and_a_statement_fit_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 700})
    overflow = "box => box.scrollWidth - box.clientWidth"
    assert page.locator("#list .wide").evaluate(overflow) == 0
    page.locator("#list").get_by_role("link", name="Varga, Réka").click()
    assert page.locator(".wide:has(.statement):visible").first.evaluate(overflow) == 0
    assert page.locator("html").evaluate(overflow) == 0
