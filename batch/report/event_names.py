"""What the public calls an event whose file has no title, and a name that says nothing."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from batch.model.months import MONTHS
from batch.model.names import words

#: The words of a file's or folder's name that could stand on any results, in our six languages.
_EMPTY_WORDS = frozenset(
    "pairings pairing results result games crosstable table standings export sheet book data all events "
    "round rounds rd r q downloads desktop documents paarungen ergebnisse partien tabelle runde uitslagen "
    "indeling partijen stand ronde appariements resultats parties grille emparejamientos resultados "
    "partidas ronda emparceiramentos jogos rodada".split()
)
_A_DAY = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}")


class EventName(NamedTuple):
    text: str
    #: The folder that it is named after, as a path. It is blank if the event has a name of its own.
    folder: str = ""


def _says_nothing(name: str) -> bool:
    return all(word in _EMPTY_WORDS or word in MONTHS for word in words(re.sub("[0-9]", " ", name)))


def _is_a_date(name: str) -> bool:
    return all(word.isdigit() or word in MONTHS or re.fullmatch("q[1-4]", word) for word in words(name))


def event_name(name: str, key: str) -> EventName:
    """The name for a row of the events table, whose `file` is the key. Folders named by a date are passed."""
    path = PurePosixPath(key.partition("#")[0])
    section = name.removeprefix(path.stem)
    has_a_title = name != path.stem and not name.startswith(f"{path.stem}, ")
    if has_a_title or not _says_nothing(path.stem):
        return EventName(name)
    folder = next((parent for parent in path.parents if not _is_a_date(parent.name)), None)
    if folder is None or _says_nothing(folder.name):
        return EventName(name)
    if day := _A_DAY.search(path.stem):
        return EventName(f"{folder.name}, {day[0]}{section}")
    return EventName(folder.name + section, folder.as_posix())
