"""The games that were typed in one by one. Each day's are a plain list of games under events/."""

from typing import NamedTuple

import pandas as pd

from batch.book.folder.edits import own_folder
from batch.book.folder.settings import BookFolder
from batch.model.book_paths import EVENTS, MAIN
from batch.model.days import day_of, iso
from batch.model.findings import OptionError, Place, quoted, refusal
from batch.model.names import clean, fold, label, split_label
from batch.model.results import parse_result
from batch.model.tables import Source
from batch.readers.cells.delimited import read_delimited
from batch.readers.cells.encoding import decode
from batch.readers.cells.files import opening
from batch.readers.parsing.values import unescaped
from batch.writers.atomic import of_bytes, write_together, writing
from batch.writers.csv_json import BOM, csv_chunks
from batch.writers.html.rendering import day_name

_SUFFIX = " Games.csv"
_HEADER = ["date", "white", "black", "result", "white_id", "black_id", "event"]


class TypedGame(NamedTuple):
    day: str
    #: Each is a name, or `Name [id]`.
    white: str
    black: str
    result: str


def _cells(book: BookFolder, game: TypedGame) -> list[str]:
    """The event's title keeps a day's games on one list from being taken for a copy of those on another."""
    white, white_id = split_label(game.white)
    black, black_id = split_label(game.black)
    games = "Games" if book.which_list == MAIN else f"{book.which_list.capitalize()} games"
    return [game.day, white, black, game.result, white_id, black_id, f"{games} of {day_name(game.day)}"]


def _folder(book: BookFolder) -> str:
    return f"{EVENTS}/{own_folder(book)}typed"


def _file_of(book: BookFolder, day: str) -> str:
    """Its path within the book. Raises OptionError unless the day is one."""
    return f"{_folder(book)}/{iso(day_of(day))}{_SUFFIX}"


def typed_files(book: BookFolder) -> dict[str, str]:
    """By their days, the latest first."""
    with opening(_folder(book)):
        paths = list(
            (book.folder / _folder(book)).glob(f"[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]{_SUFFIX}")
        )
    return {
        path.name.removesuffix(_SUFFIX): f"{_folder(book)}/{path.name}"
        for path in sorted(paths, reverse=True)
    }


def typed_games(book: BookFolder, day: str) -> list[TypedGame]:
    """In the order of their rows. Raises InputError for a file that writing it again would damage."""
    file = _file_of(book, day)
    path = book.folder / file
    with opening(file):
        if not path.exists():
            return []
        rows = read_delimited(decode(path.read_bytes(), None, Place(file), []), Source(file)).rows
    if rows[:1] != [_HEADER] or any(len(row) != len(_HEADER) or row[0] != day for row in rows[1:]):
        message = "It has been saved by another program, so its games can no longer be changed one by one."
        raise refusal("would-overwrite", Place(file), message, "They are rated like those of any file.")
    games = []
    for row in rows[1:]:
        _, white, black, result, white_id, black_id, _ = map(unescaped, row)
        games.append(TypedGame(day, label(white, white_id), label(black, black_id), result))
    return games


def _checked(game: TypedGame) -> TypedGame:
    game = TypedGame(iso(day_of(game.day)), clean(game.white), clean(game.black), game.result)
    if not (game.white and game.black) or fold(game.white) == fold(game.black):
        raise OptionError("A game needs two different players.")
    if not (game.result and parse_result(game.result)):
        raise OptionError(f"{quoted(game.result)} is not a result.")
    return game


def change_typed(book: BookFolder, old: TypedGame | None, new: TypedGame | None) -> None:
    """Add a game, take one away, or put one in the place of another. The caller holds the lock."""
    new = new and _checked(new)
    # A game that moves to another day is written there first, so that a kill cannot lose it.
    by_day = {game.day: typed_games(book, game.day) for game in (new, old) if game}
    if old and old not in by_day[old.day]:
        raise OptionError("That game has been changed or removed since the page was shown.")
    if old and new and old.day == new.day:
        by_day[old.day][by_day[old.day].index(old)] = new
    else:
        if old:
            by_day[old.day].remove(old)
        if new:
            by_day[new.day].append(new)
    for day, games in by_day.items():
        _save(book, day, games)


def _save(book: BookFolder, day: str, games: list[TypedGame]) -> None:
    path = book.folder / _file_of(book, day)
    if games:
        table = pd.DataFrame([_cells(book, game) for game in games], columns=_HEADER, dtype=object)
        write_together(path.parent, {path.name: of_bytes(BOM + b"".join(csv_chunks(table)))})
    else:
        with writing(path):
            path.unlink()
