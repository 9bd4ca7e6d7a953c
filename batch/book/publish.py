"""Freezing a period: its sheets, its public copy, and the record that later runs need."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from batch.book.decide import decision_for, tied_to_games
from batch.book.opening import is_untidy, kept
from batch.book.published.frozen_report import FROZEN, freeze
from batch.book.published.readings import readings_to_store
from batch.book.published.records import Published, Record, RecordedInputs, Snapshot, block_name, folder_name
from batch.book.published.snapshots import closing_block, opening_block
from batch.book.replay.plan import BookPlan
from batch.book.replay.replay import Replay
from batch.identity.ids import IdScheme, person_key
from batch.model.answers import Option
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.findings import NOTE, WARNING, Finding, Place, by_level, refusal
from batch.model.replies import Reply, reply_to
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
            each for each in plan.periods(period) if each <= period and each not in plan.published.latest
        ]
    if not periods:
        message = f"Every period up to {period} is published already."
        raise refusal("already-published", Place(plan.published.folder.as_posix()), message, "")
    revision = _next_revision(plan.published, periods[0], revise)
    findings: list[Finding] = []
    if plan.opened.guess or len(periods) > 1 or is_untidy(plan):
        plan, findings = _with_guesses(plan, period)
        plan = kept(plan)
    publisher = _Publisher(plan, period, revision)
    for each in periods:
        findings += publisher.publish(each)
        if each != period and not all(own.has_begun(each) for own in plan.lists.values()):
            # A further list may begin by being published.
            plan = BookPlan(replace(plan.opened, progress=None))
            publisher = _Publisher(plan, period, revision)
    *earlier, last = (plan.published.latest[each].folder for each in periods)
    return Publication(last, by_level(findings), tuple(earlier))


def _with_guesses(plan: BookPlan, period: Period) -> tuple[BookPlan, list[Finding]]:
    """The plan with each guess up to a period in its log, and those guesses. It raises what holds it up."""
    guessed: list[Finding] = []
    while True:
        replay = Replay(plan, period)
        list(replay.rated_periods(period, period))
        guesses = [finding for finding in replay.findings() if finding.level == WARNING and finding.guess]
        guesses = [finding for finding in guesses if finding.answers and finding not in guessed]
        if not guesses:
            return plan, guessed
        guessed += guesses
        log = plan.opened.log
        for asked in guesses:
            reply = reply_to(asked, asked.guess)
            if asked.code == "id-of-another":
                # As a merge, it would join the two wherever the name stands, even with no id.
                reply = Reply(reply.answer._replace(decision=None))
            decision = tied_to_games(decision_for(asked, reply), plan, asked)
            log = log.with_added(decision._replace(reason=f"A guess. {decision.reason}"))
        plan = plan.with_log(log)


class _Publisher:
    """Publishes periods up to the `last`, oldest first, from one reading of the book."""

    def __init__(self, plan: BookPlan, last: Period, revision: int) -> None:
        self._published = plan.published
        self._replays = [Replay(each, last) for each in plan.lists.values()]
        self._revision = revision
        self._readings: dict[bytes, str] = {}

    def publish(self, period: Period) -> list[Finding]:
        """Write a period's folder in published/, with all its lists, whole or not at all."""
        folder = self._published.folder / folder_name(period, self._revision)
        is_newest = self._published.last is None or period > self._published.last.period
        replays = [replay for replay in self._replays if is_newest or replay.plan.has_begun(period)]
        files: dict[str, Writer] = {}
        findings: list[Finding] = []
        main_list = None
        for replay in replays:
            published = replay.plan.published
            rated, snapshots = replay.up_to(period)
            report = replay.replayed_report(rated)
            report.main_list = main_list
            main_list = main_list or report
            own, notes = published_files(report, published.book.public_columns)
            own[FROZEN] = of_bytes(freeze(report))
            for name, data in self._record_files(replay, folder, period, snapshots).items():
                own[name] = of_bytes(data)
            files |= {Path(published.subfolder, name).as_posix(): write for name, write in own.items()}
            findings += [finding for finding in replay.findings(rated.outcome) if finding.level != NOTE]
            findings += notes
        put_folder_in_place(folder, files)
        for replay in replays:
            replay.plan.published.add(folder)
        return findings

    def _record_files(
        self, replay: Replay, folder: Path, period: Period, new_games: dict[str, Snapshot]
    ) -> dict[str, bytes]:
        """The record of a list, by file name. A snapshot that an earlier list holds is not stored again."""
        plan = replay.plan
        opening = opening_block(plan.opening_list)
        closing = closing_block(replay.state.rating_list)
        # The games and the ids are the whole book's, and the main list's record has them.
        is_main = plan.name == MAIN
        readings = dict(readings_to_store(plan, period, self._readings)) if is_main else {}
        record = Record(
            folder=folder,
            period=period,
            revision=self._revision,
            number=max((earlier.number for earlier in plan.published.records), default=0) + 1,
            opening=block_name(opening),
            closing=block_name(closing),
            games=replay.snapshot_names,
            ids=_new_ids(replay) if is_main else [],
            readings=list(readings),
        )
        blocks = {record.opening: opening, record.closing: closing, **new_games, **readings}
        inputs = RecordedInputs(plan.book.rating_settings(), plan.files, plan.decisions)
        new = {name: block for name, block in blocks.items() if block and name not in plan.published.blocks}
        return record.files(inputs, new)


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


def _new_ids(replay: Replay) -> list[list[str]]:
    """[key, id] for the ids that no earlier list had, under each name that their player has had."""
    opening = replay.plan.opening_list.people
    closing = replay.state.rating_list.people
    new_ids = set(closing.id.tolist()) - IdScheme(published=replay.plan.published.ids).reserved
    pairs = [
        (newcomer["key"], newcomer["id"]) for newcomer in replay.state.newcomers if newcomer["id"] in new_ids
    ]
    for people in (opening, closing):
        for player_id, name, club in zip(people.id, people.name, people.club, strict=True):
            if player_id in new_ids:
                pairs.append((person_key(name), player_id))
                pairs.append((person_key(name, club), player_id))
    return [list(pair) for pair in dict.fromkeys(pairs)]
