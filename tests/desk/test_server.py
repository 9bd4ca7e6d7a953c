"""The running command, asked over its own socket."""

import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.book.club import codes


def ask(address, path=None, method="GET", **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=60)
    connection.request(
        method, path or parts.path, headers={k.replace("_", "-"): v for k, v in headers.items()}
    )
    answer = connection.getresponse()
    text = answer.read().decode()
    connection.close()
    return answer.status, text


def test_it_answers_on_loopback_with_the_key_and_refuses_a_large_upload_at_once(serve):
    address = serve()
    assert address.startswith("http://127.0.0.1:")
    assert ask(f"{address}event")[0] == 200
    assert ask(address, "/event")[0] == 403
    status, text = ask(f"{address}event", method="POST", Content_Length="102000000")
    assert (status, "takes up to 100 MB" in text) == (413, True)


def test_a_folder_that_is_no_book_is_refused(elobatch):
    assert codes(elobatch("desk", "nowhere", status=1)) == ["bad-book"]


def test_a_port_that_is_taken_is_refused(elobatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = elobatch("desk", "--port", taken.getsockname()[1], "--no-browser", status=2)
    assert "cannot be used" in done.err
