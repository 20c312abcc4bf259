"""Nothing that a game hides leaves the server by any route, and who sees all is never a secret."""

import json
import re
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import get_resolver
from django.utils import timezone

from tests.club import api_of, client_of, form_for, game_of, member, order, stored_game
from tests.kernel.woods import outing
from tests.play import SECRET, told
from vexil.club.games import drafts, housekeeping, permissions, seating, strikes
from vexil.club.models import StoredGame
from vexil.club.operations import personal_data
from vexil.formats.reading import logfile
from vexil.kernel import Refusal

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("woods_installed")]

# Each page is also asked for from other seats, and at an earlier entry.
QUERIES = ["", "?as=bob&seat=bob", "?as=referee&seat=referee", "?at=2"]
# Tokens, the ids of rows, and the hashes that mark a page's parts.
OF_EACH_COPY = r'(csrfmiddlewaretoken|nonce)" value="[^"]*|seat-\d+|"seat" value="\d+|<!--[][][\w+/]{6}-->'
ARGUMENTS = {"entry": "2", "kind": "csv", "name": "latest", "post": "latest", "markup": "text"}


def outing_of(bob=4, **options):
    row = stored_game(outing(bob=bob), "woods", public=True, publish=False, **options)
    StoredGame.objects.filter(pk=row.pk).update(dice_secret=SECRET)
    drafts.publish(row.pk)
    return StoredGame.objects.get(pk=row.pk)


def seat_the_referee(row):
    """The referee takes over Cy, of Ana's team."""
    seating.leave(row.pk, member("cy"))
    seating.take(row.pk, "cy", member("marshal"))


def twins(seated):
    """Bob starts elsewhere, rolls in one and goes hungry in the other, and says and seals other things."""
    rows = outing_of(bob=7), outing_of(bob=10)
    for row, words, wood in zip(rows, ("Short", "Far longer words"), (8, 9), strict=True):
        order(row, "bob", "forage", player="bob", say=words)
        order(row, "ana", "forage", player="ana")
        order(row, "bob", "night_march", player="bob", wood=wood)
        order(row, "referee", "dawn")
        order(row, "referee", "correct", path="bob.food", value=wood * 100, reason="A slip")
        if seated:
            seat_the_referee(row)
    return rows


def game_routes():
    """Every route that names a game, the API's too, so that a new one is compared without being listed."""

    def walk(patterns, start):
        for each in patterns:
            route = start + str(each.pattern)
            yield from walk(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]

    found = [route for route in walk(get_resolver().url_patterns, "/") if "game_id>" in route]
    return [re.sub(r"<(?:\w+:)?(\w+)>", lambda name: ARGUMENTS.get(name[1], name[0]), each) for each in found]


def all_that_is_served(name, row):
    clients = {False: client_of(name), True: api_of(name) if name else client_of(None)}
    served = {}
    for route in game_routes():
        for query in QUERIES:
            address = re.sub(r"<[\w:]*game_id>", row.pk, route) + query
            answer = clients[route.startswith("/api/")].get(address)
            text = answer.content.decode(errors="replace").replace(row.pk, "GAME")
            text = re.sub(OF_EACH_COPY, "", text)
            served[route + query] = (
                answer.status_code,
                re.sub(r"[0-9a-f]{12,}", lambda h: "#" * len(h[0]), text).splitlines(),
            )
    return served


@pytest.mark.parametrize("name", ["ana", None, "marshal"])
def test_twin_games_are_served_alike_to_a_player_a_spectator_and_a_referee_who_plays(name, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2096, 6, 1, 12, tzinfo=UTC))
    rows = twins(seated=name == "marshal")
    here, there = (all_that_is_served(name, row) for row in rows)
    assert sum(status == 200 for status, _text in here.values()) > 30
    for address in here:
        assert here[address] == there[address], address
    assert len({str(api_of("bob").get(f"/api/v1/games/{row.pk}").json()["view"]) for row in rows}) == 2


def test_a_referee_without_a_seat_sees_all_and_looks_through_any_eyes():
    row, referee = outing_of(), client_of("marshal")
    page = referee.get(f"/games/{row.pk}").text
    assert all(text in page for text in ("bob is in wood 4", "ana is in wood 1", "through the eyes of bob"))
    page = referee.get(f"/games/{row.pk}?as=bob")
    assert "You see what bob sees" in page.text
    assert "ana is in wood" not in page.text
    assert referee.post(f"/games/{row.pk}?as=bob", form_for(page, "forage")).status_code == 303
    assert game_of(row).seen_by("ana").story(2)[0].by == "referee"


