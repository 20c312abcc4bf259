from itertools import combinations
from random import Random

import pytest
from shapely import Point, Polygon

from vexil.tabletop import layout
from vexil.tabletop.regions import Region, survey, with_borders


def chart(count, pairs):
    return with_borders([Region(id=str(n)) for n in range(count)], [(str(a), str(b)) for a, b in pairs])


def grid(width, height):
    across = [(n, n + 1) for n in range(width * height) if (n + 1) % width]
    return chart(width * height, across + [(n, n + width) for n in range(width * (height - 1))])


def at_random(seed):
    rng = Random(seed)
    count = rng.randint(2, 16)
    return chart(count, [rng.sample(range(count), 2) for _border in range(rng.randint(0, 3 * count))])


FLAT = {
    "one": chart(1, []),
    "two": chart(2, [(0, 1)]),
    "chain": chart(5, [(n, n + 1) for n in range(4)]),
    "ring": chart(8, [(n, (n + 1) % 8) for n in range(8)]),
    "star": chart(13, [(0, n) for n in range(1, 13)]),
    "wheel": chart(7, [(0, n) for n in range(1, 7)] + [(n, n % 6 + 1) for n in range(1, 7)]),
    "grid": grid(5, 4),
    "islands": chart(7, [(0, 1), (1, 2), (2, 0), (3, 4)]),
}
TANGLED = {"all": chart(6, combinations(range(6), 2))} | {f"random-{n}": at_random(n) for n in range(15)}


@pytest.mark.parametrize("name", FLAT | TANGLED)
def test_map_shows_every_border_and_no_other(name):
    regions = layout.lay_out((FLAT | TANGLED)[name])
    routes = layout.crossings(regions)
    shapes = {region.id: Polygon(region.shape) for region in regions}
    for region in regions:
        assert shapes[region.id].is_valid
        assert shapes[region.id].contains(Point(region.label).buffer(layout.SPACING / 10))
    for one, other in combinations(regions, 2):
        here, there = shapes[one.id], shapes[other.id]
        if other.id not in one.borders:
            assert here.distance(there) > layout.SPACING / 20
            assert (one.id, other.id) not in routes
        elif (one.id, other.id) not in routes:
            assert here.exterior.intersection(there.buffer(3.5)).length > layout.SPACING / 15
            assert here.intersection(there).area < here.area / 100


@pytest.mark.parametrize("name", FLAT)
def test_simple_map_needs_no_route(name):
    assert layout.crossings(layout.lay_out(FLAT[name])) == []


def test_same_borders_give_the_same_map():
    first = layout.lay_out(TANGLED["random-0"])
    layout._draw.cache_clear()
    assert layout.lay_out(TANGLED["random-0"]) == first


def test_laid_out_map_measures_back_to_its_borders():
    drawn = [region.model_copy(update={"borders": None}) for region in layout.lay_out(FLAT["grid"])]
    assert [region.borders for region in survey(drawn)] == [region.borders for region in FLAT["grid"]]


def test_drawn_map_is_kept_and_its_far_borders_are_routes():
    squares = [Region(id=str(n), shape=[(n, 0), (n + 1, 0), (n + 1, 1), (n, 1)]) for n in range(3)]
    regions = with_borders(squares, [("0", "1"), ("0", "2")])
    assert layout.lay_out(regions) == regions
    assert layout.crossings(regions) == [("0", "2")]
