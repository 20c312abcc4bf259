"""Makes the map or the cards of a campaign whose rules want places, and whose setup gives none."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, sqrt
from random import Random

from vexil.kernel import numbered
from vexil.tabletop.geometry.grids import Grid
from vexil.tabletop.regions import MOST_REGIONS, neighbours_of

from .fields import as_title
from .limits import MOST_PLACES
from .models import PlaceEntry
from .opening_rules import OpeningRules

# A campaign may start before anybody has signed up.
_FEWEST_FORCES = 6
_LATECOMERS = 1


def generated_places(opening: OpeningRules, forces: Sequence[str], word: str) -> list[PlaceEntry]:
    """The same forces always get the same places. `word` is what the club calls one."""
    rng, room = Random("\n".join(forces)), len(forces) + _LATECOMERS if len(forces) > 1 else _FEWEST_FORCES
    each = max(opening.places_per_force, opening.home.places if opening.home else 1)
    count = min(room * each, MOST_REGIONS if opening.map == "regions" else MOST_PLACES)
    if opening.map == "cards":
        homes = [opening.home.kind] * len(forces) if opening.home and opening.home.kind else []
        kinds = [*homes, *drawn_kinds(opening, count - len(homes), rng)]
        names = numbered([as_title(kind or word) for kind in kinds])
        return [PlaceEntry(name=name, kind=kind) for name, kind in zip(names, kinds, strict=True)]
    places = (
        _island(count, rng, word) if opening.map == "regions" else _grid(count, hexes=opening.map == "hexes")
    )
    kinds = drawn_kinds(opening, len(places), rng)
    return [place.model_copy(update={"kind": kind}) for place, kind in zip(places, kinds, strict=True)]


def drawn_kinds(opening: OpeningRules, count: int, rng: Random) -> list[str | None]:
    """Dealt like a pack of cards, so that even a small map has them in their proportions."""
    pack = [kind for kind, weight in opening.kinds.items() for _copy in range(weight)]
    kinds = [pack[(2 * n + 1) * len(pack) // (2 * count)] if pack else None for n in range(count)]
    rng.shuffle(kinds)
    return kinds


def _grid(count: int, *, hexes: bool) -> list[PlaceEntry]:
    columns = ceil(sqrt(count * 1.25))
    grid = Grid("hexes" if hexes else "squares", columns, min(ceil(count / columns), MOST_PLACES // columns))
    cells = grid.cells()
    return [
        PlaceEntry(name=name, borders=[cells[n].name for n in around], shape=corners, label=middle)
        for (name, middle, corners), around in zip(
            cells, neighbours_of(len(cells), grid.borders()), strict=True
        )
    ]


def _island(count: int, rng: Random, word: str) -> list[PlaceEntry]:
    from vexil.tabletop.editor.editor_geometry import Ground
    from vexil.tabletop.geometry.shapes import touching

    ground = Ground((0, 0, 1200, 840), [], [])
    ground.scatter(count, rng)
    # Numbered in bands from the top left, so that a number can be found on the map.
    band = 840 / sqrt(count)
    order = sorted(range(count), key=lambda n: (ground.labels[n][1] // band, ground.labels[n][0]))
    names = {place: f"{as_title(word)[:110]} {number}" for number, place in enumerate(order, 1)}
    around = neighbours_of(count, touching(ground.plots))
    return [
        PlaceEntry(
            name=names[n],
            borders=[names[each] for each in around[n]],
            shape=ground.corners(n),
            label=ground.labels[n],
        )
        for n in order
    ]
