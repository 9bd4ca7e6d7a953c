import math

import pandas as pd
import pytest
from hypothesis import given, settings

import batch
from batch.pipeline.run import Request, Run
from batch.report.report import Report
from batch.rules.load import PRESETS, load_rules
from tests.rules.periods import MODES, SEEDS, random_period

HOUSE = {"newcomers": "performance", "floor": 1450, "decimals": 1, "white_advantage": 30, "gap_cap": 300}


def frames(seed):
    """A random period as a game list and a rating list, with a forfeit and perhaps a guest."""
    people, games = random_period(seed, games=20, low=1390, high=2700, years=(2013, 2023, 2026))
    names = [f"{letter * 5} Player" for letter in "abcdefghijklmn"][: len(people)]
    rows = [(f"Event {g.event}", str(g.end), names[g.white], names[g.black], str(g.score)) for g in games]
    rows.append((*rows[0][:4], "+/-"))
    ratings = pd.DataFrame(people).reindex(columns=["rating", "games", "k", "peak"]).assign(name=names)
    ratings["guest"] = ["yes" if at == 5 else "" for at in range(len(names))]
    ratings["standard_rating"] = [1900 if at % 2 else None for at in range(len(names))]
    ratings["floor"] = ratings["rating"].astype(float) // 100 * 100
    listed = pd.DataFrame(rows, columns=["event", "date", "white", "black", "result"])
    return listed.assign(round=range(1, len(rows) + 1)), ratings


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", [*PRESETS, "house"])
@settings(max_examples=6)
@given(seed=SEEDS)
def test_each_statement_adds_up_to_the_stored_rating(name, mode, seed):
    games, ratings = frames(seed)
    rules = load_rules("elo", mode, None, HOUSE) if name == "house" else load_rules(name, mode)
    report = Report(Run(Request([games], ratings)).rate(rules))
    lines, stored = report.statements(), report.ratings.set_index("id")["rating"]
    totals, pairings = (
        lines.groupby("id")["change"].sum(),
        lines[lines["kind"] != "term"]["id"].value_counts(),
    )
    counted = lines[lines["kind"] == "game"]["id"].value_counts()
    for row in report.changes.itertuples():
        total = totals[row.id] + (0 if math.isnan(row.old_rating) else row.old_rating)
        if not math.isnan(stored[row.id]):
            assert total == pytest.approx(stored[row.id], abs=1e-9)
        elif not math.isnan(row.old_rating):
            assert (name[:4], round(total, 9) % 1, total < 1400) == ("fide", 0, True)
        else:
            assert total == 0
        assert pairings[row.id] == (games[["white", "black"]] == row.name).sum().sum()
        assert counted.get(row.id, 0) == row.games
    with_k = lines[lines["k"].notna()]
    products = with_k["k"] * (with_k["score"] - with_k["expected"])
    assert with_k["change"].tolist() == pytest.approx(products.tolist(), abs=1e-9)


def statement(rows, ratings, **options):
    games = pd.DataFrame(rows, columns=["event", "date", "white", "black", "result"])
    return batch.rate(games, pd.DataFrame(ratings), **options).explain("Ames")


LIST = {"name": ["Ada Ames", "Bo Bose"], "rating": [1500, 1500]}


@pytest.mark.parametrize(
    ("mode", "events"),
    [("sequential", ["League", "Cup", "League"]), ("per-event", ["Cup", "League", "League"])],
)
def test_pairings_stand_in_the_order_of_rating(mode, events):
    days = [("League", "2026-03-01"), ("Cup", "2026-03-08"), ("League", "2026-03-15")]
    lines = statement([(*each, "Ada Ames", "Bo Bose", "1-0") for each in days], LIST, mode=mode)
    games = lines[lines["kind"] == "game"]
    assert games["event"].tolist() == events
    assert games["rating"].tolist()[:2] == [1500, 1510]


def test_the_reason_for_k_is_given_again_where_it_changes():
    rows = [("Match", f"2026-03-0{day}", "Ada Ames", "Bo Bose", "1/2") for day in (1, 2, 3)]
    lines = statement(rows, LIST | {"games": [28, 99]}, rules="fide-estimate", mode="sequential")
    told = ["Why this K: under 30 games", "", "", "Why this K: no other K applies", ""]
    assert lines["note"].tolist()[1:-1] == told
    assert lines["k"].dropna().tolist() == [40, 40, 20]


def test_the_cap_follows_the_reason_for_k():
    rows = [("Match", f"2026-03-{day:02}", "Ada Ames", "Bo Bose", "1/2") for day in range(1, 19)]
    assert statement(rows, LIST | {"k": [40, 20]}, rules="fide")["note"].tolist()[1:3] == [
        "Why this K: the list's k",
        "K 40 times 18 games is over 700, so K is 38 for this period",
    ]


def test_a_pairing_that_does_not_count_says_why():
    pairings = [("Bo Bose", "+/-"), ("Nia New", "1-0"), ("Bo Bose", "*")]
    lines = statement([("Open", "2026-03-01", "Ada Ames", *each) for each in pairings], LIST, rules="fide")
    assert lines["kind"].tolist() == ["opening", *["left out"] * 3, "closing"]
    assert lines["note"].tolist()[1:-1] == ["forfeit", "the opponent is unrated", "not played"]


def test_the_special_formula_can_be_checked_from_the_statement():
    ratings = LIST | {"games": [3, None], "history": ["wins", ""], "guest": ["", "yes"]}
    lines = statement([("Open", "2026-03-01", "Ada Ames", "Bo Bose", "0-1")], ratings, rules="uscf")
    # 3 x (0.5 + (R - 1100) / 800) + 0.5 + (R - 1500) / 800 = 3 at R = 1400.
    assert lines["note"].tolist()[2:4] == [
        "Special formula, after only wins: earlier games count as 3.00 wins against 1100.00",
        "At 1400.00 the expected score, 0.5 + gap / 800 a game, equals the score",
    ]


@pytest.mark.parametrize(
    ("day", "gap", "words"),
    [
        ("2026-03-01", 400, ""),
        ("2026-03-01", 401, "true gap: no limit for a player rated 2650 or more"),
        ("2026-03-01", -401, "gap limited to 400"),
        ("2023-03-01", -401, "true gap: the limit then served only the favourite, once an event"),
        ("2008-03-01", 351, "gap limited to 350"),
    ],
)
def test_a_wide_gap_says_what_became_of_it(day, gap, words):
    ratings = LIST | {"rating": [2700, 2700 - gap] if gap > 0 else [2000, 2000 - gap]}
    lines = statement([("Open", day, "Ada Ames", "Bo Bose", "1-0")], ratings, rules="fide")
    assert lines[lines["kind"] == "game"]["note"].tolist() == [words]
