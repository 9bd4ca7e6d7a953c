"""The user may point at a sheet's header and columns. Where no layout fits, likely ones are offered."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from batch.model.answers import Answer, Option
from batch.model.findings import column_letters
from batch.model.results import GAME_RESULT, Status, parse_result
from batch.readers.cells.page import FEWEST_CELLS
from batch.readers.cells.sheet import Sheet
from batch.readers.options import Hints, in_sheet
from batch.readers.parsing.headers import Header, cell_at
from batch.readers.parsing.name_columns import WORD, are_names
from batch.readers.parsing.titles import title_lines
from batch.readers.parsing.vocabulary import GAME_LIST

#: So many lines above the header may be titles.
_MOST_TITLES = 20
#: Offers are sought in so many columns, and so many are made.
_COLUMNS_SEARCHED = 30
_MOST_OFFERS = 6
#: A column is of a kind if this share of its filled cells are.
_NEARLY_ALL = 0.8


def pointed_columns(sheet: Sheet, hints: Hints) -> list[int] | None:
    """The columns that the user gave as the rounds or the grid, if any."""
    span = hints.result_span
    return None if span is None else [each for each in range(sheet.width) if sheet.file_column(each) in span]


def _first_full_row(sheet: Sheet) -> int:
    fewest = min(FEWEST_CELLS, sheet.width)
    return next((row for row, cells in enumerate(sheet.head) if sum(map(bool, cells)) >= fewest), 0)


def under_pointed_header(sheet: Sheet, hints: Hints, kind: str) -> tuple[Sheet, Hints] | None:
    """The sheet with only titles above that header, and hints that name its columns by their titles.

    It is None if the user has pointed at no row of this sheet.
    """
    positions = list(sheet.row_at or range(sheet.height))
    if hints.header_row is None or sheet.layout or not sheet.height:
        return None
    if hints.header_row == 0:
        top = first = _first_full_row(sheet)
        titles = [""] * sheet.width
    elif hints.header_row - 1 in positions:
        top = positions.index(hints.header_row - 1)
        first = top + 1
        titles = [cell_at(sheet.row(top), column) for column in range(sheet.width)]
    else:
        return None
    column_of = {column_letters(sheet.file_column(column)): column for column in range(sheet.width)}
    named = dict(hints.columns)
    for hint in hints.columns_of(kind):
        if hint.theirs in column_of and hints.may_be_letter(hint.ours):
            named[hint.ours] = titles[column_of[hint.theirs]] = f"{hint.role} {hint.theirs}"
    above = range(top)[:_MOST_TITLES]
    rows = [*(title_lines([sheet.rows[row]]) for row in above), titles, *sheet.rows[first:]]
    pointed = Sheet(sheet.source, rows, None, [positions[row] for row in (*above, top)] + positions[first:])
    pointed.column_at = sheet.column_at
    pointed.header_row = len(above)
    return pointed, replace(hints, columns=tuple(named.items()))


class _Offer(NamedTuple):
    white: int
    black: int
    #: One column, or one for each side's score.
    results: tuple[int, ...]


def _are_results(texts: list[str]) -> bool:
    """A column of 1s is the round."""
    results = [parse_result(text) for text in texts if text.strip("-")]
    played = [result for result in results if result and result.status == Status.PLAYED]
    return len(played) >= _NEARLY_ALL * len(results) > 0 and set(texts) != {"1"}


def _offers(header: Header, rows: list[list[str]]) -> list[_Offer]:
    """Two columns are the players if someone is in both, or if the results can be nothing else."""
    cells = [
        [cell_at(row, column) for row in rows] for column in range(header.sheet.width)[:_COLUMNS_SEARCHED]
    ]
    single = [column for column, texts in enumerate(cells) if _are_results(texts)]
    scores = [
        pair
        for pair in combinations(single, 2)
        if _are_results(list(map("{}-{}".format, *(cells[each] for each in pair))))
    ]
    are_sure = bool(scores) or any(GAME_RESULT.fullmatch(text) for column in single for text in cells[column])
    names = {
        column: set(texts) - {""}
        for column, texts in enumerate(cells)
        if column not in single and sum(bool(WORD.search(text)) for text in texts) >= _NEARLY_ALL * len(rows)
    }
    varied = [column for column in names if are_names(cells[column])]
    if "white" in header and "black" in header:
        sides = [(header.roles["white"][0], header.roles["black"][0])]
    else:
        sides = [pair for pair in combinations(names, 2) if names[pair[0]] & names[pair[1]]]
        sides = sides or (list(combinations(varied, 2)) if are_sure else [])
        sides.sort(key=lambda pair: -len(names[pair[0]] | names[pair[1]]))
    of_black = header.roles.get("black_score", [])
    results: list[tuple[int, ...]] = [*scores] or [(column,) for column in single if column not in of_black]
    return [_Offer(*pair, result) for pair in sides for result in results][:_MOST_OFFERS]


def ways_to_read(sheet: Sheet) -> list[Answer]:
    """For a sheet that no layout knows: the ways to read it as a list of games, the likeliest first."""
    top = _first_full_row(sheet)
    rows = [cells for cells in sheet.head[top:] if sum(map(bool, cells)) >= FEWEST_CELLS]
    if len(rows) < 2:
        return []
    header = Header.read(sheet, top, rows[0], GAME_LIST, Hints(), "event")
    answers = []
    for white, black, results in _offers(header, rows[1:]):
        has_header = not parse_result(cell_at(rows[0], results[0])) or not cell_at(rows[0], results[0])
        describe = header.describe if has_header else lambda column: f"column {header.letters(column)}"
        roles = ("white", "black", *(["result"] if len(results) == 1 else ["white_score", "black_score"]))
        letters = list(map(header.letters, (white, black, *results)))
        lines = [f"event.{role}={letter}" for role, letter in zip(roles, letters, strict=True)]
        row = (sheet.row_at or range(sheet.height))[top] + 1 if has_header else 0
        option = in_sheet(sheet.source.sheet, Option("point", "\n".join([str(row), *lines])))
        scores = "White's result" if len(results) == 1 else "their scores"
        label = (
            f"White is in {describe(white)}, Black in {describe(black)}, "
            f"and {scores} in {' and '.join(map(describe, results))}"
        )
        answers.append(Answer("-".join(["columns", *letters]).lower(), label, option))
    return answers
