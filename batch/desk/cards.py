"""Findings as the desk shows them: with the cells that they are about, and the ways to settle them."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from batch.api import Excerpt
from batch.desk.wording import DATE_ORDERS
from batch.model.answers import Option
from batch.model.findings import ERROR, NOTE, QUESTION, SKIPPED, Finding, Place
from batch.model.names import clean

#: So many errors and questions are shown at a time. Settling them brings up the next.
MOST_CARDS = 20
#: So many of the findings that need no answer are listed.
MOST_REMARKS = 200
#: The options that say how to read a file.
READING_OPTIONS = ("column", "sheet", "layout", "encoding", "date-order")

_LIST_ROLES = ["list.name", "list.id", "list.rating"]
_EVENT_ROLES = ["event.white", "event.black", "event.result", "event.date", "event.round"]


class Card(NamedTuple):
    finding: Finding
    excerpt: Excerpt | None
    #: Each is a button.
    options: list[Option]
    #: The user may pick an encoding.
    picks_encoding: bool
    #: The user may pick a column for each of these, such as "list.rating".
    roles: list[str]
    #: The columns to pick from: each as an option names it, and in words.
    columns: dict[str, str]


class Doubts(NamedTuple):
    #: Errors first.
    cards: list[Card]
    errors: int
    questions: int
    #: The notes on how a file was read, which an option would change.
    guesses: list[Card]
    #: The errors whose games were left out.
    skipped: list[Finding]
    #: The notes and routine warnings.
    remarks: list[Finding]


def doubts(
    findings: list[Finding],
    excerpt_of: Callable[[Place], Excerpt | None],
    offered: Collection[str],
    list_file: str = "",
) -> Doubts:
    """`offered` has the names of the options that the page can act on."""
    errors = [finding for finding in findings if finding.level == ERROR]
    questions = [finding for finding in findings if finding.level == QUESTION]
    others = [finding for finding in findings if not finding.is_open]
    guesses = [finding for finding in others if finding.level == NOTE and _is_about_reading(finding)]

    def card(finding: Finding) -> Card:
        options = [option for option in finding.options if option.name in offered]
        is_worth_showing = finding.level == ERROR or options or finding.place.cell
        excerpt = excerpt_of(finding.place) if finding.place.file and is_worth_showing else None
        return _card(finding, excerpt, options, finding.place.file == list_file)

    skipped = [finding for finding in others if finding.remedy == SKIPPED]
    remarks = [finding for finding in others if finding not in skipped]
    return Doubts(
        cards=list(map(card, [*errors, *questions][:MOST_CARDS])),
        errors=len(errors),
        questions=len(questions),
        guesses=list(map(card, guesses[:MOST_CARDS])),
        skipped=skipped[:MOST_REMARKS],
        remarks=remarks[:MOST_REMARKS],
    )


def _is_about_reading(finding: Finding) -> bool:
    return any(option.name in READING_OPTIONS for option in finding.options)


def _card(finding: Finding, excerpt: Excerpt | None, options: list[Option], is_list: bool) -> Card:
    buttons = [option for option in options if option.value]
    open_ended = {option.name for option in options if not option.value}
    if "event-ratings" in open_ended:
        buttons.append(Option("event-ratings", "yes"))
    if "date-order" in open_ended:
        buttons += [Option("date-order", order) for order in DATE_ORDERS]
    if "sheet" in open_ended and excerpt:
        buttons += [Option("sheet", name) for name in excerpt.sheets if name]
    roles: list[str] = []
    columns = {}
    if "column" in open_ended and excerpt and excerpt.columns:
        roles = _LIST_ROLES if is_list else _EVENT_ROLES
        columns = _by_header(excerpt) if is_list else {name: f"Column {name}" for name in excerpt.columns}
    return Card(finding, excerpt, buttons, "encoding" in open_ended, roles, columns)


def _by_header(excerpt: Excerpt) -> dict[str, str]:
    """A list is found by its header, which is likely to be the first of its fullest rows."""
    header = max(excerpt.rows, key=lambda row: sum(map(bool, row.cells)))
    return {title: f"Headed “{title}”" for title in map(clean, header.cells) if title}
