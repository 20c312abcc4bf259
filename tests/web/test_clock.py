"""The server's clock, and what a restart leaves alone."""

import time
from datetime import timedelta

import httpx
import pytest
from django.utils import timezone

from tests.club import client_of, form_for, game_of, order, stored_game
from tests.site import PASSWORD, WarmServer
from vexil.club.games import clock
from vexil.club.models import StoredGame
from vexil.kernel import Game, Perspective


@pytest.fixture
def wait(monkeypatch):
    now = [timezone.now()]
    monkeypatch.setattr(timezone, "now", lambda: now[0])

    def wait(**how_long):
        now[0] += timedelta(**how_long)
        clock.tick()

    return wait


@pytest.mark.django_db
def test_the_window_starts_at_publication_and_round_one_waits_for_it(wait):
    row = stored_game(publish=False)
    wait(days=3)
    client_of("marshal").post(f"/games/{row.pk}/seats", {"do": "publish"})
    order(row, "ana", "fire", ship="Lance")
    order(row, "bob", "fire", ship="Fang")
    wait(minutes=30)
    assert game_of(row).view()["round"] == 1
    wait(seconds=1)
    assert game_of(row).view()["round"] == 2


@pytest.mark.django_db
def test_one_broken_game_does_not_stop_the_others(wait, caplog):
    broken, sound = stored_game(), stored_game()
    broken.entries.update(line="{}")
    StoredGame.objects.update(snapshot=None)
    wait(days=2)
    assert game_of(sound).view()["round"] == 2
    assert broken.pk in caplog.text
    assert "Entry 1 of the log is damaged" in client_of("ana").get(f"/games/{broken.pk}").text


@pytest.mark.django_db
def test_a_rewind_withdraws_the_payouts_from_the_ledger():
    row = stored_game()
    order(row, "referee", "correct", path="ships.Fang.hull", value=0, reason="A mine")
    order(row, "referee", "validate")
    assert "<td>100</td>" in client_of("ana").get("/ledger").text
    assert "<td>100</td>" not in client_of("bob").get("/ledger").text
    order(row, "referee", "rewind", to=1, reason="No mine")
    assert "Nothing has been paid" in client_of("ana").get("/ledger").text


def test_a_round_that_fell_due_while_the_server_was_down_resolves_once_and_stays(tmp_path):
    server = WarmServer(tmp_path)
    try:
        web = httpx.Client(base_url=server.url, follow_redirects=True, timeout=60, trust_env=False)

        def post(path, data):
            web.get(path)
            return web.post(path, data=data | {"csrfmiddlewaretoken": web.cookies["vexil_csrf"]})

        post(server.owner_link, {"name": "Marshal", "password": PASSWORD})
        setup = {
            "f.title": "Duel",
            "f.setup.location": "Gate",
            "f.setup.ships": 2,
            "f.options.reinforcement_minutes": "0,05",
        }
        for n, name in enumerate(["ana", "bob"]):
            ship = dict.fromkeys(["name", "type", "class", "player", "side"], name)
            ship |= {"shield": 9, "hull": 9, "agility": 3, "cost": 1, "weapons": 1}
            ship |= {"weapons.0.category": "light", "weapons.0.count": 8, "weapons.0.force": 1}
            setup |= {f"f.setup.ships.{n}.{key}": value for key, value in ship.items()}
        game = post(post("/new/space-combat", setup).url.path, {"do": "publish"}).url.path
        for seat in ("ana", "bob"):
            form = form_for(web.get(f"{game}?as={seat}"), "fire")
            post(f"{game}?as={seat}", form | {"f.light": "bob" if seat == "ana" else "ana"})
        server.stop()
        time.sleep(4)

        server.start()
        for _try in range(100):
            if '"by":"clock"' in (log := web.get(f"{game}/log.jsonl").text):
                break
            time.sleep(0.2)
        assert log.count('"by":"clock"') == 1
        server.stop()
        server.start()
        assert web.get(f"{game}/log.jsonl").text == log
        assert server.output.count("/welcome/") == 1
    finally:
        server.stop()


@pytest.mark.django_db
def test_whose_move_it_is_follows_a_deadline_that_passes_with_no_entry(wait, monkeypatch):
    monkeypatch.setattr(Game, "due", lambda _game: None)
    monkeypatch.setattr(Perspective, "is_awaited", lambda seen: seen.scene.is_past("round"))
    row = stored_game()
    wait(hours=1)
    assert not row.seats.filter(awaited=True).exists()
    wait(days=30)
    assert not row.seats.filter(awaited=False).exists()
    assert StoredGame.objects.values_list("head", "due_at").get() == (1, None)
