"""The games that were typed in one by one. Each day's are a plain list of games under events/."""

from typing import NamedTuple

from batch.book.folder.edits import own_folder
from batch.book.folder.log import csv_bytes, csv_rows
from batch.book.folder.settings import BookFolder
from batch.model.book_paths import EVENTS, MAIN
from batch.model.days import day_of, iso
from batch.model.findings import OptionError, Place, quoted, refusal
from batch.model.names import clean, fold, label, split_label
from batch.model.results import parse_result
from batch.readers.cells.files import opening
from batch.writers.atomic import of_bytes, write_together, writing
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
    folder = _folder(book)
    with opening(folder):
        paths = sorted((book.folder / folder).glob(f"[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]{_SUFFIX}"))
    return {path.name.removesuffix(_SUFFIX): f"{folder}/{path.name}" for path in reversed(paths)}


def typed_games(book: BookFolder, day: str) -> list[TypedGame]:
    """In the order of their rows. Raises InputError for a file that writing it again would damage."""
    file = _file_of(book, day)
    rows = csv_rows(book, file)
    if rows[:1] not in ([], [_HEADER]) or any(len(row) != len(_HEADER) or row[0] != day for row in rows[1:]):
        message = "It has been saved by another program, so its games can no longer be changed one by one."
        raise refusal("would-overwrite", Place(file), message, "They are rated like those of any file.")
    return [
        TypedGame(day, label(white, white_id), label(black, black_id), result)
        for _, white, black, result, white_id, black_id, _ in rows[1:]
    ]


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
        data = csv_bytes(_HEADER, [_cells(book, game) for game in games])
        write_together(path.parent, {path.name: of_bytes(data)})
    else:
        with writing(path):
            path.unlink()
