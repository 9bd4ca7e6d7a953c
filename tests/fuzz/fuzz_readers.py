"""Fuzz one reader with atheris. The only outcomes allowed are a result or a finding.

usage: python tests/fuzz/fuzz_readers.py TARGET [libFuzzer options, such as -max_total_time=120]
"""

import io
import random
import sys
import tempfile
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name

import atheris

with atheris.instrument_imports(include=["batch"]):
    from batch.model.results import Status, parse_result
    from batch.readers.cells import delimited, large_text, ods, pdf, xls, xlsx  # noqa: F401 (to be instrumented)
    from batch.readers.event_file import read_events
    from batch.readers.layouts.crosstable import cells as round_cells
    from batch.readers.layouts.crosstable import grid_cells
    from batch.readers.layouts.printed import pdf as pdf_pages  # noqa: F401 (to be instrumented)
    from batch.readers.layouts.registry import SHEET_LAYOUTS, TEXT_LAYOUTS, layout_names
    from batch.readers.options import DATE_ORDERS, Hints
    from batch.readers.parsing import dates, values
    from batch.readers.parsing import results as mangled
    from batch.readers.rating_list.read import read_rating_list

    # Readers are loaded when they are first used, which would be too late to instrument them.
    resolve_name("batch.readers.cells.html")
    for layout in TEXT_LAYOUTS + SHEET_LAYOUTS:
        resolve_name(f"batch.readers.layouts{layout.reader}")

sys.path.insert(0, str(Path(__file__).parents[2]))
from batch.model.findings import InputError, Place
from batch.rules.load import load_rules
from tests.readers import disguises, documents, pdfs, tournaments, workbooks
from tests.readers.rating_list import test_fide_download as test_fide_list
from tests.readers.rating_list import test_tables

FIXTURES = Path(__file__).parents[1] / "fixtures" / "events"
HINTS = [
    *[Hints()] * 12,
    *(Hints(layout=layout) for layout in layout_names()),
    *(Hints(date_order=order) for order in DATE_ORDERS),
    Hints(columns=(("name", "B"), ("rating", "C"))),
    Hints(columns=(("white", "A"), ("black", "B"), ("result", "C"))),
    Hints(header_row=0, columns=(("rounds", "C:E"),)),
    Hints(header_row=1, columns=(("grid", "B:F"), ("name", "A"))),
    Hints(columns=(("result", ""), ("name", ""), ("date", "A"))),
]
#: The part of each kind of workbook that is fuzzed. Random changes to a whole zip only break its checksums.
PARTS = {"xlsx": "xl/worksheets/sheet1.xml", "ods": "content.xml"}
EVENT = tournaments.swiss(random.Random(1), players=5, rounds=2)
BOOKS = {kind: save({"Open": tournaments.by_round(EVENT)}) for kind, save in workbooks.SAVERS.items()}
DOCUMENTS = {
    "html": documents.PAGES,
    "markdown": [documents.markdown],
    "lines": [documents.typed_lines],
    "matches": [documents.match_sheets],
    "json": documents.JSON,
    "rows": [tournaments.wintd_from_a_pdf, tournaments.us_chess_rows, tournaments.lined_up_list],
}
RULES = [load_rules(name) for name in ("elo", "fide", "fide-rapid", "uscf", "glicko2")]
RATING_LIST = (
    "id,name,rating,games,k,birth_date,history,pool,rd,guest,aliases,last_played,Club\n"
    '007,"Ames, Jo",1641P17,,20,1990-05-17,wins,2026-01: 1.5/3 v 1650,80.5,yes,J Ames,14/03/2026,North\n'
    "8,Bose,unr.,3,0,1988,,,,,,,=1\n"
)
TEXT_LISTS = [content for content in test_tables.LISTS.values() if isinstance(content, str)]


