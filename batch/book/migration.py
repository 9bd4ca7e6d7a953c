"""A book of format 1 becomes one of format 2.

It guessed where format 2 asks. So each question about its published games gets the answer that was then in
force, and so does each that was marked as seen. Doubts about names that it had left open stay open.
"""

from dataclasses import replace

import numpy as np

from batch.book.folder.edits import editing_settings
from batch.book.folder.log import DECIDED
from batch.book.folder.settings import FORMAT, BookFolder
from batch.book.published.format_1 import results_once_in
from batch.book.published.frozen_report import FrozenReport
from batch.book.published.records import sealed, unsealed
from batch.book.replay.plan import BookPlan, Opened
from batch.book.replay.replay import Replay
from batch.decisions.event_names import named_events
from batch.decisions.values import SEEN
from batch.model.answers import AS_READ
from batch.model.book_paths import DECISIONS
from batch.model.decision import Decision
from batch.model.findings import QUESTION, Finding
from batch.model.names import split_label
from batch.repeats.fingerprints import text_fingerprint
from batch.writers.atomic import of_bytes, write_together

_INHERITED = "format-1.json"
_ABOUT_NAMES = ("close-name", "namesake")
#: What format 1 did, where that is not the first answer that changes nothing.
_DONE_THEN = {
    "ambiguous-name": "same",
    "close-name": "different",
    "copy-of-void": "rate",
    "namesake": "different",
    "no-decisions": "dropped",
    "odd-birth": "right",
    "ratings-apart": "same",
    "same-games": "another",
    "stale-decision": "keep",
    "time-control": "rate",
}


def inherited_answers(book: BookFolder) -> dict[str, str]:
    path = book.folder / DECIDED / _INHERITED
    answers: dict[str, str] = unsealed(path)["answers"] if path.exists() else {}
    return answers


def migrated(opened: Opened) -> Opened:
    """The book as format 2 has it. Nothing is written."""
    has_marks = any(each.value.endswith(f"={SEEN}") for each in opened.log.decisions)
    if opened.book.settings.format == FORMAT or not (opened.published.records or has_marks):
        return opened
    shown = [
        finding for record in opened.published.records for finding in FrozenReport(record.folder).findings
    ]
    opened = _with_decisions_followed(opened)
    # An answer may bring further questions to light.
    while True:
        replay = Replay(BookPlan(replace(opened, guess=False, skip_invalid=False)))
        questions = [finding for finding in replay.open_findings() if finding.level == QUESTION]
        decisions = [_as_answer(decision, questions, shown) for decision in opened.log.decisions]
        answers = _answers_of_published(replay, questions, shown)
        if decisions == opened.log.decisions and answers.items() <= opened.inherited.items():
            return opened
        opened = replace(
            opened, log=replace(opened.log, decisions=decisions), inherited={**opened.inherited, **answers}
        )


def _is_about_entries(decision: Decision) -> bool:
    return decision.action in ("correct", "merge", "separate") and bool(decision.event)


def _with_decisions_followed(opened: Opened) -> Opened:
    """Tie each decision whose file has gone to the later version of that file, which has its games."""
    if not any(map(_is_about_entries, opened.log.decisions)):
        return opened
    locator = BookPlan(opened).decided.locator
    decisions = []
    for decision in opened.log.decisions:
        if _is_about_entries(decision) and not named_events(decision.event, locator.tables.events):
            results = results_once_in(opened.published, decision.event)
            decision = opened.log.tied(decision, locator.anchor_by_results(results))
        decisions.append(decision)
    return replace(opened, log=replace(opened.log, decisions=decisions))


def finish_migration(opened: Opened) -> None:
    """Call it once the log is saved. The format changes last, so a kill only means doing it all again."""
    if opened.inherited:
        data = sealed({"answers": dict(opened.inherited)})
        write_together(opened.book.folder / DECIDED, {_INHERITED: of_bytes(data)})
    with editing_settings(opened.book) as settings:
        settings["format"] = FORMAT


