"""Reading a file as it was read when the book was published.

A record does not name the encoding that was guessed for a file, and another version may guess differently.
But it holds the games' fingerprints and the published names, and only the reading of that time gives those.
"""

import codecs
import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from batch.book.folder.settings import BookFolder
from batch.book.published.frozen_report import FrozenReport
from batch.book.published.records import Published, Record
from batch.model.answers import Option
from batch.model.findings import Finding, Place, note
from batch.model.tables import Tables
from batch.readers.cells.encoding import decode, encoding_note
from batch.repeats.overlap import PairingFingerprints

#: Every code page in which a file of a published book can have been read. Never take one away.
_CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257"),
    *("mac-roman", "cp850", "cp932", "gb18030"),
)
#: A run of letters and of characters outside ASCII, which is what a name is under any encoding.
_WORD = re.compile(r"[A-Za-z\xa1-\U0010ffff]+")
#: What "surrogateescape" puts for a byte that is not UTF-8.
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


class Reading(NamedTuple):
    """One way to read a file's bytes."""

    text: str
    note: Finding


def mended(data: bytes) -> str | None:
    """The text, if the data is UTF-8 that was opened as cp1252 and saved again, so that ü became Ã¼."""
    if "Ã".encode() not in data and "Â".encode() not in data:
        return None
    try:
        return data.decode("utf-8-sig").encode("cp1252").decode("utf-8")
    except UnicodeError:
        return None


def _readings(data: bytes, place: Place) -> list[Reading]:
    """All the ways in which a book of format 1 can have read data that is garbled or is not UTF-8."""
    if text := mended(data):
        message = "Its accents were garbled by a program that took UTF-8 for cp1252, and were mended."
        remedy = "If that is wrong, pass --encoding utf-8."
        options = (Option("encoding", "utf-8"),)
        return [Reading(text, note("guessed-encoding", place, message, remedy, options=options))]
    data = data.removeprefix(codecs.BOM_UTF8)
    texts = {name: data.decode(name, "replace") for name in _CODE_PAGES}
    texts["UTF-8 with some cp1252"] = _STRAY_BYTE.sub(_as_cp1252, data.decode("utf-8", "surrogateescape"))
    return [Reading(text, encoding_note(name, text, place)) for name, text in texts.items()]


def _as_cp1252(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def _accented_words(text: str) -> set[str]:
    return {word for word in set(_WORD.findall(text)) if not word.isascii()}


class PublishedReadings:
    """What a book's records show of how its files were read. Nothing is loaded until it is needed."""

    def __init__(self, book: BookFolder) -> None:
        self._book = book

    @cached_property
    def _published(self) -> Published:
        return Published(self._book)

    @cached_property
    def _newest(self) -> Record:
        return max(self._published.records, key=lambda record: record.number)

    @cached_property
    def _files(self) -> set[str]:
        return {file for record in self._published.records for file in record.inputs.files}

    @cached_property
    def version(self) -> str:
        """Text that changes whenever a list is published."""
        return repr([(record.closing, record.games) for record in self._published.records])

    @cached_property
    def _pairings(self) -> set[int]:
        """The fingerprint of each published pairing, which is made from the names as they were read."""
        newest, _ = self._published.versions()
        blocks = (
            self._published.block(record.games[str(period)], "pair") for period, record in newest.items()
        )
        return {pairing for block in blocks for pairing in block["pair"].tolist()}

    @cached_property
    def _words(self) -> set[str]:
        """The words outside ASCII in the published names, clubs, sections and decisions."""
        texts = [str(field) for decision in self._newest.inputs.decisions for field in decision]
        report = FrozenReport(self._newest.folder)
        for table in (report.ratings, report.people, report.events):
            texts += map(str, table.to_numpy().ravel())
        for record in self._published.latest.values():
            texts += self._published.block(record.closing, "names")["names"].tolist()
            if games := record.games.get(str(record.period)):
                texts += self._published.block(games, "events")["events"].tolist()
        return _accented_words(" ".join(texts))

    def has(self, file: str) -> bool:
        """Whether the file was in the book when a list was published."""
        return file in self._files

    def of_list(self, data: bytes, file: str) -> Reading | None:
        """The reading of the opening list that gives most published words. None if today's does."""
        today = decode(data, None, Place(file), [])
        best = max(_readings(data, Place(file)), key=lambda reading: self._shared_words(reading.text))
        return best if self._shared_words(best.text) > self._shared_words(today) else None

    def of_event(self, data: bytes, file: str, read: Callable[[bytes], Tables]) -> Reading | None:
        """The reading that gives most published pairings, and then most words. None if today's does."""

        def agreement(text: str) -> tuple[int, int]:
            return self._shared_pairings(read(text.encode())), self._shared_words(text)

        tables = read(data)
        all_are_published = 0 < len(tables.games) == self._shared_pairings(tables)
        if all_are_published and self.of_list(data, file) is None:
            return None
        today = decode(data, None, Place(file), [])
        readings = _readings(data, Place(file))
        agreements = {text: agreement(text) for text in {today, *(reading.text for reading in readings)}}
        best = max(readings, key=lambda reading: agreements[reading.text])
        return best if agreements[best.text] > agreements[today] else None

    def _shared_words(self, text: str) -> int:
        return len(_accented_words(text) & self._words)

    def _shared_pairings(self, tables: Tables) -> int:
        if not len(tables.games):
            return 0
        return sum(pairing in self._pairings for pairing in PairingFingerprints.of(tables).pair.tolist())
