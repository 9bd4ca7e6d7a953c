"""Awkward shapes. Work that grows no faster than its input costs at most ten times that of a tenth."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from benchmarks import invent
from benchmarks.timing import QUIET, Figure, best, rating


def _growth(what: str, command: Callable[[int], list[str]], size: int) -> Figure:
    """The figure is that of the time or of the memory, whichever grows more."""
    whole, tenth = best(command(size), command(size // 10), repeats=1)
    worst = max(whole.seconds / tenth.seconds, whole.megabytes / tenth.megabytes)
    return Figure(f"{what.format(size)} ({whole}) / a tenth ({tenth})", worst, 10)


def _rate(folder: Path, games: int, players: int, *options: object) -> list[str]:
    played, listed = invent.games_and_list(folder, games, players)
    return rating("rate", played, "--ratings", listed, *options)


def many_games(folder: Path) -> Iterator[Figure]:
    for size in (1_000_000, 10_000_000):
        yield _growth("{:,} games", lambda games: _rate(folder, games, games // 10, *QUIET), size)


def small_club(folder: Path) -> Iterator[Figure]:
    def command(games: int) -> list[str]:
        return _rate(folder, games, 20, "--mode", "sequential", *QUIET)

    yield _growth("{:,} games in a club of 20, sequential", command, 1_000_000)


def newcomers(folder: Path) -> Iterator[Figure]:
    def command(size: int) -> list[str]:
        people = invent.players(2 * size)
        pairs = zip(people[size::2], people[size + 1 :: 2], strict=True)
        games = ((white[0], black[0], "1-0") for white, black in pairs)
        played = invent.write_csv(folder / f"new-{size}.csv", [("white", "black", "result")], games)
        listed = invent.rating_list(folder / f"{size}.csv", people[:size])
        return rating("rate", played, "--ratings", listed, *QUIET)

    yield _growth("{:,} newcomers against as many listed", command, 100_000)


def fide_list(folder: Path) -> Iterator[Figure]:
    people = invent.players(1_800_000)
    event = invent.crosstable(folder / "2026-03-14-open.csv", people[:1000], size=100)

    def command(write: Callable[..., Path], size: int) -> list[str]:
        listed = write(folder / f"fide-{size}", people[:size])
        return rating("rate", event, "--ratings", listed, "--rules", "fide", *QUIET)

    for kind, write in (("text", invent.fide_list), ("XML", invent.fide_xml)):
        yield _growth(f"one event against FIDE's {kind} list of {{:,}}", partial(command, write), len(people))


def many_players(folder: Path) -> Iterator[Figure]:
    def command(players: int) -> list[str]:
        return _rate(folder, 10 * players, players, "--out", folder / f"out-{players}")

    yield _growth("all outputs for {:,} players", command, 100_000)
