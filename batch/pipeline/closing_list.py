"""The list that a period hands to the next."""

from dataclasses import replace

import numpy as np

from batch.model.arrays import objects
from batch.model.days import UNDATED
from batch.model.rating_list import Identities, RatingList
from batch.rules.system import Played, System

#: Stands for an unknown day where the latest day is wanted, since UNDATED is later than all.
_NEVER = 0
_NO_GAME = -1


def closing_list(opening: RatingList, system: System, fingerprints: list[str]) -> RatingList:
    """The opening list with the new ratings. `fingerprints` has one for each event of the period."""
    people = _with_last_games(opening.people, system.games, fingerprints)
    people.is_away = people.is_away & ~system.entered & np.isnan(system.players.rating)
    return replace(
        opening,
        people=people,
        players=system.players,
        present=opening.present | {"rating", *system.list_columns(system.rules)},
        findings=[],
    )


def _with_last_games(people: Identities, games: Played, fingerprints: list[str]) -> Identities:
    """A copy in which `last_event`, `last_played` and `left` take in these games."""
    last_game = np.full(len(people), _NO_GAME)
    last_played = np.where(people.last_played == UNDATED, _NEVER, people.last_played).astype(np.int32)
    days = np.where(games.day == UNDATED, _NEVER, games.day).astype(np.int32)
    for player in games.player:
        np.maximum.at(last_game, player, np.arange(len(games)))
        np.maximum.at(last_played, player, days)
    who = np.flatnonzero(last_game != _NO_GAME)
    last_event = people.last_event.copy()
    last_event[who] = objects(fingerprints)[games.event[last_game[who]]]
    left = people.left.copy()
    left[who[last_played[who] > left[who]]] = 0
    last_played[last_played == _NEVER] = UNDATED
    return replace(people, last_event=last_event, last_played=last_played, left=left)
