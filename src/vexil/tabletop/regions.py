"""A map of regions: who borders whom and, if somebody drew it, where each lies.

A rule set subclasses `Region` (or builds them from its own records), passes them through `survey` when a
game opens, and stores the result in its opening event. From then on nothing is measured again.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal, TypeVar

from pydantic import Field, model_validator

from vexil.kernel import N_, Model, Name, Refusal, Widget, _, spelling, suggest

from .geometry.ground import Coordinate as Coordinate
from .geometry.ground import Spot as Spot
from .geometry.ground import Terrain as Terrain

MOST_REGIONS = 500
MOST_CORNERS = 500

Shape = Annotated[list[Spot], Field(min_length=3, max_length=MOST_CORNERS)]


class Feature(Model):
    """Scenery. Water and buildings are outlines; towers, rings, basins, captions and a compass stand at
    their first point; the rest are lines. `size` is a line's width, a radius or the height of letters."""

    kind: Literal[
        "water",
        "river",
        "road",
        "rail",
        "runway",
        "bridge",
        "wall",
        "building",
        "tower",
        "ring",
        "basin",
        "caption",
        "compass",
    ]
    points: list[Spot] = Field(min_length=1, max_length=MOST_CORNERS)
    size: float = Field(8, gt=0, le=10_000)
    text: Name | None = None


Scenery = Annotated[list[Feature], Field(max_length=1000), Widget("hidden")]


class Backdrop(Model):
    """A picture under the regions, and where it lies among their shapes. `id` names a photo of the game."""

    id: Name | None = None
    left: Coordinate = 0
    top: Coordinate = 0
    width: float = Field(ge=0.001, le=1_000_000)
    height: float = Field(ge=0.001, le=1_000_000)

    @model_validator(mode="before")
    @classmethod
    def _without_its_bytes(cls, given: object) -> object:
        """A map's file holds the picture itself as `data`, which no log or snapshot should repeat."""
        if isinstance(given, Mapping):
            return {key: value for key, value in given.items() if key != "data"}
        return given

    @property
    def corners(self) -> list[Spot]:
        return [(self.left, self.top), (self.left + self.width, self.top + self.height)]


Picture = Annotated[Backdrop | None, Widget("hidden")]


class Region(Model):
    id: Name = Field(title=N_("Id"))
    name: Name | None = Field(None, title=N_("Name"))
    # A border listed on either side holds both ways.
    borders: list[Name] | None = Field(None, title=N_("Borders"), max_length=MOST_REGIONS)
    shape: Annotated[Shape | None, Widget("hidden")] = None
    # Where its name and its pins go.
    label: Annotated[Spot | None, Widget("hidden")] = None
    terrain: Annotated[Terrain, Widget("hidden")] = "open"

    @property
    def title(self) -> str:
        return self.name or self.id


R = TypeVar("R", bound=Region)


def survey(regions: Sequence[R], *, connected: bool = True, rule: str = "map") -> list[R]:
    """The regions as a game stores them: each with all its borders, and a label point if it has a shape.

    If no region lists borders, they come from the shapes. Shapely is imported only then, or for a missing
    label point. A bad map is refused under `rule`, at a place that starts with the region's index.
    """
    _check_ids(regions, rule)
    drawn = _all_or_none_drawn(regions, rule)
    if drawn and all(region.borders is None for region in regions):
        regions = measure(regions, rule=rule)
    elif drawn and any(region.label is None for region in regions):
        measured = zip(regions, measure(regions, rule=rule), strict=True)
        regions = [region.model_copy(update={"label": each.label}) for region, each in measured]
    ids = [region.id for region in regions]
    surveyed = with_borders(regions, _listed_borders(regions, rule))
    if connected and ids:
        reached = reachable({region.id: region.borders or () for region in surveyed}, ids[0])
        # The odd one out is in the smaller part, even if it is listed first.
        cut_off = reached if 2 * len(reached) < len(ids) else set(ids) - reached
        for place, region in enumerate(regions):
            if region.id in cut_off:
                text = _("No chain of borders leads to “{name}” from the rest of the map.", name=region.title)
                raise Refusal(rule, text, place)
    return surveyed


def measure(regions: Sequence[R], *, rule: str = "map") -> list[R]:
    """Replaces the borders with those of the shapes, and fills in missing label points: for saving a map."""
    from .geometry import shapes

    polygons = shapes.outlines(regions, rule)
    shapes.check_overlaps(regions, polygons, rule)
    around = neighbours_of(len(regions), shapes.touching(polygons))
    return [
        region.model_copy(
            update={
                "borders": [regions[n].id for n in others],
                "label": region.label or shapes.middle(polygon),
            }
        )
        for region, others, polygon in zip(regions, around, polygons, strict=True)
    ]


def with_borders(regions: Sequence[R], pairs: Iterable[tuple[str, str]]) -> list[R]:
    """The regions with these borders and no others, each listed on both sides, in the map's order."""
    places = {region.id: place for place, region in enumerate(regions)}
    around = neighbours_of(len(regions), ((places[one], places[other]) for one, other in pairs))
    return [
        region.model_copy(update={"borders": [regions[n].id for n in around[places[region.id]]]})
        for region in regions
    ]


def neighbours_of(count: int, pairs: Iterable[tuple[int, int]]) -> list[list[int]]:
    """For each of `count` places, those that a pair joins to it either way, in the map's order."""
    neighbours: list[set[int]] = [set() for _place in range(count)]
    for one, other in pairs:
        neighbours[one].add(other)
        neighbours[other].add(one)
    return [sorted(each) for each in neighbours]


def reachable(borders: Mapping[str, Iterable[str]], start: str) -> set[str]:
    reached, frontier = {start}, [start]
    while frontier:
        fresh = set(borders[frontier.pop()]) - reached
        reached |= fresh
        frontier += fresh
    return reached


def _check_ids(regions: Sequence[Region], rule: str) -> None:
    """Refuses an id that is listed twice.

    Ids may differ by an accent alone: their spelling tells them apart.
    """
    seen = set()
    for place, region in enumerate(regions):
        if region.id.casefold() in seen:
            raise Refusal(rule, _("The map lists “{name}” twice.", name=region.id), place, "id")
        seen.add(region.id.casefold())


def _all_or_none_drawn(regions: Sequence[Region], rule: str) -> bool:
    drawn = any(region.shape for region in regions)
    for place, region in enumerate(regions):
        if drawn and not region.shape:
            text = _("“{name}” has no shape. Draw the whole map, or none of it.", name=region.title)
            raise Refusal(rule, text, place)
    return drawn


def _listed_borders(regions: Sequence[Region], rule: str) -> Iterable[tuple[str, str]]:
    ids = {region.id: region for region in regions}
    for place, region in enumerate(regions):
        for index, typed in enumerate(region.borders or ()):
            other = typed if typed in ids else spelling(typed, ids)
            if other is None:
                text = _(
                    "“{name}” borders “{other}”, which is not on the map.", name=region.title, other=typed
                )
                raise Refusal(rule, suggest(text, typed, ids), place, "borders", index)
            if other == region.id:
                text = _("“{name}” cannot border itself.", name=region.title)
                raise Refusal(rule, text, place, "borders", index)
            yield region.id, other
