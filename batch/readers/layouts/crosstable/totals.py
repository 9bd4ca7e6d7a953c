"""What a crosstable's totals prove: its scoring, the worth of its byes, and whether its cells are right."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from batch.model.answers import Answer
from batch.model.arrays import Array
from batch.model.findings import count, warning
from batch.model.results import DRAW, LOSS, WIN, Bye, Result, Status
from batch.model.tables import NOBODY, USUAL_SCORING, Doubt, Games, Scoring, Tables
from batch.readers.asking import WAIT, players_of, result_answer, with_guess

#: The scorings that events use. Of two that fit the totals equally well, the earlier is taken.
SCORINGS = (USUAL_SCORING, Scoring(3, 1, 0), Scoring(2, 1, 0), Scoring(3, 2, 1), Scoring(3, 1.5, 0))
#: A scoring is proved though this share of the totals contradict it, since some may be slips.
_SHARE_OF_SLIPS = 0.2
_OVER_THE_BOARD = (Status.PLAYED, Status.NOT_RATED)


class Totals:
    """The totals of one event's tables. `printed` has each entry's, or NaN."""

    def __init__(self, tables: Tables, printed: Array, column: int, rounds: int) -> None:
        self.tables = tables
        self.games = tables.games
        self.event = tables.events[0]
        self.column = column
        # A double round has two games, and a grid's columns are not its rounds.
        self.rounds = max(rounds, self._by_player(self._of_status(list(Status))).max(initial=0))
        # A game with a fault has its own finding, and leaves its players' totals unknown.
        self.printed = np.where(self._by_player(self._of_status([Status.INVALID])) > 0, np.nan, printed)

    def _of_status(self, statuses: Sequence[Status]) -> Array:
        """For both sides of each game, whether it has one of these."""
        return np.tile(np.isin(self.games.status, statuses), (2, 1))

    def _by_player(self, of_sides: Array) -> Array:
        is_somebody = self.games.entry != NOBODY
        return np.bincount(self.games.entry[is_somebody], of_sides[is_somebody], len(self.tables.entries))

    def _worth(self, games: Games, scoring: Scoring) -> Array:
        """What each side of each game adds to its player's total."""
        return scoring.earned(games.status, games.points)

    def _surplus(self, games: Games, scoring: Scoring) -> Array:
        """How much more each printed total is than the cells give."""
        return np.round(self.printed - self._by_player(self._worth(games, scoring)), 2)

    def agree(self) -> bool:
        """Whether every total is just what the cells give."""
        return bool((self._surplus(self.games, self.event.scoring) == 0).all())

    def _with_byes_in(self, scoring: Scoring) -> Games:
        points = self.games.points.copy()
        is_bye = (self.games.status == Status.BYE) & (points[0] > 0)
        points[0, is_bye] = scoring.worth(points[0, is_bye])
        return replace(self.games, points=points)

    def find_scoring(self) -> None:
        """Give the event another scoring if the usual one fails, and most totals prove it."""
        if not self._are_unexplained(USUAL_SCORING).any():
            return
        fits = [(self._surplus(self._with_byes_in(each), each) == 0).sum() for each in SCORINGS]
        best = SCORINGS[fits.index(max(fits))]
        if max(fits) * 2 > len(self.printed) and self._are_unexplained(best).mean() <= _SHARE_OF_SLIPS:
            self.event.scoring = best
            self.games.points = self._with_byes_in(best).points

    def _are_unexplained(self, scoring: Scoring) -> Array:
        """Whose totals no points for their rounds without a game could give."""
        earned = self._by_player(self._worth(self.games, scoring) * self._of_status(_OVER_THE_BOARD))
        paired = self._by_player(self._of_status([*_OVER_THE_BOARD, Status.PENDING]))
        spare = np.round(self.printed - earned, 2)
        unexplained: Array = (spare < 0) | (spare > (self.rounds - paired) * scoring.win)
        return unexplained

    def check(self) -> None:
        """Ask about each game whose other result would mend the totals, and warn of the other odd totals.

        A total that is wrong alone is a slip of its own, since the opponents' totals bear out the cells.
        """
        is_unexplained = self._are_unexplained(self.event.scoring)
        surplus = self._surplus(self.games, self.event.scoring)
        mending = self._mending_results(surplus, is_unexplained) if is_unexplained.any() else {}
        if is_unexplained.sum() <= _SHARE_OF_SLIPS * len(is_unexplained):
            is_sound = ~is_unexplained & (self._by_player(self._of_status([Status.PENDING])) == 0)
            is_sound[self.games.entry[:, list(mending)]] = False
            self._value_byes(np.where(is_sound, surplus, np.nan))
        elif (is_unexplained & (surplus > 0)).mean() > 1 / 2:
            self._ask_about_missing_games(int(np.argmax(is_unexplained & (surplus > 0))), surplus)
        for row, result in mending.items():
            self._ask(row, result, surplus)
            self.tables.entries.place[:] = np.nan  # they may go by either result
            is_unexplained[self.games.entry[:, row]] = False
        for player in np.flatnonzero(is_unexplained).tolist():
            entries = self.tables.entries
            place = self.event.source.place(int(entries.row[player]), self.column)
            message = f"{self._told(player, surplus)}."
            remedy = "The cells are rated. Check the total."
            self.event.findings.append(
                warning("points-differ", place, message, remedy, players=(entries.name[player],))
            )

    def _value_byes(self, surplus: Array) -> None:
        """Make the rounds without a game worth what the totals say. `surplus` is NaN where they do not."""
        games = self.games
        byes = np.flatnonzero(games.status == Status.BYE)
        byes = byes[~np.isnan(surplus[games.entry[0, byes]])]
        games.bye[byes[games.bye[byes] == Bye.NOT_EVEN_ITS_WORTH]] = Bye.WORTH_ONLY
        for player in np.flatnonzero(surplus < 0):
            own = byes[games.entry[0, byes] == player]
            # The dearest byes give way first, down to a draw's worth, and then to nothing.
            for lowest in (self.event.scoring.draw, 0):
                for row in own:
                    taken = np.clip(games.points[0, row] - lowest, 0, -surplus[player])
                    games.points[0, row] -= taken
                    surplus[player] += taken
        self.tables.entries.blank_points[:] = np.fmax(surplus, 0)

    def _mending_results(self, surplus: Array, is_unexplained: Array) -> dict[int, Result]:
        """By row, a result that puts an unexplained total right, and brings the other player's nearer."""
        rows = np.flatnonzero(np.isin(self.games.status, (Status.PLAYED, Status.PENDING)))
        sides = self.games.entry[:, rows]
        worth = self._worth(self.games, self.event.scoring)[:, rows]
        mending: dict[int, Result] = {}
        for result in (WIN, DRAW, LOSS):
            change = self.event.scoring.worth(np.array([[result.points], [result.other]])) - worth
            left = surplus[sides] - change
            helps = (change == 0) | (np.abs(left) < np.abs(surplus[sides]))
            mends = helps.all(axis=0) & ((left == 0) & is_unexplained[sides]).any(axis=0)
            mending |= dict.fromkeys(rows[mends].tolist(), result)
        return mending

    def _told(self, player: int, surplus: Array) -> str:
        printed = self.printed[player]
        name = self.tables.entries.name[player]
        counted = printed - surplus[player]
        return f"{name} has a total of {count(printed, 'point')}, but the cells add up to {counted:g}"

    def _ask_about_missing_games(self, player: int, surplus: Array) -> None:
        place = self.event.source.place(int(self.tables.entries.row[player]), self.column)
        message = f"{self._told(player, surplus)}, and most totals are too high. Are games missing?"
        answers = (Answer("cells", "No, rate the games that were read"), WAIT)
        self.event.findings.append(with_guess("points-differ", place, message, (), *answers))

    def _ask(self, row: int, result: Result, surplus: Array) -> None:
        white, black = players_of(self.tables, row)
        told = ". ".join(
            self._told(player, surplus) for player in self.games.entry[:, row] if surplus[player]
        )
        message = f"{told}. Is the game of {white} against {black} entered rightly?"
        answers = (Answer("cells", "Yes, the totals are wrong"), result_answer(result, white, black))
        asked = with_guess("points-differ", self.tables.place(self.games, row), message, (), *answers)
        self.tables.doubts.append(Doubt(asked._replace(players=(white, black)), np.array([row])))
