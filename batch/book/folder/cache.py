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
    "batch.model.tables": ("Tables", "Source", "Event", "Entries", "Games"),
    "batch.model.findings": ("Finding", "Place"),
    "batch.model.rating_list": ("RatingList", "Identities"),
    "batch.model.players": ("RatingState", "PoolEvent"),
    "batch.book.replay.checkpoints": ("State",),
    "batch.model.remedies": ("Option", "Proposal"),
    "numpy": ("ndarray", "dtype"),
    "numpy._core.multiarray": ("_reconstruct", "scalar"),
    "numpy._core.numeric": ("_frombuffer",),
}


class _Loader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if name not in _RECORDS.get(module, ()):
            raise pickle.UnpicklingError(f"{module}.{name}")
        return super().find_class(module, name)


@cache
def code_digest() -> str:
    """Another version of the code may read or rate differently, so it starts afresh."""
    sources = sorted(Path(batch.__file__).parent.rglob("*.py"))
    return digest(np.__version__, *(path.read_bytes() for path in sources))


class Cache:
    def __init__(self, book_folder: Path, kind: str) -> None:
        self.folder = book_folder / "reports" / ".cache" / kind

    def get(self, key: str) -> Any:
        with suppress(Exception):
            data = (self.folder / key).read_bytes()
            if data[:32].decode() == digest(key, data[32:]):
                return _Loader(io.BytesIO(data[32:])).load()
        return None

    def put(self, key: str, value: object) -> None:
        data, draft = pickle.dumps(value, 5), self.folder / f"{key}.{os.getpid()}"
        with suppress(OSError):
            self.folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(digest(key, data).encode() + data)
            draft.replace(self.folder / key)

    def keep_only(self, keys: Collection[str]) -> None:
        with suppress(OSError):
            for path in [path for path in self.folder.iterdir() if path.name not in keys]:
                path.unlink()
