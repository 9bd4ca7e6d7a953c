"""FIDE's downloads, fixed-width or XML, zipped or not.

They are streamed, and only the columns in use are kept.
"""

import io
import re
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import TreeBuilder, XMLParser
from zipfile import ZipFile, is_zipfile

import numpy as np

from batch.model.findings import Finding, Place, note, refusal
from batch.model.tables import Source
from batch.readers.cells.files import check_unpacked_size, unpacking
from batch.readers.cells.sheet import CodedColumn, Sheet

_HEADER = ("id", "name", "federation", "sex", "title", "birth_year", "flag", "rating", "k", "standard_rating")
Row = tuple[str, ...]


def _fixed_width(file: IO[bytes], speed: str, place: Place, findings: list[Finding]) -> Iterator[Row]:
    labels = list(re.finditer(r"ID Number|\S+", file.readline().decode("utf-8-sig", "replace")))
    stops = [label.start() for label in labels[1:]] + [1000]
    spans = {label[0].upper(): slice(label.start(), stop) for label, stop in zip(labels, stops, strict=True)}
    letter, nothing = speed[0].upper(), slice(0, 0)
    rating = [spans.get(label, nothing) for label in (f"{letter}RTNG", f"{letter}K", "SRTNG")]
    if "SRTNG" not in spans:
        month = next((label for label in spans if re.fullmatch("[A-Z]{3}[0-9]{2}", label)), None)
        if not month:
            raise refusal("bad-list", place, "This FIDE list has no rating column.", "Download it again.")
        message = (
            f"A FIDE list of one rating, {month}. It does not say whether that is standard, rapid or blitz."
        )
        findings.append(note("columns", place, message))
        rating = [spans[month], spans.get("K", nothing), nothing]
    fields = [
        spans.get(label, nothing) for label in ("ID NUMBER", "NAME", "FED", "SEX", "TIT", "B-DAY", "FLAG")
    ] + rating
    for data in file:
        try:
            line = data.decode()
        except UnicodeError:
            line = data.decode("cp1252", "replace")
        yield tuple([line[field].strip() for field in fields])


def _xml(file: IO[bytes], speed: str) -> Iterator[Row]:
    prefix = "" if speed == "standard" else f"{speed}_"
    tags = ("name", "country", "sex", "title", "birthday", "flag", f"{prefix}rating", f"{prefix}k", "rating")
    # The parser hangs the players under this element as it goes, and they are taken off as they are read.
    builder = TreeBuilder()
    holder, parser = builder.start("holder", {}), XMLParser(target=builder)

    def finished(keep: int) -> Iterator[Row]:
        for players in holder:
            for player in players[: len(players) - keep]:
                text = player.findtext
                yield (text("fideid") or player.get("FIDEID", ""), *[text(tag) or "" for tag in tags])
            del players[: len(players) - keep]

    while chunk := file.read(1 << 16):
        parser.feed(chunk)
        yield from finished(keep=1)
    parser.close()
    yield from finished(keep=0)


def _sheet(rows: Iterable[Row], source: Source, width: int) -> Sheet:
    """Ids and names hardly repeat. The other columns have few values, and are kept as codes."""
    texts, rows = [[title] for title in _HEADER[:2]], iter(rows)
    seen = [defaultdict(count(1).__next__, {title: 0}) for title in _HEADER[2:width]]
    codes = [array("i", [0]) for _ in seen]
    while batch := list(islice(rows, 5000)):
        columns = list(zip(*batch, strict=True))
        for kept, more in zip(texts, columns, strict=False):
            kept += more
        for coded, known, more in zip(codes, seen, columns[2:], strict=False):
            coded.extend(map(known.__getitem__, more))
    own = [CodedColumn(np.arange(len(column), dtype=np.int32), column) for column in texts]
    rest = [
        CodedColumn(np.array(coded, np.int32), list(known)) for coded, known in zip(codes, seen, strict=True)
    ]
    return Sheet(source, columns=own + rest)


def _read(file: io.BufferedIOBase, name: str, speed: str, findings: list[Finding]) -> Sheet | None:
    stream = io.BufferedReader(file, 1 << 20)
    start = stream.peek(1000)[:1000]
    width = len(_HEADER) - (speed == "standard")
    if re.match(rb"(\xef\xbb\xbf)?ID Number {2,}Name {2,}", start):
        return _sheet(_fixed_width(stream, speed, Place(name), findings), Source(name, by_line=True), width)
    if b"<playerslist" in start:
        with unpacking(name):
            return _sheet(_xml(stream, speed), Source(name), width)
    return None


def fide_sheet(path: Path, name: str, speed: str, findings: list[Finding]) -> Sheet | None:
    """None if the file is not one of FIDE's lists."""
    if not is_zipfile(path):
        with path.open("rb") as file:
            return _read(file, name, speed, findings)
    with unpacking(name), ZipFile(path) as archive:
        check_unpacked_size(archive, name)
        members = [member for member in archive.namelist() if not member.startswith("__MACOSX")]
        if len(members) != 1:
            return None
        with archive.open(members[0]) as member:
            return _read(member, name, speed, findings)  # type: ignore[arg-type]
