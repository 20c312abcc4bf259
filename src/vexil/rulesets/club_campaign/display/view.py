"""The view, less what is hidden from its seat, and the headline."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from vexil.kernel import PendingBattle, Status, _

from ..events.calendar import verdict
from ..formulas.values import Value
from ..rules.fog.tracing import world_of
from ..rules.standings import standings
from ..rules.world import World
from ..state import Campaign, CampaignScene, Force, Thing
from ..wording import PHASE_DEADLINE, battle_title, labelled, round_title


def seats(campaign: Campaign) -> Iterable[str]:
    return (force.player for force in campaign.forces.values())


def computer_seats(campaign: Campaign) -> Iterable[str]:
    return (force.player for force in campaign.forces.values() if force.by_computer)


def status(scene: CampaignScene) -> Status:
    campaign = scene.state
    if campaign.stage == "ended":
        return Status(verdict(campaign.winners), over=True)
    title = round_title(campaign.rules.words.round, campaign.round)
    headline = labelled(title, campaign.phase_name or _("Opening"))
    return Status(headline, deadline=PHASE_DEADLINE if scene.deadline(PHASE_DEADLINE) else None)


def pending_battles(scene: CampaignScene) -> Iterable[PendingBattle]:
    """The battles that are still to be played, and so may be given a date."""
    forces = scene.state.forces
    return [
        PendingBattle(str(number), battle_title(battle), [forces[name].player for name in battle.forces])
        for number, battle in scene.state.pending.items()
        if battle.status != "reported"
    ]


def viewed(value: Value) -> Any:
    """A formula's value as JSON, or for a phrase's slot. A thing shows as its name."""
    if isinstance(value, list):
        return [viewed(item) for item in value]
    return float(value) if isinstance(value, Fraction) else getattr(value, "name", value)


def values_of(world: World, thing: Thing) -> dict[str, Any]:
    return {name: viewed(value) for name, value in shown_values(world, thing).items()}


def shown_values(world: World, thing: Thing) -> dict[str, Value]:
    """The values that the club's rules give a thing, the worked-out ones included, less any hidden."""
    values = {}
    for name in world.book.values[thing.OWNER]:
        if world.shows(thing, name):
            value, stored = world.value_of(thing, name), thing.values.get(name)
            # A unit that is out of sight is still named by the reader's own value.
            values[name] = stored["name"] if value is None and stored and "unit" in stored else value
    return values


def view(scene: CampaignScene) -> dict[str, Any]:
    campaign, world = scene.state, world_of(scene.state)
    ranks = {each.force.name: each.rank for each in standings(world)}
    return {
        "round": campaign.round,
        "phase": campaign.phase_name,
        "status": "ended" if campaign.stage == "ended" else "running",
        "winners": list(campaign.winners),
        "turn": campaign.turn,
        "tasks": len(campaign.tasks),
        "campaign": values_of(world, campaign),
        "forces": {name: _force(world, force, ranks.get(name)) for name, force in campaign.forces.items()},
        "places": {
            name: values_of(world, place)
            | {"kind": place.kind, "owner": place.owner, "borders": list(place.borders)}
            for name, place in campaign.places.items()
        },
        "battles": {
            str(battle.number): {
                "status": battle.status,
                "place": battle.place,
                "forces": list(battle.forces),
            }
            | ({"played_as": battle.played_as, "receipt": battle.receipt} if battle.played_as else {})
            for battle in campaign.battles()
        },
    }


def _force(world: World, force: Force, rank: int | None) -> dict[str, Any]:
    units = [world.campaign.units[id] for id in force.units]
    return values_of(world, force) | {
        "player": force.player,
        "team": force.team,
        **({"rank": rank} if world.shows(force, "rank") else {}),
        "active": force.active,
        "offers": len(force.offers),
        "units": {
            unit.name: values_of(world, unit)
            | {"kind": unit.kind, "place": unit.place, "active": unit.active}
            for unit in units
        },
    }
