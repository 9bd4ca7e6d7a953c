"""Where a run writes, and what it will not write over."""

import errno
import os
from pathlib import Path

import pytest

HEADER = "white,black,result"
GAMES = ["Ames,Bose,1-0", "Cruz,Dunn,0-1", "Ames,Cruz,½", "Bose,Dunn,1-0"]


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


@pytest.fixture
def rated(write, elobatch):
    elobatch("rate", write("e.csv", HEADER, *GAMES), "--out", "out")
    return contents("out")


@pytest.mark.parametrize(
    ("title", "options", "folder"),
    [
        ("Spring Open: A/B", ["--date", "2026-03-14"], "2026-03-14-spring-open-a-b"),
        ("Spring Open", ["--period", "2026-Q1"], "2026-Q1"),
        ("CON", [], "con-ratings"),
        ("Open " + "a" * 55, [], "open-" + "a" * 55),
        ("Open " + "a" * 56, [], "open-" + "a" * 55),
    ],
)
def test_the_default_folder(write, elobatch, title, options, folder):
    elobatch("rate", write("chessResultsList.csv", title, HEADER, *GAMES), *options, "--write", "csv")
    assert Path("reports", folder, "ratings.csv").is_file()


def test_the_same_run_gives_the_same_bytes(rated, elobatch):
    elobatch("rate", Path("e.csv").resolve(), "--out", "second")
    assert contents("second") == rated


def test_a_corrected_event_needs_no_force_and_stale_files_go(rated, write, elobatch):
    elobatch("rate", write("e.csv", HEADER, "Ames,Bose,0-1", *GAMES[1:]), "--out", "out", "--write", "csv")
    assert contents("out")["changes.csv"] != rated["changes.csv"]
    assert "ratings.xlsx" not in contents("out")


def test_other_events_need_force(rated, write, elobatch):
    other = write("e.csv", HEADER, "Eze,Ferro,1-0")
    assert "--force" in elobatch("rate", other, "--out", "out", status=1).err
    assert contents("out") == rated
    elobatch("rate", other, "--out", "out", "--force")
    assert b"Eze" in contents("out")["changes.csv"]


def test_someones_own_file_needs_force(write, elobatch):
    mine = write("out/ratings.csv", "my own")
    elobatch("rate", write("e.csv", HEADER, *GAMES), "--out", "out", status=1)
    assert mine.read_text("utf-8") == "my own\n"


def test_an_input_is_never_written_over(rated, write, elobatch):
    event = write("next.csv", HEADER, "Ames,Dunn,1-0")
    done = elobatch("rate", event, "--ratings", "out/ratings.csv", "--out", "out", "--force", status=1)
    assert "input" in done.err
    assert contents("out") == rated


def test_a_file_held_open_changes_nothing(rated, elobatch, monkeypatch):
    def held(path, mode="r", *arguments, real=Path.open, **options):
        if path.name == "changes.csv" and "+" in mode:
            raise PermissionError(errno.EACCES, "in use")
        return real(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", held)
    assert "open in Excel" in elobatch("rate", "e.csv", "--k", 40, "--out", "out", status=1).err
    assert contents("out") == rated


def test_a_full_disk_changes_nothing(rated, elobatch, monkeypatch):
    calls = []

    def fill(_):
        calls.append(1)
        if len(calls) == 3:
            raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(os, "fsync", fill)
    assert "disk is full" in elobatch("rate", "e.csv", "--k", 40, "--out", "out", status=1).err
    assert contents("out") == rated


@pytest.mark.parametrize(("kept", "status"), [(60, 0), (59, 1)])
def test_the_same_events_keep_three_fifths_of_their_games(write, elobatch, kept, status):
    games = [f"{2 * number + 1},{2 * number + 2},1-0" for number in range(100)]
    header = "white_id,black_id,result"
    elobatch("rate", write("e.csv", header, *games), "--out", "out", "--write", "csv")
    elobatch("rate", write("e.csv", header, *games[:kept]), "--out", "out", "--write", "csv", status=status)
