"""What a book's last list rests on, and is no longer there as it was."""

from dataclasses import replace

import numpy as np

from batch.book.folder.log import Log
from batch.book.published.records import Published
from batch.book.published.snapshots import changed_ids, opening_block
from batch.identity.ids import person_key
from batch.model.answers import Answer
from batch.model.book_paths import DECISIONS, is_event_path
from batch.model.decision import Decision
from batch.model.findings import Finding, Place, count, error, question, some
from batch.model.rating_list import RatingList
from batch.model.replies import Replies
from batch.repeats.fingerprints import numbered


def list_files(files: dict[str, str]) -> dict[str, str]:
    """Of a book's files, those that are not events. That is the opening list, if there is one."""
    return {file: file_digest for file, file_digest in files.items() if not is_event_path(file)}


def lost_decisions(published: Published, log: Log, replies: Replies) -> tuple[list[Decision], list[Finding]]:
    """Ask about the newest list's decisions that the log has lost. Returns those that are to hold still."""
    record = published.newest
    if record is None:
        return [], []
    logged = {decision.content for decision in log.decisions}
    lost = [decision for decision in record.inputs.decisions if decision.content not in logged]
    if not lost:
        return [], []
    asked = question(
        "no-decisions",
        Place(DECISIONS),
        f"The list of {record.period} rests on what the log no longer has: {some(map(str, lost))}. "
        "An older copy may have replaced the file. Do these still hold?",
        facts=["|".join(decision.content) for decision in lost],
        answers=[
            Answer("restore", "Yes, go on applying them"),
            Answer("dropped", "No, they were taken out on purpose"),
        ],
        guess="restore",
    )
    # The log may have given their numbers to others since.
    restored = [decision._replace(number=position - len(lost)) for position, decision in enumerate(lost)]
    return restored if replies.key(asked) == "restore" else [], [asked]


def with_names_as_published(opening: RatingList, published: Published, files: dict[str, str]) -> RatingList:
    """A list whose file has not changed keeps its names, even if another encoding would now be guessed."""
    record = published.newest
    if record is None or list_files(record.inputs.files) != list_files(files):
        return opening
    names = opening.people.name
    unknown = [
        row for row, name in enumerate(names) if not name.isascii() and person_key(name) not in published.ids
    ]
    if not unknown:
        return opening
    then = published.block(record.opening)
    name_of = published.names(record)
    id_of = dict(zip(numbered(then["marks"]).tolist(), then["ids"].tolist(), strict=True))
    marks = numbered(opening_block(opening)["marks"]).tolist()
    names = np.array(names)
    for row in unknown:
        names[row] = name_of.get(id_of.get(marks[row], ""), names[row])
    return replace(opening, people=replace(opening.people, name=names))


def changed_opening_list(published: Published, files: dict[str, str], opening: RatingList) -> list[Finding]:
    """An error if the newest list's opening list is gone, and a question if its players have changed."""
    record = published.newest
    if record is None:
        return []
    then = list_files(record.inputs.files)
    now = list_files(files)
    if then == now:
        return []
    if not now:
        message = f"It is missing, and the list of {record.period} rests on it."
        remedy = "Put it back under this name. Without it, everyone would start as a newcomer."
        return [error("opening-list-gone", Place(next(iter(then))), message, remedy)]
    block = opening_block(opening)
    name_of = published.names(record)
    # A member who has only been added changes no published rating.
    ids = changed_ids(published.block(record.opening), block) & name_of.keys()
    if not ids:
        return []
    name_of.update(zip(opening.people.id, opening.people.name, strict=True))
    names = sorted(name_of[player_id] or player_id for player_id in ids)
    asked = question(
        "opening-list-changed",
        Place(next(iter(now))),
        f"It has changed since the list of {record.period} was published, for {count(len(ids), 'player')}: "
        f"{some(names)}. It must hold the ratings from before the first event, so put the old one back "
        "unless this is meant. Is it?",
        facts=[record.opening, f"{block['marks'][np.isin(block['ids'], list(ids))].sum():x}", *sorted(ids)],
        answers=[Answer("replay", "Yes, so work out all ratings again from it")],
        guess="replay",
    )
    return [asked]
