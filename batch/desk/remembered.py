"""What outlasts the desk, in the user's own settings folder: her books, and the address of a running desk.

The desk works without these, so a folder that cannot be written stops nothing.
"""

import json
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_config_path

from batch.model.findings import InputError
from batch.writers.atomic import of_bytes, remove_files, write_together

MOST_BOOKS = 20
_BOOKS = "books.json"
_ADDRESS = "desk-address.txt"


def _folder() -> Path:
    """Only its owner may look into it, since the address holds the key."""
    folder = Path(os.environ.get("ELOBATCH_SETTINGS") or user_config_path("elobatch", appauthor=False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def books() -> list[Path]:
    """The folders of the books that were opened, the latest first. A damaged list counts as empty."""
    with suppress(OSError, ValueError, TypeError):
        return [Path(text) for text in json.loads((_folder() / _BOOKS).read_text("utf-8"))]
    return []


def remember(book: Path) -> None:
    latest = list(dict.fromkeys([book, *books()]))[:MOST_BOOKS]
    with suppress(OSError, InputError):
        write_together(_folder(), {_BOOKS: of_bytes(json.dumps(list(map(str, latest)), indent=1).encode())})


def _lock() -> FileLock:
    return FileLock(_folder() / "desk.lock", timeout=0)


def running_address() -> str | None:
    """That of the desk that is running. The system frees its lock however it ends."""
    with suppress(OSError):
        try:
            with _lock():
                return None
        except Timeout:
            return (_folder() / _ADDRESS).read_text("utf-8")
    return None


@contextmanager
def announced(address: str) -> Iterator[None]:
    """Let a later start find this desk, unless another has started in the same moment."""
    with ExitStack() as held:
        with suppress(OSError, InputError):
            held.enter_context(_lock())
            write_together(_folder(), {_ADDRESS: of_bytes(address.encode())})
            held.callback(remove_files, [_folder() / _ADDRESS])
        yield
