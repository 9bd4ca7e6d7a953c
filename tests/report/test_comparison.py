import pandas as pd
import pytest

import batch
from batch.model.findings import OptionError
from batch.report.comparison import variants
from batch.rules.load import PRESETS
from tests.report.test_statements import frames


@pytest.mark.parametrize(
    ("sources", "modes", "ks", "labels"),
    [
        ([], [], [20, 32], ["k=20", "k=32"]),
        (["fide"], ["sequential", "per-event"], [20], ["sequential", "per-event"]),
        (["elo", "glicko2"], [], [20, 32], ["elo k=20", "elo k=32", "glicko2"]),
    ],
)
def test_a_label_names_only_what_differs(sources, modes, ks, labels):
    assert list(variants(sources, modes, ks, {})) == labels


def test_files_of_one_name_and_a_name_of_ours_keep_their_columns(write):
    paths = [write(name, "k = 30") for name in ("a/club.toml", "b/club.toml", "games.toml")]
    assert list(variants(paths, [], [], {})) == [str(paths[0]), str(paths[1]), "games (rules)"]


def test_a_setting_goes_to_the_rule_sets_that_have_it():
    chosen = variants(["elo", "glicko2"], [], [], {"tau": 1})
    assert [rules.settings.get("tau") for rules in chosen.values()] == [None, 1]
    with pytest.raises(OptionError, match="no key 'tao'"):
        variants(["elo", "glicko2"], [], [], {"tao": 1})


def test_each_column_is_what_rate_gives():
    games, ratings = frames(3)
    compared = batch.compare(games, ratings, rules=PRESETS).set_index("id").sort_index()
    for name in PRESETS:
        alone = batch.rate(games, ratings, rules=name).changes.set_index("id").sort_index()
        pd.testing.assert_series_equal(compared[name], alone["new_rating"], check_names=False)


def test_a_player_whom_only_one_rule_set_rates_comes_first():
    games = pd.DataFrame({"white": ["Ada Ames", "Nia New"], "black": ["Bo Bose", "Cy Cole"], "result": "1-0"})
    ratings = pd.DataFrame({"name": ["Ada Ames", "Bo Bose", "Cy Cole"], "rating": 1500})
    compared = batch.compare(games, ratings, rules=["elo", "fide"])
    assert compared["name"].tolist()[:2] == ["Nia New", "Cy Cole"]
    assert compared["old_rating"].isna().tolist() == [True, False, False, False]
    assert compared["spread"].isna().tolist() == [True, False, False, False]
