"""A list of games, one to a row. Every column is read whole, and each distinct value is parsed once."""

import re
from dataclasses import replace

import numpy as np

from batch.columns import Array, first_positions
from batch.days import UNDATED
from batch.findings import Finding, InputError, Place, count, note, some, warning
from batch.hints import Hints
from batch.names import clean, fold
from batch.readers.cells.sheet import Coded, Sheet
from batch.readers.dates import parse_dates
from batch.readers.headers import Header
from batch.readers.layouts import game_results
from batch.readers.layouts.both_sides import told_once
from batch.readers.layouts.game_entries import read_entries
from batch.readers.layouts.game_header import find_header, guess_header, sides_of
from batch.readers.layouts.game_rows import GameRows, game_rows
from batch.readers.titles import describe, title_lines
from batch.readers.values import unreadable
from batch.results import Status
from batch.tables import NOBODY, Event, Games, Tables

_BLACK = frozenset("b black s schwarz z zwart n noir noirs negras p pretas".split())
_WHITE = frozenset("w white weiss wit blanc blancs blancas brancas".split())


def _round(text: str) -> int:
    """3 in "3", "R3" or "3.1", which is round and board. 0 for a blank, and -1 for "Final"."""
    found = re.fullmatch(r"\D{0,8}([0-9]{1,4})(?:[.,][0-9.]*|\D{0,10})", clean(text))
    return int(found[1]) if found else -1 if text.strip("?- ") else 0


class _GameList:
    def __init__(self, header: Header, sides: tuple[str, str], found: GameRows, hints: Hints) -> None:
        self.header, self.sheet, self.sides, self.found, self.hints = (
            header,
            header.sheet,
            sides,
            found,
            hints,
        )
        self.rows = found.rows
        self.games = Games.blank(len(self.rows))
        self.games.row = self.sheet.file_rows(self.rows)
        self.tables = Tables(
            [self.sheet.source], games=self.games, findings=found.findings, hints_used=header.hints_used
        )

    def column(self, role: str) -> Coded | None:
        at = self.header.get(role)
        return None if at is None else self.sheet.column(at, self.rows)

    def read_results(self, at: int) -> list[tuple[int, Finding]]:
        def place(game: int) -> Place:
            return self.sheet.place(self.rows[game], at)

        column, roles = self.sheet.column(at, self.rows), self.header.roles
        if self.sides[0] == "winner":
            column = Coded(
                column.codes, [game_results.by_loser(text * ("result" in roles)) for text in column.values]
            )
        elif "result" not in roles and (other := self.column(f"{self.sides[1]}_score")):
            column = game_results.paired(column, other, game_results.two_scores)
        elif (
            (white := self.column(self.sides[0]))
            and (black := self.column(self.sides[1]))
            and at in roles.get("winner", [])
        ):
            column = game_results.by_winner(column, white, black)
        self.games.column[:] = self.sheet.file_column(at)
        warnings = game_results.read_results(self.games, column, place)
        if at + 1 < self.sheet.width and not self.header.title(at + 1):
            game_results.split_draws(self.sheet, self.games, self.rows, at, place)
        return warnings

    def read_rounds(self) -> None:
        column = self.column("round") or (self.found.under_captions(1) if self.found.captions else None)
        if column and ((rounds := column.map(_round, np.int32)) >= 0).all():
            # People type the round once, on its first game.
            self.games.round = rounds[np.maximum.accumulate(np.arange(len(rounds)) * (rounds > 0))]

    def read_dates(self) -> None:
        column = self.column("date") or (self.found.under_captions(2) if self.found.captions else None)
        if not column:
            return
        dates, at = parse_dates(column.values, self.hints.date_order), self.header.get("date")
        self.tables.findings += dates.findings(self.sheet.place())
        days = column.spread((day or 0 for day in dates.days), np.int32)
        bad = np.flatnonzero(days == 0)

        def fault(game: int) -> Finding:
            place = self.sheet.place(self.rows[game], -1 if at is None else at)
            return unreadable(
                place, column.text(game), "date", "Write it as 2026-03-14, or pass --date-order."
            )

        game_results.mark_faults(self.games.fault, bad, fault)
        self.games.status[bad], days[bad] = Status.INVALID, UNDATED
        self.games.day = days

    def read_events(self) -> None:
        """One event for each value of the event and section columns, dated by its games."""
        whole = Event(self.sheet.source, crosstable=False)
        describe(whole, title_lines(self.sheet.head[: max(self.header.row, 0)]), self.hints.date_order)
        column, sections = self.column("event"), self.column("section")
        if column and sections:
            column = game_results.paired(
                column, sections, lambda *names: ", ".join(filter(None, map(clean, names)))
            )
        names = [""]
        if column := column or sections:
            keys = Coded.of(fold(clean(text)) for text in column.values)
            codes = keys.codes[column.codes]
            first = first_positions(codes, len(keys.values))
            self.games.event = np.argsort(np.argsort(first)).astype(np.int32)[codes]
            names = [clean(column.text(row)) for row in np.sort(first)]
        dated = self.games.day != UNDATED
        start, end = np.full(len(names), UNDATED, np.int32), np.zeros(len(names), np.int32)
        np.minimum.at(start, self.games.event, self.games.day)
        np.maximum.at(end, self.games.event, self.games.day * dated)
        for at, name in enumerate(names):
            title = name if name and "event" in self.header else whole.title
            event = replace(
                whole, title=title, section=name if len(names) > 1 else "", findings=[*whole.findings]
            )
            if end[at]:
                event = replace(event, start=int(start[at]), end=int(end[at]), month_only=False, findings=[])
            self.tables.events.append(event)

    def _exchange(self, at: Array) -> None:
        self.games.entry[:, at], self.games.points[:, at] = (
            self.games.entry[::-1, at],
            self.games.points[::-1, at],
        )

    def settle_byes(self) -> None:
        games = self.games
        alone = np.flatnonzero((games.entry == NOBODY).any(axis=0))
        if len(alone):
            self._exchange(alone[games.entry[0, alone] == NOBODY])
            alone = alone[games.status[alone] != Status.INVALID]
            games.status[alone], games.points[1, alone], games.coloured[alone] = Status.BYE, 0, False

    def settle_colours(self) -> None:
        games, column = self.games, self.column("colour")
        games.coloured[:] = False
        if column:
            keys = [fold(clean(text)) for text in column.values]
            white = _WHITE | {"b"} if {"n", "p"} & set(keys) else _WHITE
            black = column.spread((key in _BLACK - white for key in keys), bool) & (games.entry[1] != NOBODY)
            games.coloured[:] = black | column.spread((key in white for key in keys), bool)
            self._exchange(np.flatnonzero(black))


