"""The values that the referee may set right while the campaign runs, within C3, C4, C9 and C11."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import Correction, Count, Event, Name, Refusal, _

from ..events.ground import ArsenalSet, WorksSet
from ..events.units import UnitSet
from ..setup.factions import COLONISTS
from ..setup.models import MOST_ARMIES
from ..state import Army, CampaignDesk, CampaignScene, Sector, Unit
from .consequences import check_hostile, end_campaign, morale_changed, set_pins
from .lookup import find_army
from .turns import begin_turn

_Pins = Annotated[list[Name], Field(max_length=MOST_ARMIES)]


def corrections(scene: CampaignScene) -> Iterator[Correction]:
    campaign = scene.state
    if campaign.ending:
        return
    yield Correction("turn", _("Whose turn it is"), campaign.turn, Name, _turn)
    if campaign.city.blast:
        label = _("{sector} has been blown up", sector=campaign.sectors[campaign.city.blast.sector].name)
        yield Correction("detonated", label, campaign.detonated, bool, _arsenal)
    if campaign.city.morale:
        yield Correction("shaken", _("The morale penalty applies"), campaign.shaken, bool, _morale)
    for sector in campaign.sectors.values():
        path, name = f"sectors.{sector.id}", sector.name
        holder, pins = _("{sector}: holder", sector=name), _("{sector}: all pins, holder first", sector=name)
        if campaign.is_palace(sector):
            holder, pins = (
                _("{value} (an attacker left alone there ends the campaign)", value=each)
                for each in (holder, pins)
            )
        yield Correction(f"{path}.holder", holder, sector.holder, Name | None, partial(_holder, sector))
        yield Correction(f"{path}.pins", pins, list(sector.pins), _Pins, partial(_pins, sector))
        works = _("{sector}: works", sector=name)
        yield Correction(f"{path}.works", works, sector.works, Count, partial(_works, sector))
    for army in campaign.armies.values():
        for unit in army.units.values():
            slots = {"army": army.name, "unit": unit.name}
            for key, label, kind in (
                ("experience", _("{unit} of {army}: experience", **slots), Count),
                ("battles", _("{unit} of {army}: battles", **slots), Count),
                ("lost", _("{unit} of {army}: lost", **slots), bool),
            ):
                path = f"armies.{army.name}.units.{unit.name}.{key}"
                yield Correction(path, label, getattr(unit, key), kind, partial(_unit, army, unit, key))


def _present(desk: CampaignDesk, typed: str) -> str:
    army = find_army(desk.state, typed, "value")
    if army.retired:
        raise Refusal("correct", _("{army} has already left the campaign.", army=army.name), "value")
    return army.name


def _turn(typed: str, desk: CampaignDesk) -> Iterator[Event]:
    desk.touch()
    if (army := _present(desk, typed)) == COLONISTS:
        raise Refusal("C9", _("Colonists take no turn."), "value")
    yield begin_turn(desk, army, desk.state.round)


def _arsenal(detonated: bool, _desk: CampaignDesk) -> Iterator[Event]:
    yield ArsenalSet(detonated=detonated)


def _morale(shaken: bool, desk: CampaignDesk) -> Iterator[Event]:
    yield morale_changed(desk.state, shaken)


def _holder(sector: Sector, typed: str | None, desk: CampaignDesk) -> Iterator[Event]:
    """Corrects a sector's holder.

    Attackers who are the new holder's enemies stay; with no holder, none do.
    """
    pins = []
    if typed:
        holder = _present(desk, typed)
        pins = [holder, *(pin for pin in sector.pins[1:] if not desk.state.are_allies(pin, holder))]
    return _pins(sector, pins, desk)


def _pins(sector: Sector, typed: list[str], desk: CampaignDesk) -> Iterator[Event]:
    """Corrects a sector's pins.

    Its works stay while anybody holds it, since they have their own correction.
    """
    desk.touch()
    pins = [_present(desk, name) for name in typed]
    with Refusal.within("value"):
        check_hostile(desk.state, sector, pins)
    if pins != sector.pins:
        held_by = sector.holder
        reinforcement = sector.reinforcement if len(pins) > 1 and pins[0] == COLONISTS else None
        yield from set_pins(
            desk, sector, pins, reinforcement=reinforcement, works=sector.works if pins else None
        )
        gate = desk.state.city.gate
        alone = desk.state.army(sector.controller) if sector.controller else None
        if (
            gate
            and gate.sector == sector.id
            and alone
            and alone.name not in (COLONISTS, held_by)
            and alone.is_of(gate.side)
        ):
            yield end_campaign(desk, "unopposed")


def _works(sector: Sector, works: int, _desk: CampaignDesk) -> Iterator[Event]:
    yield WorksSet(sector=sector.id, works=works)


def _unit(army: Army, unit: Unit, key: str, value: Any, _desk: CampaignDesk) -> Iterator[Event]:
    values: dict[str, Any] = {
        "battles": unit.battles,
        "experience": unit.experience,
        "lost": unit.lost,
        key: value,
    }
    yield UnitSet(army=army.name, unit=unit.name, sector=None if values["lost"] else unit.sector, **values)
