"""The polygons of a GeoJSON file, as QGIS, geojson.io and fantasy map generators write it."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, radians
from typing import Any

import numpy as np
from numpy.typing import NDArray

from vexil.kernel import _

from ..documents import FileMistake, check_size, decode
from .tracing import MOST_SHAPES, SHEET, Outline, as_name, enclosed, too_intricate

MOST_BYTES = 25_000_000
# Lists, objects and the items in them. A corner is three.
MOST_VALUES = 1_500_000
_NAMES = ("name", "nom", "nome", "label", "title", "fullname")
_NEIGHBOURS = ("neighbors", "neighbours", "borders")

Ring = NDArray[np.float64]


@dataclass(frozen=True)
class _Feature:
    # The keys are in lower case.
    properties: dict[str, Any]
    rings: list[Ring]


def outlines_in(content: bytes) -> list[Outline]:
    """The file's polygons, scaled to `SHEET` units with north at the top. Points and lines are left out."""
    features = [feature for feature in _features(_parsed(content)) if feature.rings]
    if not features:
        raise FileMistake(_("It holds no polygon, so there is no region to make."))
    if len(features) > MOST_SHAPES:
        raise too_intricate()
    corners = np.concatenate([ring for feature in features for ring in feature.rings])
    low, high = corners.min(axis=0), corners.max(axis=0)
    in_degrees = bool((abs(corners) <= (180, 90)).all())
    # Away from the equator, a degree of longitude is shorter than one of latitude.
    squeeze = max(cos(radians((low[1] + high[1]) / 2)), 0.1) if in_degrees else 1
    scale = np.array([squeeze, -1]) * SHEET / max(*(high - low) * (squeeze, 1), 1e-12)
    name = _naming_property(features)
    outlines = []
    for feature in features:
        given = feature.properties
        area = enclosed(((ring - (low[0], high[1])) * scale).tolist() for ring in feature.rings)
        listed = next((given[key] for key in _NEIGHBOURS if isinstance(given.get(key), list)), None)
        neighbours = None if listed is None else [str(each) for each in listed]
        label = given.get(name)
        outlines.append(
            Outline(area, "" if label is None else as_name(label), str(given.get("id")), neighbours)
        )
    return outlines


def _parsed(content: bytes) -> Any:
    check_size(content, MOST_BYTES)
    if content.count(b",") + content.count(b"[") + 2 * content.count(b"{") > MOST_VALUES:
        raise too_intricate()
    try:
        return json.loads(decode(content))
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise FileMistake(_("The GeoJSON is damaged, or only a part of it arrived."), line) from None


def _lowered(given: object) -> dict[str, Any]:
    return {key.casefold(): value for key, value in given.items()} if isinstance(given, dict) else {}


def _features(document: Any) -> Iterator[_Feature]:
    top = _lowered(document)
    listed = top.get("features", top.get("geometries", [top]))
    for number, each in enumerate(listed if isinstance(listed, list) else [], 1):
        feature = _lowered(each)
        try:
            rings = list(_rings(feature.get("geometry", feature)))
        except (TypeError, ValueError, IndexError, OverflowError, RecursionError):
            cause = _("Its coordinates are not those of a polygon.")
            raise FileMistake(cause, place=("features", number - 1)) from None
        yield _Feature({"id": feature.get("id")} | _lowered(feature.get("properties")), rings)


def _rings(given: object) -> Iterator[Ring]:
    geometry = _lowered(given)
    kind, coordinates = str(geometry.get("type")).casefold(), geometry.get("coordinates", [])
    for inner in geometry.get("geometries", ()):
        yield from _rings(inner)
    for polygon in {"polygon": [coordinates], "multipolygon": coordinates}.get(kind, ()):
        for corners in filter(None, polygon):
            # A third number is a height.
            ring = np.array([(corner[0], corner[1]) for corner in corners], dtype=float)
            if ring.ndim != 2 or not (abs(ring) < 1e12).all():
                raise ValueError
            yield ring


def _naming_property(features: list[_Feature]) -> str:
    """The property that holds the features' names.

    It is one of the usual ones or, failing that, a text that differs for every feature, like `NAME_1`.
    """
    keys = list(dict.fromkeys(key for feature in features[:20] for key in feature.properties))[:200]
    if usual := next((key for key in _NAMES if any(each.properties.get(key) for each in features)), None):
        return usual

    def tells_apart(key: str) -> bool:
        values = [feature.properties.get(key) for feature in features]
        return all(isinstance(each, str) and each for each in values) and len(set(values)) == len(values)

    likely_first = sorted(keys, key=lambda key: not any(word in key for word in _NAMES))
    return next(filter(tells_apart, likely_first), "")
