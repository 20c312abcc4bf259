"""SVG and GeoJSON files for these tests, and the maps that they give."""

import json

from vexil import catalogue
from vexil.formats.reading.drawn_maps.importing import start_map

EPIC = catalogue.ruleset("epic-campaign")
NAMESPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
)


def svg(body, size='viewBox="0 0 1200 600"'):
    return f"<svg {NAMESPACES} {size}>{body}</svg>".encode()


def square(left, top=0, side=100, more=""):
    return f'<rect x="{left}" y="{top}" width="{side}" height="{side}" {more}/>'


def ring(left, bottom, side=1):
    return [[left + x * side, bottom + y * side] for x, y in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]


def feature(*rings, kind="Polygon", **properties):
    return {"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": rings}}


def geojson(*features):
    return json.dumps({"type": "FeatureCollection", "features": features}).encode()


class Imported:
    def __init__(self, content):
        self.data, self.jpeg, notes = start_map(EPIC, content, "club.svg", "en")
        self.notes = " ".join(map(str, notes))
        self.regions = {each["name"]: each for each in self.data["territories"]}
        self.borders = {name: each["borders"] for name, each in self.regions.items()}

    def box(self, name):
        xs, ys = zip(*self.regions[name]["shape"], strict=True)
        return [round(each) for each in (min(xs), min(ys), max(xs), max(ys))]
