"""What has been corrected since a list was published, as one player sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class CorrectedGame(NamedTuple):
    """One side of a game that differs from the published one."""

    period: str
    opponent_id: str
    opponent: str
    date: str
    round: int | None
    #: The result in words, such as "a win". It is blank where that version has no such game.
    published: str
    corrected: str

    def __str__(self) -> str:
        game = f"The game against {self.opponent or self.opponent_id} on {self.date}"
        if self.round:
            game += f", in round {self.round},"
        if not self.published:
            return f"{game} has been added as {self.corrected}."
        if not self.corrected:
            return f"{game} was published as {self.published}, and has been taken out."
        return f"{game} was published as {self.published}, and has been corrected to {self.corrected}."


class CorrectedRating(NamedTuple):
    """A rating on one list. It is NaN for someone unrated, or not on that list."""

    period: str
    published: float
    corrected: float


@dataclass
class Correction:
    """A difference from the published lists, from the list on which it first shows."""

    first: CorrectedRating
    #: The player's own games that differ.
    games: list[CorrectedGame] = field(default_factory=list)
    #: What else is known to have changed for them, in sentences that the public may read.
    changes: list[str] = field(default_factory=list)
    #: The last of the later lists to which it has carried over.
    last: CorrectedRating | None = None
    #: The decisions, with their reasons, and the files behind it. It is for the officer alone.
    cause: str = ""


#: The `mark` of a statement's line whose result is not the one that was first given.
CORRECTED = "corrected"
#: For a game's result in a statement, by the player's points.
RESULT_WORDS = {1.0: "a win", 0.5: "a draw", 0.0: "a loss"}


def mark_corrected(lines: list[dict[str, Any]], games: Iterable[CorrectedGame]) -> None:
    """Give each of these games' lines, in one player's statement, a `mark` that says what became of it."""
    for game in games:
        key = (game.opponent_id, game.date, game.round)
        meetings = [line for line in lines if (line["opponent_id"], line["date"], line["round"]) == key]
        # Two players may meet twice in a day.
        meetings.sort(
            key=lambda line: (RESULT_WORDS.get(line["score"]) != game.corrected, bool(line["mark"]))
        )
        if meetings and game.corrected:
            meetings[0]["mark"] = _mark(meetings[0], game)


def _mark(line: dict[str, Any], game: CorrectedGame) -> str:
    if not game.published:
        return "added later"
    # Where a book carries its corrections, a published statement stands as it was.
    is_as_published = line["kind"] == "game" and RESULT_WORDS.get(line["score"]) == game.published
    return "since corrected" if is_as_published else CORRECTED
