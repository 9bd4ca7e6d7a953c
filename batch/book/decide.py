"""Recording a decision, once it is seen to fit the book."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import numpy as np

from batch.book.folder.log import Log, read_log
from batch.book.folder.settings import BookFolder
from batch.book.opening import kept, open_plan
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.book.still_public import replacements, still_public
from batch.decisions.event_names import event_path
from batch.decisions.set_value import is_about_figures, set_value
from batch.decisions.values import checked
from batch.identity.lookup import find_player
from batch.model.answers import Option
from batch.model.book_paths import DECISIONS, EVENTS, MAIN, short_event_path
from batch.model.days import UNDATED, Period, iso
from batch.model.decision import Decision
from batch.model.findings import ERROR, NOWHERE, Finding, InputError, Place, refusal, warning
from batch.model.names import fold, fold_all, split_label
from batch.model.rating_list import Identities
from batch.model.replies import Reply, reply_to
from batch.model.tables import Entries
from batch.pipeline.closing_list import rules_note
from batch.pipeline.members import ALREADY_MEMBER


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


def _with_undo(decision: Decision, log: Log) -> Log:
    """The log with an `undo` added, which is by default of the last decision in force."""
    can_be_undone = {logged.number for logged in log.decisions} - log.undone()
    if decision.value:
        number = int(decision.value)
        message = f"Decision {number} is not there, or is undone already."
    else:
        number = max((logged.number for logged in log.in_force()), default=0)
        message = "There is no decision to undo."
    if number not in can_be_undone:
        raise refusal("bad-decision", Place(DECISIONS), message, "The file lists them by number.")
    return log.with_added(decision._replace(value=str(number)))


def _with_period(decision: Decision, plan: BookPlan) -> Decision:
    """By default it is the first unpublished one. A blank one is the book's first."""
    if decision.period:
        plan.refuse_far_off(Period.parse(decision.period))
    elif plan.published.last:
        return decision._replace(period=str(plan.published.last.period.next))
    return decision


def _about_one(decision: Decision, replay: Replay) -> Decision:
    """A `set`, an `adjust` or a `leave`, with the player's label filled in."""
    rating_list = replay.state.rating_list
    row = find_player(rating_list.people, decision.player, partly=False)
    if decision.action == "set":
        set_value(rating_list.copy(), row, decision.value)  # only to refuse a bad field or value
    days = [replay.state.list_of(name).people.last_played[row] for name in replay.plan.lists]
    last_played = int(max((day for day in days if day != UNDATED), default=0))
    period = Period.parse(decision.period) if decision.period else next(iter(replay.periods), None)
    if decision.action == "leave" and period and period.first <= last_played:
        # The period's games so far were played before they left.
        decision = decision._replace(value=iso(min(last_played, period.last)))
    return decision._replace(player=rating_list.people.label(row))


def _how_many_named(name: str, people: Identities) -> int:
    return fold_all(people.name.tolist()).count(fold(name))


def _names_one_player_twice(decision: Decision, people: Identities) -> bool:
    """Whether a decision, with its labels filled in, has one player where it needs two."""
    if decision.player == decision.other:
        # Only leaving it out mends a row that pairs someone with themself.
        return not (decision.action == "correct" and decision.value == "unplayed")
    if decision.action != "merge" or decision.event:
        return False
    others_name, _ = split_label(decision.other)
    return others_name == decision.player and _how_many_named(others_name, people) == 1


def _about_two(decision: Decision, people: Identities, entries: Entries) -> Decision:
    """A `correct`, a `merge` or a `separate`, with the players' labels filled in."""
    printed = set(fold_all(list({*entries.name.tolist(), *entries.id.tolist()})))
    is_everywhere = decision.action == "merge" and not decision.event
    if is_everywhere and _how_many_named(decision.player, people) > 1:
        find_player(people, decision.player, partly=False)  # to refuse a name that two people have
    other = _labelled(decision.other, people, printed)
    unless_label = None if decision.action == "correct" else other
    player = _labelled(decision.player, people, printed, unless_label)
    labelled = decision._replace(player=player, other=other)
    has_one_name = fold(split_label(player)[0]) == fold(split_label(other)[0])
    if decision.action == "separate" and has_one_name and not (decision.event or split_label(player)[1]):
        message = "That cannot be decided: they have one name. Say in which event the first of them played."
        raise refusal("bad-decision", NOWHERE, message, "", options=(Option("event"),))
    if _names_one_player_twice(labelled, people):
        message = f"{decision.player} and {decision.other} are one player."
        raise refusal("bad-decision", NOWHERE, message, "Name two.")
    return labelled


def _refuse_if_unfit(decision: Decision, before: list[Finding], after: list[Finding]) -> None:
    """Refuse a decision that has no effect, or that brings errors to a book that had none."""
    for finding in after:
        if finding.code == ALREADY_MEMBER and decision.action == "add" and finding not in before:
            message = f"{finding.players[0]} is a member already."
            remedy = "Set their details instead. A namesake needs a name that tells them apart."
            raise refusal("bad-decision", NOWHERE, message, remedy)
        if finding.code == "stale-decision" and finding.decision == decision.number:
            message = f"That cannot be decided: {finding.why_stale}."
            raise refusal("bad-decision", NOWHERE, message, "", options=finding.options)
    errors = [finding for finding in after if finding.level == ERROR]
    # An event's own errors come to light only once it has a date.
    reveals = decision.action == "date" and any(finding.code == "undated" for finding in before)
    if errors and not reveals and not any(finding.level == ERROR for finding in before):
        remedy = "The decision would cause this, and was not recorded."
        raise InputError(*(error._replace(remedy=remedy, answers=(), options=()) for error in errors))


