"""Recording a decision, once it is seen to fit the book."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from batch.book.decisions.decision import Decision, checked
from batch.book.decisions.log import Log, read_log
from batch.book.decisions.set_value import set_value
from batch.book.decisions.void_copies import kept_beside
from batch.book.decisions.void_date import event_path
from batch.book.folder.settings import BookFolder
from batch.book.published.records import Published
from batch.book.replay.opening import open_inputs, open_plan
from batch.book.replay.plan import make_plan
from batch.book.replay.replay import Replay
from batch.identity.lookup import find_player
from batch.model.book_paths import DECISIONS, EVENTS, short_event_path
from batch.model.days import Period
from batch.model.findings import ERROR, NOWHERE, Finding, InputError, Place, has_errors, refusal
from batch.model.names import fold, fold_all, split_label
from batch.model.rating_list import Identities
from batch.model.tables import Entries


def _findings(replay: Replay) -> list[Finding]:
    """Replay the book as far as it goes, and return its open findings."""
    with suppress(InputError):
        replay.to_the_end()
    return replay.findings()


def _labelled(text: str, people: Identities, printed: set[str], unless_label: str | None = None) -> str:
    """A PLAYER as `Name [id]`, which stays clear however the book grows.

    `printed` holds the folded names and ids that the files have. One of these is kept as it is if it has
    an id already, if it is not the list's spelling, or if its label would be `unless_label`.
    """
    name, player_id = split_label(text)
    is_printed = fold(name) in printed
    try:
        row = find_player(people, text, partly=False)
    except InputError:
        if is_printed:
            return text
        raise
    label = people.label(row)
    if is_printed and (player_id or fold(name) != fold(people.name[row]) or label == unless_label):
        return text
    return label


def _event_name(text: str, book: BookFolder) -> str:
    """The path under events/, also where it was typed from outside the book."""
    with suppress(OSError, ValueError):
        text = Path(text).resolve().relative_to((book.folder / EVENTS).resolve()).as_posix()
    return short_event_path(event_path(text))


def _undo(decision: Decision, log: Log) -> Decision:
    """An `undo` with its number checked, or filled in as that of the last decision in force."""
    can_be_undone = {logged.number for logged in log.decisions} - log.undone()
    if decision.value:
        number = int(decision.value)
        message = f"Decision {number} is not there, or is undone already."
    else:
        number = max((logged.number for logged in log.in_force()), default=0)
        message = "There is no decision to undo."
    if number not in can_be_undone:
        raise refusal("bad-decision", Place(DECISIONS), message, "The file lists them by number.")
    return decision._replace(value=str(number))


def _about_one(decision: Decision, replay: Replay) -> Decision:
    """A `set` or an `adjust`, with the player's label and the period filled in."""
    rating_list = replay.state.rating_list
    row = find_player(rating_list.people, decision.player, partly=False)
    if decision.action == "set":
        set_value(rating_list.copy(), row, decision.value)  # only to refuse a bad field or value
    period = decision.period
    if period:
        replay.plan.refuse_far_off(Period.parse(period))
    elif last_published := replay.plan.published.last:
        period = str(last_published.period.next)
    return decision._replace(player=rating_list.people.label(row), period=period)


def _names_one_player_twice(decision: Decision, people: Identities) -> bool:
    """Whether a decision, with its labels filled in, has one player where it needs two."""
    if decision.player == decision.other:
        # Only leaving it out mends a row that pairs someone with themself.
        return not (decision.action == "correct" and decision.value == "unplayed")
    if decision.action != "merge" or decision.event:
        return False
    others_name, _ = split_label(decision.other)
    return others_name == decision.player and fold_all(people.name.tolist()).count(fold(others_name)) == 1


def _about_two(decision: Decision, people: Identities, entries: Entries) -> Decision:
    """A `correct`, a `merge` or a `separate`, with the players' labels filled in."""
    printed = set(fold_all(list({*entries.name.tolist(), *entries.id.tolist()})))
    other = _labelled(decision.other, people, printed)
    unless_label = None if decision.action == "correct" else other
    player = _labelled(decision.player, people, printed, unless_label)
    labelled = decision._replace(player=player, other=other)
    if _names_one_player_twice(labelled, people):
        message = f"{decision.player} and {decision.other} are one player."
        raise refusal("bad-decision", NOWHERE, message, "Name two.")
    return labelled


def _refuse_if_unfit(decision: Decision, before: list[Finding], after: list[Finding]) -> None:
    """Refuse a decision that has no effect, or that brings errors to a book that had none."""
    for finding in after:
        if finding.code == "stale-decision" and finding.decision == decision.number:
            raise refusal("bad-decision", NOWHERE, f"That cannot be decided: {finding.why_stale}.", "")
    if has_errors(after) and not has_errors(before):
        remedy = "The decision would cause this, and was not recorded."
        errors = [finding for finding in after if finding.level == ERROR]
        raise InputError(*(error._replace(remedy=remedy, proposals=(), options=()) for error in errors))


def _with_decision(book: BookFolder, log: Log, decision: Decision) -> Log:
    """The log with the decision added in its lasting form, after a replay without it and one with it."""
    decision = checked(decision, book)
    if decision.event:
        decision = decision._replace(event=_event_name(decision.event, book))
    inputs = open_inputs(book)
    published = Published(book)
    before = Replay(make_plan(book, inputs, log, published))
    problems = _findings(before)
    if decision.other:
        decision = _about_two(decision, before.state.rating_list.people, inputs.tables.entries)
    elif decision.player:
        decision = _about_one(decision, before)
    elif decision.action == "void":
        decision = decision._replace(value=kept_beside(inputs.tables, [*log.in_force(), decision]))
    log = log.with_added(decision)
    decision = log.decisions[-1]
    plan = make_plan(book, inputs, log, published)
    _refuse_if_unfit(decision, problems, _findings(Replay(plan)))
    if decision.action == "correct":
        log.decisions[-1] = decision._replace(round=plan.fitted[decision.number].which)
    return log


def decide(book: BookFolder, decision: Decision) -> Decision:
    """Append it to the log. One that fits nothing, or brings errors to a book that had none, is refused."""
    with book.locked():
        log = read_log(book)
        if decision.action == "undo":
            log = log.with_added(_undo(decision, log))
        else:
            log = _with_decision(book, log, decision)
        log.save(book)
        return log.decisions[-1]


def _open_questions(book: BookFolder) -> dict[str, Finding]:
    """By id, the questions of every period. A look at a published period shows its own again."""
    replay = Replay(open_plan(book, read_only=False))
    findings = _findings(replay)
    findings += replay.advised(
        [finding for of_period in replay.state.findings.values() for finding in of_period]
    )
    return {finding.id: finding for finding in findings if finding.is_question}


def mark_seen(book: BookFolder, ids: Sequence[str], reason: str) -> list[Decision]:
    """Log that these questions need no answer. With no reason given, the log keeps what each one asked."""
    with book.locked():
        log = read_log(book)
        logged = len(log.decisions)
        questions = _open_questions(book)
        for text in dict.fromkeys(ids):
            decision = checked(Decision(action="seen", value=text), book)
            if decision.value not in questions:
                message = f"There is no open question {decision.value}."
                raise refusal("bad-decision", NOWHERE, message, "`elobatch book run` lists them.")
            question = questions[decision.value]
            log = log.with_added(
                decision._replace(reason=reason or f"{question.place}: {question.message}".lstrip(": "))
            )
        log.save(book)
        return log.decisions[logged:]
