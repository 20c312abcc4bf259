"""K15: a campaign's state follows the parts of its rules that an amendment renames."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import replace
from functools import partial

from msgspec import structs

from ..setup.campaign_rules import OWNERS
from ..setup.new_names import NewNames
from ..state import Battle, Campaign, Side, Stored
from .statement import movements, write_down


def follow_names(campaign: Campaign, names: NewNames) -> None:
    for owner in OWNERS:
        for thing in campaign.things(owner).values():
            thing.values = names.rekeyed(f"values {owner}", thing.values)
            if kind := getattr(thing, "kind", None):
                thing.kind = names.of(f"kinds {owner}", kind)
    for lookout in campaign.lookouts.values():
        lookout.contacts = {
            id: replace(contact, kind=contact.kind and names.of("kinds unit", contact.kind))
            for id, contact in lookout.contacts.items()
        }
    campaign.phase_name = campaign.phase_name and names.of("phases", campaign.phase_name)
    for tally in (campaign.referee, *(force.tally for force in campaign.forces.values())):
        tally.taken = names.rekeyed("actions", tally.taken)
    for offer in (offer for force in campaign.forces.values() for offer in force.offers):
        offer.actions = [names.of("actions", name) for name in offer.actions]
        offer.names = {name: _with_rows(names, stored) for name, stored in offer.names.items()}
    for force in campaign.forces.values() if "values force" in names.parts else ():
        past = list(movements(force))
        force.statement, force.statement_page = [], ""
        for movement in past:
            write_down(force, structs.replace(movement, name=names.of("values force", movement.name)))
    for number, claim in campaign.reports.items():
        campaign.reports[number] = claim.model_copy(update={"sides": _sides(names, claim.sides)})
    campaign.rewrite_battles(partial(_battle, names))


def _battle(names: NewNames, shared: Battle) -> Battle:
    """A copy of the battle under the new names. Its changes follow too, so that it can still be reopened."""
    battle = deepcopy(shared)
    battle.sides, battle.labels = _sides(names, battle.sides), names.rekeyed("asks", battle.labels)
    for change in battle.changes:
        if change.name == "kind":
            part = f"kinds {change.thing.owner}"
            change.was, change.value = (kind and names.of(part, kind) for kind in (change.was, change.value))
        change.name = names.of(f"values {change.thing.owner}", change.name)
    return battle


def _sides(names: NewNames, shared: dict[str, Side]) -> dict[str, Side]:
    sides = deepcopy(shared)
    for side in sides.values():
        side.result = side.result and names.of("results", side.result)
        answers = names.rekeyed("asks", side.answers)
        side.answers = {name: _with_rows(names, stored) for name, stored in answers.items()}
        side.per_unit = names.rekeyed("asks", side.per_unit)
    return sides


def _with_rows(names: NewNames, stored: Stored) -> Stored:
    match stored:
        case list():
            return [_with_rows(names, item) for item in stored]
        case {"row": ["kinds", kind]}:
            return {"row": ["kinds", names.of("kinds unit", kind)]}
        case {"row": [catalogue, row]}:
            return {
                "row": [
                    names.of("catalogues", catalogue),
                    names.of(f"catalogues {catalogue}", row),
                ]
            }
    return stored
