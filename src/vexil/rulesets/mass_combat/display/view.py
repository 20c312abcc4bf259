"""What a seat sees: the public view and the headline. Nothing in this game is secret."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from vexil.kernel import Status, _

from ..rules.pairing import picker
from ..state import Battle, BattleScene, Character, Unit
from ..wording import hour_name, verdict


def seats(battle: Battle) -> Iterable[str]:
    return battle.players


def status(scene: BattleScene) -> Status:
    battle = scene.state
    if battle.ending:
        return Status(verdict(battle.ending, battle.winner), over=True)
    if battle.status == "night":
        return Status(_("Night after day {day}", day=battle.day))
    return Status(hour_name(battle.when))


def view(scene: BattleScene) -> dict[str, Any]:
    battle = scene.state
    due, men = picker(battle), battle.men()
    return {
        "day": battle.day,
        "turn": battle.turn,
        "status": battle.status,
        "phase": battle.hour.phase if battle.status == "fighting" else None,
        "winner": battle.winner,
        "picker": due.name if due else None,
        "armies": {
            name: {"player": army.player, "men": men[name], "initiative": battle.hour.initiative.get(name)}
            for name, army in battle.armies.items()
        },
        "units": {name: _unit(battle, unit) for name, unit in battle.units.items()},
        "characters": {name: _character(battle, each) for name, each in battle.characters.items()},
    }


def _unit(battle: Battle, unit: Unit) -> dict[str, Any]:
    return {
        "army": unit.army,
        "men": unit.men,
        "power": unit.power,
        "initiative": battle.initiative(unit),
        "state": unit.state,
        "morale": unit.morale,
        "leader": unit.leader.name if unit.leader else None,
        "opponent": battle.hour.opponents.get(unit.name),
        "supports": battle.hour.supports.get(unit.name),
    }


def _character(battle: Battle, character: Character) -> dict[str, Any]:
    part = character.part
    return {
        "player": character.player,
        "unit": character.unit,
        "leads": battle.leads(character),
        "on_field": battle.is_present(character),
        "attitude": part.attitude,
        "tactics": part.tactics,
        "trials": [asdict(trial) for trial in part.trials],
    }
