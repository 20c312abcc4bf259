"""The closed shapes of an SVG, with the names that Inkscape, Illustrator and others give them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from io import BytesIO
from math import dist
from typing import Any
from xml.etree.ElementTree import Element, tostring

import numpy as np
import shapely
import svgelements

from vexil.kernel import _
from vexil.tabletop.geometry.ground import Spot

from ..documents import FileMistake
from ..svg_file import SvgFile
from .tracing import MOST_SHAPES, SHEET, Outline, as_name, enclosed, too_intricate

# The characters of the outlines that are traced. The library takes about a second for each 150,000.
MOST_CHARACTERS = 1_500_000
_SHAPES = ("path", "polygon", "polyline", "rect", "circle", "ellipse")
_INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
_LABELS = (f"{_INKSCAPE}label", "data-name", "{http://www.serif.com/}id", "aria-label", "name", "title")
# What drawing programs call a thing that its maker has not named: path12, rect4-7, XMLID_3_, Vector 5.
_AUTOMATIC = re.compile(
    r"(?:path|rect(?:angle)?|poly(?:gon|line)|circle|ellipse|shape|vector|use|g|group|groupe|gruppo|svg|xmlid"
    r"|layer|calque|livello|trac[eé]|tracciato)?[\d\s_-]*",
    re.IGNORECASE,
)
# The library keeps each element's attributes, and this one carries its name through.
_NAME = "vexil-name"
_POINTS_OF_A_CURVE = np.linspace(0, 1, 13)[1:]
# An outline that ends this near its start is closed.
_JOIN = 2


def outlines_in(file: SvgFile) -> list[Outline]:
    """The file's closed shapes, scaled to `SHEET` units. What is hidden, or off the sheet, is left out."""
    root = deepcopy(file.root)
    _name_shapes(root)
    scale = SHEET / max(file.width, file.height)
    sheet = shapely.box(0, 0, file.width * scale, file.height * scale)
    outlines: list[Outline] = []
    captions: list[tuple[Spot, str]] = []
    for element in _drawn(root):
        if element.values.get("visibility") in ("hidden", "collapse"):
            continue
        name = element.values.get("attributes", {}).get(_NAME, "")
        if isinstance(element, svgelements.Text) and name:
            x, y = element.transform.point_in_matrix_space((_number(element.x), _number(element.y)))
            captions.append(((x * scale, y * scale), name))
        elif isinstance(element, svgelements.Shape):
            area = enclosed(_rings(element, scale))
            if area.intersects(sheet):
                outlines.append(Outline(area if sheet.contains(area) else area & sheet, name))
        if len(outlines) > MOST_SHAPES:
            raise too_intricate()
    return _captioned(outlines, captions)


def _drawn(root: Element) -> Iterator[Any]:
    by_id = {f"#{element.get('id')}": element for element in root.iter()}
    cloned = [by_id.get(use.get("href", ""), use) for use in root.iter("use")]
    sizes = (len(each.get("d") or each.get("points") or "") for top in (root, *cloned) for each in top.iter())
    if sum(sizes) > MOST_CHARACTERS:
        raise too_intricate()
    try:
        return iter(list(svgelements.SVG.parse(BytesIO(tostring(root, "utf-8")), reify=False).elements()))
    # The library lets through whatever a bad number or transform happens to cause.
    except Exception:
        raise FileMistake(_("The SVG is damaged, or only a part of it arrived.")) from None


def _name_shapes(root: Element) -> None:
    """Stores each shape's and text's name in its `_NAME` attribute.

    A shape with no name takes its group's, unless the group is a layer or holds several shapes.
    """
    for parent in root.iter():
        # Pictures and what only defines others' looks are of no use here, and are slow to read.
        parent[:] = [child for child in parent if child.tag not in ("image", "symbol", "marker", "mask")]
        shapes = [child for child in parent if child.tag in _SHAPES]
        is_layer = parent is root or parent.get(f"{_INKSCAPE}groupmode") == "layer"
        names = [_own_name(shape) for shape in shapes]
        lent = _own_name(parent) if not is_layer and len(shapes) == 1 else ""
        for shape, name in zip(shapes, names, strict=True):
            shape.set(_NAME, name or lent)
        for text in (child for child in parent if child.tag == "text"):
            lines = [*text.iter("tspan")]
            text.set(_NAME, as_name(" ".join(text.itertext())))
            for axis in "xy":
                given = [each.get(axis, "").replace(",", " ").split() for each in (*lines[:1], text)]
                text.set(axis, next((each[0] for each in given if each), "0"))
            text[:] = []


def _own_name(element: Element) -> str:
    given = [*map(element.get, _LABELS), element.findtext("title")]
    # Illustrator writes a space in an id as _ or _x20_.
    id = re.sub(r"_x([0-9A-F]{2,4})_", lambda code: chr(int(code[1], 16)), element.get("id", "")[:300])
    names = (as_name(each or "") for each in (*given, id.replace("_", " ")))
    return next((name for name in names if not _AUTOMATIC.fullmatch(name)), "")


def _number(length: Any) -> float:
    return float(length) if isinstance(length, int | float) else 0


def _rings(shape: Any, scale: float) -> Iterator[list[Spot]]:
    """The shape's closed outlines, in the sheet's units.

    An open line is left out as a road or a river, unless it is filled.
    """
    try:
        path = svgelements.Path(shape)
        parts = [_points(part) for part in path.as_subpaths()]
        a, b, c, d, e, f = (float(getattr(path.transform, each)) for each in "abcdef")
    except Exception:
        return
    filled = shape.fill is not None and shape.fill.value is not None
    for points, closed in parts:
        ring = [((a * x + c * y + e) * scale, (b * x + d * y + f) * scale) for x, y in points]
        is_within_bounds = all(abs(x) + abs(y) < 1000 * SHEET for x, y in ring)
        if ring and is_within_bounds and (closed or filled or dist(ring[0], ring[-1]) < _JOIN):
            yield ring


def _points(part: Any) -> tuple[list[Spot], bool]:
    """The points of a subpath, and whether it is closed.

    They are not transformed yet, since the library would get that wrong on a skewed arc.
    """
    points: list[Spot] = []
    closed = False
    for segment in part:
        closed = isinstance(segment, svgelements.Close)
        if isinstance(segment, svgelements.Curve):
            points += [(float(x), float(y)) for x, y in segment.npoint(_POINTS_OF_A_CURVE)]
        elif not closed:
            points.append((float(segment.end.x), float(segment.end.y)))
    return points, closed


def _captioned(outlines: list[Outline], captions: list[tuple[Spot, str]]) -> list[Outline]:
    """The outlines, where each text names the smallest shape that it stands in, if that has no name yet."""
    tree = shapely.STRtree([each.area for each in outlines])
    for spot, caption in captions[:MOST_SHAPES]:
        around = tree.query(shapely.Point(spot), "within").tolist()
        if around and not outlines[place := min(around, key=lambda each: outlines[each].area.area)].name:
            outlines[place] = replace(outlines[place], name=caption)
    return outlines
