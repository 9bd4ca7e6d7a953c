"""What a sheet says about its games outside their cells: signs against rating them, and their speed."""

import re

import numpy as np

from batch.model.findings import Finding, count, quoted, some, warning
from batch.model.remedies import Option
from batch.model.results import Status
from batch.model.tables import Event, Tables
from batch.readers.cells.sheet import Sheet

#: Unrated alone is not here, since it is a common name for the section of players who have no rating.
_NOT_TO_BE_RATED = re.compile(
    r"\b(?:no[tn][ -]?(?:for )?(?:rat|grad)(?:ed|ing)|ungraded|unrated games|void|cancell?ed|do not rate"
    r"|nicht (?:aus)?gewertet|ohne wertung|non homologu\w+|no v[aá]lid[oa]s?|niet meetell\w+|anulad[oa]s?)\b"
    r"|\(unrated\)",
    re.IGNORECASE,
)
VARIANT = re.compile(
    r"\b(?:(?:chess|schach|ajedrez|xadrez) ?960|fischer[ -]?random|freestyle|crazyhouse|bughouse|tandem"
    r"|antichess|atomic chess|three[ -]check|king of the hill|hand and brain)\b",
    re.IGNORECASE,
)


def set_aside_games(sheet: Sheet, tables: Tables, is_chosen: bool) -> list[Finding]:
    """A question for each sign that games of the sheet were set aside. `is_chosen` says --sheet named it."""
    findings = []
    if not is_chosen and (sheet.is_hidden or _NOT_TO_BE_RATED.search(sheet.source.sheet)):
        played = int((tables.games.status == Status.PLAYED).sum())
        findings += _whole_sheet(sheet, played)
    for sign, rows in _signs_on_games(sheet, tables).items():
        numbers = some(str(row + 1) for row in rows)
        noun = "line" if sheet.source.by_line else "row"
        message = f"Games are rated from {count(len(rows), noun)} that the file has {sign}: {numbers}."
        remedy = "If they should not count, delete them from the file."
        findings.append(warning("set-aside", sheet.source.place(rows[0]), message, remedy))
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
    """A question if the event's title names a variant of chess, or says that it is not rated."""
    if variant := VARIANT.search(event.name):
        message = f"{quoted(event.name)} seems to be {variant[0]}, and is rated as ordinary chess."
    elif _NOT_TO_BE_RATED.search(event.title):
        message = f"{quoted(event.title)} seems not to be meant for rating, and is rated."
    else:
        return []
    remedy = "If it should not count, leave it out."
    return [warning("set-aside", event.source.place(), message, remedy, event=event.key)]


def take_speeds(sheet: Sheet, tables: Tables) -> None:
    """Give each event the speeds that the sheet states for its games."""
    if not sheet.speeds:
        return
    speeds_of: dict[int, set[str]] = {}
    for event, row in zip(tables.games.event.tolist(), tables.games.row.tolist(), strict=True):
        if row in sheet.speeds:
            speeds_of.setdefault(event, set()).add(sheet.speeds[row])
    for event, speeds in speeds_of.items():
        tables.events[event].time_control = " and ".join(sorted(speeds))
