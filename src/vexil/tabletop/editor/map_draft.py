"""A map while it is being made, for any rule set that has a `MapKind`.

Each of its fields is always valid. The whole need not be fit to play on: `findings` says why not.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import TYPE_CHECKING, Any, get_args

from pydantic import BaseModel

from vexil.kernel import MapKind, Phrase, Refusal, _, name_key, parse, spelling

from ..geometry.grids import Grid
from ..regions import Region, Spot, neighbours_of, survey
from .renaming import still_used

if TYPE_CHECKING:
    from .editor_geometry import Frame, Ground

MOST_CORNERS_IN_ALL = 20_000
# How many times wider or narrower than the regions their picture may be.
_MOST_PICTURE_SCALE = 20
_BLANK_SHEET = (0.0, 0.0, 1200.0, 840.0)


@dataclass(frozen=True)
class Finding:
    """A mistake in a map, or a warning about it."""

    message: Phrase
    # The region's place in the list, if it is about one.
    region: int | None
    # No game opens on the map until it is mended.
    grave: bool


class MapDraft:
    """A map and the editor's changes to it. `data` is the map as its file has it.

    A refusal may leave it half changed, so make a new one after that.
    """

    def __init__(self, kind: MapKind, data: Mapping[str, Any], say: Callable[[Phrase], str] = str) -> None:
        """`say` puts a new region's name in its maker's language."""
        self.kind, self.say = kind, say
        self.data: dict[str, Any] = {kind.regions: []} | deepcopy(dict(data))
        # What the changes so far have taken with them, which their maker should hear of first.
        self.losses: list[Phrase] = []

    @classmethod
    def read(cls, kind: MapKind, given: object) -> MapDraft:
        """The draft of a map's file.

        Mistakes that the editor can mend pass, and missing shapes are laid out.
        """
        from .. import layout
        from ..geometry import shapes

        draft = cls(kind, parse(kind.model, given, "map").model_dump(mode="json", exclude_defaults=True))
        draft._check_size()
        rows, listed = draft.regions, any("borders" in row for row in draft.regions)
        keys = set(draft.keys)
        for row in rows:
            borders = row.get("borders", ())
            row["borders"] = [each if each in keys else spelling(each, keys) or each for each in borders]
        pairs = draft.borders
        numbered = [
            region.model_copy(update={"id": str(n), "name": region.title, "borders": []})
            for n, region in enumerate(draft._as_regions())
        ]
        for one, other in sorted(pairs):
            numbered[one].borders.append(str(other))  # type: ignore[union-attr]
        with Refusal.within(kind.regions):
            drawn = layout.lay_out(survey(numbered, connected=False))
            plots = shapes.outlines(drawn, "map")
        if not listed and "shape" in rows[0]:
            pairs = shapes.touching(plots)
        for row, region in zip(rows, drawn, strict=True):
            row |= region.model_dump(mode="json", include={"shape", "label"})
        draft._set_borders(pairs, draft._dangling_borders())
        draft._complete()
        return draft

    @property
    def regions(self) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = self.data[self.kind.regions]
        return rows

    @property
    def region_model(self) -> type[BaseModel]:
        model: type[BaseModel] = get_args(self.kind.model.model_fields[self.kind.regions].annotation)[0]
        return model

    @property
    def keys(self) -> list[str]:
        return [row[self.kind.key] for row in self.regions]

    @property
    def titles(self) -> list[str]:
        return [row.get("name") or row[self.kind.key] for row in self.regions]

    @property
    def borders(self) -> set[tuple[int, int]]:
        """The borders as pairs of indexes, the lower first. A key that two regions have means the first."""
        places = {key: n for n, key in reversed(list(enumerate(self.keys)))}
        return {
            (min(n, places[key]), max(n, places[key]))
            for n, row in enumerate(self.regions)
            for key in row.get("borders", ())
            if places.get(key, n) != n and key != row[self.kind.key]
        }

    @property
    def frame(self) -> Frame:
        """What the editor shows: the picture and all the shapes, or the shapes with room around them."""
        spots = [spot for row in self.regions for spot in row["shape"]]
        if picture := self.data.get("picture"):
            left, top = picture.get("left", 0), picture.get("top", 0)
            spots += [(left, top), (left + picture["width"], top + picture["height"])]
        if not spots:
            return _BLANK_SHEET
        xs, ys = zip(*spots, strict=True)
        width, height = max(xs) - min(xs), max(ys) - min(ys)
        room = 0 if picture else max(width, height) / 25
        return min(xs) - room, min(ys) - room, width + 2 * room, height + 2 * room

    def lay_picture(self, id: str, width: int, height: int, place: Mapping[str, float] | None = None) -> None:
        """Puts a picture under the regions, in its own proportions.

        It takes the corner and the width of `place` or of the last picture, so that a change of picture can
        be changed back. A first picture covers the regions that are there.
        """
        left, top, across, down = self.frame
        if not self.regions:
            left, top, across = 0, 0, _BLANK_SHEET[2] * width / max(width, height)
        elif place := place or self.data.get("picture"):
            left, top, across = place.get("left", 0), place.get("top", 0), place["width"]
        else:
            across = max(across, down * width / height)
        self._set_picture(id, left, top, across, height / width)

    def move_picture(self, corner: Spot, width: float) -> None:
        """Gives the picture a new top left corner and a new width. It keeps its proportions."""
        if not (picture := self.data.get("picture")):
            raise Refusal("map", _("The map has no picture."))
        (left, top), ratio = corner, picture["height"] / picture["width"]
        spots = [spot for row in self.regions for spot in row["shape"]] or [(0, 0), _BLANK_SHEET[2:]]
        xs, ys = zip(*spots, strict=True)
        overlaps = min(xs) - width < left < max(xs) and min(ys) - width * ratio < top < max(ys)
        if not (overlaps and 1 / _MOST_PICTURE_SCALE <= width / (max(xs) - min(xs)) <= _MOST_PICTURE_SCALE):
            raise Refusal("map", _("The picture must stay under the regions, and near their size."))
        self._set_picture(picture["id"], left, top, width, ratio)

    def _set_picture(self, id: str, left: float, top: float, width: float, ratio: float) -> None:
        box = {"left": left, "top": top, "width": width, "height": width * ratio}
        self.data["picture"] = {"id": id} | {side: round(size, 3) for side, size in box.items()}
        self.whole()

    def add_centre(self, spot: Spot) -> None:
        with self._reshaping(tapped=True) as ground:
            ground.add_centre(spot)

    def outline(self, corners: list[Spot], place: int | None = None) -> None:
        with self._reshaping() as ground:
            ground.outline(corners, place)

    def move_corner(self, start: Spot, end: Spot) -> None:
        with self._reshaping() as ground:
            ground.move_corner(start, end)

    def move_label(self, place: int, spot: Spot) -> None:
        with self._reshaping() as ground:
            ground.move_label(place, spot)

    def generate(self, regions: int, rng: Random) -> None:
        """Fills a map that has no regions yet with this many random ones."""
        most = self.kind.most_regions
        if not 2 <= regions <= most:
            raise Refusal("map", _("A generated map has from 2 to {most} regions.", most=most))
        with self._reshaping() as ground:
            ground.scatter(regions, rng)
        for row in self.regions if "terrain" in self.region_model.model_fields else ():
            row["terrain"] = rng.choice(["open", "streets", "lanes", "industry", "park", "hill"])

    def lay_grid(self, grid: Grid) -> None:
        """Replaces the regions with a grid, fitted to the picture.

        A region named like a cell keeps its fields.
        """
        if not 2 <= grid.columns * grid.rows <= self.kind.most_regions:
            text = _(
                "A grid has from 2 to {most} cells, and {columns} by {rows} makes {count}.",
                most=self.kind.most_regions,
                columns=grid.columns,
                rows=grid.rows,
                count=grid.columns * grid.rows,
            )
            raise Refusal("map", text)
        before, key, cells = deepcopy(self.data), self.kind.key, grid.cells()
        earlier, titles = dict(zip(self.keys, self.regions, strict=True)), self.titles
        names = {cell.name for cell in cells}
        if gone := [title for each, title in zip(self.keys, titles, strict=True) if each not in names]:
            shown = gone if len(gone) <= 8 else [*gone[:8], "…"]
            self.losses.append(_("The grid takes the place of: {regions}.", regions=shown))
        self.data[self.kind.regions] = [
            earlier.get(name, {})
            | {key: name, "shape": [list(each) for each in corners], "label": list(middle)}
            for name, middle, corners in cells
        ]
        # Its rivers and roads were drawn for other shapes.
        self.data.pop("scenery", None)
        self._set_borders(list(grid.borders()), [[] for _cell in cells])
        for lost in earlier.keys() - names:
            self.kind.rename(self.data, lost, None)
        if picture := self.data.get("picture"):
            xs, ys = zip(*(corner for cell in cells for corner in cell.corners), strict=True)
            scale = min(picture["width"] / (max(xs) - min(xs)), picture["height"] / (max(ys) - min(ys)))
            centre = (
                picture.get("left", 0) + picture["width"] / 2,
                picture.get("top", 0) + picture["height"] / 2,
            )
            self._stretch(((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2), centre, (scale, scale))
        self._follow_renamings(before)
        self._complete()

    def lay_regions(
        self, regions: Sequence[tuple[str, list[list[float]], Spot]], borders: Collection[tuple[int, int]]
    ) -> None:
        """Gives an empty map the regions of a drawing: each one's name, corners and label point."""
        self.data[self.kind.regions] = [
            {self.kind.key: f"r{number}", "name": name, "shape": corners, "label": list(label)}
            for number, (name, corners, label) in enumerate(regions, 1)
        ]
        self._check_size()
        self._set_borders(borders, [[] for _region in regions])
        self._complete()

    def fit(self, first: Spot, last: Spot) -> None:
        """Moves and stretches all the regions, so that the first and the last have their middles there."""
        start, end = (self.regions[n]["label"] for n in (0, -1)) if self.regions else ((0, 0), (0, 0))
        spans = [end[axis] - start[axis] for axis in (0, 1)]
        # A single row or column says nothing of the scale across it.
        scales = [
            (last[axis] - first[axis]) / span
            for axis, span in enumerate(spans)
            if abs(span) > max(map(abs, spans)) / 8
        ]
        if not scales or min(scales) < 1 / _MOST_PICTURE_SCALE or max(scales) > 3 * min(scales):
            raise Refusal(
                "map", _("The regions do not fit there. Tap the first one's middle, then the last one's.")
            )
        self._stretch(start, first, (scales[0], scales[-1]))
        self._parsed(self.data)

    def _stretch(self, anchor: Spot, to: Spot, scales: Spot) -> None:
        def moved(spot: Spot) -> list[float]:
            return [round(to[axis] + (spot[axis] - anchor[axis]) * scales[axis], 2) for axis in (0, 1)]

        for row in self.regions:
            row |= {"shape": [moved(corner) for corner in row["shape"]], "label": moved(row["label"])}
        for feature in self.data.get("scenery", ()):
            feature["points"] = [moved(point) for point in feature["points"]]

    def paint(self, places: Collection[int], field: str, value: str) -> None:
        """Gives these regions one value in a field. A blank wipes it."""
        value = spelling(value, self.shared_names(field)) or value
        for place in places:
            row = {name: each for name, each in self.regions[place].items() if name != field}
            model = parse(self.region_model, row | ({field: value} if value else {}), "map")
            self.regions[place] = model.model_dump(mode="json", exclude_defaults=True)
        self._complete()

    def remove(self, place: int, *, share: bool) -> None:
        before = deepcopy(self.data)
        with self._reshaping(dropping=place, tapped=share) as ground:
            ground.remove(place, share=share)
        self._follow_renamings(before)

    def toggle_border(self, one: int, other: int) -> None:
        if one == other:
            raise Refusal("map", _("“{name}” cannot border itself.", name=self.titles[one]))
        self._set_borders(self.borders ^ {(min(one, other), max(one, other))}, self._dangling_borders())

    def whole(self) -> dict[str, Any]:
        """The map's own fields, with their defaults."""
        return self._parsed(self.data).model_dump(mode="json", exclude={self.kind.regions})

    def region(self, place: int) -> dict[str, Any]:
        return parse(self.region_model, self.regions[place], "map").model_dump(mode="json")

    def set_whole(self, asked: Collection[str], answers: Mapping[str, Any]) -> None:
        """Saves the form of the map's own fields. `asked` names those that the form has."""
        given = {name: value for name, value in self.data.items() if name not in asked} | dict(answers)
        fields = self._parsed(given).model_dump(mode="json", exclude_defaults=True)
        before, self.data = deepcopy(self.data), fields | {self.kind.regions: self.regions}
        self._follow_renamings(before)
        self._complete()

    def shared_names(self, field: str) -> list[str]:
        """The names that regions have in one of the kind's `shared_names` fields, each once."""
        return list(dict.fromkeys(row[field] for row in self.regions if row.get(field)))

    def rename_shared(self, field: str, typed: Sequence[str | None]) -> None:
        """Renames the `shared_names` of a field, in their order.

        A blank removes one, and another's name joins the two.
        """
        names, successors = self.shared_names(field), {}
        pairs = list(zip(names, typed, strict=False))
        settled = [old for old, new in pairs if old == new]
        for old, new in pairs:
            successors[old] = new and (spelling(new, settled) or new)
            settled += filter(None, [successors[old]])
            if not new:
                users = [
                    title
                    for title, row in zip(self.titles, self.regions, strict=True)
                    if row.get(field) == old
                ]
                self.losses.append(still_used(old, users))
        for place, row in enumerate(self.regions):
            if (old := row.get(field, "")) in successors and successors[old] != old:
                try:
                    model = parse(self.region_model, row | {field: successors[old]}, "map")
                except Refusal as refusal:
                    raise Refusal("map", refusal.message, field, names.index(old)) from None
                self.regions[place] = model.model_dump(mode="json", exclude_defaults=True)

    def set_region(self, place: int, asked: Collection[str], answers: Mapping[str, Any]) -> None:
        """Saves a region's form. `asked` names the fields that the form has.

        Its `borders` replace all of the region's, on both sides. A new key is followed wherever it is named.
        """
        key, keys = self.kind.key, self.keys
        given = {name: value for name, value in self.regions[place].items() if name not in asked}
        model = parse(self.region_model, given | dict(answers), "map")
        row = model.model_dump(mode="json", exclude_defaults=True)
        others = keys[:place] + keys[place + 1 :]
        self._check_new_name(place, row)
        listed = [each for each in row.get("borders", ()) if each != keys[place]]
        pairs = {pair for pair in self.borders if place not in pair}
        pairs |= {(place, keys.index(each)) for each in listed if each in keys}
        dangling = self._dangling_borders()
        dangling[place] = [each for each in listed if each not in keys]
        self.regions[place] = row
        self._set_borders(pairs, dangling)
        if row[key] != keys[place] and keys[place] not in others:
            self.kind.rename(self.data, keys[place], row[key])
        self._complete()

    def findings(self) -> list[Finding]:
        """The first thing that keeps a game from opening, in the game's own words, and any warnings."""
        from ..geometry import shapes

        if not self.regions:
            return [Finding(_("The map has no region yet."), None, True)]
        regions = self._as_regions()
        found: list[Finding] = []
        checks: list[tuple[Callable[[], object], bool]] = [
            (lambda: survey(regions, connected=self.kind.connected), True),
            (lambda: self.kind.check(self._parsed(self.data)), True),
            (lambda: survey(regions), False),
            (lambda: shapes.check_overlaps(regions, shapes.outlines(regions, "map"), "map"), False),
        ]
        for check, grave in checks:
            try:
                check()
            except Refusal as refusal:
                steps = [step for step in refusal.place[:2] if step != self.kind.regions]
                place = steps[0] if steps and isinstance(steps[0], int) else None
                if all(str(each.message) != str(refusal.message) for each in found):
                    found.append(Finding(refusal.message, place, grave))
        return found

    def _as_regions(self) -> list[Region]:
        return [
            Region.model_construct(
                id=key,
                name=row.get("name"),
                borders=row["borders"],
                shape=[(x, y) for x, y in row.get("shape", ())] or None,
                label=tuple(row.get("label", ())) or None,
            )
            for key, row in zip(self.keys, self.regions, strict=True)
        ]

    def _parsed(self, data: Mapping[str, Any]) -> BaseModel:
        # A map's model wants a region, and a new map has none.
        return parse(
            self.kind.model, {**data, self.kind.regions: self.regions or [{self.kind.key: "1"}]}, "map"
        )

    def _complete(self) -> None:
        self.kind.complete(self.data)
        self._parsed(self.data)

    def _follow_renamings(self, before: Mapping[str, Any]) -> None:
        self.losses += self.kind.follow(before, self.data, self.say)

    def _check_new_name(self, place: int, row: Mapping[str, Any]) -> None:
        """Refuses a new key or name that is another region's by `name_key`.

        Clashes already there may stay.
        """
        for field, names in ((self.kind.key, self.keys), ("name", self.titles)):
            name, was = row.get(field), names.pop(place)
            if name and name != was and name_key(name) in map(name_key, names):
                raise Refusal("map", _("The map lists “{name}” twice.", name=name), field)

    def _dangling_borders(self) -> list[list[str]]:
        """Each region's borders that name no region. They stay until the map's maker corrects them."""
        keys = set(self.keys)
        return [[key for key in row.get("borders", ()) if key not in keys] for row in self.regions]

    def _set_borders(self, pairs: Collection[tuple[int, int]], dangling: list[list[str]]) -> None:
        keys = self.keys
        neighbours = neighbours_of(len(keys), pairs)
        for row, places, lost in zip(self.regions, neighbours, dangling, strict=True):
            row["borders"] = [*dict.fromkeys(keys[n] for n in places), *lost]

    @contextmanager
    def _reshaping(self, dropping: int | None = None, *, tapped: bool = False) -> Iterator[Ground]:
        """Yields the map's geometry to be changed, then writes its shapes back and updates the borders.

        A border changes only where two shapes have met or parted, so those corrected by hand stay. `tapped`
        is for a change that shares ground out by nearness, and so may join regions by chance.
        """
        from ..geometry.shapes import touching
        from .editor_geometry import Ground

        rows = self.regions
        ground = Ground(self.frame, (row["shape"] for row in rows), (tuple(row["label"]) for row in rows))
        meeting = ground.tapped_borders if tapped else lambda: touching(ground.plots)
        pairs, before, dangling = self.borders, meeting(), self._dangling_borders()
        yield ground
        if dropping is not None:
            key = rows.pop(dropping)[self.kind.key]
            del dangling[dropping]
            pairs, before = _without(pairs, dropping), _without(before, dropping)
            if key not in self.keys:
                self.kind.rename(self.data, key, None)
        while len(rows) < len(ground.plots):
            rows.append(self._new_region())
            dangling.append([])
        for place, row in enumerate(rows):
            row |= {
                "shape": [list(each) for each in ground.corners(place)],
                "label": list(ground.labels[place]),
            }
        self._check_size()
        after = meeting()
        self._set_borders(pairs - (before - after) | (after - before), dangling)
        self._parsed(self.data)

    def _new_region(self) -> dict[str, Any]:
        taken = set(map(name_key, (*self.keys, *self.titles)))
        numbers = count(len(self.regions) + 1)
        rows = ({self.kind.key: f"r{n}", "name": self.say(self.kind.new_name(n))} for n in numbers)
        return next(row for row in rows if taken.isdisjoint(map(name_key, row.values())))

    def _check_size(self) -> None:
        if len(self.regions) > self.kind.most_regions:
            raise Refusal("map", _("A map has at most {most} regions.", most=self.kind.most_regions))
        if sum(len(row.get("shape", ())) for row in self.regions) > MOST_CORNERS_IN_ALL:
            raise Refusal("map", _("A map has at most {most} corners in all.", most=MOST_CORNERS_IN_ALL))


def _without(pairs: Collection[tuple[int, int]], place: int) -> set[tuple[int, int]]:
    return {(a - (a > place), b - (b > place)) for a, b in pairs if place not in (a, b)}
