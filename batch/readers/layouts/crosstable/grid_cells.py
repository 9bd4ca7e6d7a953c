"""The cells of an all-play-all grid, which hold only results."""

import re
from functools import lru_cache

from batch.model.results import Status, parse_result
from batch.readers.layouts.crosstable.cells import NO_OPPONENT, Cell, squeezed
from batch.readers.layouts.crosstable.pairings import Pairings
from batch.readers.layouts.crosstable.table import Table

#: Each player's cell, under each opponent's number.
GridTexts = dict[int, tuple[str, ...]]


def grid_cell(status: Status, points: float) -> Cell:
    return Cell(NO_OPPONENT, "", status, points)


WON = grid_cell(Status.PLAYED, 1)
LOST = grid_cell(Status.PLAYED, 0)
PENDING = grid_cell(Status.PENDING, 0)
_MARKS = {
    **dict.fromkeys("1w", WON),
    **dict.fromkeys("½=dr", grid_cell(Status.PLAYED, 0.5)),
    **dict.fromkeys("0l", LOST),
    "+": grid_cell(Status.FORFEIT, 1),
    **dict.fromkeys("-f", grid_cell(Status.FORFEIT, 0)),
    "*": PENDING,
}
_MOST_GAMES_IN_A_CELL = 12
_WITH_COLOUR = re.compile("[10½=][wb]")
_DIAGONAL = re.compile(r"\*[* ]*|X+|xx+")
_NAMES_OPPONENT = re.compile(
    r"[0-9][a-eg-z]|[a-z]-*[0-9]|[0-9]{2}:|:[a-z]|^[+=-]?[2-9][^½.,]|^[+=-][0-9]+$|^[0-9]+[+=-]$"
)


@lru_cache(maxsize=4096)
def parse_grid_cell(text: str) -> tuple[Cell, ...] | None:
    """The cell's games, which may be none, or None if it cannot be read."""
    word = squeezed(text)
    # A lone _ is what some programs save in place of ½.
    is_filler = word != "_" and not word.strip("*x×._\\/■●•")
    if is_filler or word in ("--", "---"):
        return ()
    if len(word) > 1 and re.search("[:f]|.-.", word) and (result := parse_result(text)):
        return (grid_cell(result.status, result.points),)
    marks = word[0] if _WITH_COLOUR.fullmatch(word) else re.sub("[,;/&]", "", word)
    if len(marks) > _MOST_GAMES_IN_A_CELL or not set(marks) <= set(_MARKS):
        return None
    return tuple(_MARKS[mark] for mark in marks)


def looks_like_grid(table: Table) -> bool:
    """Bare numbers head the rounds of a hand-made Swiss too, so the cells decide."""
    cells = [squeezed(text) for result in table.results for text in table.joined(result.span)[:30]]
    # No opponent is numbered 0 or ½, so beside these a 1w is a win with White.
    if any(re.fullmatch("[0½][wb]", cell) for cell in cells) and all(len(cell) <= 2 for cell in cells):
        return True
    opponents = sum(bool(_NAMES_OPPONENT.search(cell)) for cell in cells)
    return not opponents or opponents < sum(map(bool, cells)) / 3


def _one_after_another(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{one} {other}".strip() for one, other in zip(first, second, strict=True))


def _with_second_rows(table: Table, texts: GridTexts) -> GridTexts:
    """A double round may give each player a second row."""
    second = {result.number: tuple(table.under(result.span)) for result in table.results}
    second_rows = zip(*second.values(), strict=True)
    if sum(any(map(parse_grid_cell, row)) for row in second_rows) < 2:
        return texts
    return {number: _one_after_another(texts[number], second[number]) for number in texts}


def _with_second_grid(texts: GridTexts, size: int) -> GridTexts:
    """A small group that plays twice may have its second grid beside the first."""
    filled = {number for number, cells in texts.items() if any(map(parse_grid_cell, cells))}
    first = range(1, size + 1)
    if filled <= set(first):
        return texts
    for offset in (size, len(texts) // 2):
        both = {*first, *(number + offset for number in first)}
        if len(both) < 2 * size or not filled <= both <= set(texts):
            continue
        if not any(parse_grid_cell(texts[number + offset][number - 1]) for number in first):
            return {number: _one_after_another(texts[number], texts[number + offset]) for number in first}
    return texts


def _are_signs(texts: GridTexts) -> bool:
    """Whether the grid is filled in with +, = and - alone."""
    marks = {squeezed(text) for text in set().union(*texts.values()) if parse_grid_cell(text)}
    return "+" in marks and marks <= {"+", "=", "-"}


def _has_x_for_draws(texts: GridTexts) -> bool:
    """Swiss-Manager writes ½ as x. Elsewhere an x fills the diagonal, which then has no other mark."""
    with_an_x = [cells for cells in texts.values() if "x" in map(str.strip, cells)]
    marks = {text.strip() for cells in with_an_x for text in cells}
    if any(text.strip().lower() == "f" for text in set().union(*texts.values())):
        return False
    if not with_an_x or any(cell.points == 0.5 for text in marks for cell in parse_grid_cell(text) or ()):
        return False
    return all(any(_DIAGONAL.fullmatch(text.strip()) for text in cells) for cells in texts.values())


def _respelt(texts: GridTexts, pairings: Pairings) -> GridTexts:
    """With the marks that mean something else in this grid than in others written as 1, ½ and 0."""
    if _are_signs(texts):
        pairings.has_signs = True
        marks = {"+": "1", "-": "0", "–": "0"}
    elif _has_x_for_draws(texts):
        pairings.has_x_for_draws = True
        marks = {"x": "½"}
    else:
        return texts
    return {number: tuple(marks.get(text.strip(), text) for text in cells) for number, cells in texts.items()}


def grid_texts(table: Table, pairings: Pairings) -> GridTexts:
    """The grid's cells in plain marks, each with all the games of its two players."""
    texts = {result.number: table.joined(result.span) for result in table.results}
    texts = _respelt(_with_second_rows(table, texts), pairings)
    return _with_second_grid(texts, len(table.rows))