def rating_list(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder, suppress(InputError):
        Path(folder, "list").write_bytes(data)
        rating_list = read_rating_list(Path(folder, "list"), "list", RULES[len(data) % len(RULES)], Hints())
        assert all(
            len(column) == len(rating_list) for column in (rating_list.players, *rating_list.own.values())
        )
        assert not ((rating_list.players.rating <= 0) | (rating_list.players.rating > 4000)).any()


def read(data: bytes) -> None:
    tables = read_events(data, "event", HINTS[len(data) % len(HINTS)])
    games = tables.games
    played = games.status == Status.PLAYED
    assert len(games) or any(finding.is_open for finding in tables.findings)
    assert (games.points[:, played].sum(axis=0) <= 1).all()
    assert (games.points[:, played] * 2 % 1 == 0).all()
    assert (games.entry[:, played] >= 0).all()
    assert (games.entry < len(tables.entries)).all()
    assert all(fault is not None for fault in games.fault[games.status == Status.INVALID])


def cell(data: bytes) -> None:
    text = data.decode("utf-8", "replace")
    round_cells.parse_round_cell(text)
    for order in DATE_ORDERS:
        dates.parse_date(text, order)
    for parse in (parse_result, grid_cells.parse_grid_cell, dates.dates_in, dates.date_in_name):
        parse(text)
    for parse in (values.parse_rating, values.parse_whole, values.parse_points, values.parse_id):
        parse(text)
    mangled.recover_result(text, Place())


def repacked(kind: str, part: bytes) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOKS[kind])) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            new.writestr(name, part if name == PARTS[kind] else old.read(name))
    return packed.getvalue()


def disguised(rng: random.Random) -> list[list]:
    signs = disguises.notation(rng)
    if rng.random() < 0.5:
        header, rows = disguises.grid(rng, tournaments.all_play_all(rng, 5, 1), signs)
    else:
        header, rows = disguises.by_round(rng, tournaments.swiss(rng, 6, 4), signs)
    return [header, *rows]


def pdf_drawing(data: bytes) -> None:
    """The data is what a page draws. Random changes to a whole PDF would seldom get so far."""
    read(data if data.startswith(b"%PDF") else pdfs.pdf(data, data[: len(data) // 2]))


def seeds(target: str) -> list[bytes]:
    if target in PARTS:
        return [zipfile.ZipFile(io.BytesIO(BOOKS[target])).read(PARTS[target])]
    if target == "xls":
        return [BOOKS["xls"]]
    if target == "pdf":
        pages = [pdfs.table(layout(EVENT)) for layout in (tournaments.us_cells, tournaments.game_list)]
        return [*map(pdfs.drawing, pages), pdfs.pdf(*pages)]
    if target == "search":
        return [tournaments.as_csv(disguised(random.Random(seed))).encode() for seed in range(20)]
    if target == "cells":
        return [text.encode() for text in ("12w½", "W2 L2", "1/2-1/2", "14 March 2026", "1641P17", "01:00")]
    if target == "ratings":
        return [
            text.encode()
            for text in (RATING_LIST, test_fide_list.combined(), test_fide_list.xml(), *TEXT_LISTS)
        ]
    if target in ("crosstables", "lists", "large"):
        layouts = tournaments.CROSSTABLES if target == "crosstables" else tournaments.LISTS
        return [tournaments.as_csv(layout(EVENT)).encode() for layout in layouts]
    if target in DOCUMENTS:
        return [layout(EVENT).encode() for layout in DOCUMENTS[target]]
    suffix = {"printed": "txt", "trf": "trf", "pgn": "pgn"}[target]
    return [path.read_bytes() for path in FIXTURES.glob(f"*.{suffix}")]


def main() -> None:
    target, *options = sys.argv[1:]
    warnings.simplefilter("error", RuntimeWarning)
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds(target)):
            Path(corpus, str(number)).write_bytes(seed)
        test = {"cells": cell, "ratings": rating_list, "pdf": pdf_drawing}.get(target, read)
        if target == "large":
            delimited.LARGE = 200
        if target in PARTS:
            test = lambda data: read(repacked(target, data))  # noqa: E731
        atheris.Setup([sys.argv[0], corpus, "-timeout=10", "-max_len=8192", *options], test)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
