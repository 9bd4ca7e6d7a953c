"""A list of games, one to a row. Every column is read whole, and each distinct value is parsed once."""

from itertools import pairwise

import numpy as np

from batch.model.answers import Answer, Option
from batch.model.findings import Finding, InputError, note, some
from batch.model.results import GAME_RESULT, Status
from batch.model.tables import NOBODY, Tables
from batch.readers.asking import row_facts, unread, with_guess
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
from batch.readers.layouts.game_list.other_results import ask_about_other_results
from batch.readers.layouts.game_list.repeats import ask_about_repeats
from batch.readers.layouts.game_list.result_texts import result_texts
from batch.readers.layouts.game_list.results import read_results
from batch.readers.layouts.game_list.rows import find_game_rows
from batch.readers.layouts.game_list.sides import (
    ask_about_return_games,
    first_players_colours,
    put_white_first,
    settle_byes,
    settle_viewpoint,
)
from batch.readers.layouts.pages.repeats import keys_in_any_round
from batch.readers.options import LEFT_OUT, Hints, in_sheet
from batch.readers.parsing.headers import Header, cell_at

_LIST_BELOW = Option("also-read", "list")


def _used_roles(header: Header, sides: Sides) -> list[str]:
    return [role for role in header.roles if role.startswith(sides) or role in ("result", "date", "event")]


def _check_columns(header: Header, sides: Sides) -> list[Finding]:
    """Questions about columns that are not used. Raises InputError if two columns could have one role."""
    ambiguous = [role for role in _used_roles(header, sides) if _differ(header, header.roles[role])]
    if ambiguous:
        raise InputError(*(header.ambiguity(role, header.roles[role]) for role in ambiguous))
    below = header.sheet.head[header.row + 1 :]
    findings = _further_results(header, below, result_column(header, sides) or 0)
    ratings = [f"{side}_rating" for side in sorted(sides, key=lambda side: player_column(header, side) or 0)]
    if header.get(*ratings) is None and "rating" not in header.switched_off:
        findings += header.unused_ratings(ratings, below)
    return findings


def _differ(header: Header, columns: list[int]) -> bool:
    """Whether any of these columns has other cells than the first."""
    cells = (header.sheet.column(column, slice(header.row + 1, None)).map(str.strip) for column in columns)
    return len(columns) > 1 and any((one != other).any() for one, other in pairwise(cells))


def _further_results(header: Header, below: list[list[str]], result: int) -> list[Finding]:
    columns = [
        column
        for column in header.unused_columns()
        if any(GAME_RESULT.fullmatch(cell_at(row, column)) for row in below[:20])
        and _differ(header, [result, column])
    ]
    if not columns:
        return []
    message = f"There are results in {some(map(header.describe, columns))} too. Are they further games?"
    readings = []
    if len(columns) == 1 and "second_result" not in header:
        readings.append(
            header.answer("They are second games of the same players", {"second_result": columns[0]})
        )
    place = header.sheet.place(max(header.row, 0), columns[0])
    return [unread(place, message, header.facts(columns), *readings)]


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
        listed.tables.keep_games(is_kept)


def _read(header: Header, hints: Hints) -> Tables | None:
    sides = sides_of(header)
    assert sides is not None
    about_columns = _check_columns(header, sides)
    players = [player_column(header, side) or 0 for side in sides]
    result = result_column(header, sides) or 0
    game_rows = find_game_rows(header, players, hints)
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
    ask_about_other_results(listed)
    ask_about_return_games(listed)
    ask_about_repeats(listed)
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
    below = _read(header, hints)
    if below and _LIST_BELOW.value in hints.also_read:
        return Tables.join([above, below])
    place = sheet.place(header.row)
    if not below or keys_in_any_round([below]) <= keys_in_any_round([above]):
        above.findings.append(
            note("sheet-passed-over", place, "The crosstable above has all the games of this list.")
        )
        return above
    message = "This list has games that the crosstable above it has not. Are they to be rated?"
    readings = (
        Answer("both", "Rate both the crosstable and the list", in_sheet(place.sheet, _LIST_BELOW)),
        Answer("list", "Rate the list alone", in_sheet(place.sheet, Option("layout", "games"))),
    )
    above.findings.append(unread(place, message, row_facts(sheet, header.row + 1), *readings))
    return above


def read_bare_list(sheet: Sheet, hints: Hints) -> Tables | None:
    """A list with no header, or with one in words that we do not know."""
    header = guess_header(sheet, hints)
    if not header or not (sides := sides_of(header)) or not (tables := _read(header, hints)):
        return None
    taken = [f"{header.describe(header.roles[role][0])} as {role}" for role in _used_roles(header, sides)]
    message = f"It has no header that we know. Read {some(taken, 9)}."
    if hints.layout or not is_doubtful(header):
        remedy = "If that is wrong, add a header, or name the columns."
        tables.findings.insert(
            0, note("columns", sheet.place(), message, remedy, options=(Option("column"),))
        )
        return tables
    message += " But nobody is in both columns of names. Is it a list of games?"
    answers = (
        Answer("games", "Yes, each row is a game"),
        Answer("no-games", "No, leave it out", in_sheet(sheet.source.sheet, LEFT_OUT)),
    )
    facts = row_facts(sheet, header.row + 1, header.row + 2)
    tables.findings.insert(0, with_guess("columns", sheet.place(), message, facts, *answers))
    return tables
