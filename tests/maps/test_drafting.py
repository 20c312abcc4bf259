"""What the editor does to a map, without a page."""

from dataclasses import replace
from random import Random

import pytest
import shapely
from shapely import Point, Polygon

from vexil import catalogue
from vexil.kernel import Refusal
from vexil.tabletop.editor import map_draft
from vexil.tabletop.editor.map_draft import MapDraft

CITY, EPIC = (catalogue.ruleset(id).maps for id in ("city-campaign", "epic-campaign"))
STRIP = [(200, 400), (600, 400), (1000, 400)]


def tapped(spots=STRIP, kind=CITY):
    draft = MapDraft(kind, {"name": "Ours"})
    draft.lay_picture("abc", 600, 400)
    for spot in spots:
        draft.add_centre(spot)
    return draft


def plots(draft):
    return [Polygon(row["shape"]) for row in draft.regions]


def areas(draft):
    return [pytest.approx(plot.area, rel=0.005) for plot in plots(draft)]


def said(draft):
    return [(str(each.message), each.region, each.grave) for each in draft.findings()]


@pytest.mark.parametrize("seed", range(3))
def test_tapped_centres_share_the_picture_by_nearness(seed):
    rng = Random(seed)
    spots = [
        (x + rng.randrange(200), y + rng.randrange(200)) for x in range(9, 1000, 240) for y in (9, 280, 550)
    ]
    rng.shuffle(spots)
    draft = tapped(spots)
    cells = plots(draft)
    assert sum(cell.area for cell in cells) == pytest.approx(1200 * 800, rel=0.002)
    for _sample in range(200):
        point = Point(rng.uniform(0, 1200), rng.uniform(0, 800))
        assert (
            cells[min(range(len(spots)), key=lambda n: point.distance(Point(spots[n])))].distance(point) < 1
        )
    assert said(draft) == []


def test_borders_follow_the_shapes_and_corrections_outlast_later_changes():
    draft = tapped([(200, 400), (1000, 400)])
    assert draft.borders == {(0, 1)}
    draft.add_centre((600, 400))
    assert draft.borders == {(0, 2), (1, 2)}
    draft.toggle_border(1, 0)
    draft.toggle_border(0, 2)
    draft.move_corner((400, 400), (450, 400))
    assert draft.borders == {(0, 1), (1, 2)}
    assert draft.regions[1]["borders"] == ["r1", "r3"]


def test_a_corner_moves_in_both_outlines_and_goes_when_dropped_on_the_next():
    draft = tapped()
    draft.move_corner((400, 400), (500, 400))
    assert areas(draft) == [360_000, 280_000, 320_000]
    draft.move_corner((500, 400), (400, 0))
    assert [len(row["shape"]) for row in draft.regions] == [4, 4, 4]


def test_an_outline_inside_a_region_takes_its_ground():
    draft = tapped()
    draft.outline([(500, 300), (700, 300), (700, 500), (500, 500)])
    assert areas(draft) == [320_000, 280_000, 320_000, 40_000]
    assert draft.borders == {(0, 1), (1, 2), (1, 3)}
    assert plots(draft)[1].contains(Point(draft.regions[1]["label"]))
    assert said(draft) == []


def test_a_removed_region_goes_to_its_neighbours_or_leaves_a_gap_that_a_tap_fills():
    shared, gap = tapped(), tapped()
    shared.remove(1, share=True)
    assert (areas(shared), shared.borders) == ([480_000, 480_000], {(0, 1)})
    gap.remove(1, share=False)
    assert said(gap) == [("No chain of borders leads to “Sector 3” from the rest of the map.", 1, True)]
    gap.add_centre((600, 400))
    assert (areas(gap), gap.titles[2], said(gap)) == ([320_000] * 3, "Sector 4", [])


