"""What the public may see of a report. Pages and public files take all that they say of a player from here.

A guest is on no list, nor is someone who has left.
An unlisted player is on none either, and has no name among the opponents.
The user's own columns are private, unless they are among a book's `public_columns`.
Ratings are whole numbers, and nothing is shown from which a child's birth date would follow.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd

from batch.model.arrays import Array
from batch.model.days import UNDATED, years_of
from batch.model.names import fold
from batch.report.corrections import CorrectedRating, Correction
from batch.report.prizes import sex_of
from batch.report.report import Report
from batch.report.statements import NO_EVENT, TIE_BREAK
from batch.rules.arithmetic import half_up
from batch.rules.terms import USUAL_K, WHY_K_HEADING
from batch.rules.uscf.formulas import is_rating_by_age

#: The column that a published list gains on the site, where a rating has been corrected since.
CORRECTED_RATING = "corrected rating"
#: The columns of the public list that are not the user's.
OUR_COLUMNS = (*"id name rating change correction played status rank inactive".split(), CORRECTED_RATING)
#: A column of more values than a page has room for gets categories only for the first.
MOST_OWN_CATEGORIES = 12
#: What stands in place of an unlisted player's name.
UNLISTED = "Unlisted player"
#: A start by age is shown to the nearest year of age.
AGE_START_STEP = 50


def gives_age(report: Report, ratings: "pd.Series[float] | Array") -> Array:
    """Which of these ratings are still a start by age."""
    return is_rating_by_age(np.asarray(ratings, float)) & report.about.start_reveals_age


def _rounded(report: Report, ratings: Array) -> Array:
    step = np.where(gives_age(report, ratings), AGE_START_STEP, 1)
    return half_up(ratings / step) * step


def public_ratings(report: Report, ratings: "pd.Series[float]") -> "pd.Series[float]":
    """The ratings as whole numbers. One that is still a start by age is to the nearest 50."""
    return pd.Series(_rounded(report, ratings.to_numpy(float)), ratings.index)


def public_names(report: Report, ids: "pd.Series[str]", names: "pd.Series[str]") -> "pd.Series[str]":
    """These players' names, without those of the unlisted. Someone who has no name goes by their id."""
    names = names.mask(names == "", ids)
    return names.mask(ids.isin(report.unlisted), UNLISTED) if report.unlisted else names


def _start_is_hidden(report: Report, changes: pd.DataFrame) -> "pd.Series[bool]":
    """For each row of a changes table, whether the starting rating may follow from the player's age."""
    return (changes["status"] == "new") & report.about.start_reveals_age


def public_changes(report: Report, changes: pd.DataFrame) -> pd.DataFrame:
    """The report's changes or its history, with no guests or unlisted players, and the `change` as shown."""
    start = changes["old_rating"].mask(_start_is_hidden(report, changes))
    old = public_ratings(report, start)
    new = public_ratings(report, changes["new_rating"])
    shown = changes.assign(old_rating=old, new_rating=new, change=new - old)
    if "correction" in changes:
        shown["correction"] = old - public_ratings(report, start - changes["correction"])
    return shown[(changes["status"] != "guest") & ~changes["id"].isin(report.unlisted)]


def without_idle_terms(lines: pd.DataFrame) -> pd.DataFrame:
    """A statement without the terms that say nothing."""
    moves_nothing = (lines["kind"] == "term") & (lines["change"].round(2) == 0)
    return lines[~moves_nothing & (lines["note"] != WHY_K_HEADING + USUAL_K)]


def public_statements(report: Report) -> pd.DataFrame:
    """Everyone's statement, without the terms that say nothing.

    An unlisted player's lines keep their id, which must not be shown.
    """
    lines = without_idle_terms(report.statements())
    if report.about.start_reveals_age:
        lines = _without_ages(report, lines)
    return lines.assign(
        name=public_names(report, lines["id"], lines["name"]),
        opponent=public_names(report, lines["opponent_id"], lines["opponent"]),
        rating=public_ratings(report, lines["rating"]),
        opponent_rating=public_ratings(report, lines["opponent_rating"]),
    )


