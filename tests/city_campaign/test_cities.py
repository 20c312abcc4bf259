"""The shipped cities keep the facts of the rules, and a bad city is refused."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from shapely import Point, Polygon

from tests.city_campaign.positions import advance, army, campaign, effects, order, pins, points, see, settle
from tests.play import give, open_game
from vexil import catalogue
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.gamefile import GameFile
from vexil.kernel import Refusal
from vexil.rulesets.city_campaign.setup.models import SHIPPED
from vexil.rulesets.city_campaign.setup.shipped import shipped
from vexil.tabletop.regions import measure, reachable

FOLDER = catalogue.folder(catalogue.ruleset("city-campaign"))
BORDERS = {sector.id: set(sector.borders) for sector in shipped("port-seuil").sectors}
CENTRE = {"palace", "palace-square", "courthouse", "execution-square"}
CENTRE |= {"administratorum", "librarium", "commissariat", "basilica"}
POINTS = {
    0: "purification spaceport",
    1: "hab-alpha hab-beta hab-gamma hab-delta hab-epsilon crusade-boulevard maccharius-avenue "
    "imperial-gardens emperor-mount refinery customs cooperative old-town librarium palace-square",
    2: "arsenal generatorum chaplains-quay execution-square administratorum",
    3: "memorial-gardens courthouse",
    4: "laboratorium commissariat",
    6: "palace",
}


@pytest.mark.parametrize("name", SHIPPED)
def test_stored_borders_are_those_of_the_shapes(name):
    sectors = shipped(name).sectors
    assert [sector.borders for sector in sectors] == [sector.borders for sector in measure(sectors)]
    assert all(Polygon(sector.shape).contains(Point(sector.label)) for sector in sectors)


def test_playing_a_shipped_city_loads_no_geometry():
    script = (
        "import sys, pathlib; from vexil.formats.reading.gamefile import GameFile; "
        "assert not GameFile.read(pathlib.Path(sys.argv[1])).play().failures; "
        "print(sorted({'shapely', 'numpy', 'django', 'resvg_py'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, FOLDER / "demo.yaml"], text=True) == "[]\n"


def test_port_seuil_keeps_what_the_source_says_of_its_streets():
    assert len(BORDERS) == 32
    assert BORDERS["arsenal"] == {"cadian-hq", "hab-gamma", "purification", "emperor-mount"}
    east = {"generatorum", "refinery", "spaceport"}
    assert all(east - {sector} <= BORDERS[sector] for sector in east)
    assert BORDERS["chaplains-quay"] & east and BORDERS["chaplains-quay"] & CENTRE
    last_line = {other for sector in CENTRE for other in BORDERS[sector]} - CENTRE
    assert last_line == {"crusade-boulevard", "maccharius-avenue", "chaplains-quay"}
    assert {other for sector in east for other in BORDERS[sector]} & last_line == {"chaplains-quay"}
    assert {"cooperative", "old-town"} <= BORDERS["theatre"] and "old-town" not in BORDERS["cooperative"]
    assert "courthouse" in BORDERS["execution-square"]
    assert BORDERS["palace"] == {"palace-square"}
    assert reachable(BORDERS, "palace") == set(BORDERS)


def test_port_seuil_starts_with_its_colonists_and_works():
    sectors = open_game("city-campaign", {"armies": [army("Orks", "")]}).view()["sectors"]
    assert {id for id in sectors if sectors[id]["holder"] == "colonists"} == {
        *("palace", "palace-square", "commissariat", "basilica", "administratorum", "librarium", "theatre")
    }
    assert {id: sector["works"] for id, sector in sectors.items() if sector["works"]} == {
        "spaceport": 200, "palace": 300, "palace-square": 100, "commissariat": 100, "cadian-hq": 100,
    }  # fmt: skip


@pytest.mark.parametrize("worth", POINTS)
def test_sectors_that_are_worth_the_same_to_all(worth):
    for sector in POINTS[worth].split():
        assert points(campaign(Orks=sector), "Orks") == worth


@pytest.mark.parametrize(
    ("name", "worths"),
    {
        "Cadians": (2, 2, 2, 2, 2),
        "Guard": (2, 2, 2, 2, 2),
        "Sisters": (4, 4, 2, 2, 2),
        "Fleet": (2, 4, 2, 2, 2),
        "Marines": (2, 4, 2, 2, 2),
        "Legion": (2, 4, 4, 4, 4),
        "Cult": (2, 4, 4, 4, 4),
        "Kabal": (2, 4, 4, 4, 4),
        "Orks": (2, 4, 2, 2, 2),
        # A faction's name makes a side, never a tag.
        "chaos": (2, 4, 2, 2, 2),
        "guard": (2, 4, 2, 2, 2),
        "renegade": (2, 4, 2, 2, 4),
    }.items(),
)
def test_sectors_whose_worth_depends_on_the_faction(name, worths):
    sectors = ["temple", "cadian-hq", "theatre", "basilica", "orphanage"]
    assert tuple(points(campaign(**{name: sector}), name) for sector in sectors) == worths


def test_the_second_city_plays_by_its_own_data():
    armies = [army("Cult", "powder-mill market esplanade"), army("ash-guard", "chapter-house belfry")]
    game = open_game("city-campaign", {"map": "pont-cendre", "armies": armies})
    assert (points(game, "Cult"), points(game, "ash-guard")) == (6, 5)
    advance(game, "Cult", "chapter-house")
    assert effects(game, "chapter-house", "Cult") == {"salvage"}
    order(game, "Cult", "roll", "chapter-house", effect="salvage", dice=[3])
    assert see(game, "battles.chapter-house.armies.Cult.rolls.salvage") == "a flamer"
    settle(game, "chapter-house", "Cult")
    advance(game, "ash-guard", "market")
    assert effects(game, "market", "ash-guard") == {"spotters", "morale-penalty"}
    order(game, "Cult", "detonate", dice=[4])
    assert pins(game, "belfry") == []
    settle(game, "market", "Cult")
    advance(game, "Cult", "citadel")
    assert see(game, "battles.citadel.scenario") == "Storm the walls"
    settle(game, "citadel", "Cult")
    assert see(game, "winners") == ["Cult"]


def village(**changes):
    sectors = [{"id": "mill", "borders": ["green"]}, {"id": "green", "points": 3}]
    return {"name": "Village", "sectors": sectors} | changes


def test_a_city_is_given_inline_or_by_path(tmp_path):
    (tmp_path / "village.json").write_text(json.dumps(village()))
    for given in (village(), "village.json"):
        file = {
            "ruleset": "city-campaign",
            "setup": {"map": given, "armies": [army("Orks", "mill")]},
            "orders": [{"by": "orks", "do": "advance", "army": "Orks", "sector": "green"}],
        }
        (tmp_path / "game.json").write_text(json.dumps(file))
        assert points(GameFile.read(tmp_path / "game.json").play().game, "Orks") == 4


def test_a_mistake_in_a_linked_city_names_that_file_and_line(tmp_path):
    (tmp_path / "city.yaml").write_text(
        "name: V\nsectors:\n  - {id: mill}\n  - {id: green, borders: [mil]}\n"
    )
    (tmp_path / "game.yaml").write_text(
        "ruleset: city-campaign\nsetup: {map: city.yaml, armies: [{name: A, player: a, faction: orks}]}"
    )
    with pytest.raises(FileMistake) as caught:
        GameFile.read(tmp_path / "game.yaml").play()
    assert (Path(caught.value.file).name, caught.value.line) == ("city.yaml", 4)
    assert "Did you mean “mill”?" in str(caught.value)


def test_a_city_of_shapes_alone_gets_its_borders_from_them():
    city = shipped("pont-cendre").model_dump(mode="json")
    for sector in city["sectors"]:
        del sector["borders"], sector["label"]
    game = open_game("city-campaign", {"map": city, "armies": [army("Orks", "")]})
    assert see(game, "sectors.citadel.borders") == ["barracks", "esplanade"]


@pytest.mark.parametrize(
    ("borders", "routes"), [(None, 0), ([["belfry", "market"], ["belfry", "citadel"]], 1)]
)
def test_a_border_that_the_shapes_do_not_show_is_drawn_as_a_route(borders, routes):
    game = open_game(
        "city-campaign", {"map": "pont-cendre", "armies": [army("Orks", "")], "borders": borders}
    )
    drawing = game.ruleset.drawing(game.scene(None))
    assert drawing.routes.count("M") == routes and drawing.props


def test_a_city_without_a_palace_is_ended_by_the_referee():
    game = open_game(
        "city-campaign", {"map": village(), "armies": [army("Orks", "mill"), army("Tau", "green")]}
    )
    give(game, "referee", "end_campaign", reason="The season is over")
    assert (see(game, "status"), see(game, "winners")) == ("ended", ["Tau"])


@pytest.mark.parametrize(
    ("changes", "place", "cause"),
    [
        ({"sectors": [{"id": "a", "borders": ["b"]}]}, ("sectors", 0, "borders", 0), "not on the map"),
        ({"sectors": [{"id": "a"}, {"id": "b"}]}, ("sectors", 1), "No chain of borders"),
        ({"sectors": [{"id": "a"}, {"id": "a"}]}, ("sectors", 1, "id"), "twice"),
        ({"sectors": [{"id": "a", "points": -1}]}, ("sectors", 0, "points"), "0 or more"),
        ({"sectors": [{"id": "a", "conditions": ["fog"]}]}, ("sectors", 0, "conditions", 0), "effects"),
        ({"gate": {"sector": "mil"}}, ("gate", "sector"), "Did you mean “mill”?"),
        ({"blast": {"sector": "mill", "reaches": ["inn"]}}, ("blast", "reaches", 0), "no sector “inn”"),
        ({"blast": {"sector": "mill", "reaches": ["mill"]}}, ("blast", "reaches"), "twice"),
        ({"gate": {"sector": "mill", "side": "renegades"}}, ("gate", "side"), "Its side is “renegade”"),
        (
            {"sectors": [{"id": "a", "worth": [{"tag": "caos", "points": 4}]}]},
            ("sectors", 0, "worth", 0, "tag"),
            "Did you mean “chaos”?",
        ),
        (
            {
                "morale": {"sector": "mill", "falls_to": "chaos", "shakes": "x", "effect": "x"},
                "effects": {"x": {}},
            },
            ("morale", "shakes"),
            "No faction has the tag “x”",
        ),
        ({"effects": {"x": {"roll": {"table": ["a"]}}}}, ("effects", "x", "roll"), "each of the 6 faces"),
    ],
)
def test_a_bad_city_is_refused_with_its_place_and_cause(changes, place, cause):
    with pytest.raises(Refusal) as caught:
        open_game("city-campaign", {"map": village(**changes), "armies": [army("Orks", "")]})
    assert caught.value.place == ("setup", "map", *place)
    assert cause in str(caught.value)


def test_a_misspelt_city_gets_a_suggestion():
    with pytest.raises(Refusal, match="Did you mean “port-seuil”"):
        open_game("city-campaign", {"map": "port-seul", "armies": [army("Orks", "")]})


def test_the_manuals_city_can_be_won():
    manual = (Path(__file__).parents[2] / "docs" / "city-campaign.md").read_text(encoding="utf-8")
    city = yaml.safe_load(manual.split("```yaml")[1].split("```")[0])
    game = open_game("city-campaign", {"map": city, "armies": [army("Cult", "mill")]})
    advance(game, "Cult", "marsh")
    advance(game, "Cult", "The Keep")
    settle(game, "keep", "Cult")
    assert see(game, "winners") == ["Cult"]
