"""The cells of an all-play-all grid, which hold only results."""

import re
from functools import lru_cache

from batch.model.names import fold
from batch.model.results import DRAW, Status, parse_result
from batch.readers.layouts.crosstable.cells import NO_OPPONENT, Cell, squeezed
from batch.readers.layouts.crosstable.pairings import Pairings
from batch.readers.layouts.crosstable.table import Table, joined
from batch.readers.parsing.name_columns import WORD, numbers_by_name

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
_BETWEEN_GAMES = re.compile(r"[,;/&]|(?<=^[10½])\+(?=[10½]$)")
_WITH_COLOUR = re.compile("[10½=][wb]")
#: Such as `1 (d)`, `0R` and `1*`, whose mark speaks of a default. In a double round it is a second game.
_WITH_NOTE = re.compile("[10][dr*]")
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
    if len(word) > 1 and re.search("[:fk]|w/?o|.-.|^[10][dr]$", word) and (result := parse_result(text)):
        return (grid_cell(result.status, result.points),)
    marks = word[0] if _WITH_COLOUR.fullmatch(word) else _BETWEEN_GAMES.sub("", word)
    if len(marks) > _MOST_GAMES_IN_A_CELL or not set(marks) <= set(_MARKS) or _WITH_NOTE.fullmatch(word):
        return None
    return tuple(_MARKS[mark] for mark in marks)


def looks_like_grid(table: Table) -> bool:
    """Bare numbers head the rounds of a hand-made Swiss too, so the cells decide."""
    cells = [squeezed(text) for texts in table.texts for text in texts[:30]]
    # No opponent is numbered 0 or ½, so beside these a 1w is a win with White.
    if any(re.fullmatch("[0½][wb]", cell) for cell in cells) and all(len(cell) <= 2 for cell in cells):
        return True
    opponents = sum(bool(_NAMES_OPPONENT.search(cell)) for cell in cells)
    return not opponents or opponents < sum(map(bool, cells)) / 3


def filled_columns(texts: GridTexts) -> set[int]:
    return {number for number, cells in texts.items() if any(map(parse_grid_cell, cells))}


def _with_second_grid(texts: GridTexts, size: int) -> GridTexts:
    """A small group that plays twice may have its second grid beside the first."""
    filled = filled_columns(texts)
    first = range(1, size + 1)
    for offset in () if filled <= set(first) else (size, len(texts) // 2):
        both = {*first, *(number + offset for number in first)}
        fits = len(both) == 2 * size and filled <= both <= set(texts)
        if fits and not any(parse_grid_cell(texts[number + offset][number - 1]) for number in first):
            return {number: joined(texts[number], texts[number + offset]) for number in first}
    return texts


def _own_marks(columns: list[set[str]], pairings: Pairings) -> dict[str, str]:
    """The marks that mean something else in this grid than in others. `columns` has each one's texts."""
    games_in = {squeezed(text): len(parse_grid_cell(text) or ()) for text in set().union(*columns)}
    marks = set(filter(games_in.get, games_in))
    if "+" in marks and marks <= {"+", "=", "-"}:
        pairings.has_signs = True
        return {"+": "1", "-": "0", "–": "0"}
    if "1-1" in games_in and "0-0" in games_in:
        return {text: text.replace("-", " ") for text in set().union(*columns) if text.strip("-")}
    # Swiss-Manager writes ½ as x. Elsewhere an x fills the diagonal, which then has no other mark.
    beside_an_x = set().union(*(texts for texts in columns if "x" in texts))
    has_draws = any(cell.points == 0.5 for text in beside_an_x for cell in parse_grid_cell(text) or ())
    has_diagonal = all(any(map(_DIAGONAL.fullmatch, texts)) for texts in columns)
    pairings.has_x_for_draws = bool(beside_an_x) and has_diagonal and not has_draws and "f" not in marks
    may_be_double = max(games_in.values()) > 1 or not marks.isdisjoint("dr")
    noted = (text for text in set().union(*columns) if may_be_double and _WITH_NOTE.fullmatch(squeezed(text)))
    as_two_games = {text: ",".join(squeezed(text)) for text in noted}
    return as_two_games | ({"x": "½"} if pairings.has_x_for_draws else {})


def _with_winners_scored(cells: tuple[str, ...], opponent: str, winners: dict[str, str]) -> tuple[str, ...]:
    """One opponent's column, with a score for each cell that names the winner or says "draw"."""

    def score(player: int, text: str) -> str:
        scores = {opponent: "0", str(player): "1"} if str(player) != opponent else {}
        return scores.get(winners.get(fold(text), "")) or ("½" if parse_result(text) == DRAW else text)

    return tuple(score(at, text) if WORD.search(text) else text for at, text in enumerate(cells, 1))


def grid_texts(table: Table, pairings: Pairings) -> GridTexts:
    """The grid's cells in plain marks, each with all the games of its two players."""
    columns = table.texts
    # A double round may give each player a second row.
    if sum(any(map(parse_grid_cell, row)) for row in zip(*table.second_texts(), strict=True)) > 1:
        columns = table.with_second_rows(columns)
    names = list(enumerate(table.names, 1))
    # A word that two players share stands for the first of them, so it differs between the two orders.
    winners = dict(numbers_by_name(dict(names)).items() & numbers_by_name(dict(names[::-1])).items())
    columns = [_with_winners_scored(cells, str(at), winners) for at, cells in enumerate(columns, 1)]
    marks = _own_marks([set(map(str.strip, cells)) for cells in columns], pairings)
    texts = {
        result.number: tuple(marks.get(text.strip(), text) for text in cells)
        for result, cells in zip(table.results, columns, strict=True)
    }
    return _with_second_grid(texts, len(table.rows))