def test_an_island_is_only_a_warning_in_epic():
    draft = tapped(kind=EPIC)
    draft.toggle_border(1, 2)
    assert said(draft) == [("No chain of borders leads to “Territory 3” from the rest of the map.", 2, False)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda draft: draft.add_centre((1300, 10)), "off the map"),
        (lambda draft: draft.add_centre((201, 400)), "too near"),
        (lambda draft: draft.outline([(0, 0), (90, 90), (90, 0), (0, 90)]), "cross itself"),
        (lambda draft: draft.outline([(0, 0), (500, 0), (500, 800), (0, 800)]), "cover a whole region"),
        (lambda draft: draft.move_corner((400, 400), (900, 400)), "cross itself"),
        (lambda draft: draft.move_label(0, (600, 400)), "stay inside"),
        (lambda draft: draft.set_region(0, ["id"], {"id": "R2"}), "lists “R2” twice"),
        (lambda draft: draft.generate(501, Random(1)), "from 2 to 500"),
    ],
)
def test_refusals(change, cause):
    with pytest.raises(Refusal, match=cause):
        change(tapped())


def test_limits(monkeypatch):
    monkeypatch.setattr(map_draft, "MOST_CORNERS_IN_ALL", 11)
    with pytest.raises(Refusal, match="at most 11 corners"):
        tapped()
    with pytest.raises(Refusal, match="at most 1 regions"):
        tapped(kind=replace(CITY, most_regions=1))


def test_the_gate_and_the_blast_follow_a_sector_that_is_renamed_or_removed():
    draft = tapped()
    parts = {"gate": {"sector": "r1"}, "blast": {"sector": "r2", "reaches": ["r1", "r3"]}}
    draft.set_whole(parts, parts)
    draft.set_region(0, ["id", "conditions"], {"id": "palace", "conditions": ["Thick fog"]})
    assert (draft.data["gate"], draft.data["blast"]["reaches"]) == ({"sector": "palace"}, ["palace", "r3"])
    assert (draft.regions[1]["borders"], draft.data["effects"]) == (["palace", "r3"], {"Thick fog": {}})
    draft.remove(0, share=True)
    assert ("gate" in draft.data, draft.data["blast"]["reaches"], said(draft)) == (False, ["r3"], [])


def test_a_faulty_file_is_let_in_and_mended():
    sectors = [
        {"id": "quay", "borders": ["kep", "mill"]},
        {"id": "keep", "borders": ["Quay"]},
        {"id": "quay"},
    ]
    draft = MapDraft.read(CITY, {"name": "Ours", "sectors": sectors})
    assert said(draft) == [("The map lists “quay” twice.", 2, True)]
    draft.set_region(2, ["id"], {"id": "mill"})
    [(cause, place, _grave)] = said(draft)
    assert cause.startswith("“quay” borders “kep”, which is not on the map.") and place == 0
    draft.set_region(0, ["borders"], {"borders": ["keep", "mill"]})
    assert said(draft) == []


@pytest.mark.parametrize("seed", range(6))
def test_random_editing_keeps_the_outlines_sound(seed):
    rng, draft, taken = Random(seed), MapDraft(EPIC, {"name": "Ours"}), 0
    draft.generate(12, rng)
    assert (len(draft.regions), said(draft)) == (12, [])
    for _change in range(20):
        x, y, place = rng.uniform(150, 950), rng.uniform(150, 650), rng.randrange(len(draft.regions))
        attempt, choice = MapDraft(EPIC, draft.data), rng.random()
        try:
            if choice < 0.5:
                attempt.add_centre((x, y))
            elif choice < 0.75:
                attempt.outline([(x, y), (x + 120, y + 10), (x + 40, y + 110)])
            else:
                attempt.remove(place, share=rng.random() < 0.7)
        except Refusal:
            continue
        draft, taken = attempt, taken + 1
        cells = plots(draft)
        assert all(cell.contains(Point(row["label"])) for cell, row in zip(cells, draft.regions, strict=True))
        assert shapely.union_all(cells).area == pytest.approx(sum(cell.area for cell in cells), rel=0.003)
    assert taken > 14
