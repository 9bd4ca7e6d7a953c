"""Each event's standings: places by its tie-breaks, or else the file's own, or else shared on equal points.

The table has a row for each person in each event, in order of event and place. Beside those of
standings.csv, its columns are:

- `event_number`, a row of the events table;
- `given`, the place that the file gives, or NaN;
- `games`, those that the performance rests on;
- `is_rated`, whether `old_rating` is a real rating, and not a newcomer's starting value;
- `upset_gap`, `upset_id`, `upset_name` and `upset_rating`, of the player's best win over a higher rating.
"""

from typing import Any

import numpy as np
import pandas as pd
from pandas.api.typing import DataFrameGroupBy

from batch.model.arrays import Array, objects
from batch.pipeline.rate_period import Outcome
from batch.report.entrants import Entrants
from batch.report.placing import FIGURES
from batch.rules.fide.tables import performance
from batch.rules.terms import CLOSING

_CSV_COLUMNS = "event place id name points old_rating performance change band band_place".split()

_OTHER_COLUMNS = "event_number given games is_rated upset_gap upset_id upset_name upset_rating".split()
_KEY = ["event_number", "person"]


def standings_frame(outcome: Outcome, placings: pd.DataFrame) -> pd.DataFrame:
    """The standings of a rated period, with the bands and the tie-breaks that `placings_frame` gives."""
    prepared = outcome.prepared
    opening = prepared.identified.rating_list
    sides = _sides(outcome)
    entrants = Entrants(prepared).table
    table = entrants[entrants["stands"]].join(_totals(sides), on=_KEY).reset_index(drop=True)
    person = table["person"].to_numpy()
    table["id"] = opening.people.id[person]
    table["name"] = opening.people.name[person]
    table["old_rating"] = _old_ratings(outcome, table)
    table["is_rated"] = table["old_rating"].notna() & ~outcome.rated.system.newcomer[person]
    table["change"] = _changes(outcome, table)
    table["band"] = ""
    if len(placings):
        table = with_placings(table, placings[~placings["is_continued"]])
        table["band"] = table[["event_number", "id"]].merge(placings, how="left")["band"].fillna("")
    return _ranked(table, sides, objects(event.name for event in prepared.tables.events))


def standings_from_statements(
    lines: pd.DataFrame, changes: pd.DataFrame, events: pd.DataFrame
) -> pd.DataFrame:
    """The standings of a list that was published without them. Its files' own places are not known."""
    lines = lines[lines["event_number"] >= 0].rename(
        columns={"id": "person", "opponent_id": "opponent_person"}
    )
    sides = lines[lines["kind"] == "game"]
    by_entrant = lines.groupby(_KEY)
    table = by_entrant[["name"]].first().assign(points=by_entrant["score"].sum(), given=np.nan, position=0)
    table = table.join(_totals(sides)).assign(change=by_entrant["change"].sum(min_count=1)).reset_index()
    table["id"] = table["person"]
    players = changes.drop_duplicates("id").set_index("id")
    table["old_rating"] = table["first_rating"].fillna(table["id"].map(players["old_rating"]))
    table["is_rated"] = table["old_rating"].notna() & (table["id"].map(players["status"]) != "new")
    table["band"] = ""
    return _ranked(table, sides, events["event"].to_numpy())


def with_placings(table: pd.DataFrame, placings: pd.DataFrame) -> pd.DataFrame:
    """The table with the tie-breaks' figures, and with their places in `tie_place`."""
    figures = placings.drop(columns=["is_continued", "band"]).dropna(axis=1, how="all")
    if "tie_place" not in figures:
        return table.assign(tie_place=np.nan)
    return table.merge(figures, how="left", on=["event_number", "id"])


def figure_columns(standings: pd.DataFrame) -> list[str]:
    """The columns of the tie-breaks that some row has."""
    return [name for name in standings.columns if name in FIGURES and standings[name].notna().any()]


def standings_table(standings: pd.DataFrame) -> pd.DataFrame:
    """As standings.csv has them."""
    return standings[_CSV_COLUMNS + figure_columns(standings)]


def _sides(outcome: Outcome) -> pd.DataFrame:
    """Each side that counted, and each of a guest's against a rating, in the order of the games."""
    system = outcome.rated.system
    games = system.games
    terms = system.terms
    of_a_guest = system.players.guest[games.player] & ~np.isnan(terms.rating[::-1])
    game, side = np.nonzero((terms.counted | of_a_guest).T)
    columns = {
        "event_number": games.event[game].astype(np.int64),
        "person": games.player[side, game].astype(np.int64),
        "opponent_person": games.player[1 - side, game].astype(np.int64),
        "score": games.score[side, game],
        "rating": terms.rating[side, game],
        "opponent_rating": terms.rating[1 - side, game],
        "change": terms.change[side, game],
    }
    return pd.DataFrame(columns, copy=False)


