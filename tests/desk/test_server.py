"""The running command, asked over its own socket."""

import os
import signal
import socket
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.book.club import codes


def ask(address, path=None, method="GET", **headers):
    parts = urlsplit(address)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=60)
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    connection.request(method, path or f"{parts.path}?{parts.query}", headers=headers)
    answer = connection.getresponse()
    text = answer.read().decode()
    connection.close()
    return answer.status, text


def temporary_books():
    return list(Path(os.environ["TMPDIR"]).rglob("elobatch.toml"))


def test_it_keeps_its_guards_opens_at_a_second_start_and_quits(serve, club, elobatch):
    address, process = serve()
    assert address.startswith("http://127.0.0.1:")
    assert ask(f"{address}start")[0] == 200
    assert ask(address, "/start")[0] == 403
    assert ask(f"{address}quit", method="POST", Origin="null")[0] == 403
    status, text = ask(f"{address}event", method="POST", Content_Length="102000000")
    assert (status, "takes up to 100 MB" in text) == (413, True)

    assert elobatch("desk", "--no-browser").out.strip() == address
    assert ask(elobatch("desk", "club", "--no-browser").out.strip())[0] == 302
    assert "February 2026" in ask(f"{address}book/1/lists")[1]

    ask(f"{address}typed", method="POST")
    assert temporary_books()
    assert "The desk is closed" in ask(f"{address}quit", method="POST")[1]
    assert process.wait(60) == 0
    assert not temporary_books()


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows kills a program whose window is closed")
def test_closing_the_window_leaves_nothing_behind(serve):
    address, process = serve("--port", "0")
    ask(f"{address}typed", method="POST")
    process.send_signal(signal.SIGHUP)
    process.wait(60)
    assert not temporary_books()


def test_what_a_killed_desk_left_is_cleared_but_not_what_a_running_one_has(serve):
    address, process = serve()
    ask(f"{address}typed", method="POST")
    assert serve("--port", "0")[0] != address
    assert temporary_books()
    process.kill()
    process.wait(60)
    assert serve()[0] != address
    assert not temporary_books()


def test_a_folder_that_is_no_book_is_refused(elobatch):
    assert codes(elobatch("desk", "nowhere", status=1)) == ["bad-book"]


def test_a_port_that_is_taken_is_refused(elobatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = elobatch("desk", "--port", taken.getsockname()[1], "--no-browser", status=2)
    assert "cannot be used" in done.err
