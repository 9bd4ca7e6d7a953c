"""What a statement says under US Chess's rules. Braces are filled with each player's own figures."""

from batch.model.players import ALL_LOSSES, ALL_WINS, MIXED
from batch.rules.uscf.formulas import SPECIAL_GAMES

STARTS_AS_LISTED = "No rating yet: starts at the list's start_rating"
STARTS_BY_AGE = "No rating yet: starts by age"
STARTS_WITHOUT_AGE = "No rating yet, and no known age: starts at {}"

OPPONENTS = "Opponents' ratings are their results in a first pass over the section"
K = "K {:.2f} = {:g} / ({:.2f} effective games + {} played)"
BONUS = "Bonus: the gain of {:.2f}, less {:g} x the square root of {}"
OLD_ROUNDING = "Rounding of that time: gains up, losses down"

SPECIAL_AFTER = {
    MIXED: (
        f"Special formula, after {SPECIAL_GAMES} games or fewer: "
        "earlier games count as {:.2f} draws against {:.2f}"
    ),
    ALL_WINS: "Special formula, after only wins: earlier games count as {:.2f} wins against {:.2f}",
    ALL_LOSSES: "Special formula, after only losses: earlier games count as {:.2f} losses against {:.2f}",
}
SPECIAL_WITHOUT_GAMES = "Special formula, with no earlier games"
SPECIAL_SOLVED = "At {:.2f} the expected score, 0.5 + gap / 800 a game, equals the score"
SPECIAL_CAPPED = "The special formula gives at most {:.0f}"

ABSOLUTE_FLOOR = "Raised to the absolute floor, {:g}"
EARNED_FLOOR = "Raised to the floor earned by the peak rating, {:g}"
LISTED_FLOOR = "Raised to the list's floor, {:g}"
