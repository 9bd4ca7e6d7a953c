"""decided/ holds the games that each decision is about. The log's column `games` names the file."""

import re

from batch.book.folder.log import Log
from batch.book.folder.settings import BookFolder
from batch.book.published.records import sealed, unsealed
from batch.decisions.anchors import Anchor, Anchored, anchor_key
from batch.model.decision import Decision
from batch.writers.atomic import of_bytes, write_together

DECIDED = "decided"


def read_anchors(book: BookFolder, decisions: list[Decision]) -> dict[tuple[str, str], Anchor]:
    """A decision whose file is missing has none, and goes by its path again."""
    anchors = {}
    for name in {decision.games for decision in decisions}:
        path = book.folder / DECIDED / f"{name}.json"
        if re.fullmatch("G-[0-9a-f]{12}", name) and path.is_file():
            stored = unsealed(path)
            anchors[name, stored["event"]] = [Anchored(**each) for each in stored["anchor"]]
    return anchors


def write_anchors(book: BookFolder, log: Log) -> None:
    """They go in before the log that names them. One that no log names does no harm."""
    files = {}
    for decision in log.decisions:
        name = f"{decision.games}.json"
        anchor = [each._asdict() for each in log.anchors.get(anchor_key(decision), ())]
        if anchor and not (book.folder / DECIDED / name).exists():
            files[name] = of_bytes(sealed({"event": decision.event, "anchor": anchor}))
    if files:
        write_together(book.folder / DECIDED, files)
