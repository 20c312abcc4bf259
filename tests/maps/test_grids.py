"""Grids of hexes and squares: laid in one step or traced by taps, lined up with a picture, and painted."""

from math import dist
from random import Random

import pytest
from shapely import Polygon

from tests.club import client_of
from tests.maps.editing import send
from vexil import catalogue
from vexil.club.library import maps
from vexil.club.models import KeptMap
from vexil.kernel import Refusal
from vexil.tabletop.editor.map_draft import MapDraft
from vexil.tabletop.geometry.grids import Grid
from vexil.tabletop.geometry.shapes import touching
from vexil.tabletop.terrain import terrains_for

CITY, EPIC = (catalogue.ruleset(id).maps for id in ("city-campaign", "epic-campaign"))


def pictured(kind=EPIC):
    draft = MapDraft(kind, {"name": "Ours"})
    draft.lay_picture("abc", 600, 400)
    return draft


@pytest.mark.parametrize("kind", [CITY, EPIC])
@pytest.mark.parametrize("shifted", [False, True])
@pytest.mark.parametrize("pattern", ["hexes", "hex-rows", "squares"])
def test_a_grids_borders_are_those_of_its_shapes(kind, pattern, shifted):
    draft = pictured(kind)
    draft.lay_grid(Grid(pattern, 5, 4, shifted))
    assert draft.borders == touching([Polygon(row["shape"]) for row in draft.regions])
    assert draft.findings() == []
    assert draft.frame == pytest.approx((0, 0, 1200, 800), abs=0.1)


@pytest.mark.parametrize(
    ("pattern", "borders"),
    [
        ("hexes", "B1 A2 C2 A3 B3 C3"),
        ("hex-rows", "B1 C1 A2 C2 B3 C3"),
        ("squares", "B1 A2 C2 B3"),
        ("squares-8", "A1 B1 C1 A2 C2 A3 B3 C3"),
    ],
)
def test_the_neighbours_of_a_cell(pattern, borders):
    draft = pictured()
    draft.lay_grid(Grid(pattern, 28, 3))
    assert draft.regions[draft.keys.index("B2")]["borders"] == borders.split()
    assert draft.keys[25:29] == ["Z1", "AA1", "AB1", "A2"]


@pytest.mark.parametrize("unsteadiness", [0, 9])
@pytest.mark.parametrize("pattern", ["hexes", "hex-rows", "squares"])
def test_a_grid_traced_by_taps_has_the_grids_borders(pattern, unsteadiness):
    rng, grid, draft = Random(pattern), Grid(pattern, 5, 4), pictured()
    order = list(range(20))
    if unsteadiness:
        rng.shuffle(order)
    for place in order:
        x, y = (1.5 * at + rng.uniform(-unsteadiness, unsteadiness) for at in grid.cells()[place].middle)
        draft.add_centre((300 + x, 150 + y))
    assert {tuple(sorted((order[a], order[b]))) for a, b in draft.borders} == set(grid.borders())


def test_two_taps_line_a_grid_up_with_its_picture():
    draft = pictured()
    draft.lay_grid(Grid("squares", 5, 3))
    draft.fit((200, 100), (1000, 400))
    assert draft.regions[6]["shape"] == [[300, 175], [500, 175], [500, 325], [300, 325]]
    for first, last in [((1000, 400), (200, 100)), ((200, 100), (200, 100))]:
        with pytest.raises(Refusal, match="do not fit"):
            draft.fit(first, last)
    draft.lay_grid(Grid("squares", 5, 1))
    draft.fit((200, 100), (600, 103))
    assert dist(*draft.regions[0]["shape"][1:3]) == 100


def test_a_kind_of_place_is_drawn_as_its_name_says():
    kinds = ["Dark Woods", "forêt", "Montagne", "mare", "marais", "Città", "nebula", "rift"]
    *known, nebula, rift = terrains_for(kinds).values()
    assert known == ["park", "park", "mountain", "water", "swamp", "streets"]
    assert len({nebula, rift, *known}) == 7


@pytest.mark.django_db
def test_a_grid_is_made_painted_and_resized_through_the_pages():
    ana = client_of("ana")
    asked = {"ruleset": "epic-campaign", "pattern": "hexes", "rows": "20"}
    for columns, complaint in [("26", "26 by 20 makes 520"), ("many", "whole numbers")]:
        refused = ana.post("/maps", asked | {"columns": columns})
        assert complaint in refused.text and f'value="{columns}"' in refused.text
    ana.post("/maps", asked | {"columns": "3"})
    kept = KeptMap.objects.get()
    send(ana, kept, do="paint 0 1 999", field="terrain", paint="water")
    send(ana, kept, do="paint 1 2", field="owner", paint="Orks")
    send(ana, kept, do="paint 3", field="owner", paint="ORKS")
    send(ana, kept, do="paint 2", field="owner", paint="")
    send(ana, kept, do="paint 0", field="name", paint="Renamed")
    assert send(ana, kept, do="paint 0", field="terrain", paint="lava").status_code == 422
    assert "takes the place of: A3" in send(ana, kept, do="grid", columns="3", rows="2").text
    assert len(maps.contents(kept)["territories"]) == 60
    send(ana, kept, agreed="do grid", columns="3", rows="2")
    painted = [
        (each["name"], each.get("terrain"), each.get("owner")) for each in maps.contents(kept)["territories"]
    ]
    assert painted[:4] == [
        ("A1", "water", None),
        ("B1", "water", "Orks"),
        ("C1", None, None),
        ("A2", None, "Orks"),
    ]
    assert len(painted) == 6
