"""The digest of files, blocks and records. It is part of the stored format."""

import hashlib

import numpy as np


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
