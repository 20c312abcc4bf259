"""What the map editor's brush can paint on regions: kinds of terrain, and names such as an owner's."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from vexil.kernel import Wording, _, spelling

from ..terrain import TERRAIN_NAMES, terrains_for
from .map_draft import MapDraft


@dataclass(frozen=True)
class Paint:
    value: str
    label: Wording
    # The `Terrain` whose tint shows it. Only a map's first palette tints its regions.
    ground: str | None


@dataclass(frozen=True)
class Palette:
    """The paints for one field of a region."""

    field: str
    title: Wording
    paints: list[Paint]
    # Whether any other name may be typed, and the field wiped.
    open: bool

    def ground_of(self, region: Mapping[str, Any]) -> str:
        paint = self._paint_of(region)
        return paint.ground or "" if paint else ""

    def words_for(self, region: Mapping[str, Any]) -> Wording:
        paint = self._paint_of(region)
        return paint.label if paint else ""

    def _paint_of(self, region: Mapping[str, Any]) -> Paint | None:
        return next((each for each in self.paints if each.value == region.get(self.field)), None)


def palettes(draft: MapDraft) -> list[Palette]:
    kind, found = draft.kind, list[Palette]()
    painted = {"terrain": (_("Drawn as"), ())} if kind.painted is None else kind.painted
    for field, (title, usual) in painted.items():
        if field in kind.shared_names:
            used = draft.shared_names(field)
            names = [spelling(word, used) or word for word in map(draft.say, usual)]
            grounds = terrains_for([*names, *used])
            paints = [Paint(name, name, None if found else ground) for name, ground in grounds.items()]
            found.append(Palette(field, title, paints, open=True))
        elif field in draft.region_model.model_fields:
            paints = [Paint(terrain, name, terrain) for terrain, name in TERRAIN_NAMES.items()]
            found.append(Palette(field, title, paints, open=False))
    return found
