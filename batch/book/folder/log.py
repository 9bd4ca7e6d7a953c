"""decisions.csv: the log of what the rating officer has decided. It may be edited by hand, and in Excel.

decided/ holds the games that each decision is about. The log's column `games` names the file.
"""

import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import count

import pandas as pd

from batch.book.folder.digest import digest
from batch.book.folder.settings import BookFolder
from batch.book.published.records import sealed, unsealed
from batch.decisions.anchors import Anchor, Anchored, anchor_key
from batch.decisions.values import checked, stale
from batch.model.book_paths import DECISIONS
from batch.model.decision import Decision
from batch.model.findings import Finding, InputError, OptionError, Place, error, refusal
from batch.model.names import clean, fold
from batch.model.tables import Source
from batch.readers.cells.delimited import read_delimited
from batch.readers.cells.encoding import decode
from batch.readers.cells.files import opening
from batch.readers.parsing.dates import parse_date
from batch.readers.parsing.values import parse_whole, unescaped
from batch.writers.atomic import of_bytes, write_together
from batch.writers.csv_json import BOM, csv_chunks

DECIDED = "decided"
_SOURCE = Source(DECISIONS)


def csv_rows(book: BookFolder, file: str) -> list[list[str]]:
    """The cells of one of the book's own CSV files, which may have been saved by Excel, or be missing."""
    path = book.folder / file
    with opening(file):
        data = path.read_bytes() if path.exists() else b""
        sheet = read_delimited(decode(data, None, Place(file), []), Source(file))
    return [list(map(unescaped, row)) for row in sheet.rows]


