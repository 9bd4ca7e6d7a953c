import pytest

import batch
from tests.repeats.games import ALL_PLAY_ALL, HEADER, corrected, draws, found


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("copy-2026-03-01.csv", ALL_PLAY_ALL[:8], ["error sent-twice"]),
        ("undated.csv", ALL_PLAY_ALL[:8], ["error sent-twice"]),
        ("month-2026-03.csv", ALL_PLAY_ALL[:8], ["error sent-twice"]),
        ("half-way.csv", ALL_PLAY_ALL[:4], ["error sent-twice"]),
        ("one-corrected.csv", ["Ames,Bose,1-0", *ALL_PLAY_ALL[1:8]], ["error sent-twice"]),
        ("next-week-2026-03-08.csv", ALL_PLAY_ALL[:8], []),
        ("other-games-2026-03-01.csv", ALL_PLAY_ALL[7:], []),
    ],
)
def test_the_same_games_in_two_files(write, name, rows, expected):
    first = write("open-2026-03-01.csv", HEADER, *ALL_PLAY_ALL[:8])
    assert found([first, write(name, HEADER, *rows)]) == expected


def test_a_large_event_is_known_under_any_date(write):
    paths = [write(f"2026-03-0{day}.csv", HEADER, *ALL_PLAY_ALL) for day in (1, 8)]
    assert found(paths) == ["error sent-twice"]


def test_dated_lists_that_overlap(write):
    rows = [f"2026-03-{day:02},{row}" for day, row in enumerate(ALL_PLAY_ALL, 1)]
    for second, expected in (
        (rows[8:], ["error sent-twice"]),
        (rows[11:], ["warning sent-twice"]),
        (rows[12:], []),
    ):
        paths = write("a.csv", f"date,{HEADER}", *rows[:12]), write("b.csv", f"date,{HEADER}", *second)
        assert found(paths) == expected


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("play-off-2026-03-01.csv", [HEADER, ALL_PLAY_ALL[0]], "warning"),
        ("b-2026-03-01.csv", ["Spring Blitz", HEADER, *ALL_PLAY_ALL[:6]], "warning"),
        ("b-2026-03-01.csv", ["Junior Cup", HEADER, *ALL_PLAY_ALL[:6]], "warning"),
        ("b-2026-03-01.csv", ["Spring Rapid", HEADER, *ALL_PLAY_ALL[:6]], "error"),
        ("b-2026-03-01.csv", ["Spring Rapid", HEADER, ALL_PLAY_ALL[0]], "error"),
        ("b-2026-03-01.csv", [HEADER, *ALL_PLAY_ALL[:6]], "error"),
    ],
)
def test_small_events_of_one_day_may_go_alike(write, name, rows, expected):
    first = write("a-2026-03-01.csv", "Spring Rapid", HEADER, *ALL_PLAY_ALL[:6])
    assert found([first, write(name, *rows)]) == [f"{expected} sent-twice"]


def test_a_play_off_is_rated_beside_its_event(write):
    event = write("open-2026-03-01.csv", HEADER, "Ames,Bose,1-0", "Cruz,Dunn,1-0")
    play_off = write("play-off-2026-03-01.csv", HEADER, "Bose,Ames,0-1")
    # Two wins between equals, at 20 x (1 - 0.5) each.
    assert batch.rate([event, play_off]).changes.set_index("name").new_rating["Ames"] == 1520


def on_one_day(write, first, second):
    return found([write("a-2026-03-01.csv", HEADER, *first), write("b-2026-03-01.csv", HEADER, *second)])


