from itertools import combinations

import pytest

import batch

HEADER = "white,black,result"
NAMES = ["Ames", "Bose", "Cruz", "Dunn", "Eze", "Ferro", "Grün"]
ALL_PLAY_ALL = [f"{a},{b},{('1-0', '0-1', '½')[len(a + b) % 3]}" for a, b in combinations(NAMES, 2)]


def found(*arguments, **options):
    findings = batch.check(*arguments, **options).query("level != 'note' and code != 'nobody-rated'")
    return list(findings.level + " " + findings.code)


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
