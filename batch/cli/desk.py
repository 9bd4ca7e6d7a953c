"""`elobatch desk`."""

import gc
import signal
import sys
from _thread import interrupt_main
from contextlib import nullcontext
from pathlib import Path
from threading import Thread, Timer
from urllib.parse import urlencode

import click

import batch
from batch.cli.options import PATH
from batch.cli.terminal import say

#: The seconds that the browser gets to fetch the last page, after Quit.
_FAREWELL = 1
#: Besides Ctrl+C, the ways in which a system ends a program or closes its window. None has all three.
_ENDINGS = ("SIGTERM", "SIGHUP", "SIGBREAK")


def _close_soon() -> None:
    Timer(_FAREWELL, interrupt_main, [signal.SIGTERM]).start()


@click.command()
@click.argument("folder", type=PATH, metavar="[DIR]", required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), help="Start a desk apart, on this port. 0 is any free one."
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def desk(folder: Path | None, port: int | None, no_browser: bool) -> None:
    """Do the whole job in your browser, on this computer.

    DIR is a book to open. If the desk is running already, it is that one that opens.
    """
    import webbrowser

    from batch.desk.remembered import announced, running_address
    from batch.desk.server import open_desk

    if folder and not batch.Book(folder).exists():
        batch.Book.open(folder)  # which says why it is no book
    if port is None and (address := running_address()):
        if folder:
            address += f"folder?{urlencode({'path': folder.resolve()})}"
        say(address)
        say("The desk is running already, at that address.", err=True)
        if not no_browser:
            webbrowser.open(address)
        return

    # Unlike the other commands, this one runs for hours. The libraries need not be searched for cycles.
    gc.freeze()
    gc.enable()
    for ending in signal.Signals:
        if ending.name in _ENDINGS:
            signal.signal(ending, lambda *_: sys.exit())  # so that the temporary books are cleared away
    with (
        open_desk(folder, port or 0, _close_soon) as server,
        announced(server.address) if port is None else nullcontext(),
    ):
        say(server.address)
        say("The desk is at that address. Leave this window open until you choose Quit there.", err=True)
        if not no_browser:
            # A browser that runs in the terminal would hold up the server.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run()
