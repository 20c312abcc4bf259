"""S2: the referee's corrections during a battle: changing a ship's values, or removing it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from pydantic import Field

from vexil.kernel import Correction, Count, Event, Name, Order, Prose, Refusal, _, find

from ..events.lifecycle import ShipCorrected, ShipRemoved
from ..setup.models import CATEGORIES, Category
from ..state import Battery, BattleDesk, BattleScene, Ship
from ..wording import PHASES
from .ending import with_consequences


def corrections(scene: BattleScene) -> Iterator[Correction]:
    if scene.state.status != "fighting":
        return
    for name, ship in scene.state.ships.items():
        path = f"ships.{name}"
        yield Correction(
            f"{path}.shield", _("{ship}: shield", ship=name), ship.shield, Count, partial(_set_shield, ship)
        )
        yield Correction(
            f"{path}.hull", _("{ship}: hull", ship=name), ship.hull, Count, partial(_set_hull, ship)
        )
        for category in CATEGORIES if ship.flying else ():
            if most := sum(_capacity(each) for each in ship.batteries if each.line.category == category):
                yield Correction(
                    f"{path}.working.{category}",
                    _("{ship}: {weapons} working", ship=name, weapons=PHASES[category]),
                    ship.working(category),
                    Annotated[int, Field(ge=0, le=most)],
                    partial(_set_working, ship, category),
                )


def _capacity(battery: Battery) -> int:
    return battery.line.count if battery.stock is None else min(battery.line.count, battery.stock)


def _unchanged_correction(ship: Ship) -> ShipCorrected:
    return ShipCorrected(
        ship=ship.name,
        shield=ship.shield,
        hull=ship.hull,
        working=[battery.working for battery in ship.batteries],
        shorted=[battery.shorted for battery in ship.batteries],
    )


def _set_shield(ship: Ship, shield: int, _desk: BattleDesk) -> Iterator[Event]:
    yield _unchanged_correction(ship).model_copy(update={"shield": shield})


def _set_hull(ship: Ship, hull: int, desk: BattleDesk) -> Iterator[Event]:
    if hull == 0:
        desk.discard(ship.name)
    yield from with_consequences(desk, _unchanged_correction(ship).model_copy(update={"hull": hull}))


def _set_working(ship: Ship, category: Category, left: int, desk: BattleDesk) -> Iterator[Event]:
    """Sets how many weapons of a category work. Lines fill up as listed, and the rest count as shorted."""
    corrected = _unchanged_correction(ship)
    for place, battery in enumerate(ship.batteries):
        if battery.line.category == category:
            corrected.working[place] = min(_capacity(battery), left)
            corrected.shorted[place] = _capacity(battery) - corrected.working[place]
            left -= corrected.working[place]
    yield from with_consequences(desk, corrected)


class Remove(Order):
    do = "remove"
    rule = "S2"
    summary = _("The referee takes a ship out of the battle, with a reason. It pays no bounty or insurance.")
    ship: Name
    reason: Prose | None = None

    def check_legal(self, scene: BattleScene) -> None:
        find(scene.state.ships, self.ship, _("ship"), "ship")
        scene.require()

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        ship = find(desk.state.ships, self.ship, _("ship"), "ship")
        # The reason may come as the words said with the order, which a check cannot see.
        if not (reason := self.reason or desk.say):
            raise Refusal("S2", _("The referee must give a reason, which all players will read."), "reason")
        desk.touch("fleets", ship.name)
        desk.touch("orders", ship.name)
        desk.rely_on("round")
        # Whether the battle goes on depends on the ships that are left.
        desk.rely_on("fleets")
        desk.discard(ship.name)
        yield from with_consequences(desk, ShipRemoved(ship=ship.name, reason=reason))
