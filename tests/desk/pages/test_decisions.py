import pytest

from batch.book.api import Book
from batch.book.folder import settings
from tests.book.club import AMES, DAHL, FEBRUARY, GRAY, JANUARY

EVENT = "2026-01-10.csv"


@pytest.mark.parametrize(
    ("title", "typed", "command"),
    [
        ("Add a member", {"player": "Zia Zorn", "has__rating": 1650}, ["add", "Zia Zorn", "rating=1650"]),
        (
            "Record that a member has left",
            {"player": AMES, "period": "2026-03"},
            ["leave", AMES, "--period=2026-03"],
        ),
        ("Leave an event out", {"event": EVENT}, ["void", EVENT]),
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
    home = form.press("Record it", reason="=Why, not", **typed)
    assert home.notice.startswith("Recorded: ")
    home.follow("Decisions").press("Undo decision 1", reason="A slip")
    assert club.contents()["decisions.csv"] == twin.contents()["decisions.csv"]


def test_a_refused_decision_keeps_what_was_typed(club, desk):
    form = desk(club.folder).follow("Decisions").follow("Make two players one")
    refused = form.press("Record it", player="Nobody", other=DAHL, reason="Told so")
    assert (refused.is_refusal, len(Book(club.folder).log())) == (True, 0)
    refused.press("Record it", player=GRAY)
    assert Book(club.folder).log().reason.tolist() == ["Told so"]


def test_a_command_beside_it_loses_nothing(club, desk, monkeypatch):
    monkeypatch.setattr(settings, "LOCK_WAIT", 0)
    form = desk(club.folder).follow("Decisions").follow("Leave an event out")
    club("set", AMES, "k=40")
    with settings.BookFolder.open(club.folder).locked():
        refused = form.press("Record it", event=EVENT)
    assert "Another elobatch command is writing" in refused.notice
    refused.press("Record it")
    assert Book(club.folder).log().action.tolist() == ["set", "void"]
