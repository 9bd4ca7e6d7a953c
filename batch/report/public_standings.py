"""What the public may see of the standings."""

import pandas as pd

from batch.report.public import AGE_START_STEP, gives_age, public_names, public_ratings
from batch.report.report import Report
from batch.rules.arithmetic import half_up


def public_standings(report: Report, *, with_starts: bool = False) -> pd.DataFrame:
    """The standings in whole numbers, and without a newcomer's starting value or their change from it.

    `with_starts` keeps those two, unless they may follow from an age.
    An unlisted player keeps only their place and points, and their id, which must not be shown.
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
