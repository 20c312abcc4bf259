"""Matrix notices through a real Synapse on loopback. It runs only when named; docs/developing.md says how."""

import json
import os
import subprocess
import time as clock
from urllib.parse import quote

import httpx
import pytest

from tests.club import client_of, stored_game
from tests.notices.post_office import add, address_of, allow, flush, owner
from tests.site import PASSWORD, free_port
from vexil.club.notices.models import Delivery

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("time")]
UNLIMITED = {"per_second": 1000, "burst_count": 1000}


@pytest.fixture(scope="module")
def homeserver(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("synapse"), free_port()
    listener = {"port": port, "bind_addresses": ["127.0.0.1"], "type": "http"}
    config = {
        "server_name": "club.example",
        "listeners": [listener | {"resources": [{"names": ["client"]}]}],
        "database": {"name": "sqlite3", "args": {"database": ":memory:"}},
        "signing_key": "ed25519 a_test " + "A" * 43,
        "report_stats": False,
        "trusted_key_servers": [],
        "federation_domain_whitelist": [],
        "bcrypt_rounds": 4,
        "enable_registration": True,
        "enable_registration_without_verification": True,
        **dict.fromkeys(["rc_registration", "rc_message", "rc_room_creation"], UNLIMITED),
    }
    (folder / "homeserver.yaml").write_text(json.dumps(config))
    command = [os.environ["VEXIL_SYNAPSE"], "-c", "homeserver.yaml"]
    url = f"http://127.0.0.1:{port}"
    with (folder / "log").open("w") as log, subprocess.Popen(command, cwd=folder, stderr=log) as server:
        try:
            while not answers(url):
                assert server.poll() is None, (folder / "log").read_text()
                clock.sleep(0.3)
            yield url
        finally:
            server.terminate()


def answers(url):
    try:
        return httpx.get(f"{url}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


class Account:
    def __init__(self, homeserver, name):
        self.homeserver, self.token = homeserver, None
        made = self.ask(
            "POST",
            "register",
            json={"username": name, "password": PASSWORD, "auth": {"type": "m.login.dummy"}},
        )
        self.id, self.token = made["user_id"], made["access_token"]

    def ask(self, method, path, **request):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = f"{self.homeserver}/_matrix/client/v3/{path}"
        answer = httpx.request(method, url, headers=headers, trust_env=False, timeout=60, **request)
        return answer.raise_for_status().json()

    def in_room(self, method, path, **request):
        return self.ask(method, f"rooms/{quote(address_of('ana').room)}/{path}", **request)

    def read(self):
        events = self.in_room("GET", "messages?dir=f&limit=50")["chunk"]
        return [each["content"]["body"].partition("\n")[0] for each in events if "body" in each["content"]]

    def carry_notices(self):
        assert allow("matrix", server=self.homeserver, secret=self.token).status_code == 303


def test_an_id_that_nobody_has_is_never_counted_as_told(homeserver, time):
    Account(homeserver, "first").carry_notices()
    add("ana", "matrix", "@nobody:club.example")
    time.passes(days=1)
    assert list(Delivery.objects.values_list("state", "problem")) == [("waiting", "invited")]


def test_a_reader_through_an_invitation_a_dead_token_a_new_account_and_leaving(homeserver, time):
    vexil, herald, ana = (Account(homeserver, name) for name in ("vexil", "herald", "ana"))
    vexil.carry_notices()
    add("ana", "matrix", ana.id)
    flush()
    ana.in_room("POST", "join", json={})
    stored_game()
    time.passes(minutes=1)
    assert ana.read() == ["Vexil's notices for ana will come here.", "A test: Opening, and your move"]

    vexil.ask("POST", "logout", json={})
    stored_game()
    flush()
    assert "token has expired" in owner().get("/services").text

    herald.carry_notices()
    flush()
    ana.in_room("POST", "join", json={})
    time.passes(minutes=1)
    assert ana.read() == ["A test: Opening, and your move"]

    herald.in_room("POST", "leave", json={})
    abandoned = address_of("ana").room
    stored_game()
    flush()
    assert address_of("ana").room != abandoned
    ana.in_room("POST", "join", json={})
    time.passes(minutes=1)
    assert ana.read() == ["A test: Opening, and your move"]

    ana.in_room("POST", "leave", json={})
    stored_game()
    flush()
    assert address_of("ana").state == "stopped"
    assert "has left Vexil" in client_of("ana").get("/notices").text
