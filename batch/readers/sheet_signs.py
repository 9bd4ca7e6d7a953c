"""What a sheet says about its games outside their cells: signs against rating them, and their speed."""

from collections.abc import Iterable, Iterator

import numpy as np

from batch.model.arrays import Array
from batch.model.findings import Finding, Place, count, quoted, some
from batch.model.names import fold
from batch.model.results import Status
from batch.model.tables import NOBODY, Doubt, Event, Tables
from batch.readers.asking import about_events, whether_to_rate
from batch.readers.cells.sheet import HIDDEN, Sheet
from batch.readers.layouts.captions import round_in
from batch.readers.other_rows import OtherRows
from batch.readers.parsing.signs import PLAY_OFF, sets_games_aside, speaks_against_a_game, variant_in

_CODE = "set-aside"


def set_aside_games(sheet: Sheet, tables: Tables, lines: OtherRows, is_chosen: bool) -> list[Doubt]:
    """A doubt for each sign that games of the sheet were set aside. `is_chosen` says the user named it."""
    whole = [] if is_chosen else _whole_sheet(sheet, tables)
    return _not_yet_asked(
        tables, [*whole, *_marked_rows(sheet, tables), *_captions_against(sheet, tables, lines)]
    )


def _asked(place: Place, message: str, sign: str, counts: bool) -> Finding:
    """`counts` says that the games are likelier to be meant for rating than not."""
    return whether_to_rate(_CODE, place, f"{message} Do its games count?", [sign], counts)


def _not_yet_asked(tables: Tables, doubts: list[Doubt]) -> list[Doubt]:
    """The doubts, with only their games that could be rated. Two signs on the same games are one doubt."""
    if not doubts:
        return []
    could_count = np.isin(tables.games.status, (Status.PLAYED, Status.INVALID))
    is_open = could_count.copy()
    for asked, rows in tables.doubts:
        is_open[rows] &= asked.code != _CODE
    kept = []
    for asked, rows in doubts:
        if is_open[rows].any():
            kept.append(Doubt(asked, rows[could_count[rows]]))
            is_open[rows] = False
    return kept


def _whole_sheet(sheet: Sheet, tables: Tables) -> list[Doubt]:
    """A crosstable called Unrated is the section of those who have no rating."""
    name = sheet.source.sheet
    is_list = not any(event.crosstable for event in tables.events)
    if (sets_games_aside(name) or (is_list and speaks_against_a_game(name))) and not variant_in(name):
        asked = _asked(sheet.place(), "This sheet is named as if it did not count.", "sheet", counts=False)
    elif sheet.is_hidden:
        asked = _asked(sheet.place(), "This sheet is hidden.", "sheet", counts=True)
    else:
        return []
    return [Doubt(asked, np.arange(len(tables.games)))]


def _marked_rows(sheet: Sheet, tables: Tables) -> Iterator[Doubt]:
    games = tables.games
    for sign in dict.fromkeys(sheet.signs.values()):
        marked = [row for row, own in sheet.signs.items() if own == sign]
        # A crosstable has each game in the rows of both its players.
        in_crosstable = tables.of_events("crosstable", bool)[tables.entries.event]
        players = np.flatnonzero(np.isin(tables.entries.row, marked) & in_crosstable)
        rows = np.flatnonzero(np.isin(games.row, marked) | np.isin(games.entry, players).any(axis=0))
        shown = np.intersect1d(marked, np.append(games.row[rows], tables.entries.row[players])).tolist()
        if not shown:
            continue
        noun = "line" if sheet.source.by_line else "row"
        numbers = some(str(row + 1) for row in shown)
        message = f"The file has {count(len(shown), noun)} {sign}: {numbers}. Do those games count?"
        # A filter hides rows, and a crosstable strikes out a player who has withdrawn.
        counts = sign == HIDDEN or bool(len(players))
        yield Doubt(whether_to_rate(_CODE, sheet.source.place(shown[0]), message, [sign], counts), rows)


def _captions_against(sheet: Sheet, tables: Tables, lines: OtherRows) -> Iterator[Doubt]:
    """A doubt for each line above, among or under the games that says that some do not count."""
    file_rows = sheet.positions
    for row, caption in lines.captions.items():
        if not (sets_games_aside(caption) or _heads_a_play_off(tables, caption, file_rows[row])):
            continue
        if any(caption in event.name for event in tables.events):
            continue
        texts = ((file_rows[other], " ".join(sheet.row(other))) for other in lines.rows[lines.rows > row])
        ends = (end for end, text in texts if text.strip() and not round_in(text))
        rows = _games_of_caption(tables, file_rows[row], ends)
        first, last = tables.games.row[rows].min(), tables.games.row[rows].max()
        is_among_games = tables.games.row.min() < file_rows[row] < first
        message = f"It says {quoted(caption)}. Do the games of rows {first + 1} to {last + 1} count?"
        asked = whether_to_rate(_CODE, sheet.place(row), message, [fold(caption)], not is_among_games)
        yield Doubt(asked, rows)


def _heads_a_play_off(tables: Tables, caption: str, row: int) -> bool:
    """Only among a list's games, since a title or a legend may well speak of tie-breaks."""
    if not PLAY_OFF.search(caption) or any(event.crosstable for event in tables.events):
        return False
    return bool(tables.games.row.min() < row < tables.games.row.max())


def _games_of_caption(tables: Tables, caption: int, ends: Iterable[int]) -> Array:
    """The games of a list down to the next caption, or a whole event. A footnote is the last event's."""
    games = tables.games
    below = np.flatnonzero((games.row > caption) & (games.entry[0] != NOBODY))
    if not len(below):
        return np.flatnonzero(games.event == games.event[-1])
    event = games.event[below[0]]
    if tables.events[event].crosstable or len(below) == len(games):
        return np.flatnonzero(games.event == event)
    end = next((end for end in ends if end > games.row[below[0]]), np.inf)
    return below[games.row[below] < end]


def doubtful_titles(tables: Tables) -> list[Doubt]:
    """A doubt where an event's name, or its file's, names a variant or says that it is not rated."""
    titles = (_about_title(event, is_one_of_several=len(tables.events) > 1) for event in tables.events)
    questions = ((number, asked) for number, asked in enumerate(titles) if asked)
    return _not_yet_asked(tables, about_events(tables, questions))


def _about_title(event: Event, is_one_of_several: bool) -> Finding | None:
    """A file that is given whole is likely to be meant, whatever it is called."""
    file = event.source.file.rpartition("/")[2]
    # The sheet's name has a question of its own.
    section = event.section.removeprefix(event.source.sheet).lstrip(", ")
    if variant := variant_in(f"{event.name} {file}"):
        message = f"{quoted(event.name)} seems to be {variant}."
    elif sign := next(filter(sets_games_aside, (event.title, section, file)), ""):
        message = f"{quoted(sign)} seems not to be meant for rating."
    elif fold(file).startswith("readme"):
        message = f"{quoted(file)} may only show an example."
        return _asked(event.source.place(), message, "title", counts=False)
    elif not event.crosstable and speaks_against_a_game(section):
        message = f"The name {quoted(event.name)} speaks against rating it."
    else:
        return None
    counts = not is_one_of_several or sets_games_aside(file)
    return _asked(event.source.place(), message, "title", counts)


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
