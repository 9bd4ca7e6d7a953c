"""One period: against starting Python, against bare scripts, and against other packages."""

import io
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks import invent
from benchmarks.timing import QUIET, Cost, Figure, best, elobatch, python, rating, ratio


def _bare(*arguments: object) -> list[str]:
    return python("-m", "benchmarks.bare", *arguments)


def _require_same_changes(ours: Cost, bare: Cost) -> None:
    changes = (pd.read_csv(io.BytesIO(cost.output), index_col="name")["change"] for cost in (ours, bare))
    pd.testing.assert_series_equal(*(column.sort_index() for column in changes), atol=1e-5)


def start(folder: Path) -> Iterator[Figure]:
    event = invent.as_workbook(
        invent.crosstable(folder / "2026-03-14-open.csv", invent.players(100), size=100)
    )
    pandas, with_openpyxl, for_help, calc, rate = best(
        python("-c", "import pandas"),
        python("-c", "import pandas, openpyxl"),
        elobatch("--help"),
        elobatch("calc", "game", 1200, 1300, "win"),
        rating("rate", event, "--out", folder / "out"),
        repeats=7,
    )
    yield ratio("--help", for_help, "importing pandas", pandas, 0.5)
    yield ratio("calc", calc, "importing pandas", pandas, 0.5)
    yield ratio("100 players, all outputs", rate, "importing pandas and openpyxl", with_openpyxl, 2)


def games(folder: Path) -> Iterator[Figure]:
    played, listed = invent.games_and_list(folder, 1_000_000, 100_000)
    run = rating("rate", played, "--ratings", listed, *QUIET)
    ours, bare, sequential = best(run, _bare("games", played, listed), [*run, "--mode", "sequential"])
    _require_same_changes(ours, bare)
    yield ratio("1,000,000 games", ours, "bare pandas", bare, 0.8)
    yield Figure("1,000,000 games, GB", ours.megabytes / 1024, 1)
    yield ratio("1,000,000 games, sequential", sequential, "simultaneous", ours, 1.4)


def files(folder: Path) -> Iterator[Figure]:
    people = invent.players(60_000)
    events = folder / "events"
    for number in range(2000):
        invent.crosstable(events / f"2026-03-{1 + number % 31:02}-open-{number}.csv", people)
    run = "rate", events, "--ratings", invent.rating_list(folder / "list.csv", people), *QUIET
    commands = (rating(*run, "--rules", rules) for rules in ("elo", "fide", "uscf"))
    bare, elo, fide, uscf = best(_bare("files", events), *commands)
    _require_same_changes(elo, bare)
    yield ratio("2,000 crosstables", elo, "a bare script", bare, 2)
    yield ratio("2,000 crosstables, fide", fide, "elo", elo, 2)
    yield ratio("2,000 crosstables, uscf", uscf, "elo", elo, 2)


def outputs(folder: Path) -> Iterator[Figure]:
    played, listed = invent.games_and_list(folder, 500_000, 50_000)
    run = rating("rate", played, "--ratings", listed, "--format", "csv", "--out", folder / "out")
    ours, bare = best(run, _bare("outputs", played, listed, folder), repeats=2)
    yield ratio("50,000 players, all outputs", ours, "bare pandas writing less", bare, 1)


def tie_breaks(folder: Path) -> Iterator[Figure]:
    event = invent.crosstable(folder / "2026-03-14-open.csv", invent.players(1000), size=1000, rounds=11)
    chosen = "--tie-breaks", "direct,buchholz-cut1,buchholz,sonneborn-berger,wins,progressive"
    for outputs, options in (
        ("no files", QUIET),
        ("all outputs", ("--format", "csv", "--out", folder / "out")),
    ):
        run = rating("rate", event, *options)
        without, ours = best(run, [*run, *chosen], repeats=7)
        yield ratio(f"1,000 players, 11 rounds, all tie-breaks, {outputs}", ours, "none", without, 1.2)


def tiers(folder: Path) -> Iterator[Figure]:
    played, listed = invent.games_and_list(folder, 1_000_000, 20)
    run = "rate", played, "--ratings", listed, "--mode", "sequential", *QUIET
    fixed, tiered = best(rating(*run), rating(*run, "--rules", "fide-estimate"))
    yield ratio("1,000,000 games in a club of 20, sequential, three K tiers", tiered, "a fixed K", fixed, 3)


def peers(_: Path) -> Iterator[Figure]:
    from benchmarks.peers import race

    for peer, goal in (("elote", 10), ("glicko2", 30)):
        ours, theirs = race(peer, 1_000_000)
        what = f"1,000,000 games: {peer} ({theirs:.2f} s) / our rating step ({ours:.2f} s)"
        yield Figure(what, theirs / ours, goal, at_least=True)
