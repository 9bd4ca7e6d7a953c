"""Reading all the files of a run, on several cores where that pays."""

import gc
import os
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from batch.model.findings import InputError, Place
from batch.model.tables import Tables
from batch.readers.cells.files import opening, read_bytes
from batch.readers.event_file import read_events
from batch.readers.limits import MOST_GAMES, check_line_count, too_many_games
from batch.readers.options import Hints

#: Told the work's name, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]
#: A file, the name that findings give it, and the hints for it.
Job = tuple[Path, str, Hints]

#: Reading is timed for this long, and other processes start if the rest would take longer than that.
SAMPLE_SECONDS, WORTH_SECONDS = 0.2, 1.5


def read_file(job: Job) -> Tables:
    path, file, hints = job
    try:
        with opening(file):
            return read_events(read_bytes(path, file), file, hints)
    except InputError as refused:
        return Tables(findings=refused.findings)


def _read_batch(jobs: Sequence[Job]) -> list[Tables]:
    return list(map(read_file, jobs))


def _processes() -> int:
    """The command sets this. A Python program must ask for it, since a spawned process imports it again."""
    text = os.environ.get("ELOBATCH_PROCESSES", "")
    return int(text) if text.isdecimal() else 1


def _in_parallel(jobs: Sequence[Job], processes: int) -> Iterator[tuple[int, Tables]]:
    """The others work from the front and this one from the back. What they fail at is read here."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    size = max(1, min(25, len(jobs) // (8 * processes)))
    starts = range(0, len(jobs), size)
    try:
        pool = ProcessPoolExecutor(processes - 1, get_context("spawn"), gc.disable)
        futures = [pool.submit(_read_batch, jobs[start : start + size]) for start in starts]
    except (OSError, RuntimeError, ValueError):
        yield from enumerate(map(read_file, jobs))
        return
    try:
        for start, future in zip(reversed(starts), reversed(futures), strict=True):
            is_ours = future.cancel() or future.exception()
            yield from enumerate(
                _read_batch(jobs[start : start + size]) if is_ours else future.result(), start
            )
    finally:
        pool.shutdown(cancel_futures=True)


def _as_read(jobs: Sequence[Job]) -> Iterator[tuple[int, Tables]]:
    """Each job's position and tables, in any order. The first file is not timed, as it loads libraries."""
    processes, began = _processes(), 0.0
    for at, job in enumerate(jobs):
        spent = time.perf_counter() - began
        if (
            min(processes, at) > 1
            and spent > SAMPLE_SECONDS
            and spent * (len(jobs) - at) > WORTH_SECONDS * at
        ):
            yield from ((at + later, tables) for later, tables in _in_parallel(jobs[at:], processes))
            return
        yield at, read_file(job)
        began = began or time.perf_counter()


def read_files(jobs: Sequence[Job], progress: Progress | None = None) -> list[Tables]:
    with opening("the input"):
        check_line_count(path for path, _, _ in jobs if path.is_file())
    parts, games = {}, 0
    for at, tables in _as_read(jobs):
        parts[at] = tables
        games += len(tables.games)
        if games > MOST_GAMES:
            raise too_many_games(Place(jobs[at][1]))
        if progress:
            progress("Reading", len(parts), len(jobs))
    return [parts[at] for at in range(len(jobs))]
