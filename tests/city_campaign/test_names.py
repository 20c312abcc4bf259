"""One rule for when two names are the same, and an army that changes its name."""

from pathlib import Path

import pytest

from tests.city_campaign.positions import advance, army, campaign, order, pins, see, settle
from tests.play import give, open_game, refused
from vexil.formats.language import LANGUAGES, Reader
from vexil.formats.reading.gamefile import GameFile
from vexil.rulesets.city_campaign import RULESET
from vexil.rulesets.city_campaign.setup.factions import FACTION_NAMES, FACTIONS


def played(name):
    return GameFile.read(Path(__file__).parents[1] / f"faults/{name}.yaml").play().game


def test_a_unit_keeps_its_record_and_its_first_spelling():
    units = see(played("apostrophe"), "armies.Guard.units")
    assert {name: (unit["experience"], unit["points"]) for name, unit in units.items()} == {
        "Hunter's Band": (40, 100)
    }


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_factions_label_is_that_faction_and_starts_where_it_does(language):
    reader = Reader(language, ruleset=RULESET)
    armies = [army(id, faction=reader.pattern(label).upper()) for id, label in FACTION_NAMES.items()]
    game = open_game("city-campaign", {"armies": armies})
    assert {name: (each["faction"], each["side"]) for name, each in game.view()["armies"].items()} == {
        id: (id, faction.side) for id, faction in FACTIONS.items()
    }
    assert pins(game, "temple") == ["sisters"]
    assert see(played("faction-in-words"), "armies.Knights.side") == "loyalist"


def test_a_game_file_may_hold_near_twins_and_the_exact_spelling_wins():
    units = [{"name": "Épée", "experience": 1}, {"name": "Epee", "experience": 2}]
    armies = [army("Éva", "customs", faction="a", units=units), army("Eva", "refinery", faction="b")]
    game = open_game("city-campaign", {"armies": armies})
    give(game, "éva", "roster", army="Éva", units=[{"name": "Epee"}, {"name": "Épée"}, {"name": "Epée"}])
    experience = {name: unit["experience"] for name, unit in see(game, "armies.Éva.units").items()}
    assert experience == {"Epee": 2, "Épée": 1, "Epée": 0}
    give(game, "éva", "pass", army="Éva")
    assert game.view()["turn"] == "Eva"


def test_a_citys_references_may_be_spelt_another_way():
    city = {
        "name": "V",
        "factions": {"Garde d'Élite": {"side": "Défenseurs", "tags": ["élite"]}},
        "effects": {"Brume d'été": {"text": "Fog"}},
        "gate": {"sector": "DONJON", "side": "defenseurs", "points": 0},
        "sectors": [
            {"id": "a", "start_of": ["garde d’elite"], "grants": [{"effect": "brume d’ete", "tag": "Elite"}]},
            {"id": "donjon", "borders": ["a"]},
            {"id": "b", "borders": ["a"]},
        ],
    }
    armies = [army("Guard", faction="GARDE D’ÉLITE"), army("Orks", "donjon")]
    game = open_game("city-campaign", {"map": city, "armies": armies})
    advance(game, "Guard", "donjon")
    assert see(game, "battles.donjon.armies.Guard.effects") == ["Brume d'été"]


def test_all_that_names_an_army_follows_its_renaming():
    game = campaign(
        "emperor-mount:customs emperor-mount:refinery",
        Guard="emperor-mount temple",
        Sisters="",
        Tau="customs refinery",
    )
    advance(game, "Guard", "refinery")
    settle(game, "refinery", "Guard")
    advance(game, "Guard", "customs")
    order(game, "Guard", "deploy", "customs", unit="Mob")
    order(game, "Guard", "plot", "customs", effect="artillery", note="The chapel")
    order(game, "Guard", "cede", "temple", to="Sisters")
    give(game, "guard", "report", sector="customs", winner="Guard")
    before = repr(game.view("guard"))

    assert refused(game, "guard", "rename_army", army="Guard", name="Hawks").rule == "seat"
    assert refused(game, "referee", "rename_army", army="Guard", name="TÄU").rule == "C1"
    give(game, "referee", "rename_army", army="guard", name="Hawks")
    give(game, "referee", "rename_army", army="Sisters", name="Nuns")
    assert repr(game.view("guard")) == before.replace("'Guard'", "'Hawks'").replace("'Sisters'", "'Nuns'")
    give(game, "tau", "confirm", sector="customs")
    first, second = game.scene(None).state.fought.values()
    assert (first.winner, first.fought_by) == ("Hawks", ["Tau", "Hawks"])
    assert second.notes == {"Hawks": {"artillery": "The chapel"}}


def test_an_army_that_takes_a_name_left_vacant_has_its_own_secret_notes():
    city = {
        "name": "V",
        "sectors": [
            {"id": "a", "conditions": ["artillery"], "borders": ["b"]},
            {"id": "b"},
        ],
    }
    game = open_game("city-campaign", {"map": city, "armies": [army("Guard", "a"), army("Orks", "b")]})
    advance(game, "Orks", "a")
    order(game, "Guard", "plot", "a", effect="artillery", note="first")
    give(game, "referee", "rename_army", army="Guard", name="Hawks")
    give(game, "referee", "enlist", army=army("Guard", "", player="eve", faction="tau"))
    give(game, "referee", "correct", path="sectors.a.pins", value=["Hawks", "Guard"], reason="x")
    give(game, "eve", "plot", army="Guard", sector="a", effect="artillery", note="second")
    settle(game, "a", None)
    assert game.scene(None).state.fought[1].notes == {
        "Hawks": {"artillery": "first"},
        "Guard": {"artillery": "second"},
    }
