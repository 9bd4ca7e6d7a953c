"""Unpack a zip into a folder with an awkward name, and try its program with no Python on the PATH.

Each trial is of something that packing can break. The installed elobatch gives the right answers.
"""

import argparse
import os
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener, url2pathname

from batch.readers.read_files import MOST_FILES_FOR_ONE_PROCESS

ROOT = Path(__file__).resolve().parent.parent
FOLDER_NAME = "Échecs du Val d'Isère"
MOST_MEGABYTES = 70
#: Nothing here should take nearly so many seconds, even on a busy machine.
_PATIENCE = 300
#: Stands in for the browser, and notes what it is asked to open and the library path that it is given.
_BROWSER = """\
import os, pathlib, sys
draft = pathlib.Path(__file__).with_name("opened.part")
draft.write_text(sys.argv[1] + "\\n" + os.environ.get("LD_LIBRARY_PATH", ""), "utf-8")
draft.replace(draft.with_suffix(".txt"))
"""


class Failure(Exception):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Failure(otherwise)


class Program(NamedTuple):
    #: The one that was unpacked.
    folder: Path
    #: An empty folder for one trial.
    work: Path

    @property
    def path(self) -> Path:
        return self.folder / ("elobatch.exe" if sys.platform == "win32" else "elobatch")

    def environment(self) -> dict[str, str]:
        browser = self.work / "browser.py"
        browser.write_text(_BROWSER, "utf-8")
        kept = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        return kept | {
            "PATH": str(self.work / "nothing"),
            "BROWSER": shlex.join([Path(sys.executable).as_posix(), browser.as_posix(), "%s"]),
            "ELOBATCH_SETTINGS": str(self.work / "settings"),
            "ELOBATCH_PROCESSES": "2",
        }

    def run(self, *arguments: object, status: int = 0) -> bytes:
        return _output([self.path, *arguments], self.work, self.environment(), status)

    def require_same(self, *arguments: object) -> bytes:
        """What the program prints, which must be what the installed command prints."""
        printed = self.run(*arguments)
        expected = _output([sys.executable, "-m", "batch", *arguments], self.work, dict(os.environ), 0)
        require(printed == expected, f"{arguments} printed {printed[:500]!r}, and not {expected[:500]!r}")
        return printed

    def opened(self) -> str:
        """The next address that goes to the browser."""
        note = self.work / "opened.txt"
        deadline = time.monotonic() + _PATIENCE
        while not note.exists():
            require(time.monotonic() < deadline, "No browser was opened.")
            time.sleep(0.1)
        address, _, library_path = note.read_text("utf-8").partition("\n")
        note.unlink()
        require(str(self.folder) not in library_path, "The browser was given the program's libraries.")
        return address


def _output(command: list[object], folder: Path, environment: dict[str, str], status: int) -> bytes:
    words = list(map(str, command))
    done = subprocess.run(
        words, cwd=folder, env=environment, input=b"", capture_output=True, timeout=_PATIENCE
    )
    said = done.stderr.decode("utf-8", "replace")
    require(done.returncode == status, f"{words} ended with {done.returncode}:\n{said[-2000:]}")
    return done.stdout


def unpack(archive: Path, into: Path) -> Path:
    """The program's folder. Python's own unzipping would lose links and the right to execute."""
    into.mkdir(parents=True)
    if sys.platform == "win32":
        shutil.unpack_archive(archive, into)
    elif sys.platform == "darwin":
        subprocess.run(["ditto", "-x", "-k", archive, into], check=True)
    else:
        subprocess.run(["unzip", "-q", archive, "-d", into], check=True)
    (folder,) = into.iterdir()
    return folder