def _check_columns(header: Header, sides: tuple[str, str], guessed: bool) -> list[Finding]:
    used = [role for role in header.roles if role.startswith(sides) or role in ("result", "date", "event")]
    if faults := [header.ambiguity(role, header.roles[role]) for role in used if len(header.roles[role]) > 1]:
        raise InputError(*faults)
    findings = []
    if guessed:
        taken = some((f"{header.describe(header.roles[role][0])} as {role}" for role in used), 9)
        remedy = "If that is wrong, add a header, or pass options such as --column white=B."
        findings.append(
            note("columns", header.sheet.place(), f"It has no header that we know. Read {taken}.", remedy)
        )
    if not any(f"{side}_rating" in header for side in sides) and "rating" not in header.switched_off:
        findings += header.unused_ratings(f"{sides[0]}_rating", header.sheet.head[header.row + 1 :])
    return findings


def _read(header: Header, hints: Hints, guessed: bool) -> Tables | None:
    sides = sides_of(header)
    assert sides is not None
    findings = _check_columns(header, sides, guessed)
    roles = header.roles
    players = [(roles.get(side) or roles.get(f"{side}_id") or roles[f"{side}_fide_id"])[0] for side in sides]
    result = (roles.get("result") or roles.get(f"{sides[0]}_score") or roles.get("winner") or [players[0]])[0]
    found = game_rows(header, players[0], players[1], header.get("result"))
    if not len(found.rows):
        return None
    found.findings += findings
    reader = _GameList(header, sides, found, hints)
    tables, games = reader.tables, reader.games
    warnings = reader.read_results(result)
    reader.read_rounds()
    reader.read_dates()
    reader.read_events()
    tables.entries = read_entries(header, sides, found.rows, games)
    for game, finding in warnings:
        tables.events[games.event[game]].findings.append(finding)
    if len(blank := _blank_opponents(reader, players)):
        message = f"{count(len(blank), 'result')} with no opponent, from here on, counted as byes."
        tables.findings.append(
            warning("no-opponent", tables.place(games, blank[0]), message, "Type the name, or BYE.")
        )
    reader.settle_byes()
    kept = np.arange(len(games))
    if sides[0] == "player" or hints.layout == "both-sides":
        kept = told_once(tables, hints.layout)
    if sides[0] != "white":
        reader.settle_colours()
    kept = kept[(games.entry[0, kept] != NOBODY) | (games.status[kept] == Status.INVALID)]
    tables.games = games if len(kept) == len(games) else games.take(kept)
    return tables


def _blank_opponents(reader: _GameList, players: list[int]) -> Array:
    games = reader.games
    at = np.flatnonzero((games.entry == NOBODY).any(axis=0) & (games.status == Status.PLAYED))
    blank = [
        reader.sheet.column(column, reader.rows[at]).map(lambda text: not text.strip("? "), bool)
        for column in players
    ]
    found: Array = at[blank[0] | blank[1]]
    return found


def read_game_list(sheet: Sheet, hints: Hints) -> Tables | None:
    header = find_header(sheet, hints)
    return _read(header, hints, guessed=False) if header else None


def read_bare_list(sheet: Sheet, hints: Hints) -> Tables | None:
    header = guess_header(sheet, hints)
    return _read(header, hints, guessed=True) if header else None
