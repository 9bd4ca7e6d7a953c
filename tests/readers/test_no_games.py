import pytest

from batch.model.tables import Source
from batch.readers.cells.sheet import Sheet
from batch.readers.no_games import diagnose, holds_results
from batch.readers.options import Hints
from tests.readers.reading import Read
from tests.readers.workbooks import xlsx


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1-0"], False),
        (["1-0", "0-1"], True),
        (["1-0", "0-1".ljust(11)], True),
        (["1-0", "0-1".ljust(12)], False),
    ],
)
def test_two_short_cells_look_like_results(cells, expected):
    assert holds_results(Sheet(Source("a"), [cells])) == expected


@pytest.mark.parametrize(("blanks", "is_crosstable"), [(97, True), (98, False)])
def test_rounds_are_looked_for_in_100_columns(blanks, is_crosstable):
    sheet = Sheet(Source("a"), [["Name", *[""] * blanks, "R1", "R2"]])
    assert ("header of a crosstable" in diagnose(sheet, Hints()).message) == is_crosstable


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("White,Black,How it went\nAmes,Bose,a rout", "no column is headed Result"),
        ("Name,May,June,Pts\nAmes,Bose,Cole,2\nBose,Ames,,0\nCole,,Ames,0", "opponents by name"),
        ("Rd.,Name,Rtg,Pts.,Res.\n1,Bose,1800,2,1", "one player's card"),
        ("League\nSpring\nTable\nRk.,Team,TB\n1,Ash,4", '"Rk. | Team | TB", "1 | Ash | 4"'),
    ],
)
def test_what_a_sheet_is_said_to_be(text, words):
    assert words in Read(text).text


@pytest.mark.parametrize(("titles", "questions"), [("R1,R2", []), ("1,2", [("unread-games", "row 1")])])
def test_scores_by_round_beside_the_pairings_are_no_error(titles, questions):
    pairings = [["White", "Black", "Result"], ["Ames", "Bose", "1-0"], ["Cole", "Dunn", "0-1"]]
    scores = [f"Name,{titles}", "Ames,1,1", "Bose,0,1", "Cole,0,0", "Dunn,1,0", "Eze,1,1"]
    read = Read(xlsx({"Pairings": pairings, "Table": [row.split(",") for row in scores]}))
    assert (len(read.played), read.errors, read.questions) == (2, [], questions)
