import lxml.html
import numpy as np
import pytest

from batch.pipeline.predictions import Predictions
from batch.report.backtest import Backtest
from batch.rules.load import load_rules
from batch.writers.html.backtest_page import Axis, backtest_page


def page_of(settings, predicted, scores):
    predictions = Predictions(settings, np.outer(predicted, np.ones(len(scores))), np.array(scores), [])
    return lxml.html.fromstring(backtest_page(Backtest(predictions)).decode())


@pytest.mark.parametrize(
    ("least", "most", "labels"),
    [
        (0, 1, "0.0 0.2 0.4 0.6 0.8 1.0"),
        (0, 64, "0 20 40 60 80"),
        (0.6704, 0.6827, "0.670 0.675 0.680 0.685"),
    ],
)
def test_an_axis_has_round_steps(least, most, labels):
    assert [text for _, text in Axis.around("", least, most, 0, 100).ticks] == labels.split()


def test_each_k_is_a_point_and_a_rule_set_with_none_is_a_level_line():
    settings = [load_rules("elo", None, 40), load_rules("elo", None, 20), load_rules("glicko2")]
    losses, calibration = page_of(settings, [0.75, 0.5, 0.6], [1, 1, 1, 0]).findall(".//svg")
    # -(3 ln 0.75 + ln 0.25) / 4 is 0.5623.
    assert [title.text for title in losses.iter("title")] == ["K 20: 0.6931", "K 40: 0.5623"]
    worse, better = losses.iter("circle")
    assert float(worse.get("cx")) < float(better.get("cx"))
    assert float(worse.get("cy")) < float(better.get("cy"))
    (level,) = losses.find_class("guide")
    assert len({point.split(",")[1] for point in level.get("points").split()}) == 1
    assert [title.text for title in calibration.iter("title")] == ["Predicted 0.75, scored 0.75 in 4 games"]


def test_with_no_games_there_is_advice_and_no_chart():
    page = page_of([load_rules("elo", None, 20)], [0.5], [])
    assert "no game could be scored" in page.text_content()
    assert page.findall(".//svg") == []


def test_a_rule_sets_name_stays_text(write):
    rules = load_rules(write("R&amp;D.toml", 'system = "elo"'))
    assert page_of([rules], [0.5], [1]).findall(".//td")[0].text == "R&amp;D"