def _names(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def version_and_presets(program: Program) -> None:
    program.require_same("--version")
    program.require_same("--help")
    program.require_same("rules")


def every_output(program: Program) -> None:
    sample = program.folder / "sample_data"
    rate = ("rate", sample / "events" / "2026-01", "--ratings", sample / "ratings.csv", "--rules", "fide")
    program.require_same(*rate, "--write", "none", "--format", "csv")
    program.run(*rate, "--write", "xlsx,csv,html,trf", "--out", "out")
    kinds = {Path(name).suffix for name in _names(program.work / "out")}
    require(kinds >= {".xlsx", ".csv", ".html", ".trf"}, f"Only {sorted(kinds)} were written.")


def readers_that_load_late(program: Program) -> None:
    """A code page needs chardet's tables and anyascii's, a web page lxml, and a PDF pdfminer."""
    events = program.work / "events"
    events.mkdir()
    russian = "White,Black,Result\nИванов Сергей,Петрова Мария,1-0\nСмирнов Алексей,Кузнецова Ольга,0-1\n"
    (events / "russian.csv").write_text(russian, "cp1251")
    rows = [["White", "Result", "Black"], ["Jo Ames", "1-0", "Al Bose"], ["Di Cole", "0-1", "Ed Dunn"]]
    pdfs = runpy.run_path(str(ROOT / "tests" / "readers" / "pdfs.py"))
    (events / "printed.pdf").write_bytes(pdfs["pdf"](pdfs["table"](rows)))
    page = "<table><tr><th>White<th>Black<th>Result<tr><td>Flo Eng<td>Gus Fox<td>1-0</table>"
    (events / "saved.html").write_text(page, "utf-8")
    printed = program.require_same("rate", *events.iterdir(), "--write", "none", "--format", "csv")
    for name in ("Иванов", "Ames", "Fox"):
        require(name.encode() in printed, f"{name} was not rated.")


def process_pool(program: Program) -> None:
    events = program.work / "events"
    events.mkdir()
    for number in range(MOST_FILES_FOR_ONE_PROCESS + 1):
        game = f"White,Black,Result\nJo Ames,Guest {number},1-0\n"
        (events / f"{number}.csv").write_text(game, "utf-8")
    program.require_same("rate", events, "--write", "none", "--format", "csv")


@contextmanager
def _changed(path: Path, content: bytes) -> Iterator[None]:
    original = path.rename(path.with_name("set-aside"))
    path.write_bytes(content)
    try:
        yield
    finally:
        original.replace(path)


def book_and_its_cache(program: Program) -> None:
    book = shutil.copytree(program.folder / "sample_data", program.work / "club")

    def keys_after_a_run() -> set[str]:
        program.run("book", "run", book)
        return _names(book / "reports" / ".cache" / "files")

    first = keys_after_a_run()
    require((book / "reports" / "site" / "index.html").is_file(), "No site was written.")
    require(first and keys_after_a_run() == first, "The cache was not kept.")
    with _changed(program.folder / "_internal" / "batch" / "api.py", b"# Another version.\n"):
        require(keys_after_a_run().isdisjoint(first), "Another version's cache would be trusted.")


def _fetch(address: str, form: dict[str, str] | None = None) -> str:
    """The page, once the desk has finished working on it."""
    opener = build_opener(ProxyHandler({}))
    data = None if form is None else urlencode(form).encode()
    with opener.open(address, data, timeout=_PATIENCE) as answer:
        page: str = answer.read().decode("utf-8")
    again = re.search(r'http-equiv="refresh" content="[^"]*url=([^"]+)"', page)
    return _fetch(urljoin(answer.url, again[1].replace("&amp;", "&"))) if again else page


def desk(program: Program) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen(
        [program.path], cwd=program.work, env=program.environment(), stdin=pipe, stdout=pipe, stderr=pipe
    ) as running:
        try:
            address = program.opened()
            require(address.startswith("http://127.0.0.1:"), f"The desk did not start. See {address}")
            require("Try the sample club" in _fetch(address), "The sample club is not offered.")
            require("{" in _fetch(f"{address}static/desk.css"), "The desk has no style sheet.")
            require("Harbour" in _fetch(f"{address}sample", {}), "The sample club did not open.")
            require("Abara" in _fetch(f"{address}book/1/lists/2026-01"), "January's list is not shown.")
            program.run()
            require(program.opened() == address, "A second start did not open the running desk.")
            _fetch(f"{address}quit", {"anyway": "yes"})
            require(running.wait(_PATIENCE) == 0, "Quit ended the program with a failure.")
        finally:
            running.kill()


def failure_at_start(program: Program) -> None:
    library = next(program.folder.glob("_internal/numpy/_core/_multiarray_umath*"))
    with _changed(library, b"A download that was damaged."):
        program.run(status=1)
    report = Path(url2pathname(program.opened().removeprefix("file://")))
    said = report.read_text("utf-8-sig")
    report.unlink()
    require("numpy" in said, f"The reason was not shown: {said}")


TRIALS: tuple[Callable[[Program], None], ...] = (
    version_and_presets,
    every_output,
    readers_that_load_late,
    process_pool,
    book_and_its_cache,
    desk,
    failure_at_start,
)


def count_failures(folder: Path) -> int:
    failures = 0
    for trial in TRIALS:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as work:
            try:
                trial(Program(folder, Path(work)))
            except (Failure, OSError, subprocess.TimeoutExpired) as fault:
                failures += 1
                print(f"FAIL {trial.__name__}: {fault!a}", flush=True)
            else:
                print(f"ok   {trial.__name__}", flush=True)
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("zip", type=Path)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="unpack in this folder, and leave it")
    parser.add_argument("--beside", type=Path, metavar="FILE", help="put this beside the program, for Wine")
    options = parser.parse_args()
    megabytes = options.zip.stat().st_size / 10**6
    print(f"{options.zip.name} has {megabytes:.1f} MB.", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder = unpack(options.zip, (options.keep or Path(scratch)).resolve() / FOLDER_NAME)
        if options.beside:
            shutil.copy(options.beside, folder)
        failures = count_failures(folder)
    if megabytes >= MOST_MEGABYTES:
        sys.exit(f"The zip should be under {MOST_MEGABYTES} MB.")
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
