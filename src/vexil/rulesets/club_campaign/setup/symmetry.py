"""Fair starts: a generated map that looks the same from every force's home."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import cos, dist, pi, sin

from vexil.tabletop.regions import Spot

from .homes import distances, is_water
from .models import PlaceEntry
from .opening_rules import Home

# By a place's name, its counterpart for each force.
Images = dict[str, list[str]]
# It takes a spot, measured from the map's centre, to its counterpart for another force.
Motion = Callable[[float, float], Spot]
MIRRORS: list[Motion] = [
    lambda x, y: (x, y),
    lambda x, y: (-x, y),
    lambda x, y: (-x, -y),
    lambda x, y: (x, -y),
]
# The middles of two places are much further apart than this.
_SAME_SPOT = 1


def turns(count: int) -> list[Motion]:
    def by(angle: float) -> Motion:
        return lambda x, y: (x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle))

    return [by(2 * pi * step / count) for step in range(count)]


def counterparts(middles: Sequence[Spot], centre: Spot, motions: Sequence[Motion]) -> dict[int, list[int]]:
    """By a place's index, its counterpart for each force. A place that lacks any is left out."""
    offsets = [(x - centre[0], y - centre[1]) for x, y in middles]

    def at(spot: Spot) -> int | None:
        return next((index for index, each in enumerate(offsets) if dist(each, spot) < _SAME_SPOT), None)

    found = {index: [at(move(*offset)) for move in motions] for index, offset in enumerate(offsets)}
    return {
        index: [each for each in images if each is not None]
        for index, images in found.items()
        if None not in images
    }


def with_equal_starts(
    places: Sequence[PlaceEntry],
    images: Images,
    home: Home,
    forces: Sequence[str],
    deal: Callable[[int], list[str | None]],
) -> list[PlaceEntry]:
    """The places with kinds and owners dealt fairly.

    Counterparts get the same kind, and each force the counterparts of the first one's land. `deal` gives so
    many kinds. If too few places have a counterpart for each force, nobody gets any.
    """
    borders = {place.name: place.borders or [] for place in places}
    # A place on an axis, or at the centre, is its own counterpart, and so can be nobody's.
    ownable = [name for name in borders if len(set(images[name])) == len(forces)]
    has_room = len(ownable) >= home.places * len(forces)
    land = [_home(ownable, images, borders)] if has_room else []
    kinds: dict[str, str | None] = dict.fromkeys(images[land[0]], home.kind) if land and home.kind else {}
    groups = list(dict.fromkeys(frozenset(images[name]) for name in borders if name not in kinds))
    dealt = deal(len(groups))
    if land and not home.kind:
        # The home's group takes the first dry kind.
        groups.sort(key=lambda group: land[0] not in group)
        dealt.insert(0, dealt.pop(min(range(len(dealt)), key=lambda index: is_water(dealt[index]))))
    kinds |= {name: kind for group, kind in zip(groups, dealt, strict=True) for name in group}
    near = distances(borders, land)
    while 0 < len(land) < home.places:
        taken = {each for name in land for each in images[name]}
        free = (name for name in ownable if name not in taken)
        land.append(min(free, key=lambda name: (near.get(name, len(borders)), is_water(kinds[name]))))
    owners = {each: force for name in land for each, force in zip(images[name], forces, strict=True)}
    return [
        place.model_copy(update={"kind": kinds[place.name], "owner": owners.get(place.name)})
        for place in places
    ]


def _home(ownable: list[str], images: Images, borders: dict[str, list[str]]) -> str:
    """The first force's home: as far from its counterparts as can be, but not hemmed in."""

    def merit(name: str) -> tuple[int, int, int]:
        away = distances(borders, [name])
        nearest = min(away.get(each, len(borders)) for each in images[name][1:])
        return min(len(borders[name]), 3), nearest, len(borders[name])

    return max(ownable, key=merit)
