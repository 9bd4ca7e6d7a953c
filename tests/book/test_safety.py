"""Nothing is lost to a second writer, a kill, a full disk, an open sheet or a newer format."""

import errno
import itertools
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from batch.book.folder import settings
from tests.book import oracle
from tests.book.club import AMES, BOSE, FEBRUARY, JANUARY, OPENING, codes

COMMANDS = [["publish", "2026-01"], ["correct", "2026-01-10.csv", AMES, BOSE, "win"]]


def lasting(contents):
    """What a book is made of: not its reports, a hidden draft, or games that its log does not name."""
    return {
        name: data
        for name, data in contents.items()
        if not name.startswith("reports/") and "/." not in f"/{name}"
        if not name.startswith("decided/") or Path(name).stem.encode() in contents["decisions.csv"]
    }


def at_each_write(monkeypatch, act):
    """Call `act` before and after each flush to disk and each renaming, but for those of the cache."""

    def watched(function):
        def call(*arguments):
            if ".cache" in str(arguments[0]):
                return function(*arguments)
            act()
            result = function(*arguments)
            act()
            return result

        return call

    monkeypatch.setattr(os, "fsync", watched(lambda _: None))
    for name in ("rename", "replace"):
        monkeypatch.setattr(Path, name, watched(getattr(Path, name)))


def put_back(club, contents):
    shutil.rmtree(club.folder)
    for name, data in contents.items():
        (club.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (club.folder / name).write_bytes(data)


def test_killed_at_any_write_two_answers_are_both_there_or_neither(club, monkeypatch):
    club.games("undated.csv", [(AMES, BOSE, 1)])
    club.games("2026-02-20.csv", [("Ann Amess", BOSE, 1)])
    replies = {"undated": "on:2026-02-21", "close-name": "same"}
    answers = [f"{asked.id}={replies[asked.code]}" for asked in club.questions()]
    moments = []
    with monkeypatch.context() as patch:
        at_each_write(patch, lambda: moments.append(club.contents()))
        club("answer", *answers)
    still_open = set()
    for contents, _ in itertools.groupby(moments):
        put_back(club, contents)
        still_open.add(len(club.questions()))
        if club.questions():
            club("answer", *answers)
        assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY + [(AMES, BOSE, 1)] * 2)
    assert still_open == {0, 2}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])
def test_killed_at_any_write_the_book_is_as_before_or_as_after(club, monkeypatch, command):
    before, moments = lasting(club.contents()), []
    with monkeypatch.context() as patch:
        # A kill tidies nothing, so what it leaves is the folder as it is at that moment.
        at_each_write(patch, lambda: moments.append(club.contents()))
        club(*command)
    after, ratings = lasting(club.contents()), club.ratings()
    assert (lasting(moments[0]), lasting(moments[-1])) == (before, after)
    for contents, _ in itertools.groupby(moments):
        put_back(club, contents)
        assert lasting(contents) in (before, after)
        if lasting(contents) == before:
            club(*command)
        assert club.ratings() == ratings
        assert {name for name in club.contents() if not name.startswith("reports/")} == set(after)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda words: words[0])
def test_a_disk_that_fills_at_any_write_leaves_the_book_as_it_was(club, monkeypatch, command):
    club.run()
    before, writes = club.contents(), itertools.count()
    with monkeypatch.context() as patch:
        at_each_write(patch, lambda: next(writes))
        shutil.copytree("club", "copy")
        club.elobatch("book", command[0], "copy", *command[1:])
    total = next(writes)
    assert total >= 4
    for failing in range(0, total, 2):

        def fill(turn=iter(range(total)), failing=failing):  # noqa: B008
            if next(turn) == failing:
                raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patch:
            at_each_write(patch, fill)
            assert "The disk is full" in club(*command, status=1).err
        assert lasting(club.contents()) == lasting(before)
        assert not [name for name in club.contents() if "/." in f"/{name}" and "/.cache/" not in name]
        shutil.rmtree(club.folder / "decided", ignore_errors=True)
    club(*command)


@pytest.mark.parametrize(("held", "command"), [("decisions.csv", COMMANDS[1]), ("ratings.xlsx", ["run"])])
def test_a_file_held_open_is_named_and_nothing_changes(club, monkeypatch, held, command):
    club("run")
    club.games("2026-02-20.csv", [(AMES, BOSE, 1)])
    before, opened = club.contents(), Path.open

    def open_unless_held(path, mode="r", *more, **named):
        if path.name == held and mode != "rb":
            raise PermissionError(errno.EACCES, "Permission denied")
        return opened(path, mode, *more, **named)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", open_unless_held)
        done = club(*command, status=1)
    assert held in done.err and "Excel" in done.err
    assert all(club.contents()[name] == data for name, data in before.items() if "/.cache/" not in name)
    club(*command)


def test_a_second_writer_is_turned_away_but_a_reader_is_not(club, monkeypatch):
    monkeypatch.setattr(settings, "LOCK_WAIT", 0)
    with FileLock(club.folder / ".elobatch.lock"):
        for command in (["run"], ["undo"], *COMMANDS):
            assert codes(club(*command, status=1)) == ["locked"]
        club("explain", AMES)
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY)


@pytest.mark.parametrize("file", ["elobatch.toml", "published/2026-01/record/record.json"])
def test_a_newer_format_is_refused(club, file):
    club("publish", "2026-01")
    path = club.folder / file
    text = (
        path.read_text("utf-8")
        .replace("format = 2", "format = 3\nnovelty = 1")
        .replace('"format": 2', '"format": 3')
    )
    path.write_text(text, "utf-8")
    for command in (["run"], ["diff", "2026-01"], ["explain", AMES], *COMMANDS):
        assert codes(club(*command, status=1)) == ["newer-book"]


@pytest.mark.parametrize("name", ["events", "reports", "published", "decisions.csv", "ratings.csv"])
def test_a_file_in_place_of_a_folder_or_the_reverse_is_refused(club, name):
    path = club.folder / name
    if path.is_file():
        path.unlink()
        path.mkdir()
    else:
        shutil.rmtree(path, ignore_errors=True)
        path.write_bytes(b"x")
    done = club("run", status=1) if name == "reports" else club("publish", "2026-01", status=1)
    assert codes(done, "error") in (["cannot-open"], ["cannot-write"])