def csv_bytes(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bytes:
    return BOM + b"".join(csv_chunks(pd.DataFrame(rows, columns=list(header), dtype=object)))


@dataclass
class Log:
    """All of a book's decisions in the order of their numbers, the undone ones too."""

    decisions: list[Decision] = field(default_factory=list)
    #: Columns that the user has added, and their cells by the decision's number.
    own_columns: list[str] = field(default_factory=list)
    own_cells: dict[int, list[str]] = field(default_factory=dict)
    #: The games that the decisions are about, once they are read from decided/. All copies share them.
    anchors: dict[tuple[str, str], Anchor] = field(default_factory=dict, compare=False)

    def undone(self) -> set[int]:
        """The numbers of the undone decisions. Undoing an undo brings its decision back."""
        undone: set[int] = set()
        for decision in reversed(self.decisions):
            if decision.action == "undo" and decision.number not in undone:
                undone.add(int(decision.value))
        return undone

    def _not_undone(self) -> list[Decision]:
        undone = self.undone()
        return [decision for decision in self.decisions if decision.number not in undone]

    def in_force(self) -> list[Decision]:
        """The decisions that are not undone, without the undos."""
        return [decision for decision in self._not_undone() if decision.action != "undo"]

    def stale_undos(self) -> list[Finding]:
        """A warning for each undo of a decision that is not in the log."""
        numbers = {decision.number for decision in self.decisions}
        undos = [decision for decision in self._not_undone() if decision.action == "undo"]
        return [stale(undo, "there is no such decision") for undo in undos if int(undo.value) not in numbers]

    def with_added(self, decision: Decision) -> "Log":
        """A copy that ends with the decision, numbered and dated.

        A number that an undo names is never given again, even if its row was deleted.
        """
        used = [0, *self.undone(), *(logged.number for logged in self.decisions)]
        added = decision._replace(number=max(used) + 1, recorded=date.today().isoformat())
        return replace(self, decisions=[*self.decisions, added])

    def is_loose(self, decision: Decision) -> bool:
        """Whether it names an event by nothing but its path."""
        return bool(decision.event) and anchor_key(decision) not in self.anchors

    def tied(self, decision: Decision, anchor: Anchor) -> Decision:
        """The decision tied to these games, if there are any. `anchors` gains them."""
        if anchor:
            decision = decision._replace(games=f"G-{digest(json.dumps([decision.event, anchor]))[:12]}")
            self.anchors[anchor_key(decision)] = anchor
        return decision

    def read_anchors(self, book: BookFolder, others: list[Decision]) -> None:
        """Those of its own decisions and of some others. One whose file is missing goes by its path again."""
        for name in {decision.games for decision in (*others, *self.decisions)}:
            path = book.folder / DECIDED / f"{name}.json"
            if re.fullmatch("G-[0-9a-f]{12}", name) and path.is_file():
                stored = unsealed(path)
                self.anchors[name, stored["event"]] = [Anchored(**each) for each in stored["anchor"]]

    def to_bytes(self) -> bytes:
        blank = [""] * len(self.own_columns)
        rows = [[*map(str, each), *self.own_cells.get(each.number, blank)] for each in self.decisions]
        return csv_bytes([*Decision._fields, *self.own_columns], rows)

    def save(self, book: BookFolder) -> None:
        """Write what the book lacks. The games go in first, since those that no log names do no harm."""
        files = {}
        for decision in self.decisions:
            name = f"{decision.games}.json"
            if anchor_key(decision) in self.anchors and not (book.folder / DECIDED / name).exists():
                anchor = [each._asdict() for each in self.anchors[anchor_key(decision)]]
                files[name] = of_bytes(sealed({"event": decision.event, "anchor": anchor}))
        if files:
            write_together(book.folder / DECIDED, files)
        if self != read_log(book):
            write_together(book.folder, {DECISIONS: of_bytes(self.to_bytes())})


def _read_rows(book: BookFolder) -> dict[int, list[str]]:
    """The file's rows that are not blank, by their line counted from 0, and padded to one length."""
    rows = {line: row for line, row in enumerate(csv_rows(book, DECISIONS)) if "".join(row).strip()}
    width = max(map(len, rows.values()), default=0)
    return {line: row + [""] * (width - len(row)) for line, row in rows.items()}


def _our_columns(titles: list[str]) -> dict[str, int]:
    """The column of each field of `Decision` that the header has."""
    header = [fold(clean(title)) for title in titles]
    if "action" not in header:
        remedy = f"Make it: {','.join(Decision._fields)}"
        raise refusal("bad-decision", _SOURCE.place(0), "The header is missing.", remedy)
    return {name: header.index(name) for name in Decision._fields if name in header}


def _users_columns(titles: list[str], rows: Collection[list[str]], ours: Collection[int]) -> list[int]:
    """The other columns that have a title or a value."""
    return [
        column
        for column, title in enumerate(titles)
        if column not in ours and (title or any(row[column] for row in rows))
    ]


def _date_order(records: list[dict[str, str]]) -> str | None:
    """The order of the file's dates, if one such as 25/03/2026 shows it. Excel rewrites all in one order."""
    texts = [record.get(name, "") for record in records for name in ("recorded", "value")]
    fitting = [
        order
        for order, other in (("dmy", "mdy"), ("mdy", "dmy"))
        if any(parse_date(text, order) and not parse_date(text, other) for text in texts)
    ]
    return fitting[0] if len(fitting) == 1 else None


def _numbers(records: list[dict[str, str]]) -> list[int]:
    """Each row's number. Rows that were typed in without one get those after the highest."""
    typed = [parse_whole(record.get("number", "")) or 0 for record in records]
    unused = count(max(typed, default=0) + 1)
    return [number or next(unused) for number in typed]


def read_log(book: BookFolder) -> Log:
    """The book's log. Raises InputError, with an error for each row that cannot be read."""
    rows = _read_rows(book)
    titles = rows.pop(min(rows)) if rows else list(Decision._fields)
    our_columns = _our_columns(titles)
    users_columns = _users_columns(titles, rows.values(), our_columns.values())
    records = [{name: clean(row[column]) for name, column in our_columns.items()} for row in rows.values()]
    date_order = _date_order(records)
    log = Log(own_columns=[titles[column] for column in users_columns])
    faults = []
    for line, number, record in zip(rows, _numbers(records), records, strict=True):
        texts = {name: text for name, text in record.items() if name != "number"}
        try:
            if number in log.own_cells:
                raise OptionError(f"The number {number} is used twice.")
            log.own_cells[number] = [rows[line][column] for column in users_columns]
            log.decisions.append(checked(Decision(number, **texts), book.settings.period, date_order))
            book.of_list(texts.get("list"))  # to refuse a list that the book does not have
        except OptionError as fault:
            remedy = "Correct the row, or delete it."
            faults.append(error("bad-decision", _SOURCE.place(line), str(fault), remedy))
    if faults:
        raise InputError(*faults)
    log.decisions.sort(key=lambda decision: decision.number)
    return log
