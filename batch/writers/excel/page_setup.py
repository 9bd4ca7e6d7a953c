"""How a sheet prints."""

from typing import Any

from openpyxl.worksheet.properties import PageSetupProperties

from batch.model.days import iso
from batch.report.report import About
from batch.writers.excel.style import UNSAFE

#: In characters.
_WIDEST_PORTRAIT_PAGE = 130
# Excel allows 255 characters in a page's header, and as many in its footer.
_LONGEST_HEADER = 120
_LONGEST_FOOTER = 200


def _margin_text(text: str, longest: int) -> str:
    """Text for a header or a footer, where & starts a code."""
    return UNSAFE.sub(" ", text).replace("&", "&&")[:longest].rstrip("&")


def _fit_to_page(sheet: Any, about: About) -> None:
    """Print one page wide, with the disclaimer and the page's number at the foot."""
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_margins.left = sheet.page_margins.right = 0.5
    sheet.oddFooter.left.text = _margin_text(about.disclaimer, _LONGEST_FOOTER)
    sheet.oddFooter.right.text = "Page &P of &N"
    sheet.oddFooter.left.size = sheet.oddFooter.right.size = 8


def set_page(sheet: Any, about: About, width: int) -> None:
    """Print a table with its header row and the run's title on every page."""
    _fit_to_page(sheet, about)
    sheet.page_setup.orientation = "landscape" if width > _WIDEST_PORTRAIT_PAGE else "portrait"
    sheet.print_title_rows = "1:1"
    # The space keeps a title's first digits from being read as part of the font size.
    sheet.oddHeader.left.text = " " + _margin_text(about.title, _LONGEST_HEADER)
    sheet.oddHeader.left.size = 13
    sheet.oddHeader.right.text = f"&A {iso(about.day)}"


def set_notice_page(sheet: Any, about: About, header_row: int) -> None:
    """Print a notice upright, with all from its title to its header row on every page."""
    _fit_to_page(sheet, about)
    sheet.page_setup.orientation = "portrait"
    sheet.page_margins.top = 0.6
    sheet.print_title_rows = f"1:{header_row}"
    sheet.print_options.horizontalCentered = True
