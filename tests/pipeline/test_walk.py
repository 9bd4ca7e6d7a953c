import random
import tempfile
from itertools import permutations
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import batch
from batch.model.modes import MODES
from batch.rules.load import PRESETS
from tests.answering import answered, asked
from tests.book import oracle

HEADER = "date,white,black,result"
NAMES = ["Jo Ames", "Al Bose", "Di Cole", "Ed Dunn", "Flo Eze", "Gus Fox", "Hy Gray", "Io Hale"]
MONTHS = ["2025-11", "2025-12", "2026-01", "2026-02", "2026-03"]


def invent_club(folder, seed):
    """Five listed players and three newcomers: a long league, some evenings, and an empty month."""
    rng = random.Random(seed)
    listed = [
        f"{name},{rng.randrange(1450, 2350)},{rng.choice([3, 28, 90])},{rng.choice([1970, 2007])}"
        for name in NAMES[:5]
    ]
    (folder / "list.csv").write_text("\n".join(["name,rating,games,birth_year", *listed]), "utf-8")
    (folder / "events").mkdir()

    def games(month, day, number):
        pairs = rng.sample(list(permutations(NAMES, 2)), number)
        return [
            f"{month}-{day},{white},{black},{rng.choice(['1-0', '0-1', '1/2'])}" for white, black in pairs
        ]

    months = [MONTHS[0], *rng.sample(MONTHS[1:-1], 2), MONTHS[-1]]
    files = {"league": [game for month in months for game in games(month, 20, 4)]}
    files |= {f"evening-{month}": games(month, rng.choice([10, 25]), 8) for month in months}
    for name, rows in files.items():
        (folder / "events" / f"{name}.csv").write_text("\n".join([HEADER, *rows]), "utf-8")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("rules", PRESETS)
@settings(max_examples=2)
@given(seed=st.integers(0, 10**6))
def test_every_month_equals_a_chain_of_single_runs_through_their_files(rules, seed, mode):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        invent_club(folder, seed)
        options = {"rules": rules, "mode": mode}
        whole = batch.rate(folder / "events", folder / "list.csv", every="month", **options)
        whole.write(folder / "whole", ["csv"])
        opening = folder / "list.csv"
        for month in MONTHS:
            single = batch.rate(folder / "events", opening, period=month, **options)
            single.write(folder / month, ["csv"])
            opening = folder / month / "ratings.csv"
            part = whole.history.query("period == @month").drop(columns="period").reset_index(drop=True)
            pd.testing.assert_frame_equal(part, single.changes, check_dtype=False, atol=1e-5)
        assert (folder / "whole/ratings.csv").read_bytes() == opening.read_bytes()


@pytest.fixture
def season(write):
    rows = "2026-01-10,Ames,Bose,1-0", "2026-02-10,Bose,Cruz,1/2", "2026-04-10,Cruz,Ames,1-0"
    return write("season.csv", HEADER, *rows, "2026-09-01,Ames,Bose,")


def test_a_quarter_is_rated_as_one_period_and_a_fixture_adds_none(season):
    first = oracle.period({}, [("Ames", "Bose", 1), ("Bose", "Cruz", 0.5)])
    second = oracle.period(first, [("Cruz", "Ames", 1)])
    result = batch.rate(season, every="quarter")
    assert dict(zip(result.ratings["name"], result.ratings["rating"], strict=True)) == second
    assert result.history["period"].tolist() == ["2026-Q1"] * 3 + ["2026-Q2"] * 2


def test_the_history_is_printed_and_written(elobatch, season):
    done = elobatch("rate", season, "--every", "month", "--format", "csv", "--out", "out")
    assert list(done.rows[0])[-1] == "period"
    assert Path("out/history.csv").read_text("utf-8-sig") == done.out
    assert "long-period" not in done.err
    assert "--every month" in elobatch("check", season).err


def test_a_period_limits_the_walk(elobatch, season):
    history = batch.rate(season, every="month", period="2026-Q1").history
    assert history["period"].unique().tolist() == ["2026-01", "2026-02"]
    assert "shorter" in elobatch("rate", season, "--every", "year", "--period", "2026-01", status=2).err


def test_one_pass_finds_the_errors_of_every_period(write):
    rows = "2026-01-10,Ames,Bose,who", "2026-01-11,Ames,Cruz,1-0", "2026-02-10,Bose,Cruz,knows"
    findings = batch.check(write("season.csv", HEADER, *rows, "2026-02-11,Ames,Cruz,0-1"), every="month")
    assert findings.query("level == 'error'")["cell"].tolist() == ["D2", "D4"]


def test_an_undated_event_has_no_period(write):
    event = write("open.csv", "white,black,result", "Ames,Bose,1-0")
    assert answered("undated", "on:2026-02-01", event, every="month").history["period"][0] == "2026-02"
    assert batch.rate(event, every="month", date="2026-03-14").history["period"].tolist() == ["2026-03"] * 2


@pytest.mark.parametrize("command", ["rate", "check", "backtest"])
def test_a_history_with_no_game_left_is_refused(elobatch, write, command):
    event = write("open.csv", "white,black,result", "Ames,Bose,1-0")
    (undated,) = asked(event, every="month")
    done = elobatch(command, event, "--every", "month", "--answer", f"{undated.id}=leave-out", status=1)
    assert "error [no-games]" in done.err


@pytest.mark.parametrize(("last", "asks"), [("2028-01-10", False), ("2028-02-10", True)])
def test_a_gap_of_over_two_years_may_be_a_mistyped_date(write, last, asks):
    event = write("season.csv", HEADER, "2026-01-10,Ames,Bose,1-0", f"{last},Ames,Bose,0-1")
    as_written = answered("odd-year", "as-written", event, every="month")
    assert ("long-gap" in as_written.findings["code"].tolist()) == asks
    assert answered("odd-year", "mend", event, every="month").history["period"].max() == f"2026{last[4:7]}"


def test_a_period_with_no_games_at_all_is_a_warning(season):
    assert "empty-period" in batch.check(season, every="month", period="2025")["code"].tolist()
    assert "empty-period" not in batch.check(season, every="month", period="2026")["code"].tolist()


@pytest.mark.parametrize(
    ("every", "rules", "warns"), [("month", "elo", False), ("year", "elo", True), ("month", "fide", True)]
)
def test_a_level_start_is_a_warning_only_if_no_later_period_mends_it(season, every, rules, warns):
    assert ("nobody-rated" in batch.check(season, every=every, rules=rules)["code"].tolist()) == warns
