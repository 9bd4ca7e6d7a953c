"""Each player's totals for a period, from a table with a row for each side of each game."""

import pandas as pd

from batch.rules.system import System


def side_table(system: System) -> pd.DataFrame:
    """A row for each side that counts, in the order of the games."""
    games = system.games
    terms = system.terms
    two_rows = {
        "player": games.player,
        "score": games.score,
        "expected": terms.expected,
        # The ratings that the opponents brought, which under US Chess are not those that it used.
        "opponents": terms.rating[::-1],
        "k": terms.k,
    }
    counted = terms.counted.T.ravel()
    return pd.DataFrame({name: column.T.ravel()[counted] for name, column in two_rows.items()}, copy=False)


def player_totals(system: System) -> pd.DataFrame:
    """A row for each player on the list: games, the sums of score, expected and opponents, and first_k."""
    sides = side_table(system)
    # As categories, the players need no hashing, and those without a game get a row too.
    sides["player"] = pd.Categorical.from_codes(
        sides["player"].to_numpy(), pd.RangeIndex(len(system.players))
    )
    by_player = sides.groupby("player", observed=False)
    totals = by_player[["score", "expected", "opponents"]].sum()
    totals["games"] = by_player.size()
    totals["first_k"] = by_player["k"].first(skipna=False)
    return totals