def tied_to_games(decision: Decision, plan: BookPlan, asked: Finding | None) -> Decision:
    """A date is for the games that were asked about, or else for those with none, if the event has others."""
    if not decision.event:
        return decision
    is_wanted = None
    if decision.action == "date":
        is_wanted = plan.tables.game_days() == UNDATED
        for doubt in plan.tables.doubts:
            if asked and doubt.question.id == asked.id:
                is_wanted = np.isin(np.arange(len(is_wanted)), doubt.rows)
    event = _event_name(decision.event, plan.book)
    return plan.opened.log.tied(decision._replace(event=event), plan.decided.locator.anchor(event, is_wanted))


class _Deciding:
    """A book with the decisions that are being added, each of which is tried in a replay."""

    def __init__(self, book: BookFolder) -> None:
        self.replay = Replay(open_plan(book, read_only=False))
        self.findings = self.replay.open_findings()
        self.added: list[Decision] = []

    @property
    def plan(self) -> BookPlan:
        return self.replay.plan

    def add(self, decision: Decision, asked: Finding | None = None) -> None:
        plan = self.plan
        log = plan.opened.log
        if decision.action == "undo":
            log = _with_undo(decision, log)
        else:
            log = log.with_added(tied_to_games(checked(decision, plan.book.settings.period), plan, asked))
        decision = log.decisions[-1]
        self.replay = Replay(plan.with_log(log))
        before, self.findings = self.findings, self.replay.open_findings()
        if decision.action not in ("undo", "answer"):
            _refuse_if_unfit(decision, before, self.findings)
        if decision.action == "correct":
            log.decisions[-1] = decision._replace(round=self.plan.decided.game_of[decision.number])
        self.added.append(log.decisions[-1])


def decide(book: BookFolder, decision: Decision) -> Decision:
    """Append it to the log. One that fits nothing, or brings errors to a book that had none, is refused."""
    with book.locked():
        if decision.action == "undo":
            # It needs no replay, and so it works in a book that a decision has made unreadable.
            log = _with_undo(decision, read_log(book))
            log.save(book)
            return log.decisions[-1]
        decision = checked(decision, book.settings.period)
        name = book.of_list(decision.list).which_list
        decision = decision._replace(list=name if name != MAIN and is_about_figures(decision) else "")
        deciding = _Deciding(book)
        if decision.other:
            decision = _about_two(
                decision, deciding.replay.state.rating_list.people, deciding.plan.tables.entries
            )
        elif decision.action in ("add", "rules"):
            decision = _with_period(decision, deciding.plan)
        elif decision.player:
            decision = _about_one(_with_period(decision, deciding.plan), deciding.replay)
        deciding.add(decision)
        kept(deciding.plan)
        return deciding.added[-1]


def decision_for(asked: Finding, reply: Reply) -> Decision:
    """What the log keeps for a reply. Its reason tells the question and the answer."""
    decision = reply.answer.decision or Decision(action="answer", value=f"{asked.id}={reply}")
    reason = f"{asked.place}: {asked.message} {reply.label}.".lstrip(": ")
    return decision._replace(value=decision.value or reply.value, reason=reason)


def _open_questions(findings: list[Finding]) -> dict[str, Finding]:
    return {finding.id: finding for finding in findings if finding.is_open and finding.answers}


def answer(book: BookFolder, replies: Mapping[str, str], reason: str) -> list[Decision]:
    """Record a decision for each reply, or for none if one cannot be."""
    with book.locked():
        deciding = _Deciding(book)
        at_first = _open_questions(deciding.findings)
        for question_id, text in replies.items():
            asked = _open_questions(deciding.findings).get(question_id)
            if asked is None and question_id in at_first:
                continue  # An earlier one of these answers has settled it too.
            if asked is None:
                message = f"There is no open question {question_id}."
                raise refusal("bad-decision", NOWHERE, message, "Check the book to see those that are open.")
            decision = decision_for(asked, reply_to(asked, text))
            deciding.add(decision._replace(reason=reason or decision.reason), asked)
        kept(deciding.plan)
        return deciding.added


def notes_on(decision: Decision, plan: BookPlan) -> list[Finding]:
    """What follows from a decision in the log, beyond what it says."""
    if decision.action == "rules":
        start = Period.parse(decision.period)
        plan = plan.of_list(decision.list)
        return [rules_note(start, plan.setup_of(start.previous).rules, plan.setup_of(start).rules)]
    replay = Replay(plan)
    replay.open_findings()
    if decision.holds_throughout:
        return still_public(replacements(replay))
    people = replay.state.rating_list.people
    if decision.action == "leave" and not people.left[find_player(people, decision.player)]:
        message = f"{decision.player} has played in a later period, and is back on the list from then."
        return [warning("played-since", NOWHERE, message, "Give the period in which they left.")]
    findings = [*plan.findings, *(each for own in replay.state.findings.values() for each in own)]
    return plan.setup.replies.concluded(each for each in findings if each.decision == decision.number)
