import pytest

import batch
from tests.repeats.games import ALL_PLAY_ALL, HEADER, draws, found


@pytest.mark.parametrize("name", ["open.csv", "2026-03-01.csv"])
def test_an_event_that_the_list_holds(write, name):
    event = write(name, HEADER, *ALL_PLAY_ALL[:3])
    after = batch.rate(event).ratings
    assert found(write(f"again/{name}", HEADER, *ALL_PLAY_ALL[2::-1]), after) == ["error already-rated"]


def test_the_same_results_on_a_later_day_are_another_event(write):
    after = batch.rate(write("2026-03-08.csv", HEADER, *ALL_PLAY_ALL[:3])).ratings
    assert found(write("2026-03-09.csv", HEADER, *ALL_PLAY_ALL[:3]), after) == []
    assert found(write("b/2026-03-08.csv", HEADER, *ALL_PLAY_ALL[:2]), after) == [
        "warning before-last-played"
    ]


@pytest.mark.parametrize(
    ("before", "rated", "now", "rows", "expected"),
    [
        ("games.csv", 6, "games.csv", ALL_PLAY_ALL[:9], ["error already-rated"]),
        ("games.csv", 6, "games.csv", ALL_PLAY_ALL[8::-1], ["error already-rated"]),
        ("games.csv", 2, "games.csv", ALL_PLAY_ALL[:9], ["warning already-rated"]),
        ("games.csv", 6, "games.csv", ALL_PLAY_ALL[6:], ["warning undated"]),
        ("2026-03-01.csv", 12, "2026-03-08.csv", ALL_PLAY_ALL, ["error already-rated"]),
        ("2026-03-01.csv", 3, "2026-03-08.csv", ALL_PLAY_ALL, []),
    ],
)
def test_a_file_that_has_grown_since_it_was_rated(write, before, rated, now, rows, expected):
    after = batch.rate(write(before, HEADER, *ALL_PLAY_ALL[:rated])).ratings
    assert found(write(now, HEADER, *rows), after) == expected


def test_an_undated_event_behind_the_latest_is_not_rated_again_in_silence(write):
    first, second = write("a.csv", HEADER, "Ames,Bose,1-0"), write("b.csv", HEADER, *["Ames,Bose,½"] * 2)
    assert found(first, batch.rate([first, second]).ratings) == ["warning undated"]


@pytest.mark.parametrize(("rated", "level"), [(4, "warning"), (5, "error")])
def test_from_five_games_a_part_that_is_rated_is_an_error(write, rated, level):
    after = batch.rate(write("games.csv", HEADER, *draws(rated))).ratings
    assert found(write("games.csv", HEADER, *draws(9)), after) == [f"{level} already-rated"]


@pytest.mark.parametrize(("games", "expected"), [(19, []), (20, ["error already-rated"])])
def test_from_twenty_games_an_event_is_known_under_a_later_date(write, games, expected):
    after = batch.rate(write("2026-03-01.csv", HEADER, *draws(games))).ratings
    assert found(write("2026-03-08.csv", HEADER, *draws(games)), after) == expected
