"""Events of different days are asked about only where they may well be one."""

import numpy as np
import pytest

from batch.book.desk_api import DeskBook, Overview
from batch.repeats.kinship import chance_of_each_again
from tests.repeats.games import HEADER, NAMES, corrected, draws, favourites_win, found, games_by_answer

GAMES = favourites_win(7)
ASKED = ["question same-games"]


def test_how_likely_each_kind_of_result_is_to_come_again():
    # Player 0 wins three times, and 1 and 2 draw.
    player = np.array([[0, 0, 1, 0], [1, 2, 2, 3]])
    points = np.array([[1, 1, 0.5, 1], [0, 0, 0.5, 0]])
    assert chance_of_each_again(player, points).tolist() == pytest.approx([0.75, 0.75, 1 / 3, 0.75])


def a_week_apart(write, rows):
    return found([write("open-2026-03-01.csv", HEADER, *rows), write("cup-2026-03-08.csv", HEADER, *rows)])


@pytest.mark.parametrize(("games", "expected"), [(5, []), (6, ASKED)])
def test_draws_that_all_come_again(write, games, expected):
    """A third to the power of 5 is 0.0041, and of 6 0.0014."""
    assert a_week_apart(write, draws(games)) == expected


@pytest.mark.parametrize(("games", "expected"), [(20, []), (21, ASKED)])
def test_favourites_may_well_win_again(write, games, expected):
    """0.75 to the power of 20 is 0.0032, and of 21 0.0024."""
    rows = [f"The Master,Pupil {game},1-0" for game in range(games)]
    assert a_week_apart(write, rows) == expected


@pytest.mark.parametrize(("players", "expected"), [(5, []), (6, ASKED)])
def test_two_rounds_that_are_paired_alike(write, players, expected):
    ring = [f"{NAMES[at]},{NAMES[(at + 1) % players]},½" for at in range(players)]
    paths = (
        write("open-2026-03-01.csv", HEADER, *ring),
        write("cup-2026-03-08.csv", HEADER, *corrected(ring, 1)),
    )
    assert found(paths) == expected


@pytest.mark.parametrize(("day", "expected"), [("03-01", ASKED), ("02-28", [])])
def test_a_month_in_a_name_stands_for_all_its_days(write, day, expected):
    paths = [write(name, HEADER, *draws(4)) for name in ("cup-2026-03.csv", f"open-2026-{day}.csv")]
    assert found(paths) == expected


def test_a_day_and_a_month_that_changed_places(write):
    paths = [write(name, HEADER, *draws(3)) for name in ("a-2026-03-04.csv", "b-2026-04-03.csv")]
    assert found(paths) == ASKED


def test_short_files_of_two_days_may_have_the_same_pairings(write):
    first = write("a-2026-03-01.csv", HEADER, "Ames,Bose,1-0")
    assert found([first, write("b-2026-03-08.csv", HEADER, "Ames,Bose,0-1")]) == []


@pytest.mark.parametrize(
    "titles",
    [
        ("Friday Blitz", "Friday Blitz"),
        ("Club Championship after round 2", "Club Championship, final standings"),
        ("Vereinsmeisterschaft Zwischenstand Januar", "Vereinsmeisterschaft Endstand"),
    ],
)
def test_a_file_that_may_have_grown(write, titles):
    first = write("2026-01-30.csv", titles[0], HEADER, *GAMES[:8])
    second = write("2026-02-27.csv", titles[1], HEADER, *GAMES[:12])
    assert games_by_answer([first, second]) == {"continues": 12, "another": 20}
    assert games_by_answer([first, second], period="2026-02") == {"continues": 4, "another": 12}


@pytest.mark.parametrize(("games", "expected"), [(4, []), (5, ASKED)])
def test_a_longer_file_that_corrects_one_game(write, games, expected):
    first = write("2026-01-30.csv", HEADER, *draws(games))
    assert found([first, write("2026-02-27.csv", HEADER, *corrected(draws(10), 1))]) == expected


def test_a_list_of_fixtures_gains_its_results_in_any_order(write):
    early = [row if number % 2 else row.replace("1-0", "") for number, row in enumerate(GAMES[:8])]
    paths = write("2026-01-30.csv", HEADER, *early), write("2026-02-27.csv", HEADER, *GAMES[:8])
    assert games_by_answer(paths) == {"continues": 8, "another": 12}


def test_a_book_that_is_kept_open_asks_once_a_series_has_lost_its_other_evenings(new_club):
    club = new_club()
    for day, rows in (("05", GAMES[10:12]), ("12", GAMES[12:14]), ("19", GAMES[:4]), ("26", GAMES[:6])):
        club.file(f"league-2026-01-{day}.csv", HEADER, *rows)
    kept_open = DeskBook(club.folder)

    def codes():
        return [finding.code for finding in Overview(kept_open.plan()).findings]

    assert "same-games" not in codes()
    club.remove("league-2026-01-05.csv")
    assert "same-games" in codes()
