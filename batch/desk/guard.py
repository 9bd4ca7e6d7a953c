"""Who may use the desk: whoever has its key, under its own address, from its own pages."""

import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

LOOPBACK = "127.0.0.1"
_NO_KEY = "This is not the desk's whole address. Start the desk again, and it opens the right one."


class Guard:
    """The key is the first part of every path. A cookie would also go to this machine's other servers."""

    def __init__(self, app: WSGIApplication, key: str) -> None:
        self._app = app
        self._key = key

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        key, _, path = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if reason := self._why_refused(environ, key):
            return Response(reason, 403, mimetype="text/plain")(environ, start_response)
        return self._app(environ | {"SCRIPT_NAME": f"/{key}", "PATH_INFO": f"/{path}"}, start_response)

    def _why_refused(self, environ: WSGIEnvironment, key: str) -> str | None:
        # A browser leaves out the port if it is the usual one.
        host = f"{LOOPBACK}:{environ['SERVER_PORT']}".removesuffix(":80")
        if environ.get("HTTP_HOST") != host:
            return f"The desk answers only as {host}."
        if not secrets.compare_digest(key.encode(), self._key.encode()):
            return _NO_KEY
        if environ.get("HTTP_ORIGIN", f"http://{host}") != f"http://{host}":
            return "The desk takes forms only from its own pages."
        return None
