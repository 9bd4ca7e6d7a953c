"""A list of games, one to a row. Every column is read whole, and each distinct value is parsed once."""

from itertools import pairwise

from batch.model.findings import Finding, InputError, some
from batch.model.results import GAME_RESULT
from batch.model.tables import Tables
from batch.readers.asking import unread
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.game_list import entries, events, remarks, repeats, results, sides
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.header import find_header, player_columns
from batch.readers.layouts.game_list.rows import GameRows
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, cell_at

#: A further column of results shows in so many rows.
_ROWS_SAMPLED = 20


def used_roles(header: Header) -> list[str]:
    of_sides = tuple(player_columns(header))
    return [role for role in header.roles if role.startswith(of_sides) or role in ("result", "date", "event")]


def _differ(header: Header, columns: list[int]) -> bool:
    """Whether any of these columns has other cells than the first."""
    cells = (header.sheet.column(column, slice(header.row + 1, None)).map(str.strip) for column in columns)
    return len(columns) > 1 and any((one != other).any() for one, other in pairwise(cells))


def _about_unused_columns(listed: GameColumns) -> list[Finding]:
    """Questions about those that look like further results, or like ratings."""
    header = listed.header
    below = listed.sheet.head[header.row + 1 :]
    findings = []
    columns = [
        column
        for column in header.unused_columns()
        if any(GAME_RESULT.fullmatch(cell_at(row, column)) for row in below[:_ROWS_SAMPLED])
        and (not header.title(column) or _differ(header, [listed.result_column, column]))
    ]
    if columns:
        message = f"There are results in {some(map(header.describe, columns))} too. Are they further games?"
        second = header.answer("They are second games of the same players", {"second_result": columns[0]})
        readings = [second] if len(columns) == 1 and "second_result" not in header else []
        place = header.place(columns[0])
        findings.append(unread(place, message, header.facts(columns), *readings))
    ratings = [f"{side}_rating" for side in sorted(listed.sides, key=listed.players.__getitem__)]
    if header.get(*ratings) is None and "rating" not in header.switched_off:
        findings += header.unused_ratings(ratings, below)
    return findings


def read_under(header: Header, hints: Hints) -> Tables | None:
    """The games under a settled header. Raises InputError if two columns could have one role."""
    if ambiguous := [role for role in used_roles(header) if _differ(header, header.roles[role])]:
        raise InputError(*(header.ambiguity(role, header.roles[role]) for role in ambiguous))
    rows = GameRows(header, hints)
    if not len(rows.games):
        return None
    listed, texts = results.result_texts(GameColumns(header, rows.games, hints))
    listed.tables.findings = rows.findings + _about_unused_columns(listed)
    changed_by_excel = results.read_results(listed, texts)
    by_winners = results.take_winners(listed, texts)
    remarks.obey_marks(listed)
    events.read_events(listed, rows)
    for game, finding in changed_by_excel.items():
        listed.tables.events[listed.games.event[game]].findings.append(finding)
    entries.read_entries(listed)
    sides.settle_byes(listed)
    remarks.question_remarks(listed)
    repeats.ask_about_repeats(listed)
    sides.settle_viewpoint(listed, texts)
    if by_winners is not None:
        results.refuse_other_winners(listed, by_winners)
    sides.settle_sides(listed)
    return listed.tables


def read_game_list(sheet: Sheet, hints: Hints) -> Tables | None:
    header = find_header(sheet, hints)
    return read_under(header, hints) if header else None