@pytest.mark.parametrize(
    ("games", "changed", "expected"),
    [
        # A copy may have a tenth of its results corrected, and from five games one.
        (20, 2, ["error sent-twice"]),
        (19, 2, ["warning sent-twice"]),
        (5, 1, ["error sent-twice"]),
        # Under five games, the same pairings on one day are a question whatever the results.
        (4, 1, ["warning sent-twice"]),
        (4, 4, ["warning sent-twice"]),
        (5, 5, []),
        # Half of the games alike are a question, from five.
        (12, 6, ["warning sent-twice"]),
        (13, 7, []),
        (8, 3, ["warning sent-twice"]),
        (8, 4, []),
    ],
)
def test_a_copy_with_results_changed(write, games, changed, expected):
    assert on_one_day(write, draws(games), corrected(draws(games), changed)) == expected


@pytest.mark.parametrize(("games", "level"), [(9, "warning"), (10, "error")])
def test_from_ten_games_another_title_makes_no_other_event(write, games, level):
    paths = [write(f"{title}-2026-03-01.csv", title, HEADER, *draws(games)) for title in ("Open", "Cup")]
    assert found(paths) == [f"{level} sent-twice"]


@pytest.mark.parametrize(("games", "level"), [(2, "warning"), (3, "error")])
def test_with_no_dates_it_takes_three_games_to_make_a_copy(write, games, level):
    assert found([write(name, HEADER, *draws(games)) for name in ("a.csv", "b.csv")]) == [
        f"{level} sent-twice"
    ]


def a_week_apart(write, rows):
    return found([write("open-2026-03-01.csv", HEADER, *rows), write("cup-2026-03-08.csv", HEADER, *rows)])


@pytest.mark.parametrize(("games", "expected"), [(19, ["warning maybe-resent"]), (20, ["error sent-twice"])])
def test_a_copy_on_another_day_is_an_error_from_twenty_games(write, games, expected):
    assert a_week_apart(write, draws(games)) == expected


@pytest.mark.parametrize(
    ("games", "masters", "expected"),
    [
        (20, 2, []),
        (21, 3, ["warning sent-twice"]),
        (40, 2, ["warning sent-twice"]),
        (41, 3, ["error sent-twice"]),
    ],
)
def test_favourites_may_well_win_again(write, games, masters, expected):
    """0.75 to the power of 20 is 0.0032, of 21 0.0024, of 40 0.0000101, and of 41 0.0000075."""
    rows = [f"Master {game % masters},Pupil {game // masters},1-0" for game in range(games)]
    assert a_week_apart(write, rows) == expected


@pytest.mark.parametrize(("last_day", "expected"), [(16, ["warning sent-twice"]), (17, [])])
def test_a_game_of_a_club_night_may_go_alike_in_a_league_of_over_fifteen_days(write, last_day, expected):
    league = ["2026-03-01,Ames,Bose,1-0", f"2026-03-{last_day},Cruz,Dunn,1-0"]
    paths = (
        write("league.csv", f"date,{HEADER}", *league),
        write("night-2026-03-01.csv", HEADER, "Ames,Bose,1-0"),
    )
    assert found(paths) == expected


def test_two_long_lists_that_share_a_day(write):
    shared = [f"2026-03-20,{row}" for row in draws(4)]
    autumn = write("autumn.csv", f"date,{HEADER}", "2026-03-01,Ames,Bose,1-0", *shared)
    winter = write("winter.csv", f"date,{HEADER}", *shared, "2026-04-10,Cruz,Dunn,1-0")
    assert "error sent-twice" in found([autumn, winter])


@pytest.mark.parametrize(("day", "expected"), [("03-01", ["error sent-twice"]), ("02-28", [])])
def test_a_month_in_a_name_stands_for_all_its_days(write, day, expected):
    dated = f"open-2026-{day}.csv"
    assert found([write("cup-2026-03.csv", HEADER, *draws(4)), write(dated, HEADER, *draws(4))]) == expected


def test_short_files_of_two_days_may_have_the_same_pairings(write):
    first = write("a-2026-03-01.csv", HEADER, "Ames,Bose,1-0")
    assert found([first, write("b-2026-03-08.csv", HEADER, "Ames,Bose,0-1")]) == []
