"""The licences of all that is in the program. Each file is traced to its owner, or the build stops."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

NOTICES = Path(__file__).parent / "notices"
#: An SBOM lists what is compiled into a library, with each part's authors and licence.
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|authors|sboms/", re.IGNORECASE)
_GPL = re.compile(r"\bA?GPL|GNU (Affero )?General Public")
#: These tools are under the GPL, but give other terms for the pieces that they put into a program.
_TERMS_OF_TOOLS = {
    "pyinstaller": "GPL-2.0-or-later WITH Bootloader-exception, and Apache-2.0",
    "pyinstaller-hooks-contrib": "Apache-2.0",
}
_MICROSOFT_LIBRARY = re.compile(r"(vcruntime|msvcp|vcomp|concrt)\d+.*\.dll", re.IGNORECASE)


class LicenceError(Exception):
    """Something in the program may not be handed on, or nothing says that it may."""


class Part(NamedTuple):
    name: str
    version: str
    #: The licence's short name, where the part gives one.
    licence: str
    texts: tuple[Path, ...]


def _licence_name(distribution: metadata.Distribution) -> str:
    fields = distribution.metadata
    classifiers = (each for each in fields.get_all("Classifier") or () if each.startswith("License ::"))
    classified = ", ".join(each.rpartition(":: ")[2] for each in classifiers)
    # Some put their whole text, and those of others, in this field.
    first_line = "".join(fields.get_all("License") or ()).partition("\n")[0]
    return "".join(fields.get_all("License-Expression") or ()) or classified or first_line


def library(distribution: metadata.Distribution) -> Part:
    texts = tuple(
        Path(path.locate()).resolve()
        for path in distribution.files or ()
        if path.parts[0].endswith(".dist-info") and _LICENCE_FILE.search("/".join(path.parts[1:]))
    )
    licence = _TERMS_OF_TOOLS.get(distribution.name) or _licence_name(distribution)
    return Part(distribution.name, distribution.version, licence, texts)


def _python() -> Part:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [path for place in places for path in place.glob("LICENSE*.txt")]
    incorporated = [NOTICES / "Python-incorporated-software.txt"] if texts else []
    return Part("Python", platform.python_version(), "PSF-2.0", (*texts, *incorporated))


def _conda_packages() -> Iterator[tuple[Part, list[Path]]]:
    """If this Python is conda's, its own libraries are packages apart."""
    for path in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        record = json.loads(path.read_text("utf-8"))
        folder = Path(record.get("extracted_package_dir", ""), "info", "licenses")
        texts = tuple(text for text in sorted(folder.rglob("*")) if text.is_file())
        if record["name"] != "python":
            part = Part(record["name"], record["version"], record.get("license", ""), texts)
            yield part, [Path(sys.base_prefix, name) for name in record["files"]]


def _installed_owners() -> dict[Path, Part]:
    owners: dict[Path, Part] = {}
    for part, paths in _conda_packages():
        owners |= dict.fromkeys(paths, part)
    for distribution in metadata.distributions():
        paths = [Path(path.locate()) for path in distribution.files or ()]
        owners |= dict.fromkeys(paths, library(distribution))
    return {path.resolve(): part for path, part in owners.items()}


def _debian_package(source: Path) -> Part | None:
    def ask(*arguments: str) -> str:
        return subprocess.run(["dpkg-query", *arguments], capture_output=True, encoding="utf-8").stdout

    if not shutil.which("dpkg-query"):
        return None
    # It may be on record under /lib or under /usr/lib.
    name = ask("--search", f"*/{source.parent.name}/{source.name}").partition(":")[0]
    if not name:
        return None
    version = ask("--show", "--showformat=${Version}\n", name).partition("\n")[0]
    return Part(name, version, "", (Path("/usr/share/doc", name, "copyright"),))


def _other_owner(source: Path) -> Part:
    """That of a file which no installed package lists."""
    if _MICROSOFT_LIBRARY.fullmatch(source.name):
        return Part("Microsoft-runtime", "14", "Microsoft's terms", (NOTICES / "Microsoft-runtime.txt",))
    is_pythons = source.is_relative_to(Path(sys.base_prefix).resolve()) or source.name == "base_library.zip"
    # Debian's own Python lies in /usr, with everything else.
    is_shared_library = source.name.startswith("lib") and ".so" in source.name
    part = _debian_package(source) if is_shared_library else None
    if part is None and not is_pythons:
        raise LicenceError(f"Nothing says whose {source} is, or under what licence.")
    return part or _python()


def parts_of(sources: Iterable[Path], own_folders: Iterable[Path]) -> list[Part]:
    """The owners of these files. Those in `own_folders` are elobatch's."""
    owners = _installed_owners()
    own = [folder.resolve() for folder in own_folders]
    parts = {library(metadata.distribution("elobatch"))}
    for source in map(Path.resolve, sources):
        if not any(map(source.is_relative_to, own)):
            parts.add(owners.get(source) or _other_owner(source))
    return sorted(parts, key=lambda part: part.name.lower())


def check(part: Part) -> None:
    if _GPL.search(part.licence) and part.name not in _TERMS_OF_TOOLS:
        raise LicenceError(f"{part.name} is under the {part.licence}, so it cannot go into the program.")
    if not part.texts:
        raise LicenceError(f"{part.name} comes without the text of its licence.")


def write(parts: list[Part], folder: Path) -> None:
    """A file for each part, with its texts one after another, and the notices that list them."""
    folder.mkdir()
    rows = []
    for part in parts:
        check(part)
        texts = (f"===== {_title(path)} =====\n\n{path.read_text('utf-8', 'replace')}" for path in part.texts)
        (folder / f"{part.name}.txt").write_text("\n\n".join(texts), "utf-8")
        rows.append(f"{part.name:<26} {part.version:<20} {part.licence or 'see its file'}\n")
    for name in ("LGPL-2.1.txt", "Apache-2.0.txt"):
        shutil.copyfile(NOTICES / name, folder / name)
    notices = (NOTICES / "NOTICES.txt").read_text("utf-8")
    filled = notices.format(parts="".join(rows), libiconv=_libiconv_version())
    (folder / "NOTICES.txt").write_text(filled, "utf-8")


def _title(path: Path) -> str:
    """NumPy has a dozen files called LICENSE, which only their folders tell apart."""
    _, is_a_librarys, own = path.as_posix().partition(".dist-info/")
    return own if is_a_librarys else path.name


def _libiconv_version() -> str:
    from lxml import etree

    version = getattr(etree, "ICONV_COMPILED_VERSION", ())
    return ".".join(map(str, version)) if any(version) else "(lxml's source names the version)"
