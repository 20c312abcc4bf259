"""Chooses where a force starts: as far from the others as the map allows."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence

from vexil.kernel import name_key
from vexil.tabletop.terrain import terrain_named

from .opening_rules import Home

Borders = Mapping[str, Sequence[str]]


def is_water(kind: str | None) -> bool:
    return kind is not None and terrain_named(kind) == "water"


def starting_places(
    home: Home, borders: Borders, kinds: Mapping[str, str | None], taken: Collection[str], forces: int = 1
) -> list[list[str]]:
    """For each of so many forces, its home and then its other places. They run short if the map is full.

    `borders` has every place, in the map's order.
    """
    wet = {kind for kind in set(kinds.values()) if is_water(kind)}
    free = [name for name in borders if name not in taken]
    marked = {name for name in free if home.kind and name_key(kinds[name] or "") == name_key(home.kind)}
    homes: list[str] = []
    away = distances(borders, taken)
    for _force in range(min(forces, len(free))):
        candidates = (
            [name for name in free if name in marked] or [n for n in free if kinds[n] not in wet] or free
        )
        # A home in a corner would be hemmed in, and one on an island would have no neighbours.
        roomy = min(max(len(borders[name]) for name in candidates), 3)
        candidates = [name for name in candidates if name in marked or len(borders[name]) >= roomy]
        homes.append(max(candidates, key=lambda name: away.get(name, len(borders))))
        free.remove(homes[-1])
        for name, distance in distances(borders, homes[-1:]).items():
            away[name] = min(distance, away.get(name, distance))
    lands = [[name] for name in homes]
    nearness = [distances(borders, [name]) for name in homes] if home.places > 1 else []
    # In turns, so that neighbours share what lies between them.
    for _turn in range(min(home.places - 1, len(free))):
        for land, near in zip(lands, nearness, strict=True):
            if free:
                land.append(
                    min(free, key=lambda n: (n in marked, near.get(n, len(borders)), kinds[n] in wet))
                )
                free.remove(land[-1])
    return lands + [[] for _force in range(forces - len(lands))]


def distances(borders: Borders, starts: Iterable[str]) -> dict[str, int]:
    """The borders crossed from the nearest start, for each place that can be reached."""
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for name in queue:
        for other in borders[name]:
            if other not in found:
                found[other] = found[name] + 1
                queue.append(other)
    return found
