"""What publishing leaves behind: the record of the inputs behind each list, and reading it again."""

import io
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd

from batch.book.folder.digest import digest
from batch.book.folder.settings import FORMAT, BookFolder
from batch.model.arrays import Array
from batch.model.book_paths import MAIN
from batch.model.days import Period
from batch.model.decision import Decision
from batch.model.findings import Place, refusal
from batch.model.rating_list import RatingList
from batch.writers.csv_json import json_bytes

RECORD = "record/record.json"
INPUTS = "record/inputs.json"
#: A period and perhaps a revision, as in 2026-03, 2026-Q1-r2 or 2026.
_FOLDER_NAME = re.compile(r"[0-9]{4}(-[0-9]{2}|-Q[1-4]|-W[0-9]{2})?(-r[0-9]{1,6})?")
#: Named arrays with no Python objects in them, kept as an .npz file that is named by its content.
Snapshot = dict[str, Array]
#: A difference between two ratings is rounded to this many decimals, to drop the noise of floats.
_DECIMALS = 6


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn any failure to read this part of a record into one plain refusal."""
    try:
        yield
    except (
        OSError,
        ValueError,
        KeyError,
        TypeError,
        AttributeError,
        EOFError,
        RuntimeError,
        BadZipFile,
        zlib.error,
    ):
        message = "This part of a published record is missing or damaged."
        raise refusal("bad-record", Place(path.as_posix()), message, "Restore it from a backup.") from None


def block_name(block: Snapshot) -> str:
    return digest(*block, *block.values()) + ".npz"


def _block_bytes(block: Snapshot) -> bytes:
    data = io.BytesIO()
    np.savez_compressed(data, **block)  # type: ignore[arg-type]
    return data.getvalue()


def sealed(values: dict[str, Any]) -> bytes:
    """The values as JSON, with a checksum that other line ends or spacing do not change."""
    return json_bytes({"format": FORMAT, **values, "check": digest(json.dumps(values))})


def unsealed(path: Path) -> dict[str, Any]:
    """The values that `sealed` stored. Refuses a file that was altered, or is of a newer format."""
    with reading(path):
        values: dict[str, Any] = json.loads(path.read_text("utf-8-sig"))
        if values.pop("format") > FORMAT:
            message = "A newer version published it."
            raise refusal("newer-book", Place(path.as_posix()), message, "Upgrade elobatch to open it.")
        if values.pop("check") != digest(json.dumps(values)):
            raise ValueError(path)
        return values


@dataclass
class RecordedInputs:
    """The settings, the digest of each file, and the decisions that a list was published with."""

    settings: dict[str, str]
    files: dict[str, str]
    decisions: list[Decision]


@dataclass
class Record:
    """One revision of one period's list."""

    folder: Path
    period: Period
    revision: int
    #: Counts all the book's lists, in the order in which they were published.
    number: int
    #: The names of the blocks that hold the opening list, this list, and each period's games up to this one.
    opening: str
    closing: str
    games: dict[str, str]
    #: (key, id) for the ids that no earlier list had.
    ids: list[list[str]]
    #: The names of the blocks that hold every published game as it was read. Format 1 has none.
    readings: list[str] | None = None

    @cached_property
    def inputs(self) -> RecordedInputs:
        values = unsealed(self.folder / INPUTS)
        values["decisions"] = [Decision(**fields) for fields in values["decisions"]]
        return RecordedInputs(**values)

    def files(self, inputs: RecordedInputs, blocks: dict[str, Snapshot]) -> dict[str, bytes]:
        """What is stored, by its path in the list's folder."""
        values = {name: getattr(self, name) for name in self.__dataclass_fields__ if name != "folder"}
        return {
            **{f"record/{name}": _block_bytes(block) for name, block in blocks.items()},
            INPUTS: sealed(vars(inputs) | {"decisions": [each._asdict() for each in inputs.decisions]}),
            RECORD: sealed(values | {"period": str(self.period)}),
        }

    @classmethod
    def read(cls, folder: Path, subfolder: str = "") -> "Record":
        values = unsealed(folder / subfolder / RECORD)
        record = cls(folder / subfolder, Period.parse(values.pop("period")), **values)
        name = folder_name(record.period, record.revision)
        if folder.name != name:
            message = f"It was published as {name}."
            remedy = "Give it that name again, or move a copy away."
            raise refusal("bad-record", Place(folder.as_posix()), message, remedy)
        return record


def folder_name(period: Period, revision: int) -> str:
    return f"{period}-r{revision}" if revision > 1 else str(period)


