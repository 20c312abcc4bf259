"""R1 to R3: the table's measurements, in cm from its west and south edges."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from .models import Bank

Place = Literal["north", "south", "river", "bridge"]
Spot = tuple[float, float]

PLACES: tuple[Place, ...] = ("north", "bridge", "river", "south")
SIDE = 120
MIDSTREAM = 60
DEPLOYMENT_GAP = 50
INCH = 2.5

# Far below any ruler's notice and far above a float's error, so that 0.1 + 0.2 is within 0.3.
_TOLERANCE = 1e-8
_MOST_RANKS = 6


def within(length: float, limit: float) -> bool:
    """Whether a length is at most the limit, a float's error aside. Every measurement goes through here."""
    return length <= limit + _TOLERANCE


def tidy(length: float) -> float:
    """Drops a float's error from a length that will be stored."""
    return round(length, 10)


def on_table(centre: Spot, radius: float) -> bool:
    return all(within(radius, each) and within(each, SIDE - radius) for each in centre)


def is_past_the_edge(x: float) -> bool:
    """R5, R9: whether a centre has left the table eastwards. One on the edge has not."""
    return not within(x, SIDE)


@dataclass
class Ground:
    river_width: float = 5
    bridge_width: float = 5
    bridge_x: float | None = None

    @property
    def zone_depth(self) -> float:
        """R3: how far a deployment zone reaches in from its table edge."""
        return tidy(MIDSTREAM - self.river_width / 2 - DEPLOYMENT_GAP)

    def place_of(self, centre: Spot) -> Place:
        """R1, R2: the place in which a point lies.

        The water's edge is river, and the bridge's edge is bridge.
        """
        x, y = centre
        if not within(abs(y - MIDSTREAM), self.river_width / 2):
            return "north" if y > MIDSTREAM else "south"
        if self.bridge_x is not None and within(abs(x - self.bridge_x), self.bridge_width / 2):
            return "bridge"
        return "river"

    def gap_to_water(self, centre: Spot, radius: float) -> float:
        return abs(centre[1] - MIDSTREAM) - self.river_width / 2 - radius

    def line_up(self, bank: Bank, bases: Sequence[float]) -> list[Spot] | None:
        """R3: a centre in the zone for each base, in as few ranks as will do. None if they overflow."""
        if not within(max(bases), self.zone_depth):
            return None
        for ranks in range(1, _MOST_RANKS + 1):
            if centres := _pack(bases, self.zone_depth, ranks):
                return [(x, y if bank == "south" else SIDE - y) for x, y in centres]
        return None


def _pack(bases: Sequence[float], depth: float, ranks: int) -> list[Spot] | None:
    """Centres for these bases, or None if they overflow. Largest first, each goes as far west as it can."""
    placed: dict[int, tuple[Spot, float]] = {}
    for number in sorted(range(len(bases)), key=lambda each: -bases[each]):
        radius, slack = bases[number] / 2, depth - bases[number]
        lines = [depth - radius - slack * rank / max(ranks - 1, 1) for rank in range(ranks)]
        centre = min((_westmost(y, radius, placed.values()), y) for y in lines)
        if not on_table(centre, radius):
            return None
        placed[number] = centre, radius
    return [placed[number][0] for number in range(len(bases))]


def _westmost(y: float, radius: float, others: Iterable[tuple[Spot, float]]) -> float:
    """The first x along this line at which a base overlaps none of the others."""
    blocked = []
    for (other_x, other_y), other_radius in others:
        if not within(radius + other_radius, abs(y - other_y)):
            half = math.sqrt((radius + other_radius) ** 2 - (y - other_y) ** 2)
            blocked.append((other_x - half, other_x + half))
    x = radius
    for start, end in sorted(blocked):
        if not within(x, start):
            x = max(x, end)
    return x
