from itertools import combinations

import numpy as np
from hypothesis import given

from batch.engine.waves import event_waves, game_waves
from tests.rules.periods import SEEDS, random_period


def wave_of_each_game(waves, games):
    found = {game: number for number, wave in enumerate(waves) for game in wave.tolist()}
    assert sorted(found) == list(range(len(games)))
    return found


def pairs(games):
    return np.array([game[:2] for game in games]).T


@given(seed=SEEDS)
def test_a_game_is_in_the_wave_after_its_players_last(seed):
    _, games = random_period(seed)
    wave, reached = wave_of_each_game(game_waves(pairs(games)), games), {}
    for at, game in enumerate(games):
        assert wave[at] == max(reached.get(game.white, -1), reached.get(game.black, -1)) + 1
        reached[game.white] = reached[game.black] = wave[at]


@given(seed=SEEDS)
def test_an_event_is_whole_and_follows_those_that_share_a_player(seed):
    people, games = random_period(seed, 30, 10)
    events = np.array([game.event for game in games])
    wave = wave_of_each_game(event_waves(pairs(games), events, len(people)), games)
    for first, second in combinations(range(len(games)), 2):
        if events[first] == events[second]:
            assert wave[first] == wave[second]
        elif set(games[first][:2]) & set(games[second][:2]):
            assert wave[first] < wave[second]
