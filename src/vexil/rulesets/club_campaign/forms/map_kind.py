"""What the map editor needs to know of a club campaign's map."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic import Field

from vexil.kernel import N_, Ask, MapKind, Name, Pick, Text, _, spelling

from ..setup.limits import MOST_PLACES
from ..setup.models import CampaignMap
from ..setup.name_lists import typed_names

# A map is made before its rules are chosen. As a campaign opens, each becomes the rules' kind of like name.
_USUAL_KINDS = (
    _("plain"),
    _("forest"),
    _("hills"),
    _("mountains"),
    _("water"),
    _("swamp"),
    _("desert"),
    _("village"),
    _("city"),
)


class NamedMap(CampaignMap):
    name: Name = Field(title=N_("Name"))


def _names_in(map: Mapping[str, Any], field: str) -> list[str]:
    return list(dict.fromkeys(place[field] for place in map["places"] if place.get(field)))


def _opening(map: dict[str, Any], setup: Mapping[str, Any]) -> dict[str, Any]:
    """The setup's fields for this map. Owners who are no force yet become one."""
    forces = [each["name"] for each in setup.get("forces") or () if each and each.get("name")]
    typed = list(typed_names(setup.get("force_names")))
    known = [*forces, *(name for name, _player in typed)]
    typed += [(owner, "") for owner in _names_in(map, "owner") if not spelling(owner, known)]
    lines = [f"{name} ({player})" if player else name for name, player in typed]
    return {"map": map, "places": [], "place_names": None, "force_names": "\n".join(lines) or None}


def _offering(ask: Ask, map: Mapping[str, Any]) -> Ask:
    if not isinstance(ask, Text) or ask.name not in ("kind", "owner"):
        return ask
    return replace(ask, usual=[Pick(name, name) for name in _names_in(map, ask.name)])


MAPS = MapKind(
    model=NamedMap,
    regions="places",
    key="name",
    new_name=lambda number: _("Place {number}", number=number),
    opening=_opening,
    picture_at=("map", "picture"),
    connected=False,
    offering=_offering,
    shared_names={"kind": _("Rename the kinds"), "owner": _("Rename the owners")},
    painted={"kind": (_("Kind"), _USUAL_KINDS), "owner": (_("Owner"), ())},
    most_regions=MOST_PLACES,
)
