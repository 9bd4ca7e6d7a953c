"""Sheets of cells saved as xlsx, xls and ods. A cell is text, a number, a date or an error such as #N/A."""

import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import xlwt

ERRORS = {"#N/A": "#N/A!", "#DIV/0!": "#DIV/0!", "#REF!": "#REF!"}


def _saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def xlsx(sheets, **stray):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
        for address, cell in stray.items():
            sheet[address] = cell
    return _saved(book)


def xls(sheets):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="D-MMM")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell in ERRORS:
                    sheet.row(row).set_cell_error(column, ERRORS[cell])
                elif isinstance(cell, date):
                    sheet.write(row, column, cell, as_date)
                elif cell != "":
                    sheet.write(row, column, cell)
    return _saved(book)


def _ods_cell(cell):
    if cell == "":
        return "<table:table-cell/>"
    if cell in ERRORS:
        kind = 'office:value-type="string" calcext:value-type="error" table:formula="of:=NA()"'
    elif isinstance(cell, date):
        kind = f'office:value-type="date" office:date-value="{cell}"'
    elif isinstance(cell, str):
        kind = 'office:value-type="string"'
    else:
        kind = f'office:value-type="float" office:value="{cell}"'
    return f"<table:table-cell {kind}><text:p>{escape(str(cell))}</text:p></table:table-cell>"


def ods(sheets, after="", manifest="<manifest/>"):
    """`after` is XML that follows the rows of each sheet."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext")
    )
    tables = "".join(
        f"<table:table table:name={quoteattr(name)}>"
        + "".join(f"<table:table-row>{''.join(map(_ods_cell, row))}</table:table-row>" for row in rows)
        + f"{after}</table:table>"
        for name, rows in sheets.items()
    )
    content = (
        f"<office:document-content {spaces}><office:body>{tables}</office:body></office:document-content>"
    )
    parts = {"content.xml": content, "META-INF/manifest.xml": manifest}
    return zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet", **parts)


SAVERS = {"xlsx": xlsx, "xls": xls, "ods": ods}
