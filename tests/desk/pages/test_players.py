from tests.book.club import AMES, BOSE, DAHL


def test_a_player_is_found_by_a_plain_spelling_or_an_id(club, desk):
    club("set", AMES, "name=Ann Wałęsa", "--period", "2026-01")
    players = desk(club.folder).follow("Players")
    for sought in ("walesa ANN", "101"):
        assert players.press("Find", search=sought).texts("//td/a") == ["Ann Wałęsa"]


def test_a_players_page_has_the_arithmetic_and_the_corrections(club, desk):
    club("publish", "2026-01")
    club("correct", "2026-01-10.csv", AMES, BOSE, "win", "--reason", "Score sheet")
    page = desk(club.folder).follow("Players").follow(AMES)
    assert f"{BOSE} 1900 1 0.640 20 +7.20" in page.text
    assert "published with 1987, which is now 2007" in page.text
    assert "Score sheet" in page.text


def test_a_blank_value_wipes_nothing_unless_that_is_asked_for(club, desk):
    club("set", AMES, "k=40")
    before = club.ratings()
    form = desk(club.folder).follow("Players").follow(AMES).follow("Change a detail")
    refused = form.press("Record it", column="rating", value=" ")
    assert (refused.is_refusal, club.ratings()) == (True, before)
    refused.press("Record it", column="k", clear="yes")
    assert club.ratings()[AMES] == 1987


def test_a_member_leaves_and_comes_back(club, desk):
    page = desk(club.folder).follow("Players").follow(AMES)
    players = page.follow("Has left").press("Record it", period="2026-02").follow("Players")
    assert f"{AMES} has left" in players.text
    home = players.follow(AMES).follow("Has come back").press("Record it", period="2026-03")
    assert "has left" not in home.follow("Players").text


def test_no_statement_is_shown_while_it_rests_on_a_guess(club, desk):
    club.games("2026-02-20.csv", [("Ann Amess", DAHL, 1)])
    players = desk(club.folder).follow("Players")
    assert "may change" in players.text
    assert "statements are shown once" in players.follow(DAHL).text


def test_an_id_that_looks_like_a_month_stays_as_it_is(new_club, desk):
    club = new_club(players=[("id", "name", "rating"), ("2019-05", AMES, 1500)])
    assert "2019-05" in desk(club.folder).follow("Players").follow(AMES).texts("//dd")
