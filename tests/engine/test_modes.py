import math
import random
from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import batch.engine.modes
from batch.engine.waves import is_narrow
from batch.rules.load import PRESETS, load_rules
from tests.rules import twin_elo
from tests.rules.periods import MODES, SEEDS, Game, against, column, random_period, rate


@pytest.mark.parametrize("mode", MODES)
@given(seed=SEEDS)
def test_with_one_k_the_changes_sum_to_zero(mode, seed):
    rules = load_rules("elo", mode, 32, {"gap_cap": 400, "white_advantage": 30})
    assert rate(rules, *random_period(seed)).change.sum() == pytest.approx(0, abs=1e-8)


@pytest.mark.parametrize(("size", "games", "narrow"), [(6, 300, True), (3000, 4000, False)])
@settings(max_examples=5)
@given(seed=SEEDS)
def test_sequential_mode_equals_a_plain_loop(size, games, narrow, seed):
    people, played = random_period(seed, size, games)
    rules = load_rules("elo", "sequential", None, {"gap_cap": 400, "white_advantage": 30, "decimals": 6})
    rated, twin = (
        rate(rules, people, played),
        twin_elo.rate(people, played, "sequential", cap=400, advantage=30),
    )
    assert is_narrow(rated.system.games.player) == narrow
    for name in ("rating", "peak", "games"):
        assert column(rated, name) == pytest.approx([each[name] for each in twin], abs=1e-6)


EVERY_CONDITION = [
    {"k": 11, "rating_above": 2500, "games_from": 30},
    {"k": 13, "peak_from": 2400, "age_from": 19},
    {"k": 37, "games_under": 28, "peak_under": 2000},
    {"k": 29, "age_up_to": 18, "rating_under": 2200, "rating_from": 1500},
]


def with_oddities(people, games, seed):
    """Some guests, printed ratings, double losses, and games of the year before."""
    draw = random.Random(seed)
    people = [person | {"guest": draw.random() < 0.1} for person in people]
    changes = [{}, {}, {"given": (1800, 0)}, {"given": (math.nan, 2100)}, {"score": 0, "black_score": 0}]
    changes.append({"end": date(2025, 12, 31)})
    return people, [game._replace(**draw.choice(changes)) for game in games]


@pytest.mark.parametrize("k", [None, 24])
@pytest.mark.parametrize("newcomers", ["start", "performance", "left-out"])
@pytest.mark.parametrize("tiers", [[], EVERY_CONDITION])
@settings(max_examples=20)
@given(seed=SEEDS, is_odd=st.booleans())
def test_the_loops_and_the_waves_agree_in_every_term(tiers, newcomers, k, seed, is_odd):
    keys = {"k_tiers": tiers, "newcomers": newcomers, "gap_cap": 500, "white_advantage": 30, "decimals": 4}
    rules = load_rules("elo", "sequential", k, keys)
    period = with_oddities(*random_period(seed), seed) if is_odd else random_period(seed)
    systems = []
    for narrow in (True, False):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(batch.engine.modes, "is_narrow", lambda _, narrow=narrow: narrow)
            systems.append(rate(rules, *period).system)
    loop, waves = systems
    for name in ("counted", "rating", "opponent", "expected", "k", "change"):
        np.testing.assert_allclose(getattr(loop.terms, name), getattr(waves.terms, name), atol=1e-9)
    for name in ("why_k", "remark"):
        texts = [np.array(system.phrases)[getattr(system.terms, name)].tolist() for system in systems]
        assert texts[0] == texts[1]
    for name in ("rating", "peak", "games"):
        np.testing.assert_allclose(getattr(loop.players, name), getattr(waves.players, name), atol=2e-4)


@pytest.mark.parametrize("name", PRESETS)
@settings(max_examples=10)
@given(seed=SEEDS)
def test_simultaneous_results_do_not_depend_on_the_order_of_games(name, seed):
    people, games = random_period(seed, years=(2023, 2026))
    games = [game._replace(start=games[0].start, end=games[0].end) for game in games]
    rules, shuffled = load_rules(name, "simultaneous"), random.Random(seed).sample(games, len(games))
    assert column(rate(rules, people, shuffled)) == pytest.approx(
        column(rate(rules, people, games)), abs=2e-6
    )


@pytest.mark.parametrize("name", ["elo", "fide", "uscf", "glicko2"])
def test_simultaneous_results_do_not_depend_on_the_order_of_rows_or_files(name, elobatch, write):
    people, games = random_period(7, 12, 60, unrated=0)
    names = [f"{letter * 5} Player" for letter in "abcdefghijkl"]
    listed = [[names[at], each["rating"]] for at, each in enumerate(people)]
    rounds = list(enumerate(games, 1))
    outputs = set()
    for seed in range(3):
        draw = random.Random(seed)
        draw.shuffle(rounds)
        # All the games of two players are in one file, so that no file looks like a copy of another.
        parts = [[], [], []]
        for number, game in rounds:
            row = ["2026-03-14", number, names[game.white], names[game.black], game.score]
            parts[(game.white + game.black) // (seed + 1) % 3].append(row)
        write("list.csv", "name,rating", *draw.sample(listed, len(listed)))
        files = [write(f"{seed}/{at}.csv", "date,round,white,black,result", *parts[at]) for at in range(3)]
        options = "--rules", name, "--mode", "simultaneous", "--write", "none", "--format", "csv"
        outputs.add(elobatch("rate", *draw.sample(files, 3), "--ratings", "list.csv", *options).out)
    assert len(outputs) == 1


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", PRESETS)
@settings(max_examples=10)
@given(seed=SEEDS)
def test_a_win_never_lowers_a_rating(name, mode, seed):
    draw = random.Random(seed)
    # US Chess's special formula caps a rating at 2700, even after a win.
    player = random_period(seed, high=2700, unrated=0)[0][0]
    wins = [(draw.randint(100, 2900), 1) for _ in range(draw.randint(1, 4))]
    rated = against(load_rules(name, mode), player, wins)
    assert column(rated)[0] >= player["rating"]
    assert not (rated.system.terms.change[0] < 0).any()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", PRESETS)
@pytest.mark.parametrize("games", [[], [Game(1, 2, 1)], [Game(0, 1, 1)]])
def test_a_period_in_which_no_game_counts_changes_nothing(name, mode, games):
    rated = rate(load_rules(name, mode), [{"rating": 1800}, {"guest": True}, {"guest": True}], games)
    assert (column(rated), rated.games.tolist()) == ([1800, None, None], [0, 0, 0])
