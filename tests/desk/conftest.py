import subprocess
import sys

import pytest
from jinja2 import FileSystemBytecodeCache

from batch.desk import waiting
from batch.desk.app import create_app
from batch.desk.visit import Visit
from tests.desk.user import Page


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """The desk's settings, and the temporary folder of any desk that is started, are the test's own."""
    monkeypatch.setenv("ELOBATCH_SETTINGS", str(tmp_path_factory.mktemp("settings")))
    monkeypatch.setenv("TMPDIR", str(tmp_path_factory.mktemp("temporary")))


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def desk(elobatch, tmp_path_factory, monkeypatch, compiled_templates):
    """Opens the desk's first page, for a book's folder or for none."""
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 600)
    visit = Visit(tmp_path_factory.mktemp("scratch"), close=lambda: None)
    app = create_app(visit)
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates

    def first_page(folder=None):
        if folder:
            visit.open(folder)
        client = app.test_client()
        return Page(client, client.get("/", follow_redirects=True))

    yield first_page
    visit.jobs.finish()


@pytest.fixture
def serve(elobatch, root, monkeypatch):
    """Starts the command in the test's folder, and returns the address that it prints, and its process."""
    monkeypatch.setenv("PYTHONPATH", str(root))
    processes = []

    def start(*arguments):
        command = [sys.executable, "-m", "batch", "desk", *arguments, "--no-browser"]
        processes.append(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        return processes[-1].stdout.readline().strip(), processes[-1]

    yield start
    for process in processes:
        process.terminate()
        process.communicate()
