"""K20: which units go to a battle, and which may still join it."""

from __future__ import annotations

from vexil.kernel import name_key

from ..events.games import LeftToPlayers, UnitsFielded
from ..formulas.parser import Written
from ..formulas.values import distinct
from ..state import Battle, Campaign, Force, Unit
from .run import Facts
from .world import World


def is_a_game(campaign: Campaign, battle: Battle) -> bool:
    """Whether the battle is being fought as a game of its own, so that no player reports it."""
    return battle.played_as is not None and battle.number in campaign.pending


def _free(world: World, written: Written | None, force: Force, battle: Battle) -> list[Unit]:
    """The units that a formula lists which are the force's own, active and in no battle."""
    if written is None:
        units = world.value_of(force, "units") or []
        listed = [unit for unit in units if not battle.place or unit.place in (None, battle.place)]
    else:
        place = world.campaign.places.get(battle.place or "")
        listed = distinct(world.value(written, {"force": force, "place": place}) or [])
    return [unit for unit in listed if unit.active and unit.force == force.name and unit.battle is None]


def brought(world: World, force: Force, battle: Battle) -> list[Unit]:
    return _free(world, world.book.rules.battles.brings, force, battle)


def reserves(world: World, force: Force, battle: Battle) -> list[Unit]:
    """The units that may still join a battle.

    Unless the rules say otherwise, what the forces of its two sides would bring to it now.
    """
    if (written := world.book.rules.battles.reserves) is not None:
        return _free(world, written, force, battle)
    return brought(world, force, battle) if side_of(world, force, battle) else []


def side_of(world: World, force: Force, battle: Battle) -> str | None:
    """The side on which a force fights or could join, if any.

    A force that is not in the battle can join only its team's side, if that is one of the two.
    """
    if force.name in battle.camps:
        return battle.camps[force.name]
    forces = world.campaign.forces
    allies = (name for name in battle.camps if name_key(forces[name].team) == name_key(force.team))
    return next((battle.camps[name] for name in allies), None)


def camps(world: World, battle: Battle) -> dict[str, str]:
    """By force, the name of its side: its own, or its team's if it has allies there."""
    forces = world.campaign.forces
    sides = world.teams(battle)
    names = [forces[side[0]].team if side[1:] else side[0] for side in sides]
    if len(set(map(name_key, names))) < len(names):
        names = [side[0] for side in sides]
    return {force: name for side, name in zip(sides, names, strict=True) for force in side}


def field_units(world: World) -> Facts:
    """Chooses the units of each battle that has just opened.

    It also leaves to the players each battle whose game an amendment has taken away.
    """
    campaign, rules = world.campaign, world.book.rules.battles
    for battle in list(campaign.pending.values()):
        if battle.played_as not in (None, rules.played_as):
            yield LeftToPlayers(battle=battle.number)
        if battle.status == "open" and battle.fielded is None and (rules.played_as or rules.brings):
            world.renew()
            sides = camps(world, battle)
            units = [unit for name in battle.forces for unit in brought(world, campaign.forces[name], battle)]
            playable = len(set(sides.values())) == len({sides[unit.force] for unit in units}) == 2
            yield UnitsFielded(
                battle=battle.number,
                units=list(map(world.ref, units)),
                camps=sides,
                played_as=rules.played_as if playable else None,
            )
            if rules.played_as and not playable:
                yield LeftToPlayers(battle=battle.number)
