"""FIDE's K (Handbook B.02, 8.3.3): derived from a player's history, and moved on from list to list."""

import numpy as np

from batch.model.arrays import Array
from batch.model.days import UNDATED, as_dates, day_of, month_of, month_start, months_of, years_of
from batch.model.players import RatingState
from batch.rules.system import LONG_EVENT_DAYS, Played

MASTER_RATING, JUNIOR_RATING, JUNIOR_AGE, NEW_GAMES = 2400, 2300, 18, 30
JUNIOR_TO_YEAR_END_FROM = day_of("2022-01-01")
FAST_TIERS_FROM = day_of("2022-10-01")

#: The text gives no order of priority. This is the one that fits FIDE's lists.
TIERS = (
    (20, "rapid and blitz had one K before October 2022"),
    (10, f"has reached {MASTER_RATING}"),
    (40, f"a junior who has never reached {JUNIOR_RATING}"),
    (40, f"under {NEW_GAMES} games"),
    (20, f"has not reached {MASTER_RATING}, and is not known to be a junior or under {NEW_GAMES} games"),
)
_K = np.array([k for k, _ in TIERS], float)


def first_days(games: Played, size: int, day: int) -> Array:
    """When each player's first event of the period started. That day's list gives K."""
    earliest = int(games.start.min(initial=day))
    if earliest >= FAST_TIERS_FROM and years_of(np.array(earliest)) == years_of(np.array(day)):
        return np.array(day)  # only the year matters
    starts = np.where(games.end - games.start >= LONG_EVENT_DAYS, games.day, games.start)
    first = np.full(size, day, starts.dtype)
    for side in games.player:
        np.minimum.at(first, side, starts)
    return first


def _calendar(days: Array) -> Array:
    """Months, with the day of the month as a fraction: a birthday falls on a multiple of 12."""
    dates = as_dates(days)
    months: Array = months_of(days) + (dates - dates.astype("datetime64[M]")).astype(np.int64) / 32
    return months


def is_young(players: RatingState, day: Array) -> Array:
    """To the end of the year of the 18th birthday. Before 2022, to the birthday."""
    young: Array = years_of(day) - players.birth_year <= JUNIOR_AGE
    who = np.flatnonzero(young & (day < JUNIOR_TO_YEAR_END_FROM) & ~np.isnan(players.birth_day))
    born = players.birth_day[who].astype(np.int64)
    young[who] = _calendar(np.broadcast_to(day, young.shape)[who]) - _calendar(born) < 12 * JUNIOR_AGE
    return young


def derived_k(players: RatingState, peak: Array, day: Array, fast: bool) -> tuple[Array, Array]:
    """Each player's K, and its position in TIERS."""
    fits = [
        np.broadcast_to(fast & (day < FAST_TIERS_FROM), peak.shape),
        peak >= MASTER_RATING,
        is_young(players, day) & ~(peak >= JUNIOR_RATING),
        players.games < NEW_GAMES,
    ]
    tier = np.select(fits, range(len(fits)), len(fits))
    return _K[tier], tier


def next_k(
    players: RatingState, opening: Array, played: Array, entered: Array, day: int, fast: bool
) -> Array:
    """The K for the list after `day`. `players` are as the period leaves them, and `opening` as it began.

    A published K only ever falls, and a 40 stays while its reason may be one that the list does not show.
    """
    after, before = day, day
    if day != UNDATED:
        after, before = month_start(month_of(day) + 1), month_start(month_of(day)) - 1
    peak = np.fmax(players.peak, players.rating)
    derived = derived_k(players, peak, np.array(after), fast)[0]

    no_age = np.isnan(players.birth_year) | (day == UNDATED)
    outgrown = peak >= JUNIOR_RATING
    was_junior = (is_young(players, np.array(before)) | (no_age & outgrown)) & (opening < JUNIOR_RATING)
    was_new = players.games - played < NEW_GAMES
    maybe_junior = no_age & ~outgrown & ~was_new
    maybe_new = np.isnan(players.games) & (played < NEW_GAMES) & ~was_junior

    k = players.k
    follows = (derived == 10) | ((k == 40) & ~maybe_junior & ~maybe_new) | (np.isnan(k) & entered)
    return np.where(
        (np.isnan(players.rating) | players.guest) & entered, np.nan, np.where(follows, derived, k)
    )
