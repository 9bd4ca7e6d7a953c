import pytest

from batch.model.replies import Replies
from tests.readers.reading import Read
from tests.readers.test_questions import answered
from tests.readers.workbooks import xlsx

HEADER = "White,Black,Result"
GAMES = ["Ames,Bose,1-0", "Cole,Ames,0-1", "Bose,Cole,½-½"]
PLAYED = [("Ames", "Bose", 1), ("Bose", "Cole", 0.5), ("Cole", "Ames", 0)]
BY_PLAYER = {name: [game for game in GAMES if name in game] for name in ("Ames", "Bose", "Cole")}


def blocks(lists):
    return "\n".join(row for name, games in lists.items() for row in (name, HEADER, *games, "")).encode()


def sheets(lists):
    return xlsx({name: [row.split(",") for row in (HEADER, *games)] for name, games in lists.items()})


@pytest.mark.parametrize(
    "content",
    [blocks({"This week": GAMES[1:], "All results": GAMES}), blocks(BY_PLAYER), sheets(BY_PLAYER)],
    ids=["a part", "a block for each", "a sheet for each"],
)
def test_games_in_two_lists_are_asked_about_and_then_count_once(content):
    assert [code for code, _ in Read(content).questions] == ["repeated-row"]
    assert sorted(answered(content, Replies(guesses=True)).played) == PLAYED


@pytest.mark.parametrize(
    "lists",
    [
        {"Week 1": GAMES[1:], "Week 2": GAMES},
        {"First leg": GAMES[:2], "Second leg": ["Bose,Ames,0-1", "Ames,Cole,1-0"]},
        {"Cup": GAMES[:1], "League": GAMES},
        {"Cup": GAMES[:2], "League": GAMES[1:]},
    ],
)
def test_games_that_may_well_come_again_are_no_question(lists):
    assert Read(blocks(lists)).doubts == []
