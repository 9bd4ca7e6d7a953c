"""Reading all the files of a run."""

from collections.abc import Callable, Sequence
from pathlib import Path

from batch.findings import InputError, Place
from batch.hints import Hints
from batch.readers.cells.files import opening, read_bytes
from batch.readers.events import read_events
from batch.readers.limits import MOST_GAMES, check_line_count, too_many_games
from batch.tables import Tables

#: Told the work's name, how much of it is done, and how much there is.
Progress = Callable[[str, int, int], None]
#: A file, the name that findings give it, and the hints for it.
Job = tuple[Path, str, Hints]


def read_file(job: Job) -> Tables:
    path, file, hints = job
    try:
        with opening(file):
            return read_events(read_bytes(path, file), file, hints)
    except InputError as refused:
        return Tables(findings=refused.findings)


def read_files(jobs: Sequence[Job], progress: Progress | None = None) -> list[Tables]:
    with opening("the input"):
        check_line_count(path for path, _, _ in jobs if path.is_file())
    parts, games = [], 0
    for job, tables in zip(jobs, map(read_file, jobs), strict=True):
        parts.append(tables)
        games += len(tables.games)
        if games > MOST_GAMES:
            raise too_many_games(Place(job[1]))
        if progress:
            progress("Reading", len(parts), len(jobs))
    return parts
