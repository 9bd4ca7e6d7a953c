"""The temporary folder for the books that are not kept."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from filelock import FileLock

_PREFIX = "elobatch-desk-"
_LOCK = "in-use.lock"


def _clear_abandoned() -> None:
    """A desk that is killed cannot clear its own. Windows kills one whose window is closed."""
    for lock in Path(gettempdir()).glob(f"{_PREFIX}*/{_LOCK}"):
        # A lock that is held raises Timeout, which is an OSError.
        with suppress(OSError):
            with FileLock(lock, timeout=0):
                pass
            shutil.rmtree(lock.parent)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    _clear_abandoned()
    with (
        TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as folder,
        FileLock(Path(folder, _LOCK)),
    ):
        yield Path(folder)
