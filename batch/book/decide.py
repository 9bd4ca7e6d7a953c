"""Recording a decision, once it is seen to fit the book."""

from contextlib import suppress
from pathlib import Path

from batch.book.decisions.decision import Decision, checked
from batch.book.decisions.log import Log, read_log
from batch.book.decisions.set_value import set_value
from batch.book.decisions.void_date import event_path
from batch.book.folder.inputs import read_inputs
from batch.book.folder.settings import DECISIONS, BookFolder
from batch.book.published.records import Published
from batch.book.replay.plan import make_plan
from batch.book.replay.replay import Replay
from batch.identity.lookup import find_player
from batch.model.days import Period
from batch.model.findings import ERROR, NOWHERE, Finding, InputError, Place, refusal
from batch.model.names import fold, fold_all, split_label
from batch.model.rating_list import Identities
from batch.model.tables import Entries


def _problems(replay: Replay) -> list[Finding]:
    """Replays the book, whatever errors it has, and returns those with its stale decisions."""
    with suppress(InputError):
        replay.to_the_end()
    return [each for each in replay.findings() if each.level == ERROR or each.code == "stale-decision"]


def _labelled(text: str, people: Identities, printed: set[str], not_as: str = "") -> str:
    """`Name [id]`, which stays clear however the book grows. A spelling in the files is kept as it is."""
    name, player_id = split_label(text)
    try:
        at = find_player(people, text, partly=False)
    except InputError:
        if fold(name) in printed:
            return text
        raise
    as_printed = fold(name) in printed and (
        player_id or fold(name) != fold(people.name[at]) or people.label(at) == not_as
    )
    return text if as_printed else people.label(at)


def _event_name(text: str, book: BookFolder) -> str:
    """The path under events/, also where it was typed from outside the book."""
    with suppress(OSError, ValueError):
        text = Path(text).resolve().relative_to((book.folder / "events").resolve()).as_posix()
    return event_path(text).removeprefix("events/")


def _undo(decision: Decision, log: Log) -> Decision:
    last = max((each.number for each in log.in_force()), default=0)
    number = int(decision.value) if decision.value else last
    if number not in {each.number for each in log.decisions} - log.undone():
        gone = f"Decision {number} is not there, or is undone already."
        message = gone if decision.value else "There is no decision to undo."
        raise refusal("bad-decision", Place(DECISIONS), message, "The file lists them by number.")
    return decision._replace(value=str(number))


def _about_one(decision: Decision, replay: Replay) -> Decision:
    """`set` and `adjust`, with the player's label and the period filled in."""
    rating_list, last = replay.state.rating_list, replay.plan.published.last
    at = find_player(rating_list.people, decision.player, partly=False)
    if decision.action == "set":
        set_value(rating_list.copy(), at, decision.value)
    if decision.period:
        replay.plan.refuse_far_off(Period.parse(decision.period))
    period = decision.period or (str(last.period.next) if last else "")
    return decision._replace(player=rating_list.people.label(at), period=period)


def _about_two(decision: Decision, people: Identities, entries: Entries) -> Decision:
    printed = set(fold_all(list({*entries.name.tolist(), *entries.id.tolist()})))
    other = _labelled(decision.other, people, printed)
    player = _labelled(decision.player, people, printed, "" if decision.action == "correct" else other)
    if decision.action == "correct":
        # Only leaving it out mends a row that pairs someone with themself.
        are_one = player == other and decision.value != "unplayed"
    else:
        by_name = decision.action == "merge" and not decision.event and split_label(other)[0] == player
        are_one = player == other or (by_name and fold_all(people.name.tolist()).count(fold(player)) == 1)
    if are_one:
        message = f"{decision.player} and {decision.other} are one player."
        raise refusal("bad-decision", NOWHERE, message, "Name two.")
    return decision._replace(player=player, other=other)


def _refuse_if_unfit(decision: Decision, before: list[Finding], after: list[Finding]) -> None:
    for each in after:
        if each.code == "stale-decision" and each.decision == decision.number:
            raise refusal("bad-decision", NOWHERE, f"That cannot be decided: {each.why_stale}.", "")
    errors = [each for each in after if each.level == ERROR]
    if errors and not any(each.level == ERROR for each in before):
        remedy = "The decision would cause this, and was not recorded."
        raise InputError(*(each._replace(remedy=remedy) for each in errors))


def _with_decision(book: BookFolder, log: Log, decision: Decision) -> Log:
    decision = checked(decision, book)
    decision = decision._replace(event=decision.event and _event_name(decision.event, book))
    inputs, published = read_inputs(book), Published(book)
    before = Replay(make_plan(book, inputs, log, published))
    problems = _problems(before)
    if decision.other:
        decision = _about_two(decision, before.state.rating_list.people, inputs.tables.entries)
    elif decision.player:
        decision = _about_one(decision, before)
    log = log.with_added(decision)
    plan, decision = make_plan(book, inputs, log, published), log.decisions[-1]
    _refuse_if_unfit(decision, problems, _problems(Replay(plan)))
    if decision.action == "correct":
        log.decisions[-1] = decision._replace(round=plan.fitted[decision.number].which)
    return log


def decide(book: BookFolder, decision: Decision) -> Decision:
    """Append it to the log. One that fits nothing, or brings errors to a book that had none, is refused."""
    with book.locked():
        log = read_log(book)
        undoing = decision.action == "undo"
        log = log.with_added(_undo(decision, log)) if undoing else _with_decision(book, log, decision)
        log.save(book)
        return log.decisions[-1]
