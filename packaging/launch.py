"""Where the packaged program starts. With arguments it is the command, and with none it opens the desk."""

import io
import multiprocessing
import os
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, suppress
from typing import TextIO

_FAILED = "The desk could not run. If a file is missing, unzip the download again, and keep its folder whole."


class _Recorded(io.StringIO):
    """Keeps what it passes on to another stream."""

    def __init__(self, stream: TextIO) -> None:
        super().__init__()
        self._stream = stream

    def write(self, text: str) -> int:
        with suppress(OSError, UnicodeError):
            self._stream.write(text)
            self._stream.flush()
        return super().write(text)


def restore_library_path() -> None:
    """On Linux the program is pointed at its own libraries, which would break the browser that it starts."""
    if sys.platform != "linux":
        return
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # The processes that read files do need those libraries. This makes each of them set itself up.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


def run_command() -> None:
    # It is imported late, so that a damaged download is a failure that can be shown.
    from batch.cli import main

    main()


def exit_status(run: Callable[[], None]) -> int:
    """0 if all went well, and 1 otherwise. The reason is then on standard error."""
    try:
        run()
    except SystemExit as ending:
        if isinstance(ending.code, str):
            print(ending.code, file=sys.stderr)
        return 1 if ending.code else 0
    except Exception:
        traceback.print_exc()
        return 1
    return 0


def run_in_window(run: Callable[[], None]) -> int:
    """The window closes with the program, so after a failure it waits to be read."""
    # The command shuts its streams after some failures.
    with os.fdopen(os.dup(sys.stderr.fileno()), "w", encoding="utf-8") as window:
        status = exit_status(run)
        if status:
            print(f"\n{_FAILED}\nPress Enter to close this window.", file=window, flush=True)
            with suppress(OSError, KeyboardInterrupt):
                sys.stdin.readline()
    return status


def run_unseen(run: Callable[[], None]) -> int:
    """Linux's file managers give a program no window, so a failure is shown in the browser."""
    import tempfile
    import webbrowser
    from pathlib import Path

    with redirect_stderr(_Recorded(sys.stderr)) as said:
        status = exit_status(run)
    if status:
        with tempfile.NamedTemporaryFile(
            "w", encoding="utf-8-sig", errors="replace", prefix="elobatch-", suffix=".txt", delete=False
        ) as report:
            report.write(f"{_FAILED}\n\n{said.getvalue()}")
        webbrowser.open(Path(report.name).as_uri())
    return status


def main() -> None:
    # The processes that read files are this program again. They do their work, and end, in this call.
    multiprocessing.freeze_support()
    restore_library_path()
    if sys.argv[1:]:
        run_command()
        return
    sys.argv.append("desk")
    has_window = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    sys.exit(run_in_window(run_command) if has_window else run_unseen(run_command))


if __name__ == "__main__":
    main()
