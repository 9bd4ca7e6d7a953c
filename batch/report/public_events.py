"""What the public may see of the events: their standings, their highlights and their prizes.

An unlisted player's rows keep their id, which must not be shown.
"""

from collections import defaultdict
from collections.abc import Collection

import pandas as pd

from batch.model.findings import some
from batch.report.public import AGE_START_STEP, gives_age, public_names, public_ratings
from batch.report.report import Report
from batch.rules.arithmetic import half_up

#: A performance over fewer games is mostly chance, so sheets and pages show none.
_FEWEST_GAMES = 3
PERFORMANCE_KEY = (
    f"Performance: the rating that the results were worth, if there were {_FEWEST_GAMES} games or more."
)
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}
#: By the figure whose highest it is about.
_HIGHLIGHTS = {
    "gain": "Best performance against rating: {name} ({old_rating:.0f}) performed at {performance:.0f}.",
    "upset_gap": "Biggest upset: {name} ({old_rating:.0f}) beat {upset_name} ({upset_rating:.0f}).",
}


def public_standings(report: Report, *, with_starts: bool = False) -> pd.DataFrame:
    """The standings in whole numbers, and without a newcomer's starting value or their change from it.

    `with_starts` keeps those two, unless they may follow from an age.
    An unlisted player keeps only their place and points.
    """
    standings = report.standings
    is_listed = ~standings["id"].isin(report.unlisted)
    shows_starts = with_starts and not report.about.start_reveals_age
    is_shown = is_listed & (standings["is_rated"] | shows_starts)
    is_by_age = gives_age(report, standings["old_rating"])
    return standings.assign(
        name=public_names(report, standings["id"], standings["name"]),
        old_rating=public_ratings(report, standings["old_rating"]).where(is_shown),
        performance=_performances(report, standings["id"][is_by_age]).where(is_listed),
        change=half_up(standings["change"].where(is_shown & ~is_by_age).to_numpy()),
        upset_name=public_names(report, standings["upset_id"], standings["upset_name"]),
        upset_rating=public_ratings(report, standings["upset_rating"]),
    )


def _performances(report: Report, started_by_age: "pd.Series[str]") -> "pd.Series[float]":
    """The performances, rounded to 50 for those who met one of these players, whose age would follow."""
    standings = report.standings
    performances = standings["performance"]
    if started_by_age.empty:
        return performances
    key = ["event_number", "id"]
    lines = report.statements()
    met = lines.loc[lines["opponent_id"].isin(started_by_age), key]
    has_met = pd.MultiIndex.from_frame(standings[key]).isin(pd.MultiIndex.from_frame(met))
    return performances.mask(has_met, (performances / AGE_START_STEP).round() * AGE_START_STEP)


def shown_performance(standings: pd.DataFrame) -> "pd.Series[float]":
    """The standings' performances, blank where they rest on too few games."""
    return standings["performance"].where(standings["games"] >= _FEWEST_GAMES)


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
    rows["upset_gap"] = rows["upset_gap"].mask(rows["upset_id"].isin(unnamed))
    sentences = defaultdict(list)
    for figure, wording in _HIGHLIGHTS.items():
        # Of equals, this is the one who was placed higher.
        best = rows[rows[figure] > 0].groupby("event_number")[figure].idxmax()
        for row in rows.loc[best].to_dict("records"):
            sentences[row["event_number"]].append(wording.format_map(row))
    return sentences


def public_prizes(report: Report) -> pd.DataFrame:
    """The winners, each `placed` in words."""
    prizes = report.prizes[report.prizes["unknown"] == ""]
    is_shared = prizes.duplicated(["event_number", "prize", "place"], keep=False)
    placed = prizes["place"].map(_ORDINALS).astype(object)
    return prizes.assign(
        name=public_names(report, prizes["id"], prizes["name"]),
        prize=prizes["prize"].map(lambda name: name[0].upper() + name[1:]),
        placed=placed.mask(is_shared, "joint " + placed),
    )


def open_claims(report: Report) -> dict[int, list[str]]:
    """By event number, a sentence on each prize that someone else might take."""
    claims = report.prizes[report.prizes["unknown"] != ""]
    claims = claims.assign(name=public_names(report, claims["id"], claims["name"]))
    by_prize = claims.groupby(["event_number", "prize", "unknown"], sort=False)["name"].agg(some)
    sentences = defaultdict(list)
    for number, prize, unknown, names in by_prize.reset_index().itertuples(index=False):
        sentence = f"The prizes for {prize} may change, since the {unknown} of {names} is not known."
        sentences[number].append(sentence)
    return sentences
