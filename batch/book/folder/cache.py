"""What a book remembers between runs. It can be deleted, damaged or unwritable without changing a result."""

import io
import os
import pickle
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

import batch
from batch.book.folder.digest import digest

# A book may come from someone else, so loading can build nothing but arrays and these plain records.
_RECORDS = {
    "batch.model.tables": ("Tables", "Source", "Event", "Entries", "Games", "Doubt", "Scoring"),
    "batch.model.findings": ("Finding", "Place"),
    "batch.model.rating_list": ("RatingList", "Identities", "ListCells"),
    "batch.model.players": ("RatingState", "PoolEvent"),
    "batch.pipeline.one_period": ("State",),
    "batch.model.decision": ("Decision",),
    "batch.model.answers": ("Option", "Answer", "Rewrite"),
    "batch.model.results": ("Status",),
    "numpy": ("ndarray", "dtype"),
    "numpy._core.multiarray": ("_reconstruct", "scalar"),
    "numpy._core.numeric": ("_frombuffer",),
}
#: Each file starts with a digest of its key and its value.
_CHECK_LENGTH = len(digest())


class _Loader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if name not in _RECORDS.get(module, ()):
            raise pickle.UnpicklingError(f"{module}.{name}")
        return super().find_class(module, name)


@cache
def code_digest() -> str:
    """A digest of the whole package. Other code may read or rate differently, so it starts afresh."""
    sources = sorted(Path(batch.__file__).parent.rglob("*.py"))
    return digest(np.__version__, *(path.read_bytes() for path in sources))


class Cache:
    """Values of one kind, each in a file named by its key. A read-only cache changes nothing on disk."""

    def __init__(self, book_folder: Path, kind: str, read_only: bool = False) -> None:
        self.folder = book_folder / "reports" / ".cache" / kind
        self.read_only = read_only

    def get(self, key: str) -> Any:
        """The stored value, or None if it is missing or damaged."""
        with suppress(Exception):
            stored = (self.folder / key).read_bytes()
            check = stored[:_CHECK_LENGTH].decode()
            data = stored[_CHECK_LENGTH:]
            if check == digest(key, data):
                return _Loader(io.BytesIO(data)).load()
        return None

    def put(self, key: str, value: object) -> None:
        """Store the value, if the folder can be written."""
        if self.read_only:
            return
        data = pickle.dumps(value, protocol=5)
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            draft = self.folder / f"{key}.{os.getpid()}"
            draft.write_bytes(digest(key, data).encode() + data)
            draft.replace(self.folder / key)

    def keep_only(self, keys: Collection[str]) -> None:
        """Delete the values of all other keys."""
        if self.read_only:
            return
        with suppress(OSError):
            for path in list(self.folder.iterdir()):
                if path.name not in keys:
                    path.unlink()
