"""Before a game is published, players bring, mend and withdraw what is theirs."""

import json
import re

import pytest

from tests.club import DUEL, client_of, form_for, game_of, member, order, ship, stored_game
from vexil.club.games import drafts
from vexil.club.games.drafts import Draft
from vexil.club.models import StoredGame

pytestmark = pytest.mark.django_db


def lobby(row):
    return f"/games/{row.pk}/seats"


def ships(row):
    row.refresh_from_db()
    return [(each["name"], each["player"], int(each["hull"])) for each in Draft.of(row).setup["ships"]]


def typed(name, side="chaos", **changes):
    fields = ship(name, None, side, **changes)
    return {"do": "bring"} | {
        f"f.brought.{key}": fields[key] for key in fields.keys() - {"player", "weapons"}
    }


def withdraw(row, by, seat, name):
    return client_of(by).post(lobby(row), {"do": "withdraw", "seat": seat, "name": name})


def test_a_player_mends_their_ship_from_a_filled_form():
    row, bob = stored_game(publish=False), client_of("bob")
    assert re.findall(r"mend=(\w+)#bring", bob.get(lobby(row)).text) == ["Fang"]
    page = bob.get(f"{lobby(row)}?mend=Fang").text
    assert re.search(r'name="f.brought.weapons.0.count" value="2"', page)
    assert bob.post(f"{lobby(row)}?mend=Fang", typed("Claw", hull=0)).status_code == 422
    bob.post(f"{lobby(row)}?mend=Fang", typed("Claw", hull=7))
    assert ships(row) == [("Lance", "ana", 50), ("Claw", "bob", 7)]


def test_nobody_mends_or_withdraws_the_ship_of_another_player():
    row = stored_game(publish=False)
    client_of("bob").post(f"{lobby(row)}?mend=Lance", typed("Lance", hull=1))
    assert withdraw(row, "bob", "ana", "Lance").status_code == 403
    assert "“Lance” is no longer in the game." in withdraw(row, "bob", "bob", "Lance").text
    assert ships(row) == [("Lance", "ana", 50), ("Fang", "bob", 50)]


def test_a_player_or_the_referee_withdraws_a_ship_and_the_seat_stays():
    row = stored_game(publish=False)
    withdraw(row, "bob", "bob", "Fang")
    withdraw(row, "marshal", "ana", "Lance")
    assert ships(row) == []
    client_of("bob").post(lobby(row), typed("Claw"))
    assert ships(row) == [("Claw", "bob", 50)]


def test_armies_are_withdrawn_too():
    armies = [
        {"name": name, "player": name, "units": [{"name": f"{name} foot", "men": 50}]}
        for name in ("ana", "bob")
    ]
    row = stored_game({"armies": armies}, "mass-combat", publish=False)
    assert [withdraw(row, name, name, name).status_code for name in ("ana", "bob")] == [303, 303]
    assert "Bring my own" in client_of("ana").get(lobby(row)).text


def test_a_published_ship_stays():
    row = stored_game()
    assert "already published" in withdraw(row, "bob", "bob", "Fang").text
    assert list(game_of(row).view()["ships"]) == ["Lance", "Fang"]


def test_the_referees_open_form_undoes_nothing_that_players_did_meanwhile():
    row = stored_game(publish=False)
    drafts.bring(row.pk, "bob", ship("Claw", "bob", "chaos"))
    page = client_of("marshal").get(f"/games/{row.pk}/setup").text
    seen = int(re.search(r'name="changes_seen" value="(\d+)"', page)[1])
    drafts.withdraw(row.pk, "bob", "Claw")
    drafts.bring(row.pk, "bob", ship("Tusk", "bob", "chaos", hull=7), instead_of="Fang")
    form = [ship("Lance", "ana", "empire", hull=9), DUEL["ships"][1], ship("Claw", "bob", "chaos")]
    drafts.revise(row.pk, "Gate", Draft(DUEL | {"ships": form}), public=False, changes_seen=seen)
    assert ships(row) == [("Lance", "ana", 9), ("Tusk", "bob", 7)]


def test_stored_seats_bob_and_capital_bob_each_keep_their_ship():
    row = stored_game(publish=False)
    row.seats.create(name="Bob", member=member("robert"))
    setup = DUEL | {"ships": [*DUEL["ships"], ship("Claw", "Bob", "chaos")]}
    StoredGame.objects.filter(pk=row.pk).update(draft=json.dumps({"setup": setup, "options": {}}))
    drafts.publish(row.pk)
    owners = {
        name: row.seats.get(name=each["player"]).member.name
        for name, each in game_of(row).view()["ships"].items()
    }
    assert owners == {"Lance": "ana", "Fang": "bob", "Claw": "robert"}


def test_the_lobby_refuses_a_near_twin_and_queries_a_misspelt_side():
    row = stored_game(DUEL | {"ships": DUEL["ships"][:1]}, publish=False)
    row.seats.create(name="bob", member=member("bob"))
    for form in (typed("Lancé"), typed("Fang", "empir")):
        assert client_of("bob").post(lobby(row), form).status_code == 422
    assert ships(row) == [("Lance", "ana", 50)]


def test_a_reinforcement_is_refused_a_near_twins_name_on_the_page_alone():
    row, bob = stored_game(), client_of("bob")
    fields = {key.replace("brought", "ship"): value for key, value in typed("Fàng").items() if key != "do"}
    answer = bob.post(f"/games/{row.pk}", form_for(bob.get(f"/games/{row.pk}"), "join") | fields)
    assert (answer.status_code, "Fàng" in answer.text) == (422, True)
    order(row, "bob", "join", ship=ship("Fàng", "bob", "chaos"))
    assert list(game_of(row).view()["ships"]) == ["Lance", "Fang", "Fàng"]
