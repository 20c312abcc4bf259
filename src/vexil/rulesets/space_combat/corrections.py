"""The values that the referee may set right while the battle lasts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from pydantic import Field

from vexil.kernel import Correction, Count, Event, _

from .ending import check_end
from .events.course import ShipCorrected
from .setup import CATEGORIES, Category
from .state import Battery, BattleDesk, BattleScene, Ship
from .words import PHASES


def corrections(scene: BattleScene) -> Iterator[Correction]:
    if scene.state.status != "fighting":
        return
    for name, ship in scene.state.ships.items():
        path = f"ships.{name}"
        yield Correction(
            f"{path}.shield", _("{ship}: shield", ship=name), ship.shield, Count, partial(_shield, ship)
        )
        yield Correction(f"{path}.hull", _("{ship}: hull", ship=name), ship.hull, Count, partial(_hull, ship))
        for category in CATEGORIES if ship.flying else ():
            if most := sum(_capacity(each) for each in ship.batteries if each.line.category == category):
                yield Correction(
                    f"{path}.working.{category}",
                    _("{ship}: {weapons} working", ship=name, weapons=PHASES[category]),
                    ship.working(category),
                    Annotated[int, Field(ge=0, le=most)],
                    partial(_working, ship, category),
                )


def _capacity(battery: Battery) -> int:
    return battery.line.count if battery.stock is None else min(battery.line.count, battery.stock)


def _as_it_stands(ship: Ship) -> ShipCorrected:
    return ShipCorrected(
        ship=ship.name,
        shield=ship.shield,
        hull=ship.hull,
        working=[battery.working for battery in ship.batteries],
        shorted=[battery.shorted for battery in ship.batteries],
    )


def _shield(ship: Ship, shield: int, _desk: BattleDesk) -> Iterator[Event]:
    yield _as_it_stands(ship).model_copy(update={"shield": shield})


def _hull(ship: Ship, hull: int, desk: BattleDesk) -> Iterator[Event]:
    if hull == 0:
        desk.discard(ship.name)
    yield _as_it_stands(ship).model_copy(update={"hull": hull})
    # S15: the ship may have been the last whose player had not conceded.
    yield from check_end(desk, after_round=False)


def _working(ship: Ship, category: Category, left: int, _desk: BattleDesk) -> Iterator[Event]:
    """The lines fill up as listed, and what stays empty counts as shorted."""
    corrected = _as_it_stands(ship)
    for place, battery in enumerate(ship.batteries):
        if battery.line.category == category:
            corrected.working[place] = min(_capacity(battery), left)
            corrected.shorted[place] = _capacity(battery) - corrected.working[place]
            left -= corrected.working[place]
    yield corrected
