"""Factions and armies that join a campaign under way."""

import re
from html import unescape

import pytest

from tests.club import client_of, form_for, game_of, stored_game
from tests.epic_campaign.positions import Table, army, battle, cadia, formation, mob, setup
from tests.epic_campaign.test_pages import single
from tests.play import open_game, refused
from vexil.web.responses import url

TAU = {"name": "tau", "player": "dan", "reinforcement_points": 50}


def test_late_faction_gets_a_seat_land_and_an_army_that_marches():
    table = Table().give("referee", "add_faction", faction=TAU, territories=["marsh", "Hill"])
    assert "dan" in table.game.seats
    assert (table["territories.Marsh.owner"], table["territories.Hill.owner"]) == ("tau", "tau")
    assert not table.game.awaits("dan")
    table.give("referee", "enlist", army=army("Cadre", "TAU", "marsh", formation("Suits", units_left=4)))
    assert (table["armies.Cadre.faction"], table["armies.Cadre.formations.Suits.units"]) == ("tau", 4)
    assert table["factions.tau.reinforcement_points"] == 50
    assert table.game.awaits("dan")
    assert table.give("dan", "invade", armies=["Cadre"])["conflicts.Ford.attacker"] == "tau"


def test_land_given_away_is_no_longer_a_refuge():
    table = battle(Marsh={"owner": "orks"}).fight(2, 1)
    table.give("referee", "add_faction", faction=TAU, territories=["Marsh"])
    assert table["armies.Mob.territory"] == "Hill"


@pytest.mark.parametrize(
    ("by", "do", "fields", "rule"),
    [
        ("ana", "add_faction", {"faction": TAU}, "seat"),
        ("referee", "add_faction", {"faction": TAU | {"name": "Órks"}}, "E1"),
        ("referee", "add_faction", {"faction": TAU | {"player": "Bob"}}, "E1"),
        ("referee", "add_faction", {"faction": TAU, "territories": ["Ford"]}, "E1"),
        ("referee", "add_faction", {"faction": TAU, "territories": ["Moon"]}, "unknown"),
        ("ana", "enlist", {"army": cadia(name="New")}, "seat"),
        ("referee", "enlist", {"army": cadia(name="CADIA")}, "E1"),
        ("referee", "enlist", {"army": cadia(name="New", at="Hill")}, "E1"),
        ("referee", "enlist", {"army": cadia(name="New", at=None)}, "E1"),
        ("referee", "enlist", {"army": cadia(formation("A"), formation("a"), name="New")}, "E1"),
        ("referee", "enlist", {"army": mob(name="New")}, "E1"),
        ("referee", "enlist", {"army": army("New", "tau", "Hill")}, "unknown"),
    ],
)
def test_refusals(by, do, fields, rule):
    assert Table().invade().refusal(by, do, **fields) == rule


def test_airborne_army_may_join_off_the_map_and_be_taken_back_until_it_moves():
    table = Table().give("referee", "enlist", army=cadia(name="Drop", at=None, airborne=True))
    assert "undo" in table.offered("referee")
    assert "undo" not in table.invade("Drop").offered("referee")


def test_single_battle_takes_nobody():
    game = open_game("epic-campaign", single())
    assert refused(game, "referee", "add_faction", faction=TAU).rule == "E1"
    assert not {"add_faction", "enlist"} & {prompt.do for prompt in game.prompts("referee")}


@pytest.mark.django_db
@pytest.mark.parametrize(("picked", "territory"), [("Hill", "Hill"), ("off the map", None)])
def test_page_reads_a_pasted_list_and_adds_the_army(picked, territory):
    row = stored_game(setup(), "epic-campaign")
    client, address = client_of("marshal"), url("game", row.pk, **{"as": "referee"})
    page = client.get(address)

    def option(field, label):
        select = page.text.partition(f'name="f.army.{field}"')[2]
        return unescape(re.search(rf'<option value="([^"]*)"[^>]*>\s*{label}', select)[1])

    form = form_for(page, "enlist") | {"f.army.name": "Late", "f.army.airborne": "true"}
    form |= {"f.army.faction": option("faction", "orks"), "f.army.territory": option("territory", picked)}
    pasted = {"paste.f.army.formations": "name,points,units\nBoyz,200,8", "edit": "read f.army.formations"}
    assert "Boyz" in client.post(address, form | pasted).text
    boyz = {f"f.army.formations.0.{key}": value for key, value in formation("Boyz", 200, 8).items()}
    assert client.post(address, form | boyz | {"f.army.formations": 1}).status_code in (302, 303)
    late = game_of(row).view()["armies"]["Late"]
    assert (late["territory"], late["formations"]["Boyz"]["units"]) == (territory, 8)
