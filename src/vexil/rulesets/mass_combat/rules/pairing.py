"""M5, M6: pairing each unit with an enemy, and sending spare ones in support. Together, the "lines"."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from heapq import heapify, heapreplace

from vexil.kernel import Event, Name, Order, Refusal, _, find

from ..events.combat import Engaged, Supported
from ..state import Battle, BattleDesk, BattleScene, Unit
from .day import require_phase


def free_units(battle: Battle, army: str | None = None) -> list[Unit]:
    return [unit for unit in battle.on_field(army) if battle.is_free(unit)]


def picking_order(battle: Battle) -> list[Unit]:
    """M5: the units that may pick an enemy, by initiative, then power, then as listed."""
    pickers = [unit for unit in free_units(battle) if unit.standing]
    return sorted(pickers, key=lambda unit: (-(battle.initiative(unit) or 0), -unit.power))


def picker(battle: Battle) -> Unit | None:
    """M5: the unit whose turn it is to choose an enemy. None unless pairs are being formed."""
    if battle.status != "fighting" or battle.hour.phase != "lines":
        return None
    if len({unit.army for unit in free_units(battle)}) < len(battle.armies):
        return None
    return next(iter(picking_order(battle)), None)


def require_lines(battle: Battle) -> None:
    """M3, M5: refuses an order unless the pairs are formed and the fight is still to come."""
    require_phase(battle, "lines")
    if unit := picker(battle):
        raise Refusal("M5", _("The pairing is not over: the pick is with {unit}.", unit=unit.name))


def supporters(battle: Battle) -> Counter[str]:
    """M6: how many support each unit. One that has routed since gives none."""
    return Counter(ally for name, ally in battle.hour.supports.items() if battle.units[name].standing)


class Engage(Order):
    do = "engage"
    rule = "M5"
    summary = _("The free unit with the highest initiative picks a free enemy.")
    unit: Name
    target: Name

    def check_legal(self, scene: BattleScene) -> None:
        battle = scene.state
        unit = find(battle.units, self.unit, _("unit"), "unit")
        scene.require(battle.player_of(unit))
        target = find(battle.units, self.target, _("unit"), "target")
        require_phase(battle, "lines")
        due = picker(battle)
        if due is None:
            raise Refusal("M5", _("The pairing is over: no unit can pick."), "unit")
        if due is not unit:
            raise Refusal(
                "M5", _("The pick is with {picker}, not {unit}.", picker=due.name, unit=unit.name), "unit"
            )
        if target.army == unit.army or not battle.is_free(target):
            raise Refusal("M5", _("“{unit}” is not a free enemy unit.", unit=target.name), "target")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        unit, target = (find(desk.state.units, name, _("unit")) for name in (self.unit, self.target))
        desk.touch("lines")
        yield Engaged(pairs=[(unit.name, target.name)])


class Support(Order):
    do = "support"
    rule = "M6"
    summary = _("A spare unit supports an engaged friend for the hour.")
    unit: Name
    ally: Name

    def check_legal(self, scene: BattleScene) -> None:
        battle = scene.state
        unit = find(battle.units, self.unit, _("unit"), "unit")
        scene.require(battle.player_of(unit))
        ally = find(battle.units, self.ally, _("unit"), "ally")
        require_lines(battle)
        if not battle.is_free(unit):
            raise Refusal("M6", _("“{unit}” is not a spare unit.", unit=unit.name), "unit")
        if not unit.standing:
            raise Refusal("M6", _("A routed unit gives no support."), "unit")
        if ally.army != unit.army or not ally.on_field or ally.name not in battle.hour.opponents:
            raise Refusal("M6", _("“{unit}” is not an engaged friend.", unit=ally.name), "ally")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        unit, ally = (find(desk.state.units, name, _("unit")) for name in (self.unit, self.ally))
        desk.touch("lines")
        yield Supported(supports={unit.name: ally.name})


class AutoEngage(Order):
    do = "auto_engage"
    rule = "M5"
    summary = _("The referee has the remaining picks made, and the spare units sent in support.")

    def check_legal(self, scene: BattleScene) -> None:
        scene.require()
        require_phase(scene.state, "lines")

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        yield from auto_engage(desk)


def auto_engage(desk: BattleDesk) -> Iterator[Event]:
    desk.touch("lines")
    if pairs := list(_auto_pairs(desk.state)):
        yield Engaged(pairs=pairs)
    if supports := dict(_auto_supports(desk.state)):
        yield Supported(supports=supports)


class _UnitsByPower:
    """Units sorted by power, so that a pick need not look at every one."""

    def __init__(self, units: list[Unit]) -> None:
        self._keys = {unit.name: (unit.power, place, unit.name) for place, unit in enumerate(units)}
        self._sorted = sorted(self._keys.values())

    def discard(self, name: str) -> None:
        if name in self._keys:
            del self._sorted[bisect_left(self._sorted, self._keys.pop(name))]

    def nearest(self, power: int) -> str | None:
        """The name of the unit whose power is nearest to this. Of equals, it is the first listed."""
        above = bisect_left(self._sorted, (power,))
        rivals = self._sorted[above : above + 1]
        if above:
            rivals.append(self._sorted[bisect_left(self._sorted, self._sorted[above - 1][:1])])
        return min(rivals, key=lambda key: (abs(key[0] - power), key[1]))[2] if rivals else None


def _auto_pairs(battle: Battle) -> Iterator[tuple[str, str]]:
    """M5 (house): each picker takes an unrouted enemy if it can, and the nearest in power."""
    ranks = {
        army: [
            _UnitsByPower([unit for unit in free_units(battle, army) if unit.standing == standing])
            for standing in (True, False)
        ]
        for army in battle.armies
    }
    picked = set()
    for unit in picking_order(battle):
        enemies = ranks[battle.other(unit.army)]
        if unit.name in picked or not (
            target := enemies[0].nearest(unit.power) or enemies[1].nearest(unit.power)
        ):
            continue
        picked.add(target)
        for rank in (*enemies, *ranks[unit.army]):
            rank.discard(target)
            rank.discard(unit.name)
        yield unit.name, target


def _auto_supports(battle: Battle) -> Iterator[tuple[str, str]]:
    """M5 (house): each spare unit joins the friend with the fewest supporters, then the lowest power."""
    counts = supporters(battle)
    for army in battle.armies:
        standing = [unit for unit in battle.on_field(army) if unit.standing]
        friends = [
            (counts[unit.name], unit.power, place, unit.name)
            for place, unit in enumerate(standing)
            if unit.name in battle.hour.opponents
        ]
        heapify(friends)
        for unit in filter(battle.is_free, standing if friends else ()):
            count, power, place, ally = friends[0]
            heapreplace(friends, (count + 1, power, place, ally))
            yield unit.name, ally
