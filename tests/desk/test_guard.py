import pytest
from werkzeug.test import Client
from werkzeug.wrappers import Request, Response

from batch.desk.guard import Guard

OWN = "http://127.0.0.1:8123"


@Request.application
def echo(request):
    return Response(f"{request.script_root} {request.path}")


def ask(path, **headers):
    return Client(Guard(echo, "key")).post(path, base_url=OWN, headers=headers)


def test_the_key_is_the_root_of_every_address():
    assert ask("/key/book/1/", Origin=OWN).text == "/key /book/1/"


@pytest.mark.parametrize("path", ["/", "/ke/", "/keys/", "/static/desk.css", "/x/key/", "/kéy/", "/?key"])
def test_without_the_key_it_refuses(path):
    assert ask(path).status_code == 403


@pytest.mark.parametrize("origin", ["null", "http://127.0.0.1:8124", "http://elsewhere.invalid"])
def test_a_form_from_another_origin_is_refused(origin):
    assert ask("/key/", Origin=origin).status_code == 403


@pytest.mark.parametrize("host", ["elsewhere.invalid:8123", "127.0.0.1.invalid:8123", "127.0.0.1"])
def test_another_host_name_is_refused(host):
    assert ask("/key/", Host=host).status_code == 403
