import pytest

from batch.model.findings import Place
from batch.model.results import Status
from batch.readers.layouts.crosstable.cells import parse_round_cell
from batch.readers.layouts.crosstable.grid import berger_round
from batch.readers.layouts.crosstable.grid_cells import parse_grid_cell
from batch.readers.parsing.headers import round_header, round_part
from batch.readers.parsing.results import recover_result
from tests.readers.reading import Read

PLAYED, FORFEIT, BYE, PENDING, ABSENT = (Status[s] for s in "PLAYED FORFEIT BYE PENDING ABSENT".split())
ROUND_CELLS = {
    (12, "w", PLAYED, 1): [
        " 12w1",
        "12 w 1",
        "12W1",
        "+W12",
        "W12W",
        "W12 (w)",
        "w12 1",
        "1 w12",
        "12 1 w",
        "12б1",
    ],
    (12, "w", PLAYED, 0): ["12w0", "-W12", "L12W", "12 w 0.0"],
    (5, "b", PLAYED, 0.5): ["5b½", "5b=", "5 b x", "5b0.5", "5b1/2", "5b˝", "=B5", "= 5B", "5 0,5 b"],
    (24, "n", PLAYED, 1): ["+ 24N"],
    (21, "", PLAYED, 1): ["W21", "W  21", "W--21", "21:W", "21:1", "21 1", "21:01"],
    (21, "", PLAYED, 0.5): ["D21", "21:D", "21=", "21 0.5"],
    (12, "w", FORFEIT, 1): ["12w+", "12w1F"],
    (12, "", FORFEIT, 1): ["X12", "+F12", "12:+", "12 - +", ">12"],
    (12, "", FORFEIT, 0): ["F12", "-F12", "12:-", "12 - -", "<12"],
    (12, "", FORFEIT, 0.5): ["Z12"],
    (12, "w", PENDING, 0): ["12w", "12w "],
    (12, "", PENDING, 0): ["A12", "12:"],
    (0, "", BYE, 1): [
        "-1",
        "B---",
        "-B-",
        "-X-",
        "X",
        "+BYE",
        "bye",
        "0:W",
        "0:+",
        "- - 1",
        "EXE",
        "spielfrei",
    ],
    (0, "", BYE, 0.5): ["-½", "H", "H---0", "-H-", "=BYE", "0:D", "0:=", "- - x", "HALF"],
    (0, "", ABSENT, 0): ["", "0", "-0", "--", "U---0", "-N-", "-F-", ":", "0:", "0:-", "- - 0"],
}


@pytest.mark.parametrize(("text", "cell"), [(t, cell) for cell, texts in ROUND_CELLS.items() for t in texts])
def test_round_cells(text, cell):
    assert [read[: len(cell)] for read in parse_round_cell(text)] == [cell]


@pytest.mark.parametrize("text", ["12", "-12", "W", "12w2", "3b1½", "12w?", "N12", "B12", "W2 L3", "#N/A"])
def test_what_is_no_round_cell(text):
    assert parse_round_cell(text) is None


@pytest.mark.parametrize("text", ["W2 L2", "WL2", "2w1 2b0", "2w1/2b0", "2w1, 2b0"])
def test_two_games_in_a_round_cell(text):
    assert [(cell.opponent, cell.points) for cell in parse_round_cell(text)] == [(2, 1), (2, 0)]


@pytest.mark.parametrize(
    ("cells", "scores"),
    [
        ("2w1 1b0 4w 3b", [1]),
        ("2W 1L 4D 3D", [1, 0.5]),
        ("2Wb 1Lw 4Dw 3Db", [0, 0.5]),
        ("+2 -1 =4 =3", [1, 0.5]),
        ("2w+ 1b- 4w- 3b+", [1, 0]),
        ("2w+ 1b- 4w½ 3b½", [0.5]),
    ],
)
def test_the_other_cells_say_what_a_letter_or_a_sign_means(cells, scores):
    rows = map("{},{}".format, ["1,Ames", "2,Bose", "3,Cole", "4,Dunn"], cells.split())
    assert [score for *_, score in Read("No,Name,R1", *rows).played] == scores


GRID_CELLS = {"1": [1], "0": [0], "0,5": [0.5], "1/2": [0.5], "=": [0.5], "r": [0.5], "1-0": [1], "1w": [1]}
GRID_CELLS |= {"11½": [1, 1, 0.5], "00": [0, 0], "1 0.5": [1, 0.5], "0/1": [0, 1], "*": [], "XX": [], "": []}


@pytest.mark.parametrize(("text", "points"), GRID_CELLS.items())
def test_grid_cells(text, points):
    assert [(cell.status, cell.points) for cell in parse_grid_cell(text)] == [(PLAYED, p) for p in points]


@pytest.mark.parametrize("text", ["2", "1.5", "12w1", "?", "_", "#REF!"])
def test_what_is_no_grid_cell(text):
    assert parse_grid_cell(text) is None


@pytest.mark.parametrize("size", [5, 6])
def test_berger_rounds_are_those_of_the_handbook(size):
    table = ["16 25 34", "64 53 12", "26 31 45", "65 14 23", "36 42 51"]
    for number, pairs in enumerate(table, 1):
        for first, second in (sorted(map(int, pair)) for pair in pairs.split() if max(pair) <= str(size)):
            assert berger_round(first - 1, second - 1, size) == number


MANGLED = {"2026-01-02": 0.5, "2026-02-01": 0.5, "2-Jan": 0.5, "01. Feb": 0.5, "02-ene": 0.5, "46024": 0.5}
MANGLED |= {"Jan-00": 1, "2000-01-01": 1, "01:00": 1, "1:00:00 AM": 1, "00:01": 0}


@pytest.mark.parametrize(("text", "points"), MANGLED.items())
def test_results_that_excel_changed(text, points):
    result, finding = recover_result(text, Place())
    assert (result.points, finding.level, finding.code) == (points, "warning", "excel-changed-result")


@pytest.mark.parametrize("text", ["2026-01-01", "2026-03-01", "01:01", "00:00", "ene-07", "7"])
def test_dates_that_no_result_becomes(text):
    assert recover_result(text, Place()) is None


@pytest.mark.parametrize(
    "text", ["3.Rd", "3.Rd.", "Rd 3", "R3", "RND3", "3. Runde", "Ronda 3", "Round 3 (14 Mar)"]
)
def test_round_headers(text):
    assert round_header(text) == (3, True)


def test_other_headers():
    assert [round_header(text) for text in ("3", "3.0", "2,43", "TB1", "Rtg")] == [(3, False)] * 2 + [
        None
    ] * 3
    assert [round_part(text) for text in ("R3 Opp", "Result 2", "R3")] == [
        (3, "opponent"),
        (2, "result"),
        None,
    ]
