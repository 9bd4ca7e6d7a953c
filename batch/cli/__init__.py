"""The `elobatch` command.

Each subcommand's module is loaded only when it is needed, and pandas later still.
"""

import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any, NoReturn

import click

from batch.cli.findings import show_refusal
from batch.cli.terminal import say
from batch.model.findings import InputError, OptionError

#: Each command's module.
COMMANDS = dict.fromkeys(("rate", "check", "explain", "compare", "backtest"), "runs")
COMMANDS |= {name: name for name in ("rules", "calc", "book", "desk")}
#: The key under which a book's command notes its folder in the context.
BOOK = "elobatch.book"
#: Files are read on at most this many cores, since each process must first load pandas.
MOST_PROCESSES = 8


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"batch.cli.{COMMANDS[name]}"), name) if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except OptionError as fault:
            raise click.UsageError(str(fault)) from None
        except InputError as refused:
            show_refusal(refused.findings, ctx.meta.get(BOOK))
        except MemoryError:
            say(
                "The input does not fit in this computer's memory. Rate a shorter period at a time.", err=True
            )
        raise SystemExit(1)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="elobatch")
def cli() -> None:
    """Turn chess crosstables into updated rating sheets, and show the arithmetic.

    Start with: elobatch rate my-crosstable.xlsx

    Or do it all in your browser: elobatch desk
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a file or a pipe in a code page, which has no room for most names.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # A run makes millions of objects and hardly any cycles, and does no linear algebra.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("ELOBATCH_PROCESSES", str(min(os.cpu_count() or 1, MOST_PROCESSES)))
    try:
        # On Windows, Click would take `Open [A].csv` for a pattern, and expand %OS% in a reason.
        cli(prog_name="elobatch", windows_expand_args=False)
    except ModuleNotFoundError as missing:
        _give_up(f"The library {missing.name} is missing. Install elobatch again, as its README says.")
    except OSError as fault:
        _give_up(f"The output could not be written in full: {fault.strerror or fault}.")
    finally:
        gc.freeze()


def _give_up(message: str) -> NoReturn:
    with suppress(OSError):
        click.echo(message, err=True)
    # Python would fail again at its exit, on what is still waiting to be written.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(nowhere, stream.fileno())
    raise SystemExit(1)
