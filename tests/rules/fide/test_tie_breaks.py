"""The figures and places are those of FIDE's checker."""

import pytest

import batch
from batch.rules.fide.tie_breaks import TIE_BREAKS
from tests.checker import FOOTBALL, FOOTBALL_LINE, SURNAMES, USUAL, checked, round_robin, swiss, trf_text

IN_A_SWISS = ["buchholz-cut1", "buchholz", "sonneborn-berger", "wins", "progressive", "direct"]
DIRECT_FIRST = ["direct", "wins", "sonneborn-berger", "progressive"]


def assert_agrees(write, text, names, is_round_robin=False):
    standings = batch.rate(write("event.trf", text), tie_breaks=names, guess=True).standings.set_index("name")
    theirs = checked(text, [TIE_BREAKS[name].code for name in names], is_round_robin)
    for number, (place, points, *figures) in theirs.items():
        ours = standings.loc[f"{SURNAMES[number - 1]}, Jo"]
        assert (ours["place"], ours["points"]) == (place, points)
        for name, figure in zip(names, figures, strict=True):
            assert name == "direct" or ours[name.replace("-", "_")] == figure, (number, name)


@pytest.mark.parametrize("start", ["2026/02/28", "2026/03/01"])
@pytest.mark.parametrize("seed", range(12))
def test_a_swiss(write, seed, start):
    scoring, worth = ([FOOTBALL_LINE], FOOTBALL) if seed % 4 == 3 else ([], USUAL)
    text = trf_text(swiss(seed), f"042 {start}", "052 2026/03/02", "092 Swiss", *scoring, worth=worth)
    assert_agrees(write, text, IN_A_SWISS)
    assert_agrees(write, text, DIRECT_FIRST)


@pytest.mark.parametrize("seed", range(10))
def test_a_round_robin(write, seed):
    assert_agrees(write, trf_text(round_robin(seed), "042 2026/03/01"), DIRECT_FIRST, is_round_robin=True)
