"""Finding what has been corrected since each list was first published."""

from collections import defaultdict
from math import isnan

import numpy as np
import pandas as pd

from batch.book.published.records import Published, Record, Snapshot, block_name
from batch.book.published.snapshots import games_snapshot
from batch.book.replay.plan import BookPlan
from batch.decisions.set_value import is_for_another_list, set_affects
from batch.identity.directory import Directory, split_aliases
from batch.identity.rows import Who
from batch.model.days import Period, iso
from batch.model.list_columns import Affects
from batch.model.rating_list import Identities
from batch.model.results import Status
from batch.model.tables import NO_ROUND
from batch.pipeline.walk import RatedPeriod
from batch.report.corrections import RESULT_WORDS, CorrectedGame, CorrectedRating, Correction

_FORFEIT_WORDS = {1.0: "a win by forfeit", 0.0: "a loss by forfeit"}
#: Each holds whether the decision was made or undone.
_DECIDED = {
    "adjust": "The rating officer has adjusted this player's rating.",
    "set": "The rating officer has corrected this player's entry on the list.",
    "add": "The rating officer has corrected this player's entry on the list.",
    "merge": "The rating officer has corrected which entries belong to this player.",
    "separate": "The rating officer has corrected which entries belong to this player.",
}
_PAIR = ["id", "opponent_id"]


def first_records(published: Published) -> dict[Period, Record]:
    """Each published period's first revision, which is the one that members have seen for longest."""
    return {record.period: record for record in reversed(published.records)}


class CorrectionFinder:
    """Add each period of a replay in order. `by_id` then has each player's corrections, oldest first."""

    def __init__(self, plan: BookPlan) -> None:
        self._plan = plan
        self.by_id: dict[str, list[Correction]] = defaultdict(list)
        self._records = first_records(plan.published)
        #: The periods since the last published one. The next list answers for their games too.
        self._waiting: list[RatedPeriod] = []
        #: Those who differed from the last published list.
        self._differing: set[str] = set()
        #: The decisions that a correction has told of already, each with its player's id.
        self._told: set[tuple[int, str]] = set()

    def add(self, rated: RatedPeriod) -> None:
        if not self._records or rated.period > max(self._records):
            return
        self._waiting.append(rated)
        record = self._records.get(rated.period)
        if record is None:
            return
        people = rated.outcome.closing.people
        ratings = self._plan.published.beside(record, rated.outcome.closing)[: len(people)]
        differing = set(ratings.index[ratings["differs"]])
        games = self._corrected_games(record, people) if differing else {}
        changes = self._changes(record, people, differing) if differing else {}
        concerned = ratings.loc[ratings.index.isin(differing | games.keys()), ["published", "current"]]
        for player_id, published, corrected in concerned.itertuples():
            rating = CorrectedRating(str(rated.period), published, corrected)
            if player_id in games or player_id in changes or player_id not in self._differing:
                # Someone who has only been added to the opening list has had nothing corrected.
                if player_id in games or not isnan(published):
                    own = list(dict.fromkeys(changes.get(player_id, ())))
                    self.by_id[player_id].append(Correction(rating, games.get(player_id, []), own))
            elif player_id in self.by_id:
                correction = self.by_id[player_id][-1]
                before = correction.last or correction.first
                # The later lists of an idle player only repeat the figures.
                if not isnan(corrected) and (published, corrected) != (before.published, before.corrected):
                    correction.last = rating
        self._differing = differing
        self._waiting = []

    def _changes(self, record: Record, people: Identities, differing: set[str]) -> dict[str, list[str]]:
        """By id, what has been decided or undone about each of these players, and else about an opponent."""
        plan = self._plan
        then = {decision.content: decision for decision in record.inputs.decisions}
        now = {decision.content: decision for decision in plan.decisions}
        changed = [(now | then)[content] for content in sorted(then.keys() ^ now.keys())]
        directory = Directory(people)
        changes = defaultdict(list)
        for decision in changed:
            moves_nothing = decision.action == "set" and set_affects(decision) is Affects.NOTHING
            if decision.action not in _DECIDED or moves_nothing or decision.period > str(record.period):
                continue
            if is_for_another_list(decision, plan.name):
                continue
            for player in filter(None, (decision.player, decision.other)):
                row = plan.setup.register.find(directory, Who.parse(player))
                player_id = "" if row is None else people.id[row]
                if player_id in differing and (decision.number, player_id) not in self._told:
                    self._told.add((decision.number, player_id))
                    changes[player_id].append(_DECIDED[decision.action])
        for player_id in (self._opponents_of(self._differing, people) & differing) - self._differing:
            changes[player_id].append("An opponent came to this period with a corrected rating.")
        return changes

    def _opponents_of(self, ids: set[str], people: Identities) -> set[str]:
        """Those who played one of these players in the waiting periods."""
        sides = np.hstack([rated.outcome.prepared.games.player for rated in self._waiting])
        is_one = pd.Index(people.id).isin(ids)
        return set(people.id[sides[is_one[sides[::-1]]]])

    def _corrected_games(self, record: Record, people: Identities) -> dict[str, list[CorrectedGame]]:
        """By id, each player's games in the waiting periods that differ from the record's."""
        games = defaultdict(list)
        for rated in self._waiting:
            now = games_snapshot(self._plan, rated)
            name = record.games.get(str(rated.period))
            if name == block_name(now):
                continue
            present = _sides(now | {"round": rated.outcome.prepared.tables.games.round})
            published = _sides(self._plan.published.block(name)) if name else present[:0]
            published[_PAIR] = published[_PAIR].replace(_merged_ids(people))
            names = self._plan.published.names(record)
            names.update(zip(people.id, people.name, strict=True))
            for side in _differing_sides(published, present).to_dict("records"):
                game = CorrectedGame(
                    period=str(rated.period),
                    opponent_id=side["opponent_id"],
                    opponent=names.get(side["opponent_id"], ""),
                    date=iso(int(side["day"])),
                    round=None if side["round"] == NO_ROUND else int(side["round"]),
                    published=side["published"],
                    corrected=side["corrected"],
                )
                games[side["id"]].append(game)
        return games


