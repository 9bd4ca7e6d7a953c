"""Every layout of an event's file. A new layout is its module and one row here.

Functions are given as "module:function" and imported when called, so that the help can list the layouts
without loading NumPy.
"""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from batch.model.tables import Tables
    from batch.readers.cells.sheet import Sheet

_function = cache(resolve_name)


class TextLayout(NamedTuple):
    """A kind of text file with a grammar of its own."""

    #: The name by which the user can ask for it.
    name: str
    #: Takes the text, and says whether it is of this kind.
    recogniser: str
    #: Takes the text, the file's name and the hints. Returns tables, or sheets for the sheet layouts to read.
    reader: str
    #: The order of its sheets' dates, if the format lays that down.
    date_order: str | None = None
    #: Its sheets may be in any of the sheet layouts.
    holds_any_table: bool = False

    def recognises(self, text: str) -> bool:
        return bool(_function(self.recogniser)(text))

    def read(self, text: str, file: str, hints: object) -> "Tables | list[Sheet]":
        content: Tables | list[Sheet] = _function(self.reader)(text, file, hints)
        return content


class SheetLayout(NamedTuple):
    """A way to set out games in cells, whether they come from a workbook, a text file or a DataFrame."""

    #: The names by which the user can ask for it.
    names: tuple[str, ...]
    #: Takes the sheet and the hints. It is the recogniser too: it returns None for a sheet of another kind.
    reader: str
    #: It proves its reading, and so may take a sheet from an earlier layout that leaves doubts.
    proves: bool = False

    def read(self, sheet: "Sheet", hints: object) -> "Tables | None":
        tables: Tables | None = _function(self.reader)(sheet, hints)
        return tables


_HERE = "batch.readers.layouts"

#: Tried in this order. Text that none recognises is a table, printed in columns or parted by separators.
TEXT_LAYOUTS = [
    TextLayout(
        "json", f"{_HERE}.recognise:is_json", f"{_HERE}.programs.read:json_sheets", holds_any_table=True
    ),
    TextLayout(
        "mhtml",
        f"{_HERE}.recognise:is_web_archive",
        f"{_HERE}.pages.read:web_archive_sheets",
        holds_any_table=True,
    ),
    TextLayout("html", f"{_HERE}.recognise:is_html", f"{_HERE}.pages.read:html_sheets", holds_any_table=True),
    TextLayout("trf", f"{_HERE}.trf:is_trf", f"{_HERE}.trf:read_trf"),
    TextLayout("pgn", f"{_HERE}.pgn:is_pgn", f"{_HERE}.pgn:pgn_sheets", "ymd"),
    TextLayout(
        "markdown",
        f"{_HERE}.recognise:is_markdown",
        f"{_HERE}.pages.read:markdown_sheets",
        holds_any_table=True,
    ),
]

#: Tried in this order. `evidence.best_reading` chooses among their readings.
SHEET_LAYOUTS = [
    SheetLayout(("matches", "games"), f"{_HERE}.side_by_side:read_side_by_side"),
    SheetLayout(("matches",), f"{_HERE}.matches.read:read_matches"),
    SheetLayout(("games", "both-sides", "pgn"), f"{_HERE}.game_list.read:read_game_list"),
    SheetLayout(("rounds", "grid"), f"{_HERE}.crosstable.read:read_crosstables"),
    SheetLayout(("rounds", "grid"), f"{_HERE}.search.read:search", proves=True),
    SheetLayout(("lines",), f"{_HERE}.typed.read:read_typed"),
    SheetLayout(("games", "both-sides"), f"{_HERE}.game_list.no_header:read_bare_list"),
]


def layout_names() -> tuple[str, ...]:
    """The layouts that the user can ask for."""
    of_text = [layout.name for layout in TEXT_LAYOUTS]
    of_sheets = [name for layout in SHEET_LAYOUTS for name in layout.names if name not in of_text]
    return tuple(dict.fromkeys(of_sheets + of_text))


def text_layout(text: str, name: str | None) -> TextLayout | None:
    """The text layout of that name, or else the first that recognises the text.

    Where the name is a sheet layout's, the text may still be a page that holds such sheets.
    """
    if named := next((layout for layout in TEXT_LAYOUTS if layout.name == name), None):
        return named
    layouts = (layout for layout in TEXT_LAYOUTS if not name or layout.holds_any_table)
    return next((layout for layout in layouts if layout.recognises(text)), None)


def sheet_layouts(name: str | None) -> list[SheetLayout]:
    """The sheet layouts of that name, or with no name all of them."""
    return [layout for layout in SHEET_LAYOUTS if name is None or name in layout.names]
