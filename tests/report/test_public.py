import re

import pandas as pd
import pytest

import batch
from batch.model.days import day_of
from batch.pipeline.run import Request, Run
from batch.report.public import public_categories, public_changes, public_list, public_statements
from batch.report.report import Report
from batch.rules.load import load_rules
from batch.rules.uscf import Uscf

GAME = pd.DataFrame({"date": ["2026-03-14"], "white": "Young", "black": "Ames", "result": "1-0"})


def report_of(ratings, rules="elo"):
    return Report(Run(Request([GAME], pd.DataFrame(ratings))).rate(load_rules(rules)))


def test_a_start_by_age_is_on_no_page(write, tmp_path):
    listed = write("list.csv", "name,rating,birth_date", "Young,,2014-03-14", "Ames,900,")
    result = batch.rate(write("2026-03-14.csv", "white,black,result", "Young,Ames,1-0"), listed, rules="uscf")
    young = result.changes.set_index("name").loc["Young"]
    assert (young.old_rating, young.new_rating > 1200) == (50 * 12, True)
    page = result.write(tmp_path / "out", ["html"])[0].read_text("utf-8").partition("</style>")[2]
    assert [text for text in ("600.00", f"{young.change:.1f}", f"{young.change:.2f}") if text in page] == []
    assert f"+{young.new_rating:.0f}" in page


@pytest.mark.parametrize("reveals_age", [True, False])
def test_the_system_says_whether_a_start_is_hidden(monkeypatch, reveals_age):
    monkeypatch.setattr(Uscf, "start_reveals_age", reveals_age)
    report = report_of({"name": ["Ames"], "rating": 900}, "uscf")
    changes = public_changes(report, report.changes).set_index("name")
    assert changes["old_rating"].isna().to_dict() == {"Young": reveals_age, "Ames": False}


@pytest.mark.parametrize(
    ("category", "column", "inside", "outside"),
    [
        ("Women", "sex", "F", "M"),
        ("Women", "sex", "weiblich", "männlich"),
        ("Under 18", "birth_year", 2008, 2007),
        ("Under 12", "birth_year", 2014, 2013),
        ("50 and over", "birth_year", 1976, 1977),
        ("65 and over", "birth_year", 1961, 1962),
        ("Rated under 2000", "rating", 1999, 2000),
        ("Rated under 1600", "rating", 1599, 1600),
    ],
)
def test_the_edges_of_the_categories(category, column, inside, outside):
    report = report_of({"name": ["Inside", "Outside"], "rating": 1500} | {column: [inside, outside]})
    listed = public_list(report).query("name in ['Inside', 'Outside']")
    assert listed["name"][public_categories(report, listed)[category]].tolist() == ["Inside"]


def test_only_the_first_twelve_own_categories_are_shown():
    letters = list("ABCDEFGHIJKLM")
    report = report_of({"name": [letter * 5 for letter in letters], "rating": 1500, "category": letters})
    categories = public_categories(report, public_list(report, ["category"]))
    assert [name for name in categories if name in letters] == letters[:12]
    assert "A" not in public_categories(report, public_list(report))


def ranks(report):
    return public_list(report).set_index("name")["rank"].fillna(0).to_dict()


def test_someone_with_no_game_in_twelve_months_has_no_rank():
    listed = {
        "name": ["Gone", "Just", "Unknown", "Ames", "Young"],
        "rating": [2000, 1900, 1900, 1500, 1000],
        "last_played": ["2025-03-14", "2025-03-15", "", "2019-01-01", ""],
    }
    report = report_of(listed)
    assert ranks(report) == {"Gone": 0, "Just": 1, "Unknown": 1, "Ames": 3, "Young": 4}
    report.inactive_months = 0
    assert ranks(report)["Gone"] == 1


@pytest.mark.parametrize(("first_day", "rank"), [("2025-03-15", 0), ("2025-03-16", 1)])
def test_someone_with_no_known_game_is_inactive_once_the_records_are_long_enough(first_day, rank):
    report = report_of({"name": ["Unknown"], "rating": [1900]})
    report.records_from = day_of(first_day)
    assert ranks(report)["Unknown"] == rank


@pytest.mark.parametrize(("mark", "is_named"), [("yes", False), ("asked in May", False), ("no", True)])
def test_an_unlisted_player_is_no_named_opponent(mark, is_named):
    report = report_of({"name": ["Ames", "Young"], "rating": 1500, "unlisted": [mark, ""]})
    assert ("Ames" in ranks(report)) == is_named
    assert ("Ames" in public_statements(report).to_csv()) == is_named
    assert public_list(report).set_index("name").loc["Young", "rating"] == 1510


def test_a_start_by_age_that_lasts_into_a_later_period_is_shown_to_the_nearest_50():
    start = round(50 * 3514 / 365.25, 6)
    listed = {
        "name": ["Ames", "Young"],
        "rating": [start, 1900.4],
        "games": [2, 99],
        "history": ["losses", ""],
    }
    report = report_of(listed, "uscf")
    assert report.changes["new_rating"].min() == start
    assert public_list(report)["rating"].tolist() == [1900, 500]
    lines = public_statements(report)
    assert not re.search(r"[48]81", lines.drop(columns=["id", "opponent_id"]).to_csv())
    assert lines["expected"].isna().all()
    assert lines["opponent_rating"].min() == 500
