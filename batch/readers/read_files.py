"""Reading all the files of a run, on several cores if there are many."""

import gc
import os
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from batch.model.findings import InputError, Place
from batch.model.tables import Tables
from batch.readers.cells.files import opening, read_bytes
from batch.readers.event_file import read_events
from batch.readers.limits import MOST_GAMES, check_line_count, too_many_games
from batch.readers.options import Hints

#: Told the work's name, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]

#: Starting other processes takes about half a second, which fewer small files than this do not win back.
MOST_FILES_FOR_ONE_PROCESS = 1000
#: A process is sent this many files at a time, since sending each alone costs nearly as much as reading it.
_FILES_AT_A_TIME = 25


class Job(NamedTuple):
    path: Path
    #: The name that findings give it.
    file: str
    hints: Hints

    def read(self, hints: Hints) -> Tables:
        """The file's tables under other hints."""
        return read_file(self._replace(hints=hints))


def read_file(job: Job) -> Tables:
    """The tables of one file. A refusal is among the findings."""
    try:
        with opening(job.file):
            return read_events(read_bytes(job.path, job.file), job.file, job.hints)
    except InputError as refused:
        return Tables(findings=refused.findings)


def read_files(files: Sequence[tuple[Path, str, Hints]], progress: Progress | None = None) -> list[Tables]:
    """The tables of each file, in the order given."""
    jobs = [Job(*file) for file in files]
    with opening("the input"):
        check_line_count(job.path for job in jobs if job.path.is_file())
    parts = []
    games = 0
    for job, tables in zip(jobs, _read_in_order(jobs), strict=True):
        parts.append(tables)
        games += len(tables.games)
        if games > MOST_GAMES:
            raise too_many_games(Place(job.file))
        if progress:
            progress("Reading", len(parts), len(jobs))
    return parts


def _processes() -> int:
    """How many may read. A Python program must ask for more than one, since each imports it again."""
    text = os.environ.get("ELOBATCH_PROCESSES", "")
    return int(text) if text.isdecimal() else 1


def _read_in_order(jobs: Sequence[Job]) -> Iterator[Tables]:
    if _processes() < 2 or len(jobs) <= MOST_FILES_FOR_ONE_PROCESS:
        yield from map(read_file, jobs)
        return

    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    with ProcessPoolExecutor(_processes(), get_context("spawn"), initializer=gc.disable) as pool:
        yield from pool.map(read_file, jobs, chunksize=_FILES_AT_A_TIME)
