"""The files that a form brings, and what was pasted into it."""

from collections.abc import Callable
from functools import wraps
from pathlib import PureWindowsPath
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from pathvalidate import sanitize_filename

from batch.model.findings import OptionError, quoted

MOST_UPLOAD_BYTES = 100 * 10**6
MOST_FILES = 5000
TOO_LARGE = (
    f"The desk takes up to {MOST_UPLOAD_BYTES // 10**6} MB and {MOST_FILES:,} files at a time. "
    "Give fewer at a time."
)
#: Windows allows a whole path only 260 characters.
_LONGEST_STEM = 100
_LONGEST_SUFFIX = 10


def plain_name(sent: str) -> str:
    """A file's name with no folder in it, that every system allows, and that is not hidden."""
    path = PureWindowsPath(sent)
    name = path.stem.lstrip(". ")[:_LONGEST_STEM] + path.suffix[:_LONGEST_SUFFIX]
    return str(sanitize_filename(name)).lstrip(". ") or "file"


def _sent_files() -> dict[str, bytes]:
    sent = [(file.filename, file.read()) for file in request.files.getlist("files") if file.filename]
    pasted = request.form.get("pasted", "")
    if pasted.strip():
        # The readers take an event's date from its file's name.
        title = request.form.get("title", "").strip().replace("/", "-") or "Pasted games"
        sent.append((f"{request.form.get('day', '')} {title}.txt", pasted.encode("utf-8", "replace")))
    files: dict[str, bytes] = {}
    for sent_name, data in sent:
        name = plain_name(sent_name)
        if files.setdefault(name, data) != data:
            raise OptionError(f"Two of the files are named {quoted(name)}. Give them one at a time.")
    return files


def with_uploads(view: Callable[..., ResponseReturnValue]) -> Callable[..., ResponseReturnValue]:
    """Give the view the form's `files` by their names. They are closed before a slow job is done."""

    @wraps(view)
    def answer(**arguments: Any) -> ResponseReturnValue:
        files = _sent_files()
        if not files:
            raise OptionError("There was nothing to add. Choose a file first.")
        return view(files=files, **arguments)

    return answer
