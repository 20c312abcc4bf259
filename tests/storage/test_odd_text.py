"""Text that a database cannot hold gives no server error, wherever it is sent."""

import json
from urllib.parse import quote

import pytest
from django.test import Client

from tests.club import api_of, client_of, form_for, ship, stored_game
from tests.site import PASSWORD
from tests.storage.keeping import assert_sound, battle
from vexil.club.games import seating

ODD = pytest.mark.parametrize("odd", ["a\0b", "a\ud800b"], ids=["nul", "surrogate"])


def each_spoilt(value, odd):
    """The value, with one of its texts or keys at a time replaced."""
    if isinstance(value, str):
        yield odd
    elif isinstance(value, dict):
        yield value | {odd: "x"}
        for key, inner in value.items():
            yield from (value | {key: spoilt} for spoilt in each_spoilt(inner, odd))


@ODD
def test_in_the_api(database, odd):
    row, api = battle(), api_of("marshal")
    game = f"/api/v1/games/{row.pk}"
    fire = {"do": "fire", "seat": "ana", "say": "x", "key": "k", "fields": {"ship": "Lance", "light": "Fang"}}
    correct = {"do": "correct", "fields": {"path": "ships.Fang.hull", "value": "3", "reason": "x"}}
    for path, body in [
        (f"{game}/orders", fire),
        (f"{game}/preview", fire),
        (f"{game}/orders", correct),
        ("/api/v1/kept/space-combat/ship", {"fields": ship("Lance", "ana", "a")}),
    ]:
        assert api.post(path, body, content_type="application/json").status_code == 200
        for spoilt in each_spoilt(body, odd):
            assert api.post(path, json.dumps(spoilt), content_type="application/json").status_code < 500
    escaped = quote(odd, errors="surrogatepass")
    for path in (f"/api/v1/games/{escaped}", f"{game}?seat={escaped}", f"/api/v1/kept/{escaped}/{escaped}"):
        assert api.get(path).status_code in (403, 404, 422)
    assert_sound(row)


def multipart(fields):
    """UTF-7 can spell a lone surrogate, which UTF-8 cannot."""
    part = b'--b\r\nContent-Disposition: form-data; name="%b"\r\n\r\n%b\r\n'
    parts = (part % (name.encode(), str(value).encode("utf-7")) for name, value in fields.items())
    return b"".join(parts) + b"--b--\r\n", "multipart/form-data; boundary=b; charset=utf-7"


@ODD
def test_in_forms_addresses_and_cookies(database, odd):
    row, draft, client = battle(), stored_game(publish=False), client_of("marshal")
    game, link = f"/games/{row.pk}", seating.token_of(seating.invite(draft.pk, ""))
    page = client.get(game)
    correction = {"f.path": "ships.Fang.hull", "f.value": "3", "f.reason": "x"}
    for sender, path, fields in [
        (Client(), "/sign-in", {"name": "ana", "password": "wrong"}),
        (None, f"/join/{link}", {"name": "cleo", "password": PASSWORD}),
        (client, "/account", {"do": "issue", "label": "x"}),
        (client, game, form_for(page, "correct") | correction),
        (client, game, form_for(page, "pause") | {"f.reason": "x"}),
        (client, f"/games/{draft.pk}/setup", {"f.title": "x", "f.setup.location": "x"}),
        *(
            (client, f"{game}/seats", {"do": do, "seat": "x"})
            for do in ("invite", "revoke", "take", "vacate")
        ),
    ]:
        for name in fields:
            for text in (odd, json.dumps(odd), json.dumps([odd])):
                answer = (sender or Client()).generic("POST", path, *multipart(fields | {name: text}))
                assert answer.status_code < 500
    escaped = quote(odd, errors="surrogatepass")
    for path in (f"{game}/photo?id={escaped}", f"{game}?as={escaped}", f"/games/{escaped}"):
        assert client.get(path).status_code in (403, 404)
    assert Client().get("/", HTTP_COOKIE=r'vexil_session="aaaaaaaa\000"').status_code == 200
    assert_sound(row)
