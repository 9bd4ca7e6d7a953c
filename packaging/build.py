"""Make dist/elobatch-VERSION-PLATFORM.zip for this system, and print its path.

It packs the elobatch that is installed, so first: pip install -e ".[bundle]"
"""

import argparse
import json
import platform
import shutil
import stat
import subprocess
import sys
import tempfile
import tomllib
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import licences

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
_INSTALL = 'Run: pip install -e ".[bundle]"'
_SYSTEMS = {"darwin": "macos", "win32": "windows"}
_PROCESSORS = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64"}
#: A zip's word for the system whose file modes it holds.
_UNIX = 3


def platform_name() -> str:
    processor = platform.machine().lower()
    return f"{_SYSTEMS.get(sys.platform, sys.platform)}-{_PROCESSORS.get(processor, processor)}"


def check_tag(tag: str, version: str) -> None:
    if tag != f"v{version}":
        sys.exit(f"The tag is {tag}, but pyproject.toml has the version {version}.")


def check_installed(version: str, dependencies: list[str]) -> None:
    """An install that is older than pyproject.toml would leave a new library out of the zip."""
    from packaging.requirements import Requirement

    installed = next(iter(metadata.distributions(name="elobatch")), None)
    if installed is None or installed.version != version:
        sys.exit(f"elobatch {version} is not installed. {_INSTALL}")
    known = set(map(Requirement, installed.requires or ()))
    if not known.issuperset(map(Requirement, dependencies)):
        sys.exit(f"The dependencies have changed since elobatch was installed. {_INSTALL}")


def freeze(work: Path) -> tuple[Path, list[Path]]:
    """The program's folder, and the files from which it was made."""
    options = ["--log-level", "WARN", "--distpath", str(work), "--workpath", str(work / "steps")]
    command = [sys.executable, "-m", "PyInstaller", *options, str(HERE / "elobatch.spec")]
    if subprocess.run(command, cwd=work, stdout=sys.stderr).returncode:
        sys.exit("PyInstaller failed, for the reason above.")
    sources = json.loads((work / "sources.json").read_text("utf-8"))
    return work / "elobatch", list(map(Path, sources))


def strip_python(folder: Path) -> None:
    """On Linux, Python's own libraries may be mostly debugging symbols. Stripping would break NumPy's."""
    if sys.platform == "linux" and shutil.which("strip"):
        libraries = [*folder.rglob("libpython3*.so*"), *folder.rglob("lib-dynload/*.so")]
        for library in libraries:
            subprocess.run(["strip", "--strip-debug", library], check=True)


def write_zip(folder: Path, archive: Path) -> None:
    """The zip holds one folder, of its own name. Links stay links, and programs stay executable."""
    draft = archive.with_suffix(".part")
    with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
        for path in sorted(folder.rglob("*")):
            name = f"{archive.stem}/{path.relative_to(folder).as_posix()}"
            if path.is_symlink():
                link = ZipInfo(name)
                link.create_system = _UNIX
                link.external_attr = (stat.S_IFLNK | 0o755) << 16
                packed.writestr(link, path.readlink().as_posix())
            elif path.is_file():
                packed.write(path, name)
    draft.replace(archive)


def build(version: str, out: Path) -> Path:
    import contents

    archive = out / f"elobatch-{version}-{platform_name()}.zip"
    with tempfile.TemporaryDirectory() as work:
        folder, sources = freeze(Path(work))
        strip_python(folder)
        own_folders = (contents.package_folder(), HERE, ROOT / "sample_data")
        licences.write(licences.parts_of(sources, own_folders), folder / "licences")
        # The desk has its own copy, which stays as it is whatever is done to this one.
        shutil.copytree(folder / "_internal" / "sample_data", folder / "sample_data")
        readme = (HERE / "README.txt").read_text("utf-8").format(version=version)
        (folder / "README.txt").write_text(readme, "utf-8")
        out.mkdir(parents=True, exist_ok=True)
        write_zip(folder, archive)
    return archive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="the folder for the zip")
    parser.add_argument("--tag", help="stop unless this is the version's tag, such as v1.2.3")
    options = parser.parse_args()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    if options.tag:
        check_tag(options.tag, project["version"])
    if not find_spec("PyInstaller"):
        sys.exit(f"PyInstaller is not installed. {_INSTALL}")
    check_installed(project["version"], project["dependencies"])
    try:
        print(build(project["version"], options.out))
    except licences.LicenceError as fault:
        sys.exit(str(fault))


if __name__ == "__main__":
    main()
