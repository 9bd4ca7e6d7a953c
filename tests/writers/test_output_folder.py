"""Where a run writes, and what it will not write over."""

import errno
import os
import shutil
from pathlib import Path

import pytest

from batch import InputError
from batch.writers.atomic import of_bytes
from batch.writers.output_folder import write_period_folder

HEADER = "white,black,result"
GAMES = ["Ames,Bose,1-0", "Cruz,Dunn,0-1", "Ames,Cruz,½", "Bose,Dunn,1-0"]


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


@pytest.fixture
def rated(write, elobatch):
    elobatch("rate", write("e.csv", HEADER, *GAMES), "--out", "out")
    return contents("out")


@pytest.mark.parametrize(
    ("title", "options", "folder"),
    [
        ("Spring Open: A/B", ["--date", "2026-03-14"], "2026-03-14-spring-open-a-b"),
        ("Spring Open", ["--period", "2026-Q1", "--date", "2026-03-14"], "2026-Q1"),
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


def edit(path):
    with Path(path).open("ab") as file:
        file.write(b"N-1,Zed Zorn,1650\n")
    return Path(path).read_bytes()


@pytest.mark.parametrize("name", ["ratings.csv", "noticeboard.xlsx", "report.html"])
def test_an_edited_output_is_written_over_only_by_force(rated, elobatch, name):
    edited = edit(f"out/{name}")
    done = elobatch("rate", "e.csv", "--k", 40, "--out", "out", status=1)
    assert f"[would-overwrite] out/{name}: It has been changed" in done.err
    assert contents("out") == rated | {name: edited}
    elobatch("rate", Path("e.csv").resolve(), "--out", "out", "--force")
    assert contents("out") == rated


def test_an_edited_output_is_never_removed(rated, elobatch):
    edited = edit("out/ratings.csv")
    done = elobatch("rate", "e.csv", "--out", "out", "--write", "html")
    assert "[edited-file] out/ratings.csv" in done.err
    assert "changes.csv" not in contents("out")
    elobatch("rate", "e.csv", "--out", "out", status=1)
    assert contents("out")["ratings.csv"] == edited


def test_a_run_that_was_killed_before_its_marker_can_be_run_again(rated, elobatch):
    elobatch("rate", "e.csv", "--k", 40, "--out", "out")
    finished = contents("out")
    Path("out/.elobatch-run.json").write_bytes(rated[".elobatch-run.json"])
    elobatch("rate", "e.csv", "--k", 40, "--out", "out")
    assert contents("out") == finished


def test_files_that_the_first_release_wrote_are_copied_before_they_are_replaced(root, elobatch):
    shutil.copytree(root / "tests/fixtures/folder-format-1", ".", dirs_exist_ok=True)
    edited = edit("out/ratings.csv")
    command = "rate", "october.csv", "--ratings", "club.xlsx", "--update", "--out", "out"
    elobatch(*command, "--rules", "glicko2")
    copies = contents("out/earlier")
    assert copies["ratings.csv"] == edited
    assert copies.keys().isdisjoint({"changes.csv", "club.xlsx"})
    assert b"Zorn" not in contents("out")["ratings.csv"]
    elobatch(*command)
    assert (contents("out/earlier"), Path("out/earlier-2").exists()) == (copies, False)


def figures(text):
    return dict.fromkeys(("ratings.csv", "changes.csv"), of_bytes(text))


def test_a_books_edited_figures_are_written_over_only_by_force(tmp_path):
    folder = tmp_path / "2026-01"
    write_period_folder(folder, figures(b"first"))
    assert write_period_folder(folder, figures(b"second")) == []
    edited = edit(folder / "ratings.csv")
    with pytest.raises(InputError, match="has been changed"):
        write_period_folder(folder, figures(b"third"))
    assert [contents(folder)[name] for name in ("ratings.csv", "changes.csv")] == [edited, b"second"]
    write_period_folder(folder, figures(b"third"), force=True)
    assert contents(folder)["ratings.csv"] == b"third"


def test_of_a_books_other_periods_only_what_is_the_users_stays(tmp_path, write):
    write("notes/ratings.csv", "mine")
    write_period_folder(tmp_path / "2026-01", figures(b"January"))
    write_period_folder(tmp_path / "2026-02", figures(b"February"))
    edit(tmp_path / "2026-02/ratings.csv")
    (finding,) = write_period_folder(tmp_path / "2026-03", figures(b"March"))
    assert (finding.code, finding.place.file) == (
        "edited-file",
        (tmp_path / "2026-02/ratings.csv").as_posix(),
    )
    assert sorted(path.name for path in tmp_path.iterdir()) == ["2026-02", "2026-03", "notes"]
    assert sorted(contents(tmp_path / "2026-02")) == [".elobatch-run.json", "ratings.csv"]
    assert contents(tmp_path / "notes") == {"ratings.csv": b"mine\n"}


def test_a_books_figures_with_no_marker_are_copied_and_stop_nothing(tmp_path, write):
    write("2026-01/ratings.csv", "January")
    write("2026-02/ratings.csv", "edited")
    write("2026-02/changes.csv", "February")
    write("2026-02/earlier/ratings.csv", "mine")
    findings = write_period_folder(tmp_path / "2026-02", figures(b"February\n"))
    assert [finding.code for finding in findings] == ["earlier-files"] * 2
    assert contents(tmp_path / "2026-02/earlier-2") == {"ratings.csv": b"edited\n"}
    assert contents(tmp_path / "2026-01/earlier") == {"ratings.csv": b"January\n"}
    assert contents(tmp_path / "2026-01") == {}
