"""Who holds a place once all have moved at once, and where the beaten go.

It reads no campaign and rolls no die: `clashes` runs it as steps.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..formulas.tree import Exact
from ..setup.clash_options import Way

# A place's name, and a team's.
Spot = str
Side = str


@dataclass(eq=False)
class Army:
    side: Side
    place: Spot
    # The same as `place` if it has not moved.
    origin: Spot
    strength: Exact = 1
    supports: Spot | None = None

    @property
    def moved(self) -> bool:
        return self.place != self.origin


def by_place(armies: Iterable[Army]) -> dict[Spot, list[Army]]:
    found: dict[Spot, list[Army]] = {}
    for army in armies:
        found.setdefault(army.place, []).append(army)
    return found


def swaps(armies: Sequence[Army]) -> Iterator[tuple[list[Army], list[Army]]]:
    """The armies that cross one border one way, and those that cross it the other way, if any are enemies."""
    crossings: dict[tuple[Spot, Spot], list[Army]] = {}
    for army in armies:
        if army.moved:
            crossings.setdefault((army.origin, army.place), []).append(army)
    while crossings:
        origin, goal = next(iter(crossings))
        going, coming = crossings.pop((origin, goal)), crossings.pop((goal, origin), [])
        if coming and len({army.side for army in going + coming}) > 1:
            yield going, coming


def cut_supporters(armies: Sequence[Army]) -> list[Army]:
    """The armies whose support is cut, because an enemy is in their place.

    An attack from the very place that is supported cuts nothing: else no army could be pushed out.
    """
    present = by_place(armies)
    return [
        army
        for army in armies
        if army.supports is not None
        and any(other.side != army.side and other.origin != army.supports for other in present[army.place])
    ]


def supports(armies: Iterable[Army]) -> dict[tuple[Spot, Side], Exact]:
    lent: dict[tuple[Spot, Side], Exact] = {}
    for army in armies:
        if army.supports is not None:
            lent[army.supports, army.side] = lent.get((army.supports, army.side), 0) + army.strength
    return lent


def strengths(present: Sequence[Army], lent: Mapping[tuple[Spot, Side], Exact]) -> dict[Side, Exact]:
    """The strength of each side in one place, attackers first.

    Support counts only for a side that is there.
    """
    holders = {army.side for army in present if not army.moved}
    found: dict[Side, Exact] = {}
    for army in sorted(present, key=lambda army: army.side in holders):
        found[army.side] = found.get(army.side, lent.get((army.place, army.side), 0)) + army.strength
    return found


def contenders(strength: Mapping[Side, Exact], lead: Exact) -> list[Side]:
    """The sides that are not beaten outright."""
    best = max(strength.values())
    return [side for side, own in strength.items() if lead <= 0 or best - own < lead]


def retreats(
    beaten: Sequence[Army],
    standing: Sequence[Army],
    ways: Sequence[Way],
    neighbours: Callable[[Spot], Sequence[Spot]],
    owner: Callable[[Spot], Side | None],
) -> dict[Army, Spot | None]:
    """Where each beaten army goes, or None. All try one way before any tries the next."""
    victors = by_place(standing)
    held = {place: {army.side for army in present} for place, present in victors.items()}

    def options(army: Army, way: Way) -> Sequence[Spot]:
        if way == "back":
            return [army.origin] if army.moved else []
        barred = {other.origin for other in victors.get(army.place, ()) if other.side != army.side}
        wanted = army.side if way == "own" else None
        near = [place for place in neighbours(army.place) if place not in barred]
        return near if way == "any" else [place for place in near if owner(place) == wanted]

    goals: dict[Army, Spot | None] = dict.fromkeys(beaten)
    for way in ways:
        for army in [army for army, goal in goals.items() if goal is None]:
            free = [place for place in options(army, way) if held.get(place, set()) <= {army.side}]
            if free:
                goals[army] = free[0]
                held.setdefault(free[0], set()).add(army.side)
    return goals
