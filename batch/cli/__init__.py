"""The `elobatch` command.

Each subcommand's module is loaded only when it is needed, and pandas later still.
"""

import gc
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from batch.model.findings import ERROR, InputError, OptionError, count

COMMANDS = ("rate", "check", "explain", "compare", "backtest", "rules", "calc", "book")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return getattr(import_module(f"batch.cli.{name}"), name) if name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        from batch.cli.terminal import say, show_findings

        try:
            return super().invoke(ctx)
        except OptionError as fault:
            raise click.UsageError(str(fault)) from None
        except InputError as refused:
            show_findings(refused.findings, everything=ctx.invoked_subcommand == "check")
            errors = sum(finding.level == ERROR for finding in refused.findings)
            say(f"{count(errors, 'error')}. Nothing was written.", err=True, bold=True)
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
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    # A run makes millions of objects and hardly any cycles, and does no linear algebra.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("ELOBATCH_PROCESSES", str(min(os.cpu_count() or 1, 8)))
    try:
        cli(prog_name="elobatch")
    finally:
        gc.freeze()
