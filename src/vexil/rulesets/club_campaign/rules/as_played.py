"""A campaign's rules as they are played, and as an amendment is compared with them."""

from __future__ import annotations

from typing import Any

from ..formulas.values import as_text
from ..setup.campaign_rules import OWNERS, CampaignRules, with_whole_numbers
from ..setup.literals import THINGS
from ..setup.models import CampaignMap, PlaceEntry
from ..setup.new_names import NewNames
from ..setup.settings import settings_of
from ..state import Campaign
from ..wording import label_of
from .world import World


def rules_as_played(campaign: Campaign) -> dict[str, Any]:
    """The rules' file, in which each setting that is not secret starts at its present value."""
    world, file = World(campaign), campaign.rules.as_file()
    for name, rule in settings_of(campaign.book).items():
        if rule.secret or rule.type in THINGS:
            continue
        if (value := world.value_of(campaign, name)) != world.starting_value("campaign", None, name):
            start = value if isinstance(value, list) else as_text(value)
            file["values"]["campaign"][name]["start"] = with_whole_numbers(start)
    return file


def take_new_labels(
    file: dict[str, Any], old: CampaignRules, new: CampaignRules, names: NewNames
) -> list[tuple[str, str]]:
    """Gives the old rules' file the new labels, and lists each with the one that it replaces.

    Players are then told of a new label once, and not in every rule that uses it.
    """
    parts: list[tuple[str, Any, Any, Any]] = [
        *((f"values {o}", file.get("values", {}).get(o), old.values.of(o), new.values.of(o)) for o in OWNERS),
        ("actions", file.get("actions"), old.actions, new.actions),
        ("tables", file.get("tables"), old.tables, new.tables),
    ]
    relabelled = []
    for part, entries, before, after in parts:
        for name, entry in before.items():
            called = names.of(part, name)
            if called in after and (label := label_of(called, after[called])) != label_of(name, entry):
                relabelled.append((label_of(name, entry), label))
                entries[name]["label"] = label
    return relabelled


def map_as_played(campaign: Campaign) -> dict[str, Any]:
    """The campaign's map as a map file, without owners and values. Empty if its places are only cards."""
    places = campaign.places.values()
    if not any(place.borders or place.shape for place in places):
        return {}
    entries = [
        PlaceEntry(name=each.name, kind=each.kind, borders=each.borders, shape=each.shape, label=each.label)
        for each in places
    ]
    return CampaignMap(places=entries, picture=campaign.picture).model_dump(mode="json", exclude_none=True)
