"""Looking into JSON of which any part may be missing, or of another type than it should be."""

from typing import Any

Record = dict[str, Any]


def records(value: object) -> list[Record]:
    """The objects in a list. A lone object counts as a list of one."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, dict)]


def keyed_records(value: object) -> dict[str, Record]:
    """The objects in an object, by their keys."""
    items = value.items() if isinstance(value, dict) else ()
    return {key: item for key, item in items if isinstance(item, dict)}


def text(record: Record, key: str) -> str:
    """The field as text. It is blank if it is missing, or is itself a list or an object."""
    value = record.get(key)
    if value is None or isinstance(value, list | dict):
        return ""
    # JSON can spell half of a surrogate pair, which could not be written to any file.
    return str(value).encode("utf-8", "replace").decode().strip()
