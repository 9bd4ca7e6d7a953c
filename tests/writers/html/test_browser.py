"""The pages in headless Chromium."""

import pytest
from click.testing import CliRunner

import batch
from batch.cli import cli

HOSTILE = "<script>alert(1)</script>"
PHONE = {"width": 360, "height": 700}
OVERFLOW = "box => box.scrollWidth - box.clientWidth"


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
        numbers = [int(text) for text in shown if text not in ("", "new")]
        assert numbers == sorted(numbers, reverse=down)
        assert len(numbers) > 10
        assert shown[-1] in ("", "new")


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
    assert HOSTILE in page.locator("h1, #statements [open] summary").last.inner_text()


def test_the_list_and_a_statement_fit_a_phone(page):
    page.set_viewport_size(PHONE)
    assert page.locator("#list .wide").evaluate(OVERFLOW) == 0
    page.locator("#list").get_by_role("link", name="Varga, Réka").click()
    assert page.locator(".wide:has(.statement):visible").first.evaluate(OVERFLOW) == 0
    assert page.locator("html").evaluate(OVERFLOW) == 0


NAMES = {
    "walesa": "Wałęsa, Ida",
    "sorensen": "Sørensen, Bo",
    "yildiz": "Yıldız, Can",
    "weiss": "Weiß, Ute",
    "o'tierney": "O’Tierney, Pat",
}
IDLE = "Gone, Long"


@pytest.fixture(scope="module")
def decade(tmp_path_factory):
    """A US Chess book of 2016 to 2025, with no games in 2020 and 2021, and the report of all its months."""
    folder = tmp_path_factory.mktemp("decade")
    names = list(NAMES.values())
    listed = [f'"{name}",{1500 + 40 * at},50' for at, name in enumerate([*names, IDLE])]
    (folder / "ratings.csv").write_text("\n".join(["name,rating,games", *listed]), "utf-8")
    (folder / "elobatch.toml").write_text('format = 1\nname = "Decade Club"\nrules = "uscf"\n', "utf-8")
    (folder / "events").mkdir()
    months = [f"{year}-{month:02}" for year in range(2016, 2026) for month in (3, 4, 6, 9, 12)]
    games = [
        f'{month}-10,"{names[0]}","{names[1 + at % 4]}",{("1-0", "0-1", "1/2")[at % 3]}'
        for at, month in enumerate(months)
        if month[:4] not in ("2020", "2021")
    ]
    (folder / "events/ladder.csv").write_text("\n".join(["date,white,black,result", *games]), "utf-8")
    assert CliRunner().invoke(cli, ["book", "run", str(folder)], catch_exceptions=False).exit_code == 0
    batch.rate(folder / "events", folder / "ratings.csv", rules="uscf", every="month").write(
        folder / "all", ["html"]
    )
    return folder


@pytest.fixture(params=["reports/site/index.html", "all/report.html"])
def phone(browser, decade, request):
    page = browser.new_page(viewport=PHONE, has_touch=True)
    troubles = []
    page.on("pageerror", troubles.append)
    page.goto((decade / request.param).as_uri())
    yield page
    page.close()
    assert troubles == []


def found(page, typed):
    page.get_by_label("Search the list").fill(typed)
    return column(page, 2)


def test_names_are_found_when_typed_plainly_and_by_nothing_hidden(phone):
    assert {typed: found(phone, typed) for typed in NAMES} == {typed: [name] for typed, name in NAMES.items()}
    assert found(phone, "Wałęsa") + found(phone, "soerensen") == [NAMES["walesa"], NAMES["sorensen"]]
    assert found(phone, "est") == []


def test_an_inactive_player_has_no_rank_and_is_behind_the_filter(phone):
    assert IDLE not in column(phone, 2)
    assert found(phone, "gone") == [IDLE]
    found(phone, "")
    phone.get_by_label("Show 1 inactive").check()
    assert dict(zip(column(phone, 2), column(phone, 1), strict=True))[IDLE] == ""
    assert sorted(column(phone, 1)) == ["", "1", "2", "3", "4", "5"]


def test_back_keeps_the_search_and_the_order(phone):
    phone.get_by_role("button", name="Name").click()
    phone.get_by_role("button", name="Name").click()
    assert found(phone, "w") == ["Weiß, Ute", "Wałęsa, Ida"]
    phone.locator("#list").get_by_role("link", name="Weiß").click()
    phone.locator(".graph:visible").wait_for()
    phone.go_back()
    assert column(phone, 2) == ["Weiß, Ute", "Wałęsa, Ida"]
    assert phone.get_by_label("Search the list").input_value() == "w"


def test_the_graph_keeps_time_and_answers_a_tap(phone):
    phone.locator("#list").get_by_role("link", name="Wałęsa").click()
    graph = phone.locator(".graph:visible")
    graph.scroll_into_view_if_needed()
    assert graph.locator(".time").all_text_contents() == ["2020", "2025"]
    assert len(graph.locator(".rating").all()) >= 2
    dots = {dot.text_content().partition(":")[0]: dot.bounding_box() for dot in graph.locator("circle").all()}
    idle_years = dots["March 2022"]["x"] - dots["December 2019"]["x"]
    one_month = dots["April 2022"]["x"] - dots["March 2022"]["x"]
    assert idle_years / one_month == pytest.approx(27, rel=0.1)
    phone.touchscreen.tap(dots["December 2019"]["x"] + 12, graph.bounding_box()["y"] + 20)
    assert graph.locator("figcaption").inner_text().startswith("December 2019: 1")
    assert phone.locator(".wide:has(.statement):visible").first.evaluate(OVERFLOW) == 0
    assert phone.locator("html").evaluate(OVERFLOW) == 0


def test_no_heading_is_a_button_on_paper(page):
    """Chromium would leave it out of the heading on every page but the first."""
    page.emulate_media(media="print")
    assert page.eval_on_selector_all("th button", "all => all.map(each => each.offsetWidth)")[:3] == [0, 0, 0]


def test_the_list_prints_whole_and_alone_after_a_search(phone):
    found(phone, "weiss")
    phone.emulate_media(media="print")
    assert sorted(column(phone, 2)) == sorted(NAMES.values())
    assert phone.locator("table:visible").count() == 1
    assert phone.locator("h1").is_visible()
    assert "list" in phone.locator("h2:visible").inner_text()


def test_a_crosstable_on_a_phone_shows_rounds_and_keeps_its_names(page):
    page.set_viewport_size(PHONE)
    page.locator("#events").get_by_role("link", name="Spring Swiss").click()
    table = page.locator(".wide:has(.crosstable .round a)").first
    cell = table.locator("td.round a").first
    assert cell.bounding_box()["x"] + cell.bounding_box()["width"] < PHONE["width"]
    table.evaluate("box => box.scrollLeft = 1000")
    assert table.evaluate("box => box.scrollLeft") > 50
    assert table.locator("td.name").first.bounding_box()["x"] >= 0
    opponent = int(cell.inner_text()[1:])
    cell.click()
    assert page.locator("tr:target").evaluate("row => row.rowIndex") == opponent