@pytest.mark.parametrize(
    "sent",
    [
        {"seat": "bob", "do": "forage", "fields": {"player": "bob"}},
        {"seat": "referee", "do": "forage", "fields": {"player": "bob"}},
        {"seat": "referee", "do": "carry", "fields": {"player": "bob", "wood": 0}},
        {"seat": "referee", "do": "correct", "fields": {"path": "bob.food", "value": 1, "reason": "No"}},
        {"seat": "referee", "do": "dawn", "dice": [3]},
        {"seat": "cy", "do": "forage", "fields": {"player": "cy"}, "dice": [3]},
    ],
)
def test_a_referee_who_plays_loses_the_powers_that_would_show_too_much(sent):
    seat_the_referee(row := outing_of(hand_dice=True))
    for route in ("preview", "orders"):
        answer = api_of("marshal").post(f"/api/v1/games/{row.pk}/{route}", sent, "application/json")
        assert "only a referee who holds no seat" in answer.json()["refused"]["message"]
    order(row, "referee", "dawn")


def test_their_page_says_so_and_offers_none_of_them():
    row = outing_of(hand_dice=True)
    assert 'name="by_hand"' in client_of("marshal").get(f"/games/{row.pk}").text
    seat_the_referee(row)
    seating.leave(row.pk, member("bob"))
    page = client_of("marshal").get(f"/games/{row.pk}?as=referee").text
    assert "You also play cy" in page
    assert not any(text in page for text in ("as=bob", 'data-do="carry"', 'name="by_hand"'))
    assert 'name="by_hand"' not in client_of("ana").get(f"/games/{row.pk}").text
    with pytest.raises(Refusal, match="Its setup holds secrets"):
        housekeeping.play_again(StoredGame.objects.get(pk=row.pk), member("marshal"))


def test_the_players_are_told_of_each_who_comes_to_see_all_or_plays_after_it():
    row = outing_of()
    sees, plays = "now referees without a seat", "now holds a player's seat, having seen all"

    def news():
        return re.findall(rf"(\w+) ({sees}|{plays})", told(game_of(row), "bob"))

    assert news() == []
    seat_the_referee(row)
    seating.leave(row.pk, member("marshal"))
    assert news() == [("marshal", plays), ("marshal", sees)]
    assert "bob is in wood 4" in client_of("marshal").get(f"/games/{row.pk}").text
    member("dee")
    seating.seat_member(row.pk, "referee", "dee")
    seating.leave(row.pk, member("dee"))
    seating.seat_member(row.pk, "cy", "dee")
    assert news()[2:] == [("dee", sees), ("dee", plays)]


def test_removing_ones_own_idle_seat_is_no_quiet_way_to_see_all():
    row = stored_game(outing(), "woods", publish=False)
    idle = row.seats.create(name="idle", member=member("marshal"))
    drafts.publish(row.pk)
    assert "bob is in wood" not in client_of("marshal").get(f"/games/{row.pk}?as=referee").text
    seating.remove(row.pk, idle.pk)
    assert "marshal now referees without a seat" in told(game_of(row))


def closed_entries(content):
    verdict = logfile.verdict_on(content)
    assert verdict.fault is None
    return verdict.closed_entries, verdict.told_entries


def test_each_downloads_their_own_log_even_of_a_broken_game_and_all_of_it_at_the_end():
    row = outing_of()
    order(row, "bob", "forage", player="bob")
    receipt, address = game_of(row).tally.receipt, f"/games/{row.pk}/log.jsonl"
    StoredGame.objects.filter(pk=row.pk).update(ruleset_id="uninstalled")
    downloads = [client_of(name).get(address).content for name in (None, "ana", "marshal")]
    assert list(map(closed_entries, downloads)) == [(2, 0), (2, 2), (0, 0)]
    assert client_of("marshal").get(f"{address}?public=1").content == downloads[0]
    personal_data.write(member("ana"), file := BytesIO())
    assert ZipFile(file).read(f"games/{row.pk}.jsonl") == downloads[1]

    StoredGame.objects.filter(pk=row.pk).update(ruleset_id="woods")
    for _day in range(3):
        order(row, "referee", "dawn")
    form = {"log": SimpleUploadedFile("log.jsonl", client_of(None).get(address).content), "receipt": receipt}
    verdict = client_of(None).post("/verify", form).text
    assert all(text in verdict for text in ("All that was hidden is opened", "is that of entry 2"))
    assert "bob is in wood 4" in client_of(None).get(f"/games/{row.pk}?at=1").text


def test_a_hidden_text_is_struck_by_those_who_can_read_it_and_by_no_other():
    row = outing_of()
    order(row, "bob", "forage", player="bob", say="Rude words")
    access = permissions.game_access(row.pk, member("marshal"))
    strikes.strike(access, 2, [each.key for each in strikes.strikable(access, 2)])
    assert json.loads(StoredGame.objects.get(pk=row.pk).strikes)[0]["value"] == "Rude words"
    assert "Rude" not in client_of("bob").get(f"/games/{row.pk}").text
    order(row, "bob", "forage", player="bob", say="More words")
    seat_the_referee(row)
    assert strikes.strikable(permissions.game_access(row.pk, member("marshal")), 3) == []
