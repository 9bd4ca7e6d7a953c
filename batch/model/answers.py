"""The answers that a question offers, and what each does."""

from typing import Literal, NamedTuple

from batch.model.decision import Decision
from batch.model.results import Result, Status

#: The kinds of value that an answer can ask for.
Need = Literal["date", "result", "player", "rating"]


class Option(NamedTuple):
    """An option of a run, such as `Option("column", "rating=DWZ")`. Only `cli/` makes a flag of it."""

    name: str
    #: Blank for a switch, and where only the user knows the value.
    value: str = ""


class Rewrite(NamedTuple):
    """A change to the games that a question is about, which also take a date or result that is typed."""

    status: Status | None = None
    #: White's points and Black's.
    points: tuple[float, float] | None = None
    #: The two players' points change places.
    exchanges: bool = False
    #: Pairs of a day as it was read and the day that is meant. They move the events' own dates too.
    days: tuple[tuple[int, int], ...] = ()

    @classmethod
    def to(cls, result: Result) -> "Rewrite":
        return cls(result.status, (result.points, result.other))


AS_READ = Rewrite()
LEAVE_OUT = Rewrite(Status.NOT_RATED)
#: For a second telling of a game, which must add nothing to the standings either.
LEAVE_OUT_A_COPY = Rewrite(Status.NOT_RATED, (0, 0))


class Answer(NamedTuple):
    #: Small letters, digits and dashes. Books store it.
    key: str
    #: A plain sentence.
    label: str
    #: A change to the question's games, or an option with which its file is read again.
    effect: Rewrite | Option = AS_READ
    needs: Need | None = None
    #: What a book records for it, if not the answer itself.
    decision: Decision | None = None


TYPED_RESULT = Answer("result", "It had this result", needs="result")
TYPED_DATE = Answer("on", "It was played on this day", needs="date")