def _done_then(asked: Finding) -> str | None:
    keys = [answer.key for answer in asked.answers if answer.effect == AS_READ and not answer.needs]
    key = _DONE_THEN.get(asked.code, next(iter(keys), None))
    return key if key in keys else None


def _old_mark(finding: Finding, message: str) -> str:
    facts = "\n".join((finding.code, finding.place.file, finding.place.sheet, message))
    return f"Q-{text_fingerprint(facts):08X}"


def _as_answer(decision: Decision, questions: list[Finding], shown: list[Finding]) -> Decision:
    """A mark followed from the warning's wording. Its row's reason, or a published list, has that wording."""
    mark, _, key = decision.value.partition("=")
    if decision.action != "answer" or key != SEEN:
        return decision
    texts = [
        decision.reason,
        *(str(finding) for finding in shown if _old_mark(finding, finding.message) == mark),
    ]
    for asked in questions:
        wording = asked.message.replace(" Are they one person?", " They are rated as two people.")
        is_meant = _old_mark(asked, wording) == mark or any(
            text.startswith(f"{asked.place}: ") for text in texts
        )
        then = _done_then(asked)
        if asked.code == "same-games" and (about := [text for text in texts if asked.place.file in text]):
            is_meant = True
            then = _giving_way(asked) if "supersedes" in about[0] else then
        if is_meant and then:
            return decision._replace(value=f"{asked.id}={then}")
    return decision


def _giving_way(asked: Finding) -> str:
    return "replaces" if any(answer.key == "replaces" for answer in asked.answers) else "continues"


def _answers_of_published(replay: Replay, questions: list[Finding], shown: list[Finding]) -> dict[str, str]:
    plan = replay.plan
    last = plan.published.last
    if last is None:
        return {}
    unchanged = {file for file, digest in plan.files.items() if last.inputs.files.get(file) == digest}
    unchanged.add(DECISIONS)
    # The periods are gone through from the last, so that each question is left with its first.
    first_in = {each.id: number for number, own in reversed(replay.state.findings.items()) for each in own}
    published_decisions = [decision.content for decision in last.inputs.decisions]
    published_ids = {"", *plan.id_scheme.reserved}
    left_open = {
        finding.place for finding in shown if finding.code in _ABOUT_NAMES and finding.level != "note"
    }
    answers = {}
    for asked in questions:
        is_later = asked.first_day > last.period.last or first_in.get(asked.id, 0) > last.period.number
        if asked.place.file not in unchanged or is_later:
            continue
        key = _done_then(asked)
        if asked.place.file == DECISIONS and asked.facts not in published_decisions:
            key = None
        elif asked.code == "same-games":
            key = _version_published(plan, asked, unchanged)
        elif asked.code in _ABOUT_NAMES and asked.place in left_open:
            key = None
        elif asked.code == "namesake" and split_label(asked.players[0])[1] not in published_ids:
            key = asked.answers[0].key  # no such person was published, so they were taken for the other
        if key:
            answers[asked.id] = key
    return answers


def _version_published(plan: BookPlan, asked: Finding, unchanged: set[str]) -> str | None:
    """Which of two events that share games the published lists have."""
    tables = plan.tables
    rows = next((doubt.rows for doubt in tables.doubts if doubt.question.id == asked.id), None)
    if rows is None:
        return "another"
    old, new = (tables.events[event] for event in list(dict.fromkeys(tables.games.event[rows]))[:2])
    if old.edition or new.edition or not {old.source.file, new.source.file} <= unchanged:
        return None
    published = plan.past.published
    keys = published.event if published else np.arange(0)
    has_old, has_new = (text_fingerprint(event.key) in keys for event in (old, new))
    if has_old == has_new:
        return "another" if has_old else None
    if has_new:
        return _giving_way(asked)
    return "is-replaced" if any(answer.key == "is-replaced" for answer in asked.answers) else None