def games_and_performance(by_player: "DataFrameGroupBy[Any, Any]") -> pd.DataFrame:
    """From each game's `score` and `opponent_rating`. There is no performance if an opponent is unrated."""
    games = by_player.size()
    all_are_rated = by_player["opponent_rating"].count() == games
    opponents = by_player["opponent_rating"].sum().where(all_are_rated).to_numpy()
    performances = performance(opponents, by_player["score"].sum().to_numpy(), games.to_numpy())
    return pd.DataFrame({"games": games, "performance": performances})


def _totals(sides: pd.DataFrame) -> pd.DataFrame:
    by_entrant = sides.groupby(_KEY, sort=False)
    return games_and_performance(by_entrant).assign(
        first_rating=by_entrant["rating"].first(),
        change=by_entrant["change"].sum(min_count=1),
    )


def _old_ratings(outcome: Outcome, table: pd.DataFrame) -> "pd.Series[float]":
    """The rating with which each entrant came to the event."""
    system = outcome.rated.system
    person = table["person"].to_numpy()
    opening = pd.Series(system.old[person])
    brought = table["first_rating"].fillna(opening)
    has_moved = (system.rules.mode != "simultaneous") & table["person"].duplicated()
    return opening.mask(has_moved | system.players.guest[person], brought)


def _changes(outcome: Outcome, table: pd.DataFrame) -> "pd.Series[float]":
    """What each event did to each rating, before rounding.

    A term of the whole period, such as a floor, goes to the event only if the player had no other.
    """
    rated = outcome.rated
    person = table["person"].to_numpy()
    whole_period = pd.Series(rated.change[person])
    if outcome.prepared.adjustment is not None:
        whole_period -= outcome.prepared.adjustment[person]
    own = table["change"].fillna(0) + _terms_after_games(outcome, table)
    change = own.where(table["person"].duplicated(keep=False), whole_period)
    return change.mask(table["old_rating"].isna() | rated.system.players.guest[person])


def _terms_after_games(outcome: Outcome, table: pd.DataFrame) -> Array:
    """For each entrant, the sum of the terms that follow their games in the event, such as a bonus."""
    system = outcome.rated.system
    if not system.lines:
        return np.zeros(len(table))
    terms = pd.DataFrame(
        {
            "after": np.concatenate([line.after for line in system.lines]).astype(np.int64),
            "person": np.concatenate([line.players for line in system.lines]).astype(np.int64),
            "amount": np.concatenate([line.amount for line in system.lines]),
        }
    )
    terms = terms[(terms["after"] >= 0) & (terms["after"] != CLOSING)]
    terms = terms.assign(event_number=system.games.event[terms["after"]].astype(np.int64))
    return table[_KEY].join(terms.groupby(_KEY)["amount"].sum(), on=_KEY)["amount"].fillna(0).to_numpy()


def _upsets(table: pd.DataFrame, sides: pd.DataFrame) -> pd.DataFrame:
    """Each entrant's win over the highest rating above their own. Both ratings must be real ones."""
    rated = table.loc[table["is_rated"], [*_KEY, "id", "name", "old_rating"]]
    losers = rated.set_axis(
        ["event_number", "opponent_person", "upset_id", "upset_name", "upset_rating"], axis=1
    )
    wins = sides.loc[sides["score"] == 1, [*_KEY, "opponent_person"]]
    wins = wins.merge(rated[[*_KEY, "old_rating"]]).merge(losers)
    wins["upset_gap"] = wins["upset_rating"] - wins["old_rating"]
    upsets = wins[wins["upset_gap"] > 0].sort_values("upset_gap", ascending=False, kind="stable")
    return upsets.drop_duplicates(_KEY).drop(columns=["opponent_person", "old_rating"])


def _places(table: pd.DataFrame) -> "pd.Series[int]":
    """The file's places. Those who have none follow, and share a place if their points are equal."""
    event = table["event_number"]
    given = table["given"].groupby(event)
    last_given = np.fmax(given.transform("max"), given.transform("count"))
    by_points = table["points"].where(table["given"].isna()).groupby(event).rank("min", ascending=False)
    return table["given"].fillna(last_given + by_points).astype(np.int64)


def _ranked(table: pd.DataFrame, sides: pd.DataFrame, event_names: Array) -> pd.DataFrame:
    """The finished table. Those who share a place stand as in their crosstable, or else by name."""
    table = table.merge(_upsets(table, sides), how="left", on=_KEY)
    table = table.fillna({"points": 0, "games": 0, "upset_id": "", "upset_name": ""})
    table["games"] = table["games"].astype(np.int64)
    table["event"] = event_names[table["event_number"].to_numpy()]
    table["place"] = _places(table)
    if "tie_place" in table:
        table["place"] = table["tie_place"].fillna(table["place"]).astype(np.int64)
    banded = table[table["band"] != ""]
    table["band_place"] = banded.groupby(["event_number", "band"])["place"].rank("min")
    table = table.sort_values(["event_number", "place", "position", "name"], ignore_index=True)
    return table[_CSV_COLUMNS + figure_columns(table) + _OTHER_COLUMNS]
