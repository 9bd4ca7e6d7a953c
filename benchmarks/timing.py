"""Timing whole commands, with their peak memory, and the figures that come of it."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import psutil

#: The options of a run that prints its changes and writes nothing.
QUIET = ("--write", "none", "--format", "csv")
_SECONDS_BETWEEN_SAMPLES = 0.02


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    #: What the command printed.
    output: bytes

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


class Figure(NamedTuple):
    what: str
    value: float
    goal: float
    #: The goal is the least that the value may be, and not the most.
    at_least: bool = False

    @property
    def is_met(self) -> bool:
        return self.value >= self.goal if self.at_least else self.value <= self.goal

    def __str__(self) -> str:
        verdict = "ok  " if self.is_met else "MISS"
        bound = "at least" if self.at_least else "at most"
        return f"{verdict} {self.value:6.2f} ({bound} {self.goal:.2g}) {self.what}"


def ratio(what: str, cost: Cost, against: str, other: Cost, goal: float) -> Figure:
    """How many times as long one thing takes as another."""
    return Figure(f"{what} ({cost}) / {against} ({other})", cost.seconds / other.seconds, goal)


def python(*arguments: object) -> list[str]:
    return [sys.executable, *map(str, arguments)]


def elobatch(*arguments: object) -> list[str]:
    return python("-m", "batch", *arguments)


def rating(*arguments: object) -> list[str]:
    """A command that rates. Random names and games raise questions, as an archive's do."""
    return elobatch(*arguments, "--guess")


def _peak_memory(process: psutil.Process) -> int:
    """The most bytes that the process is seen to hold until it ends. Its children are not counted."""
    peak = 0
    with suppress(psutil.Error):
        while process.is_running():
            peak = max(peak, process.memory_info().rss)
            time.sleep(_SECONDS_BETWEEN_SAMPLES)
    return peak


def once(command: list[str]) -> Cost:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors, ThreadPoolExecutor() as pool:
        began = time.perf_counter()
        child = subprocess.Popen(command, stdout=output, stderr=errors)
        peak = pool.submit(_peak_memory, psutil.Process(child.pid))
        status = child.wait()
        seconds = time.perf_counter() - began
        if status:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode('utf-8', 'replace')[-1000:]}")
        output.seek(0)
        return Cost(seconds, peak.result() / 2**20, output.read())


def best(
    *commands: list[str], repeats: int = 3, before_each_turn: Callable[[], None] | None = None
) -> list[Cost]:
    """The commands take turns, so that a busy moment does not favour one."""
    turns = []
    for _ in range(repeats):
        if before_each_turn:
            before_each_turn()
        turns.append([once(command) for command in commands])
    return [min(costs) for costs in zip(*turns, strict=True)]
