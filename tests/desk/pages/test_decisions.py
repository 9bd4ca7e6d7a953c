import pytest

from batch.book.api import Book
from batch.book.folder import settings
from tests.book.club import AMES, BOSE, CRUZ, DAHL, EGAN, FEBRUARY, GRAY, JANUARY

EVENT = "2026-01-10.csv"


@pytest.mark.parametrize(
    ("title", "typed", "command"),
    [
        (
            "Correct a result",
            {"event": EVENT, "player": AMES, "other": BOSE, "value": "forfeit win"},
            ["correct", EVENT, AMES, BOSE, "+/-"],
        ),
        ("Leave an event out", {"event": "2026-02*"}, ["void", "2026-02*"]),
        ("Give an event its date", {"event": EVENT, "value": "2026-02-01"}, ["date", EVENT, "2026-02-01"]),
        ("Make two players one", {"player": GRAY, "other": DAHL}, ["merge", GRAY, DAHL]),
        ("Keep two players apart", {"player": GRAY, "other": DAHL}, ["separate", GRAY, DAHL]),
        ("Change a player's details", {"player": AMES, "column": "k", "value": 40}, ["set", AMES, "k=40"]),
        (
            "Add or take rating points",
            {"player": AMES, "value": -25, "period": "2026-01"},
            ["adjust", AMES, "-25", "--period", "2026-01"],
        ),
    ],
)
def test_each_decision_and_its_undoing_are_logged_as_by_the_commands(
    club, new_club, desk, title, typed, command
):
    twin = new_club(folder="twin")
    twin.games(EVENT, JANUARY)
    twin.games("2026-02-10.csv", FEBRUARY)
    twin(*command, "--reason", "=Why, not")
    twin("undo", "--reason", "A slip")
    form = desk(club.folder).follow("Decisions").follow(title)
    home = form.press("Record the decision", reason="=Why, not", **typed)
    assert "Recorded as decision 1" in home.text
    home.follow("Decisions").press("Undo decision 1", reason="A slip")
    assert club.contents()["decisions.csv"] == twin.contents()["decisions.csv"]


def test_like_names_stand_side_by_side(new_club, desk):
    players = [("name", "rating", "club"), ("Sam Thackeray", 1700, "Harbour"), (AMES, 1700, "")]
    club = new_club(players=players)
    club.games(EVENT, [("Sam Thackery", AMES, 1)], white_club=["Hill"])
    home = desk(club.folder)
    cells = home.texts("//table[@class='people']//td")
    assert cells == ["1515, not on the opening list", "1700", "Hill", "Harbour", "2026-01-10", "none yet"]
    assert "no open questions" in home.press("No, Sam Thackery is a newcomer").text


def test_an_error_leads_to_the_form_that_settles_it(new_club, desk):
    club = new_club()
    club.games("open.csv", [(AMES, BOSE, "2-7"), (CRUZ, DAHL, 1)])
    home = desk(club.folder).press("It was played on this day", value="2026-01-10")
    assert home.texts("//td[@class='marked']") == ["2-7"]
    assert "Publish" not in home.texts("//a")
    home = home.press(f"{AMES} had this result against {BOSE}", value="draw")
    assert "no open questions" in home.text
    assert club.ratings()[AMES] == 1997


def test_a_question_is_answered_by_a_button(club, desk):
    club.games("2026-02-20.csv", [(AMES, EGAN, 1)], remark=["friendly"])
    assert "no open questions" in desk(club.folder).press("Rate what is in doubt").text


def test_a_refused_decision_keeps_what_was_typed(club, desk):
    form = desk(club.folder).follow("Decisions").follow("Make two players one")
    refused = form.press("Record the decision", player="Nobody", other=DAHL, reason="Told so")
    assert (refused.status, len(Book(club.folder).log())) == (422, 0)
    refused.press("Record the decision", player=GRAY)
    assert Book(club.folder).log().reason.tolist() == ["Told so"]


def test_a_command_beside_it_loses_nothing(club, desk, monkeypatch):
    monkeypatch.setattr(settings, "LOCK_WAIT", 0)
    form = desk(club.folder).follow("Decisions").follow("Leave an event out")
    club("set", AMES, "k=40")
    with settings.BookFolder.open(club.folder).locked():
        refused = form.press("Record the decision", event=EVENT)
    assert "Another elobatch command is writing" in refused.text
    refused.press("Record the decision")
    assert Book(club.folder).log().action.tolist() == ["set", "void"]


def test_namesakes_stand_side_by_side_even_while_another_file_has_an_error(new_club, desk):
    club = new_club()
    games = [("Jo Smith", AMES, 1), ("Jo Smith", BOSE, 0)]
    club.games(EVENT, games, section=["Open", "Minor"], white_rating=[2100, 1100])
    club.games("2026-02-11.csv", [(CRUZ, DAHL, "2-7")])
    cells = desk(club.folder).texts("//table[@class='people']//td")
    assert sorted(cells[-2:]) == ["2026-01-10, Minor", "2026-01-10, Open"]
