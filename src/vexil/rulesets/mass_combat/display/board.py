"""What the board and the tables' sheet draw."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from vexil.kernel import Grid, Invalid, Phrase, Sheet, _

from .. import wording
from ..rules.chronicling import chronicle
from ..rules.pairing import picker
from ..rules.playing import waiting_for, waits_for_characters
from ..setup import tables
from ..setup.feats import FEATS
from ..setup.pasting import read_losses, totals_run_down
from ..state import Battle, BattleScene, Hour, Unit
from .chart import chart

# More rows than this are drawn one line each, so that 25 fit a laptop's screen.
MOST_ROOMY_ROWS = 9
_EXAMPLE = tables.LossTable(die=10, totals=[6, 11], gaps=[-99, 100], men=[[0, 2, 5], [1, 5, 10], [3, 10, 20]])
_RALLY_EXAMPLE = tables.RallyTable(routed={"militia": None, "normal": 10, "veteran": 8, "elite": 6})


@dataclass(frozen=True)
class Front:
    """One side of a pair: a unit, and the friends that support it."""

    unit: Unit
    supporters: list[Unit]


def _clashes(battle: Battle, hour: Hour) -> list[list[Front]]:
    """The hour's pairs of fighting units, each with the first army's unit first."""
    behind: dict[str, list[Unit]] = {}
    for name, ally in hour.supports.items():
        behind.setdefault(ally, []).append(battle.units[name])
    first = next(iter(battle.armies))
    return [
        sorted(
            (Front(battle.units[name], behind.get(name, [])) for name in pair),
            key=lambda front: front.unit.army != first,
        )
        for pair in hour.pairs
    ]


def _next_step(battle: Battle) -> Phrase | None:
    """What the battle waits for, as told to a seat that has nothing to do."""
    if battle.status == "ended":
        return None
    if battle.status == "night":
        return _("Night has fallen. The game master starts the next day.")
    if due := picker(battle):
        return _("The pick is with {unit}, of {army}.", unit=due.name, army=due.army)
    if waits_for_characters(battle):
        return _("The hour waits for {things}.", things=waiting_for(battle))
    return _("The game master has the next move.")


def board(scene: BattleScene) -> dict[str, Any]:
    battle = scene.state
    hour, due = battle.last_hour or battle.hour, picker(battle)
    others = [
        unit
        for unit in battle.units.values()
        if unit.name not in hour.opponents and unit.name not in hour.supports
    ]
    if due:
        others.sort(key=lambda unit: (not unit.standing, -(battle.initiative(unit) or 0), -unit.power))
    free = [[unit for unit in others if unit.army == army and unit.on_field] for army in battle.armies]
    companions: dict[str, list[str]] = {}
    for character in battle.characters.values():
        if not character.fled:
            companions.setdefault(character.unit, []).append(character.name)
    return {
        "battle": battle,
        "hour": hour,
        "picker": due,
        "clashes": _clashes(battle, hour),
        "free": free,
        "gone": [
            [unit for unit in others if unit.army == army and not unit.on_field] for army in battle.armies
        ],
        "crowded": len(hour.pairs) + max(map(len, free)) > MOST_ROOMY_ROWS,
        "men": battle.men(),
        "mustered": battle.mustered(),
        "companions": companions,
        "waiting": waiting_for(battle)
        if battle.status == "fighting" and waits_for_characters(battle)
        else [],
        "next_step": _next_step(battle),
        "chart": chart(battle, scene.options.day_hours),
        "chronicle": [] if battle.status == "fighting" else list(chronicle(battle).paragraphs()),
        "feats": FEATS,
        "words": wording,
    }


def _tables(scene: BattleScene, _about: str) -> dict[str, Any]:
    options = scene.options
    losses = options.loss_table
    return {
        "grids": {
            "loss_table": losses.grid() if losses else tables.house_grid(),
            "morale_table": options.morale_table.grid(),
            "rally_table": options.rally_table.grid(),
        },
        "loss_preview": _loss_preview,
        "how_to_turn": _how_to_turn,
        "example": _EXAMPLE.grid(),
        "rally_example": _RALLY_EXAMPLE.grid(),
        "house": options.house_tables,
    }


def _loss_preview(pasted: object) -> tuple[Grid, Phrase] | None:
    """A pasted loss table as it would be used, and how it was read. The form itself reports a faulty one."""
    if not isinstance(pasted, str):
        return None
    try:
        table = tables.LossTable.model_validate(read_losses(pasted))
    except (Invalid, ValidationError):
        return None
    return table.grid(), _how_to_turn(table.die, down=totals_run_down(pasted))


def _how_to_turn(die: int, *, down: bool = True) -> Phrase:
    if down:
        return _(
            "Read with the totals running down. If yours run across, write “gap \\ d{die}” in the corner.",
            die=str(die),
        )
    return _(
        "Read with the totals running across, and shown here turned. If yours run down, write "
        "“d{die} \\ gap” in the corner.",
        die=str(die),
    )


SHEETS = [Sheet("tables", _("Tables"), _tables)]
