"""A crosstable by round, whose cells name the opponent by number."""

import re
from functools import partial

from batch.model.findings import Finding, InputError, quoted, refusal, warning
from batch.readers.layouts.crosstable.cells import (
    MATCH_POINTS,
    SIGNS,
    UNSIGNED,
    Cell,
    choose_dialect,
    parse_round_cell,
    squeezed,
)
from batch.readers.layouts.crosstable.pairings import Pairings, Round, cut_short, mirrors
from batch.readers.layouts.crosstable.table import Table
from batch.readers.parsing.results import match_points, signs_as_results
from batch.readers.parsing.values import unreadable

_WITH_OPPONENTS = "Export the crosstable, whose cells name the opponent, as in 12w1 or W12."
_TIME = re.compile(r"\s*[0-9]+:0[01]")
_REMEDY = (
    "Write the opponent's number, the colour and the result, as in 12w1, 5b½ or W12, or pass --skip-invalid."
)


def _refuse_match_points(
    pairings: Pairings, texts: list[tuple[str, ...]], columns: list[int], unread: set[str]
) -> None:
    """One such cell may be a slip of the hand. Several mean that no cell can be trusted."""
    totals = {text for text in unread if MATCH_POINTS.fullmatch(squeezed(text))}
    found = [
        match_points(pairings.place(player, column), text)
        for player, row in enumerate(zip(*texts, strict=True) if totals else ())
        for column, text in zip(columns, row, strict=True)
        if text in totals
    ]
    if len(found) > 1:
        raise InputError(*found[:5])


def _signed(cells: Round, index: dict[int, int]) -> Round:
    """A bare 5 is a win where no. 5 lost, and a draw where no. 5 did not."""

    def settled(cell: Cell) -> Cell:
        theirs = cells[index[cell.opponent]] if cell.opponent in index else None
        return cell._replace(points=0.5 if theirs and theirs[0].points in (0.5, UNSIGNED) else 1.0)

    return [
        games and tuple(settled(cell) if cell.points == UNSIGNED else cell for cell in games)
        for games in cells
    ]


def _warn_of_excel(
    pairings: Pairings, texts: list[tuple[str, ...]], columns: list[int], changed: set[str]
) -> None:
    for column, cells in zip(columns, texts, strict=True):
        for player, text in enumerate(cells):
            if text in changed:
                message = (
                    f"{quoted(text.strip())} and the cells like it were read as games that Excel has turned "
                    "into numbers or times."
                )
                remedy = "Format the columns as text, and type them again."
                place = pairings.place(player, column)
                pairings.event.findings.append(warning("excel-changed-result", place, message, remedy))
                return


def read_rounds(table: Table, pairings: Pairings) -> list[float]:
    """Add the table's games to `pairings`, and return each player's points (NaN if a cell is unreadable)."""
    sheet = table.header.sheet
    results = sorted(table.results, key=lambda result: result[0])
    texts = [table.joined(span) for _, span in results]
    columns = [sheet.file_column(span[0]) for _, span in results]
    distinct = set().union(*texts)
    dialect = choose_dialect(distinct)
    parsed = {text: parse_round_cell(text, dialect) for text in distinct}
    _refuse_match_points(pairings, texts, columns, {text for text, games in parsed.items() if not games})
    firsts = {text: games[0] for text, games in parsed.items() if games}
    if not any(cell.opponent for cell in firsts.values()) and distinct & {"1", "W"}:
        message = "Its rounds hold results, but do not say who played whom."
        raise refusal("no-games", sheet.place(table.header.row), message, _WITH_OPPONENTS)
    if changed := {
        t for t, cell in firsts.items() if cell.points == UNSIGNED or (":0" in t and _TIME.match(t))
    }:
        _warn_of_excel(pairings, texts, columns, changed)
    rounds: list[Round] = [[parsed[text] for text in cells] for cells in texts]
    numberings = table.numberings()
    index = max(numberings, key=partial(mirrors, rounds)) if len(numberings) > 1 else numberings[0]
    if dialect == SIGNS:
        pairings.event.findings.append(signs_as_results(sheet.place(), "X12 and F12"))
        rounds = [_signed(cells, index) for cells in rounds]
    absent = {cell.opponent for cell in firsts.values() if cell.opponent and cell.opponent not in index}
    if fault := cut_short(pairings.event, len(table.rows), absent):
        raise InputError(fault)
    # Beside noirs, negras, pretas or czarne, "b" is blancs, blancas, brancas or białe.
    letters = {cell.colour for cell in firsts.values()}
    pairings.white_letter = "b" if letters & {"n", "p", "c"} and "w" not in letters else "w"

    def bad_cell(at: int, player: int) -> Finding:
        return unreadable(pairings.place(player, columns[at]), texts[at][player], "result", _REMEDY)

    for at, (number, _) in enumerate(results):
        pairings.add_round(number, columns[at], rounds[at], index, partial(bad_cell, at))
    return [_points(row) for row in zip(*rounds, strict=True)] if "points" in table.header else []


def _points(row: Round) -> float:
    total = 0.0
    for games in row:
        for cell in games or ():
            total += cell.points
    return float("nan") if None in row else total
