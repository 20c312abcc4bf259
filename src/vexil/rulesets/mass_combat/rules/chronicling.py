"""M3, M13: picks the facts for the chronicle, the summary told at nightfall and at the end."""

from __future__ import annotations

from collections.abc import Iterator

from ..events.chronicle import EXPLOITS, Chronicled, Exploit, Fall, Toll
from ..state import Battle, Character

MOST_EXPLOITS_A_CHARACTER = 2


def chronicle(battle: Battle) -> Chronicled:
    units = battle.units.values()
    tolls = [_toll(battle, army) for army in battle.armies]
    falls = [
        Fall(unit=unit.name, state=unit.state, when=unit.fell)
        for unit in units
        if unit.fell and not unit.on_field
    ]
    men = [sum(toll.men for toll in tolls), *(sum(count.men.values()) for count in battle.headcounts)]
    hours = [(count.when, men[place] - men[place + 1]) for place, count in enumerate(battle.headcounts)]
    worst = max(hours, key=lambda hour: hour[1], default=None)
    deadliest = max(units, key=lambda unit: unit.slain)
    return Chronicled(
        day=battle.day,
        hours=len(hours),
        ending=battle.ending,
        winner=battle.winner,
        tolls=(tolls[0], tolls[1]),
        first_fall=min(falls, key=lambda fall: fall.when, default=None),
        worst_hour=worst if worst and worst[1] > 0 and len(hours) > 1 else None,
        deadliest=(deadliest.name, deadliest.slain) if deadliest.slain else None,
        rallies=sum(unit.rallies for unit in units),
        exploits=[exploit for character in battle.characters.values() for exploit in _exploits(character)],
    )


def _toll(battle: Battle, army: str) -> Toll:
    units = [unit for unit in battle.units.values() if unit.army == army]
    return Toll(
        army=army,
        units=len(units),
        men=sum(unit.profile.men for unit in units),
        fallen=sum(unit.profile.men - unit.men for unit in units),
        fled=sum(unit.men for unit in units if unit.state == "fled"),
    )


def _exploits(character: Character) -> Iterator[Exploit]:
    """A character's best deeds, in the order that they happened. Fleeing is always among them."""
    deeds = character.deeds
    feats = [feat for feat in EXPLOITS if feat in deeds and feat != "flee"][:MOST_EXPLOITS_A_CHARACTER]
    feats = sorted(feats, key=lambda feat: deeds[feat].when) + ["flee"] * character.fled
    if not feats:
        yield Exploit(character=character.name, unit=character.unit, feat=None)
    for feat in feats:
        yield Exploit(
            character=character.name,
            unit=character.unit,
            feat=feat,
            enemy=deeds[feat].enemy,
            when=deeds[feat].when,
        )
