"""The tables that a mirror could be: its header, its names, and the columns that make up each round."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.arrays import Array
from batch.readers.asking import unread
from batch.readers.layouts.crosstable.result_columns import MOST_PARTS, ResultColumns
from batch.readers.layouts.crosstable.table import Table
from batch.readers.layouts.pointing import pointed_columns
from batch.readers.layouts.search.mirrors import Mirror
from batch.readers.layouts.search.rosters import Cells, Roster
from batch.readers.options import Hints, in_sheet
from batch.readers.parsing.headers import Header, round_header, stacked
from batch.readers.parsing.name_columns import WORD
from batch.readers.parsing.signs import PLAY_OFF
from batch.readers.parsing.values import parse_points
from batch.readers.parsing.vocabulary import CROSSTABLE


def shape(text: str) -> str:
    """What the cells of a round have in common, whoever the opponent is."""
    return re.sub("[0-9]+", "1", text)


def trimmed(cells: Cells, mirror: Mirror) -> Mirror:
    """Without the rows at either end that have no figure in any round, and are nobody's opponent."""
    rows, numbers = mirror.roster
    if not mirror.opponent:
        return mirror
    texts = [cells.column(column, rows) for column in mirror.columns]
    named = {int(found[1]) for column in texts for text in column if (found := mirror.opponent.search(text))}
    has_figure = [any(re.search("[0-9½]", text) for text in row) for row in zip(*texts, strict=True)]
    players = np.flatnonzero(np.isin(numbers, list(named)) | has_figure)
    kept = slice(players[0], players[-1] + 1)
    return mirror._replace(roster=Roster(rows[kept], numbers[kept]))


def _panel(cells: Cells, mirror: Mirror, others: list[Mirror]) -> range:
    """The table's columns. Between two tables' results, the last blank column before the names parts them."""
    rows = mirror.roster.rows
    beside = [other.columns for other in others if other.is_level_with(mirror)]

    def edge(left: int, right: int) -> int | None:
        names = (column for column in range(left + 1, right) if cells.has_word[rows[:3], column].all())
        if (first := next(names, None)) is None:
            return None
        blank = [column for column in range(left + 1, first) if not cells.is_filled[rows, column].any()]
        return blank[-1] if blank else max(first - 1, left + 1)

    starts = [edge(columns[-1], mirror.columns[0]) for columns in beside]
    stops = [edge(mirror.columns[-1], columns[0]) for columns in beside]
    return range(max(filter(None, starts), default=0), min(filter(None, stops), default=cells.sheet.width))


def _header(cells: Cells, mirror: Mirror, panel: range, hints: Hints) -> tuple[Header, int]:
    """The header, which is blank if the table has none, and the table's first row."""
    sheet = cells.sheet
    first = int(mirror.roster.rows[0])
    above = np.flatnonzero(cells.is_filled[:first, panel].any(axis=1))[::-1][:2].tolist()
    top = row = first
    titles: list[str] = []
    for upper in above:
        is_full = cells.is_filled[upper, panel].sum() > 1
        is_player = cells.is_filled[upper, mirror.columns].all() and sheet.rows[upper][panel.start].isdigit()
        is_label = not cells.is_filled[upper, mirror.columns[0] : panel.stop].any()
        if not is_full or is_player or is_label:
            break
        own = [text if column in panel else "" for column, text in enumerate(sheet.rows[upper])]
        titles = stacked(own, titles, CROSSTABLE)
        top, row = upper, above[0]
    header = Header.read(sheet, row, titles, CROSSTABLE, hints, "event")
    header.apply_letters(hints)
    return header, top


