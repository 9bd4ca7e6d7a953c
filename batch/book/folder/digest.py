"""The digest of files, blocks and records. It is part of the stored format."""

import hashlib

import numpy as np


def _as_bytes(part: object) -> bytes:
    if isinstance(part, bytes):
        return part
    if isinstance(part, np.ndarray):
        holds_text = part.dtype.kind in "OU"
        if not holds_text:
            return part.tobytes()
        part = "\0".join(map(str, part.tolist()))
    text = part if isinstance(part, str) else repr(part)
    return text.encode("utf-8", "replace")


def digest(*parts: object) -> str:
    """32 hex digits that stand for the parts: bytes, arrays, or anything whose repr says all about it."""
    checksum = hashlib.sha256()
    for part in parts:
        data = _as_bytes(part)
        # The length keeps ("ab", "c") apart from ("a", "bc").
        checksum.update(len(data).to_bytes(8, "big"))
        checksum.update(data)
    return checksum.hexdigest()[:32]
