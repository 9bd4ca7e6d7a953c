"""The desk's server, which listens on this machine alone."""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer
from waitress.task import ErrorTask
from waitress.utilities import RequestEntityTooLarge

from batch.desk.app import create_app
from batch.desk.guard import LOOPBACK, Guard
from batch.desk.scratch import scratch_folder
from batch.desk.uploads import MOST_UPLOAD_BYTES, TOO_LARGE
from batch.desk.visit import Visit
from batch.model.findings import OptionError

#: Room for a form's other fields, beside files of the largest size.
_FORM_BYTES = 10**6


class Server(NamedTuple):
    #: With the key.
    address: str
    #: Answers requests until Ctrl+C.
    run: Callable[[], None]


class _Refusal(ErrorTask):
    """waitress refuses a large upload as soon as its size is announced. This puts that in our words."""

    def execute(self) -> None:
        error = self.request.error  # type: ignore[attr-defined]
        if isinstance(error, RequestEntityTooLarge):
            error.body = TOO_LARGE
        super().execute()


class _Channel(HTTPChannel):
    error_task_class = _Refusal


@contextmanager
def open_desk(folder: Path | None, port: int, close: Callable[[], object]) -> Iterator[Server]:
    """A server that is listening, but not yet answering. The Quit button calls `close`."""
    # It would warn whenever a request waits for another.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    key = secrets.token_urlsafe(24)
    with scratch_folder() as scratch:
        visit = Visit(scratch, close)
        if folder:
            visit.open(folder)
        try:
            server = TcpWSGIServer(
                Guard(create_app(visit), key),
                host=LOOPBACK,
                port=port,
                ident="elobatch",
                max_request_body_size=MOST_UPLOAD_BYTES + _FORM_BYTES,
            )
        except OSError as fault:
            raise OptionError(
                f"Port {port} cannot be used: {fault.strerror}. Choose another, or none."
            ) from None
        server.channel_class = _Channel
        try:
            yield Server(f"http://{LOOPBACK}:{server.getsockname()[1]}/{key}/", server.run)
        finally:
            server.close()
            visit.jobs.finish()
