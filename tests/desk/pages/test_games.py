import json

import pytest

from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, DAHL, OPENING

DAY = "2026-01-10"
FILE = "events/typed/2026-01-10 Games.csv"


@pytest.fixture
def club(new_club):
    return new_club()


@pytest.fixture
def page(club, desk):
    return desk(club.folder).follow("Enter games").press("1–0", day=DAY, white=AMES, black=BOSE)


def test_the_date_is_kept_and_the_games_stay_in_view(club, page):
    page = page.follow("To do").follow("Enter games").press("½–½", white=CRUZ, black=DAHL)
    assert page.texts("//h2") == ["10 January 2026: 2 games"]
    assert club.ratings() == oracle.periods(OPENING, [(AMES, BOSE, 1), (CRUZ, DAHL, 0.5)])


def test_a_game_is_changed_moved_and_removed(club, page):
    page = page.press(f"Change {AMES} 1–0 {BOSE}").press("0–1", black=CRUZ)
    assert club.ratings() == oracle.periods(OPENING, [(AMES, CRUZ, 0)])
    moved = page.press(f"Change {AMES} 0–1 {CRUZ}").press("0–1", day="2026-01-17")
    assert list(club.contents("events")) == ["events/typed/2026-01-17 Games.csv"]
    assert "changed or removed since" in page.press(f"Remove {AMES} 0–1 {CRUZ}").notice
    moved.press(f"Remove {AMES} 0–1 {CRUZ}")
    assert not club.contents("events")


def test_a_published_game_is_corrected_and_a_late_one_beside_it_removed(club, page):
    club("publish", "2026-01")
    page = page.press("White by forfeit", white=CRUZ, black=DAHL)
    assert page.texts("//table//button") == ["Change", "Remove"]
    home = page.follow(f"Correct {AMES} 1–0 {BOSE}").press("Record it", value="draw")
    assert f"{AMES} ½–½ {BOSE}" in home.follow("Enter games").press(f"Remove {CRUZ} + − {DAHL}").text
    assert club.ratings() == oracle.periods(OPENING, [(AMES, BOSE, 0.5)])


@pytest.mark.parametrize("typed", [{"black": "cy cruz"}, {"black": ""}, {"black": DAHL, "day": "soon"}])
def test_what_is_no_game_is_refused_and_stays_in_the_form(club, page, typed):
    before = club.contents("events")
    refused = page.press("1–0", white=CRUZ, **typed)
    assert (refused.is_refusal, refused.value("white"), club.contents("events")) == (True, CRUZ, before)


def test_a_file_that_was_saved_elsewhere_is_not_written_over(club, page):
    edited = club.write(
        f"club/{FILE}", "date,white,black,result,note", f"{DAY},{AMES},{BOSE},1-0,Ours"
    ).read_bytes()
    assert "saved by another program" in page.press("1–0", white=CRUZ, black=DAHL).notice
    assert club.contents()[FILE] == edited


def test_namesakes_are_offered_and_stored_with_their_ids(new_club, desk):
    club = new_club(players=[("id", "name", "rating"), (1, AMES, 2000), (2, AMES, 1500), (3, BOSE, 1500)])
    page = desk(club.folder).follow("Enter games")
    offered = [player["value"] for player in json.loads(page.texts("//script[@id='players']")[0])]
    assert offered == [f"{AMES} [1]", f"{AMES} [2]", BOSE]
    page.press("1–0", day=DAY, white=offered[1], black=BOSE)
    assert {row["id"]: row["rating"] for row in club.sheet()} == {"1": "2000", "2": "1510", "3": "1490"}
