import os
import subprocess
import sys
from pathlib import Path

import pytest

HEADER = "white,black,result"


def test_the_terminal_shows_a_summary_and_the_changes(write, elobatch):
    lines = elobatch("rate", write("e.csv", "Club Night", HEADER, "Ames,Bose,1-0")).out.splitlines()
    assert lines[:2] == ["Club Night", "1 game rated, 2 players, 1 event. Rules: elo, simultaneous."]
    assert lines[4].split()[1:] == ["Ames", "new", "1500", "1", "1", "0.50", "20", "+10.0", "1510", "2300"]


def test_errors_give_status_1_every_fault_and_no_files(write, elobatch):
    paths = write("a.csv", HEADER, "Ames,Bose,2-0", "Cruz,Cruz,1-0"), write("b.csv", "")
    done = elobatch("rate", *paths, status=1)
    assert [text for text in ("a.csv, C2", "a.csv, C3", "b.csv", "3 errors") if text not in done.err] == []
    assert (done.out, Path("reports").exists()) == ("", False)


@pytest.mark.parametrize(
    "option",
    "--k=0 --k=nan --period=2026-13 --period= --date=14/03/2026 --rules=fido --set=kk=3 --write=pdf "
    "--column=ratng=Elo --column=rating --encoding=klingon --encoding=hex --mode=fast".split(),
)
def test_wrong_usage_gives_status_2(write, elobatch, option):
    assert "Error" in elobatch("rate", write("e.csv", HEADER, "Ames,Bose,1-0"), option, status=2).err


def test_check_lists_findings_and_writes_nothing(write, elobatch):
    done = elobatch("check", write("e.csv", HEADER, "Ames,Bose,2-0"), "--format", "csv", status=1)
    assert (done.rows[0]["code"], done.rows[0]["cell"]) == ("bad-result", "C2")
    assert elobatch("check", write("e.csv", HEADER, "Ames,Bose,1-0")).out.startswith(
        "0 errors, 0 questions, 1 warning"
    )
    assert [path.name for path in Path().iterdir()] == ["e.csv"]


def test_many_warnings_are_counted_and_check_has_them_all(write, elobatch):
    rows = [f"White {at},1600,Black {at},1600,1-0" for at in range(15)]
    run = (
        write("e.csv", "white,white_rating,black,black_rating,result", *rows),
        "--ratings",
        write("l.csv", "name,rating"),
    )
    assert "And 29 more like it" in elobatch("rate", *run, "--write", "none").err
    assert elobatch("check", *run).err.count("[not-on-list]") == 30


def test_peoples_text_cannot_drive_the_terminal(write, elobatch):
    done = elobatch(
        "rate", write("e.csv", "\x1b]0;Title\x07", HEADER, "\x1b[2JAmes,[red]Bose,1-0"), "--write", "none"
    )
    assert "[red]Bose" in done.out
    assert not {"\x1b", "\x07"} & set(done.out + done.err)


@pytest.mark.parametrize("style", ["table", "csv"])
def test_redirected_output_is_utf_8_whatever_the_code_page(write, style):
    command = [sys.executable, "-m", "batch", "rate", write("e.csv", HEADER, "李伟,Åberg,½"), "--write=none"]
    done = subprocess.run(
        [*command, f"--format={style}"], capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp437"}
    )
    assert done.returncode == 0
    assert "李伟".encode() in done.stdout


def test_long_work_shows_a_progress_bar(monkeypatch, capsys):
    import threading

    from batch.cli.terminal import progress_bar

    timer = threading.Timer
    monkeypatch.setattr(threading, "Timer", lambda _, start: (start(), timer(0, int))[1])
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with progress_bar() as progress:
        progress("Writing", 1, 2)
    assert "Reading" in capsys.readouterr().err
