"""The program that needs no Python, against the installed command."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks import invent
from benchmarks.timing import Figure, best, once, python, ratio

_PACKAGING = Path(__file__).parent.parent / "packaging"


def download(folder: Path) -> Iterator[Figure]:
    """This builds the zip afresh, into dist/, and tries it."""
    archive = Path(once(python(_PACKAGING / "build.py")).output.decode().strip())
    once(python(_PACKAGING / "try_zip.py", archive, "--keep", folder / "unpacked"))
    yield Figure("the zip, MB", archive.stat().st_size / 10**6, 70)

    (unpacked,) = folder.glob(f"unpacked/*/{archive.stem}")
    programs = (shutil.which("elobatch", path=place) for place in (unpacked, Path(sys.executable).parent))
    event = invent.as_workbook(invent.crosstable(folder / "2026-03-14-open.csv", invent.players(30), size=30))
    rate = ["rate", str(event), "--out", str(folder / "out")]
    packed, installed = best(*([str(program), *rate] for program in programs), repeats=7)
    yield ratio("30 players, all outputs, from the zip", packed, "installed", installed, 1.5)
