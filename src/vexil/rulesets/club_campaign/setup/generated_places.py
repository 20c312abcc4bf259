"""Makes the map or the cards of a campaign whose rules want places, and whose setup gives none."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, dist, sqrt
from random import Random

from vexil.kernel import numbered
from vexil.tabletop.geometry.grids import Grid, Pattern
from vexil.tabletop.regions import MOST_REGIONS, neighbours_of

from .fields import as_title
from .limits import MOST_PLACES
from .models import PlaceEntry
from .opening_rules import OpeningRules
from .symmetry import MIRRORS, Images, counterparts, turns, with_equal_starts

# A campaign may start before anybody has signed up.
_FEWEST_FORCES = 6
_LATECOMERS = 1
# More sectors would make slivers of an island's inner regions.
_MOST_SECTORS = 8
_MOST_SYMMETRIC_PLACES = 180
_ISLAND_HEIGHT = 840


def generated_places(opening: OpeningRules, forces: Sequence[str], word: str) -> list[PlaceEntry]:
    """Generates the places, always the same for the same forces. `word` is what the club calls one."""
    rng, room = Random("\n".join(forces)), len(forces) + _LATECOMERS if len(forces) > 1 else _FEWEST_FORCES
    each = max(opening.places_per_force, opening.home.places if opening.home else 1)
    count = min(room * each, MOST_REGIONS if opening.map == "regions" else MOST_PLACES)
    if opening.map == "cards":
        homes = [opening.home.kind] * len(forces) if opening.home and opening.home.kind else []
        kinds = [*homes, *drawn_kinds(opening, count - len(homes), rng)]
        names = numbered([as_title(kind or word) for kind in kinds])
        return [PlaceEntry(name=name, kind=kind) for name, kind in zip(names, kinds, strict=True)]
    sides = len(forces) if opening.home and count <= _MOST_SYMMETRIC_PLACES else 1
    if opening.map == "regions":
        places, images = _island(count, rng, word, sides if sides <= _MOST_SECTORS else 1)
    else:
        places, images = _grid(count, sides, hexes=opening.map == "hexes")
    if images and opening.home:
        return with_equal_starts(places, images, opening.home, forces, lambda n: drawn_kinds(opening, n, rng))
    kinds = drawn_kinds(opening, len(places), rng)
    return [place.model_copy(update={"kind": kind}) for place, kind in zip(places, kinds, strict=True)]


def drawn_kinds(opening: OpeningRules, count: int, rng: Random) -> list[str | None]:
    """So many kinds of place, dealt like a pack of cards, so that even a small map has their proportions."""
    pack = [kind for kind, weight in opening.kinds.items() for _copy in range(weight)]
    kinds = [pack[(2 * n + 1) * len(pack) // (2 * count)] if pack else None for n in range(count)]
    rng.shuffle(kinds)
    return kinds


def _grid(count: int, sides: int, *, hexes: bool) -> tuple[list[PlaceEntry], Images]:
    grid, images = _symmetric_grid(count, sides, "hexes" if hexes else "squares")
    cells = grid.cells()
    kept = images or range(len(cells))
    around = neighbours_of(len(cells), grid.borders())
    places = [
        PlaceEntry(
            name=cells[n].name,
            borders=[cells[each].name for each in around[n] if each in kept],
            shape=cells[n].corners,
            label=cells[n].middle,
        )
        for n in kept
    ]
    return places, {cells[n].name: [cells[each].name for each in group] for n, group in images.items()}


def _symmetric_grid(count: int, sides: int, pattern: Pattern) -> tuple[Grid, dict[int, list[int]]]:
    """A grid that is the same for each side, and the counterparts of the cells to keep.

    There are no counterparts if no such grid suits so many sides.
    """
    if pattern == "hexes" and sides in (3, 6):
        return _round_grid(count, sides)
    columns = ceil(sqrt(count * 1.25))
    # Hexes mirror each other only in an odd number of columns, less one cell in every other.
    columns += pattern == "hexes" and sides == 4 and columns % 2 == 0
    lost = columns // 2 if pattern == "hexes" and sides in (2, 4) and columns % 2 else 0
    grid = Grid(pattern, columns, min(ceil((count + lost) / columns), MOST_PLACES // columns))
    if sides not in (2, 4):
        return grid, {}
    middles = [cell.middle for cell in grid.cells()]
    centre = (middles[0][0] + middles[-1][0]) / 2, (middles[0][1] + middles[-1][1]) / 2
    return grid, counterparts(middles, centre, MIRRORS if sides == 4 else turns(2))


def _round_grid(count: int, sides: int) -> tuple[Grid, dict[int, list[int]]]:
    """A grid cut down to the hexes nearest to its middle one, and their counterparts."""
    # So many rings around one hex hold 3 × rings × (rings + 1) more.
    rings = next(each for each in range(1, count + 1) if 3 * each * (each + 1) + 1 >= count)
    grid = Grid("hexes", 2 * rings + 1, 2 * rings + 1)
    middles = [cell.middle for cell in grid.cells()]
    centre = middles[len(middles) // 2]
    images = counterparts(middles, centre, turns(sides))
    reach = sorted(dist(middles[n], centre) for n in images)[count - 1] + 1
    return grid, {n: group for n, group in images.items() if dist(middles[n], centre) < reach}


def _island(count: int, rng: Random, word: str, sides: int) -> tuple[list[PlaceEntry], Images]:
    from vexil.tabletop.editor.editor_geometry import Ground
    from vexil.tabletop.geometry.shapes import touching

    images: dict[int, list[int]] = {}
    if sides > 1:
        ground = Ground((0, 0, _ISLAND_HEIGHT, _ISLAND_HEIGHT), [], [])
        seeds = ground.scatter_in_sectors(sides, ceil((count - 1) / sides), rng)
        images = counterparts(seeds, seeds[0], turns(sides))
    else:
        ground = Ground((0, 0, 1200, _ISLAND_HEIGHT), [], [])
        ground.scatter(count, rng)
    count, pairs = len(ground.plots), touching(ground.plots)
    # Rounding may put a short border just over the limit for one force, and just under it for another.
    for one, other in list(pairs) if images else ():
        pairs |= {(min(pair), max(pair)) for pair in zip(images[one], images[other], strict=True)}
    # Numbered in bands from the top left, so that a number can be found on the map.
    band = _ISLAND_HEIGHT / sqrt(count)
    order = sorted(range(count), key=lambda n: (ground.labels[n][1] // band, ground.labels[n][0]))
    names = {place: f"{as_title(word)[:110]} {number}" for number, place in enumerate(order, 1)}
    around = neighbours_of(count, pairs)
    places = [
        PlaceEntry(
            name=names[n],
            borders=[names[each] for each in around[n]],
            shape=ground.corners(n),
            label=ground.labels[n],
        )
        for n in order
    ]
    return places, {names[n]: [names[each] for each in group] for n, group in images.items()}
