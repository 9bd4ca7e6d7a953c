"""Freezing a period: its sheets, its public copy, and the record that later runs need."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from batch.book.decide import decision_for, tied_to_games
from batch.book.opening import is_untidy, kept
from batch.book.published.frozen_report import FROZEN, freeze
from batch.book.published.readings import readings_to_store
from batch.book.published.records import (
    INPUTS,
    RECORD,
    Published,
    Record,
    RecordedInputs,
    Snapshot,
    block_bytes,
    block_name,
    folder_name,
)
from batch.book.published.snapshots import closing_block, opening_block
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.identity.ids import person_key
from batch.model.answers import Option
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.findings import NOTE, WARNING, Finding, Place, by_level, refusal
from batch.model.replies import reply_to
from batch.writers.atomic import Writer, of_bytes, put_folder_in_place
from batch.writers.formats import published_files


class Publication(NamedTuple):
    """A list that has just been published."""

    folder: Path
    findings: list[Finding]
    #: The folders of the earlier lists that were published with it.
    earlier: tuple[Path, ...] = ()


def publish(plan: BookPlan, period: Period, revise: bool, through: bool) -> Publication:
    """Publish a period, or `through` it all that are unpublished. The caller holds the book's lock.

    An error or a question in any of them stops it before anything is written.
    """
    plan.refuse_far_off(period)
    periods = [period]
    if through:
        periods = [
            each for each in plan.book_periods(period) if each <= period and each not in plan.published.latest
        ]
    if not periods:
        message = f"Every period up to {period} is published already."
        raise refusal("already-published", Place(plan.published.folder.as_posix()), message, "")
    revision = _next_revision(plan.published, periods[0], revise)
    guessed: list[Finding] = []
    if plan.opened.guess or len(periods) > 1 or is_untidy(plan):
        plan, guessed = _with_guesses(plan, period)
        plan = kept(plan)
    publications: list[Publication] = []
    for each in periods:
        if publications:
            plan = BookPlan(replace(plan.opened, published=Published(plan.book), progress=None))
        publications.append(_publish_one(plan, each, revision))
    *earlier, last = (publication.folder for publication in publications)
    findings = [finding for publication in publications for finding in publication.findings]
    return Publication(last, by_level(guessed + findings), tuple(earlier))


def _with_guesses(plan: BookPlan, period: Period) -> tuple[BookPlan, list[Finding]]:
    """The plan with each guess up to a period in its log, and those guesses. It raises what holds it up."""
    guessed: list[Finding] = []
    while True:
        replay = Replay(plan, period)
        list(replay.book_periods(period, period))
        guesses = [finding for finding in replay.findings() if finding.level == WARNING and finding.guess]
        guesses = [finding for finding in guesses if finding.answers and finding not in guessed]
        if not guesses:
            return plan, guessed
        guessed += guesses
        log = plan.opened.log
        anchors = dict(plan.opened.anchors)
        for asked in guesses:
            decision = tied_to_games(decision_for(asked, reply_to(asked, asked.guess)), plan, asked, anchors)
            log = log.with_added(decision._replace(reason=f"A guess. {decision.reason}"))
        plan = plan.with_log(log, anchors)


def _publish_one(plan: BookPlan, period: Period, revision: int) -> Publication:
    """Write a period's folder in published/, with all its lists, whole or not at all."""
    folder = plan.published.folder / folder_name(period, revision)
    is_newest = plan.published.last is None or period > plan.published.last.period
    files: dict[str, Writer] = {}
    findings: list[Finding] = []
    for each in plan.lists.values():
        if is_newest or each.has_begun(period):
            own_files, own_findings = _list_files(each, folder, period, revision)
            files |= {Path(each.published.subfolder, name).as_posix(): own_files[name] for name in own_files}
            findings += own_findings
    put_folder_in_place(folder, files)
    return Publication(folder, findings)


def _list_files(
    plan: BookPlan, folder: Path, period: Period, revision: int
) -> tuple[dict[str, Writer], list[Finding]]:
    """The sheets and the record of one list, and what there is to say of them."""
    replay = Replay(plan, period)
    rated, snapshots = replay.up_to(period, stored=plan.published.blocks)
    report = replay.replayed_report(rated)

    files, notes = published_files(report, plan.book.public_columns)
    files[FROZEN] = of_bytes(freeze(report))
    for name, data in _record_files(replay, folder, period, revision, snapshots).items():
        files[name] = of_bytes(data)
    warnings = [finding for finding in replay.findings(rated.outcome) if finding.level != NOTE]
    return files, warnings + notes


def _next_revision(published: Published, period: Period, revise: bool) -> int:
    """The number of the revision to write. Only a published period can be revised, and only by asking."""
    if revise:
        return published.get(period).revision + 1
    if period in published.latest:
        message = f"{period} is published already, and a published list is never written over."
        place = Place(published.latest[period].folder.as_posix())
        remedy = "A revision can be added beside it."
        raise refusal("already-published", place, message, remedy, options=(Option("revise"),))
    return 1


def _record_files(
    replay: Replay, folder: Path, period: Period, revision: int, new_games: dict[str, Snapshot]
) -> dict[str, bytes]:
    """The record of a list, by file name. A snapshot that an earlier list holds is not stored again."""
    plan = replay.plan
    opening = opening_block(plan.opening_list)
    closing = closing_block(replay.state.rating_list)
    # The games and the ids are the whole book's, and the main list's record has them.
    is_main = plan.name == MAIN
    readings = {block_name(block): block for _, block in readings_to_store(plan, period)} if is_main else {}
    record = Record(
        folder=folder,
        period=period,
        revision=revision,
        number=max((earlier.number for earlier in plan.published.records), default=0) + 1,
        opening=block_name(opening),
        closing=block_name(closing),
        games=replay.snapshot_names,
        ids=_new_ids(replay) if is_main else [],
        readings=list(readings),
    )
    files = {}
    for name, snapshot in {record.opening: opening, record.closing: closing, **new_games, **readings}.items():
        if name not in plan.published.blocks:
            files[f"record/{name}"] = block_bytes(snapshot)
    files[INPUTS] = RecordedInputs(plan.book.rating_settings(), plan.files, plan.decisions).to_bytes()
    files[RECORD] = record.to_bytes()
    return files


def _new_ids(replay: Replay) -> list[list[str]]:
    """[key, id] for the ids that no earlier list had, under each name that their player has had."""
    opening = replay.plan.opening_list.people
    closing = replay.state.rating_list.people
    new_ids = set(closing.id.tolist()) - replay.plan.id_scheme.reserved
    pairs = [
        (newcomer["key"], newcomer["id"]) for newcomer in replay.state.newcomers if newcomer["id"] in new_ids
    ]
    for people in (opening, closing):
        for player_id, name, club in zip(people.id, people.name, people.club, strict=True):
            if player_id in new_ids:
                pairs.append((person_key(name), player_id))
                pairs.append((person_key(name, club), player_id))
    return [list(pair) for pair in dict.fromkeys(pairs)]
