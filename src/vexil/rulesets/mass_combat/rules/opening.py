"""M1, M2, M11: the armies and the characters take the field."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Phrase, Refusal, _, find

from ..events.lifecycle import Company, Enlisted, Mustered
from ..setup.models import Muster
from ..state import BattleDesk


def open_battle(muster: Muster, desk: BattleDesk) -> Iterator[Event]:
    # Not left to the model, so that a draft can wait for an invited player to bring the other.
    if len(muster.armies) != 2:
        raise Refusal("M13", _("A battle needs two armies."), "armies")
    armies: set[str] = set()
    units: set[str] = set()
    for place, army in enumerate(muster.armies):
        _require_new_name(
            armies, army.name, "M13", _("Both armies are called “{name}”.", name=army.name), "armies", place
        )
        for line, unit in enumerate(army.units):
            taken = _(
                "Two units are called “{name}”. Each needs its own name, across both armies.", name=unit.name
            )
            _require_new_name(units, unit.name, "M1", taken, "armies", place, "units", line)
        companies = [
            Company(profile=unit, power_a_man=unit.power_a_man, morale=unit.morale or unit.experience)
            for unit in army.units
        ]
        yield Mustered(army=army.name, player=army.player, strategy=army.strategy, units=companies)

    heroes: set[str] = set()
    for place, hero in enumerate(muster.characters):
        _require_new_name(
            heroes,
            hero.name,
            "M11",
            _("Two characters are called “{name}”.", name=hero.name),
            "characters",
            place,
        )
        company = find(desk.state.units, hero.unit, _("unit"), "characters", place, "unit")
        if hero.leads and company.led_by:
            text = _("{character} already leads {unit}.", character=company.led_by, unit=company.name)
            raise Refusal("M2", text, "characters", place, "leads")
        yield Enlisted(
            character=hero.name, player=hero.player, unit=company.name, leads=hero.leads, command=hero.command
        )


def _require_new_name(names: set[str], name: str, rule: str, complaint: Phrase, *place: str | int) -> None:
    if name.casefold() in names:
        raise Refusal(rule, complaint, *place, "name")
    names.add(name.casefold())
