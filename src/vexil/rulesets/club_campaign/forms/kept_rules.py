"""How rules from the editor get into an opening form, and into a running campaign."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from vexil.kernel import parse

from ..setup.campaign_rules import CampaignRules
from ..setup.new_names import NewNames
from .setup_form import rules_in


def with_rules(setup: Mapping[str, Any], document: Mapping[str, Any]) -> dict[str, Any]:
    """The setup with the editor's rules in place of its own.

    What was typed follows a renamed value or kind. A new `start` replaces the form's answer.
    """
    old, new = rules_in(setup), parse(CampaignRules, document["rules"], "K4")
    changed = {**setup, "rules": new.as_file()}
    if old is None:
        return changed
    names = NewNames.after(document.get("renamed", ()), old, new)
    before = names.rekeyed("values campaign", old.values.campaign)
    changed["campaign"] = {
        name: answer
        for name, answer in names.rekeyed("values campaign", setup.get("campaign") or {}).items()
        if name in before
        and name in new.values.campaign
        and before[name].start == new.values.campaign[name].start
    }
    if setup.get("forces"):
        changed["forces"] = [force and _renamed(force, "force", names) for force in setup["forces"]]
    return changed


def _renamed(entry: dict[str, Any], owner: str, names: NewNames) -> dict[str, Any]:
    entry = names.rekeyed(f"values {owner}", entry)
    if entry.get("kind"):
        entry["kind"] = names.of(f"kinds {owner}", entry["kind"])
    if entry.get("units"):
        entry["units"] = [unit and _renamed(unit, "unit", names) for unit in entry["units"]]
    return entry


def amendment(document: Mapping[str, Any], map: Mapping[str, Any] | None) -> dict[str, Any]:
    fields = {"rules": document["rules"], "renamed": document.get("renamed", []), "settings": True}
    return fields | ({"places": map["places"], "picture": map.get("picture")} if map else {})
