"""What the map editor needs to know of a campaign's map."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files
from typing import Any

import yaml
from pydantic import Field

from vexil.kernel import N_, Ask, MapKind, Model, Name, Pick, Text, _, spelling
from vexil.tabletop.regions import MOST_REGIONS, Picture

from ..rules.opening import check_unique
from ..setup.models import TerritoryEntry


class CampaignMap(Model):
    name: Name = Field(title=N_("Name"))
    territories: list[TerritoryEntry] = Field(title=N_("Territories"), min_length=1, max_length=MOST_REGIONS)
    picture: Picture = None


def _harrow() -> CampaignMap:
    text = (files("vexil.rulesets.epic_campaign") / "presets" / "harrow" / "territories.yaml").read_text(
        encoding="utf-8"
    )
    return CampaignMap(name="Harrow", territories=yaml.safe_load(text))


def _owners(map: Mapping[str, Any]) -> list[str]:
    """The map's owners, each once. Only case is folded, since factions may differ by an accent."""
    owners = [land["owner"] for land in map["territories"] if land.get("owner")]
    return list({owner.casefold(): owner for owner in owners}.values())


def _opening(map: dict[str, Any], setup: Mapping[str, Any]) -> dict[str, Any]:
    factions = [each for each in setup.get("factions") or () if each and each.get("name")]
    named = [each["name"] for each in factions]
    return {
        "factions": [*factions, *({"name": each} for each in _owners(map) if not spelling(each, named))],
        "territories": map["territories"],
        "picture": map.get("picture"),
        "battle": None,
    }


def _check(map: CampaignMap) -> None:
    for place, land in enumerate(map.territories):
        check_unique(land.defences, "territories", place, "defences")


def _offering(ask: Ask, map: Mapping[str, Any]) -> Ask:
    if isinstance(ask, Text) and ask.name == "owner":
        return replace(ask, usual=[Pick(each, each) for each in _owners(map)])
    return ask


MAPS = MapKind(
    model=CampaignMap,
    regions="territories",
    key="name",
    new_name=lambda number: _("Territory {number}", number=number),
    opening=_opening,
    picture_at=("picture",),
    connected=False,
    shipped={"Harrow": _harrow},
    check=_check,
    offering=_offering,
    shared_names={"owner": _("Rename the owners")},
    painted={"terrain": (_("Drawn as"), ()), "owner": (_("Owner"), ())},
)
