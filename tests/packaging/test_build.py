"""The zip and its name. `packaging/try_zip.py` tries a real one."""

import os
import shutil
import sys
from importlib import metadata

import pytest


@pytest.mark.parametrize(
    ("system", "processor", "name"),
    [("win32", "AMD64", "windows-x64"), ("darwin", "arm64", "macos-arm64"), ("linux", "x86_64", "linux-x64")],
)
def test_the_platforms_name(script, monkeypatch, system, processor, name):
    build = script("build")
    monkeypatch.setattr(sys, "platform", system)
    monkeypatch.setattr("platform.machine", lambda: processor)
    assert build.platform_name() == name


def test_a_tag_must_be_the_versions(script):
    with pytest.raises(SystemExit, match=r"The tag is v0\.0\.1"):
        script("build").check_tag("v0.0.1", "1.2.3")
    script("build").check_tag("v1.2.3", "1.2.3")


def test_an_install_that_is_out_of_date_stops_the_build(script):
    check = script("build").check_installed
    version = metadata.version("elobatch")
    known = metadata.requires("elobatch")
    check(version, known)
    with pytest.raises(SystemExit, match="is not installed"):
        check("0.0.1", known)
    with pytest.raises(SystemExit, match="dependencies have changed"):
        check(version, [*known, "newcomer>=1"])


@pytest.mark.skipif(os.name == "nt" or not shutil.which("unzip"), reason="needs links, modes and unzip")
def test_links_and_the_right_to_execute_outlast_the_zip(script, tmp_path):
    folder = tmp_path / "program"
    (folder / "Versions/3.11").mkdir(parents=True)
    (folder / "Versions/3.11/Python").write_bytes(b"code")
    (folder / "Versions/Current").symlink_to("3.11")
    (folder / "elobatch").touch(mode=0o755)
    archive = tmp_path / "elobatch-1.2.3-macos-arm64.zip"
    script("build").write_zip(folder, archive)
    unpacked = script("try_zip").unpack(archive, tmp_path / "elsewhere")
    assert unpacked.name == "elobatch-1.2.3-macos-arm64"
    assert os.access(unpacked / "elobatch", os.X_OK)
    assert (unpacked / "Versions/Current").is_symlink()
    assert (unpacked / "Versions/Current/Python").read_bytes() == b"code"
