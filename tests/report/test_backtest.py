import math
import random
import re
import statistics

import numpy as np
import pandas as pd
import pytest

import batch
from batch.pipeline.predictions import Predictions
from batch.report.backtest import Backtest
from batch.rules.load import PRESETS, load_rules
from tests.pipeline.test_walk import invent_club

HEADER = "date,white,black,result"
RESULTS = {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"}


def as_frame(months):
    rows = [
        (f"{month}-{1 + number:02}", white, black, RESULTS[score])
        for month, games in months.items()
        for number, (white, black, score) in enumerate(games)
    ]
    return pd.DataFrame(rows, columns=HEADER.split(","))


def listed(**ratings):
    return pd.DataFrame({"name": list(ratings), "rating": list(ratings.values())})


def invented_months(seed):
    rng = random.Random(seed)
    names = ["Ames", "Bose", "Cruz", "Dunn", "Eze", "Fox"]
    return {
        month: [(*rng.sample(names[:size], 2), rng.choice([1, 1, 0.5, 0])) for _ in range(12)]
        for month, size in [("2025-11", 4), ("2025-12", 5), ("2026-02", 5), ("2026-04", 6)]
    }


def by_hand(months, k, sequential=False, advantage=0):
    """(prediction, score) for each game after the first month, by Elo in whole points from 1500."""
    ratings = {}
    pairs = []

    def expected(known, white, black):
        return 1 / (1 + 10 ** ((known.get(black, 1500) - known.get(white, 1500) - advantage) / 400))

    for position, games in enumerate(months.values()):
        opening = dict(ratings)
        for white, black, score in games:
            if position:
                pairs.append((expected(opening, white, black), score))
            change = k * (score - expected(ratings if sequential else opening, white, black))
            ratings[white] = ratings.get(white, 1500) + change
            ratings[black] = ratings.get(black, 1500) - change
        ratings = {name: math.floor(rating + 0.5 + 1e-9) for name, rating in ratings.items()}
    return pairs


def losses(pairs):
    held = [(min(max(predicted, 0.01), 0.99), score) for predicted, score in pairs]
    return [-score * math.log(predicted) - (1 - score) * math.log(1 - predicted) for predicted, score in held]


@pytest.mark.parametrize("advantage", [0, 35])
@pytest.mark.parametrize("seed", range(3))
def test_every_figure_equals_a_walk_by_hand(seed, advantage):
    months = invented_months(seed)
    modes = ["simultaneous", "sequential"]
    table = batch.backtest(as_frame(months), k=[16, 48], mode=modes, settings={"white_advantage": advantage})
    assert list(table) == ["rules", "mode", "k", "games", "log_loss", "brier", "behind", "margin"]
    assert len(table) == 4
    assert table["log_loss"].is_monotonic_increasing
    walks = [by_hand(months, row.k, row.mode == "sequential", advantage) for row in table.itertuples()]
    for row, pairs in zip(table.itertuples(), walks, strict=True):
        gaps = [own - best for own, best in zip(losses(pairs), losses(walks[0]), strict=True)]
        assert row.games == 36
        assert row.log_loss == pytest.approx(statistics.mean(losses(pairs)))
        assert row.brier == pytest.approx(statistics.mean((p - score) ** 2 for p, score in pairs))
        assert row.behind == pytest.approx(statistics.mean(gaps))
        assert row.margin == pytest.approx(1.96 * statistics.stdev(gaps) / 6)


def test_log_loss_holds_a_prediction_at_99_in_100_and_brier_does_not():
    months = {"2026-01": [("Cruz", "Dunn", 0.5)], "2026-02": [("Ames", "Bose", 0)]}
    table = batch.backtest(as_frame(months), listed(Ames=2600, Bose=1400), k=20)
    assert table["log_loss"][0] == pytest.approx(math.log(100))
    assert table["brier"][0] == pytest.approx((1000 / 1001) ** 2)


def test_two_newcomers_are_a_coin_toss_and_a_forfeit_is_not_scored(write):
    rows = "2026-01-10,Ames,Bose,1-0", "2026-02-10,Cruz,Dunn,1-0", "2026-02-11,Ames,Bose,+/-"
    table = batch.backtest(write("season.csv", HEADER, *rows), k=20)
    assert table.loc[0, ["games", "log_loss", "brier"]].tolist() == pytest.approx([1, 0.693147, 0.25])


def test_a_longer_period_is_predicted_from_its_start():
    months = invented_months(0)
    years = {"2025": months["2025-11"] + months["2025-12"], "2026": months["2026-02"] + months["2026-04"]}
    table = batch.backtest(as_frame(months), k=32, every="year")
    assert table["log_loss"][0] == pytest.approx(statistics.mean(losses(by_hand(years, 32))))


def test_glicko2_predicts_from_the_rating_and_both_deviations_of_the_list_before():
    months = {"2026-01": [("Ames", "Bose", 1), ("Ames", "Cruz", 1)], "2026-02": [("Bose", "Ames", 1)]}
    games = as_frame(months)
    january = batch.rate(games, rules="glicko2", period="2026-01").ratings.set_index("name")
    white, black = january.loc["Bose"], january.loc["Ames"]
    g = 1 / math.sqrt(1 + 3 * (math.log(10) / 400) ** 2 * (white["rd"] ** 2 + black["rd"] ** 2) / math.pi**2)
    predicted = 1 / (1 + 10 ** (-g * (white["rating"] - black["rating"]) / 400))
    assert batch.backtest(games, rules="glicko2")["log_loss"].tolist() == pytest.approx(
        [-math.log(predicted)]
    )


def test_all_settings_are_scored_on_the_games_that_all_can_predict():
    months = {"2026-01": [("Cruz", "Dunn", 1)], "2026-02": [("Ames", "Bose", 1), ("Ames", "Eze", 0)]}
    table = batch.backtest(as_frame(months), listed(Ames=1900, Bose=1500), rules=["elo", "fide"], k=20)
    assert table["games"].tolist() == [1, 1]
    # FIDE's table gives 0.92 for a gap of 400.
    scores = table.set_index("rules")["log_loss"].to_dict()
    assert scores == pytest.approx({"fide": -math.log(0.92), "elo": -math.log(10 / 11)})
    assert "leave out 1 game in which a player had no rating under fide." in table.attrs["advice"]


@pytest.mark.parametrize("rules", PRESETS)
def test_a_setting_scores_the_same_alone_as_beside_others(rules, tmp_path):
    invent_club(tmp_path, seed=3)
    inputs = tmp_path / "events", tmp_path / "list.csv"
    ks = [12, 50] if load_rules(rules).system.has_k else []
    together = batch.backtest(*inputs, rules=rules, k=ks, mode=["simultaneous", "sequential"])
    last = together.query("mode == 'sequential' and k != 12").iloc[0]
    alone = batch.backtest(*inputs, rules=rules, k=ks[1:], mode="sequential").iloc[0]
    assert last["games"] == alone["games"] > 0
    assert last["log_loss"] == pytest.approx(alone["log_loss"], abs=1e-12)


def ks_tried(*inputs, **options):
    table = batch.backtest(as_frame(invented_months(0)), *inputs, **options)
    return sorted(table["k"].fillna(0))


def test_with_no_k_a_range_is_tried_beside_a_k_that_is_not_in_it():
    usual = [10, 16, 20, 24, 32, 40, 48, 64]
    assert ks_tried() == usual
    assert ks_tried(settings={"k": 25}) == [0, *usual]
    assert ks_tried(settings={"k_tiers": [{"k": 40, "games_under": 10}]}) == [0, *usual]
    assert ks_tried(listed(Ames=1600, Bose=1500).assign(k=[10, 40])) == [0, *usual]
    assert ks_tried(rules="glicko2") == [0]


def test_two_rule_files_of_one_name_are_told_apart(write):
    files = [
        write(f"{year}/club.toml", 'system = "elo"', f"gap_cap = {year - 2000}") for year in (2025, 2026)
    ]
    table = batch.backtest(as_frame(invented_months(0)), rules=files, k=20)
    assert sorted(table["rules"]) == list(map(str, files))


def scored(predicted_by_k, scores):
    """Each K predicts one figure for every game."""
    settings = [load_rules("elo", None, k) for k in predicted_by_k]
    predicted = np.outer(list(predicted_by_k.values()), np.ones(len(scores)))
    return Backtest(Predictions(settings, predicted, np.array(scores, float), []))


FOUR_IN_FIVE = [1, 1, 1, 1, 0] * 20


@pytest.mark.parametrize(
    ("predicted_by_k", "scores", "words"),
    [
        ({10: 0.5, 20: 0.8}, [], "no game could be scored"),
        (
            {10: 0.5, 20: 0.8},
            FOUR_IN_FIVE[1:],
            "With 99 games after the first period, the history is too short",
        ),
        (
            {10: 0.5, 20: 0.8, 30: 0.4},
            FOUR_IN_FIVE,
            "K 20 foretold the results best, and by more than chance.$",
        ),
        ({10: 0.5, 20: 0.8}, FOUR_IN_FIVE, "K 20 foretold the results best.* Try a higher K too.$"),
        ({10: 0.8, 20: 0.5}, FOUR_IN_FIVE, "K 10 foretold the results best.* Try a lower K too.$"),
        ({10: 0.75, 20: 0.8}, FOUR_IN_FIVE, "too short to tell these settings apart"),
        ({10: 0.75, 20: 0.8, 30: 0.5}, FOUR_IN_FIVE, "K 10 and K 20 did equally well"),
        (dict.fromkeys(range(1, 8), 0.8) | {30: 0.5}, FOUR_IN_FIVE, "K 6 and K 7 did equally well"),
        (dict.fromkeys(range(1, 9), 0.8) | {30: 0.5}, FOUR_IN_FIVE, "8 of the 9 settings did equally well"),
        ({10: 0.3, 20: 0.4}, FOUR_IN_FIVE, "no setting did better than always predicting half a point"),
        ({20: 0.8}, FOUR_IN_FIVE, "K 20 did better than always predicting half a point"),
    ],
)
def test_the_advice_names_no_winner_inside_the_margin(predicted_by_k, scores, words):
    assert re.search(words, scored(predicted_by_k, scores).advice)


def test_the_best_settings_games_are_grouped_in_tenths():
    predicted = np.array([[0.5, 0.5, 0.5, 0.5], [0.21, 0.29, 0.9, 1]])
    settings = [load_rules("elo", None, k) for k in (10, 20)]
    groups = Backtest(Predictions(settings, predicted, np.array([0, 0.5, 1, 1]), [])).calibration
    assert groups.to_numpy().ravel().tolist() == pytest.approx([0.25, 0.25, 2, 0.95, 1, 2])
