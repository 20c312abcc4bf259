"""One link by which each player enters their own army or ship, for the referee to approve."""

import pytest

from tests.club import DUEL, client_of, game_of, member, stored_game
from tests.site import PASSWORD
from vexil.club.games import drafts, seating, sign_ups
from vexil.club.games.drafts import Draft

pytestmark = pytest.mark.django_db

CITY = {"armies": [{"name": "Guard", "player": "ana", "faction": "orks"}]}
EPIC = {
    "factions": [{"name": "Empire", "player": "ana"}],
    "territories": [{"name": "Keep", "owner": "Empire", "borders": ["Moor"]}, {"name": "Moor"}],
}
SHIP = {"type": "escort", "class": "Cobra", "shield": 0, "hull": 5, "agility": 3, "cost": 9, "side": "chaos"}
FORMATION = {"formations.0.name": "Mob", "formations.0.points": 200, "formations.0.units": 8}
GAMES = {
    "space-combat": (DUEL, SHIP, "ships"),
    "city-campaign": (CITY, {"faction": "orks"}, "armies"),
    "epic-campaign": (EPIC, {"faction": "Horde", "territory": "Moor", **FORMATION}, "armies"),
}


def referee(row, do, **data):
    return client_of("marshal").post(f"/games/{row.pk}/seats", {"do": do, **data})


def link_of(row):
    referee(row, "sign-ups")
    return f"/join/{seating.token_of(row.invites.get(seat=''))}"


def send(client, row, name, **changes):
    typed = GAMES[row.ruleset_id][1] | {"name": name} | changes
    fields = {f"f.entry.{key}": value for key, value in typed.items()}
    return client.post(f"/games/{row.pk}/sign-up", fields | {"f.entry.formations": 1})


def signed_up(row, name="Wolves"):
    zoe = client_of("zoe")
    zoe.post(link_of(row))
    assert send(zoe, row, name).status_code == 303
    return zoe, sign_ups.version_of(row.applicants.get())


def test_the_referees_board_tells_of_a_sign_up_until_it_is_answered():
    row = stored_game(CITY, "city-campaign")
    _zoe, version = signed_up(row)

    def is_told(name):
        return "1 sign-up to answer" in client_of(name).get(f"/games/{row.pk}").text

    assert is_told("marshal") and not is_told("ana")
    referee(row, "approve", seat=version)
    assert not is_told("marshal")


@pytest.mark.parametrize("publish", [False, True])
@pytest.mark.parametrize("ruleset", GAMES)
def test_a_newcomer_has_no_seat_and_nothing_in_the_game_until_the_referee_approves(ruleset, publish):
    row, zoe = stored_game(GAMES[ruleset][0], ruleset, publish=publish), client_of(None)
    form = zoe.post(link_of(row), {"name": "zoe", "password": PASSWORD}, follow=True)
    assert "Send it to the referee" in form.text
    assert send(zoe, row, "Wolves").status_code == 303
    assert zoe.get(f"/games/{row.pk}").status_code == 404 and row.entries.count() == publish
    assert "awaits the referee" in zoe.get("/").text
    assert "1 sign-up to answer" in client_of("marshal").get("/").text
    shown = client_of("marshal").get(f"/games/{row.pk}/seats").text
    assert "Name: Wolves" in shown and ("<td>Mob</td>" in shown) == (ruleset == "epic-campaign")
    assert "Wolves" not in client_of("ana").get(f"/games/{row.pk}/seats").text

    referee(row, "approve", seat=sign_ups.version_of(row.applicants.get()))
    drafts.publish(row.pk)
    game = game_of(row)
    assert "Wolves" in game.view()[GAMES[ruleset][2]] and "zoe" in game.seats
    assert row.seats.get(name="zoe").member == member("zoe")


def test_what_the_rules_refuse_is_refused_to_its_player_at_once():
    row, zoe = stored_game(), client_of("zoe")
    zoe.post(link_of(row))
    answer = send(zoe, row, "Fang")
    assert (answer.status_code, 'value="Fang"' in answer.text) == (422, True)
    assert not row.applicants.get().pending and row.seats.count() == 3


def test_the_referee_approves_only_what_they_have_read():
    zoe, read = signed_up(row := stored_game())
    send(zoe, row, "Wolves", hull=9000)
    assert "changed, withdrawn or answered" in referee(row, "approve", seat=read).text
    assert "Wolves" not in game_of(row).view()["ships"]


def test_a_sign_up_is_sent_back_with_a_reason_or_turned_away_for_good():
    zoe, version = signed_up(row := stored_game())
    referee(row, "send-back", seat=version, remark="Too big")
    page = zoe.get(f"/games/{row.pk}/sign-up").text
    assert "Too big" in page and 'value="Wolves"' in page
    send(zoe, row, "Cubs")
    referee(row, "turn-away", seat=sign_ups.version_of(row.applicants.get()))
    assert zoe.post(link_of(row)).status_code == 410
    assert send(zoe, row, "Cubs").status_code == 403


def test_a_campaign_starts_empty_and_the_referees_open_form_drops_no_sign_up():
    row = stored_game({"map": "port-seuil", "armies": []}, "city-campaign", publish=False)
    assert "Nobody has signed up" in client_of("marshal").get(f"/games/{row.pk}/seats").text
    referee(row, "approve", seat=signed_up(row)[1])
    drafts.revise(row.pk, "Ashes", Draft(CITY), public=False, changes_seen=0)
    drafts.publish(row.pk)
    assert list(game_of(row).view()["armies"]) == ["Guard", "Wolves"]


def test_while_sign_ups_are_taken_no_ship_is_brought_unapproved():
    row = stored_game(publish=False)
    link_of(row)
    brought = {f"f.brought.{key}": value for key, value in (SHIP | {"name": "Claw"}).items()}
    client_of("bob").post(f"/games/{row.pk}/seats", {"do": "bring", **brought})
    row.refresh_from_db()
    assert len(Draft.of(row).setup["ships"]) == 2


def test_a_referees_own_sign_up_waits_for_nobody():
    link_of(row := stored_game(CITY, "city-campaign", publish=False))
    answer = send(client_of("marshal"), row, "Wolves")
    assert answer.url == f"/games/{row.pk}/seats" and not row.applicants.exists()
    drafts.publish(row.pk)
    assert list(game_of(row).view()["armies"]) == ["Guard", "Wolves"]


def test_the_lobby_tells_the_truth_about_sign_ups_that_wait_or_clash():
    row = stored_game({"map": "port-seuil", "armies": []}, "city-campaign", publish=False)
    link = link_of(row)
    for name in ("zoe", "yan"):
        client_of(name).post(link)
        send(client_of(name), row, "Wolves", faction="Space Marines")
    page = client_of("marshal").get(f"/games/{row.pk}/seats").text
    assert "No sign-up has been approved" in page and "Faction: Space Marines" in page
    both = ",".join(map(sign_ups.version_of, row.applicants.all()))
    page = referee(row, "approve-all", seat=both).text
    assert "yan: " in page and "In the game so far" in page and "Remove the seat" not in page
