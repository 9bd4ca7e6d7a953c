"""Freezing a period. Its folder is made under a hidden name and then renamed, so it appears whole
or not at all.
"""

import shutil
from functools import partial
from pathlib import Path

from batch.book.blocks import games_block, opening_block
from batch.book.frozen import FROZEN, freeze
from batch.book.record import RECORD, Block, Published, Record, block_bytes, block_name
from batch.book.replay import Replay, open_plan
from batch.book.settings import Book
from batch.days import Period
from batch.findings import Finding, Place, refusal
from batch.identity.ids import person_key
from batch.readers.many import Progress
from batch.roster import People
from batch.writers.folder import report_files
from batch.writers.lists import pairing_files, public_csv
from batch.writers.pages import write_report
from batch.writers.safe_files import Writer, of_bytes, write_durably, writing
from batch.writers.text_tables import json_bytes


def _new_ids(people: People, published: Published) -> list[list[str]]:
    known = {each for ids in published.ids.values() for each in ids}
    rows = [
        row
        for row in zip(people.id.tolist(), people.name.tolist(), people.club.tolist(), strict=True)
        if row[0] not in known
    ]
    return [
        [key, own]
        for own, name, club in rows
        for key in dict.fromkeys((person_key(name), person_key(name, club)))
    ]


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


def publish(
    book: Book, period: Period, revise: bool, skip_invalid: bool, progress: Progress | None = None
) -> tuple[Path, list[Finding]]:
    with book.locked():
        plan = open_plan(book, progress)
        published, earlier = plan.published, plan.published.latest.get(period)
        if earlier and not revise:
            message = f"{period} is published already, and a published list is never written over."
            raise refusal(
                "already-published",
                Place(earlier.folder.as_posix()),
                message,
                "--revise adds a revision beside it.",
            )
        revision = published.get(period).revision + 1 if revise else 1
        replay = Replay(plan, skip_invalid, period, progress)
        blocks: dict[str, Block] = {"opening": opening_block(plan.who.roster)}
        for each, outcome in replay.outcomes(last=period):
            blocks[str(each)] = games_block(outcome, plan.part(each)[1])
        report = replay.report(period, outcome, as_published=False)
        names = {key: block_name(block) for key, block in blocks.items()}
        target = published.folder / (f"{period}-r{revision}" if revise else str(period))
        games = {key: name for key, name in names.items() if key != "opening"}
        ids = _new_ids(outcome.closing.people, published)
        record = Record(
            target,
            period,
            revision,
            book.rating_settings(),
            plan.files,
            plan.decisions,
            names["opening"],
            games,
            ids,
        )
        files, notes = report_files(report, ("xlsx", "csv"))
        files |= pairing_files(report)
        files["public/index.html"] = partial(write_report, report, public_columns=book.public_columns)
        files["public/ratings.csv"] = public_csv(report, book.public_columns)
        files |= {
            f"record/{name}": of_bytes(block_bytes(blocks[key]))
            for key, name in names.items()
            if name not in published.blocks
        }
        files |= {
            f"record/{FROZEN}": of_bytes(freeze(report)),
            RECORD: of_bytes(json_bytes(record.to_json())),
        }
        _put_in_place(target, files)
        return target, [
            each
            for each in replay.findings(outcome) + notes
            if each.level != "note" or each.code == "too-long"
        ]
