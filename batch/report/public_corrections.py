"""What the public may see of the corrections."""

from collections import defaultdict
from collections.abc import Mapping

import pandas as pd

from batch.report.corrections import CorrectedRating, Correction
from batch.report.public import UNLISTED, public_ratings
from batch.report.report import Report


def public_corrections(
    report: Report, corrections: Mapping[str, list[Correction]]
) -> dict[str, list[Correction]]:
    """Each player's corrections. One that shows in no game and in no whole point is left out."""
    ratings = [
        rating
        for own in corrections.values()
        for correction in own
        for rating in filter(None, (correction.first, correction.last))
    ]
    published = public_ratings(report, pd.Series([rating.published for rating in ratings], dtype=float))
    corrected = public_ratings(report, pd.Series([rating.corrected for rating in ratings], dtype=float))
    shown = {
        rating: CorrectedRating(rating.period, *figures)
        for rating, *figures in zip(ratings, published, corrected, strict=True)
    }
    public = defaultdict(list)
    for player_id, own in corrections.items():
        for correction in own:
            first = shown[correction.first]
            last = shown[correction.last] if correction.last else None
            if last and last.published == last.corrected:
                last = None
            games = [
                game._replace(opponent=UNLISTED) if game.opponent_id in report.unlisted else game
                for game in correction.games
            ]
            if games or first.published != first.corrected:
                public[player_id].append(Correction(first, games, correction.changes, last))
            elif last:
                public[player_id].append(Correction(last, changes=correction.changes))
    return public
