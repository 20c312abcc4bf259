"""K19, for the conformance suite: what a seat may know, and twins of a campaign that it must not tell apart.

It reads K16 and K17 afresh, and uses nothing of `rules.fog`, whose leaks would otherwise excuse themselves.
"""

from __future__ import annotations

from dataclasses import replace
from random import Random
from typing import Any

from vexil.kernel import Command, name_key

from .rules.world import World
from .state import Campaign, Thing


def _team_of(campaign: Campaign, seat: str | None) -> set[str]:
    forces = campaign.forces.values()
    teams = {name_key(force.team) for force in forces if force.player == seat}
    return {force.name for force in forces if name_key(force.team) in teams}


def known_to(campaign: Campaign, seat: str | None) -> object:
    world, own, rules = World(campaign), _team_of(campaign, seat), campaign.rules
    sight = {
        place.name
        for force in campaign.active_forces()
        if force.name in own
        for place in world.value("places" if rules.sight is None else rules.sight, {"force": force}) or ()
    }
    seen = {
        id: unit
        for id, unit in campaign.units.items()
        if unit.force in own or unit.place is None or unit.place in sight or rules.sight is None
    }

    def values(thing: Thing, keeper: str | None) -> object:
        kept = campaign.book.stored[thing.OWNER]
        return {
            name: "unseen" if isinstance(value, dict) and value.get("unit", "") not in ("", *seen) else value
            for name, value in thing.values.items()
            if keeper in own or not kept[name].secret
        }

    return {
        "calendar": (campaign.round, campaign.stage, campaign.phase_name, campaign.turn_order),
        "campaign": values(campaign, None),
        "forces": [
            (name, each.team, each.active, each.tally.done, each.tally.sealed, values(each, name))
            for name, each in campaign.forces.items()
        ],
        "own choices": [[offer.actions for offer in campaign.forces[name].offers] for name in sorted(own)],
        # The number in a name that Vexil gave is no part of what is seen.
        "units": [
            (unit.force, unit.stem or unit.name, unit.kind, unit.place, unit.active, values(unit, unit.force))
            for unit in seen.values()
        ],
        "places": [(each.kind, each.owner, values(each, each.owner)) for each in campaign.places.values()],
        "battles": [(each.forces, each.place, each.status) for each in campaign.battles()],
        "said to it": campaign.messages.get(seat or ""),
    }


def twin_setup(setup: dict[str, Any], seat: str | None, rng: Random) -> dict[str, Any]:
    """Other teams' secret numbers differ, and they have more units somewhere. Those may be in sight."""
    rules, forces = setup["rules"], setup["forces"]
    teams = {force.get("team") or force["name"] for force in forces if force["player"] == seat}
    others = [force for force in forces if (force.get("team") or force["name"]) not in teams]

    def numbers(owner: str) -> dict[str, int]:
        values = rules.get("values", {}).get(owner, {}).items()
        secret = [
            name
            for name, rule in values
            if rule.get("secret") and rule.keys().isdisjoint({"type", "is", "most"})
        ]
        return {name: rng.randint(1, 30) for name in secret if rng.random() < 0.5}

    for force in others:
        force |= numbers("force")
        if "sight" in rules and rng.random() < 0.5:
            # It takes the name of its kind, so that the next of that kind is numbered.
            kind = rng.choice([*rules.get("kinds", {}).get("unit", ())] or [None])
            force["units"].append(
                {"name": kind or "Extra", "kind": kind, "place": force["units"][0]["place"]}
            )
        for unit in force["units"]:
            unit |= numbers("unit")
    for place in setup["places"]:
        if place["owner"] in (None, *(force["name"] for force in others)):
            place |= numbers("place")
    return setup | {"campaign": setup.get("campaign", {}) | numbers("campaign")}


def twin_order(command: Command, campaign: Campaign, seat: str | None, rng: Random) -> Command | None:
    """Another team's act names other places, and has other words."""
    force, answers = command.fields.get("force"), dict(command.fields.get("with") or {})
    if command.do != "act" or force is None or force in _team_of(campaign, seat):
        return None
    for name, question in campaign.rules.actions[command.fields["action"]].asks.items():
        if question.type == "place":
            answers[name] = rng.choice(list(campaign.places))
        elif question.type == "text" and not question.choices:
            answers[name] = "Other words"
    return replace(command, fields={**command.fields, "with": answers}, say="Another tale")
