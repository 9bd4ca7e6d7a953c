"""The limits on input, and the refusals that name them."""

from collections.abc import Iterable
from pathlib import Path

from batch.model.findings import InputError, Place, refusal

# Past these, a run would not fit in the memory of an ordinary computer.
MOST_BYTES = 2 * 10**9
MOST_COLUMNS = 2000
MOST_GAMES = 50_000_000
#: Levels of a web page's elements, or of JSON's lists and objects. Real files have a few dozen.
MOST_NESTING = 500
#: A PDF is read far more slowly than a table. Its drawing is the instructions that put text on its pages.
MOST_PDF_BYTES = 100 * 10**6
MOST_PDF_DRAWING = 10 * 10**6
MOST_PDF_PAGES = 200
MOST_LETTERS_ON_A_PAGE = 30_000

_SHORTEST_GAME = len("a,b,1\n")
_TABLE_SUFFIXES = (".csv", ".tsv", ".txt")
_CHUNK_BYTES = 1 << 22


def too_large(place: Place) -> InputError:
    message = "It is over the limit of 2 GB a file, unpacked."
    return refusal("limit", place, message, "Split it into smaller files.")


def too_large_a_pdf(place: Place) -> InputError:
    message = (
        f"It is over a limit for a PDF: {MOST_PDF_PAGES} pages, {MOST_LETTERS_ON_A_PAGE:,} letters on each, "
        f"{MOST_PDF_BYTES // 10**6} MB unpacked, and {MOST_PDF_DRAWING // 10**6} MB of text and lines."
    )
    return refusal("limit", place, message, "Print only the table's pages, or ask for it as Excel or CSV.")


def too_wide(place: Place) -> InputError:
    message = f"It is over the limit of {MOST_COLUMNS:,} columns that are not blank."
    return refusal("limit", place, message, "Delete the columns that are not part of the table.")


def too_deep(place: Place) -> InputError:
    message = f"It is over the limit of {MOST_NESTING} levels of nesting."
    return refusal("limit", place, message, "Copy its table of results into a spreadsheet, and give that.")


def too_many_games(place: Place) -> InputError:
    message = f"With it the run is over the limit of 50 million games ({MOST_GAMES:,})."
    return refusal("limit", place, message, "Rate a shorter period at a time.")


def check_line_count(paths: Iterable[Path]) -> None:
    """Refuse too many games before they fill the memory, by counting the lines of large tables."""
    sizes = {path: path.stat().st_size for path in paths if path.suffix.lower() in _TABLE_SUFFIXES}
    tables = [path for path, size in sizes.items() if size <= MOST_BYTES]
    if sum(sizes[path] for path in tables) < MOST_GAMES * _SHORTEST_GAME:
        return
    games = 0
    for path in tables:
        games -= 1  # the header
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                games += chunk.count(b"\n") or chunk.count(b"\r")
                if games > MOST_GAMES:
                    raise too_many_games(Place(path.as_posix()))
