"""Each quota refuses in words, loses nothing, and can be raised by the owner alone."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.club import DUEL, api_of, client_of, game_of, member, order, ship, stored_game
from vexil import catalogue
from vexil.club import quotas
from vexil.club.games import clock, demos, drafts, orders
from vexil.club.library import form_drafts, maps, photos, shelves
from vexil.club.models import Member, StoredGame
from vexil.kernel import Refusal

pytestmark = pytest.mark.django_db
FULL = "quota is reached"


def test_the_owner_sets_them_on_a_page_that_keeps_a_wrong_answer():
    Member.objects.filter(pk=member("olga").pk).update(is_owner=True)
    olga = client_of("olga")
    assert client_of("ana").post("/quotas", {"maps": "900"}).status_code == 403
    wrong = olga.post("/quotas", {"maps": "900", "games": "0"})
    assert wrong.status_code == 422 and 'value="900"' in wrong.text and quotas.chosen() == {}
    olga.post("/quotas", {"maps": "1 900"})
    assert quotas.chosen() == {"maps": 1900}
    olga.post("/quotas", {"maps": ""})
    assert quotas.MAPS.most() == 100


def test_games_and_drafts_count_against_their_maker():
    quotas.choose({quotas.GAMES: 2, quotas.DRAFTS: 1})
    draft = stored_game(publish=False)
    with pytest.raises(Refusal, match="Unpublished games of a member: 1"):
        stored_game()
    drafts.publish(draft.pk)
    stored_game()
    with pytest.raises(Refusal, match="Games made by a member: 2"):
        stored_game()
    assert stored_game(referee="ana").published


def test_photos_count_against_whoever_adds_them_in_any_game():
    quotas.choose({quotas.PHOTOS: 2, quotas.PHOTO_MEGABYTES: 1})
    one, other, ana = stored_game(), stored_game(), member("ana")
    photos.store(one, b"a" * 600_000, ana)
    with pytest.raises(Refusal, match="Megabytes"):
        photos.store(other, b"b" * 600_000, ana)
    kept = photos.store(other, b"c", ana)
    with pytest.raises(Refusal, match="Photos added"):
        photos.store(other, b"d", ana)
    assert photos.store(other, b"c", ana) == kept
    assert photos.store(other, b"d", member("bob"))


def test_maps_and_shelves_are_bounded_but_a_kept_thing_can_be_replaced():
    quotas.choose({quotas.MAPS: 1, quotas.KEPT: 1})
    ana, space, city = member("ana"), catalogue.ruleset("space-combat"), catalogue.ruleset("city-campaign")
    maps.create(ana, city, {"name": "One"})
    with pytest.raises(Refusal, match=FULL):
        maps.create(ana, city, {"name": "Two"})
    for hull in (5, 6):
        shelves.keep(ana, space, space.keepsakes[0], ship("Asp", "ana", "a", hull=hull))
    with pytest.raises(Refusal, match=FULL):
        shelves.keep(ana, space, space.keepsakes[0], ship("Boa", "ana", "a"))


def test_a_form_that_cannot_be_kept_says_so_and_still_holds_its_answers():
    quotas.choose({quotas.UNSENT_FORMS: 1})
    ana, typed = client_of("ana"), {"f.title": "Gate war", "edit": "refresh"}
    for _again in range(2):
        assert FULL not in ana.post("/new/space-combat", typed).text
    page = ana.post("/new/mass-combat", typed).text
    assert FULL in page and "Gate war" in page and form_drafts.of(member("ana")).count() == 1


def test_a_full_game_takes_no_order_of_a_player_or_the_clock_until_the_quota_is_raised(monkeypatch, caplog):
    row, now = stored_game(DUEL), [timezone.now() + timedelta(days=30)]
    quotas.choose({quotas.ENTRIES: 1})
    fire = {"do": "fire", "fields": {"ship": "Lance", "light": "Fang"}}
    reply = api_of("ana").post(f"/api/v1/games/{row.pk}/orders", fire, "application/json")
    assert (reply.status_code, reply.json()["refused"]["rule"]) == (422, "quota")
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    clock.tick()
    assert game_of(row).tally.head == 1 and not caplog.records
    assert client_of("ana").get(f"/games/{row.pk}/log.jsonl").status_code == 200
    quotas.choose({quotas.ENTRIES: 2})
    now[0] += timedelta(minutes=1)
    clock.tick()
    assert game_of(row).tally.head == 2


def test_a_logs_size_counts_its_sealed_orders(monkeypatch):
    monkeypatch.setattr(quotas, "MEGABYTE", 20_000)
    quotas.choose({quotas.LOG_MEGABYTES: 1})
    row = stored_game()
    for _twice in range(2):
        order(row, "ana", "fire", ship="Lance", light="Fang", say="x" * 10_000)
    stored = sum(len(each.line) + len(each.private or "") for each in row.entries.all())
    assert StoredGame.objects.get(pk=row.pk).log_size == stored
    with pytest.raises(Refusal, match="Megabytes of a game's log"):
        order(row, "ana", "fire", ship="Lance", light="Fang")


def test_a_full_demo_asks_to_be_restarted():
    row = demos.restart(catalogue.ruleset("space-combat"))
    quotas.choose({quotas.DEMO_ENTRIES: row.head + 1})
    orders.submit(row.pk, None, orders.OrderRequest("referee", "pause"))
    with pytest.raises(Refusal, match="This demo is full"):
        orders.submit(row.pk, None, orders.OrderRequest("referee", "resume"))
    assert orders.submit(demos.restart(row.ruleset).pk, None, orders.OrderRequest("referee", "pause"))
