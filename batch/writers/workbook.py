"""ratings.xlsx: real numbers and dates, a frozen header with filters, fitted widths, and ready to print."""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Any, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import numpy as np
import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.writer.excel import ExcelWriter

from batch.days import iso
from batch.views import About, Report
from batch.views.frames import findings_frame
from batch.writers.text_tables import column_texts

#: Excel's own limit, less the header.
MOST_ROWS = 1_048_575
#: Past this, the Games sheet takes minutes to write and to open.
MOST_GAME_ROWS = 50_000

_SIGNED = "[Color10]+{0};[Red]-{0};{0}"
_FORMATS = {
    "change": _SIGNED.format("0.0"),
    "correction": _SIGNED.format("0.0"),
    "expected": "0.00",
    "score": "0.0",
    "bonus": "0.00",
    "rd": "0.0",
    "volatility": "0.0000",
}
_RATINGS = ("rating", "old_rating", "new_rating", "peak")
_OUR_TEXT = (
    "Name",
    "id",
    "fide_id",
    "name",
    "aliases",
    "event",
    "white",
    "black",
    "white_id",
    "black_id",
    "file",
    "sheet",
)
_WRAPPED = {"message": 70, "remedy": 45, "value": 90}
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|-?(0|[1-9][0-9]{0,6})\.[0-9]{0,3}[1-9]")
_NO_TIME = datetime(2000, 1, 1)
_RULED = Border(bottom=Side("hair", color="B0B0B0"))


def _safe(text: str) -> str:
    """Excel's own escape, for control characters and for text that looks like that escape."""
    return _UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _own_value(text: str) -> Any:
    """A user's cell becomes a number or a date only where that reads back as the same text."""
    if _PLAIN_NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    if re.fullmatch(r"(19|20)[0-9]{2}-[0-9]{2}-[0-9]{2}", text) and text > "1900-03":
        with suppress(ValueError):
            return date.fromisoformat(text)
    return _safe(text) or None


def _values(name: str, column: "pd.Series[Any]", own: bool) -> list[Any]:
    if column.dtype.kind in "iuf":
        return [None if value != value else value for value in np.round(column.to_numpy(float), 6).tolist()]
    texts = column_texts(column)
    convert = (
        _own_value
        if column.dtype.kind == "M" or (own and name not in _OUR_TEXT)
        else lambda text: _safe(text) or None
    )
    known = {text: convert(text) for text in set(texts)}
    return [known[text] for text in texts]


def _number_format(name: str, values: list[Any], about: About) -> str:
    kind = name.removeprefix("white_").removeprefix("black_")
    whole = all(
        value is None or not isinstance(value, float) or value.is_integer() for value in values[:2000]
    )
    if kind in _RATINGS or kind == "k":
        return "0" if whole else "0." + "0" * (about.decimals or 1)
    return _FORMATS.get(kind, "General")


