"""M3, M4, M13: the sequence of a turn, the night and the end."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Order, Refusal, _, find

from ..events.combat import General, InitiativeRolled
from ..events.lifecycle import Dawned, Ended, HourEnded, NightFell, UnitFled
from ..state import Army, Battle, BattleDesk, BattleScene, Phase
from .chronicling import chronicle

_OUT_OF_SEQUENCE = {
    "opening": _("Not now: this hour's initiative has yet to be rolled."),
    "lines": _("Not now: the initiative is rolled, and this hour's fight is still to come."),
    "rallies": _("Not now: this hour's fight is over, and only rallies remain."),
}


def require_phase(battle: Battle, *phases: Phase) -> None:
    """M3: refuses an order at night, or outside these phases of the hour."""
    if battle.status == "night":
        raise Refusal("M3", _("Not now: night has parted the armies until the next day."))
    if battle.hour.phase not in phases:
        raise Refusal("M3", _OUT_OF_SEQUENCE[battle.hour.phase])


class Initiative(Order):
    do = "initiative"
    rule = "M4"
    summary = _("The referee opens the hour: each general rolls for initiative.")
    rolls = True

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()
        require_phase(scene.state, "opening")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        yield roll_initiative(desk)


def roll_initiative(desk: BattleDesk) -> Event:
    """M4: rolls d10 + Strategy for each general. A small army gets a bonus, a large one a penalty."""
    battle, generals = desk.state, []
    desk.touch("lines")
    for army in battle.armies.values():
        modifiers = {"strategy": army.strategy} if army.strategy else {}
        units = len(battle.on_field(army.name))
        if units < 5:
            modifiers["few-units"] = 2
        elif units > 20:
            modifiers["very-many-units"] = -5
        elif units > 10:
            modifiers["many-units"] = -2
        roll = desk.roll(_("the initiative of {army}", army=army.name), sides=10)
        total = roll.total + sum(modifiers.values())
        generals.append(General(army=army.name, roll=roll, modifiers=modifiers, total=total))
    return InitiativeRolled(day=battle.day, turn=battle.turn, generals=generals)


class EndTurn(Order):
    do = "end_turn"
    rule = "M3"
    summary = _("The referee ends the hour, after the fight and any rallies.")

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()
        require_phase(scene.state, "rallies")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        yield from end_turn(desk)


def end_turn(desk: BattleDesk, *, alone: bool = True) -> Iterator[Event]:
    """Ends the hour.

    M10: units routed too long have fled. M13: an army with none standing loses. M3: night may fall.
    """
    battle = desk.state
    desk.touch()
    nightfall = battle.turn >= desk.options.day_hours
    for unit in battle.on_field():
        if unit.fell and (nightfall or unit.fell <= (battle.day, battle.turn - desk.options.rout_hours)):
            yield UnitFled(unit=unit.name, men=unit.men)
    standing = battle.standing_armies()
    decided = len(standing) < len(battle.armies)
    goes_on = not (decided or nightfall)
    yield HourEnded(day=battle.day, turn=battle.turn, men=battle.men(), goes_on=goes_on, alone=alone)
    if decided:
        yield Ended(ending="broken", winner=next(iter(standing), None))
    elif nightfall:
        yield NightFell()
    if not goes_on:
        yield chronicle(battle)


class NextDay(Order):
    do = "next_day"
    rule = "M3"
    summary = _("The referee starts the next day, once night has fallen.")

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()
        if scene.state.status != "night":
            raise Refusal("M3", _("Not now: night has not fallen."))

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        yield dawn(desk)


def dawn(desk: BattleDesk) -> Event:
    battle = desk.state
    shaken = [unit.name for unit in battle.units.values() if unit.state == "disorganised"]
    return Dawned(day=battle.day + 1, steadied=shaken if desk.options.night_steadies else [])


class Concede(Order):
    do = "concede"
    rule = "M13"
    summary = _("An army gives up the battle.")
    army: Name | None = None

    def _army(self, scene: BattleScene) -> Army:
        return find(scene.state.armies, self.army, _("army"), "army") if self.army else _own_army(scene)

    def check_legal(self, scene: BattleScene) -> None:
        scene.require(self._army(scene).player)

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        yield Ended(ending="conceded", winner=desk.state.other(self._army(desk).name))
        yield chronicle(desk.state)


def _own_army(scene: BattleScene) -> Army:
    armies = scene.state.armies.values()
    if not scene.by_referee:
        scene.require(*(army.player for army in armies))
    own = [army for army in armies if army.player == (None if scene.by_referee else scene.seat)]
    if len(own) != 1:
        raise Refusal("M13", _("Say which army concedes."), "army")
    return own[0]
