"""`elobatch desk`."""

import gc
import signal
import sys
from pathlib import Path

import click

from batch.cli.options import PATH


@click.command()
@click.argument("folder", type=PATH, metavar="[DIR]", required=False)
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="Default: 0, which is any free one.")
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
def desk(folder: Path | None, port: int, no_browser: bool) -> None:
    """Do the whole job in your browser, on this computer.

    DIR is a book. Without one, the desk rates single events, and can start a book or open one.
    """
    import webbrowser
    from threading import Thread

    from batch.cli.terminal import say
    from batch.desk.server import open_desk

    gc.enable()  # Unlike the other commands, this one runs for hours.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # so that the uploads are cleared away
    with open_desk(folder, port) as server:
        say(server.address)
        say("The desk is at that address. Leave this window open, and press Ctrl+C to close it.", err=True)
        if not no_browser:
            # A browser that runs in the terminal would hold up the server.
            Thread(target=webbrowser.open, args=[server.address], daemon=True).start()
        server.run()
