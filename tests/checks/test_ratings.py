import pandas as pd
import pytest

import batch

HEADER = "white,black,result"


def warnings(*arguments, **options):
    return batch.check(*arguments, **options).query("level == 'warning'").code.tolist()


def against_equals(write, own, theirs, wins, losses=0, draws=0):
    """Ames plays opponents of one rating, each once."""
    results = ["1-0"] * wins + ["0-1"] * losses + ["½"] * draws
    opponents = [f"Player {number}" for number in range(len(results))]
    listed = write("list.csv", "name,rating", f"Ames,{own}", *(f"{name},{theirs}" for name in opponents))
    rows = (f"Ames,{name},{result}" for name, result in zip(opponents, results, strict=True))
    return warnings(write("event.csv", HEADER, *rows), listed)


@pytest.mark.parametrize(("rating", "expected"), [(195, ["implausible"]), (1950, [])])
def test_a_rating_with_a_digit_missing(write, rating, expected):
    assert against_equals(write, rating, 1900, wins=6) == expected


@pytest.mark.parametrize(("wins", "expected"), [(20, []), (21, ["implausible"])])
def test_a_surprise_is_four_and_a_half_deviations(write, wins, expected):
    """Winning all of n even games is the root of n deviations: 4.47 for 20, and 4.58 for 21."""
    assert against_equals(write, 1500, 1500, wins) == expected


@pytest.mark.parametrize(("rating", "expected"), [(1201, []), (1200, ["implausible"])])
def test_the_performance_must_be_800_points_off(write, rating, expected):
    assert against_equals(write, rating, 2000, wins=20, losses=20) == expected


@pytest.mark.parametrize(("printed", "expected"), [(1600.9, []), (1601, ["rating-differs"])])
def test_a_printed_rating_may_differ_by_rounding(write, printed, expected):
    listed = write("list.csv", "name,rating", "Ames,1600", "Bose,1500")
    event = write("event.csv", f"{HEADER},white rating,black rating", f"Ames,Bose,1-0,{printed},1500")
    assert warnings(event, listed) == expected


def test_a_list_that_knows_nobody(write):
    listed = write("list.csv", "name,rating", "Cruz,1500")
    assert "list-unused" in warnings(write("event.csv", HEADER, "Ames,Bose,1"), listed)


@pytest.mark.parametrize(
    ("rules", "results", "asks"),
    [
        ("uscf", "111", True),
        ("uscf", "11", False),
        ("uscf", "111=", False),
        ("elo", "111", False),
        ("fide", "11111", True),
    ],
)
def test_a_first_rating_from_a_perfect_score(rules, results, asks):
    opponents = ["Ames", "Bose", "Cole", "Dunn", "Eze"][: len(results)]
    games = pd.DataFrame({"white": "Lark", "black": opponents, "result": list(results)})
    ratings = pd.DataFrame({"name": opponents, "rating": 1800})
    assert ("perfect-score" in batch.check(games, ratings, rules=rules).code.tolist()) == asks


@pytest.mark.parametrize(("first_result", "asks"), [("1", True), ("=", False)])
def test_a_perfect_score_that_was_gathered_over_two_months(first_result, asks):
    opponents = ["Ames", "Bose", "Cole", "Dunn", "Eze"]
    games = pd.DataFrame({"white": "Lark", "black": opponents, "result": [first_result, *"1111"]})
    games["date"] = ["2026-01-10"] * 3 + ["2026-02-10"] * 2
    ratings = pd.DataFrame({"name": opponents, "rating": 1800})
    findings = batch.rate(games, ratings, rules="fide", every="month").findings
    assert ("perfect-score" in findings.code.tolist()) == asks


@pytest.mark.parametrize(("rating", "draws", "expected"), [(100, 0, []), (1370, 1, ["implausible"])])
def test_two_upsets_are_no_surprise_however_wide_the_gap_but_two_and_a_half_are(
    write, rating, draws, expected
):
    assert against_equals(write, rating, 1900, wins=2, draws=draws) == expected
