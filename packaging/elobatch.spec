"""PyInstaller's recipe. `build.py` runs it."""

import json
import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.config import CONF

HERE = Path(CONF["specpath"])
sys.path.insert(0, str(HERE))

import contents  # noqa: E402

files = [*contents.data_files(), *contents.sample_files(HERE.parent)]
found = Analysis(
    [str(HERE / "launch.py")],
    datas=[(str(file.source), str(file.place.parent)) for file in files],
    hiddenimports=contents.modules(),
    excludes=contents.excluded_modules(),
    # A book's cache is guarded by a digest of the package's source, so that goes in beside the compiled code.
    module_collection_mode={"batch": "pyz+py"},
)
binaries = [entry for entry in found.binaries if not contents.is_system_library(entry[0])]

program = EXE(PYZ(found.pure), found.scripts, exclude_binaries=True, name="elobatch", console=True, upx=False)
COLLECT(program, binaries, found.datas, name="elobatch", upx=False)

# The licences follow from where each file came from.
entries = [*found.pure, *found.scripts, *binaries, *found.datas]
sources = [source for _, source, kind in entries if kind != "SYMLINK" and source not in (None, "-")]
Path(CONF["distpath"], "sources.json").write_text(json.dumps(sources), "utf-8")
