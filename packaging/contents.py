"""What goes into the program. It follows from the installed elobatch and the libraries that it requires.

PyInstaller follows `import` statements, but elobatch and several of its libraries name modules as text.
So each is taken whole, with its data files.
"""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from importlib import metadata
from importlib.util import find_spec
from inspect import getmodulename
from pathlib import Path, PurePath
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

#: These are mostly tests and tools, and PyInstaller has rules of its own for what they need.
_LEFT_TO_PYINSTALLER = {"numpy", "pandas"}
#: Modules that elobatch never loads. readline and gdbm are under the GPL, and parts of isoschematron have no
#: licence at all. The rest only take room.
_UNWANTED_MODULES = (
    *("readline", "_gdbm", "_dbm", "lxml.isoschematron"),
    *("lxml.objectify", "curses", "_curses", "sqlite3", "tkinter", "_tkinter"),
)
_UNWANTED_FOLDERS = {"__pycache__", "__pyinstaller", "_pyinstaller", "tests", "includes"}
#: What is there for programmers, and the libraries that PyInstaller finds for itself.
_NOT_DATA = (
    "*.pyi",
    "*.pyx",
    "*.pxd",
    "*.pxi",
    "*.h",
    "*.c",
    "*.typed",
    "*.pth",
    "*.so*",
    "*.dll",
    "*.dylib",
)
#: Every system that is supported has these. The first two are under the GPL, with an exception.
_SYSTEM_LIBRARIES = ("libstdc++.so*", "libgcc_s.so*", "ucrtbase.dll", "api-ms-win-*.dll")
#: What running the sample club, or looking at it, leaves in its folder.
_NOT_SAMPLE = ("reports", "published", "*.lock", ".DS_Store")


class File(NamedTuple):
    source: Path
    #: Its place among the program's files.
    place: PurePath


def required(name: str = "elobatch") -> dict[str, metadata.Distribution]:
    """The installed package, and all that it needs on this system, by name."""
    found = {}
    seen = set()
    waiting = [Requirement(name)]
    while waiting:
        wanted = waiting.pop()
        distribution = metadata.distribution(wanted.name)
        found[str(canonicalize_name(wanted.name))] = distribution
        for need in map(Requirement, distribution.requires or ()):
            applies = not need.marker or any(need.marker.evaluate({"extra": x}) for x in ("", *wanted.extras))
            if applies and need not in seen:
                seen.add(need)
                waiting.append(need)
    return dict(sorted(found.items()))


def excluded_modules() -> list[str]:
    """Whatever else is installed stays out, though pandas would import much of it if it could."""
    needed = required()
    strangers = (
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and not any(canonicalize_name(owner) in needed for owner in owners)
    )
    return sorted({*strangers, *_UNWANTED_MODULES})


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatch(name.lower(), pattern.lower()) for pattern in patterns)


def is_system_library(place: str) -> bool:
    return _matches(PurePath(place).name, _SYSTEM_LIBRARIES)


def _files_of(folder: Path) -> Iterator[File]:
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            yield File(path, path.relative_to(folder.parent))


def package_folder() -> Path:
    spec = find_spec("batch")
    if spec is None or spec.origin is None:
        raise metadata.PackageNotFoundError("elobatch")
    return Path(spec.origin).parent


def _is_wanted(file: File) -> bool:
    folders = file.place.parent.parts
    is_in_a_package = not folders or folders[0].isidentifier()
    is_unwanted = f"{'.'.join(folders)}.".startswith(tuple(f"{name}." for name in _UNWANTED_MODULES))
    return is_in_a_package and not is_unwanted and _UNWANTED_FOLDERS.isdisjoint(folders)


def _package_files() -> list[File]:
    # An editable install does not list its files.
    files = list(_files_of(package_folder()))
    for name, distribution in required().items():
        if name not in {"elobatch", *_LEFT_TO_PYINSTALLER}:
            files += (File(Path(path.locate()), PurePath(path)) for path in distribution.files or ())
    return list(filter(_is_wanted, files))


def modules() -> list[str]:
    names = {
        ".".join((*file.place.parent.parts, name)).removesuffix(".__init__")
        for file in _package_files()
        if (name := getmodulename(file.source)) and name != "__main__"
    }
    return sorted(names - set(_UNWANTED_MODULES))


def data_files() -> list[File]:
    """Templates, presets and the libraries' tables, and the record of each one's version."""
    files = [
        file
        for file in _package_files()
        if not getmodulename(file.source) and not _matches(file.source.name, _NOT_DATA)
    ]
    for distribution in required().values():
        records = (path for path in distribution.files or () if path.match("*.dist-info/METADATA"))
        files += (File(Path(path.locate()), PurePath(path)) for path in records)
    return files


def sample_files(root: Path) -> list[File]:
    return [
        file
        for file in _files_of(root / "sample_data")
        if not any(_matches(part, _NOT_SAMPLE) for part in file.place.parts)
    ]
