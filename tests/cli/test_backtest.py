import json
import math
from pathlib import Path

import pytest

HEADER = "date,white,black,result"


@pytest.fixture
def season(write):
    """After January, Ames leads Bose by K points. Ames then wins again."""
    return write("events/season.csv", HEADER, "2026-01-10,Ames,Bose,1-0", "2026-02-10,Ames,Bose,1-0")


def loss(lead):
    return math.log(1 + 10 ** (-lead / 400))


def test_the_table_is_best_first_and_the_advice_comes_last(elobatch, season):
    done = elobatch("backtest", season, "--k", 20, "--k", 40)
    header, best, other, *advice = done.out.splitlines()
    assert header.split() == ["rules", "mode", "k", "games", "log_loss", "brier", "behind", "margin"]
    assert best.split()[2:5] == ["40", "1", f"{loss(40):.4f}"]
    assert other.split()[2:5] == ["20", "1", f"{loss(20):.4f}"]
    assert "too short" in " ".join(advice)
    assert done.err == ""
    assert [path.name for path in Path().iterdir()] == ["events"]


def test_data_is_alone_on_standard_output(elobatch, season):
    done = elobatch("backtest", season, "--k", 20, "--format", "json")
    (row,) = json.loads(done.out)
    assert row["log_loss"] == pytest.approx(loss(20), abs=1e-6)
    assert row["margin"] is None
    assert "too short" in done.err


def test_out_has_the_page_and_the_table(elobatch, season):
    done = elobatch("backtest", season, "--format", "csv", "--out", "out")
    assert Path("out/backtest.csv").read_text("utf-8-sig") == done.out
    assert "Log loss against K" in Path("out/backtest.html").read_text("utf-8")


def test_its_files_are_not_taken_for_events(elobatch, season):
    first = elobatch("backtest", "events", "--out", "events")
    assert elobatch("backtest", "events").out == first.out


def test_an_error_in_any_period_stops_it_unless_it_is_skipped(elobatch, season, write):
    write("events/march.csv", HEADER, "2026-03-10,Ames,Bose,who", "2026-03-11,Bose,Ames,1-0")
    assert "D2" in elobatch("backtest", "events", "--out", "out", status=1).err
    assert not Path("out").exists()
    assert elobatch("backtest", "events", "--skip-invalid", "--format", "csv").rows[0]["games"] == "2"


def test_an_input_is_never_written_over(elobatch, season):
    games = season.rename(season.with_name("backtest.csv"))
    before = games.read_bytes()
    assert "[would-overwrite]" in elobatch("backtest", games, "--out", games.parent, status=1).err
    assert games.read_bytes() == before
