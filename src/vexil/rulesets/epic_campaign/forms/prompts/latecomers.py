"""The referee's forms that add a late faction or a late army."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vexil.kernel import Ask, Choice, Pick, Prompt, Subset, Text, _, record

from ...rules.latecomers import AddFaction
from ...setup.models import FactionEntry, PlacedArmy
from ...state import Campaign, CampaignScene


def latecomer_prompts(scene: CampaignScene) -> Iterator[Prompt]:
    yield _late_faction(scene)
    yield _late_army(scene.state)


def _late_faction(scene: CampaignScene) -> Prompt:
    campaign = scene.state
    faction = record("faction", _("Faction"), FactionEntry)
    asks: list[Ask] = [
        replace(faction, asks=[_with_taken_names(ask, list(campaign.factions)) for ask in faction.asks])
    ]
    lands = [
        Pick(name, name, land.owner)
        for name, land in campaign.territories.items()
        if scene.allows(AddFaction, territories=[name])
    ]
    if lands:
        note = _("Its armies start on its own land, unless they are airborne. Add them next.")
        asks.append(Subset("territories", _("Territories"), lands, least=0, help=note))
    return Prompt("add_faction", _("Add a late faction"), asks=asks, verb=_("Add the faction"), loose=True)


def _late_army(campaign: Campaign) -> Prompt:
    lands = [
        Pick(name, name, land.owner)
        for name, land in campaign.territories.items()
        if land.owner and campaign.is_refuge(name, land.owner)
    ]
    army = record("army", _("Army"), PlacedArmy)
    name, *others = (
        _with_taken_names(ask, list(campaign.armies))
        for ask in army.asks
        if ask.name not in ("faction", "territory")
    )
    whose = Choice("faction", _("Faction"), [Pick(each, each) for each in campaign.factions])
    # A required field is never folded away, so being off the map is one of its picks.
    where = Choice("territory", _("Territory"), [*lands, Pick(None, _("off the map"))])
    asks = [replace(army, asks=[name, whose, where, *others])]
    return Prompt("enlist", _("Add a late army"), asks=asks, verb=_("Add the army"), loose=True)


def _with_taken_names(ask: Ask, names: list[str]) -> Ask:
    """The field, made to refuse a new name that is only another spelling of one of these."""
    return replace(ask, taken=names) if isinstance(ask, Text) and ask.name == "name" else ask