def _merged_ids(people: Identities) -> dict[str, str]:
    """The present id for each alias, among which are the ids that a merge has done away with."""
    present = set(people.id)
    return {
        alias: people.id[row]
        for row in np.flatnonzero(people.aliases != "")
        for alias in split_aliases(people.aliases[row])
        if alias not in present
    }


def _sides(games: Snapshot) -> pd.DataFrame:
    """Both sides of each pairing of two players, with the result in words."""
    ids = games["ids"].astype(object)[games["player"]]
    points = pd.Series(games["points"].ravel().astype(float))
    status = np.tile(games["status"], 2)
    result = points.map(RESULT_WORDS).where(status == Status.PLAYED)
    result = result.mask(status == Status.FORFEIT, points.map(_FORFEIT_WORDS))
    sides = pd.DataFrame(
        {
            "id": ids.ravel(),
            "opponent_id": ids[::-1].ravel(),
            "day": np.tile(games["rated_on"], 2),
            "round": np.tile(games["round"], 2),
            "result": result.astype(object).fillna("a game that does not count"),
            "is_played": status == Status.PLAYED,
        }
    )
    return sides[(sides["id"] != "") & (sides["opponent_id"] != "")]


def _numbered(sides: pd.DataFrame, key: list[str]) -> pd.MultiIndex:
    """The key of each side, made distinct, so that the second of two alike matches only another second."""
    return pd.MultiIndex.from_frame(sides[key].assign(occurrence=sides.groupby(key).cumcount()))


def _differing_sides(published: pd.DataFrame, present: pd.DataFrame) -> pd.DataFrame:
    """The sides that have been added, taken out or given another result, if they count in either version."""
    # A game that has only another round or day is no correction. The closest matches are taken out first.
    for key in ([*_PAIR, "result", "day", "round"], [*_PAIR, "result", "day"], [*_PAIR, "result"]):
        then = _numbered(published, key)
        now = _numbered(present, key)
        published = published[~then.isin(now)]
        present = present[~now.isin(then)]
    before = published.set_axis(_numbered(published, _PAIR)).rename(columns={"result": "published"})
    after = present.set_axis(_numbered(present, _PAIR)).rename(columns={"result": "corrected"})
    counts = before.index[before["is_played"]].union(after.index[after["is_played"]])
    sides = after.drop(columns="is_played").combine_first(before.drop(columns="is_played")).loc[counts]
    results = {name: sides[name].astype(object).fillna("") for name in ("published", "corrected")}
    return sides.assign(**results).reset_index(drop=True).sort_values(["day", "round"], kind="stable")
