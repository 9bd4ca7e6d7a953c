"""A crosstable by round, whose cells name the opponent by number."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import repeat

from batch.model.findings import Finding, InputError, Place, note, quoted, refusal, warning
from batch.readers.layouts.crosstable.cells import (
    MATCH_POINTS,
    Cell,
    Dialect,
    choose_dialect,
    parse_round_cell,
    squeezed,
)
from batch.readers.layouts.crosstable.pairings import Pairings, Round, cut_short, mirrors
from batch.readers.layouts.crosstable.table import Numbering, Table
from batch.readers.layouts.crosstable.wall_chart import as_ordinary_rounds, with_second_rows
from batch.readers.parsing.results import match_points
from batch.readers.parsing.values import unreadable

_TIME = re.compile(r"\s*[0-9]+:0[01]")
_REMEDY = "Write the opponent's number, the colour and the result, as in 12w1, 5b½ or W12."


class _Reading:
    """The cells of a table's rounds, parsed in the dialect that suits them."""

    def __init__(self, table: Table, texts: list[tuple[str, ...]]) -> None:
        self.texts = texts
        distinct = set().union(*texts)
        self.dialect = choose_dialect(distinct)
        self.games_of = dict(
            zip(distinct, map(parse_round_cell, distinct, repeat(self.dialect)), strict=True)
        )
        self.first_game_of = {text: games[0] for text, games in self.games_of.items() if games}
        self.rounds: list[Round] = [list(map(self.games_of.__getitem__, cells)) for cells in texts]
        self.numbering, *others = table.numberings()
        if others:
            self.numbering = max(self.numbering, *others, key=partial(mirrors, self.rounds))

    def agreeing(self) -> int:
        """How many cells share one point with their opponent's."""
        total = 0
        for cells in self.rounds:
            for games in filter(None, cells):
                opponent = self.numbering.get(games[0].opponent)
                replies = cells[opponent] if opponent is not None else None
                total += bool(replies and games[0].points + replies[0].points == 1)
        return total


def _best_reading(table: Table, spans: list[tuple[int, ...]], pairings: Pairings) -> _Reading:
    """As the cells stand, or as a wall chart's if more of them agree with their opponents' that way."""
    as_written = _Reading(table, [table.joined(span) for span in spans])
    on_two_rows = with_second_rows(table, spans)
    if on_two_rows is None:
        return as_written
    as_wall_chart = _Reading(table, as_ordinary_rounds(on_two_rows))
    # The second row may have each round's result, and not the running total.
    best = max(as_written, as_wall_chart, _Reading(table, on_two_rows), key=_Reading.agreeing)
    if best is not as_wall_chart:
        return best
    message = "Read as a wall chart: W and B are colours, and each result is the rise in the running total."
    pairings.event.findings.append(note("columns", table.header.sheet.place(table.header.row), message))
    return as_wall_chart


def _places(
    reading: _Reading, wanted: set[str], pairings: Pairings, columns: list[int]
) -> Iterator[tuple[Place, str]]:
    """Where each of the wanted texts stands, round by round."""
    if not wanted:
        return
    for column, cells in zip(columns, reading.texts, strict=True):
        for player, text in enumerate(cells):
            if text in wanted:
                yield pairings.place(player, column), text


def _refuse_match_points(reading: _Reading, pairings: Pairings, columns: list[int]) -> None:
    """One such cell may be a slip of the hand. Several mean that no cell can be trusted."""
    unread = (text for text, games in reading.games_of.items() if not games)
    totals = {text for text in unread if MATCH_POINTS.fullmatch(squeezed(text))}
    places = list(_places(reading, totals, pairings, columns))
    if len(places) > 1:
        raise InputError(*(match_points(place, text) for place, text in places[:5]))


def _refuse_without_opponents(reading: _Reading, table: Table) -> None:
    has_wins = "1" in reading.games_of or "W" in reading.games_of
    if has_wins and not any(cell.opponent for cell in reading.first_game_of.values()):
        message = "Its rounds hold results, but do not say who played whom."
        remedy = "Export the crosstable, whose cells name the opponent, as in 12w1 or W12."
        raise refusal("no-games", table.header.sheet.place(table.header.row), message, remedy)


def _warn_of_excel(reading: _Reading, pairings: Pairings, columns: list[int]) -> None:
    changed = {
        text
        for text, cell in reading.first_game_of.items()
        if cell.lost_its_sign or (":" in text and _TIME.match(text))
    }
    if first := next(_places(reading, changed, pairings, columns), None):
        place, text = first
        message = (
            f"{quoted(text.strip())} and the cells like it were read as games that Excel has turned "
            "into numbers or times."
        )
        remedy = "Format the columns as text, and type them again."
        pairings.event.findings.append(warning("excel-changed-result", place, message, remedy))


def _with_signs_restored(cells: Round, numbering: Numbering) -> Round:
    """A bare 5 is a win where no. 5 lost, and a draw where no. 5 did not."""

    def restored(cell: Cell) -> Cell:
        replies = cells[numbering[cell.opponent]] if cell.opponent in numbering else None
        if cell.lost_its_sign and replies and (replies[0].points == 0.5 or replies[0].lost_its_sign):
            return cell._replace(points=0.5)
        return cell

    return [games and tuple(map(restored, games)) for games in cells]


def _white_letter(reading: _Reading) -> str:
    """Beside noirs, negras, pretas or czarne, "b" is blancs, blancas, brancas or białe."""
    letters = {cell.colour for cell in reading.first_game_of.values()}
    return "b" if letters & {"n", "p", "c"} and "w" not in letters else "w"


def _bad_cell(pairings: Pairings, column: int, texts: Sequence[str], player: int) -> Finding:
    return unreadable(pairings.place(player, column), texts[player], "result", _REMEDY)


def read_rounds(table: Table, pairings: Pairings) -> None:
    """Add the table's games to `pairings`."""
    sheet = table.header.sheet
    results = sorted(table.results, key=lambda result: result.number)
    columns = [sheet.file_column(result.span[0]) for result in results]
    reading = _best_reading(table, [result.span for result in results], pairings)
    _refuse_match_points(reading, pairings, columns)
    _refuse_without_opponents(reading, table)
    _warn_of_excel(reading, pairings, columns)
    rounds = reading.rounds
    if reading.dialect == Dialect.SIGNS:
        pairings.has_signs = True
        rounds = [_with_signs_restored(cells, reading.numbering) for cells in rounds]
    named = {cell.opponent for cell in reading.first_game_of.values() if cell.opponent}
    if fault := cut_short(pairings.event, len(table.rows), named - set(reading.numbering)):
        raise InputError(fault)

    pairings.white_letter = _white_letter(reading)
    for result, column, cells, texts in zip(results, columns, rounds, reading.texts, strict=True):
        bad_cell = partial(_bad_cell, pairings, column, texts)
        pairings.add_round(result.number, column, cells, reading.numbering, bad_cell)
