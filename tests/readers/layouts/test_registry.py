"""A new layout needs only its functions and a row in the registry."""

import json

import pytest

import batch
from batch.model.tables import Source
from batch.readers.cells.sheet import Sheet
from batch.readers.layouts import registry
from batch.readers.layouts.game_list.read import read_game_list
from batch.readers.options import Hints

HEADER = ["White", "Black", "Result"]


def is_toy(text):
    return text.startswith('{"')


def toy_sheets(text, file, hints):
    return [Sheet(Source(file, name), [HEADER, *games]) for name, games in json.loads(text).items()]


def read_sentences(sheet, hints):
    if not all(" beat " in row[0] for row in sheet.rows):
        return None
    games = [[*row[0].split(" beat "), "1-0"] for row in sheet.rows]
    return read_game_list(Sheet(sheet.source, [HEADER, *games]), hints)


@pytest.fixture(autouse=True)
def toy_layouts(monkeypatch):
    of_text = registry.TextLayout("toy", f"{__name__}:is_toy", f"{__name__}:toy_sheets")
    of_sheets = registry.SheetLayout(("sentences",), f"{__name__}:read_sentences")
    monkeypatch.setattr(registry, "TEXT_LAYOUTS", [of_text, *registry.TEXT_LAYOUTS])
    monkeypatch.setattr(registry, "SHEET_LAYOUTS", [*registry.SHEET_LAYOUTS, of_sheets])


def new_ratings(path, **options):
    changes = batch.rate(path, k=20, **options).changes
    return dict(zip(changes["name"], changes["new_rating"], strict=True))


@pytest.mark.parametrize("layout", [None, "toy"])
def test_a_text_layout_with_several_sheets(write, layout):
    path = write("event.txt", '{"Open": [["Ames", "Bose", "1-0"]], "Minor": [["Cole", "Dunn", "0-1"]]}')
    assert new_ratings(path, layout=layout) == {"Ames": 1510, "Bose": 1490, "Cole": 1490, "Dunn": 1510}


@pytest.mark.parametrize("layout", [None, "sentences"])
def test_a_sheet_layout(write, layout):
    assert new_ratings(write("event.txt", "Ames beat Bose"), layout=layout) == {"Ames": 1510, "Bose": 1490}


def test_the_names_of_the_layouts():
    released = {"rounds", "grid", "games", "both-sides", "trf", "pgn"}
    assert set(registry.layout_names()) > released | {"toy", "sentences"}
    with pytest.raises(ValueError, match="There is no layout 'other'"):
        Hints(layout="other")
