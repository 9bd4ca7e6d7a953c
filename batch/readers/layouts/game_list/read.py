"""A list of games, one to a row. Every column is read whole, and each distinct value is parsed once."""

import numpy as np

from batch.model.findings import Finding, InputError, note, some, warning
from batch.model.results import GAME_RESULT, Status
from batch.model.tables import NOBODY, Tables
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts.crosstable.read import read_crosstables
from batch.readers.layouts.game_list import events as game_events
from batch.readers.layouts.game_list import sides as game_sides
from batch.readers.layouts.game_list.columns import GameColumns
from batch.readers.layouts.game_list.entries import read_entries
from batch.readers.layouts.game_list.header import find_header, sides_of
from batch.readers.layouts.game_list.no_header import guess_header, is_doubtful
from batch.readers.layouts.game_list.results import read_results, result_column
from batch.readers.layouts.game_list.rows import game_rows
from batch.readers.layouts.game_list.sides import told_once
from batch.readers.options import Hints
from batch.readers.parsing.headers import Header


def _used_roles(header: Header, sides: tuple[str, str]) -> list[str]:
    return [role for role in header.roles if role.startswith(sides) or role in ("result", "date", "event")]


def _check_columns(header: Header, sides: tuple[str, str]) -> list[Finding]:
    roles, below = header.roles, header.sheet.head[header.row + 1 :]
    if faults := [header.ambiguity(r, roles[r]) for r in _used_roles(header, sides) if len(roles[r]) > 1]:
        raise InputError(*faults)
    findings = []
    if not any(f"{side}_rating" in header for side in sides) and "rating" not in header.switched_off:
        findings += header.unused_ratings(f"{sides[0]}_rating", below)
    used = {column for columns in roles.values() for column in columns}
    for column in (column for column in range(header.sheet.width) if column not in used):
        if any(GAME_RESULT.fullmatch(row[column].strip()) for row in below[:20] if column < len(row)):
            message = f"{header.describe(column)} holds results too, and they are not rated."
            remedy = "If they are further games, give each its own row."
            findings.append(
                warning("unread-games", header.sheet.place(max(header.row, 0), column), message, remedy)
            )
    return findings


def _first_column(header: Header, *roles: str) -> int | None:
    return next((header.get(role) for role in roles if role in header), None)


def _read(header: Header, hints: Hints) -> Tables | None:
    sides = sides_of(header)
    assert sides is not None
    findings = _check_columns(header, sides)
    players = [_first_column(header, side, f"{side}_id", f"{side}_fide_id") or 0 for side in sides]
    result = _first_column(header, "result", f"{sides[0]}_score", "winner") or 0
    found = game_rows(header, players, header.get("result"))
    if not len(found.rows):
        return None
    found.findings += findings
    results = result_column(header, sides, found, result)
    listed = GameColumns(header, sides, found, hints)
    tables, games = listed.tables, listed.games
    warnings = read_results(listed, results, result)
    game_events.read_rounds(listed)
    game_events.read_dates(listed)
    game_events.read_events(listed)
    for game, finding in warnings:
        tables.events[games.event[game]].findings.append(finding)
    tables.entries = read_entries(listed)
    game_sides.settle_byes(listed, players)
    game_events.check_undated(listed)
    kept, colours = np.arange(len(games)), game_sides.player_colours(listed)
    if sides[0] == "player":
        game_sides.settle_viewpoint(listed, results, colours)
    if sides[0] == "player" or hints.layout == "both-sides":
        kept = told_once(listed, colours)
    if sides[0] != "white":
        game_sides.settle_colours(games, colours)
    kept = kept[(games.entry[0, kept] != NOBODY) | (games.status[kept] == Status.INVALID)]
    tables.games = games if len(kept) == len(games) else games.take(kept)
    return tables


def read_game_list(sheet: Sheet, hints: Hints) -> Tables | None:
    if not (header := find_header(sheet, hints)):
        return None
    above = read_crosstables(sheet, hints, header.row) if header.row > 2 and not hints.layout else None
    if not above or not len(above.games):
        return _read(header, hints)
    message = "The crosstable above was rated, and this list of games was not."
    remedy = "If it has other games, put it on a sheet of its own. To rate it instead, pass --layout games."
    above.findings.append(warning("unread-games", sheet.place(header.row), message, remedy))
    return above


def read_bare_list(sheet: Sheet, hints: Hints) -> Tables | None:
    """A list with no header, or with one in words that we do not know."""
    header = guess_header(sheet, hints)
    if not header or not (sides := sides_of(header)) or not (tables := _read(header, hints)):
        return None
    taken = some((f"{header.describe(header.roles[r][0])} as {r}" for r in _used_roles(header, sides)), 9)
    message = f"It has no header that we know. Read {taken}."
    remedy = "If that is wrong, add a header, or pass options such as --column white=B."
    level = warning if not hints.layout and is_doubtful(header) else note
    tables.findings.insert(0, level("columns", sheet.place(), message, remedy))
    return tables
