"""Freezing a period. Its folder is made under a hidden name and then renamed, so it appears whole
or not at all.
"""

import shutil
from functools import partial
from pathlib import Path

from batch.book.folder.settings import BookFolder
from batch.book.published.frozen_report import FROZEN, freeze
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
from batch.book.published.snapshots import closing_block, games_block, opening_block
from batch.book.replay.plan import open_plan
from batch.book.replay.replay import Replay
from batch.identity.ids import person_key
from batch.model.days import Period
from batch.model.findings import NOTE, Finding, Place, refusal
from batch.readers.read_files import Progress
from batch.writers.atomic import Writer, of_bytes, write_durably, writing
from batch.writers.formats import report_files
from batch.writers.html.report_page import write_report
from batch.writers.pairing_list import pairing_files, public_csv


def _new_ids(replay: Replay) -> list[list[str]]:
    """Each id under the name that it was given for, which a decision may have changed since."""
    plan, opening, closing = replay.plan, replay.plan.who.rating_list.people, replay.state.rating_list.people
    new = set(closing.id.tolist()) - plan.who.scheme.reserved
    pairs = [(key, own) for key, own, _ in replay.state.ids if own in new]
    for people in (opening, closing):
        for own, name, club in zip(
            people.id.tolist(), people.name.tolist(), people.club.tolist(), strict=True
        ):
            if own in new:
                pairs += [(person_key(name), own), (person_key(name, club), own)]
    return [list(pair) for pair in dict.fromkeys(pairs)]


def _put_in_place(target: Path, files: dict[str, Writer]) -> None:
    draft = target.with_name(".draft")
    try:
        with writing(target):
            shutil.rmtree(draft, ignore_errors=True)
            for name, write in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                write_durably(draft / name, write)
            draft.rename(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _revision(published: Published, period: Period, revise: bool) -> int:
    if revise:
        return published.get(period).revision + 1
    if period in published.latest:
        message = f"{period} is published already, and a published list is never written over."
        place = Place(published.latest[period].folder.as_posix())
        raise refusal("already-published", place, message, "--revise adds a revision beside it.")
    return 1


def _record_files(
    replay: Replay, target: Path, period: Period, revision: int, games: dict[str, Snapshot]
) -> dict[str, bytes]:
    plan, published = replay.plan, replay.plan.published
    blocks = {
        "opening": opening_block(plan.who.rating_list),
        "closing": closing_block(replay.state.rating_list),
        **games,
    }
    names = {key: block_name(block) for key, block in blocks.items()}
    record = Record(
        folder=target,
        period=period,
        revision=revision,
        number=max((each.number for each in published.records), default=0) + 1,
        opening=names["opening"],
        closing=names["closing"],
        games={key: names[key] for key in games},
        ids=_new_ids(replay),
    )
    inputs = RecordedInputs(plan.book.rating_settings(), plan.files, plan.decisions)
    files = {
        f"record/{name}": block_bytes(blocks[key])
        for key, name in names.items()
        if name not in published.blocks
    }
    return files | {INPUTS: inputs.to_bytes(), RECORD: record.to_bytes()}


def publish(
    book: BookFolder, period: Period, revise: bool, skip_invalid: bool, progress: Progress | None = None
) -> tuple[Path, list[Finding]]:
    with book.locked():
        plan = open_plan(book, progress)
        revision = _revision(plan.published, period, revise)
        plan.refuse_far_off(period)
        replay, games = Replay(plan, skip_invalid, period, progress), {}
        for each, outcome in replay.outcomes(last=period):
            games[str(each)] = games_block(outcome, plan.part(each))
        report = replay.report(period, outcome, as_published=False)
        target = plan.published.folder / folder_name(period, revision)
        files, notes = report_files(report, ("xlsx", "csv"))
        files |= pairing_files(report)
        files["public/index.html"] = partial(write_report, report, public_columns=book.public_columns)
        files["public/ratings.csv"] = public_csv(report, book.public_columns)
        record = {FROZEN: freeze(report)} | _record_files(replay, target, period, revision, games)
        _put_in_place(target, files | {name: of_bytes(data) for name, data in record.items()})
        return target, [each for each in replay.findings(outcome) if each.level != NOTE] + notes
