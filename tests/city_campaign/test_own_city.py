"""A club's own city has the stock effects whole, and nothing else of Port-Seuil."""

import re

import pytest

from tests.city_campaign.positions import advance, army, order, see
from tests.club import client_of, stored_game
from tests.play import open_game
from vexil.rulesets.city_campaign.setup.city import CityRules
from vexil.rulesets.city_campaign.setup.shipped import shipped

ARMIES = [army("Orks", "mill", player="ana"), army("Tau", "keep", player="bob")]
OF_PORT_SEUIL = re.compile("palace|colonist|cadian|arsenal|spaceport|in Port-Seuil|assassin", re.IGNORECASE)


def village(mill=None, **more):
    sectors = [{"id": "mill", "name": "Old Mill", "borders": ["keep"], **(mill or {})}, {"id": "keep"}]
    return {"name": "Saint-Loup", "sectors": sectors, **more}


def test_every_stock_effect_is_as_on_port_seuil():
    effects = shipped("port-seuil").effects
    bare = CityRules(name="V", effects={id: {} for id in effects})
    assert {id: bare.effect(id) for id in effects} == effects


@pytest.mark.parametrize("effects", [{}, {"geysers": {}}, {"geysers": {"roll": None, "plot": False}}])
def test_a_stock_effect_is_rolled_and_plotted(effects):
    city = village({"grants": [{"effect": "geysers"}]}, effects=effects)
    game = open_game("city-campaign", {"map": city, "armies": [army("Orks", "mill"), army("Tau", "keep")]})
    advance(game, "Orks", "keep")
    order(game, "Orks", "roll", "keep", effect="geysers", dice=[3])
    order(game, "Orks", "plot", "keep", effect="geysers", note="By the well")
    orks = see(game, "battles.keep.armies.Orks", "orks")
    assert (orks["rolls"], orks["notes"]) == ({"geysers": 4}, {"geysers": "By the well"})


def test_an_effect_with_a_meaning_of_its_own_takes_nothing_from_the_stock():
    assert CityRules(name="V", effects={"faith": {"text": "Reroll one die."}}).effect("faith").roll is None


def words(row, path):
    page = client_of("marshal").get(f"/games/{row.pk}{path}").text.split("<main")[1]
    return re.sub(r"<datalist.*?</datalist>|<[^>]*>", " ", page, flags=re.DOTALL)


@pytest.mark.django_db
@pytest.mark.parametrize("publish", [True, False])
def test_the_rules_options_and_legend_name_only_what_the_city_has(publish):
    row = stored_game({"map": village(), "armies": ARMIES}, "city-campaign", publish=publish)
    for path in ("/rules", "") if publish else ("/rules",):
        assert not OF_PORT_SEUIL.findall(words(row, path))
    assert "The referee ends the campaign" in words(row, "/rules")
    assert "final assault ends" not in words(row, "/rules")


@pytest.mark.django_db
def test_the_rules_name_the_citys_own_sectors_and_port_seuil_keeps_its_book():
    parts = {"gate": {"sector": "keep", "points": 3}, "blast": {"sector": "mill", "reaches": ["keep"]}}
    row = stored_game({"map": village({"reach": True}, **parts), "armies": ARMIES}, "city-campaign")
    rules = words(row, "/rules")
    assert "3 victory points or more may enter keep" in rules and "the controller of Old Mill" in rules
    assert not OF_PORT_SEUIL.findall(rules + words(row, ""))
    original = stored_game({"armies": [army("Orks", player="ana")]}, "city-campaign")
    assert "Cadian morale" in words(original, "/rules")
