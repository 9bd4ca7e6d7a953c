"""The list that a period hands to the next, whose rules may be others."""

from dataclasses import replace

import numpy as np

from batch.model.arrays import objects
from batch.model.days import UNDATED, Period
from batch.model.findings import NOWHERE, Finding, note
from batch.model.players import RatingState
from batch.model.rating_list import Identities, RatingList
from batch.pipeline.fide_ratings import LIFTED
from batch.rules.system import Played, Rules, System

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
    # The remark on a lift stays until `last_played` can show that it is made.
    undated = who[days[last_game[who]] == _NEVER]
    remarks = ("".join(text.partition(LIFTED)[1:]) for text in people.last_event[undated])
    last_event[undated] += objects(remarks)
    left = people.left.copy()
    left[who[last_played[who] > left[who]]] = 0
    last_played[last_played == _NEVER] = UNDATED
    return replace(people, last_event=last_event, last_played=last_played, left=left)


def _only_under(rules: Rules, other: Rules) -> list[str]:
    """The columns that one system keeps up, and the other does not. A peak stays true under any."""
    if rules.system is other.system:
        return []
    shared = (*other.system.list_columns(other), "peak")
    return [column for column in rules.system.list_columns(rules) if column not in shared]


def carried_over(rating_list: RatingList, old: Rules, new: Rules) -> RatingList:
    """The list without the old system's own columns. FIDE's `k` would otherwise overrule a club's K."""
    dropped = _only_under(old, new)
    if not dropped:
        return rating_list
    blank = RatingState.unrated(len(rating_list))
    players = RatingState(**vars(rating_list.players) | {name: getattr(blank, name) for name in dropped})
    return replace(rating_list, players=players, present=rating_list.present.difference(dropped))


def rules_note(period: Period, old: Rules, new: Rules) -> Finding:
    """Says what the new rules start from."""
    sentences = [f"From {period} the rules are {new}. Ratings and counts of games carry over."]
    started = _only_under(new, old)
    starts = [
        f"{column} {new.settings[f'start_{column}']:g}"
        for column in started
        if f"start_{column}" in new.settings
    ]
    if starts:
        sentences.append(f"Everyone starts on {' and '.join(starts)}.")
    elif started:
        sentences.append(f"Everyone starts as on a list that does not give {', '.join(started)}.")
    if dropped := _only_under(old, new):
        sentences.append(f"The list no longer has {' or '.join(dropped)}.")
    return note("new-rules", NOWHERE, " ".join(sentences))
