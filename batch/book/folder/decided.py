"""decided/ holds the games that each decision is about. The log's column `games` names the file."""

import json
import re

from batch.book.folder.digest import digest
from batch.book.folder.settings import BookFolder
from batch.book.published.records import sealed, unsealed
from batch.decisions.anchors import Anchor, Anchored, Anchors, anchor_key
from batch.model.decision import Decision
from batch.writers.atomic import of_bytes, write_together

DECIDED = "decided"


def anchored(decision: Decision, anchor: Anchor, anchors: dict[tuple[str, str], Anchor]) -> Decision:
    """The decision tied to these games, if there are any. `anchors` gains them."""
    if not anchor:
        return decision
    decision = decision._replace(games=f"G-{digest(json.dumps([decision.event, anchor]))[:12]}")
    anchors[anchor_key(decision)] = anchor
    return decision


def read_anchors(book: BookFolder, decisions: list[Decision]) -> Anchors:
    """A decision whose file is missing has none, and goes by its path again."""
    anchors = {}
    for name in {decision.games for decision in decisions}:
        path = book.folder / DECIDED / f"{name}.json"
        if re.fullmatch("G-[0-9a-f]{12}", name) and path.is_file():
            stored = unsealed(path)
            anchors[name, stored["event"]] = [Anchored(**each) for each in stored["anchor"]]
    return anchors


def write_anchors(book: BookFolder, decisions: list[Decision], anchors: Anchors) -> None:
    """They go in before the log that names them. One that no log names does no harm."""
    files = {}
    for decision in decisions:
        name = f"{decision.games}.json"
        if anchor_key(decision) in anchors and not (book.folder / DECIDED / name).exists():
            anchor = [each._asdict() for each in anchors[anchor_key(decision)]]
            files[name] = of_bytes(sealed({"event": decision.event, "anchor": anchor}))
    if files:
        write_together(book.folder / DECIDED, files)
