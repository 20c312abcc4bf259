from itertools import combinations

import pytest
from PIL import ImageFont
from shapely import Polygon, box

from vexil.formats.writing import templates
from vexil.rulesets.city_campaign.setup.shipped import shipped
from vexil.tabletop.drawing import Marks, Token, draw, pins
from vexil.tabletop.liveries import LIVERIES
from vexil.tabletop.regions import Region, survey

FONT = next(path for folder in templates.folders("static") for path in folder.glob("tabletop/map.ttf"))


def outline(patch):
    numbers = [float(each) for each in patch.outline.strip("MZ").split()]
    return Polygon(zip(numbers[::2], numbers[1::2], strict=True))


def writing(patch):
    font = ImageFont.truetype(FONT, patch.letters)
    for line, x, y in patch.lines:
        yield box(x - font.getlength(line) / 2, y - 0.7 * patch.letters, x + font.getlength(line) / 2, y)
    for token, x, y in patch.tokens:
        yield box(x - token.width / 2, y - 15, x + token.width / 2, y + 15)


@pytest.mark.parametrize("name", ["port-seuil", "pont-cendre"])
def test_names_and_pins_stay_in_their_own_district_and_clear_of_each_other(name):
    city = shipped(name)
    tokens = [Token("pin", "A", "red"), Token("points", "2/4"), Token("star"), Token("fort", "100")]
    drawing = draw(name, city.sectors, {sector.id: Marks(tokens=tokens) for sector in city.sectors})
    for patch in drawing.patches:
        assert " ".join(line for line, _x, _y in patch.lines) == patch.region.title
        assert patch.letters >= 19, patch.region.id
        assert all(outline(patch).buffer(6).contains(each) for each in writing(patch)), patch.region.id
    marks = [each for patch in drawing.patches for each in writing(patch)]
    assert not any(one.intersects(other) for one, other in combinations(marks, 2))


@pytest.mark.parametrize("name", ["port-seuil", "pont-cendre"])
@pytest.mark.parametrize(
    "line", ["Orks", "Ordre de Notre-Dame des Martyrs : 13 points de victoire", "WAAAGH GORGUTZ " * 9]
)
def test_no_line_of_a_legend_runs_into_the_next_column_or_off_the_picture(name, line):
    drawing = draw(name, shipped(name).sectors, {})
    legend = drawing.lay_legend([line] * 9)
    length = ImageFont.truetype(FONT, 100).getlength(line) * legend.letters / 100
    lines = [box(x - 30, y - 19, x + 42 + length, y + 19) for x, y in legend.spots]
    assert all(box(0, 0, drawing.box[2], legend.height).contains(each) for each in lines)
    assert not any(one.intersects(other) for one, other in combinations(lines, 2))


@pytest.mark.parametrize("unit", [0.01, 1000])
def test_a_map_is_drawn_alike_in_any_unit(unit):
    def drawn(side):
        shape = [(0, 0), (side, 0), (side, side), (0, side)]
        return draw("", survey([Region(id="a", shape=shape, terrain="streets")]), {})

    assert drawn(unit).box == drawn(1).box
    assert drawn(unit).patches[0].outline == drawn(1).patches[0].outline


def test_one_vast_region_makes_no_vast_picture():
    shapes = [[(0, 0), (1, 0), (1, 1)], [(0, 0), (1, 1), (0, 1)], [(1, 0), (90_000, 0), (1, 90_000)]]
    regions = [
        Region(id=str(n), shape=shape, label=shape[0], terrain="lanes") for n, shape in enumerate(shapes)
    ]
    assert sum(len(patch.texture.side_streets) for patch in draw("", regions, {}).patches) < 500_000


def test_no_two_armies_share_a_pins_letters_or_a_pattern():
    names = ["Cadians", "Cult", "Chaos Legion", "C", "c", "<>", "??"]
    assert [pin.text for pin in pins(dict.fromkeys(names, "red")).values()] == [
        "C",
        "Cu",
        "CL",
        "4",
        "5",
        "?",
        "7",
    ]
    assert len({livery.pattern for livery in LIVERIES.values()}) == len(LIVERIES)
