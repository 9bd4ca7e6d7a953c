import re
from types import SimpleNamespace

import pytest

import batch
from batch.writers.html.report_page import too_long
from tests.writers.html.reading import text_of


@pytest.mark.parametrize(
    ("players", "pairings", "tables"),
    [(10_000, 10_000, []), (10_001, 10_000, ["Ratings"]), (10_000, 10_001, ["Games"])],
)
def test_the_longest_page(players, pairings, tables):
    report = SimpleNamespace(ratings=range(players), about=SimpleNamespace(games=pairings))
    assert [left_out.table for left_out in too_long(report)] == tables


@pytest.mark.parametrize(("rounds", "columns"), [(30, 30), (31, 0)])
def test_a_crosstable_of_very_many_rounds_has_only_totals(write, tmp_path, rounds, columns):
    games = [f"{number},Ames,Bose,1-0" for number in range(1, rounds + 1)]
    page = batch.rate(write("e.csv", "round,white,black,result", *games)).write(tmp_path / "out", ["html"])[0]
    assert len(re.findall(r">R[0-9]+", page.read_text("utf-8"))) == columns


def test_a_top_list_has_ten_players(write, tmp_path):
    games = [f"{2 * number + 1},{2 * number + 2},1-0" for number in range(6)]
    page = batch.rate(write("e.csv", "white_id,black_id,result", *games)).write(tmp_path / "out", ["html"])[0]
    assert page.read_text("utf-8").partition("Highest rated")[2].partition("</table>")[0].count("<tr>") == 10


def test_one_event_opens_on_the_files_own_standings(write, tmp_path):
    rows = ("1,Ed Dunn,1600,2w1,3b0,4w1", "2,Jo Ames,1900,1b0,4w1,3w1", "3,Flo Eze,1500,4b0,1w1,2b0")
    event = write("e.csv", "Rk.,Name,Rtg,1.Rd,2.Rd,3.Rd", *rows, "4,Gus Fox,1400,3w1,2b0,1b0")
    page = text_of(batch.rate(event).write(tmp_path / "out", ["html"])[0].read_text("utf-8"))
    standings = page.partition("Rating list")[0]
    assert "1 Ed Dunn 2 2w1 3b0 4w1 1600 1725" in standings
    assert "Biggest upset: Ed Dunn (1600) beat Jo Ames (1900)." in standings
    assert [clutter for clutter in ("Why this K", "established", "N-") if clutter in page] == []
