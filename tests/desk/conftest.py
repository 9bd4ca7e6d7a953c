import subprocess
import sys

import pytest

from batch.desk import waiting
from batch.desk.app import create_app
from batch.desk.visit import Visit
from tests.desk.user import Page


@pytest.fixture
def desk(elobatch, tmp_path_factory, monkeypatch):
    """Opens the desk's first page, for a book's folder or for none."""
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 600)
    visit = Visit(tmp_path_factory.mktemp("uploads"))
    app = create_app(visit)
    app.testing = True

    def first_page(folder=None):
        if folder:
            visit.number_of(folder)
        client = app.test_client()
        return Page(client, client.get("/", follow_redirects=True))

    yield first_page
    visit.jobs.finish()


@pytest.fixture
def serve(elobatch, root, monkeypatch):
    """Starts the command in the test's folder, and returns the address that it prints."""
    monkeypatch.setenv("PYTHONPATH", str(root))
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "batch", "desk", *arguments, "--port", "0", "--no-browser"]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return processes[-1].stdout.readline().strip()

    yield start
    for process in processes:
        process.terminate()
        process.communicate()
