"""Which of a book's findings are still worth showing. Most have been seen once their period is published."""

from batch.book.decisions.void_date import names_key
from batch.book.replay.checkpoints import State
from batch.book.replay.plan import Plan
from batch.model.findings import ERROR, NOTE, Finding
from batch.pipeline.rate_period import Outcome

_ABOUT_WHO_IS_WHO = ("close-name", "namesake", "name-differs", "id-of-another", "ambiguous-name")


def open_findings(plan: Plan, state: State, shown: Outcome | None) -> list[Finding]:
    """The plan's findings and the replayed periods', without those that have been dealt with.

    Notes are kept only for the files of the period that is `shown`.
    """
    shown_files = {event.source.file for event in shown.prepared.tables.events} if shown else set()
    findings = [finding for finding in plan.findings if _is_open(finding, plan, shown_files)]
    last = plan.published.last
    for month, of_period in state.findings.items():
        if last and month <= last.period.month:
            findings += filter(_outlasts_publication, of_period)
        else:
            findings += of_period
    return findings


def unapplied_sets(plan: Plan, state: State) -> list[Finding]:
    """A warning for each `set` whose player has not appeared by the end of the book."""
    return [
        decision.stale(f"there is no player {decision.player}")
        for decision in plan.decisions
        if decision.action == "set" and decision.number not in state.applied
    ]


def _is_open(finding: Finding, plan: Plan, shown_files: set[str]) -> bool:
    if finding.code == "superseded":
        return not _was_published_superseded(finding.place.file, plan)
    return finding.level != NOTE or finding.place.file in shown_files or finding.code == "late"


def _outlasts_publication(finding: Finding) -> bool:
    """An error, a decision with no effect and a name in doubt stay until they are settled."""
    is_name_in_doubt = finding.code in _ABOUT_WHO_IS_WHO and bool(finding.players)
    return finding.level == ERROR or bool(finding.decision) or is_name_in_doubt


def _was_published_superseded(file: str, plan: Plan) -> bool:
    """Whether the last list was published with this file and its successors as they are now."""
    last = plan.published.last
    if last is None:
        return False
    files = [file]
    for old_key, new_key in plan.superseded.items():
        if names_key(file, old_key):
            files.append(new_key if new_key in plan.files else new_key.partition("#")[0])
    return all(name in plan.files and last.inputs.files.get(name) == plan.files[name] for name in files)
