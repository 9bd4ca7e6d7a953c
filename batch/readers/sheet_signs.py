"""What a sheet says about its games outside their cells: signs against rating them, and their speed."""

import numpy as np

from batch.model.answers import Option
from batch.model.findings import Finding, count, quoted, some, warning
from batch.model.names import clean
from batch.model.results import Status
from batch.model.tables import Event, Tables
from batch.readers.cells.sheet import Sheet
from batch.readers.parsing.signs import sets_games_aside, speaks_against_a_game, variant_in

#: A row of more cells than this is no caption or footnote.
_MOST_CELLS_OF_A_CAPTION = 3
#: Of the rows that hold neither a game nor a player, so many are looked at.
_MOST_CAPTIONS = 200


def set_aside_games(sheet: Sheet, tables: Tables, is_chosen: bool) -> list[Finding]:
    """A question for each sign that games of the sheet were set aside. `is_chosen` says --sheet named it."""
    findings = []
    if not is_chosen and (sheet.is_hidden or _is_named_as_set_aside(sheet, tables)):
        played = int((tables.games.status == Status.PLAYED).sum())
        findings += _whole_sheet(sheet, played)
    for sign, rows in _signs_on_games(sheet, tables).items():
        numbers = some(str(row + 1) for row in rows)
        noun = "line" if sheet.source.by_line else "row"
        message = f"Games are rated from {count(len(rows), noun)} that the file has {sign}: {numbers}."
        remedy = "If they should not count, delete them from the file."
        findings.append(warning("set-aside", sheet.source.place(rows[0]), message, remedy))
    return findings + _captions_against(sheet, tables)


def _is_named_as_set_aside(sheet: Sheet, tables: Tables) -> bool:
    """A crosstable called Unrated is the section of those who have no rating."""
    name = sheet.source.sheet
    is_list = not any(event.crosstable for event in tables.events)
    says_so = sets_games_aside(name) or (is_list and speaks_against_a_game(name))
    return says_so and not variant_in(name)


def _captions_against(sheet: Sheet, tables: Tables) -> list[Finding]:
    """A question for each line above, among or under the games that says that some do not count."""
    has_no_game = ~np.isin(
        sheet.file_rows(np.arange(sheet.height)), np.append(tables.games.row, tables.entries.row)
    )
    findings = []
    for row in np.flatnonzero(has_no_game)[:_MOST_CAPTIONS].tolist():
        cells = list(filter(None, sheet.row(row)))
        if len(cells) > _MOST_CELLS_OF_A_CAPTION:
            continue
        caption = clean(" ".join(cells))
        if sets_games_aside(caption) and not any(caption in event.name for event in tables.events):
            message = f"The games are rated, though it says {quoted(caption)}."
            remedy = "If some should not count, delete them from the file."
            findings.append(warning("set-aside", sheet.place(row), message, remedy))
    return findings


def _whole_sheet(sheet: Sheet, played: int) -> list[Finding]:
    if not played:
        return []
    sign = "is hidden" if sheet.is_hidden else "is named as if it did not count"
    message = f"This sheet {sign}, and its games are rated: {played:,} of them."
    remedy = "If they should not count, delete the sheet, or name the other sheets with --sheet."
    return [warning("set-aside", sheet.place(), message, remedy, options=(Option("sheet"),))]


def _signs_on_games(sheet: Sheet, tables: Tables) -> dict[str, list[int]]:
    """For each sign, the file's rows that have it and hold a played game."""
    if not sheet.signs:
        return {}
    games = tables.games.take(tables.games.status == Status.PLAYED)
    # A crosstable has each game in the rows of both its players.
    players = games.entry[:, tables.of_events("crosstable", bool)[games.event]]
    rows_of: dict[str, list[int]] = {}
    for row in np.union1d(games.row, tables.entries.row[players]).tolist():
        if row in sheet.signs:
            rows_of.setdefault(sheet.signs[row], []).append(row)
    return rows_of


def doubtful_title(event: Event) -> list[Finding]:
    """A question if the event's name, or its file's, names a variant or says that it is not rated."""
    file = event.source.file.rpartition("/")[2]
    # The sheet's name has a question of its own.
    section = event.section.removeprefix(event.source.sheet)
    if variant := variant_in(f"{event.name} {file}"):
        message = f"{quoted(event.name)} seems to be {variant}, and is rated as ordinary chess."
    elif sign := next(filter(sets_games_aside, (event.title, section, file)), ""):
        message = f"{quoted(sign.lstrip(', '))} seems not to be meant for rating, and is rated."
    elif not event.crosstable and speaks_against_a_game(section):
        message = f"The games of {quoted(event.name)} are rated, though its name speaks against that."
    else:
        return []
    remedy = "If it should not count, leave it out."
    return [warning("set-aside", event.source.place(), message, remedy, event=event.key)]


def take_speeds(sheet: Sheet, tables: Tables) -> None:
    """Give each event the speeds that the sheet states for its games."""
    if not sheet.speeds:
        return
    speeds_of: dict[int, dict[int, str]] = {}
    for event, row in zip(tables.games.event.tolist(), tables.games.row.tolist(), strict=True):
        if row in sheet.speeds:
            speeds_of.setdefault(event, {})[row] = sheet.speeds[row]
    for event, by_row in speeds_of.items():
        speeds = sorted(set(by_row.values()))
        tables.events[event].time_control = " and ".join(speeds)
        if len(speeds) > 1:
            tables.events[event].speeds = by_row
