"""Every layout of an event's file. A new layout is its module and one row here.

Functions are given as "module:function" and imported when called, so that --help can list the layouts
without loading NumPy.
"""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from batch.model.tables import Tables
    from batch.readers.cells.sheet import Sheet


class TextLayout(NamedTuple):
    """A kind of text file with a grammar of its own."""

    #: Its name for --layout.
    name: str
    #: Takes the text, and says whether it is of this kind.
    recogniser: str
    #: Takes the text, the file's name and the hints. Returns tables, or sheets for the sheet layouts to read.
    reader: str
    #: The order of its sheets' dates, if the format lays that down.
    date_order: str | None = None

    def recognises(self, text: str) -> bool:
        return bool(resolve_name(self.recogniser)(text))

    def read(self, text: str, file: str, hints: object) -> "Tables | list[Sheet]":
        content: Tables | list[Sheet] = resolve_name(self.reader)(text, file, hints)
        return content


class SheetLayout(NamedTuple):
    """A way to set out games in cells, whether they come from a workbook, a text file or a DataFrame."""

    #: The values of --layout that it serves.
    names: tuple[str, ...]
    #: Takes the sheet and the hints. It is the recogniser too: it returns None for a sheet of another kind.
    reader: str

    def read(self, sheet: "Sheet", hints: object) -> "Tables | None":
        tables: Tables | None = resolve_name(self.reader)(sheet, hints)
        return tables


#: Tried in this order. Text that none recognises is a table, printed in columns or parted by separators.
TEXT_LAYOUTS = [
    TextLayout("trf", "batch.readers.layouts.trf:is_trf", "batch.readers.layouts.trf:read_trf"),
    TextLayout("pgn", "batch.readers.layouts.pgn:is_pgn", "batch.readers.layouts.pgn:pgn_sheets", "ymd"),
]

#: Tried in this order.
SHEET_LAYOUTS = [
    SheetLayout(("games", "both-sides", "pgn"), "batch.readers.layouts.game_list.read:read_game_list"),
    SheetLayout(("rounds", "grid"), "batch.readers.layouts.crosstable.read:read_crosstables"),
    SheetLayout(("games", "both-sides"), "batch.readers.layouts.game_list.read:read_bare_list"),
]


def layout_names() -> tuple[str, ...]:
    """The values of --layout."""
    of_text = [layout.name for layout in TEXT_LAYOUTS]
    of_sheets = [name for layout in SHEET_LAYOUTS for name in layout.names if name not in of_text]
    return tuple(dict.fromkeys(of_sheets + of_text))


def text_layout(text: str, name: str | None) -> TextLayout | None:
    """The text layout that --layout names, or without that option the first that recognises the text."""
    if name:
        return next((layout for layout in TEXT_LAYOUTS if layout.name == name), None)
    return next((layout for layout in TEXT_LAYOUTS if layout.recognises(text)), None)


def sheet_layouts(name: str | None) -> list[SheetLayout]:
    """The sheet layouts that --layout names, or without that option all of them."""
    return [layout for layout in SHEET_LAYOUTS if name is None or name in layout.names]
