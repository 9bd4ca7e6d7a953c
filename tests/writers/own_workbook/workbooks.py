"""A small club's workbook, with its list and its results."""

from zipfile import ZipFile

import openpyxl

#: At K 20, a win between equals is worth 10 points.
PLAYERS = [["Jo Ames", 1500], ["Al Bose", 1500], ["Di Cole", 1500]]
OCTOBER = ["2026-10-02", "Jo Ames", "Al Bose", "1-0"], ["2026-10-09", "=Ed Dunn", "Di Cole", "1-0"]
NOVEMBER = ["2026-11-06", "Di Cole", "Al Bose", "1-0"]


def workbook(*rows):
    book = openpyxl.Workbook()
    book.active.title = "Club"
    for row in rows:
        book.active.append(row)
    results = book.create_sheet("Results")
    for row in (["Date", "White", "Black", "Result"], *OCTOBER):
        results.append(row)
    results["B3"].data_type = "s"
    return book


def club_workbook(*under):
    players = [
        [f"=RANK(C{row},C$4:C$6)", name, rating, f"=C{row}-1400"]
        for row, (name, rating) in enumerate(PLAYERS, 4)
    ]
    return workbook(["Oakfield"], [], ["Pos", "Player", "Rating", "Over 1400"], *players, *under)


def edit_xml(path, change, part="sheet1.xml"):
    with ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, change(text) if name.endswith(part) else text)
