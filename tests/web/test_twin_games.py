"""Two campaigns that differ only in one player's secrets are served alike to the others, by every route."""

import re
from datetime import UTC, datetime

import pytest
from django.urls import get_resolver
from django.utils import timezone

from tests.club import api_of, client_of, member
from tests.fog import foggy_campaign
from vexil import catalogue
from vexil.club.games import forecasts, seating

pytestmark = pytest.mark.django_db

ARGUMENTS = {"entry": "4", "name": "latest", "post": "latest", "markup": "text", "key": "1"}
SHEETS = [f"sheets/{sheet.name}" for sheet in catalogue.ruleset("club-campaign").sheets]
# What the routes alone do not reach.
MORE = [
    *("?at=1", "?at=4", "?as=bob", "map.svg?at=3", "standings.csv", "posts/6.text", "posts/standings.text"),
    *("sheets/force?about=Blue", "sheets/unit?about=Blue/Cat", "sheets/unit?about=Blue/Dog"),
    *("sheets/place?about=P5", "sheets/statement?about=Blue", "sheets/statement?about=Blue&download=csv"),
]
# Tokens, the ids of rows, and the hashes that mark a page's parts.
OF_EACH_COPY = r'(csrfmiddlewaretoken|nonce)" value="[^"]*|seat-\d+|"seat" value="\d+|<!--[][][\w+/]{6}-->'


def addresses():
    """Every route that names a game, the API's too, so that a new one is compared without being listed."""

    def walk(patterns, start):
        for each in patterns:
            route = start + str(each.pattern)
            yield from walk(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]

    values = ARGUMENTS | {"game_id": "GAME", "kind": "svg", "sheet": "standings"}
    routes = [route for route in walk(get_resolver().url_patterns, "/") if "game_id>" in route]
    found = [re.sub(r"<(?:\w+:)?(\w+)>", lambda name: values[name[1]], route) for route in routes]
    return [*found, *(f"/games/GAME/{more}".replace("/?", "?") for more in [*SHEETS, *MORE])]


def served(name, row, seat):
    """By address, the status and the lines. A hash is blanked but keeps its length."""
    browser, program = client_of(name), api_of(name) if name else client_of(None)
    found = {}
    for address in addresses():
        query = (
            f"{'&' if '?' in address else '?'}as={seat}&seat={seat}" if seat and "as=" not in address else ""
        )
        client = program if address.startswith("/api/") else browser
        answer = client.get(address.replace("GAME", row.pk) + query)
        text = re.sub(OF_EACH_COPY, "", answer.content.decode().replace(row.pk, "GAME"))
        text = re.sub(r"[0-9a-f]{12,}", lambda digits: "#" * len(digits[0]), text)
        found[address] = [answer.status_code, *text.splitlines()]
    return found


@pytest.fixture
def twins(monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2096, 6, 1, 12, tzinfo=UTC))
    # A forecast that is still running would show how far it has come.
    monkeypatch.setattr(forecasts, "_PATIENCE_SECONDS", None)
    other = {"goal": "P6", "greed": 5, "say": "Far longer words", "lair": "P3", "gold": 12345}
    return foggy_campaign(), foggy_campaign(**other, guards=["Dog", "Cat"])


@pytest.mark.parametrize(("name", "seat"), [("ana", None), (None, None), ("marshal", "referee")])
def test_to_a_player_a_spectator_and_a_referee_who_plays(twins, name, seat):
    for row in twins if seat else ():
        seating.leave(row.pk, member("cy"))
        seating.take(row.pk, "cy", member(name))
    here, there = (served(name, row, seat) for row in twins)
    assert sum(status == 200 for status, *_lines in here.values()) > 20
    for address in here:
        assert here[address] == there[address], address
    bobs = [api_of("bob").get(f"/api/v1/games/{row.pk}").json()["view"] for row in twins]
    assert bobs[0] != bobs[1]
