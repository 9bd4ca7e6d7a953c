"""The licences that go with the packaged program."""

import json
from pathlib import Path

import lxml
import pytest

import batch


@pytest.fixture
def licences(script):
    return script("licences")


def test_every_required_library_may_be_handed_on(script, licences):
    for distribution in script("contents").required().values():
        licences.check(licences.library(distribution))


def test_files_are_traced_to_their_owners_and_their_licences_written(licences, tmp_path):
    sources = [Path(module.__file__) for module in (lxml, json, batch)]
    parts = licences.parts_of(sources, [Path(batch.__file__).parent])
    assert [part.name for part in parts] == ["elobatch", "lxml", "Python"]
    folder = tmp_path / "licences"
    licences.write(parts, folder)
    assert "Infrae" in (folder / "lxml.txt").read_text("utf-8")
    assert "libiconv" in (folder / "NOTICES.txt").read_text("utf-8")
    assert "LESSER GENERAL PUBLIC LICENSE" in (folder / "LGPL-2.1.txt").read_text("utf-8")


def test_a_file_of_no_known_owner_stops_the_build(licences, tmp_path):
    with pytest.raises(licences.LicenceError, match=r"stray\.dll"):
        licences.parts_of([tmp_path / "stray.dll"], [])


@pytest.mark.parametrize("name", ["GPL-3.0-only", "AGPL-3.0", "GNU General Public License v2 (GPLv2)"])
def test_the_gpl_stops_the_build(licences, name):
    with pytest.raises(licences.LicenceError, match="cannot go into"):
        licences.check(licences.Part("reader", "1", name, (Path("COPYING"),)))


def test_a_missing_text_stops_the_build(licences):
    with pytest.raises(licences.LicenceError, match="without the text"):
        licences.check(licences.Part("reader", "1", "MIT", ()))
