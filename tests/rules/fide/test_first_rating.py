import csv
from pathlib import Path

import pytest

from batch.model.players import parse_pool, pool_text
from tests.rules.periods import Game, after, against, rate


def newcomer(results, day="2026-03-14", pool=""):
    return against("fide", {"pool": parse_pool(pool)}, results, day)


@pytest.mark.parametrize(("games", "rating"), [(4, None), (5, 1800)])
def test_five_games_against_rated_opponents_are_needed(games, rating):
    assert after(newcomer([(1800, 0.5)] * games + [(None, 1)])) == rating


@pytest.mark.parametrize(
    ("day", "scores", "rating"),
    [
        ("2024-03-01", [1, 1, 1, 1, 0], 1657 + 158),  # (8000 + 3600) / 7, and 5/7 is 71%
        ("2024-02-29", [1, 1, 1, 1, 0], 1600 + 3 * 20),
        ("2024-02-29", [1, 1, 0.5, 0, 0], 1600),
        ("2024-02-29", [1, 0, 0, 0, 0], 1600 - 240),
    ],
)
def test_the_formula_of_the_time(day, scores, rating):
    assert after(newcomer([(1600, score) for score in scores], day)) == rating


def test_an_events_average_is_rounded_first_and_a_half_goes_up():
    # 1605.5 becomes 1606: (6 x 1606 + 3600) / 8 is 1654.5. The exact sum would give 1654.125.
    assert after(newcomer([(1605, 0.5), (1606, 0.5)] * 3)) == 1655


# With eight draws, Ru is (8 x average + 3600) / 10. With a score of 25%, it is 149 less.
@pytest.mark.parametrize(
    ("average", "other", "rating"),
    [
        (2299, 0.5, 2199),
        (2300, 0.5, 2200),
        (2301, 0.5, 2200),
        (2600, 0.5, 2200),
        (1486, 0, 1400),
        (1485, 0, None),
    ],
)
def test_the_ceiling_and_the_lowest_rating(average, other, rating):
    assert after(newcomer([(average, 0.5), (average, other)] * 4)) == rating


def test_games_that_give_too_low_a_rating_stay_in_the_pool():
    assert pool_text(after(newcomer([(1400, 0.5)] + [(1400, 0)] * 4), "pool")) == "2026-03: 0.5/5 v 1400"


def test_a_first_event_with_no_points_is_thrown_away():
    rated = newcomer([(2200, 0)] * 5)
    assert (after(rated), after(rated, "pool")) == (None, ())


@pytest.mark.parametrize(("scores", "rating"), [((0, 0.5), 1800), ((0.5, 0), 1800 - 158)])
def test_only_a_first_event_with_no_points_is_thrown_away(scores, rating):
    games = [Game(0, 1, score, event) for event, score in enumerate(scores) for _ in range(5)]
    assert after(rate("fide", [{}, {"rating": 1800}], games)) == rating  # 3.5/12 is 29%


@pytest.mark.parametrize(
    ("month", "rating", "pool"), [("2024-02", 1800, ""), ("2024-01", None, "2026-03: 1/2 v 1800")]
)
def test_the_window_of_26_months(month, rating, pool):
    rated = newcomer([(1800, 0.5)] * 2, pool=f"{month}: 1.5/3 v 1800")
    assert (after(rated), pool_text(after(rated, "pool"))) == (rating, pool)


@pytest.mark.parametrize("text", ["", "2026-01: 1.5/3 v 1650", "undated: 0/1 v 2000; 2026-12: 10/11 v 1400"])
def test_a_pool_reads_back(text):
    assert pool_text(parse_pool(text)) == text


@pytest.mark.parametrize(
    "text", ["3 games", "2026-13: 1/3 v 1650", "2026-01: 4/3 v 1650", "2026-01: 0/0 v 1650"]
)
def test_what_is_not_a_pool(text):
    assert parse_pool(text) is None


def test_three_games_in_each_of_two_months(elobatch, write):
    write("list.csv", "name,rating", "Ada Ames,1700", "Bo Bose,1650", "Cy Cole,1901")
    header = "date,white,black,result"
    for month, results in (("01", ["1-0", "1/2-1/2", "0-1"]), ("02", ["1-0", "1-0", "1/2-1/2"])):
        pairs = zip(["Ada Ames", "Bo Bose", "Cy Cole"], results, strict=True)
        write(f"{month}.csv", header, *(f"2026-{month}-10,Nia New,{name},{result}" for name, result in pairs))

    def run(month, ratings):
        elobatch(
            "rate", f"{month}.csv", "--ratings", ratings, "--rules", "fide", "--out", month, "--write", "csv"
        )
        with Path(month, "ratings.csv").open(encoding="utf-8-sig", newline="") as file:
            row = next(row for row in csv.DictReader(file) if row["name"] == "Nia New")
        return [row[name] for name in ("rating", "games", "k", "pool")]

    assert run("01", "list.csv") == ["", "0", "", "2026-01: 1.5/3 v 1750"]
    # (6 x 1750 + 3600) / 8 is 1762.5, and 5/8 is 63%, which adds 95.
    assert run("02", "01/ratings.csv") == ["1858", "6", "40", ""]
