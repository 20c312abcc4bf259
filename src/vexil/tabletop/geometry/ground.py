"""The types that a map and its geometry share: a point, and a kind of ground."""

from typing import Annotated, Literal

from pydantic import Field

Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
# As in SVG: x grows to the right and y downwards, in any unit.
Spot = tuple[Coordinate, Coordinate]

# How the ground is drawn. No rule reads it.
Terrain = Literal[
    "open",
    "streets",
    "lanes",
    "industry",
    "paved",
    "park",
    "hill",
    "mountain",
    "water",
    "swamp",
    "desert",
    "snow",
]
