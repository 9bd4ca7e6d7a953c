"""An all-play-all grid: a row and a column for each player, and only results in the cells."""

import re
from functools import lru_cache

from batch.model.findings import InputError, count, error, note, quoted, refusal, warning
from batch.model.names import clean
from batch.model.results import Status, parse_result
from batch.model.tables import NOBODY
from batch.readers.layouts.crosstable.cells import Cell, squeezed
from batch.readers.layouts.crosstable.pairings import Pairings
from batch.readers.layouts.crosstable.table import Table
from batch.readers.parsing.results import match_points, recover_result, signs_as_results
from batch.readers.parsing.values import is_error_value, unreadable

_MARKS = {
    **{
        mark: Cell(0, "", Status.PLAYED, points)
        for marks, points in (("1w", 1), ("½=dr", 0.5), ("0l", 0))
        for mark in marks
    },
    "+": Cell(0, "", Status.FORFEIT, 1),
    "-": Cell(0, "", Status.FORFEIT, 0),
    "*": Cell(0, "", Status.PENDING, 0),
}
_PENDING = _MARKS["*"]
_WITH_COLOUR = re.compile("[10½=][wb]")
_DIAGONAL = re.compile(r"\*[* ]*|X+|xx+")
_OPPONENT = re.compile(
    r"[0-9][a-eg-z]|[a-z]-*[0-9]|[0-9]{2}:|:[a-z]|^[+=-]?[2-9][^½.,]|^[+=-][0-9]+$|^[0-9]+[+=-]$"
)
_REMEDY = "Write 1, ½ or 0, or + and - for a forfeit, or pass --skip-invalid."


@lru_cache(maxsize=4096)
def parse_grid_cell(text: str) -> tuple[Cell, ...] | None:
    word = squeezed(text)
    # A lone _ is what some programs save in place of ½.
    if (word != "_" and not word.strip("*x×._\\/■●•")) or word in ("--", "---"):
        return ()
    if len(word) > 1 and re.search("[:f]|.-.", word) and (result := parse_result(text)):
        return (Cell(0, "", result.status, result.points),)
    word = word[0] if _WITH_COLOUR.fullmatch(word) else re.sub("[,;/&]", "", word)
    return tuple(_MARKS[mark] for mark in word) if len(word) <= 12 and set(word) <= set(_MARKS) else None


def looks_like_grid(table: Table) -> bool:
    """Bare numbers head the rounds of a hand-made Swiss too, so the cells decide."""
    cells = [squeezed(text) for _, span in table.results for text in table.joined(span)[:30]]
    # No opponent is numbered 0 or ½, so beside these a 1w is a win with White.
    if any(re.fullmatch("[0½][wb]", cell) for cell in cells) and all(len(cell) <= 2 for cell in cells):
        return True
    opponents = sum(bool(_OPPONENT.search(cell)) for cell in cells)
    return opponents * 3 < sum(map(bool, cells)) or not opponents


def berger_round(player: int, opponent: int, size: int) -> int:
    """The round in which two players, counted from 0, meet in FIDE's Berger tables."""
    last = size - 1 + size % 2
    return (2 * min(player, opponent) if last in (player, opponent) else player + opponent) % last + 1


def _texts(table: Table) -> dict[int, tuple[str, ...]]:
    """The cells under each opponent's number. A double round may give each player a second row."""
    rows, players = table.header.sheet.rows, set(table.rows)
    below = [rows[at + 1] if at + 1 < len(rows) and at + 1 not in players else [] for at in table.rows]
    below = [[] if any(cell.strip() for cell in row[: table.name_column + 1]) else row for row in below]
    second = {
        number: [" ".join(row[at] for at in span if at < len(row)) for row in below]
        for number, span in table.results
    }
    texts = {number: table.joined(span) for number, span in table.results}
    if sum(any(map(parse_grid_cell, row)) for row in zip(*second.values(), strict=True)) < 2:
        return texts
    return {
        number: tuple(" ".join(cells).strip() for cells in zip(texts[number], second[number], strict=True))
        for number in texts
    }


