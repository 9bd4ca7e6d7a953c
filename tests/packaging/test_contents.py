"""What goes into the packaged program."""

import re
from pathlib import PurePath

import pytest


@pytest.fixture
def contents(script):
    return script("contents")


def test_the_libraries_of_libraries_go_in_and_the_tools_stay_out(contents):
    assert {"elobatch", "flask", "werkzeug"} <= contents.required().keys()
    excluded = set(contents.excluded_modules())
    assert {"pytest", "hypothesis", "readline"} <= excluded
    assert excluded.isdisjoint({"batch", "werkzeug", "dateutil"})


def test_nothing_that_the_package_imports_is_left_out(contents):
    source = "\n".join(path.read_text("utf-8") for path in contents.package_folder().rglob("*.py"))
    imported = set(re.findall(r"^ *(?:from|import) ([\w.]+)(?: import | as |$)", source, re.MULTILINE))
    excluded = tuple(f"{name}." for name in contents.excluded_modules())
    assert "lxml.etree" in imported
    assert [name for name in imported if f"{name}.".startswith(excluded)] == []


def test_modules_that_are_named_as_text_go_in(contents):
    modules = set(contents.modules())
    assert {"batch.cli.desk", "batch.writers.trf.files", "batch.readers.layouts", "anyascii._data"} <= modules
    assert [name for name in modules if name.startswith("lxml.isoschematron")] == []


def test_templates_presets_and_tables_go_in(contents):
    places = {file.place.as_posix() for file in contents.data_files()}
    assert {"batch/rules/presets/fide.toml", "batch/desk/static/desk.css", "anyascii/_data/004"} <= places
    assert [place for place in places if "isoschematron" in place or "direct_url" in place] == []


def test_what_a_run_left_in_the_sample_club_stays_out(contents, tmp_path):
    for name in ("ratings.csv", ".elobatch.lock", "reports/site/index.html", "published/2026-01/ratings.csv"):
        path = tmp_path / "sample_data" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    assert [file.place for file in contents.sample_files(tmp_path)] == [PurePath("sample_data/ratings.csv")]
