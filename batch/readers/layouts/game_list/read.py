"""A list of games, one to a row. Every column is read whole, and each distinct value is parsed once."""

import numpy as np

from batch.model.answers import Option
from batch.model.findings import Finding, InputError, note, some, warning
from batch.model.results import GAME_RESULT, Status
from batch.model.tables import NOBODY, Tables
from batch.readers.cells.sheet import CodedColumn, Sheet
from batch.readers.layouts.crosstable.read import read_crosstables
from batch.readers.layouts.game_list import both_sides, events, marks, winners
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.entries import read_entries
from batch.readers.layouts.game_list.header import (
    BY_COLOUR,
    BY_PLAYER,
    Sides,
    find_header,
    player_column,
    result_column,
    sides_of,
)
from batch.readers.layouts.game_list.no_header import guess_header, is_doubtful
from batch.readers.layouts.game_list.result_texts import result_texts
from batch.readers.layouts.game_list.results import read_results
from batch.readers.layouts.game_list.rows import find_game_rows
from batch.readers.layouts.game_list.sides import (
    first_players_colours,
    put_white_first,
    settle_byes,
    settle_viewpoint,
)
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header, cell_at


def _used_roles(header: Header, sides: Sides) -> list[str]:
    return [role for role in header.roles if role.startswith(sides) or role in ("result", "date", "event")]


def _check_columns(header: Header, sides: Sides) -> list[Finding]:
    """Warnings about columns that are not used. Raises InputError if two columns could have one role."""
    ambiguous = [role for role in _used_roles(header, sides) if len(header.roles[role]) > 1]
    if ambiguous:
        raise InputError(*(header.ambiguity(role, header.roles[role]) for role in ambiguous))
    below = header.sheet.head[header.row + 1 :]
    findings = []
    if not any(f"{side}_rating" in header for side in sides) and "rating" not in header.switched_off:
        findings += header.unused_ratings(f"{sides.first}_rating", below)
    for column in header.unused_columns():
        if any(GAME_RESULT.fullmatch(cell_at(row, column)) for row in below[:20]):
            message = f"{header.describe(column)} holds results too, and they are not rated."
            remedy = "If they are further games, give each its own row."
            place = header.sheet.place(max(header.row, 0), column)
            findings.append(warning("unread-games", place, message, remedy))
    return findings


def _settle_sides(listed: GameColumns, results: CodedColumn) -> None:
    """Leave each game in the tables once, with White first."""
    games = listed.games
    colours = first_players_colours(listed)
    if listed.sides == BY_PLAYER:
        settle_viewpoint(listed, results, colours)
    winners.compare_with_results(listed)
    is_kept = np.ones(len(games), bool)
    if listed.sides == BY_PLAYER or listed.hints.layout == "both-sides":
        is_kept = both_sides.rows_to_keep(listed, colours)
    if listed.sides != BY_COLOUR:
        put_white_first(games, colours)
    is_kept &= (games.entry[0] != NOBODY) | (games.status == Status.INVALID)
    if not is_kept.all():
        listed.tables.games = games.take(is_kept)


def _read(header: Header, hints: Hints) -> Tables | None:
    sides = sides_of(header)
    assert sides is not None
    about_columns = _check_columns(header, sides)
    players = [player_column(header, side) or 0 for side in sides]
    result = result_column(header, sides) or 0
    game_rows = find_game_rows(header, players)
    if not len(game_rows.rows):
        return None
    game_rows.findings += about_columns
    results = result_texts(header, sides, game_rows, result)

    listed = GameColumns(header, sides, game_rows, hints)
    tables = listed.tables
    changed_by_excel = read_results(listed, results, result)
    marks.obey_marks(listed)
    events.read_events(listed)
    for game, finding in changed_by_excel.items():
        tables.events[listed.games.event[game]].findings.append(finding)
    tables.entries = read_entries(listed)
    settle_byes(listed, players)
    marks.question_remarks(listed)
    events.check_undated(listed)
    _settle_sides(listed, results)
    return tables


def read_game_list(sheet: Sheet, hints: Hints) -> Tables | None:
    header = find_header(sheet, hints)
    if not header:
        return None
    may_follow_a_crosstable = header.row > 2 and not hints.layout
    above = read_crosstables(sheet, hints, header.row) if may_follow_a_crosstable else None
    if not above or not len(above.games):
        return _read(header, hints)
    message = "The crosstable above was rated, and this list of games was not."
    option = Option("layout", "games")
    remedy = f"If it has other games, put it on a sheet of its own. To rate it instead, pass {option}."
    above.findings.append(
        warning("unread-games", sheet.place(header.row), message, remedy, options=(option,))
    )
    return above


def read_bare_list(sheet: Sheet, hints: Hints) -> Tables | None:
    """A list with no header, or with one in words that we do not know."""
    header = guess_header(sheet, hints)
    if not header or not (sides := sides_of(header)) or not (tables := _read(header, hints)):
        return None
    taken = [f"{header.describe(header.roles[role][0])} as {role}" for role in _used_roles(header, sides)]
    message = f"It has no header that we know. Read {some(taken, 9)}."
    remedy = "If that is wrong, add a header, or pass options such as --column white=B."
    finding = warning if not hints.layout and is_doubtful(header) else note
    tables.findings.insert(0, finding("columns", sheet.place(), message, remedy, options=(Option("column"),)))
    return tables