def _with_damaged_rounds(cells: Cells, mirror: Mirror, header: Header, panel: range) -> list[int]:
    """A round that fails to mirror is still a round, if its header or the shapes of its cells say so."""
    rows = mirror.roster.rows
    shapes = Counter(shape(text) for column in mirror.columns for text in cells.column(column, rows) if text)
    if shapes.most_common(1)[0][0] == shape("1"):
        # Bare numbers have no shape to go by, but such rounds come at even steps.
        step = int(np.diff(mirror.columns).min(initial=MOST_PARTS))
        return sorted({*mirror.columns, *range(mirror.columns[0], mirror.columns[-1], step)})

    def is_round(column: int) -> bool:
        texts = list(filter(None, cells.column(column, rows)))
        title = round_header(header.title(column))
        if all(parse_points(text) is not None for text in texts):
            return column in mirror.columns
        is_alike = sum(shape(text) in shapes for text in texts if re.search("[0-9]", text)) * 2 > len(texts)
        return column in mirror.columns or is_alike or bool(title and title.has_word)

    return list(filter(is_round, panel))


def _spans(columns: list[int], panel: range) -> Iterator[list[tuple[int, ...]]]:
    """A round's result and colour may have columns of their own, beside the opponent's or in a block."""
    step = int(np.diff(columns).min(initial=MOST_PARTS))
    for width in range(1, step + 1):
        for before in range(width):
            offsets = [0, *range(1, width - before), *range(-before, 0)]
            if columns[0] - before in panel and columns[-1] + width - before - 1 in panel:
                yield [tuple(column + offset for offset in offsets) for column in columns]
    for offset in (len(columns), len(columns) + 1) if step == 1 else ():
        if columns[-1] + offset in panel:
            yield [(column, column + offset) for column in columns]


def _without_play_offs(table: Table, columns: list[int], hints: Hints) -> list[int]:
    """The columns of games that are rounds. The table gains a question about each of the others."""
    header = table.header
    rounds = []
    for column in columns:
        if not PLAY_OFF.search(header.title(column)) or header.letters(column) in hints.also_read:
            rounds.append(column)
            continue
        place = header.place(column)
        message = f"There are games in {header.describe(column)}, which is not headed as a round."
        option = in_sheet(place.sheet, Option("also-read", header.letters(column)))
        rate = Answer("rate", "Rate them as a further round", option)
        table.findings.append(unread(place, f"{message} Do they count?", header.facts([column]), rate))
    return rounds


def possible_tables(cells: Cells, mirror: Mirror, others: list[Mirror], hints: Hints) -> Iterator[Table]:
    rows, numbers = mirror.roster
    panel = _panel(cells, mirror, others)
    header, top = _header(cells, mirror, panel, hints)
    numbering = {number: player for player, number in enumerate(numbers.tolist())}
    table = Table(
        header, [], top, rows.tolist(), panel=panel, numbering=numbering, is_grid=not mirror.opponent
    )
    if mirror.opponent:
        pointed = pointed_columns(cells.sheet, hints) or panel
        columns = [each for each in _with_damaged_rounds(cells, mirror, header, panel) if each in pointed]
        columns = _without_play_offs(table, columns, hints)
        choices = [list(enumerate(spans, 1)) for spans in _spans(columns, panel)] if columns else []
    else:
        step = mirror.columns[1] - mirror.columns[0]
        spans = [tuple(range(column, column + step)) for column in mirror.columns]
        choices = [list(zip(sorted(numbering), spans, strict=True))]
    for choice in choices:
        results = [ResultColumns(*each) for each in choice]
        named = replace(table, results=results).with_names([cells.sheet.rows[row] for row in table.rows])
        if named and WORD.search(" ".join(named.names)):
            yield named


def figures(table: Table) -> dict[int, Array]:
    """The columns beside the results that hold numbers. One that is headed as the total comes first."""
    results = table.result_columns
    columns = [*table.header.roles.get("points", []), *reversed(table.own_columns)]
    parsed = {
        column: np.array(list(map(parse_points, table.cells(column))), float)
        for column in columns
        if column not in results
    }
    return {column: numbers for column, numbers in parsed.items() if np.isfinite(numbers).any()}
