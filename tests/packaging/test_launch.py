"""How the packaged program starts, and how it shows a failure."""

import os
import subprocess
import sys
import webbrowser
from pathlib import Path
from urllib.request import url2pathname

import pytest


@pytest.fixture
def launch(script):
    return script("launch")


@pytest.fixture
def opened(monkeypatch, tmp_path):
    addresses = []
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return addresses


def refuse():
    print("Échecs cannot be written.", file=sys.stderr)
    raise SystemExit(1)


def break_down():
    raise ImportError("DLL load failed")


@pytest.mark.parametrize(
    ("arguments", "expected"), [([], ["desk"]), (["rate", "open.csv"], ["rate", "open.csv"])]
)
def test_no_arguments_open_the_desk(launch, monkeypatch, arguments, expected):
    given = []
    monkeypatch.setattr(sys, "argv", ["elobatch", *arguments])
    monkeypatch.setattr(launch, "restore_library_path", lambda: None)
    monkeypatch.setattr("batch.cli.main", lambda: sys.exit(given.extend(sys.argv[1:])))
    with pytest.raises(SystemExit):
        launch.main()
    assert given == expected


@pytest.mark.parametrize(("run", "reason"), [(refuse, "Échecs cannot"), (break_down, "DLL load failed")])
def test_with_no_window_a_failure_opens_in_the_browser(launch, opened, capsys, run, reason):
    assert launch.run_unseen(run) == 1
    (address,) = opened
    assert reason in Path(url2pathname(address.removeprefix("file://"))).read_text("utf-8-sig")
    assert reason in capsys.readouterr().err


def test_quitting_is_no_failure(launch, opened):
    assert launch.run_unseen(sys.exit) == 0
    assert opened == []


def in_window(root, call):
    program = f"import launch, sys, batch.cli; sys.exit(launch.run_in_window(lambda: {call}))"
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (root, root / "packaging")))}
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", program], env=environment, stdin=pipe, stderr=pipe)


def test_a_window_waits_after_a_failure(root):
    with in_window(root, "batch.cli._give_up('The disk is full.')") as running:
        said = b"".join(running.stderr.readline() for _ in range(4))
        assert b"The disk is full." in said
        assert b"Press Enter" in said
        with pytest.raises(subprocess.TimeoutExpired):
            running.wait(0.3)
        running.communicate(b"\n")
    assert running.returncode == 1


def test_a_window_closes_at_once_after_quit(root):
    with in_window(root, "sys.exit()") as running:
        assert running.wait(60) == 0


@pytest.mark.parametrize("original", [None, "/opt/lib"])
def test_the_browser_gets_the_users_own_library_path(launch, monkeypatch, original):
    environment = {"LD_LIBRARY_PATH": "/elobatch/_internal"}
    if original:
        environment["LD_LIBRARY_PATH_ORIG"] = original
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(os, "environ", environment)
    launch.restore_library_path()
    assert environment.get("LD_LIBRARY_PATH") == original
