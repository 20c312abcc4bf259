"""What a real server does with the requests that proxies and scripts send."""

from io import BytesIO
from urllib.parse import urlencode, urlsplit

import httpx

from tests.site import PASSWORD, WarmServer
from vexil.web.chunked import measuring

ADDRESS = "https://vexil.club.example"


def test_hsts_spares_the_clubs_other_hosts_and_a_chunked_form_keeps_its_body(tmp_path):
    server = WarmServer(tmp_path, "--public-url", ADDRESS)
    try:
        welcome = server.url + urlsplit(server.owner_link).path
        page = httpx.get(welcome, trust_env=False, timeout=60)
        assert page.headers["Strict-Transport-Security"] == "max-age=2592000"
        token = page.cookies["vexil_csrf"]
        form = urlencode({"csrfmiddlewaretoken": token, "name": "Olga", "password": PASSWORD}).encode()
        headers = {
            "Cookie": f"vexil_csrf={token}",
            "Origin": ADDRESS,
            "Content-Type": "application/x-www-form-urlencoded",
        }
        chunks = iter([form[:30], form[30:]])
        answer = httpx.post(welcome, content=chunks, headers=headers, trust_env=False, timeout=60)
        assert answer.request.headers["Transfer-Encoding"] == "chunked"
        assert (answer.status_code, "vexil_session" in answer.cookies) == (303, True)
    finally:
        server.stop()


def test_a_chunked_body_is_read_only_far_enough_to_be_refused():
    body = BytesIO(bytes(5 * 2**20))
    application = measuring(lambda environ, _start: [environ["CONTENT_LENGTH"]], most_bytes=2**20)
    (length,) = application({"REQUEST_METHOD": "POST", "wsgi.input": body}, None)
    assert 2**20 < int(length) == body.tell() <= 2 * 2**20
