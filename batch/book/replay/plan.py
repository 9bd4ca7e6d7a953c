"""A book's folder as a plan: its files, its decisions and its published games."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial

from batch.book.folder.inputs import Inputs
from batch.book.folder.log import Log
from batch.book.folder.settings import BookFolder
from batch.book.published.format_1 import readings_of_format_1
from batch.book.published.readings import published_games
from batch.book.published.records import Published, Snapshot
from batch.book.replay.changed_book import changed_opening_list, lost_decisions, with_names_as_published
from batch.book.replay.eras import changed_rules, eras
from batch.book.replay.standard_book import StandardBook
from batch.identity.ids import IdScheme
from batch.model.book_paths import MAIN, is_event_path
from batch.model.days import Period
from batch.model.decision import Decision
from batch.model.findings import OptionError
from batch.model.memory import Memory
from batch.model.rating_list import RatingList
from batch.model.replies import Replies, parse_replies
from batch.pipeline.dates import LONG_GAP
from batch.pipeline.lists import opened_beside
from batch.pipeline.periods import Schedule
from batch.pipeline.plan import Past, Plan
from batch.pipeline.rate_period import Setup
from batch.readers.read_files import Progress

_DAYS_IN_A_MONTH = 31


@dataclass(frozen=True)
class Opened:
    """A book's folder, read as far as its log, and how one command is to rate it."""

    book: BookFolder
    published: Published
    log: Log
    #: The answers that stand for what the book did before it could ask.
    inherited: Mapping[str, str]
    standard: StandardBook | None
    #: Nothing is written, not even to the cache.
    read_only: bool
    memory: Memory | None
    skip_invalid: bool = False
    guess: bool = False
    progress: Progress | None = None

    def replies(self, decisions: list[Decision]) -> Replies:
        given = parse_replies(decision.value for decision in decisions if decision.action == "answer")
        return Replies({**self.inherited, **given}, self.guess, are_stored=True)


def _files_of(book: BookFolder, files: dict[str, str]) -> dict[str, str]:
    """Without the opening lists of the book's other lists."""
    own = book.opening_list()
    return {file: each for file, each in files.items() if is_event_path(file) or (own and own.name == file)}


class BookPlan(Plan):
    lists: dict[str, "BookPlan"]

    def __init__(self, opened: Opened) -> None:
        self.opened = opened
        self.book = book = opened.book
        self.published = published = opened.published
        in_force = opened.log.in_force()
        restored, findings = lost_decisions(published, opened.log, opened.replies(in_force))
        self.decisions = [*restored, *in_force]
        replies = opened.replies(self.decisions)
        eras_of = {name: eras(book.of_list(name), self.decisions) for name in book.rules_of}
        first_rules = {name: each[0].rules for name, each in eras_of.items()}
        inputs = Inputs(book, first_rules, replies, opened.progress, opened.read_only, opened.memory)
        #: A digest of each event's file and of this list's opening list, by its path in the book.
        self.files = _files_of(book, inputs.files)
        past = Past(
            decisions=self.decisions,
            anchors=opened.log.anchors,
            published=published_games(published, self._readings(inputs)),
            published_periods=tuple(published.latest),
            files=inputs.files,
            memory=opened.memory,
            ids=IdScheme(book.settings.id_prefix, published.ids),
            elsewhere=opened.standard.people if opened.standard else None,
            is_apart=lambda file: not book.for_file(file).get("supersede", True),
            findings=[*opened.log.stale_undos(), *findings, *changed_rules(book, published, self.decisions)],
        )
        setup = Setup(
            eras_of[MAIN][-1].rules, None, book.settings.event_ratings, opened.skip_invalid, replies
        )
        schedule = Schedule(eras_of, book.settings.period, is_walk=True, carries=book.carries)
        opening = with_names_as_published(inputs.rating_lists[MAIN], published, self.files)
        super().__init__(inputs.tables, opening, setup, schedule, past)
        known = self.opening_list
        for name in book.settings.lists:
            known = self._open_list(name, inputs, known)
        for plan in self.lists.values():
            plan.opening_list = plan.opening_list.with_people_of(known)
            self.findings += changed_opening_list(plan.published, plan.files, plan.opening_list)

    def _open_list(self, name: str, inputs: Inputs, known: RatingList) -> RatingList:
        """Add a further list's plan, and return its opening list. `known` has the people so far."""
        plan = copy(self)
        self.lists[name] = plan
        plan.name = name
        plan.games_in = self._by_period(name)
        plan.book = self.book.of_list(name)
        plan.published = Published(plan.book)
        plan.files = _files_of(plan.book, inputs.files)
        plan.begins = plan._first_number()
        opening, ruled = opened_beside(known, inputs.rating_lists[name], self.setup)
        self.ruled.applied |= ruled
        self.findings += [*opening.findings, *changed_rules(plan.book, plan.published, self.decisions)]
        plan.opening_list = replace(opening, findings=[])
        plan.setup = replace(self.setup, rules=self.schedule.eras[name][-1].rules, opening=opening.people)
        return plan.opening_list

    def of_list(self, name: str | None) -> "BookPlan":
        """By default the main one. Raises OptionError if the book has no such list."""
        return self.lists[self.book.of_list(name).which_list]

    def _first_number(self) -> int | None:
        """Of the first period in which this list has a game or a decision, or was published."""
        own = [each for each in self.decisions if each.is_for(self.name) and each.action in ("set", "adjust")]
        decided = [Period.parse(each.period).number if each.period else 0 for each in own]
        return min([*self.games_in, *decided, *(each.number for each in self.published.latest)], default=None)

    def _readings(self, inputs: Inputs) -> list[Callable[..., Snapshot]]:
        newest = self.published.newest
        if newest and newest.readings is None:
            return readings_of_format_1(self.published, inputs.tables, inputs.files)
        return [partial(self.published.block, name) for name in (newest and newest.readings) or ()]

    @property
    def id_scheme(self) -> IdScheme:
        return self.setup.register.ids

    @cached_property
    def superseded(self) -> dict[str, str]:
        """The key of each event that has given way, and of the event that has its games now."""
        events = self.tables.events
        last = dict(self.successors)
        for old in last:
            while last[old] in self.successors:
                last[old] = self.successors[last[old]]
        return {
            events[old].key.removesuffix(events[old].edition): events[new].key for old, new in last.items()
        }

    def refuse_far_off(self, period: Period) -> None:
        """Raise OptionError for a period far outside the book.

        A mistyped year would add hundreds of empty periods, and a published one is there for good.
        """
        known = self.periods()
        reach = LONG_GAP * _DAYS_IN_A_MONTH
        if known and not known[0].first - reach <= period.first <= known[-1].first + reach:
            raise OptionError(f"{period} is far outside the book, which runs from {known[0]} to {known[-1]}.")

    def with_log(self, log: Log) -> "BookPlan":
        return BookPlan(replace(self.opened, log=log))
