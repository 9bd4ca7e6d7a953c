"""FIDE's downloads, fixed-width or XML, zipped or not. They are streamed, and only some columns are kept."""

import io
import re
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser
from zipfile import ZipFile, is_zipfile

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.findings import Finding, Place, note, refusal
from batch.model.tables import Source
from batch.readers.asking import with_guess
from batch.readers.cells.encoding import decode
from batch.readers.cells.files import check_unpacked_size, unpacking
from batch.readers.cells.sheet import CodedColumn, Sheet
from batch.readers.parsing.time_controls import named_speed

_HEADER = ("id", "name", "federation", "sex", "title", "birth_year", "flag", "rating", "k", "standard_rating")
#: FIDE's words for the columns before the rating.
_LABELS = ("ID NUMBER", "NAME", "FED", "SEX", "TIT", "B-DAY", "FLAG")
_TAGS = ("name", "country", "sex", "title", "birthday", "flag")
_ROWS_AT_A_TIME = 5000
_BYTES_AT_A_TIME = 1 << 17

Row = tuple[str, ...]


def _of_one_speed(file: str, speed: str, what: str) -> Finding:
    """Only the file's name can say which speed such a list is of."""
    named = named_speed(file.rpartition("/")[2].replace("_", " "))
    if named not in ("", speed):
        message = f"By its name this is FIDE's {named} list, but the rules are for {speed} ratings."
        answers = (
            Answer("use", f"Take its ratings as {speed} ratings"),
            Answer("names-only", "Take only its names and ids", Option("column", "list.rating=none")),
        )
        return with_guess("time-control", Place(file), f"{message} Is it the one?", (named, speed), *answers)
    message = f"A FIDE list of {what}. It does not say whether that is standard, rapid or blitz."
    return note("columns", Place(file), message)


def _fixed_width(stream: IO[bytes], file: str, speed: str, findings: list[Finding]) -> Iterator[Row]:
    # FIDE writes ASCII, but for a few names. Its players are known by their ids, whatever the encoding.
    blocks = iter(lambda: b"".join(stream.readlines(_BYTES_AT_A_TIME)), b"")
    texts = (decode(block, None, Place(file), []) for block in blocks)
    lines = chain.from_iterable(text.removesuffix("\n").split("\n") for text in texts)
    labels = list(re.finditer(r"ID Number|\S+", next(lines)))
    stops = [label.start() for label in labels[1:]] + [1000]
    spans = {label[0].upper(): slice(label.start(), stop) for label, stop in zip(labels, stops, strict=True)}
    if "SRTNG" in spans:
        of_ratings = (f"{speed[0].upper()}RTNG", f"{speed[0].upper()}K", "SRTNG")
    elif month := next((label for label in spans if re.fullmatch("[A-Z]{3}[0-9]{2}", label)), None):
        findings.append(_of_one_speed(file, speed, f"one rating, {month}"))
        of_ratings = (month, "K", "SRTNG")
    else:
        raise refusal("bad-list", Place(file), "This FIDE list has no rating column.", "Download it again.")
    fields = [spans.get(label, slice(0)) for label in (*_LABELS, *of_ratings)]
    for line in lines:
        yield tuple([line[field].strip() for field in fields])


def _xml_players(stream: IO[bytes]) -> Iterator[Element]:
    """The parser hangs the players under a holder as it goes, and they are taken off as they are read."""
    builder = TreeBuilder()
    holder = builder.start("holder", {})
    parser = XMLParser(target=builder)
    while chunk := stream.read(1 << 16):
        parser.feed(chunk)
        for players in holder:
            yield from players[:-1]  # The last may be unfinished.
            del players[:-1]
    parser.close()
    yield from holder[0]


def _xml(stream: IO[bytes], file: str, speed: str, findings: list[Finding]) -> Iterator[Row]:
    players = _xml_players(stream)
    first = list(islice(players, _ROWS_AT_A_TIME))
    if all(player.find(f"{fast}_rating") is None for player in first for fast in ("rapid", "blitz")):
        findings.append(_of_one_speed(file, speed, "one rating"))
        of_ratings = ("rating", "k", "standard_rating")
    elif speed == "standard":
        of_ratings = ("rating", "k", "rating")
    else:
        of_ratings = (f"{speed}_rating", f"{speed}_k", "rating")
    tags = (*_TAGS, *of_ratings)
    for player in chain(first, players):
        text = player.findtext
        yield (text("fideid") or player.get("FIDEID", ""), *[text(tag) or "" for tag in tags])


def _sheet(rows: Iterator[Row], source: Source, header: Row) -> Sheet:
    """Ids and names hardly repeat, and are kept as they are. The other columns are kept as codes."""
    ids: list[str] = []
    names: list[str] = []
    coded = [(array("i"), defaultdict[str, int](count().__next__)) for _ in header[2:]]
    rows = chain([header], rows)
    while some_rows := list(islice(rows, _ROWS_AT_A_TIME)):
        some_ids, some_names, *others = zip(*some_rows, strict=False)
        ids += some_ids
        names += some_names
        for (codes, code_of), cells in zip(coded, others, strict=False):
            codes.extend(map(code_of.__getitem__, cells))
    columns = [CodedColumn(np.arange(len(ids), dtype=np.int32), texts) for texts in (ids, names)]
    columns += [CodedColumn(np.array(codes, np.int32), list(code_of)) for codes, code_of in coded]
    return Sheet(source, columns=columns)


def _read(raw: io.BufferedIOBase, file: str, speed: str, findings: list[Finding]) -> Sheet | None:
    stream = io.BufferedReader(raw, 1 << 20)
    start = stream.peek(1000)[:1000]
    header = _HEADER[:-1] if speed == "standard" else _HEADER
    if re.match(rb"(\xef\xbb\xbf)?ID Number {2,}Name {2,}", start):
        return _sheet(_fixed_width(stream, file, speed, findings), Source(file, by_line=True), header)
    if b"<playerslist" in start:
        with unpacking(file):
            return _sheet(_xml(stream, file, speed, findings), Source(file), header)
    return None


def fide_sheet(path: Path, file: str, speed: str, findings: list[Finding]) -> Sheet | None:
    """None if the file is not one of FIDE's lists."""
    if not is_zipfile(path):
        with path.open("rb") as raw:
            return _read(raw, file, speed, findings)
    with unpacking(file), ZipFile(path) as archive:
        check_unpacked_size(archive, file)
        members = [member for member in archive.namelist() if not member.startswith("__MACOSX")]
        if len(members) != 1:
            return None
        with archive.open(members[0]) as member:
            return _read(member, file, speed, findings)  # type: ignore[arg-type]
