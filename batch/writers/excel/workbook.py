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
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from batch.model.days import iso
from batch.report.frames import findings_frame
from batch.report.report import About, Report
from batch.writers.csv_json import column_texts
from batch.writers.excel import style
from batch.writers.formats import Contents, TooLong

#: Excel's own limit, less the header.
MOST_ROWS = 1_048_575
#: Past this, the Games sheet takes minutes to write and to open.
MOST_GAME_ROWS = 50_000

_OUR_TEXT = "Name id fide_id name aliases event white black white_id black_id file sheet".split()
#: The columns of the Games sheet that fit on a page. They come first, and only they are printed.
_PRINTED = (
    "event date round white white_rating black black_rating result white_change black_change reason".split()
)
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,10}|-?(0|[1-9][0-9]{0,6})\.[0-9]{0,3}[1-9]")
_NO_TIME = datetime(2000, 1, 1)


def _safe(text: str) -> str:
    """Excel's own escape, for control characters and for text that looks like that escape."""
    return style.UNSAFE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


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


class _Column:
    """A write-only sheet writes each row at once, so a few styled cells serve a whole column."""

    def __init__(self, sheet: Any, name: str, column: "pd.Series[Any]", own: bool, about: About) -> None:
        as_typed = own and column.dtype.kind not in "iufM"
        values = _values(name, column, own)
        self.name, self.values, self.width = name, values, style.column_width(name, values)
        is_text = any(isinstance(value, str) for value in values[:200])
        self.header, self._text, self._number, self._date = (WriteOnlyCell(sheet) for _ in range(4))
        self.header.value = _safe(name)
        self.header.data_type = "s"
        style.style_header(self.header, is_text)
        style.style_body(self._text, "left", "@" if name in _OUR_TEXT else "General", name in style.WRAPPED)
        shown_as = "General" if as_typed else style.number_format(name, values, about.decimals)
        is_main = name == ("rating" if sheet.title == "Ratings" else "new_rating")
        style.style_body(self._number, "left" if is_text else "right", shown_as, bold=is_main)
        style.style_body(self._date, "center", "yyyy-mm-dd")

    def cell(self, value: Any) -> Any:
        is_text = isinstance(value, str)
        cell = self._text if is_text else self._date if isinstance(value, date) else self._number
        cell.value = value
        if is_text:
            cell.data_type = "s"  # or openpyxl would take =1+1 for a formula
        return cell


def _add_sheet(workbook: Workbook, title: str, frame: pd.DataFrame, about: About) -> None:
    sheet: Any = workbook.create_sheet(title)
    own, last_row = title in ("Ratings", "Players"), len(frame) + 1
    columns = [_Column(sheet, str(name), each, own, about) for name, each in frame.items()]
    letters = [get_column_letter(at + 1) for at in range(len(columns))]
    for letter, column in zip(letters, columns, strict=True):
        sheet.column_dimensions[letter].width = column.width
        style.colour_changes(sheet, column.name, f"{letter}2:{letter}{last_row + 1}")
    wrapped = [column for column in columns if column.name in style.WRAPPED]
    for at in range(min(len(frame), 2000)) if wrapped else ():
        texts = [(str(column.values[at]), column.width) for column in wrapped]
        sheet.row_dimensions[at + 2].height = style.row_height(texts)
    sheet.freeze_panes = "A2"
    if len(frame) and title != "Run":
        sheet.auto_filter.ref = f"A1:{letters[-1]}{last_row}"
    printed = columns[: len(_PRINTED)] if title == "Games" else columns
    if len(printed) < len(columns):
        sheet.print_area = f"A1:{letters[len(printed) - 1]}{last_row}"
    style.set_page(sheet, about, sum(column.width for column in printed))
    sheet.append([column.header for column in columns])
    for record in zip(*(column.values for column in columns), strict=True):
        sheet.append([column.cell(value) for column, value in zip(columns, record, strict=True)])


def too_long(report: Report) -> list[TooLong]:
    """The tables that are left to their CSV files."""
    is_too_long = {
        "Ratings": len(report.ratings) > MOST_ROWS,
        "Changes": len(report.changes) > MOST_ROWS,
        "Games": report.about.games > MOST_GAME_ROWS,
    }
    return [TooLong(table, "sheet") for table in is_too_long if is_too_long[table]]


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
    workbook.properties.creator, workbook.properties.title = (
        "elobatch",
        style.UNSAFE.sub(" ", about.title[:200]),
    )
    for title, frame in sheets.items():
        _add_sheet(workbook, title, frame, about)
    workbook.properties.created = workbook.properties.modified = _NO_TIME
    with _TimelessZip(file, "w", ZIP_DEFLATED) as archive:
        ExcelWriter(workbook, archive).write_data()


def write_workbook(contents: Contents, file: BinaryIO) -> None:
    report = contents.report
    elsewhere = {long.table: long.csv_file for long in too_long(report)}
    sheets = {
        title: pd.DataFrame(
            {"message": [f"This table is too long for a sheet. It is in {elsewhere[title]}."]}
        )
        if title in elsewhere
        else getattr(report, title.lower())
        for title in ("Ratings", "Changes", "Games")
    }
    if "Games" not in elsewhere:
        sheets["Games"] = report.games[list(dict.fromkeys([*_PRINTED, *report.games.columns]))]
    write_sheets(
        sheets | {"Findings": findings_frame(report.findings[:MOST_GAME_ROWS]), "Run": _facts(report)},
        report.about,
        file,
    )
