import errno
import os
from pathlib import Path

import pytest

from batch.model.findings import InputError
from batch.writers.atomic import of_bytes, put_folder_in_place, update_folder, write_together


def test_a_folder_appears_whole_or_not_at_all(tmp_path):
    def fill_the_disk(file):
        raise OSError(errno.ENOSPC, "full")

    files = {"a.csv": of_bytes(b"a"), "public/b.csv": of_bytes(b"b")}
    with pytest.raises(InputError, match="disk is full"):
        put_folder_in_place(tmp_path / "2026-01", files | {"c.csv": fill_the_disk})
    assert list(tmp_path.iterdir()) == []
    put_folder_in_place(tmp_path / "2026-01", files)
    assert (tmp_path / "2026-01/public/b.csv").read_bytes() == b"b"
    assert [path.name for path in tmp_path.iterdir()] == ["2026-01"]


def test_an_update_touches_only_what_differs_or_is_stale(tmp_path):
    update_folder(
        tmp_path, [(name, b"old") for name in ("same.html", "changed.html", "gone.html", "CNAME")], []
    )
    os.utime(tmp_path / "same.html", (1e9, 1e9))
    update_folder(tmp_path, [("same.html", b"old"), ("changed.html", b"new")], ["*.html"])
    left = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    assert left == {"same.html": b"old", "changed.html": b"new", "CNAME": b"old"}
    assert (tmp_path / "same.html").stat().st_mtime == 1e9


@pytest.mark.skipif(os.name != "nt", reason="only Windows keeps an open file from being replaced")
def test_a_file_that_is_open_only_for_reading_stops_all_writing(tmp_path):
    write_together(tmp_path, {"a": of_bytes(b"old"), "b": of_bytes(b"old")})
    with (tmp_path / "b").open("rb"), pytest.raises(InputError):
        write_together(tmp_path, {"a": of_bytes(b"new"), "b": of_bytes(b"new")})
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old", b"old"]


def test_a_fresh_folder_that_is_held_for_a_moment_is_put_in_place(tmp_path, monkeypatch):
    refusals = [PermissionError(), PermissionError()]
    replace = Path.replace

    def held_at_first(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held_at_first)
    put_folder_in_place(tmp_path / "list", {"a": of_bytes(b"new")})
    assert (tmp_path / "list" / "a").read_bytes() == b"new" and not refusals
