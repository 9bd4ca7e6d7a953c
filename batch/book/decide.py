"""Recording a decision, once it is seen to fit the book."""

from contextlib import suppress

from batch.book.decisions import Decision, Log, checked, read_log
from batch.book.event_decisions import event_path
from batch.book.inputs import read_inputs
from batch.book.list_decisions import set_value
from batch.book.plan import make_plan
from batch.book.record import Published
from batch.book.replay import Replay
from batch.book.settings import DECISIONS, Book
from batch.findings import ERROR, NOWHERE, Finding, InputError, OptionError, Place, refusal
from batch.names import fold, fold_all
from batch.roster import People
from batch.tables import Entries
from batch.views.lookup import find_player, split_label


def _problems(replay: Replay) -> list[Finding]:
    """Replays the book, whatever errors it has, and returns those with its stale decisions."""
    with suppress(InputError):
        for _ in replay.outcomes(replay.periods[-1] if replay.periods else None):
            pass
    return [each for each in replay.findings() if each.level == ERROR or each.code == "stale-decision"]


def _labelled(text: str, people: People, printed: set[str], not_as: str = "") -> str:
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


def _event_name(text: str, book: Book) -> str:
    """The path under events/, also where it was typed from outside the book."""
    inside = f"{book.folder.as_posix()}/events/"
    return event_path(text.removeprefix(inside)).removeprefix("events/")


def _undo(decision: Decision, log: Log) -> Decision:
    in_force = [each.number for each in log.in_force()]
    undos = [each.number for each in log.decisions if each.action == "undo"]
    number = int(decision.value) if decision.value else max(in_force, default=0)
    if number not in in_force + undos:
        message = (
            f"Decision {number} is not there, or is undone already."
            if decision.value
            else "There is no decision to undo."
        )
        raise refusal("bad-decision", Place(DECISIONS), message, "The file lists them by number.")
    return decision._replace(value=str(number))


def _about_players(decision: Decision, replay: Replay, entries: Entries) -> Decision:
    roster, published = replay.state.roster, replay.plan.published
    if decision.action in ("set", "adjust"):
        at = find_player(roster.people, decision.player, partly=False)
        if decision.action == "set":
            if (
                fold(decision.value.partition("=")[0]) == "id"
                and roster.people.id[at] in replay.plan.who.scheme.reserved
            ):
                raise OptionError("A published id is never changed. Set fide_id or aliases instead.")
            set_value(roster.copy(), at, decision.value)
        period = decision.period or (str(published.last.period.next) if published.last else "")
        return decision._replace(player=roster.people.label(at), period=period)
    printed = set(fold_all([*entries.name.tolist(), *entries.id.tolist()]))
    other = _labelled(decision.other, roster.people, printed)
    player = _labelled(decision.player, roster.people, printed, other * (decision.action != "correct"))
    if player == other or (
        decision.action == "merge"
        and not decision.event
        and split_label(other)[0] == player
        and _is_one(player, roster.people)
    ):
        raise refusal(
            "bad-decision", NOWHERE, f"{decision.player} and {decision.other} are one player.", "Name two."
        )
    return decision._replace(player=player, other=other)


def _is_one(name: str, people: People) -> bool:
    return fold_all(people.name.tolist()).count(fold(name)) == 1


def decide(book: Book, decision: Decision) -> Decision:
    """Append it to the log. One that fits nothing, or brings errors to a book that had none, is refused."""
    with book.locked():
        log = read_log(book)
        if decision.action == "undo":
            log = log.with_added(_undo(decision, log))
            log.save(book)
            return log.decisions[-1]
        decision = checked(decision, book)
        decision = decision._replace(event=decision.event and _event_name(decision.event, book))
        inputs, published = read_inputs(book), Published(book)
        before = Replay(make_plan(book, inputs, log.in_force(), published))
        had_errors = any(each.level == ERROR for each in _problems(before))
        log = log.with_added(
            _about_players(decision, before, inputs.tables.entries) if decision.player else decision
        )
        problems = _problems(Replay(make_plan(book, inputs, log.in_force(), published)))
        for each in problems:
            if each.code == "stale-decision" and each.about[0] == str(log.decisions[-1].number):
                raise refusal("bad-decision", NOWHERE, f"That cannot be decided: {each.about[1]}.", "")
        if not had_errors and (errors := [each for each in problems if each.level == ERROR]):
            raise InputError(
                *(
                    each._replace(remedy="The decision would cause this, and was not recorded.")
                    for each in errors
                )
            )
        log.save(book)
        return log.decisions[-1]