class Published:
    """All that has been published of one of a book's lists."""

    def __init__(self, book: BookFolder) -> None:
        self.book = book
        self.folder = book.folder / "published"
        #: The list's place within a period's folder.
        self.subfolder = "" if book.which_list == MAIN else book.which_list
        with reading(self.folder):
            named = [path for path in self.folder.glob("*") if _FOLDER_NAME.fullmatch(path.name)]
            folders = [path for path in named if (path / self.subfolder).is_dir()]
        records = [Record.read(folder, self.subfolder) for folder in folders]
        self.records = sorted(records, key=lambda record: (record.period, record.revision))
        #: Each period's highest revision.
        self.latest = {record.period: record for record in self.records}
        for record in self.records:
            if record.period.length != book.settings.period:
                message = f"It was not published by the {book.settings.period}, as the settings now ask."
                remedy = "Change period back, or start a new book."
                raise refusal("bad-book", Place(record.folder.as_posix()), message, remedy)
        for path in self.last.folder.glob(f"*/{RECORD}") if self.last else ():
            if (name := path.parents[1].name) not in book.rules_of:
                message = (
                    f"The settings no longer have the list {name}, whose games would go to the main one."
                )
                remedy = f"Put [lists.{name}] back as it was."
                raise refusal("bad-book", Place(path.parents[1].as_posix()), message, remedy)

    def add(self, folder: Path) -> None:
        """Take in a period's folder that has just been published."""
        record = Record.read(folder, self.subfolder)
        self.blocks |= {path.name: path for path in (record.folder / "record").glob("*.npz")}
        self.records = sorted([*self.records, record], key=lambda record: (record.period, record.revision))
        self.latest[record.period] = record
        vars(self).pop("ids", None)

    @property
    def last(self) -> Record | None:
        return self.records[-1] if self.records else None

    @property
    def newest(self) -> Record | None:
        """The list that was published most recently, which may be a revision of an early one."""
        return max(self.records, key=lambda record: record.number, default=None)

    def get(self, period: Period) -> Record:
        """The period's latest revision. Refuses a period that has none."""
        if period not in self.latest:
            message = f"{period} has not been published."
            remedy = "Publish it first."
            raise refusal("not-published", Place(self.book.folder.as_posix()), message, remedy)
        return self.latest[period]

    @cached_property
    def ids(self) -> dict[str, list[str]]:
        """The ids that were published for each person's key, oldest first."""
        ids: dict[str, list[str]] = {}
        for record in sorted(self.records, key=lambda record: record.number):
            for key, player_id in record.ids:
                ids.setdefault(key, []).append(player_id)
        return ids

    @cached_property
    def blocks(self) -> dict[str, Path]:
        """Each block's file, by name. A block is stored once, with the first list that needed it."""
        return {
            path.name: path for record in self.records for path in (record.folder / "record").glob("*.npz")
        }

    def block(self, name: str, *fields: str) -> Snapshot:
        """These arrays of a block, or all."""
        path = self.blocks.get(name, self.folder / "*" / "record" / name)
        with reading(path), path.open("rb") as file, np.load(file) as stored:
            return {field: stored[field] for field in fields or stored}

    def names(self, record: Record) -> dict[str, str]:
        """The names on a list, by id."""
        listed = self.block(record.closing, "ids", "names")
        return dict(zip(listed["ids"].tolist(), listed["names"].tolist(), strict=True))

    def ratings(self, record: Record) -> "pd.Series[float]":
        """The ratings on a list, by id."""
        listed = self.block(record.closing, "ids", "ratings")
        return pd.Series(listed["ratings"], pd.Index(listed["ids"].tolist(), dtype=object))

    def beside(self, record: Record, current: RatingList) -> pd.DataFrame:
        """By id, everyone on either list: `published`, `current`, `difference`, and whether it `differs`."""
        then = self.ratings(record)
        now = pd.Series(current.players.rating, pd.Index(current.people.id, dtype=object))
        now = now[~now.index.duplicated()]  # a list with errors may have an id twice
        players = pd.DataFrame({"published": then, "current": now}, now.index.union(then.index, sort=False))
        difference = (players["current"] - players["published"]).round(_DECIMALS)
        return players.assign(difference=difference, differs=players.notna().any(axis=1) & (difference != 0))

    def differences(self, record: Record, current: RatingList) -> Array:
        """For each player now listed, their rating less the published one, or 0 where either is missing."""
        then = self.ratings(record).reindex(pd.Index(current.people.id, dtype=object)).to_numpy()
        differences: Array = np.round(np.nan_to_num(current.players.rating - then), _DECIMALS)
        return differences
