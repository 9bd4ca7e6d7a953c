"""When an event under a new name and date is one that was published in January."""

from string import ascii_lowercase

import pytest
from batch.book.replay.opening import open_plan

from batch.book.folder.settings import BookFolder
from batch.model.days import Period


def games(size):
    return [(f"Will {letter * 4}", f"Beth {letter * 5}", 1) for letter in ascii_lowercase[:size]]


def with_other_results(played, changed):
    return [(white, black, 0) for white, black, _ in played[:changed]] + played[changed:]


@pytest.mark.parametrize(
    ("published", "present", "held"),
    [
        pytest.param(games(3), games(3), 3, id="three games are enough"),
        pytest.param(games(2), games(2), 0, id="two may be another evening's"),
        pytest.param(games(8), games(4), 4, id="half of the games are found"),
        pytest.param(games(21), games(10), 0, id="fewer than half are found"),
    ],
)
def test_an_event_is_followed_to_another_name_and_date(new_club, published, present, held):
    club = new_club()
    club.games("2026-01-10.csv", published)
    club("publish", "2026-01")
    club.remove("2026-01-10.csv")
    club.games("2026-02-10.csv", present)
    assert games_in_january(club) == held


@pytest.mark.parametrize(("size", "held"), [(8, 8), (7, 0)])
def test_three_quarters_of_the_common_pairings_must_agree(new_club, size, held):
    club = new_club()
    club.games("2026-01-10.csv", games(size))
    club("publish", "2026-01")
    club.remove("2026-01-10.csv")
    club.games("2026-02-10.csv", with_other_results(games(size), 2))
    assert games_in_january(club) == held


def games_in_january(club):
    plan = open_plan(BookFolder.open(club.folder), read_only=True)
    return len(plan.rows_of(Period.parse("2026-01")))
