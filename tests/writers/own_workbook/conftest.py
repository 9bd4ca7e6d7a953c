from pathlib import Path

import openpyxl
import pytest


@pytest.fixture
def update(elobatch):
    def run(book, *options, name="club.xlsx", out="out"):
        book.save(name)
        elobatch("rate", name, "--ratings", name, "--update", "--out", out, *options)
        return openpyxl.load_workbook(Path(out, name))

    return run
