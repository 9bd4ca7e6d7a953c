from datetime import date

import pytest

from batch.rules.load import load_rules
from tests.rules.periods import after, against, rate

ADULT, JUNIOR = date(1980, 5, 5), date(2008, 5, 5)


@pytest.mark.parametrize(
    ("player", "k"),
    [
        ({"rating": 2399}, 20),
        ({"rating": 2400}, 10),
        ({"rating": 2200, "peak": 2399}, 20),
        ({"rating": 2200, "peak": 2400, "games": 10}, 10),
        ({"rating": 2000, "games": 29}, 40),
        ({"rating": 2000, "games": 30}, 20),
        ({"rating": 2299, "born": JUNIOR}, 40),
        ({"rating": 2300, "born": JUNIOR}, 20),
        ({"rating": 2250, "peak": 2300, "born": JUNIOR}, 20),
        ({"rating": 2350, "games": 29, "born": JUNIOR}, 40),
        ({"rating": 2450, "k": 20}, 20),
    ],
)
def test_k(player, k):
    assert against("fide", player, [(player["rating"], 1)]).change[0] == k / 2


@pytest.mark.parametrize(
    ("born", "start", "end", "k"),
    [
        ("2007-05-05", "2025-12-31", "2025-12-31", 40),
        ("2007-05-05", "2026-01-01", "2026-01-01", 20),
        ("2007-05-05", "2025-12-28", "2026-01-05", 40),  # the list of the event's start
        ("2007-05-05", "2025-09-01", "2026-01-05", 20),  # a long event goes month by month
        ("2003-05-05", "2021-05-04", "2021-05-04", 40),
        ("2003-05-05", "2021-05-05", "2021-05-05", 20),
        ("2004-05-05", "2022-05-05", "2022-05-05", 40),
    ],
)
def test_when_a_junior_ages_out(born, start, end, k):
    assert (
        against("fide", {"rating": 2000, "born": date.fromisoformat(born)}, [(2000, 1)], start, end).k[0] == k
    )


@pytest.mark.parametrize(("day", "k"), [("2022-09-30", 20), ("2022-10-01", 10)])
def test_rapid_had_one_k_before_october_2022(day, k):
    assert against("fide-rapid", 2500, [(2500, 1)], day).k[0] == k


@pytest.mark.parametrize(
    ("k", "games", "used"),
    [(40, 17, 40), (40, 18, 38), (20, 35, 20), (20, 36, 19), (20, 39, 17), (10, 70, 10), (10, 71, 9)],
)
def test_k_times_games_is_at_most_700_and_the_cap_is_not_stored(k, games, used):
    results = [(2000, 1), *[(2000, 0.5)] * (games - 1), (None, 1)]
    rated = against("fide", {"rating": 2000, "k": k}, results)
    assert (rated.change[0], after(rated, "k")) == (used / 2, k)


def test_one_k_for_everybody_is_not_stored():
    rated = against(load_rules("fide", k=32), {"rating": 2000, "k": 20}, [(2000, 1)])
    assert (after(rated), after(rated, "k")) == (2016, 20)


@pytest.mark.parametrize(
    ("player", "day", "k"),
    [
        ({"rating": 2389, "k": 20}, "2026-03-14", 20),
        ({"rating": 2390, "k": 20}, "2026-03-14", 10),
        ({"rating": 2200, "k": 10}, "2026-03-14", 10),
        ({"rating": 2200, "k": 20, "born": JUNIOR}, "2026-03-14", 20),
        ({"rating": 1800, "k": 40, "games": 28}, "2026-03-14", 40),
        ({"rating": 1800, "k": 40, "games": 29}, "2026-03-14", 20),
        ({"rating": 1800, "k": 40, "games": 29, "born": JUNIOR}, "2026-03-14", 40),
        ({"rating": 2279, "k": 40, "born": JUNIOR}, "2026-03-14", 40),
        ({"rating": 2280, "k": 40, "born": JUNIOR}, "2026-03-14", 20),
        ({"rating": 2280, "k": 40}, "2026-03-14", 20),
        ({"rating": 1800, "k": 40, "born": JUNIOR}, "2026-11-30", 40),
        ({"rating": 1800, "k": 40, "born": JUNIOR}, "2026-12-01", 20),
        ({"rating": 1800, "k": 40, "born": JUNIOR, "games": 10}, "2026-12-01", 40),
        # The reason for each of these is one that the list does not show.
        ({"rating": 1800, "k": 40}, "2026-03-14", 40),
        ({"rating": 1800, "k": 40, "games": 200}, "2026-03-14", 40),
        ({"rating": 1800, "k": 40, "born": ADULT}, "2026-03-14", 40),
        ({"rating": 1800, "k": 40, "born": JUNIOR}, "2027-03-14", 40),
        # With no k on the list, the derived one is written.
        ({"rating": 1800}, "2026-03-14", 20),
        ({"rating": 1800, "games": 5}, "2026-03-14", 40),
    ],
)
def test_k_moves_on_to_the_next_list_after_a_win(player, day, k):
    assert after(against("fide", player, [(player["rating"], 1)], day), "k") == k


def test_an_idle_junior_ages_out_too():
    assert after(rate("fide", [{"rating": 1800, "k": 40, "born": JUNIOR}], [], date(2026, 12, 31)), "k") == 20