def _without_ages(report: Report, lines: pd.DataFrame) -> pd.DataFrame:
    """The lines without the arithmetic from which a start by age could be worked out.

    In the player's own statement, one last line stands for all of it.
    """
    changes = report.changes
    is_new = _start_is_hidden(report, changes)
    is_hidden = is_new | gives_age(report, changes["old_rating"]) | gives_age(report, changes["new_rating"])
    is_own = lines["id"].isin(changes["id"][is_hidden])
    is_opponents = gives_age(report, lines["opponent_rating"])
    masked = lines.assign(
        rating=lines["rating"].mask(lines["id"].isin(changes["id"][is_new])),
        expected=lines["expected"].mask(is_own | is_opponents),
        k=lines["k"].mask(is_own),
        change=lines["change"].mask(is_opponents, lines["change"].round()).mask(is_own),
    )
    old = public_ratings(report, changes["old_rating"]).mask(is_new, 0)
    totals = changes[["id", "name"]].assign(
        kind="term",
        mark="",
        event_number=NO_EVENT,
        change=public_ratings(report, changes["new_rating"]) - old,
        note=np.where(is_new, "First rating", "All these games together"),
    )
    kept = masked[~is_own | (lines["kind"] != "term") | (lines["mark"] == TIE_BREAK)]
    return pd.concat([kept, totals[is_hidden]], ignore_index=True) if is_hidden.any() else kept


def _is_inactive(report: Report) -> "pd.Series[bool]":
    """For each row of the list, whether the player is known to have had no game in `inactive_months`."""
    last_played = report.ratings["last_played"]
    if not report.inactive_months or report.about.day == UNDATED:
        return pd.Series(False, last_played.index)
    # Counting back from the next day keeps the end of a month at the end of a month.
    since = pd.Timestamp.fromordinal(report.about.day + 1) - pd.DateOffset(months=report.inactive_months)
    is_inactive = last_played < since
    if report.records_from <= since.toordinal():
        is_inactive |= last_played.isna()
    changes = report.changes
    return is_inactive & ~report.ratings["id"].isin(changes["id"][changes["games"] > 0])


def public_list(report: Report, public_columns: Sequence[str] = ()) -> pd.DataFrame:
    """The list with no guests or unlisted players, and with only the columns that anyone may see.

    Equal ratings share a `rank`. Someone unrated has none, nor has someone whose `inactive` is yes.
    """
    ratings = report.ratings
    changes = public_changes(report, report.changes)
    moves = changes[["id", "change"]].copy()
    if "correction" in changes:
        moves["correction"] = changes["correction"].replace(0, np.nan)
    moves["played"] = changes["games"].astype(float)
    shown = ratings[["id", "name"]].assign(rating=public_ratings(report, ratings["rating"]))
    shown = shown.merge(moves[moves["id"] != ""], on="id", how="left")
    shown["status"] = report.people["status"]
    allowed = {fold(name) for name in public_columns}
    for name in ratings.columns.drop(["id", "name", "rating"]):
        if fold(name) in allowed:
            shown[f"{name} (own)" if name in OUR_COLUMNS else name] = ratings[name]

    is_shown = report.is_member & ~shown["id"].isin(report.unlisted)
    is_inactive = _is_inactive(report)
    shown["rank"] = shown["rating"].where(is_shown & ~is_inactive).rank(method="min", ascending=False)
    shown["inactive"] = np.where(is_inactive, "yes", "").astype(object)
    return shown[is_shown].sort_values("rating", ascending=False, kind="stable")


def public_categories(report: Report, players: pd.DataFrame) -> "dict[str, pd.Series[bool]]":
    """For some rows of the public list, who is in each category. This is all that shows of age and sex."""
    people = report.people.loc[players.index]
    # As in FIDE's events, the age is the one reached in this year, and "under 18" includes 18.
    age = float(years_of(np.array(report.about.day))) - people["birth_year"]
    categories = {
        "Women": people["sex"].isin([mark for mark in set(people["sex"]) if sex_of(mark) == "w"]),
        "Under 18": age <= 18,
        "Under 12": age <= 12,
        "50 and over": age >= 50,
        "65 and over": age >= 65,
        "Rated under 2000": players["rating"] < 2000,
        "Rated under 1600": players["rating"] < 1600,
    }
    for name in players.columns:
        if fold(name) in ("category", "cat"):
            for value in sorted(set(players[name]) - {""})[:MOST_OWN_CATEGORIES]:
                categories[str(value)] = players[name] == value
    return categories


def public_corrections(report: Report, corrections: Iterable[Correction]) -> Iterator[Correction]:
    """One player's. One that shows in no game and in no whole point is left out."""

    def shown(rating: CorrectedRating) -> CorrectedRating:
        published, corrected = _rounded(report, np.array([rating.published, rating.corrected], float))
        return CorrectedRating(rating.period, published, corrected)

    for correction in corrections:
        first = shown(correction.first)
        last = shown(correction.last) if correction.last else None
        if last and last.published == last.corrected:
            last = None
        games = [
            game._replace(opponent=UNLISTED) if game.opponent_id in report.unlisted else game
            for game in correction.games
        ]
        if games or first.published != first.corrected:
            yield Correction(first, games, correction.changes, last)
        elif last:
            yield Correction(last, changes=correction.changes)
