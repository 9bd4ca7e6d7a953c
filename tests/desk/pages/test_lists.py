import io

import openpyxl
import pytest

from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, DAHL, FEBRUARY, JANUARY, OPENING, ratings_in, read_csv
from tests.readers.workbooks import xlsx


def published(club):
    return sorted(path.name for path in club.folder.glob("published/*"))


def test_it_shows_who_would_move_and_publishes_only_when_told(club, desk):
    preview = desk(club.folder).follow("Preview February 2026")
    shown = {row[0]: float(row[-1]) for row in preview.rows("changes")}
    assert shown[BOSE] == oracle.periods(OPENING, JANUARY, FEBRUARY)[BOSE]
    assert published(club) == []
    assert "with 1 earlier list" in preview.press("Publish February 2026").notice
    assert published(club) == ["2026-01", "2026-02"]


def test_the_earlier_lists_may_be_left(club, desk):
    desk(club.folder).follow("Preview February 2026").press("Publish February 2026", through=[])
    assert published(club) == ["2026-02"]


def test_a_list_waits_only_for_its_own_questions(club, desk):
    club.games("2026-02-20.csv", [("Ann Amess", DAHL, 1)])
    lists = desk(club.folder).follow("Lists")
    assert "Are they one person?" in lists.follow("Preview February 2026").text
    lists.follow("Preview January 2026").press("Publish January 2026")
    assert published(club) == ["2026-01"]


def test_what_has_changed_since_it_was_shown_is_not_published(club, desk):
    preview = desk(club.folder).follow("Preview January 2026")
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    shown_again = preview.press("Publish January 2026")
    assert ("has changed since you looked" in shown_again.notice, published(club)) == (True, [])
    shown_again.press("Publish January 2026")
    assert published(club) == ["2026-01"]


def test_a_revision_is_offered_where_the_book_has_changed_and_is_made_once(club, desk):
    club("publish", "2026-02", "--through")
    assert "Revise" not in desk(club.folder).text
    club("correct", "2026-01-10.csv", AMES, BOSE, "win")
    home = desk(club.folder)
    assert home.texts("//td/a[@class='button']") == ["Revise", "Revise"]
    preview = home.follow("Revise January 2026")
    assert sorted((row[0][:8], row[3]) for row in preview.rows("changes")) == [
        (AMES, "+20.0"),
        (BOSE, "-20.0"),
    ]
    preview.press("Publish a new version")
    versions = preview.press("Publish a new version")
    assert published(club) == ["2026-01", "2026-01-r2", "2026-02"]
    assert (versions.texts("//h2"), "-r2" in versions.text) == (["Version 2", "Version 1"], False)


def test_the_sheets_are_those_of_the_command_and_the_pages_can_be_printed(club, desk):
    preview = desk(club.folder).follow("Preview February 2026")
    club("run")
    for name in ("ratings.csv", "changes.csv", "standings.csv", "pairing-list.csv"):
        assert preview.follow(name).data == club.contents()[f"reports/2026-02/{name}"]
    site = preview.follow("Lists").press("Update the members' site").follow("Open the site")
    for page in (preview.follow("Print"), site, preview.press("Publish February 2026").follow("Print")):
        assert (AMES in page.text, b"print.js" in page.data) == (True, True)


def test_the_users_own_workbook_comes_back_up_to_date_unless_its_rows_no_longer_fit(desk):
    own = xlsx({"Members": [["Name", "Rating"], [CRUZ, 1500], [AMES, 1600], [BOSE, 1600], [DAHL, 1400]]})
    games = ("2026-01-10.txt", f"{AMES} - {BOSE} 1-0"), ("2026-02-10.txt", f"Zia Zorn - {DAHL} 1-0")
    preview = desk().add(*games, ("Our club.xlsx", own)).follow("Go on").follow("Preview February 2026")
    saved = preview.follow("Your own workbook, brought up to date").follow("Save the workbook")
    rows = list(openpyxl.load_workbook(io.BytesIO(saved.data))["Members"].values)
    assert rows[1:] == [(CRUZ, 1500), (AMES, 1610), (BOSE, 1590), (DAHL, 1393), ("Zia Zorn", 1507)]
    preview.follow("Decisions").follow("Make two players one").press("Record it", player=CRUZ, other=DAHL)
    assert "no longer fit" in preview.follow("Your own workbook, brought up to date").text


