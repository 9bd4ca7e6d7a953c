"""Timing whole commands, with their peak memory."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def python(*arguments: object) -> list[str]:
    return [sys.executable, *map(str, arguments)]


def elobatch(*arguments: object) -> list[str]:
    return python("-m", "batch", *arguments)


def once(command: list[str]) -> Cost:
    """Memory is that of the main process, sampled every 5 ms."""
    with tempfile.TemporaryFile() as errors:
        began, peak = time.perf_counter(), 0
        child = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        while child.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, child.memory_info().rss)
            time.sleep(0.005)
        seconds = time.perf_counter() - began
        if child.returncode:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode('utf-8', 'replace')[-1000:]}")
    return Cost(seconds, peak / 2**20)


def best(*commands: list[str], repeats: int = 3) -> list[Cost]:
    """The commands take turns, so that a busy moment does not favour one."""
    turns = [[once(command) for command in commands] for _ in range(repeats)]
    return [min(costs) for costs in zip(*turns, strict=True)]