def _width(name: str, values: list[Any]) -> int:
    sample = values[:: len(values) // 5000 + 1]
    widest = max(
        (
            len(value)
            if isinstance(value, str)
            else 10
            if isinstance(value, date)
            else len(f"{value:.0f}") + 3
            for value in sample
            if value is not None
        ),
        default=0,
    )
    # The filter's button takes room in the header.
    return min(max(widest + 2, len(name) + 4), _WRAPPED.get(name, 45))


def _set_page(sheet: Any, about: About, width: int) -> None:
    sheet.page_setup.orientation = "landscape" if width > 100 else "portrait"
    sheet.page_setup.fitToHeight, sheet.print_title_rows = 0, "1:1"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_margins.left = sheet.page_margins.right = 0.5
    title, footer = (
        _UNSAFE.sub(" ", text).replace("&", "&&") for text in (about.title[:90], about.disclaimer[:180])
    )
    # The space keeps a title's first digits from being read as part of the font size.
    sheet.oddHeader.left.text, sheet.oddHeader.left.size = f" {title}", 13
    sheet.oddHeader.right.text = f"&A {iso(about.day)}"
    sheet.oddFooter.left.text, sheet.oddFooter.left.size = footer, 8
    sheet.oddFooter.right.text, sheet.oddFooter.right.size = "Page &P of &N", 8


def _add_sheet(workbook: Workbook, title: str, frame: pd.DataFrame, about: About) -> None:
    sheet: Any = workbook.create_sheet(title)
    names = list(map(str, frame.columns))
    columns = [
        _values(str(name), column, own=title in ("Ratings", "Players")) for name, column in frame.items()
    ]
    widths = [_width(name, values) for name, values in zip(names, columns, strict=True)]
    header, cells, dates = [], [], []
    for at, (name, values) in enumerate(zip(names, columns, strict=True)):
        sheet.column_dimensions[get_column_letter(at + 1)].width = widths[at]
        is_text = any(isinstance(value, str) for value in values[:200])
        top, cell, day = (WriteOnlyCell(sheet, _safe(name)) for _ in range(3))
        top.data_type, top.font, top.fill = (
            "s",
            Font(name="Calibri", size=11, bold=True, color="FFFFFF"),
            PatternFill("solid", fgColor="24425E"),
        )
        top.alignment = Alignment("left", indent=1) if is_text else Alignment("center")
        cell.border = day.border = _RULED
        cell.alignment = Alignment(
            "left" if is_text else "right", "top", wrap_text=name in _WRAPPED, indent=1
        )
        cell.number_format = "@" if is_text and name in _OUR_TEXT else _number_format(name, values, about)
        day.number_format, day.alignment = "yyyy-mm-dd", Alignment("center")
        if name == ("rating" if title == "Ratings" else "new_rating"):
            cell.font = Font(name="Calibri", size=11, bold=True)
        header.append(top)
        cells.append(cell)
        dates.append(day)
    sheet.freeze_panes = "A2"
    if len(frame) and title != "Run":
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(names))}{len(frame) + 1}"
    _set_page(sheet, about, sum(widths))
    sheet.append(header)
    # A write-only sheet writes each row at once, so one styled cell serves a whole column.
    for record in zip(*columns, strict=True):
        row = []
        for value, cell, day in zip(record, cells, dates, strict=True):
            cell = day if isinstance(value, date) else cell
            cell.value = value
            if isinstance(value, str):
                cell.data_type = "s"
            row.append(cell)
        sheet.append(row)


def too_long(report: Report) -> dict[str, str]:
    """The sheets that are left to their CSV files."""
    sizes = {"Ratings": len(report.ratings), "Changes": len(report.changes), "Games": report.about.games}
    return {
        title: f"{title.lower()}.csv"
        for title, size in sizes.items()
        if size > (MOST_GAME_ROWS if title == "Games" else MOST_ROWS)
    }


def _facts(report: Report) -> pd.DataFrame:
    about = report.about
    facts = [
        ("Title", about.title),
        ("Period", about.period),
        ("Last day", iso(about.day)),
        ("Rules", about.rules),
        ("Rated", about.summary),
    ]
    facts += [
        ("Event", f"{event} ({file})")
        for event, file in zip(report.events["event"][:5000], report.events["file"], strict=False)
    ]
    return pd.DataFrame(
        [fact for fact in [*facts, ("Note", about.disclaimer)] if fact[1]], columns=["item", "value"]
    )


class _TimelessZip(ZipFile):
    """Keeps the clock out of the file, so that the same figures give the same bytes."""

    def open(self, name: Any, mode: Any = "r", *arguments: Any, **options: Any) -> Any:
        if isinstance(name, ZipInfo) and mode == "w":
            name.date_time, name.external_attr = _NO_TIME.timetuple()[:6], 0o644 << 16
        return super().open(name, mode, *arguments, **options)


def write_sheets(sheets: dict[str, pd.DataFrame], about: About, file: BinaryIO) -> None:
    workbook = Workbook(write_only=True)
    workbook.properties.creator, workbook.properties.title = "elobatch", _UNSAFE.sub(" ", about.title[:200])
    for title, frame in sheets.items():
        _add_sheet(workbook, title, frame, about)
    workbook.properties.created = workbook.properties.modified = _NO_TIME
    with _TimelessZip(file, "w", ZIP_DEFLATED) as archive:
        ExcelWriter(workbook, archive).write_data()


def write_workbook(report: Report, file: BinaryIO) -> None:
    elsewhere = too_long(report)
    sheets = {
        title: pd.DataFrame(
            {"message": [f"This table is too long for a sheet. It is in {elsewhere[title]}."]}
        )
        if title in elsewhere
        else getattr(report, title.lower())
        for title in ("Ratings", "Changes", "Games")
    }
    write_sheets(
        sheets | {"Findings": findings_frame(report.findings[:MOST_GAME_ROWS]), "Run": _facts(report)},
        report.about,
        file,
    )
