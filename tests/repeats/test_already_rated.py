import pytest

import batch
from tests.repeats.games import ALL_PLAY_ALL, HEADER, draws, found, games_by_answer


@pytest.mark.parametrize("name", ["open.csv", "2026-03-01.csv"])
def test_an_event_that_the_list_holds(write, name):
    event = write(name, HEADER, *ALL_PLAY_ALL[:3])
    after = batch.rate(event).ratings
    assert found(write(f"again/{name}", HEADER, *ALL_PLAY_ALL[2::-1]), after) == ["error already-rated"]


def test_the_same_results_on_a_later_day_are_another_event(write):
    after = batch.rate(write("2026-03-08.csv", HEADER, *ALL_PLAY_ALL[:3])).ratings
    assert found(write("2026-03-09.csv", HEADER, *ALL_PLAY_ALL[:3]), after) == []
    part = write("b/2026-03-08.csv", HEADER, *ALL_PLAY_ALL[:2])
    assert games_by_answer(part, after) == {"rated": 0, "new": 2}


@pytest.mark.parametrize(
    ("before", "rated", "now", "rows", "expected"),
    [
        ("games.csv", 6, "games.csv", ALL_PLAY_ALL[:9], {"rated": 3, "new": 9}),
        ("games.csv", 6, "games.csv", ALL_PLAY_ALL[8::-1], {"rated": 3, "new": 9}),
        ("games.csv", 2, "games.csv", ALL_PLAY_ALL[:9], {"rated": 7, "new": 9}),
        ("games.csv", 6, "games.csv", ALL_PLAY_ALL[6:], {"rated": 0, "new": 15}),
        ("2026-03-01.csv", 12, "2026-03-08.csv", ALL_PLAY_ALL, {"rated": 9, "new": 21}),
        ("2026-03-01.csv", 3, "2026-03-08.csv", ALL_PLAY_ALL, {None: 21}),
    ],
)
def test_a_file_that_has_grown_since_it_was_rated(write, before, rated, now, rows, expected):
    after = batch.rate(write(before, HEADER, *ALL_PLAY_ALL[:rated])).ratings
    assert games_by_answer(write(now, HEADER, *rows), after) == expected


def test_an_undated_event_behind_the_latest_is_not_rated_again_in_silence(write):
    first = write("a.csv", HEADER, "Ames,Bose,1-0")
    second = write("b.csv", HEADER, "Ames,Bose,½", "Bose,Ames,½")
    assert found(first, batch.rate([first, second], guess=True).ratings) == ["question already-rated"]


def test_an_event_from_two_lists_ago_is_not_rated_again(write):
    january = write("2026-01-10.csv", HEADER, *ALL_PLAY_ALL[:6])
    february = write("2026-02-10.csv", HEADER, *draws(15))
    after = batch.rate(february, batch.rate(january).ratings).ratings
    assert found(january, after) == ["question already-rated"]
    with pytest.raises(batch.InputError):
        batch.rate(january, after, guess=True)


@pytest.mark.parametrize(("games", "expected"), [(5, []), (6, ["question already-rated"])])
def test_an_event_that_chance_cannot_explain_is_known_under_a_later_date(write, games, expected):
    after = batch.rate(write("2026-03-01.csv", HEADER, *draws(games))).ratings
    assert found(write("2026-03-08.csv", HEADER, *draws(games)), after) == expected
