"""The names that make a folder a book. Its event files are known by paths such as events/open.csv."""

SETTINGS = "elobatch.toml"
DECISIONS = "decisions.csv"
EVENTS = "events"


def is_event_path(path: str) -> bool:
    return path.startswith(f"{EVENTS}/")


def short_event_path(path: str) -> str:
    """The path as people give it, from within the folder of events."""
    return path.removeprefix(f"{EVENTS}/")