def _are_signs(texts: dict[int, tuple[str, ...]]) -> bool:
    """Whether the grid is filled in with +, = and - alone."""
    marks = {squeezed(text) for text in set().union(*texts.values()) if parse_grid_cell(text)}
    return "+" in marks and marks <= {"+", "=", "-"}


def _has_x_for_draws(texts: dict[int, tuple[str, ...]]) -> bool:
    """Swiss-Manager writes ½ as x. Elsewhere an x fills the diagonal, which then has no other mark."""
    crossed = [cells for cells in texts.values() if "x" in map(str.strip, cells)]
    marks = {text.strip() for cells in crossed for text in cells}
    if any(cell.points == 0.5 for text in marks for cell in parse_grid_cell(text) or ()):
        return False
    return bool(crossed) and all(
        any(_DIAGONAL.fullmatch(text.strip()) for text in cells) for cells in texts.values()
    )


def _respelt(texts: dict[int, tuple[str, ...]], pairings: Pairings) -> dict[int, tuple[str, ...]]:
    """With the marks that mean something else in this grid than in others written as 1, ½ and 0."""
    place, findings = pairings.event.source.place(), pairings.event.findings
    if _are_signs(texts):
        findings.append(signs_as_results(place, "1F and 0F"))
        marks = {"+": "1", "-": "0", "–": "0"}
    elif _has_x_for_draws(texts):
        message = "Each x was read as a draw, since no draw is written in another way."
        findings.append(warning("signs-as-results", place, message, "If it means no game, empty the cell."))
        marks = {"x": "½"}
    else:
        return texts
    return {number: tuple(marks.get(text.strip(), text) for text in cells) for number, cells in texts.items()}


class _Grid:
    def __init__(
        self, table: Table, texts: dict[int, tuple[str, ...]], pairings: Pairings, index: dict[int, int]
    ) -> None:
        self.pairings, self.size, sheet = pairings, len(table.rows), table.header.sheet
        self.columns = {index[n]: sheet.file_column(span[0]) for n, span in table.results if n in index}
        self.texts = {index[number]: cells for number, cells in texts.items() if number in index}

    def text(self, player: int, opponent: int) -> str:
        return self.texts[opponent][player] if opponent in self.texts else ""

    def pairs(self) -> list[tuple[int, int]]:
        pairs = {(min(a, b), max(a, b)) for a in self.texts for b in range(self.size) if a != b}
        return sorted(pair for pair in pairs if self.text(*pair) or self.text(*pair[::-1]))

    def mirrors(self) -> int:
        sides = (
            (parse_grid_cell(self.text(a, b)), parse_grid_cell(self.text(b, a))) for a, b in self.pairs()
        )
        return sum(bool(mine and theirs and mine[0].points + theirs[0].points == 1) for mine, theirs in sides)

    def _cells(self, player: int, opponent: int) -> tuple[Cell, ...] | None:
        """One side's games, with what Excel did to them undone."""
        text, reply = self.text(player, opponent), parse_grid_cell(self.text(opponent, player))
        cells, findings = parse_grid_cell(text), self.pairings.event.findings
        place = self.pairings.place(player, self.columns.get(opponent, -1))
        if cells is None and (recovered := recover_result(text, place)):
            findings.append(recovered[1])
            return (Cell(0, "", Status.PLAYED, recovered[0].points),)
        if cells and reply and len(cells) < len(reply) and text.strip().isdigit():
            lost = len(reply) - len(cells)
            if all(cell == _MARKS["1"] for cell in reply[:lost]):
                message = f"{quoted(text)} was read as {'0' * lost}{text.strip()}: Excel drops leading zeros."
                findings.append(warning("excel-changed-result", place, message, "Format the cells as text."))
                return (_MARKS["0"],) * lost + cells
        return cells

    def add(self, player: int, opponent: int, one_sided: bool) -> None:
        pairings, columns = self.pairings, (self.columns.get(opponent, -1), self.columns.get(player, -1))
        first = berger_round(player, opponent, self.size)
        mine, theirs = self._cells(player, opponent), self._cells(opponent, player)
        if mine is None or theirs is None:
            for cells, who, other, column in (
                (mine, player, opponent, columns[0]),
                (theirs, opponent, player, columns[1]),
            ):
                if cells is None:
                    fault = unreadable(pairings.place(who, column), self.text(who, other), "result", _REMEDY)
                    pairings.invalid(first, who, other, column, fault)
            return
        if one_sided:
            mine, theirs = mine or _reverse(theirs), theirs or _reverse(mine)
        # Each row may list its games in its own order, such as the one with White first.
        if sorted(_reverse(mine)) == sorted(theirs):
            theirs = _reverse(mine)
        for game in range(max(len(mine), len(theirs))):
            number = first + game * (self.size - 1 + self.size % 2)
            sides = (cells[game] if game < len(cells) else _PENDING for cells in (mine, theirs))
            if not pairings.meet(number, player, opponent, columns[0], *sides):
                told, reply = (
                    quoted(clean(self.text(*pair))) for pair in ((player, opponent), (opponent, player))
                )
                told = f"has {told} against {pairings.names[opponent]}"
                fault = pairings.disagreement(player, opponent, columns, told, f"has {reply}")
                pairings.invalid(number, player, opponent, columns[0], fault)

    def check_diagonal(self) -> None:
        for player in self.texts:
            text, column = self.text(player, player), self.columns[player]
            if any(cell.points for cell in parse_grid_cell(text) or ()):
                message = f"{self.pairings.names[player]} has {quoted(clean(text))} against themself."
                fault = error("self-paired", self.pairings.place(player, column), message, "Empty the cell.")
                self.pairings.invalid(0, player, NOBODY, column, fault)


