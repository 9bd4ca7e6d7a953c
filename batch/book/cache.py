"""What a book remembers between runs. It can be deleted, damaged or unwritable without changing a result."""

import hashlib
import io
import os
import pickle
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

# A book may come from someone else, so loading can build nothing but arrays and these plain records.
_RECORDS = {
    "batch.model.tables": ("Tables", "Source", "Event", "Entries", "Games"),
    "batch.model.findings": ("Finding", "Place"),
    "batch.model.rating_list": ("Roster", "People"),
    "batch.rules.system": ("Players", "PoolEvent"),
    "batch.book.state": ("State",),
    "numpy": ("ndarray", "dtype"),
    "numpy._core.multiarray": ("_reconstruct", "scalar"),
    "numpy._core.numeric": ("_frombuffer",),
}


class _Loader(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if name not in _RECORDS.get(module, ()):
            raise pickle.UnpicklingError(f"{module}.{name}")
        return super().find_class(module, name)


def digest(*parts: object) -> str:
    """Of bytes, arrays, and anything whose repr says all about it."""
    found = hashlib.sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            part = "\0".join(map(str, part.tolist())) if part.dtype.kind in "OU" else part.tobytes()
        data = (
            part
            if isinstance(part, bytes)
            else (part if isinstance(part, str) else repr(part)).encode("utf-8", "replace")
        )
        found.update(len(data).to_bytes(8, "big"))
        found.update(data)
    return found.hexdigest()[:32]


@cache
def code_digest() -> str:
    """Another version of the code may read or rate differently, so it starts afresh."""
    sources = sorted(Path(__file__).parent.parent.rglob("*.py"))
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
