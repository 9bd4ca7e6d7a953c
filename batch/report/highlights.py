"""What an event's sheet and page say beside its places."""

from collections.abc import Collection

import pandas as pd

from batch.rules.arithmetic import half_up

#: A performance over fewer games is mostly chance, so sheets and pages show none.
FEWEST_GAMES_FOR_PERFORMANCE = 3


def shown_performance(standings: pd.DataFrame) -> "pd.Series[float]":
    """The standings' performances, blank where they rest on too few games."""
    return standings["performance"].where(standings["games"] >= FEWEST_GAMES_FOR_PERFORMANCE)


def _best_of_each_event(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    """Of equals, the one who was placed higher."""
    rows = rows[rows[column] > 0]
    return rows.loc[rows.groupby("event_number")[column].idxmax()]


def highlights(standings: pd.DataFrame, unnamed: Collection[str] = ()) -> dict[int, list[str]]:
    """By event number, a sentence on the best performance against rating, and one on the biggest upset.

    The players whose ids are in `unnamed` are passed over. An event with nothing to say has no key.
    """
    rows = standings[standings["is_rated"] & ~standings["id"].isin(unnamed)]
    rows = rows.assign(
        old_rating=half_up(rows["old_rating"].to_numpy()),
        upset_rating=half_up(rows["upset_rating"].to_numpy()),
    )
    rows["gain"] = shown_performance(rows) - rows["old_rating"]
    sentences: dict[int, list[str]] = {}
    for row in _best_of_each_event(rows, "gain").to_dict("records"):
        sentences.setdefault(row["event_number"], []).append(
            f"Best performance against rating: {row['name']} ({row['old_rating']:.0f}) "
            f"performed at {row['performance']:.0f}."
        )
    for row in _best_of_each_event(rows[~rows["upset_id"].isin(unnamed)], "upset_gap").to_dict("records"):
        sentences.setdefault(row["event_number"], []).append(
            f"Biggest upset: {row['name']} ({row['old_rating']:.0f}) "
            f"beat {row['upset_name']} ({row['upset_rating']:.0f})."
        )
    return sentences
