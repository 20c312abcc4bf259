"""Seasons on a server, with their battles' real games."""

import io
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl import Workbook

from tests.club import game_of, order, stored_game
from tests.club_campaign.test_pages import Visit
from tests.linking.seasons import rewind, won
from vexil import catalogue
from vexil.club.games import computer, demos
from vexil.club.games.links import settling
from vexil.club.models import Member, StoredGame
from vexil.kernel import Effort
from vexil.rulesets.club_campaign import RULESET
from vexil.tabletop.space import bodies_for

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
    setup = {"rules": id, "campaign": {"turns": 5}}
    facts = catalogue.odds(RULESET).of_setup(RULESET, setup, 4, Effort(4)).facts
    assert (facts["unended"].value, facts["stuck"]) == (0, [])
    assert facts["values"]["force"]["wins"][max(facts["rounds"])].value > 0


@pytest.mark.parametrize(
    ("kinds", "bodies"),
    [
        ("Starbase, Mining world, Deep space, Rift", "station planet void void"),
        ("Base stellaire, Monde minier, Espace profond, Nébuleuse", "station planet void nebula"),
        ("Base stellare, Mondo minerario, Spazio profondo, Asteroidi", "station planet void asteroids"),
        ("Ice world, Forest moon, Binary star", "planet planet sun"),
        ("Station, Docks, Slum", ""),
        ("Spaceport, Open space, Forest, Hills, City", ""),
    ],
)
def test_the_kinds_of_place_say_whether_a_map_is_of_space(kinds, bodies):
    assert list(bodies_for(kinds.split(", ")).values()) == bodies.split()


@pytest.mark.parametrize(("id", "stations"), [("fleet-season", 2), ("kingdoms", 0)])
def test_only_a_map_of_space_is_drawn_on_the_night_sky(id, stations):
    row = stored_game({"rules": id, "forces": FORCES}, "club-campaign")
    drawn = RULESET.drawing(game_of(row).scene(None))
    assert [body for body, _x, _y in drawn.bodies].count("station") == stations
    assert ("#141a33" in Visit(row, "ana").html) == bool(stations)


def test_the_task_and_the_notice_of_a_rewound_battle_lead_its_referee_to_the_open_form():
    row, battle = won()
    rewind(battle, 1)
    for game in (battle, row):
        page = Visit(game, "marshal")
        links = [link for link in page.page.links if link.endswith("#tools")]
        assert len(links) == (2 if game is row else 1)
        for link in links:
            assert " open><summary>Reopen this battle" in page.open(link.removesuffix("#tools")).html
        assert "Reopen this battle" not in Visit(game, "ana").text
    page.send("reopen", {"f.reason": "Fought again"})
    assert game_of(row).view()["tasks"] == 0


def test_a_catalogue_of_ships_and_one_of_weapons_load_from_workbooks():
    row = stored_game({"rules": "fleet-season", "forces": FORCES}, "club-campaign")
    sheets = [
        [["Nom", "BCL", "PDS", "AGI", "Prix", "Armes"], ["Furet", 1, 7, 4, 450.0, "3 ALe F2"]],
        [["Our weapons"], [], ["Name", "Weapons", "Cost"], ["Gatling", "6 ALe F1", 90]],
    ]
    for nth, cells in enumerate(sheets):
        workbook, file = Workbook(), io.BytesIO()
        for line in cells:
            workbook.active.append(line)
        workbook.save(file)
        upload = SimpleUploadedFile("prices.xlsx", file.getvalue())
        page = Visit(row, "marshal", "catalogue")
        page.send("catalogue", {"file.f.rows": upload, "edit": "read f.rows"}, nth).send("catalogue", {}, nth)
    text = Visit(row, "ana", "catalogue").text
    assert re.search(r"Furet.{0,80}Cost ?450 ?Weapons ?3 ALe F2", text)
    assert re.search(r"Gatling ?Weapons ?6 ALe F1 ?Cost ?90", text)