def _reverse(cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
    return tuple(cell if cell == _PENDING else cell._replace(points=1 - cell.points) for cell in cells)


def read_grid(table: Table, pairings: Pairings) -> list[float]:
    """Add the grid's games to `pairings`, and return each player's points."""
    sheet, size = table.header.sheet, len(table.rows)
    texts = _respelt(_texts(table), pairings)
    filled = {number for number, cells in texts.items() if any(map(parse_grid_cell, cells))}
    grids = [_Grid(table, texts, pairings, index) for index in table.numberings() if filled <= set(index)]
    if (
        not grids
        or len(table.results) < size - 1
        or len({number for number, _ in table.results}) < len(table.results)
    ):
        message = (
            f"It has {count(size, 'player')} and {count(len(table.results), 'column')} of results that name "
            "no opponent."
        )
        remedy = "A grid needs one column for each player. A table by round needs cells such as 12w1."
        raise refusal("no-games", sheet.place(table.header.row), message, remedy)
    grid = max(grids, key=_Grid.mirrors)
    pairs = grid.pairs()
    sides = [(a, b) for pair in pairs for a, b in (pair, pair[::-1])]
    totals = [side for side in sides if re.fullmatch(r"[2-9]½?|[1-9][.,]5", squeezed(grid.text(*side)))]
    if len(totals) > 1:
        raise InputError(
            *(match_points(pairings.place(a, grid.columns[b]), grid.text(a, b)) for a, b in totals[:5])
        )
    halves = {a < b for a, b in sides if parse_grid_cell(grid.text(a, b)) or is_error_value(grid.text(a, b))}
    one_sided = len(halves) == 1 and len(pairs) > 2
    if one_sided:
        message = "Only one half of the grid is filled in, so no result could be checked against its mirror."
        pairings.event.findings.append(note("half-grid", sheet.place(), message))
    grid.check_diagonal()
    for pair in pairs:
        if pairings.dummies.isdisjoint(pair):
            grid.add(*pair, one_sided)
    pairings.event.grid = True
    cells = ([parse_grid_cell(grid.text(player, other)) for other in grid.texts] for player in range(size))
    return [] if one_sided else [sum(c.points for games in row for c in games or ()) for row in cells]
