import csv
import io
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from batch.cli import cli
from tests.book.club import FEBRUARY, JANUARY, Club

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        """Standard output, read as CSV."""
        return list(csv.DictReader(io.StringIO(self.out)))


@pytest.fixture
def elobatch(tmp_path, monkeypatch):
    """Runs the command in an empty folder. What would be a traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == status, result.stderr
        return Done(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def write(tmp_path):
    """Writes lines of text, or rows of cells as CSV, to a file in the test's folder."""

    def write_file(name, *rows):
        path = Path(tmp_path, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            for row in rows:
                if isinstance(row, str):
                    file.write(row + "\n")
                else:
                    csv.writer(file, lineterminator="\n").writerow(row)
        return path

    return write_file


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parent.parent


@pytest.fixture
def new_club(elobatch, write):
    def make(*options, folder="club", players=None):
        return Club(elobatch, write, folder, *options, players=players)

    return make


@pytest.fixture
def club(new_club):
    """An Elo book with one event in January and one in February."""
    club = new_club()
    club.games("2026-01-10.csv", JANUARY)
    club.games("2026-02-10.csv", FEBRUARY)
    return club


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Without one the test is skipped, unless ELOBATCH_NEEDS_BROWSER is set."""
    playwright = None
    try:
        from playwright.sync_api import sync_playwright

        playwright = sync_playwright().start()
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
    except Exception as fault:
        if os.environ.get("ELOBATCH_NEEDS_BROWSER"):
            raise
        pytest.skip(f"no browser: {fault}")
    finally:
        if playwright:
            playwright.stop()
