"""A crosstable by round, whose cells name the opponent by number."""

import re
from collections.abc import Callable, Iterator
from itertools import chain, islice, product, starmap
from typing import NamedTuple

from batch.model.findings import Finding, InputError, Place, note, quoted, refusal, warning
from batch.model.results import Status
from batch.readers.layouts.crosstable.cells import MATCH_POINTS, NO_OPPONENT, parse_round_cell, squeezed
from batch.readers.layouts.crosstable.pairings import Pairings, Round, cut_short, mirrored
from batch.readers.layouts.crosstable.spellings import Notation, Spelling, spellings
from batch.readers.layouts.crosstable.table import Numbering, Table, Texts
from batch.readers.parsing.results import match_points

_TIME = re.compile(r"\s*[0-9]+:0[01].*")
_BARE_NUMBER = re.compile(r"[\s']*[1-9][0-9]*(?:[.,]0+)?\s*")
_REMEDY = "Write the opponent's number, the colour and the result, as in 12w1, 5b½ or W12."


class _Reading(NamedTuple):
    spelling: Spelling
    numbering: Numbering

    def rounds(self) -> list[Round]:
        return [list(map(parse_round_cell, texts)) for texts in self.spelling.texts]

    def merit(self) -> tuple[int, int]:
        """How many cells tell a played game as the opponent's does, and how many are at least named back."""
        sides = [pair for cells in self.rounds() for pair in mirrored(cells, self.numbering)]
        played = [own.points + reply.points for own, reply in sides if own.status == Status.PLAYED]
        return played.count(1), len(sides)


def _best_reading(table: Table) -> _Reading:
    readings = list(starmap(_Reading, product(spellings(table), table.numberings())))
    return max(readings, key=_Reading.merit) if len(readings) > 1 else readings[0]


def _cells_like(table: Table, texts: Texts, fits: Callable[[str], object]) -> Iterator[tuple[Place, str]]:
    """The place and the text of each such cell, round by round."""
    for result, cells in zip(table.results, texts, strict=True):
        yield from ((table.place(at, result.span[0]), text) for at, text in enumerate(cells) if fits(text))


def _refuse_what_are_no_games(table: Table, texts: Texts, named: set[int]) -> None:
    """One cell of match points may be a slip of the hand. Several mean that no cell can be trusted."""
    totals = list(islice(_cells_like(table, texts, lambda text: MATCH_POINTS.fullmatch(squeezed(text))), 5))
    if len(totals) > 1:
        raise InputError(*(match_points(place, text) for place, text in totals))
    if not named and any("1" in cells or "W" in cells for cells in texts):
        message = "Its rounds hold results, but do not say who played whom."
        remedy = "Export the crosstable, whose cells name the opponent, as in 12w1 or W12."
        raise refusal("no-games", table.header.sheet.place(), message, remedy)


def _changed_by_excel(table: Table, shape: re.Pattern[str]) -> Iterator[Finding]:
    for place, text in islice(_cells_like(table, table.texts, shape.fullmatch), 1):
        message = (
            f"{quoted(text.strip())} and the cells like it were read as games that Excel has turned "
            "into numbers or times."
        )
        remedy = "Format the columns as text, and type them again."
        yield warning("excel-changed-result", place, message, remedy)


def _with_draws_restored(cells: Round, texts: tuple[str, ...], numbering: Numbering) -> Round:
    """A bare 5 is a win where no. 5 lost, and a draw where no. 5 did not."""
    restored = list(cells)
    is_bare = list(map(_BARE_NUMBER.fullmatch, texts))
    for player, games in enumerate(cells):
        if games and is_bare[player] and (opponent := numbering.get(games[0].opponent)) is not None:
            replies = cells[opponent]
            if replies and (is_bare[opponent] or replies[0].points == 0.5):
                restored[player] = (games[0]._replace(points=0.5),)
    return restored


def read_rounds(table: Table, pairings: Pairings) -> None:
    """Add the table's games to `pairings`."""
    sheet = table.header.sheet
    reading = _best_reading(table)
    (texts, notation), numbering = reading
    distinct = list(map(parse_round_cell, set().union(*texts)))
    named = {games[0].opponent for games in distinct if games} - {NO_OPPONENT}
    if None in distinct or not named:
        _refuse_what_are_no_games(table, texts, named)
    if fault := cut_short(pairings.event, len(table.rows), named - set(numbering)):
        raise InputError(fault)
    pairings.has_signs = notation == Notation.SIGNS
    if pairings.has_signs or ":0" in "".join(chain(*texts)):
        pairings.event.findings += _changed_by_excel(table, _BARE_NUMBER if pairings.has_signs else _TIME)
    if notation == Notation.WALL_CHART:
        message = "Read as a wall chart: W and B are colours, and a result is the rise in the running total."
        pairings.event.findings.append(note("columns", sheet.place(table.header.row), message))
    # Beside noirs, negras, pretas or czarne, "b" is blancs, blancas, brancas or białe.
    colours = {games[0].colour for games in distinct if games}
    if colours & {"n", "p", "c"} and "w" not in colours:
        pairings.white_letter = "b"
    for position, cells in enumerate(reading.rounds()):
        number, (column, *_) = table.results[position]
        if pairings.has_signs:
            cells = _with_draws_restored(cells, table.texts[position], numbering)
        pairings.add_round(number, sheet.file_column(column), cells, numbering, texts[position], _REMEDY)
