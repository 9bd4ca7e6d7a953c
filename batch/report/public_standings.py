"""What the public may see of the standings."""

import pandas as pd

from batch.report.public import public_names, public_ratings
from batch.report.report import Report
from batch.rules.arithmetic import half_up


def public_standings(report: Report) -> pd.DataFrame:
    """The standings in whole numbers, and without a newcomer's starting value or their change from it.

    An unlisted player keeps only their place and points, and their id, which must not be shown.
    """
    standings = report.standings
    is_listed = ~standings["id"].isin(report.unlisted)
    is_shown = is_listed & standings["is_rated"]
    return standings.assign(
        name=public_names(report, standings["id"], standings["name"]),
        old_rating=public_ratings(report, standings["old_rating"]).where(is_shown),
        performance=standings["performance"].where(is_listed),
        change=half_up(standings["change"].where(is_shown).to_numpy()),
        upset_name=public_names(report, standings["upset_id"], standings["upset_name"]),
        upset_rating=public_ratings(report, standings["upset_rating"]),
    )
