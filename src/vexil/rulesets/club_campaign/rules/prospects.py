"""K20: the battles that a seat's forces could bring on, for their odds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from vexil.kernel import Encounter, name_key

from ..state import Battle, CampaignScene, Force, Place, Unit
from ..wording import with_aside
from .challenging import draft_battle
from .encounters import Profiles
from .fielding import brought, camps
from .world import World

_MOST_PROSPECTS = 50


def would_be(profiles: Profiles, battle: Battle, units: Mapping[str, Sequence[Unit]]) -> Encounter | None:
    """A battle that is not open, between these units. None if it could not be fought as a game."""
    forces, sides = profiles.world.campaign.forces, camps(profiles.world, battle)
    if not len(set(sides.values())) == len({sides[name] for name in sides if units[name]}) == 2:
        return None
    parties = [profiles.party(forces[name], sides[name], units[name]) for name in battle.forces]
    title = " – ".join(battle.forces)
    return replace(
        profiles.encounter(battle, parties),
        key="|".join([*battle.forces, battle.place or ""]),
        title=with_aside(title, battle.place) if battle.place else title,
    )


def prospects(scene: CampaignScene) -> Iterator[Encounter]:
    return islice(_prospects(scene), _MOST_PROSPECTS) if scene.state.rules.battles.played_as else iter(())


def _prospects(scene: CampaignScene) -> Iterator[Encounter]:
    """The possible battles: against each enemy where it stands, with one's own units there and next door."""
    campaign, profiles = scene.state, Profiles(world := World(scene.state))
    for force in [each for each in campaign.active_forces() if each.player == scene.seat]:
        for enemy in [
            each for each in campaign.active_forces() if name_key(each.team) != name_key(force.team)
        ]:
            for name in dict.fromkeys(unit.place for unit in world.value_of(enemy, "units")):
                world.renew()
                battle = draft_battle(world, [force, enemy], place := campaign.places.get(name or ""))
                units = {
                    force.name: _within_reach(world, force, battle, place),
                    enemy.name: brought(world, enemy, battle),
                }
                if encounter := would_be(profiles, battle, units):
                    yield encounter


def _within_reach(world: World, force: Force, battle: Battle, place: Place | None) -> list[Unit]:
    """The force's units in this place or next to it. With no map, every place is next to it."""
    around = [place.name, *(place.borders or world.campaign.places)] if place else [None]
    stations = {unit.place for unit in world.value_of(force, "units")} | {battle.place}
    found = [brought(world, force, replace(battle, place=name)) for name in around if name in stations]
    return list({unit.id: unit for units in found for unit in units}.values())
