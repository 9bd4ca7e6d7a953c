"""Which files are versions of one event, and which are evenings that happened to go alike."""

from itertools import combinations

import pytest

import batch
from tests.repeats.games import HEADER, NAMES, corrected, draws, found


@pytest.fixture
def book(tmp_path, write):
    """Takes each file's lines by its date. Gives the number of games rated, and the questions' codes."""

    def run(files):
        made = batch.Book.create(tmp_path / "club").book
        for day, lines in files.items():
            write(f"club/events/{day}.csv", *lines)
        asked = [finding.code for finding in made.survey().findings if finding.is_question]
        return made.history()["games"].sum() // 2, [code for code in asked if code != "nobody-rated"]

    return run


def favourites_win(players):
    return [f"{white},{black},1-0" for white, black in combinations(NAMES[:players], 2)]


GAMES = favourites_win(7)


@pytest.mark.parametrize("title", ["Friday Blitz", "Blitzabend", "Club night", "Soirée rapide"])
def test_an_evening_that_holds_an_earlier_one_loses_no_game(book, title):
    files = {"2026-01-02": [title, HEADER, *GAMES[:4]], "2026-02-06": [title, HEADER, *GAMES[:6]]}
    assert book(files) == (10, ["maybe-resent"])


def test_a_file_named_as_an_evening_that_grows_twice_is_one_event(book):
    files = {f"2026-0{month}-02": ["Rapid", HEADER, *GAMES[: 4 * month]] for month in (1, 2, 3)}
    assert book(files) == (12, ["superseded"])


@pytest.mark.parametrize(
    "titles",
    [
        ("Blitz League", "Blitz League"),
        ("Club Championship after round 2", "Club Championship, final standings"),
        ("Vereinsmeisterschaft Zwischenstand Januar", "Vereinsmeisterschaft Endstand"),
    ],
)
def test_a_league_counts_once_whatever_its_title_says_of_the_stage(book, titles):
    files = {"2026-01-30": [titles[0], HEADER, *GAMES[:8]], "2026-02-27": [titles[1], HEADER, *GAMES[:12]]}
    assert book(files) == (12, [])


@pytest.mark.parametrize(("games", "expected"), [(2, []), (3, ["maybe-resent"])])
def test_three_games_under_a_new_title_are_a_question(book, games, expected):
    files = {
        "2026-01-30": ["Winter", HEADER, *GAMES[:games]],
        "2026-02-27": ["Smith Shield", HEADER, *GAMES[:6]],
    }
    assert book(files) == (games + 6, expected)


@pytest.mark.parametrize(("players", "rated"), [(3, 7), (4, 16)])
def test_four_players_who_have_all_met_have_finished_their_event(book, players, rated):
    first = favourites_win(players)
    more = [f"{name},Kerr,1-0" for name in NAMES[:4]]
    assert book({"2026-01-02": [HEADER, *first], "2026-02-06": [HEADER, *first, *more]})[0] == rated


def test_a_league_whose_list_passes_through_such_a_table_counts_once(book):
    games = [*favourites_win(4), *(f"{name},Kerr,1-0" for name in NAMES[:4])]
    files = {f"2026-0{month}-28": [HEADER, *games[: 2 * month]] for month in range(1, 6)}
    assert book(files) == (10, [])


def test_a_season_that_ends_as_the_last_one_did_is_rated_too(book):
    games = favourites_win(4)
    files = {
        f"{year}-0{month}-28": ["League", HEADER, *games[: 2 * month]]
        for year in (2025, 2026)
        for month in (1, 2, 3)
    }
    assert book(files)[0] == 12


def test_a_night_that_goes_as_the_league_sent_that_day_is_rated_too(book):
    games = favourites_win(4)
    files = {f"2026-01-30 {title}": [title, HEADER, *games] for title in ("League", "Friday Blitz")}
    assert book(files) == (12, ["sent-twice"])


def test_a_league_is_followed_past_any_number_of_nights_with_its_games(book):
    files = {f"2026-01-{day}": ["Blitz", HEADER, *GAMES[:3]] for day in range(10, 22)}
    files |= {"2026-01-02": ["League", HEADER, *GAMES[:3]], "2026-02-27": ["League", HEADER, *GAMES[:5]]}
    assert book(files)[0] == 12 * 3 + 5


def test_a_list_that_has_earlier_games_in_another_order_is_a_question(book):
    files = {"2026-01-02": [HEADER, *GAMES[:3]], "2026-02-06": [HEADER, *GAMES[4::-2], GAMES[1], GAMES[5]]}
    assert book(files) == (8, ["maybe-resent"])


def test_a_list_of_fixtures_gains_its_results_in_any_order(book):
    early = [row if number % 2 else row.replace("1-0", "") for number, row in enumerate(GAMES[:8])]
    assert book({"2026-01-30": [HEADER, *early], "2026-02-27": [HEADER, *GAMES[:8]]}) == (8, ["superseded"])


@pytest.mark.parametrize(("games", "expected"), [(7, (17, ["maybe-resent"])), (8, (10, ["superseded"]))])
def test_from_eight_games_a_longer_file_may_correct_one(book, games, expected):
    files = {"2026-01-30": [HEADER, *draws(games)], "2026-02-27": [HEADER, *corrected(draws(10), 1)]}
    assert book(files) == expected


@pytest.mark.parametrize(("games", "rated"), [(2, 7), (3, 5)])
def test_with_dates_it_may_do_so_from_three(book, games, rated):
    rows = [f"2026-01-{day + 10},{row}" for day, row in enumerate(draws(5))]
    files = {"a": [f"date,{HEADER}", *rows[:games]], "b": [f"date,{HEADER}", *corrected(rows, 1)]}
    assert book(files)[0] == rated


@pytest.mark.parametrize(("games", "changed", "expected"), [(8, 2, ["maybe-resent"]), (11, 3, [])])
def test_three_quarters_of_the_results_alike_are_a_question(book, games, changed, expected):
    longer = corrected(draws(games + 2), changed)
    assert book({"2026-01-30": [HEADER, *draws(games)], "2026-02-27": [HEADER, *longer]})[1] == expected


def test_equal_copies_that_give_way_to_one_file_are_one_question(book):
    sizes = {"2026-01-30": 3, "2026-02-27": 3, "2026-03-27": 6}
    assert book({day: [HEADER, *GAMES[:size]] for day, size in sizes.items()}) == (6, ["superseded"])


@pytest.mark.parametrize(
    ("title", "options", "expected"),
    [
        ("Club Championship", {}, ["warning maybe-resent"]),
        ("Club Championship", {"period": "2026-02"}, ["warning maybe-resent"]),
        ("Club Championship", {"period": "2026-01"}, []),
        ("Friday Blitz", {}, []),
    ],
)
def test_outside_a_book_a_file_that_has_grown_is_a_question(write, title, options, expected):
    first = write("2026-01-30.csv", title, HEADER, *GAMES[:8])
    second = write("2026-02-06.csv", title, HEADER, *GAMES[:12])
    assert found([first, second], **options) == expected
