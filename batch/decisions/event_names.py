"""How a decision names an event: by its path under events/, with a section or a pattern."""

import re
import unicodedata
from collections.abc import Container
from difflib import get_close_matches

from batch.decisions.values import Unfit
from batch.model.book_paths import EVENTS, fits, is_event_path, short_event_path
from batch.model.findings import some
from batch.model.names import fold
from batch.model.tables import Event

#: A mistyped EVENT is compared with only this many of the last events, since comparing is slow.
_EVENTS_COMPARED = 200
#: How many events a message suggests.
_EVENTS_SUGGESTED = 3


def event_path(text: str) -> str:
    """An EVENT as a path within the book, which starts with events/."""
    text = unicodedata.normalize("NFC", text).removeprefix("./")
    return text if is_event_path(text) else f"{EVENTS}/{text}"


def names_event(text: str, file: str, *sections: str) -> bool:
    """Whether an EVENT names this file, or one of these sections of it, as `FILE#SECTION`. * is any text."""
    path = event_path(text)
    if "*" in path and is_event_path(file):
        keys = [file, *(f"{file}#{section}" for section in sections if section and "#" in path)]
        return any(fits(path, key) for key in keys)
    if path.startswith(f"{file}#"):
        return fold(path.removeprefix(f"{file}#")) in map(fold, sections)
    return path == file


def _without_edition(key: str) -> str:
    return re.sub("@[0-9-]{10}$", "", key)


def file_of(key: str, files: Container[str]) -> str:
    """Which of the files has the event with this key. A file's name and a section may both have a #."""
    key = _without_edition(key)
    starts = (key[: divider.start()] for divider in re.finditer("#|$", key))
    return max((start for start in starts if start in files), key=len, default=key)


def names_key(text: str, key: str) -> bool:
    """Whether an EVENT names the event with this key, which is `FILE` or `FILE#SECTION`."""
    text, key = _without_edition(text), _without_edition(key)
    if names_event(text, key):
        return True
    # A file's name may have a # in it too, so each is tried as the divider.
    for divider in re.finditer("#", key):
        file = key[: divider.start()]
        section = key[divider.end() :]
        sheet, _, _ = section.partition(", ")  # a section may start with its sheet's name
        if names_event(text, file, section, sheet):
            return True
    return False


def named_events(text: str, events: list[Event]) -> list[int]:
    """The numbers of the events that an EVENT names. A file's present games come before those it once had."""
    path = event_path(text)
    named = [
        number
        for number, event in enumerate(events)
        if ("*" in path or path.startswith(event.source.file))
        and names_event(
            text.removesuffix(event.edition),
            event.source.file,
            event.section or event.title,
            event.source.sheet,
        )
    ]
    return named if "*" in path else [number for number in named if not events[number].edition] or named


def no_event(text: str, events: list[Event]) -> Unfit:
    """The exception for an EVENT that names nothing, with those that may have been meant."""
    message = f"there is no event {text}"
    keys = [short_event_path(event.key) for event in events]
    containing = [key for key in keys if text.lower() in key.lower()]
    close = containing or get_close_matches(text, keys[-_EVENTS_COMPARED:], 1)
    if close:
        message += f". The nearest: {some(close, _EVENTS_SUGGESTED)}"
    elif keys:
        message += f". The last: {some(keys[-_EVENTS_SUGGESTED:])}"
    return Unfit(message)
