from batch.book.api import Book
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN

EVENT = "2026-01-10.csv"


def test_every_page_of_an_empty_book_says_what_comes_next(elobatch, desk, tmp_path):
    elobatch("book", "init", "club")
    home = desk(tmp_path / "club")
    assert "Add the first results" in home.text
    assert "no opening list" in home.follow("Files").text
    assert "no players yet" in home.follow("Players").text
    assert "no list yet" in home.follow("Lists").text
    assert "no decisions yet" in home.follow("Decisions").text
    assert {home.follow(tab).status for tab in ("Enter games", "Rules", "Settings")} == {200}


def test_like_names_stand_side_by_side_with_the_cell(new_club, desk):
    players = [("name", "rating", "club"), ("Sam Thackeray", 1700, "Harbour"), (AMES, 1700, "")]
    club = new_club(players=players)
    club.games(EVENT, [("Sam Thackery", AMES, 1)], white_club=["Hill"])
    home = desk(club.folder)
    cells = home.texts("//table[@class='people']//td")
    assert cells == [
        "1515, not on the opening list",
        "1700",
        "Hill",
        "Harbour",
        "10 January 2026",
        "none yet",
    ]
    assert home.texts("//td[@class='marked']") == ["Sam Thackery"]
    assert "no open questions" in home.press("No, Sam Thackery is a newcomer").text


def test_questions_come_one_at_a_time_and_can_be_left_and_undone(new_club, desk):
    club = new_club()
    club.games(EVENT, [("Ann Amess", DAHL, 1), ("Bir Bosse", EGAN, 1)])
    first = desk(club.folder)
    assert first.texts("//h1") == ["Question 1 of 2"]
    second = first.follow("Leave it for later").press("No, Bir Bosse is a newcomer")
    assert (second.texts("//h1"), second.notice) == (
        ["Question 1 of 1"],
        f"Recorded: Bir Bosse is not {BOSE}.",
    )
    undone = second.press(f"Yes, this is {AMES} [101]").press("Undo")
    assert undone.texts("//h1") == ["Question 1 of 1"]
    assert undone.press("Undo").texts("//h1") == ["Question 1 of 2"]


def test_an_answer_that_needs_a_value_has_a_field(new_club, desk):
    club = new_club()
    club.games("open.csv", [(AMES, BOSE, "2-7"), (CRUZ, DAHL, 1)])
    home = desk(club.folder).press("It was played on this day", value="2026-01-10")
    assert (home.texts("//h1"), home.texts("//td[@class='marked']")) == (["Error 1 of 1"], ["2-7"])
    assert "no open questions" in home.press(f"{AMES} had this result against {BOSE}", value="draw").text
    assert club.ratings()[AMES] == 1997


def test_a_question_that_a_command_has_answered_is_not_answered_again(club, desk):
    club.games("2026-02-20.csv", [(AMES, EGAN, 1)], remark=["friendly"])
    home = desk(club.folder)
    club("answer", f"{home.value('question')}={home.value('answer')}")
    assert home.press("Rate what is in doubt").is_refusal
    assert len(Book(club.folder).log()) == 1


def test_a_fault_far_down_is_shown_under_the_header(new_club, desk):
    club = new_club()
    club.games(EVENT, [(CRUZ, DAHL, 1)] * 9 + [(AMES, BOSE, "2-7")], round=range(1, 11))
    assert desk(club.folder).texts("//table[@class='excerpt']//th[@scope='row']") == ["1", "9", "10", "11"]


def test_a_book_that_cannot_be_read_shows_why(club, desk):
    club.setting("period", '"fortnight"')
    home = desk(club.folder)
    assert "period cannot be 'fortnight'" in home.text
    assert "period cannot be 'fortnight'" in home.follow("Players").text
