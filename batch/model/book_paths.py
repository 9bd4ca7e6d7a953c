"""The names that make a folder a book. Its event files are known by paths such as events/open.csv."""

import unicodedata
from fnmatch import fnmatchcase

SETTINGS = "elobatch.toml"
DECISIONS = "decisions.csv"
EVENTS = "events"
#: The name of the list that every book has.
MAIN = "main"


def is_event_path(path: str) -> bool:
    return path.startswith(f"{EVENTS}/")


def short_event_path(path: str) -> str:
    """The path as people give it, from within the folder of events."""
    return path.removeprefix(f"{EVENTS}/")


def fits(pattern: str, file: str) -> bool:
    """Whether a name or pattern under `[files]` means this file, which is a path within the book."""
    pattern = unicodedata.normalize("NFC", pattern).replace("\\", "/")
    pattern = pattern.replace("[", "[[]")  # a bracket is part of the name, and no wildcard
    if fnmatchcase(file, f"events/{pattern}"):
        return True
    return pattern.lower().startswith((f"{EVENTS}/", "ratings.")) and fnmatchcase(file, pattern)
