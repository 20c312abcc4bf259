import pytest

from vexil.kernel import Refusal
from vexil.tabletop.regions import Region, measure, survey


def square(id, x, y, side=10, **more):
    return Region(id=id, shape=[(x, y), (x + side, y), (x + side, y + side), (x, y + side)], **more)


def borders(regions):
    return {region.id: region.borders for region in regions}


def test_a_border_listed_once_holds_both_ways_in_any_letter_case():
    regions = [Region(id="a", borders=["B"]), Region(id="b"), Region(id="c", borders=["b"])]
    assert borders(survey(regions)) == {"a": ["b"], "b": ["a", "c"], "c": ["b"]}


def test_shapes_border_along_an_edge_but_not_at_a_corner():
    regions = survey([square("a", 0, 0), square("b", 10, 0), square("c", 10, 10)])
    assert borders(regions) == {"a": ["b"], "b": ["a", "c"], "c": ["b"]}
    assert regions[0].label == (5, 5)


def test_hand_drawn_shapes_may_miss_or_overlap_a_little():
    regions = survey([square("a", 0, 0), square("b", 10.1, 0), square("c", 19.8, 0)])
    assert borders(regions) == {"a": ["b"], "b": ["a", "c"], "c": ["b"]}


def test_listed_borders_stand_until_the_map_is_measured_again():
    islands = survey([square("a", 0, 0, borders=["b"]), square("b", 50, 0, label=(51, 1))])
    assert borders(islands) == {"a": ["b"], "b": ["a"]}
    assert [island.label for island in islands] == [(5, 5), (51, 1)]
    assert borders(measure(islands)) == {"a": [], "b": []}


def test_a_map_need_not_be_connected_if_the_rules_say_so():
    assert borders(survey([Region(id="a"), Region(id="b")], connected=False)) == {"a": [], "b": []}


@pytest.mark.parametrize(
    ("regions", "place", "cause"),
    [
        ([Region(id="a"), Region(id="A")], (1, "id"), "lists “A” twice"),
        ([Region(id="dock"), Region(id="b", borders=["dok"])], (1, "borders", 0), "Did you mean “dock”?"),
        ([Region(id="a", borders=["a"])], (0, "borders", 0), "cannot border itself"),
        ([Region(id="a", borders=["b"]), Region(id="b"), Region(id="c")], (2,), "leads to “c”"),
        ([Region(id="c"), Region(id="a", borders=["b"]), Region(id="b")], (0,), "leads to “c”"),
        ([square("a", 0, 0), Region(id="b")], (1,), "“b” has no shape"),
        ([square("a", 0, 0), square("b", 5, 0)], (1, "shape"), "“b” lies over “a”"),
        ([Region(id="a", shape=[(0, 0), (9, 9), (9, 0), (0, 9)])], (0, "shape"), "crosses itself"),
        ([Region(id="a", shape=[(0, 0), (1, 1), (2, 2)])], (0, "shape"), "encloses nothing"),
    ],
)
def test_a_bad_map_is_refused_with_its_place_and_cause(regions, place, cause):
    with pytest.raises(Refusal) as caught:
        survey(regions)
    assert caught.value.place == place
    assert cause in str(caught.value)
