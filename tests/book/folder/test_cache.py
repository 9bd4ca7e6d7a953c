"""The cache saves work, and never changes a result."""

import shutil
from pathlib import Path

import pytest

import batch
from batch.book.folder.cache import Cache, code_digest
from batch.pipeline import walk
from batch.readers import read_files as many
from tests.book import oracle
from tests.book.club import AMES, BOSE, CRUZ, DAHL, FEBRUARY, FOSS, GRAY, JANUARY, OPENING


def test_only_a_new_file_is_parsed_and_only_its_period_rated(club, monkeypatch):
    club("merge", GRAY, DAHL)
    club("publish", "2026-02")
    club.run()
    read, rated = [], []
    read_events, step = many.read_events, walk.PeriodRun
    monkeypatch.setattr(many, "read_events", lambda *given: read.append(given[1]) or read_events(*given))
    monkeypatch.setattr(walk, "PeriodRun", lambda *given: rated.append(str(given[1])) or step(*given))
    club.games("1st of 2026-03.csv", [(AMES, "Hal Hart", 1)])
    club.run()
    assert (read, rated) == (["events/1st of 2026-03.csv"], ["2026-03"])


@pytest.mark.parametrize("rules", ["elo", "fide", "uscf", "glicko2"])
def test_all_that_is_cached_can_be_loaded(club, rules):
    club.setting("rules", f'"{rules}"')
    club.run()
    paths = list((club.folder / "reports" / ".cache").glob("*/*"))
    assert {path.parent.name for path in paths} == {"files", "periods"}
    assert [path for path in paths if Cache(club.folder, path.parent.name).get(path.name) is None] == []


def test_a_read_only_cache_is_read_but_not_changed(tmp_path):
    Cache(tmp_path, "events").put("old", 1)
    cache = Cache(tmp_path, "events", read_only=True)
    cache.put("new", 2)
    cache.keep_only([])
    assert (cache.get("old"), cache.get("new")) == (1, None)


def test_the_digest_of_the_code_covers_the_whole_package(root, tmp_path, monkeypatch):
    package = Path(shutil.copytree(root / "batch", tmp_path / "copy", ignore=shutil.ignore_patterns("*.pyc")))
    monkeypatch.setattr(batch, "__file__", str(package / "__init__.py"))
    digests = {code_digest.__wrapped__()}
    for module in ("api.py", "rules/fide/tables.py", "readers/cells/sheet.py", "book/folder/cache.py"):
        (package / module).write_bytes((package / module).read_bytes() + b"#")
        digests.add(code_digest.__wrapped__())
    assert len(digests) == 5


def test_a_damaged_cache_is_passed_over(club):
    club.run()
    cached = club.contents("reports/.cache")
    assert len(cached) == 5
    for damage in (
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"Ames", b"Amos"),
        lambda _: b"\xff",
    ):
        for name, data in cached.items():
            (club.folder / name).write_bytes(damage(data))
        assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY)


def test_a_cache_that_cannot_be_written_is_done_without(club):
    (club.folder / "reports").mkdir()
    (club.folder / "reports" / ".cache").write_bytes(b"")
    assert club.ratings() == oracle.periods(OPENING, JANUARY, FEBRUARY)


@pytest.mark.parametrize("rules", ["elo", "fide"])
def test_the_cache_changes_no_result_after_any_change(club, write, rules):
    club.setting("rules", f'"{rules}"')
    club.games("2026-03-10.csv", [(AMES, GRAY, 0), (DAHL, FOSS, 0)])
    by_hand = "number,action,player,other", f"1,merge,{CRUZ},Hal Hart"
    changes = [
        lambda: write("club/decisions.csv", *by_hand),
        # The merge had no one to merge into until this event came.
        lambda: club.games("2026-03-20.csv", [("Hal Hart", FOSS, 1)]),
        lambda: club("correct", "2026-01-10.csv", AMES, BOSE, "draw"),
        lambda: club("set", GRAY, "name=Gus Zeller", "--period", "2026-02"),
        lambda: club("publish", "2026-02"),
        lambda: club.games(
            "match.csv", [(AMES, DAHL, 0), (DAHL, AMES, 1)], date=["2026-01-31", "2026-03-01"]
        ),
        lambda: club("separate", BOSE, BOSE, "--event", "2026-02-10.csv"),
        lambda: club("adjust", AMES, 9, "--period", "2026-01"),
        lambda: club.games("2026-01-10.csv", [*JANUARY[:2], (GRAY, FOSS, 0)], white_id=["", "", 555]),
        lambda: club.setting("late", '"carry"'),
        lambda: club.setting("k", 30),
        lambda: write("club/ratings.csv", "id,name,rating", f"101,{AMES},2100", f"103,{CRUZ},1850"),
        lambda: club("date", "2026-02-10.csv", "2026-01-02"),
        lambda: club("undo", 1),
        lambda: shutil.rmtree("club/published"),
    ]
    for change in changes:
        change()
        club.take_likeliest()
        cached = club("run", "--write", "csv"), club.sheet()
        shutil.rmtree("club/reports")
        assert (club("run", "--write", "csv"), club.sheet()) == cached
