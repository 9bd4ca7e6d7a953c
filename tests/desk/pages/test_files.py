import pytest

from tests.book.club import AMES, BOSE

GAMES = f"White,Black,Result\n{AMES},{BOSE},1-0\n"


def test_an_upload_stays_in_events(club, desk):
    before = set(club.contents())
    desk(club.folder).press("Add to the book", events=("../2026-03-01.csv", GAMES))
    added = {name for name in set(club.contents()) - before if not name.startswith("reports/.cache/")}
    assert added == {"events/2026-03-01.csv"}


def test_a_file_is_not_replaced_unasked(club, desk):
    before = club.contents("events")
    home = desk(club.folder)
    for _ in range(2):
        asked = home.press("Add to the book", events=[("new.csv", GAMES), ("2026-01-10.CSV", GAMES)])
        assert (asked.status, asked.press("Add to the book").status) == (409, 409)
        assert club.contents()["events/2026-01-10.csv"] == before["events/2026-01-10.csv"]
        asked.press("Add to the book", **{"/2026-01-10.CSV": ""})
    added = {"events/new.csv": GAMES.encode(), "events/2026-01-10 (2).CSV": GAMES.encode()}
    assert club.contents("events") == before | added


def test_a_mended_file_replaces_its_namesake_in_any_folder(new_club, desk):
    club = new_club()
    club.games("2026-03/open.csv", [(AMES, BOSE, "1-1x")])
    club("void", "2026-03/open.csv")
    asked = desk(club.folder).press("Add to the book", events=("open.csv", GAMES))
    assert asked.press("Add to the book", **{"/open.csv": "../ratings.csv"}).status == 422
    home = asked.press("Add to the book", **{"/open.csv": "2026-03/open.csv"})
    assert club.contents("events") == {"events/2026-03/open.csv": GAMES.encode()}
    assert "no open questions" in home.text
    assert club.ratings()[AMES] == 2007


def test_the_opening_list_can_be_given_until_a_list_is_published(elobatch, desk, write, tmp_path):
    elobatch("book", "init", "club")
    write("club/events/2026-01-10.csv", GAMES)
    players = desk(tmp_path / "club").follow("Players")
    home = players.press("Add the list", ratings=("list.txt", f"name,rating\n{AMES},1700\n{BOSE},1700"))
    players = home.follow("Players")
    assert f"{AMES} 1710" in players.text
    other = ("list.csv", f"name,rating\n{AMES},1800\n{BOSE},1800")
    assert f"{AMES} 1810" in players.press("Replace ratings.txt", ratings=other).follow("Players").text
    elobatch("book", "publish", "club", "2026-01")
    assert "A published list rests" in players.press("Replace ratings.txt", ratings=other).text


def test_a_file_that_the_book_passes_over_is_named(club, desk):
    page = desk(club.folder).press("Add to the book", events=("notes.md", "Ames - Bose 1-0"))
    assert "nothing is rated from notes.md" in page.text


def test_a_choice_on_how_to_read_a_file_is_kept_and_can_be_taken_back(new_club, desk):
    club = new_club()
    club.games("open.csv", [(AMES, BOSE, 1)], date=["03/04/2026"])
    before = club.contents()["elobatch.toml"]
    home = desk(club.folder).press("The month comes first")
    assert [row[0] for row in home.rows("periods")] == ["March 2026"]
    home = home.follow("Events").press("Take back")
    assert [row[0] for row in home.rows("periods")] == ["April 2026"]
    assert club.contents()["elobatch.toml"].strip() == before.strip()


def test_the_site_and_the_sheets_are_a_click_away(club, desk):
    home = desk(club.folder)
    assert AMES in home.press("Members' site").text
    assert b"Gus Gray" in home.press("Draft sheets for January 2026").follow("changes.csv").data


@pytest.mark.parametrize(
    "name", ["ratings.csv", "reports/../ratings.csv", "reports/.cache", "reports/%2e%2e/x"]
)
def test_only_what_elobatch_has_written_is_served(club, desk, name):
    club("run")
    assert desk(club.folder).open(f"/book/1/files/{name.replace('..', '%2e%2e')}").status == 404


def test_a_book_that_cannot_be_read_shows_why(club, desk):
    club.setting("period", '"fortnight"')
    home = desk(club.folder)
    assert "period cannot be 'fortnight'" in home.text
    assert "period cannot be 'fortnight'" in home.follow("Players").text
