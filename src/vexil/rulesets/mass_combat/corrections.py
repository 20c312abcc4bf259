"""The values that the referee may set right while the battle lasts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Annotated, Any, Literal

from pydantic import Field

from vexil.kernel import Correction, Event, Labels, _

from .events.course import UnitCorrected
from .state import BattleDesk, BattleScene, Condition, Unit
from .words import CONDITIONS

# A unit is destroyed by correcting its men to 0.
_Living = Annotated[Literal["steady", "disorganised", "routed", "fled"], Labels({**CONDITIONS})]


def corrections(scene: BattleScene) -> Iterator[Correction]:
    if scene.state.status == "ended":
        return
    for name, unit in scene.state.units.items():
        path = f"units.{name}"
        yield Correction(
            f"{path}.men",
            _("{unit}: men", unit=name),
            unit.men,
            _up_to(unit.profile.men),
            partial(_men, unit),
        )
        if unit.men:
            yield Correction(
                f"{path}.state", _("{unit}: state", unit=name), unit.state, _Living, partial(_state, unit)
            )


@lru_cache(maxsize=256)
def _up_to(most: int) -> Any:
    return Annotated[int, Field(ge=0, le=most)]


def _men(unit: Unit, men: int, _desk: BattleDesk) -> Iterator[Event]:
    state: Condition = "destroyed" if men == 0 else "steady" if unit.state == "destroyed" else unit.state
    yield UnitCorrected(unit=unit.name, men=men, tested_at=max(unit.tested_at, men), state=state)


def _state(unit: Unit, state: Condition, _desk: BattleDesk) -> Iterator[Event]:
    yield UnitCorrected(unit=unit.name, men=unit.men, tested_at=unit.tested_at, state=state)
