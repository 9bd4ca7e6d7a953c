"""Which column has the names, where no header says so."""

import re
from collections.abc import Callable, Mapping, Sequence
from itertools import permutations

from batch.model.findings import LONGEST_QUOTE, Finding, note, question, some
from batch.model.names import clean_all, fold, full_name, words
from batch.readers.parsing.headers import Header, cell_at, header_key

WORD = re.compile(r"[^\W\d]{2}")
#: Players may go by single letters, but an x marks a diagonal.
_NAME = re.compile(r"[^\W\d]{2}|^[^\W\dxX]$")
#: Such as GM, ENG or W12b.
_CODE = re.compile(r"[A-Z]{1,3}|[^0-9]{0,3}[0-9].{0,8}")
_TWO_WORDS = re.compile(r"[^\W\d][., ]+[^\W\d]")
#: Clubs and towns repeat, but in a column of names at least this share of the cells differ.
_SHARE_OF_DISTINCT_NAMES = 0.8


def _distinct_share(cells: Sequence[str]) -> float:
    return len({cell for cell in cells if WORD.search(cell) and not _CODE.fullmatch(cell)}) / len(cells)


def are_names(cells: Sequence[str]) -> bool:
    return _distinct_share(cells) >= _SHARE_OF_DISTINCT_NAMES


def numbers_by_name(names: Mapping[int, str]) -> dict[str, str]:
    """Each player's number by the folded name: whole, in either order, by one word, or with initials.

    What several players share stands for the first of them, which a mirror then bears out or contradicts.
    """
    numbers: dict[str, str] = {}
    for number, name in reversed(list(names.items())):
        parts = words(name[:LONGEST_QUOTE]) or [""]
        first, last = parts[0], parts[-1]
        initials = "".join(part[:1] for part in parts)
        forms = {*parts, last + first, initials, first[:1] + last, first + last[:1], last + first[:1]}
        numbers |= {form: str(number) for form in forms if len(form) > 1 and form.isalpha()}
    return numbers | {fold(name): str(number) for number, name in names.items() if _NAME.search(name)}


def _are_whole_names(cells: Sequence[str]) -> bool:
    return sum(bool(_TWO_WORDS.search(cell)) for cell in cells) * 2 > len(cells)


def whole_names(header: Header, cells: Callable[[int], list[str]]) -> list[str]:
    """A name may be in two columns, and then "Name" is whichever part the other is not."""
    last, name, first = map(header.get, ("last_name", "name", "first_name"))
    columns = [name] if None not in (last, name, first) else [last, name, first]
    surnames, *given = (cells(column) for column in columns if column is not None)
    for column, title in enumerate(header.cells if given else ()):
        if header_key(title) == "tussenvoegsel":  # the van of a Dutch name
            surnames = clean_all(list(map("{} {}".format, cells(column), surnames)))
    return list(map(full_name, surnames, *given)) if given else surnames


def about_half_names(header: Header, rows: list[list[str]]) -> list[Finding]:
    """A question if the names are single words, and an unknown column beside them may have the rest."""
    name = header.get("name", "last_name")
    is_settled = any(hint.endswith("name") for hint in header.hints_used)
    if name is None or is_settled or len({"name", "first_name", "last_name"} & {*header.roles}) > 1:
        return []
    beside = [at for at in header.unused_columns() if abs(at - name) == 1 and header.title(at)]
    cells = {column: [cell_at(row, column) for row in rows] for column in (name, *beside)}
    rivals = [at for at in beside if rows and _distinct_share(cells[at]) > 1 / 2]
    are_halves = rivals and not any(_are_whole_names(cells[at]) for at in (name, *rivals))
    return [_where_are_names(header, name, rivals, may_be_split=True)] if are_halves else []


def own_columns(rows: list[list[str]], names: Sequence[int], results: range, panel: range) -> range:
    """A crosstable's columns, without a table beside it that has names too, such as the standings.

    `names` are the columns of names. Its own is the nearest before its results, or else after them.
    """
    before = [column for column in names if column < results.start]
    own = max(before) if before else min(names)
    players = {cell_at(row, own) for row in rows}
    start, stop = panel.start, panel.stop
    for column in names:
        between = range(column + 1, own) if column < own else range(max(own, results[-1]) + 1, column)
        blank = [each for each in between if not any(cell_at(row, each) for row in rows)]
        moved = {cell_at(row, column) for row in rows if cell_at(row, column) != cell_at(row, own)}
        has_the_same_players = len(moved & players - {""}) > 1
        if column < own and (blank or has_the_same_players):
            start = max(start, max(blank, default=column) + 1)
        elif column > own and (blank or has_the_same_players):
            stop = min(stop, min(blank, default=column))
    return range(start, stop)


def find_names(header: Header, rows: list[list[str]], columns: Sequence[int]) -> Finding | None:
    """Give the header the first of these columns that holds names. Returns a note, or None if none does.

    It returns a question where another column may have the names, or a part of them.
    """
    cells = {column: [cell_at(row, column) for row in rows] for column in columns}
    first = next((column for column in columns if are_names(cells[column])), None)
    if first is None:
        return None
    header.roles["name"] = [first]
    others = [column for column in columns if column != first and _distinct_share(cells[column]) > 1 / 2]
    if _are_whole_names(cells[first]):
        rivals = [column for column in others if are_names(cells[column]) and _are_whole_names(cells[column])]
    else:
        rivals = [column for column in others if abs(column - first) == 1 or _are_whole_names(cells[column])]
    rivals = [column for column in rivals if cells[column] != cells[first]]
    if rivals:
        return _where_are_names(header, first, rivals, may_be_split=not _are_whole_names(cells[first]))
    message = f"No header says which column has the names. They were taken from {header.describe(first)}."
    return note("columns", header.place(first), message, 'If that is wrong, head the right one "Name".')


def _where_are_names(header: Header, first: int, rivals: list[int], may_be_split: bool) -> Finding:
    answers = [header.answer(f"They are in {header.describe(at)}", {"name": at}) for at in (first, *rivals)]
    for last, given in permutations((first, rivals[0])) if may_be_split else ():
        label = f"Surnames are in {header.describe(last)}, and first names in {header.describe(given)}"
        answers.append(header.answer(label, {"last_name": last, "first_name": given}))
    message = f"The names could be in {some(map(header.describe, (first, *rivals)))}. Where are they?"
    facts = ("name", *header.facts([first, *rivals]))
    return question("ambiguous-column", header.place(first), message, facts, answers)
