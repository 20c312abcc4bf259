"""Maps from SVG and GeoJSON drawings, and from pictures."""

import sys
from base64 import b64encode
from io import BytesIO
from math import cos, pi, sin
from pathlib import Path

import pytest
from PIL import Image
from shapely import Point, Polygon

from tests.club import client_of
from tests.maps.drawings import EPIC, Imported, feature, geojson, ring, square, svg
from tests.maps.editing import send, upload
from vexil import catalogue
from vexil.club.library import maps
from vexil.club.models import KeptMap
from vexil.formats.reading import svg_file
from vexil.formats.reading.documents import FileMistake
from vexil.formats.reading.drawn_maps import tracing
from vexil.tabletop.editor.map_draft import MapDraft

FAULTS = Path(__file__).parents[1] / "faults"
TWO_SECTORS = [FAULTS / f"map-two-sectors.{kind}" for kind in ("svg", "geojson")]


def colour(jpeg, x, y):
    """At a point of the sheet, to the nearest of black, white and the pure colours."""
    image = Image.open(BytesIO(jpeg))
    scale = max(image.size) / tracing.SHEET
    return tuple(round(each / 255) for each in image.getpixel((x * scale, y * scale)))


def red_png():
    Image.new("RGB", (4, 4), "red").save(file := BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.django_db
@pytest.mark.parametrize("path", TWO_SECTORS, ids=lambda path: path.suffix)
@pytest.mark.parametrize(
    "ruleset", [each for each in catalogue.rulesets() if each.maps], ids=lambda each: each.id
)
def test_two_regions_and_one_border_for_each_rule_set(path, ruleset):
    ana = client_of("ana")
    page = ana.post(
        "/maps", {"ruleset": ruleset.id, "file": upload(path.read_bytes(), path.name)}, follow=True
    )
    draft = MapDraft(ruleset.maps, maps.contents(kept := KeptMap.objects.get()))
    assert (kept.name, draft.titles, draft.borders) == ("map-two-sectors", ["Mill", "Keep"], {(0, 1)})
    assert "Ready to play on: 2 regions" in page.text
    ana.post("/maps", {"file": upload(ana.get(f"/maps/{kept.pk}/export").content)})
    assert KeptMap.objects.count() == 2


@pytest.mark.parametrize("path", TWO_SECTORS, ids=lambda path: path.suffix)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encoding_and_line_ends_change_nothing(path, encoding):
    text = path.read_text().replace("Mill", "Forêt").replace("\n", "\r\n")
    assert Imported(text.encode(encoding)).borders == {"Forêt": ["Keep"], "Keep": ["Forêt"]}


def test_transforms_units_curves_and_clones_are_followed():
    found = Imported(
        svg(
            '<g transform="translate(10,10)"><g transform="scale(2)">'
            '<path id="path1" inkscape:label="North" d="m 0,0 h 20 v 10 h -20 z"/></g></g>'
            '<rect id="South_Gate" width="20" height="40" transform="translate(50,30) rotate(90)"/>'
            '<path id="Bay" d="M 50,10 a 20,20 0 0 1 0,40 Z"/>'
            '<defs><rect id="rect9" width="10" height="10"/></defs><use xlink:href="#rect9" x="100" y="5"/>',
            'width="120mm" height="60mm" viewBox="0 0 120 60"',
        )
    )
    assert [found.box(name) for name in found.regions] == [
        [100, 100, 500, 300],
        [100, 300, 500, 500],
        [500, 100, 700, 500],
        [1000, 50, 1100, 150],
    ]
    assert found.borders == {
        "North": ["South Gate", "Bay"],
        "South Gate": ["North", "Bay"],
        "Bay": ["North", "South Gate"],
        "Territory 4": [],
    }


def test_names_come_from_titles_groups_and_captions():
    found = Imported(
        svg(
            '<rect id="rect1" width="100" height="100"><title>A &lt;b&gt;</title></rect>'
            f'<g id="g5" inkscape:label="Docks">{square(100)}</g>'
            + square(200, more='id="Old_x20_Town"')
            + square(300)
            + '<text transform="translate(300,0)"><tspan x="20" y="40">High</tspan><tspan>Moor</tspan></text>'
            + square(400, more='data-name="docks"')
        )
    )
    assert list(found.regions) == ["A <b>", "Docks", "Old Town", "High Moor", "docks 2"]
    # Bare outlines would make a black picture.
    assert not found.jpeg


def test_frames_roads_towns_and_hidden_layers_are_no_regions():
    found = Imported(
        svg(
            square(0, 0, 600, 'id="Sea"')
            + "".join(square(100 * n, 100, more=f'id="{name}"') for n, name in enumerate("ABC", 1))
            + '<circle cx="150" cy="150" r="9"/><path d="M 0,0 L 700,50 L 900,500" fill="none" stroke="red"/>'
            + f'<g style="display:none">{square(800)}</g>{square(5000)}'
        )
    )
    assert found.borders == {"A": ["B"], "B": ["A", "C"], "C": ["B"]}
    assert "over others: Sea." in found.notes and "1 shape without a name" in found.notes


def test_an_enclave_and_a_sloppy_overlap_leave_a_map_that_is_fit_to_play():
    body = square(0, 0, 400, 'id="Duchy"') + square(100, 100, more='id="City"')
    found = Imported(svg(body + square(350, 0, 300, 'id="March"')))
    assert found.borders == {"Duchy": ["City", "March"], "City": ["Duchy"], "March": ["Duchy"]}
    assert not Polygon(found.regions["Duchy"]["shape"]).contains(Point(150, 150))
    assert MapDraft(EPIC.maps, found.data).findings() == []


def test_illustrators_entities_are_read_and_no_other():
    body = f'<svg xmlns="&ns;" width="200" height="100">{square(0)}{square(100)}<desc>&x;</desc></svg>'
    doctype = '<!DOCTYPE svg [<!ENTITY ns "http://www.w3.org/2000/svg"> <!ENTITY x {}>]>\n'
    assert len(Imported((doctype.format('"y"') + body).encode()).regions) == 2
    for entity in ('SYSTEM "secret.txt"', '"&ns;&ns;"'):
        with pytest.raises(FileMistake) as refused:
            Imported((doctype.format(entity) + body).encode())
        assert "club.svg, line 2" in str(refused.value.message)


def test_the_drawing_lies_under_its_regions_and_nothing_in_it_is_fetched(tmp_path):
    (linked := tmp_path / "red.png").write_bytes(red_png())
    inner = b64encode(svg(f'<image href="{linked}" width="1200" height="600"/>')).decode()
    addresses = [
        f"data:image/png;base64,{b64encode(red_png()).decode()}",
        linked,
        linked.as_uri(),
        f"data:image/png;base64,{inner}",
    ]
    images = "".join(
        f'<image xlink:href="{each}" x="{100 * n}" y="200" width="100" height="100"/>'
        for n, each in enumerate(addresses)
    )
    found = Imported(svg(square(0, more='id="A" fill="blue"') + images + "<script>alert(1)</script>"))
    assert found.data["picture"] == {"left": 0, "top": 0, "width": 1200, "height": 600}
    assert colour(found.jpeg, 50, 50) == (0, 0, 1)
    assert [colour(found.jpeg, 100 * n + 50, 250) for n in range(4)] == [(1, 0, 0), *[(1, 1, 1)] * 3]
    assert "links to a picture in another file" in found.notes


def test_geojson_has_north_at_the_top_and_degrees_in_proportion():
    found = Imported(
        geojson(
            feature(ring(5, 60), NAME_0="Norge", NAME_1="Nord"),
            feature([ring(5, 59)], [ring(5.2, 61.5, 0.2)], kind="MultiPolygon", NAME_0="Norge", NAME_1="Sør"),
            feature(5, 60, kind="Point", NAME_1="A town"),
        )
    )
    assert (found.box("Nord"), found.box("Sør")) == ([0, 311, 220, 756], [0, 756, 220, 1200])
    assert "only the largest is kept of: Sør" in found.notes


def test_any_island_that_is_lost_is_told_whether_or_not_its_region_has_a_name():
    def with_an_islet(left, more=""):
        return f'<path {more} d="M{left},0 h300 v300 h-300 z M{left},400 h12 v12 h-12 z"/>'

    notes = Imported(svg(with_an_islet(0, 'id="Skye"') + with_an_islet(300))).notes
    assert "largest is kept of: Skye" in notes and "1 region without a name is in several pieces" in notes
    assert "piece" not in Imported(svg(square(0, more='id="A"') + square(99, more='id="B"'))).notes


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux sketches a drawing")
def test_a_heavy_drawing_that_cannot_be_sketched_in_time_is_refused_before_it_is_traced(monkeypatch):
    scribble = " ".join(f"{n * 7919 % 997},{n * 104_729 % 593}" for n in range(45_000))
    monkeypatch.setattr(svg_file, "SKETCH_SECONDS", 0.02)
    with pytest.raises(FileMistake, match="too intricate to draw"):
        Imported(svg(f'<path id="Coast" d="M {scribble} Z"/>{square(0)}'))


def test_listed_neighbours_replace_those_that_touch():
    lists = {"A": [2], "B": [], "C": []}
    cells = [feature(ring(n, 0), id=n, Name=name, neighbors=lists[name]) for n, name in enumerate(lists)]
    assert Imported(geojson(*cells)).borders == {"A": ["C"], "B": [], "C": ["A"]}


def test_intricate_coasts_are_simplified_to_fit():
    def island(left, bottom):
        angles = (2 * pi * n / 1500 for n in range(1500))
        radii = ((angle, 0.45 + 0.03 * sin(300 * angle)) for angle in angles)
        return [[left + radius * cos(angle), bottom + radius * sin(angle)] for angle, radius in radii]

    found = Imported(geojson(*(feature(island(n % 6, n // 6)) for n in range(24))))
    corners = [len(each["shape"]) for each in found.regions.values()]
    assert len(corners) == 24 and max(corners) <= 500 and sum(corners) <= tracing.CORNERS_IN_ALL
    assert not [each for each in MapDraft(EPIC.maps, found.data).findings() if each.grave]


CLONES = "".join(f'<g id="a{n}"><use href="#a{n - 1}"/><use href="#a{n - 1}"/></g>' for n in range(1, 30))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (svg(f'<g id="a0">{square(0)}</g>{CLONES}'), "at most 20000 objects"),
        (svg('<g id="a"><use href="#a"/></g>'), "at most 20000 objects"),
        (svg("<g>" * 200 + "</g>" * 200), "100 groups deep"),
        (svg(square(0))[:-3], "damaged"),
        (svg(square(0), ""), "does not say how large"),
        (svg(square(0) * 400), "too many shapes"),
        (geojson(*(feature(ring(n % 30, n // 30)) for n in range(501))), "at most 500 regions"),
        (geojson(feature(0, 0, kind="Point")), "no polygon"),
        (geojson(feature(ring(0, 0)), feature([[0, "east"], [1, 1]])), "features[1]"),
        (geojson(feature(ring(0, 0)))[:-9], "damaged"),
    ],
    ids=range(10),
)
def test_a_bad_drawing_is_refused_with_its_cause(content, cause):
    with pytest.raises(FileMistake) as refused:
        Imported(content)
    assert cause in str(refused.value.message)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "content",
    [red_png(), (FAULTS / "map-photo.heic").read_bytes(), svg(square(0))],
    ids=["png", "heic", "svg"],
)
@pytest.mark.parametrize("field", ["file", "picture"])
def test_a_picture_starts_a_map(content, field):
    ana = client_of("ana")
    ana.post("/maps", {"ruleset": "epic-campaign", field: upload(content, "Board.bin")})
    kept = KeptMap.objects.get()
    assert ana.get(f"/maps/{kept.pk}/picture").content.startswith(b"\xff\xd8")
    assert send(ana, kept, do="add", points="300,300").status_code == 303
    assert len(maps.contents(kept)["territories"]) == 1


@pytest.mark.django_db
def test_what_was_left_out_is_told_until_the_first_change():
    ana, body = client_of("ana"), square(0, more='id="A"') + square(100, more='id="B"') + square(10, 10, 9)
    assert "taken as scenery" in ana.post("/maps", {"file": upload(svg(body), "a.svg")}, follow=True).text
    send(ana, kept := KeptMap.objects.get(), do="add", points="190,90")
    assert "taken as scenery" not in ana.get(f"/maps/{kept.pk}").text
