"""Who sees what of a game with secrets on the server, and that who sees all is never a secret."""

import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.club import api_of, client_of, form_for, game_of, member, order, stored_game
from tests.fog import foggy_campaign, setup
from tests.kernel.woods import outing
from tests.play import told
from vexil.club.games import drafts, housekeeping, orders, permissions, seating, sign_ups, strikes
from vexil.club.models import StoredGame
from vexil.club.operations import personal_data
from vexil.formats.reading import logfile
from vexil.kernel import Refusal

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("woods_installed")]


def outing_of(**options):
    return stored_game(outing(bob=4), "woods", public=True, **options)


def seat_the_referee(row):
    """The referee takes over Cy, of Ana's team."""
    seating.leave(row.pk, member("cy"))
    seating.take(row.pk, "cy", member("marshal"))


def test_a_referee_without_a_seat_sees_all_and_looks_through_any_eyes():
    row, referee = outing_of(), client_of("marshal")
    page = referee.get(f"/games/{row.pk}").text
    assert all(text in page for text in ("bob is in wood 4", "ana is in wood 1", "through the eyes of bob"))
    assert "Everybody will read it" in page
    page = referee.get(f"/games/{row.pk}?as=bob")
    assert "You see what bob sees" in page.text
    assert "ana is in wood" not in page.text
    assert "Your opponents will not read it" in page.text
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


def test_a_newcomers_sign_up_is_tried_on_what_a_spectator_knows():
    sign_ups.start((row := foggy_campaign()).pk)
    with pytest.raises(Refusal, match="Blue"):
        sign_ups.send(row.pk, member("dee"), {"name": "Blue"})
    sign_ups.send(row.pk, member("dee"), {"name": "Green"})
    sign_ups.approve(row.pk, sign_ups.version_of(row.applicants.get()))
    assert game_of(row).view("dee")["forces"]["Blue"]["units"] == {}
    assert "gold" in game_of(row).view("dee")["forces"]["Green"]


def test_a_referee_who_plays_cannot_roll_the_opening_by_hand():
    rolling = setup() | {"rules": setup()["rules"] | {"start": [{"add": "d6", "to": "first(forces).gold"}]}}
    row = stored_game(rolling, "club-campaign", publish=False, hand_dice=True)
    assert "roll by hand" in client_of("marshal").get(f"/games/{row.pk}/seats").text
    seat_the_referee(row)
    assert "roll by hand" not in client_of("marshal").get(f"/games/{row.pk}/seats").text
    with pytest.raises(Refusal, match="only a referee who holds no seat"):
        drafts.publish(row.pk, [6], also_plays=True)


def test_an_abandoned_games_secrets_stay_hidden_until_the_referee_opens_them(client):
    row, referee = foggy_campaign(gold=7531), client_of("marshal")
    manage = f"/games/{row.pk}/manage"
    assert referee.post(manage, {"do": "open-secrets"}).status_code == 422
    referee.post(manage, {"do": "abandon"})
    assert "stay hidden until the referee opens them" in client.get(f"/games/{row.pk}").text
    assert client_of("ana").post(manage, {"do": "open-secrets"}).status_code == 403
    assert "Cat" not in client.get(f"/games/{row.pk}/log.jsonl").text

    for _tap in range(2):
        assert referee.post(manage, {"do": "open-secrets"}).status_code == 303
    page = client.get(f"/games/{row.pk}").text
    assert page.count("everybody now sees everything") == 1 and "stay hidden" not in page
    assert "Gold: 7531" in page
    log = client.get(f"/games/{row.pk}/log.jsonl").content
    assert (
        "All that was hidden is opened" in client.post("/verify", {"log": SimpleUploadedFile("l", log)}).text
    )

    referee.post(manage, {"do": "bring-back"})
    order(row, "referee", "end_phase")
    assert game_of(row).view("ana")["forces"]["Blue"]["units"]["Cat"]["place"] == "P4"
    order(row, "referee", "rewind", to=3, reason="Too soon")
    assert game_of(row).view("ana")["forces"]["Blue"]["units"] == {}
    assert "keeps its secrets again" in told(game_of(row))


def test_a_stand_in_is_not_refused_for_what_the_seat_cannot_see():
    rules = setup()["rules"] | {
        "phases": [{"name": "War", "battles": ["report"]}],
        "battles": {"asks": {"losses": {"per": "force.units", "required": True}}},
    }
    row = stored_game(setup() | {"rules": rules}, "club-campaign")
    fields = {"sides": {"Red": {"result": "win", "losses": {"Axe": 1}}, "Blue": {}}}
    access = permissions.game_access(row.pk, member("marshal"))
    with pytest.raises(Refusal, match="Cat"):
        orders.give(access, orders.OrderRequest("referee", "report", fields))
    assert orders.preview(access, orders.OrderRequest("ana", "report", fields))
    orders.give(access, orders.OrderRequest("ana", "report", fields))
    assert game_of(row).view()["battles"]["1"]["status"] == "fought"
