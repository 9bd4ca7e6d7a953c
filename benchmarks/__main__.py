"""The benchmarks: python -m benchmarks [PART...]. Each goal is a ratio of two things timed in one run."""

import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks import invent
from benchmarks.timing import best, elobatch, once, python

#: What was measured, the ratio, and its goal: at most this, or if negative at least its size.
Figure = tuple[str, float, float]
QUIET = ("--write", "none", "--format", "csv")


def start(_: Path) -> Iterator[Figure]:
    commands = {"--help": elobatch("--help"), "calc": elobatch("calc", "game", 1200, 1300, "win")}
    pandas, *costs = best(python("-c", "import pandas"), *commands.values(), repeats=9)
    for name, cost in zip(commands, costs, strict=True):
        yield f"{name} ({cost}) / importing pandas ({pandas})", cost.seconds / pandas.seconds, 0.5


def peers(_: Path) -> Iterator[Figure]:
    from benchmarks.peers import race

    for peer, goal in (("elote", 10), ("glicko2", 30)):
        ours, theirs = race(peer, 1_000_000)
        yield f"1,000,000 games: {peer} ({theirs:.2f} s) / ours ({ours:.2f} s)", theirs / ours, -goal


def federations(folder: Path) -> Iterator[Figure]:
    people = invent.players(60_000)
    for at in range(2000):
        invent.crosstable(folder / "events" / f"2026-03-{1 + at % 31:02}-open-{at}.csv", people)
    run = "rate", folder / "events", "--ratings", invent.rating_list(folder / "list.csv", people), *QUIET
    elo, *costs = best(*(elobatch(*run, "--rules", rules) for rules in ("elo", "fide", "uscf")))
    for rules, cost in zip(("fide", "uscf"), costs, strict=True):
        yield f"2,000 files: {rules} ({cost}) / elo ({elo})", cost.seconds / elo.seconds, 2


def book(folder: Path) -> Iterator[Figure]:
    """120 months of 40 events of 210 games, among 20,000 players."""
    people, club = invent.players(20_000), folder / "club"
    once(elobatch("book", "init", club, "--ratings", invent.rating_list(folder / "list.csv", people)))
    for at in range(120 * 40):
        year, month = divmod(at // 40, 12)
        invent.crosstable(club / "events" / f"{2016 + year}-{month + 1:02}-{1 + at % 28:02}-{at}.csv", people)
    run, cold, warm = elobatch("book", "run", club, *QUIET), [], []
    for turn in range(2):
        shutil.rmtree(club / "reports", ignore_errors=True)
        cold.append(once(run))
        invent.crosstable(club / "events" / f"2025-12-30-new-{turn}.csv", people)
        warm.append(once(run))
    yield f"a book, one new event ({min(warm)}) / no cache ({min(cold)})", min(warm)[0] / min(cold)[0], 1 / 3


def _growth(what: str, command: Callable[[int], list[str]], size: int) -> Iterator[Figure]:
    """Work that grows no faster than its input costs at most ten times that of a tenth."""
    whole, tenth = best(command(size), command(size // 10), repeats=1)
    worst = max(big / small for big, small in zip(whole, tenth, strict=True))
    yield f"{what.format(size)} ({whole}) / a tenth ({tenth})", worst, 10


def _games(folder: Path, games: int, players: int, *options: object) -> list[str]:
    people = invent.players(players)
    path = folder / f"games-{games}-{players}.csv"
    played = path if path.exists() else invent.game_list(path, people, games)
    return elobatch(
        "rate", played, "--ratings", invent.rating_list(folder / f"{players}.csv", people), *options
    )


def club(folder: Path) -> Iterator[Figure]:
    def command(games: int) -> list[str]:
        return _games(folder, games, 20, "--mode", "sequential", *QUIET)

    yield from _growth("{:,} games in a club of 20, sequential", command, 1_000_000)


def newcomers(folder: Path) -> Iterator[Figure]:
    def command(size: int) -> list[str]:
        people = invent.players(2 * size)
        pairs = zip(people[size::2], people[size + 1 :: 2], strict=True)
        games = ((white[0], black[0], "1-0") for white, black in pairs)
        played = invent.write_csv(folder / f"new-{size}.csv", [("white", "black", "result")], games)
        listed = invent.rating_list(folder / f"{size}.csv", people[:size])
        return elobatch("rate", played, "--ratings", listed, *QUIET)

    yield from _growth("{:,} newcomers against as many listed", command, 100_000)


def fide_list(folder: Path) -> Iterator[Figure]:
    people = invent.players(1_800_000)
    event = invent.crosstable(folder / "2026-03-14-open.csv", people[:1000], size=100)
    for kind, write in (("text", invent.fide_list), ("XML", invent.fide_xml)):

        def command(size: int, write: Callable[..., Path] = write) -> list[str]:
            listed = write(folder / f"fide-{size}", people[:size])
            return elobatch("rate", event, "--ratings", listed, "--rules", "fide", *QUIET)

        yield from _growth(f"one event against FIDE's {kind} list of {{:,}}", command, len(people))


def outputs(folder: Path) -> Iterator[Figure]:
    def command(players: int) -> list[str]:
        return _games(folder, 10 * players, players, "--out", folder / f"out-{players}")

    yield from _growth("all outputs for {:,} players", command, 100_000)


def ten_million(folder: Path) -> Iterator[Figure]:
    yield from _growth("{:,} games", lambda games: _games(folder, games, games // 10, *QUIET), 10_000_000)


PARTS = (start, peers, federations, book, club, newcomers, fide_list, outputs, ten_million)


def main(names: list[str]) -> int:
    known = {part.__name__: part for part in PARTS}
    if not set(names) <= set(known):
        sys.exit(f"The parts are: {' '.join(known)}")
    missed = 0
    for name in names or known:
        with tempfile.TemporaryDirectory() as folder:
            for what, ratio, goal in known[name](Path(folder)):
                met = ratio <= goal if goal > 0 else ratio >= -goal
                missed += not met
                bound = f"at {'most' if goal > 0 else 'least'} {abs(goal):.2g}"
                print(f"{'ok  ' if met else 'MISS'} {ratio:6.2f} ({bound}) {what}", flush=True)
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