@pytest.mark.parametrize(
    "name", ["ratings.csv", "reports/../ratings.csv", "reports/.cache", "reports/%2e%2e/x"]
)
def test_only_what_elobatch_has_written_is_served(club, desk, name):
    club("run")
    assert desk(club.folder).open(f"/book/1/written/{name.replace('..', '%2e%2e')}").status == 404


def test_a_published_list_is_printed_without_someone_who_is_unlisted_since(club, desk):
    club("publish", "2026-01")
    form = desk(club.folder).follow("Decisions").follow("Change a player's details")
    home = form.press("Record it", player=AMES, column="unlisted", value="yes")
    assert "still named" in home.notice
    lists = home.follow("Lists").press("Update the members' site")
    printed = lists.follow("The published list of January 2026").follow("Print")
    assert (AMES in printed.text, BOSE in printed.text) == (False, True)


def test_a_second_list_has_its_own_files_games_rules_and_figures(new_club, desk):
    club = new_club()
    main = desk(club.folder)
    main.follow("Enter games").press("1–0", day="2026-01-10", white=AMES, black=BOSE)
    rapid = main.follow("Settings").press("Add the list", list_name="rapid", k=40)
    rapid.follow("Rules").press("Save the rules", k=30)
    listed = ("list.csv", f"name,rating\n{AMES},1500\n{BOSE},1500\n")
    read = rapid.add(("2026-01-17.txt", f"{CRUZ} - {DAHL} 0-1"), listed)
    assert "It counts for the list rapid" in read.text
    home = rapid.follow("Enter games").press("1–0", day="2026-01-10", white=AMES, black=BOSE).follow("To do")
    home = home.press("No, they are different events, and all their games count")
    home.follow("Players").follow(AMES).follow("Add or take points").press("Record it", value=3)
    preview = home.follow("Preview January 2026")
    assert preview.texts("//h2")[:2] == [
        "Who would move on the list rapid",
        "Who would move on the list main",
    ]

    club("adjust", BOSE, "1", "--period=2026-01")
    preview = preview.press("Publish January 2026")
    assert "has changed since you looked" in preview.notice
    sheet = preview.press("Publish January 2026").follow("ratings.csv")
    assert sheet.data == club.contents()["published/2026-01/rapid/ratings.csv"]
    ratings = ratings_in(read_csv(club.folder / "published/2026-01/rapid/ratings.csv"))
    assert [ratings[name] for name in (AMES, BOSE, CRUZ)] == [1518, 1485, 1781]
    assert f"{AMES} 2007" in home.follow("Main").follow("Players").text


def test_the_season_is_that_of_the_command_and_goes_on_the_site(club, desk):
    season = desk(club.folder).follow("Lists").press("Show the season", best=1)
    rows = club("season", "2026-01", "2026-02", "--best=1", "--format=csv").rows
    assert [row[1] for row in season.rows("season")] == [row["name"] for row in rows]
    kept = season.press("Put it on the site, and make its workbook")
    assert kept.follow("Save the workbook").data == club.contents()["reports/season-2026-01/season.xlsx"]
    again = kept.follow("Lists").follow("The season January 2026 to February 2026")
    assert again.rows("season") == season.rows("season")


def test_a_book_may_go_by_the_week(club, desk):
    home = desk(club.folder).follow("Settings").press("Save the settings", period="week")
    home.follow("Preview the week of 5 January 2026").press("Publish the week of 5 January 2026")
    assert published(club) == ["2026-W02"]
