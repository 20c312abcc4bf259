"""M9, M10, M13: the values that the referee may correct, and what follows from a correction."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Annotated, Any, Literal

from pydantic import Field

from vexil.kernel import Correction, Event, Labels, _

from ..events.combat import Destroyed
from ..events.corrections import Disengaged, Reopened, UnitCorrected
from ..events.lifecycle import Ended, UnitFled
from ..state import Battle, BattleDesk, BattleScene, Condition, Unit
from ..wording import CONDITIONS
from .chronicling import chronicle

# A unit is destroyed by correcting its men to 0.
_NotDestroyed = Annotated[Literal["steady", "disorganised", "routed", "fled"], Labels({**CONDITIONS})]


def corrections(scene: BattleScene) -> Iterator[Correction]:
    if scene.state.status == "ended" and not scene.state.status_before_correction:
        return
    for name, unit in scene.state.units.items():
        path = f"units.{name}"
        yield Correction(
            f"{path}.men",
            _("{unit}: men", unit=name),
            unit.men,
            _up_to(unit.profile.men),
            partial(_set_men, unit),
        )
        if unit.men:
            yield Correction(
                f"{path}.state",
                _("{unit}: state", unit=name),
                unit.state,
                _NotDestroyed,
                partial(_set_state, unit),
            )


@lru_cache(maxsize=256)
def _up_to(most: int) -> Any:
    return Annotated[int, Field(ge=0, le=most)]


def _set_men(unit: Unit, men: int, desk: BattleDesk) -> Iterator[Event]:
    state: Condition = "destroyed" if men == 0 else "steady" if unit.state == "destroyed" else unit.state
    return _correct(desk, unit, men, state)


def _set_state(unit: Unit, state: Condition, desk: BattleDesk) -> Iterator[Event]:
    return _correct(desk, unit, unit.men, state)


def _correct(desk: BattleDesk, unit: Unit, men: int, state: Condition) -> Iterator[Event]:
    battle, was = desk.state, unit.state
    stands = state in ("steady", "disorganised")
    friends = [each for each in battle.on_field(unit.army) if each is not unit]
    last_to_fall = unit.standing and not stands and not any(each.standing for each in friends)
    may_recover = battle.hour.phase != "opening" and (state == "routed" or bool(friends))
    yield UnitCorrected(
        unit=unit.name,
        men=men,
        tested_at=max(unit.tested_at, men),
        state=state,
        owes_morale_test=stands and men < unit.men and 2 * men <= unit.tested_at,
        army_at_risk=unit.army if last_to_fall and may_recover and not battle.ending else None,
    )
    if state == "destroyed" and was != "destroyed":
        yield Destroyed(unit=unit.name)
    if state == "routed" and "night" in (battle.status, battle.status_before_correction):
        # M10: no routed unit stays past nightfall.
        yield UnitFled(unit=unit.name, men=men)
    if not unit.on_field and battle.hour.phase == "lines":
        yield from _disengage(battle, unit)
    yield from _end_or_reopen(battle)


def _disengage(battle: Battle, unit: Unit) -> Iterator[Event]:
    """M5, M6: undoes the pair and the support of a unit that has left the field."""
    hour = battle.hour
    if enemy := hour.opponents.get(unit.name):
        behind = [name for name, ally in hour.supports.items() if ally in (unit.name, enemy)]
        yield Disengaged(unit=unit.name, freed=[enemy, *behind])
    elif unit.name in hour.supports:
        yield Disengaged(unit=unit.name, freed=[])


def _end_or_reopen(battle: Battle) -> Iterator[Event]:
    """M13: ends the battle, or reopens it, as a correction requires.

    Between hours, an army with no unit standing has lost. Within one, a routed unit may yet rally.
    """
    standing = battle.standing_armies()
    beaten = [army for army in battle.armies if army not in standing]
    if beaten and (battle.hour.phase == "opening" or not any(map(battle.on_field, beaten))):
        winner = next(iter(standing), None)
        if not battle.ending or winner != battle.winner:
            yield Ended(ending="broken", winner=winner, by_correction=True)
            yield chronicle(battle)
    elif battle.ending:
        yield Reopened()
