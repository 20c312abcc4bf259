"""Seasons on a server, with their battles' real games."""

import re

import pytest

from tests.club import game_of, order, stored_game
from tests.club_campaign.test_pages import Visit
from vexil import catalogue
from vexil.club.games import computer, demos
from vexil.club.games.links import settling
from vexil.club.models import Member, StoredGame
from vexil.kernel import Effort
from vexil.rulesets.club_campaign import RULESET

pytestmark = pytest.mark.django_db

PLACES = [{"name": "West", "owner": "A"}, {"name": "East", "owner": "B", "borders": ["West"]}]
FORCES = [{"name": "A", "player": "ana"}, {"name": "B", "player": "bob"}]


def test_the_referee_pastes_weapons_into_the_catalogue_and_players_read_it():
    row = stored_game({"rules": "fleet-season", "forces": FORCES}, "club-campaign")
    Member.objects.filter(name="marshal").update(language="fr")
    page = Visit(row, "marshal", "catalogue")
    page.send("catalogue", {"edit": "add f.rows"})
    assert "Agilité (AGI)" in page.text and "Agility" not in page.text.split("Ajouter")[-1]
    page.open(page.address).send(
        "catalogue", {"paste.f.rows": "Gatling : 6 ALe F1 - 90", "edit": "read f.rows"}, 1
    )
    page.send("catalogue", {}, 1)
    ana = Visit(row, "ana", "catalogue")
    assert re.search(r"Gatling ?Weapons ?6 ALe F1 ?Cost ?90", ana.text)
    assert not [form for form in ana.page.forms if form.attributes.get("data-do")]


def test_the_demo_seasons_pirates_give_their_own_orders_in_their_battle():
    row = demos.restart(RULESET, "The Veil season")
    settling.tick()
    assert [seat.name for seat in row.seats.filter(computer=True)] == ["Pirates"]
    battle = StoredGame.objects.get(campaign=row)
    assert game_of(battle).awaits("Pirates")
    computer.tick()
    assert not game_of(battle).awaits("Pirates") and game_of(battle).awaits("ana")
    # The first demo comes and goes without it.
    demos.restart(RULESET)
    assert StoredGame.objects.filter(pk=row.pk).exists()


def test_a_clash_of_kingdoms_is_resolved_in_one_click_and_its_survivors_carry_on():
    setup = {"rules": "kingdoms", "forces": FORCES, "places": PLACES, "campaign": {"share": 100}}
    row = stored_game(setup, "club-campaign")
    for seat, force, camp in (("ana", "A", "West"), ("bob", "B", "East")):
        order(
            row,
            seat,
            "act",
            force=force,
            action="raise",
            **{"with": {"troops": "Spearmen", "camp": camp, "called": camp}},
        )
    order(row, "referee", "end_phase")
    order(row, "ana", "act", force="A", action="march", **{"with": {"goal": "East", "host": ["West"]}})
    order(row, "referee", "end_phase")
    settling.tick()
    referee = Visit(row, "marshal")
    (form,) = [each for each in referee.page.forms if "resolve" in each.data]
    referee.client.post(form.attributes["action"], form.data)
    settling.tick()
    fought, view = game_of(StoredGame.objects.get(campaign=row)).view(), game_of(row).view()
    left = [view["forces"][force]["units"][name]["men"] for force, name in (("A", "West"), ("B", "East"))]
    assert left == [fought["units"][name]["men"] for name in ("West", "East")] and max(left) < 80
    assert view["battles"]["1"]["receipt"] in Visit(row, "bob", "battle", "1").text


@pytest.mark.parametrize("id", ["fleet-season", "kingdoms"])
def test_random_players_fight_a_seasons_battles_with_no_second_game(id):
    setup = {"rules": id, "campaign": {"turns": 4}}
    facts = catalogue.odds(RULESET).of_setup(RULESET, setup, 3, Effort(5)).facts
    assert (facts["unended"].value, facts["stuck"]) == (0, [])
    assert facts["values"]["force"]["wins"][max(facts["rounds"])].value > 0
