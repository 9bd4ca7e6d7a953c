"""The list that a period hands to the next."""

from dataclasses import replace

import numpy as np
import pandas as pd

from batch.model.arrays import objects
from batch.model.days import UNDATED
from batch.model.rating_list import Identities, RatingList
from batch.rules.system import Played, System

#: Stands for an unknown day where the latest day is wanted, since UNDATED is later than all.
_NEVER = 0


def closing_list(opening: RatingList, system: System, fingerprints: list[str]) -> RatingList:
    """The opening list with the new ratings. `fingerprints` has one for each event of the period."""
    return replace(
        opening,
        people=_with_last_games(opening.people, system.games, fingerprints),
        players=system.players,
        present=opening.present | {"rating", *system.list_columns(system.rules)},
        findings=[],
    )


def _with_last_games(people: Identities, games: Played, fingerprints: list[str]) -> Identities:
    """A copy in which `last_event` and `last_played` take in these games."""
    sides = pd.DataFrame(
        {
            "game": np.tile(np.arange(len(games)), 2),
            "day": np.tile(np.where(games.day == UNDATED, _NEVER, games.day), 2),
        }
    )
    last = sides.groupby(games.player.ravel(), sort=False).max()
    who = last.index.to_numpy()
    last_event = people.last_event.copy()
    last_event[who] = objects(fingerprints)[games.event[last["game"].to_numpy()]]
    last_played = np.where(people.last_played == UNDATED, _NEVER, people.last_played).astype(np.int32)
    last_played[who] = np.maximum(last_played[who], last["day"].to_numpy())
    last_played[last_played == _NEVER] = UNDATED
    return replace(people, last_event=last_event, last_played=last_played)
