"""What has been corrected since a list was published, as one player sees it in their history."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Row = dict[str, Any]
#: The `mark` of a statement's line whose result is not the one that was first given.
CORRECTED = "corrected"
#: For a game's result in a statement, by the player's points.
RESULT_WORDS = {1.0: "a win", 0.5: "a draw", 0.0: "a loss"}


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


@dataclass
class Section:
    """One player in one period."""

    period: str
    #: Their row of the changes table, or None if the period has only a correction for them.
    summary: Row | None = None
    #: None if the period has only totals.
    lines: list[Row] | None = None
    corrections: list[Correction] = field(default_factory=list)


def _has_news(section: Section) -> bool:
    """Whether a statement says anything. A correction alone gives an idle player a row of the changes."""
    summary = section.summary
    if summary is None:
        return False
    return bool(section.lines or summary["games"] or summary["old_rating"] != summary["new_rating"])


def with_corrections(sections: list[Section], corrections: Iterable[Correction]) -> list[Section]:
    """The sections that say anything. Each correction goes in that of its first list, and marks its games."""
    by_period = {section.period: section for section in sections if _has_news(section)}
    for correction in corrections:
        period = correction.first.period
        by_period.setdefault(period, Section(period)).corrections.append(correction)
        for game in correction.games:
            if game.period in by_period:
                _mark(by_period[game.period].lines or [], game)
    return [by_period[period] for period in sorted(by_period)]


def _mark(lines: list[Row], game: CorrectedGame) -> None:
    """Give the game's line, in one player's statement, a `mark` that says what became of it."""
    key = (game.opponent_id, game.date, game.round)
    meetings = [line for line in lines if (line["opponent_id"], line["date"], line["round"]) == key]
    if not (meetings and game.corrected):
        return
    # Two players may meet twice in a day.
    line = min(
        meetings, key=lambda line: (RESULT_WORDS.get(line["score"]) != game.corrected, bool(line["mark"]))
    )
    if not game.published:
        line["mark"] = "added later"
    elif line["kind"] == "game" and RESULT_WORDS.get(line["score"]) == game.published:
        # Where a book carries its corrections, a published statement stands as it was.
        line["mark"] = "since corrected"
    else:
        line["mark"] = CORRECTED
