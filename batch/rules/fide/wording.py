"""What a statement says under FIDE's rules. Braces are filled with each player's own figures."""

from batch.model.findings import count
from batch.model.players import PoolEvent
from batch.rules.fide.first_rating import (
    CEILING,
    IMAGINARY_OPPONENT,
    LEAST_GAMES,
    WINDOW_MONTHS,
    FirstRating,
)
from batch.rules.fide.k_factor import JUNIOR_RATING, MASTER_RATING, MOST_K_TIMES_GAMES, NEW_GAMES, Tier

LIFT_OF_2022 = "In October 2022 FIDE raised rapid and blitz ratings to 100 under the standard one"
LIFT_OF_2024 = "In March 2024 FIDE raised all ratings under 2000"
NO_RATING = "{:g} is under {}, and so is no FIDE rating: plays as unrated"
STANDS_IN = "No rating on this list: plays as rated, at the standard rating of {:g}"
STOOD_IN_IDLE = "No game counted: still unrated on this list"

TOO_WIDE = "gap of 600 or more, with a player above 2600"
TOWARDS_FIRST_RATING = "towards a first rating"
GAP_LIMITED = "gap limited to {:g}"
TRUE_GAP_ONCE_AN_EVENT = "true gap: the limit then served only the favourite, once an event"
TRUE_GAP_AT_2650 = "true gap: no limit for a player rated 2650 or more"

WHY_K = {
    Tier.EARLY_FAST_CHESS: "rapid and blitz had one K before October 2022",
    Tier.MASTER: f"has reached {MASTER_RATING}",
    Tier.JUNIOR: f"a junior who has never reached {JUNIOR_RATING}",
    Tier.NEW: f"under {NEW_GAMES} games",
    Tier.OTHER: (
        f"has not reached {MASTER_RATING}, and is not known to be a junior or under {NEW_GAMES} games"
    ),
}
K_CAPPED = f"K {{:g}} times {{}} games is over {MOST_K_TIMES_GAMES}, so K is {{:g}} for this period"

ROUNDED = "Rounding of the period's change, halves away from zero"
RATING_LOST = "{:g} is under {}: unrated from now on"

EVENT_TOO_OLD = f"Left out, as outside the last {WINDOW_MONTHS} months"
EVENT_EARLIER = "From an earlier period"
EVENT_DISREGARDED = "Left out, as a first event with no points"
EVENT_NEW = "This period"


def pool_event(heading: str, event: PoolEvent) -> str:
    return f"{heading}: {event.score:g} out of {event.games} against an average of {event.average}"


def too_few_games(games: int) -> str:
    return f"Still unrated: {count(games, 'game')} of the {LEAST_GAMES} needed"


def too_low(rating: float, lowest: int) -> str:
    return f"Still unrated: these games give {rating:g}, which is under {lowest}"


def stages(first: FirstRating) -> list[tuple[str, float]]:
    """Each stage of a first rating, with the total so far."""
    results = first.results
    average = f"Opponents' average, {results.opponents} / {results.games}"
    if first.has_imaginary_draws:
        average += f", with two imaginary draws against {IMAGINARY_OPPONENT}"
    if first.is_by_table:
        difference = f"Table difference for {results.score:g} out of {results.games}"
    else:
        difference = "20 for each half point above even"
    return [
        (average, results.average),
        (difference, first.unrounded),
        ("Rounding to a whole number, halves up", first.rounded),
        (f"A first rating is at most {CEILING}", first.rating),
    ]
