from tests.book.club import AMES, BOSE


def test_every_page_of_an_empty_book_says_what_comes_next(elobatch, desk, tmp_path):
    elobatch("book", "init", "club")
    home = desk(tmp_path / "club")
    assert "Add the first results" in home.text
    assert "Add the first results" in home.follow("Events").text
    assert "no players yet" in home.follow("Players").text
    assert "no decisions yet" in home.follow("Decisions").text
    assert "Add the results first" in home.press("Members' site").text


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
