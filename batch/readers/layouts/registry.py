"""Every layout of an event's file. A new layout is its module and one row here.

Functions are given as "module:function" and imported when called, so that the help can list the layouts
without loading NumPy.
"""

from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from batch.model.tables import Tables
    from batch.readers.cells.sheet import Content, Sheet


@cache
def _function(name: str) -> Any:
    """A name that starts with a dot is of a module beside this one."""
    return resolve_name(f"{__package__}{name}" if name.startswith(".") else name)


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

    def read(self, text: str, file: str, hints: object) -> "Content":
        content: Content = _function(self.reader)(text, file, hints)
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


#: Tried in this order. Text that none recognises is a table, printed in columns or parted by separators.
TEXT_LAYOUTS = [
    TextLayout("json", ".recognise:is_json", ".programs.read:json_sheets", holds_any_table=True),
    TextLayout("mhtml", ".recognise:is_web_archive", ".pages.read:web_archive_sheets", holds_any_table=True),
    TextLayout("html", ".recognise:is_html", ".pages.read:html_sheets", holds_any_table=True),
    TextLayout("trf", ".trf:is_trf", ".trf:read_trf"),
    TextLayout("pgn", ".pgn:is_pgn", ".pgn:pgn_sheets", "ymd"),
    TextLayout("markdown", ".recognise:is_markdown", ".pages.read:markdown_sheets", holds_any_table=True),
]

#: Tried in this order. `evidence.best_reading` chooses among their readings.
SHEET_LAYOUTS = [
    SheetLayout(("matches", "games"), ".side_by_side:read_side_by_side"),
    SheetLayout(("matches",), ".matches.read:read_matches"),
    SheetLayout(("games", "both-sides", "pgn"), ".game_list.read:read_game_list"),
    SheetLayout(("rounds", "grid"), ".crosstable.read:read_crosstables"),
    SheetLayout(("rounds", "grid"), ".search.read:search", proves=True),
    SheetLayout(("lines",), ".typed.read:read_typed"),
    SheetLayout(("games", "both-sides"), ".game_list.no_header:read_bare_list"),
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
