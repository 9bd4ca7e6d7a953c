"""decisions.csv: the log of what the rating officer has decided. It may be edited by hand, and in Excel."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import pandas as pd

from batch.book.decisions.decision import Decision, checked
from batch.book.folder.settings import DECISIONS, BookFolder
from batch.model.findings import Finding, InputError, OptionError, error, refusal
from batch.model.names import clean, fold
from batch.model.tables import Source
from batch.readers.cells.delimited import read_delimited
from batch.readers.cells.encoding import decode
from batch.readers.cells.files import opening
from batch.readers.parsing.dates import parse_date
from batch.readers.parsing.values import parse_whole, unescaped
from batch.writers.atomic import of_bytes, write_together
from batch.writers.csv_json import BOM, csv_chunks

_SOURCE = Source(DECISIONS)


def decisions_bytes(rows: Sequence[Sequence[str]], own_columns: Sequence[str]) -> bytes:
    return BOM + b"".join(
        csv_chunks(pd.DataFrame(rows, columns=[*Decision._fields, *own_columns], dtype=object))
    )


@dataclass
class Log:
    decisions: list[Decision] = field(default_factory=list)
    #: Columns that the user has added, and their cells by decision.
    own_columns: list[str] = field(default_factory=list)
    own: dict[int, list[str]] = field(default_factory=dict)

    def undone(self) -> set[int]:
        """Undoing an undo brings its decision back."""
        undone: set[int] = set()
        for decision in reversed(self.decisions):
            if decision.action == "undo" and decision.number not in undone:
                undone.add(int(decision.value))
        return undone

    def in_force(self) -> list[Decision]:
        """Those that are not undone, without the undos."""
        undone = self.undone()
        return [each for each in self.decisions if each.action != "undo" and each.number not in undone]

    def stale_undos(self) -> list[Finding]:
        numbers, undone = {each.number for each in self.decisions}, self.undone()
        undos = (each for each in self.decisions if each.action == "undo" and each.number not in undone)
        return [each.stale("there is no such decision") for each in undos if int(each.value) not in numbers]

    def with_added(self, decision: Decision) -> "Log":
        """A number that an undo names is never given again, even if its row was deleted."""
        number = max([0, *self.undone(), *(each.number for each in self.decisions)]) + 1
        added = decision._replace(number=number, recorded=date.today().isoformat())
        return replace(self, decisions=[*self.decisions, added])

    def save(self, book: BookFolder) -> None:
        blank = [""] * len(self.own_columns)
        rows = [[*map(str, each), *self.own.get(each.number, blank)] for each in self.decisions]
        write_together(book.folder, {DECISIONS: of_bytes(decisions_bytes(rows, self.own_columns))})


def _rows(book: BookFolder) -> dict[int, list[str]]:
    """Those that are not blank, by their place in the file, and all of one length."""
    path = book.folder / DECISIONS
    with opening(DECISIONS):
        data = path.read_bytes() if path.exists() else b""
        sheet = read_delimited(decode(data, None, _SOURCE.place(), []), _SOURCE)
    rows = {
        at: [unescaped(cell) for cell in row] for at, row in enumerate(sheet.rows) if "".join(row).strip()
    }
    width = max(map(len, rows.values()), default=0)
    return {at: row + [""] * (width - len(row)) for at, row in rows.items()}


def _date_order(cells: list[dict[str, str]]) -> str | None:
    """Excel rewrites all the file's dates in one order, so one such as 25/03/2026 settles the others."""
    texts = [each.get(name, "") for each in cells for name in ("recorded", "value")]
    fitting = [
        order
        for order, other in (("dmy", "mdy"), ("mdy", "dmy"))
        if any(parse_date(text, order) and not parse_date(text, other) for text in texts)
    ]
    return fitting[0] if len(fitting) == 1 else None


def read_log(book: BookFolder) -> Log:
    rows = _rows(book)
    titles = rows.pop(min(rows)) if rows else list(Decision._fields)
    header = [fold(clean(cell)) for cell in titles]
    if "action" not in header:
        remedy = f"Make it: {','.join(Decision._fields)}"
        raise refusal("bad-decision", _SOURCE.place(0), "The header is missing.", remedy)
    ours = {name: header.index(name) for name in Decision._fields if name in header}
    used = (at for at, title in enumerate(titles) if title or any(row[at] for row in rows.values()))
    extra = [at for at in used if at not in ours.values()]
    cells = [{name: clean(row[at]) for name, at in ours.items()} for row in rows.values()]
    highest = max((parse_whole(each.get("number", "")) or 0 for each in cells), default=0)
    log, order, faults = Log(own_columns=[titles[at] for at in extra]), _date_order(cells), []
    for (at, row), values in zip(rows.items(), cells, strict=True):
        number = parse_whole(values.pop("number", "")) or (highest := highest + 1)
        try:
            if number in log.own:
                raise OptionError(f"The number {number} is used twice.")
            log.own[number] = [row[column] for column in extra]
            log.decisions.append(checked(Decision(number, **values), book, order))
        except OptionError as fault:
            remedy = "Correct the row, or delete it."
            faults.append(error("bad-decision", _SOURCE.place(at), str(fault), remedy))
    if faults:
        raise InputError(*faults)
    log.decisions.sort(key=lambda decision: decision.number)
    return log
