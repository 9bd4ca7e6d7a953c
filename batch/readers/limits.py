"""The limits on input, and the refusals that name them."""

from collections.abc import Iterable
from pathlib import Path

from batch.model.findings import InputError, Place, refusal

MOST_BYTES, MOST_COLUMNS, MOST_GAMES = 2 * 10**9, 2000, 50_000_000
#: "a,b,1" and a line end.
SHORTEST_GAME = 6


def too_large(place: Place) -> InputError:
    return refusal(
        "limit", place, "It is over the limit of 2 GB a file, unpacked.", "Split it into smaller files."
    )


def too_wide(place: Place) -> InputError:
    message = f"It is over the limit of {MOST_COLUMNS:,} columns that are not blank."
    return refusal("limit", place, message, "Delete the columns that are not part of the table.")


def too_many_games(place: Place) -> InputError:
    message = f"With it the run is over the limit of 50 million games ({MOST_GAMES:,})."
    return refusal("limit", place, message, "Rate a shorter period at a time.")


def check_line_count(paths: Iterable[Path]) -> None:
    """Refuse too many games before they fill the memory, by counting the lines of large tables."""
    sizes = {path: path.stat().st_size for path in paths if path.suffix.lower() in (".csv", ".tsv", ".txt")}
    tables = [path for path, size in sizes.items() if size <= MOST_BYTES]
    if sum(sizes[path] for path in tables) < MOST_GAMES * SHORTEST_GAME:
        return
    games = 0
    for path in tables:
        games -= 1  # the header
        with path.open("rb") as file:
            while chunk := file.read(1 << 22):
                games += chunk.count(b"\n") or chunk.count(b"\r")
                if games > MOST_GAMES:
                    raise too_many_games(Place(path.as_posix()))
