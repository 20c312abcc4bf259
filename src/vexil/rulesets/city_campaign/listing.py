"""C8, house: an army's units come from its army list, and a newer list keeps their records."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count

from pydantic import Field

from vexil.kernel import Event, Name, Order, Prompt, Refusal, Rows, _, record, spelling

from .checks import find_army
from .events.lists import ListEntered, ListLine
from .setup import MOST_UNITS, Listed
from .state import Army, CampaignDesk, Unit


def list_prompt(army: Army) -> Prompt:
    return Prompt(
        "roster",
        _("Load the army list of {army}", army=army.name),
        {"army": army.name},
        [Rows("units", _("Units"), record("", _("Unit"), Listed), 1, MOST_UNITS)],
        help=_("Units that remain keep their records. Those that the list lacks are withdrawn."),
        verb=_("Enter this list"),
        loose=True,
    )


def _stem(name: str) -> str:
    """Less the number that tells two like units apart."""
    return re.sub(r" \d+$", "", name)


def _unused(name: str, taken: list[str]) -> str:
    used = {each.casefold() for each in taken}
    numbered = (f"{name[:110]} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each.casefold() not in used)


def _recognise(army: Army, units: Sequence[Listed]) -> list[Unit | None]:
    """By the builder's id, which follows a unit that is renamed or has a twin; failing that, by name."""
    by_ref = {unit.ref: unit for unit in army.units.values() if unit.ref}
    known = [by_ref.pop(unit.ref or "", None) for unit in units]
    free = {name: unit for name, unit in army.units.items() if all(unit is not each for each in known)}
    return [
        old or free.pop(spelling(new.name, free) or "", None) for old, new in zip(known, units, strict=True)
    ]


def _lines(units: Sequence[Listed], known: Sequence[Unit | None], shelved: list[str]) -> Iterator[ListLine]:
    same = [
        old.name if old and _stem(old.name).casefold() == _stem(new.name).casefold() else None
        for old, new in zip(known, units, strict=True)
    ]
    taken = [*shelved, *filter(None, same)]
    for new, old, name in zip(units, known, same, strict=True):
        if name is None:
            name = _unused(_stem(new.name) if spelling(new.name, taken) else new.name, taken)
            taken.append(name)
        yield ListLine(
            name=name,
            was=old and old.name,
            points=new.points,
            models=new.models,
            ref=new.ref or (old and old.ref),
            lost=bool(old and old.lost),
        )


class EnterList(Order):
    do = "roster"
    rule = "C8"
    summary = _(
        "An army enters its list. Units that remain keep their records, and the others are withdrawn."
    )
    army: Name
    units: list[Listed] = Field(min_length=1, max_length=MOST_UNITS)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find_army(desk.state, self.army, "army")
        desk.require(army.player)
        if army is desk.state.colonists:
            raise Refusal("C8", _("No record is kept of the colonists' units."), "army")
        if army.retired:
            raise Refusal("C8", _("{army} has already left the campaign.", army=army.name), "army")
        for n, unit in enumerate(self.units):
            if unit.name.casefold() in (each.name.casefold() for each in self.units[:n]):
                raise Refusal("C8", _("The unit {unit} is listed twice.", unit=unit.name), "units", n, "name")
        known = _recognise(army, self.units)
        absent = [unit for unit in army.units.values() if all(unit is not each for each in known)]
        # A record outlives its unit's place in the list, and waits for its return.
        shelved = [
            unit.name
            for unit in absent
            if unit.record or unit.battles or unit.experience or unit.lost or unit.sector
        ]
        if len(shelved) + len(self.units) > MOST_UNITS:
            raise Refusal(
                "C8", _("An army keeps a record of at most {most} units.", most=MOST_UNITS), "units"
            )
        desk.touch("unit", army.name)
        for sector in {unit.sector: None for unit in army.units.values()}:
            if sector:
                desk.touch("sector", sector, "units", army.name)
        yield ListEntered(
            army=army.name,
            units=list(_lines(self.units, known, shelved)),
            shelved=shelved,
            withdrawn=[unit.name for unit in absent if not (unit.withdrawn or unit.lost)],
        )
