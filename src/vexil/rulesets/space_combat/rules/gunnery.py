"""S5, S6, S8, S10, S11: what a shot needs, and what its hit does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from vexil.kernel import Event, name_key, spelling

from ..events.combat import Destroyed, HullHit, IonStruck, ShieldDrained, ShieldHeld, Short
from ..setup.models import CATEGORIES, Category, Profile, WeaponLine
from ..setup.options import BattleOptions
from ..state import Ship


@dataclass(frozen=True)
class Hit:
    force: int
    ion: bool
    meets_shield: bool
    # For an ion hit, the weapons that it goes against, if the target has any.
    against: Category | None


def table_cell(shooter: Profile, target: Profile, options: BattleOptions) -> int | None:
    return options.to_hit.get(shooter.agility, {}).get(target.agility)


def to_hit(shooter: Profile, target: Profile, options: BattleOptions) -> int:
    """S5: the lowest die face with which a weapon hits."""
    return table_cell(shooter, target, options) or min(max(4 + target.agility - shooter.agility, 2), 6)


def effectiveness(line: WeaponLine, target: Profile) -> float:
    """S6: the weapon's factor against the target's type, or 1.

    If several entries spell that type, the closest spelling counts, and of equally close ones the last.
    """
    alike = [kind for kind in line.versus if name_key(kind) == name_key(target.type)]
    return line.versus[spelling(target.type, alike) or alike[-1]] if alike else 1


def hit_force(line: WeaponLine, target: Profile) -> int:
    """S6: the force of one hit on this target, rounded down.

    It uses the factor as it was written, since 100 × 0.29 falls short of 29 in floats.
    """
    return int(line.force * Fraction(str(effectiveness(line, target)))) if line.versus else line.force


def meets_shield(line: WeaponLine, target: Profile) -> bool:
    """S3, S9: whether the target's shield stops this weapon.

    Missiles pass, unless either profile says not.
    """
    return line.category != "missile" or line.shielded or target.shield_stops_missiles


def ion_category(chosen: Category | None, target: Ship) -> Category | None:
    """S11: the category of weapons that an ion hit strikes.

    It is the shooter's choice if a weapon works there, else the category with the most working force.
    """
    if chosen and target.working(chosen):
        return chosen
    force = {
        category: sum(battery.working * battery.line.force for _place, battery in target.armament(category))
        for category in CATEGORIES
    }
    return max(force, key=lambda category: force[category]) if any(force.values()) else None


def land(hits: list[Hit], target: Ship) -> Iterator[Event]:
    """S8: applies a phase's hits to one ship: ion first, then the others, each group weakest first."""
    hits = sorted(hits, key=lambda hit: (hit.force, CATEGORIES.index(hit.against or "light")))
    yield from _land_ions([hit for hit in hits if hit.ion], target)
    yield from _land_shots([hit for hit in hits if not hit.ion], target)


def _land_ions(hits: list[Hit], target: Ship) -> Iterator[Event]:
    """S10: an ion hit that meets a shield is spent on it. S11: the others are pooled against weapons."""
    shield, draining = target.shield, []
    pools: Counter[Category | None] = Counter()
    for hit in hits:
        if shield and hit.meets_shield:
            shield = max(shield - hit.force, 0)
            draining.append(hit.force)
        else:
            pools[hit.against] += hit.force
    if draining:
        yield ShieldDrained(ship=target.name, forces=draining, was=target.shield, shield=shield)
    for category, points in pools.items():
        yield _short(target, category, points)


def _short(target: Ship, category: Category | None, points: int) -> Event:
    """S11: disables the weapons that these ion points pay for, the strongest first and then as listed."""
    left, shorts = points, []
    for place, battery in sorted(target.armament(category), key=lambda each: -each[1].line.force):
        if count := min(battery.working, left // battery.line.force):
            shorts.append(Short(line=place, count=count, force=battery.line.force))
            left -= count * battery.line.force
    return IonStruck(ship=target.name, category=category, points=points, shorts=shorts, lost=left)


def _land_shots(hits: list[Hit], target: Ship) -> Iterator[Event]:
    """S8: a shield point cancels a whole hit; only a bare hull takes its force. S13: excess is lost."""
    cancelled: list[int] = []
    through: list[int] = []
    for hit in hits:
        (cancelled if hit.meets_shield and len(cancelled) < target.shield else through).append(hit.force)
    if cancelled:
        yield ShieldHeld(
            ship=target.name, forces=cancelled, was=target.shield, shield=target.shield - len(cancelled)
        )
    if through:
        yield HullHit(
            ship=target.name, forces=through, was=target.hull, hull=max(target.hull - sum(through), 0)
        )
    if target.hull == 0:
        yield Destroyed(ship=target.name)
