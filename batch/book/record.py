"""What publishing leaves behind: the record of the inputs behind each list, and reading it again."""

import io
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from batch.book.cache import digest
from batch.book.decisions import Decision
from batch.book.settings import FORMAT, Book
from batch.columns import Array
from batch.days import Period
from batch.findings import InputError, Place, has_errors, refusal
from batch.hints import Hints
from batch.readers.lists import read_roster
from batch.roster import Roster

RECORD = "record.json"
#: Named arrays with no Python objects in them, kept as an .npz file that is named by its content.
Block = dict[str, Array]


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, EOFError, BadZipFile):
        message = "This part of a published record is missing or damaged."
        raise refusal("bad-record", Place(path.as_posix()), message, "Restore it from a backup.") from None


def block_name(block: Block) -> str:
    return digest(*block, *block.values()) + ".npz"


def block_bytes(block: Block) -> bytes:
    data = io.BytesIO()
    np.savez_compressed(data, **block)  # type: ignore[arg-type]
    return data.getvalue()


@dataclass
class Record:
    """One revision of one period's list."""

    folder: Path
    period: Period
    revision: int
    settings: dict[str, str]
    files: dict[str, str]
    decisions: list[Decision]
    #: The names of the blocks that hold the opening list, and each period's games up to this one.
    opening: str
    games: dict[str, str]
    #: (key, id) for the ids that no earlier list had.
    ids: list[list[str]]

    def to_json(self) -> dict[str, Any]:
        values = {name: value for name, value in vars(self).items() if name != "folder"}
        return {
            "format": FORMAT,
            **values,
            "period": str(self.period),
            "decisions": [each._asdict() for each in self.decisions],
        }

    @classmethod
    def read(cls, folder: Path) -> "Record":
        with reading(folder / RECORD):
            values = json.loads((folder / RECORD).read_text("utf-8"))
            if values.pop("format") > FORMAT:
                raise refusal(
                    "newer-book",
                    Place(folder.as_posix()),
                    "A newer version published it.",
                    "Upgrade elobatch.",
                )
            parsed = {
                "period": Period.parse(values["period"]),
                "decisions": [Decision(**each) for each in values["decisions"]],
            }
            return cls(folder, **(values | parsed))


class Published:
    """All of a book's published lists."""

    def __init__(self, book: Book) -> None:
        self.book, self.folder = book, book.folder / "published"
        names = re.compile(r"[0-9]{4}(-[0-9]{2}|-Q[1-4])?(-r[0-9]+)?")
        found = [path for path in self.folder.glob("*") if names.fullmatch(path.name) and path.is_dir()]
        self.records = sorted(map(Record.read, found), key=lambda record: (record.period, record.revision))
        self.latest = {record.period: record for record in self.records}
        for record in (record for record in self.records if record.period.months != book.months):
            message = f"It was not published by the {book.values['period']}, as the settings now ask."
            raise refusal(
                "bad-book",
                Place(record.folder.as_posix()),
                message,
                "Change period back, or start a new book.",
            )

    @property
    def last(self) -> Record | None:
        return self.records[-1] if self.records else None

    def get(self, period: Period) -> Record:
        if period not in self.latest:
            message = f"{period} has not been published."
            raise refusal(
                "not-published",
                Place(self.book.folder.as_posix()),
                message,
                "Run `elobatch book publish` first.",
            )
        return self.latest[period]

    @cached_property
    def ids(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for key, player_id in (pair for record in self.records for pair in record.ids):
            found.setdefault(key, []).append(player_id)
        return found

    @cached_property
    def blocks(self) -> dict[str, Path]:
        """A block is stored once, with the first list that needed it."""
        return {
            path.name: path for record in self.records for path in (record.folder / "record").glob("*.npz")
        }

    def block(self, name: str) -> Block:
        with (
            reading(self.blocks.get(name, self.folder / "*" / "record" / name)),
            np.load(self.blocks[name]) as stored,
        ):
            return dict(stored)

    def ratings(self, period: Period) -> Roster:
        path = self.get(period).folder / "ratings.csv"
        roster = read_roster(path, path.as_posix(), self.book.rules, Hints())
        if has_errors(roster.findings):
            raise InputError(*roster.findings)
        return roster
