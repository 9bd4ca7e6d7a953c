"""The one door to a book. The commands use nothing else of this folder, and `desk_api` adds to it."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, Unpack

import pandas as pd

from batch.book.create import create_book, create_list
from batch.book.decide import answer, decide, notes_on
from batch.book.diff.diff import Differences, diff
from batch.book.explain import History, explain
from batch.book.folder.log import read_log
from batch.book.folder.settings import BookFolder
from batch.book.opening import RunOptions, open_plan
from batch.book.publish import Publication, publish
from batch.book.replay.eras import rules_change
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.book.run import Figures, all_changes, current_figures, write_figures
from batch.book.season import SeasonFigures, keep_season, season_figures, write_page, write_workbook
from batch.model.book_paths import SETTINGS
from batch.model.decision import Decision
from batch.model.findings import Finding, InputError, OptionError
from batch.model.names import clean
from batch.model.replies import parse_replies
from batch.readers.options import Hints
from batch.report.frames import findings_frame
from batch.report.prize_giving import PrizeGiving
from batch.writers.formats import default_kinds, parse_kinds

__all__ = ["Book", "Decision", "Differences", "Figures", "History", "NewBook", "Publication", "SeasonFigures"]


class NewBook(NamedTuple):
    book: "Book"
    #: What was found in the opening list.
    findings: list[Finding]


class Book:
    """A rating book. Every call reads the folder afresh, so it may be edited between calls.

    A period is text, such as "2026-03", "2026-Q1" or "2026". A player is an id or a name. An event is
    a path under events/, with "#section" for one of several in a file. `list` names one of the `lists`, and
    is by default the main one.

    The methods that only look, from `exists` to `log`, take no lock and write nothing. Each decision adds a
    row to the log and returns it. A fault in the book raises InputError, and a bad argument ValueError.
    """

    def __init__(self, folder: str | PathLike[str]) -> None:
        """Name a folder without looking at it. `open` also checks it."""
        self.folder = Path(folder)

    @classmethod
    def open(cls, folder: str | PathLike[str]) -> "Book":
        """The book in a folder. Raises InputError if it is none, or if its settings have errors."""
        book = cls(folder)
        book._read_settings()
        return book

    @classmethod
    def create(
        cls,
        folder: str | PathLike[str],
        *,
        ratings: str | PathLike[str] | None = None,
        rules: str = "elo",
        mode: str | None = None,
        k: float | None = None,
        settings: Mapping[str, Any] | None = None,
        bands: Sequence[int] | str = (),
        period: str = "month",
        late: str = "replay",
        name: str | None = None,
        columns: Iterable[str] | Mapping[str, str] = (),
        sheet: str | None = None,
        encoding: str | None = None,
    ) -> NewBook:
        """Make a book. `ratings` is the opening list, and the last three arguments say how to read it.

        `rules`, `mode`, `k`, `settings` and `bands` are as in `rate`.
        """
        hints = Hints.from_options({"encoding": encoding, "sheet": sheet, "columns": columns})
        chosen = {
            "name": clean(name or Path(folder).resolve().name),
            "rules": rules,
            "mode": mode,
            "period": period,
            "late": late,
            "bands": list(PrizeGiving.from_options({"bands": bands}).bands),
            "k": k,
            "set": dict(settings or {}),
        }
        findings = create_book(Path(folder), Path(ratings) if ratings else None, chosen, hints)
        return NewBook(cls(folder), findings)

    # Looking

    def exists(self) -> bool:
        """Whether the folder holds a book."""
        return (self.folder / SETTINGS).is_file()

    def lists(self) -> list[str]:
        """The names of the book's lists. The first is "main"."""
        return [*self._read_settings().rules_of]

    def check(self, **options: Unpack[RunOptions]) -> pd.DataFrame:
        """The open findings, errors and questions included."""
        return findings_frame(self.finding_list(**options))

    def finding_list(self, **options: Unpack[RunOptions]) -> list[Finding]:
        """The same with all their fields, as an InputError has them."""
        try:
            return Replay(self._look(options)).open_findings()
        except InputError as refused:
            return refused.findings

    def figures(
        self, period: str | None = None, *, list: str | None = None, **options: Unpack[RunOptions]
    ) -> Figures:
        """The current figures of a period, by default the last."""
        wanted = self._read_settings().period(period) if period else None
        return current_figures(Replay(self._look(options, list), wanted))

    def diff(self, period: str, *, list: str | None = None, **options: Unpack[RunOptions]) -> Differences:
        """Who differs from a period's published list, and why."""
        wanted = self._read_settings().period(period)
        plan = self._look(options, list)
        return diff(plan, plan.published.get(wanted))

    def explain(self, player: str, *, list: str | None = None, **options: Unpack[RunOptions]) -> History:
        """A player's rating now, and their statement for each period."""
        return explain(self._look(options, list), player)

    def history(self, *, list: str | None = None, **options: Unpack[RunOptions]) -> pd.DataFrame:
        """The changes of every period, with the column `period`."""
        return all_changes(self._look(options, list))

    def season(
        self,
        first: str,
        last: str,
        *,
        best: int | None = None,
        list: str | None = None,
        **options: Unpack[RunOptions],
    ) -> SeasonFigures:
        """These periods added up. Each player's `best` events count towards their points, by default all."""
        span = self._read_settings().span(first, last, best)
        return season_figures(self._look(options, list), span)

    def notes_on(self, decision: Decision) -> list[Finding]:
        """What else follows from a decision, such as a rating that a merge drops, or a question."""
        if decision.action not in ("merge", "add", "leave", "rules") and not decision.holds_throughout:
            return []
        return notes_on(decision, self._look({}))

    def log(self) -> pd.DataFrame:
        """Every decision in order, as in decisions.csv, with a column that says whether it is `undone`."""
        log = read_log(self._read_settings())
        rows = pd.DataFrame(log.decisions, columns=list(Decision._fields))
        return rows.assign(undone=rows["number"].isin(log.undone()))

    # Writing

    def run(
        self,
        period: str | None = None,
        *,
        write: str | Iterable[str] | None = None,
        force: bool = False,
        list: str | None = None,
        **options: Unpack[RunOptions],
    ) -> Figures:
        """As `figures`, and write every list's and the site to reports/. `write` has the kinds of file.

        With "none" it only refreshes the cache, which needs no lock. `force` writes over edited files.
        """
        book = self._read_settings()
        wanted = book.period(period) if period else None
        kinds = default_kinds() if write is None else parse_kinds(write)
        if not kinds:
            return current_figures(Replay(self._open(options, list), wanted))
        with book.locked():
            return write_figures(self._open(options, list), wanted, kinds, force)

    def write_season(
        self,
        first: str,
        last: str,
        *,
        best: int | None = None,
        list: str | None = None,
        force: bool = False,
        **options: Unpack[RunOptions],
    ) -> SeasonFigures:
        """As `season`, and write its workbook to reports/. The site has its page from then on."""
        with self._read_settings().locked():
            book = self._read_settings().of_list(list)
            figures = self.season(first, last, best=best, list=list, **options)
            write_workbook(book, figures, force)
            keep_season(book, figures.season.span)
            write_page(self._open(options, list), figures)
            return figures

    def publish(
        self, period: str, *, revise: bool = False, through: bool = False, **options: Unpack[RunOptions]
    ) -> Publication:
        """Freeze a period's list in published/. `revise` adds a revision beside one that is there.

        `through` publishes every unpublished period up to this one.
        """
        book = self._read_settings()
        wanted = book.period(period)
        if revise and through:
            raise OptionError("A revision is of one period, so it cannot go through several.")
        with book.locked():
            return publish(self._open(options), wanted, revise, through)

    def add_list(
        self,
        name: str,
        *,
        rules: str | None = None,
        k: float | None = None,
        ratings: str | PathLike[str] | None = None,
    ) -> list[Finding]:
        """Add a list, by default with the main one's rules. Returns a note of those, and any findings."""
        with self._read_settings().locked():
            return create_list(
                self._read_settings(), clean(name), rules, k, Path(ratings) if ratings else None
            )

    # Deciding

    def correct(
        self,
        event: str,
        player: str,
        opponent: str,
        result: str,
        *,
        round: int | None = None,
        game: int | None = None,
        reason: str = "",
    ) -> Decision:
        """Correct a result, given from the player's side. `round` or `game` picks one of several games."""
        which = str(round) if round else ""
        if game:
            which += f"#{game}"
        return self._decide(
            "correct", reason, event=event, player=player, other=opponent, value=result, round=which
        )

    def void(self, event: str, *, reason: str = "") -> Decision:
        """Leave an event out. Here and in `date`, a * in the event stands for any text."""
        return self._decide("void", reason, event=event)

    def date(self, event: str, day: str, *, reason: str = "") -> Decision:
        """Give an event its last day, as in "2026-03-14"."""
        return self._decide("date", reason, event=event, value=day)

    def merge(self, player: str, into: str, *, event: str = "", reason: str = "") -> Decision:
        """Make two players one. With `event`, it is only for the first player's entry there."""
        return self._decide("merge", reason, player=player, other=into, event=event)

    def separate(self, player: str, other: str, *, event: str = "", reason: str = "") -> Decision:
        """Keep two players apart. If they have one name, `event` says where the first played."""
        return self._decide("separate", reason, player=player, other=other, event=event)

    def set(
        self, player: str, assignment: str, *, period: str = "", list: str | None = None, reason: str = ""
    ) -> Decision:
        """Set a column of the list, as in "k=20", as a period opens: by default the first unpublished one."""
        return self._decide("set", reason, player=player, value=assignment, period=period, list=list or "")

    def adjust(
        self, player: str, points: float | str, *, period: str, list: str | None = None, reason: str = ""
    ) -> Decision:
        """Add points to a rating, or take them, at a period's end."""
        return self._decide(
            "adjust", reason, player=player, value=str(points), period=period, list=list or ""
        )

    def add(
        self, name: str, values: Mapping[str, str] = {}, *, period: str = "", reason: str = ""
    ) -> Decision:
        """Make someone a member, with `values` for the list's columns, as in {"rating": "1650"}.

        A member's name is refused. A close one is recorded, and is then an open question.
        Here and in `leave`, the period is by default the first unpublished one.
        """
        return self._decide("add", reason, player=name, value=_written(values), period=period)

    def leave(self, player: str, *, period: str = "", reason: str = "") -> Decision:
        """Take a member off the lists that others see, until they play again."""
        return self._decide("leave", reason, player=player, period=period)

    def rules(
        self,
        start: str,
        *,
        rules: str | None = None,
        k: float | None = None,
        mode: str | None = None,
        settings: Mapping[str, Any] | None = None,
        list: str | None = None,
        reason: str = "",
    ) -> Decision:
        """Change the rules from a period on. What is not given stays as it is, unless `rules` is given."""
        change = rules_change(rules, k, mode, settings or {})
        if not change:
            raise OptionError("Say what changes: the rule set, K, the mode or a setting.")
        return self._decide("rules", reason, value=_written(change), period=start, list=list or "")

    def answer(self, answers: Mapping[str, str] | Iterable[str], *, reason: str = "") -> list[Decision]:
        """Answer open questions, as in {"Q-3FA92C01": "same"} or {"Q-0B1C2D3E": "on:2026-03-10"}."""
        given = parse_replies([answers] if isinstance(answers, str) else answers)
        return answer(self._read_settings(), given, clean(reason))

    def undo(self, number: int | None = None, *, reason: str = "") -> Decision:
        """Undo a decision, by default the last in force."""
        return self._decide("undo", reason, value="" if number is None else str(number))

    def _read_settings(self) -> BookFolder:
        return BookFolder.open(self.folder)

    def _look(self, options: RunOptions, list: str | None = None) -> BookPlan:
        return open_plan(self._read_settings(), read_only=True, **options).of_list(list)

    def _open(self, options: RunOptions, list: str | None = None) -> BookPlan:
        """As `_look`, but it keeps the cache fresh."""
        return open_plan(self._read_settings(), read_only=False, **options).of_list(list)

    def _decide(self, action: str, reason: str, **fields: str) -> Decision:
        cleaned: dict[str, Any] = {name: clean(text) for name, text in fields.items()}
        return decide(self._read_settings(), Decision(action=action, reason=clean(reason), **cleaned))


def _written(values: Mapping[str, str]) -> str:
    """The text from which `Decision.values` gives these back."""
    cleaned = {clean(field): clean(str(value)) for field, value in values.items()}
    text = "; ".join(f"{field}={value}" for field, value in cleaned.items())
    if Decision(value=text).values != cleaned:
        raise OptionError(f"The values {text} cannot be told apart. Leave out the = or the ; inside one.")
    return text
