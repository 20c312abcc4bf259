"""K5: the changes that steps and the referee make, each as its events."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import Literal

from vexil.kernel import name_key, spelling

from ..events.acts import OfferClosed
from ..events.battles import BattleDropped, BattleOpened
from ..events.changes import ListChanged, PresenceChanged, UnitCreated, ValueChanged
from ..formulas.evaluation import TooMuch
from ..formulas.tree import Exact
from ..formulas.values import Value, key_of
from ..setup.book import key_in
from ..setup.limits import MOST_TEXTS, MOST_UNITS, MOST_WAITING
from ..setup.literals import blank_of, kept
from ..state import Force, Place, Ref, Stored, Thing, Unit
from ..wording import confirm_deadline, label_of, value_label
from .fighters import note_if_fighting
from .run import Facts, Run
from .world import World

_LONGEST_NAME = 120
_ROOM_FOR_A_NUMBER = 6


def set_value(run: Run, thing: Thing, name: str, value: Value, how: Literal["add", "set"] = "set") -> Facts:
    world = run.world
    was, value = world.attribute(thing, name, {}), _as_held(world, thing, name, value)
    if name == "force" and isinstance(thing, Unit) and not (value and value.active):
        return
    if (stored := world.pack(value)) == (before := world.pack(was)):
        return
    renamed = None
    if name == "force" and isinstance(thing, Unit):
        renamed = free_name(world, value, thing.name)
    label = value_label(world.book.rules, thing.OWNER, name)
    memo = run.memo(thing) if isinstance(thing, Force) and name in world.book.kept_numbers else None
    yield ValueChanged(
        thing=world.ref(thing),
        name=name,
        label=label,
        was=before,
        value=stored,
        how=how,
        renamed=renamed,
        memo=memo,
        reason=run.reason if memo is not None and run.cause.part == "referee" else None,
        **run.told(),
    )
    yield from note_if_fighting(run, thing, name)


def _as_held(world: World, thing: Thing, name: str, value: Value) -> Value:
    """K2: a value as this thing would store it: rounded, within its bounds, and spelt as the rules do."""
    if (rule := world.book.stored[thing.OWNER].get(name)) is None:
        match name:
            case "kind":
                return value and key_in(world.book.rules.kinds.of(thing.OWNER), value)
            case "team":
                return value or thing.name
            case "owner":
                return value if value and value.active else None
        return value
    if rule.type in (None, "number"):
        return kept(value or 0, rule.decimals, world.book.bounds[thing.OWNER, name])
    if rule.type == "list" and len(value or ()) > MOST_TEXTS:
        raise TooMuch
    if rule.type == "text" and value:
        return spelling(value, rule.choices) or value
    return value or blank_of(rule.type or "")


def add_number(run: Run, thing: Thing, name: str, amount: Exact) -> Facts:
    yield from set_value(run, thing, name, run.world.attribute(thing, name, {}) + amount, "add")


def change_list(run: Run, thing: Thing, name: str, text: str, *, take: bool) -> Facts:
    world = run.world
    texts, taken_at = world.attribute(thing, name, {}), None
    world.spend(1 + len(texts) // 8)
    if take:
        taken_at = next((index for index, each in enumerate(texts) if key_of(each) == key_of(text)), None)
        if taken_at is None:
            return
        text = texts[taken_at]
    elif len(texts) >= MOST_TEXTS:
        raise TooMuch
    label = value_label(world.book.rules, thing.OWNER, name)
    yield ListChanged(
        thing=world.ref(thing), name=name, label=label, text=text, taken_at=taken_at, **run.told()
    )
    yield from note_if_fighting(run, thing, name)


def _numbered(name: str) -> Iterator[str]:
    return (name if number == 1 else f"{name} {number}" for number in count(1))


def free_name(world: World, force: Force, wanted: str) -> str:
    """The name, with the first free number from 2 if a unit of this force has it, even a lost one."""
    world.read.add(("force", force.name))
    world.spend(len(force.units))
    taken = {name_key(world.campaign.units[id].name) for id in force.units}
    wanted = " ".join(wanted.split())
    if len(wanted) > _LONGEST_NAME or name_key(wanted) in taken:
        wanted = wanted[: _LONGEST_NAME - _ROOM_FOR_A_NUMBER].strip()
    return next(name for name in _numbered(wanted) if name_key(name) not in taken)


def free_id(force: str, name: str, taken: Collection[str]) -> str:
    """An id that no unit has. A unit that has changed its force or its name still holds its first id."""
    return next(id for id in _numbered(f"{force}/{name}") if id not in taken)


def starting_values(world: World, owner: str, kind: str | None) -> dict[str, Stored]:
    return {name: world.pack(world.starting_value(owner, kind, name)) for name in world.book.stored[owner]}


def new_unit(run: Run, force: Force, kind: str | None, name: str, place: Place | None) -> UnitCreated:
    world = run.world
    if len(run.campaign.units) >= MOST_UNITS:
        raise TooMuch
    wanted, name = name, free_name(world, force, name)
    return UnitCreated(
        thing=Ref("unit", free_id(force.name, name, run.campaign.units), name, force.name),
        kind=kind,
        place=place.name if place else None,
        values=starting_values(world, "unit", kind),
        stem=" ".join(wanted.split())[:_LONGEST_NAME] if run.campaign.lookouts else None,
        **run.told(),
    )


def remove(run: Run, thing: Force | Unit) -> Facts:
    world = run.world
    if not world.attribute(thing, "active", {}):
        return
    if isinstance(thing, Force):
        for unit in [unit for id in thing.units if (unit := run.campaign.units[id]).active]:
            yield PresenceChanged(thing=world.ref(unit), active=False, **run.told())
        for place in world.attribute(thing, "places", {}):
            yield from set_value(run, place, "owner", None)
        for number in list(thing.pending):
            yield from drop_battle(run, number, "force_out")
        while thing.offers:
            yield close_offer(world, thing, 0, "dropped")
    yield PresenceChanged(thing=world.ref(thing), active=False, **run.told())
    yield from note_if_fighting(run, thing, "active")


def restore(run: Run, thing: Force | Unit) -> Facts:
    """Brings a force or a unit back into play. A unit comes back only to a force that is in play."""
    force = run.campaign.forces[thing.force] if isinstance(thing, Unit) else None
    if not run.world.attribute(thing, "active", {}) and (force is None or force.active):
        yield PresenceChanged(thing=run.world.ref(thing), active=True, **run.told())


def close_offer(
    world: World, force: Force, index: int, how: Literal["chosen", "lapsed", "dropped"]
) -> OfferClosed:
    labels = action_labels(world, force.offers[index].actions)
    return OfferClosed(force=force.name, index=index, labels=labels, how=how)


def action_labels(world: World, actions: Sequence[str]) -> list[str]:
    return [label_of(name, world.book.rules.actions.get(name)) for name in actions]


def new_battle(
    run: Run, forces: Sequence[Force], place: Place | None, *, challenge: bool = False, arranged: bool = False
) -> BattleOpened:
    if len(run.campaign.pending) >= MOST_WAITING:
        raise TooMuch
    run.world.read.add(("opened", str(run.campaign.battle_count)))
    return BattleOpened(
        battle=run.campaign.battle_count + 1,
        forces=[force.name for force in forces],
        place=place.name if place else None,
        challenge=challenge,
        arranged=arranged,
        **run.told(),
    )


def drop_battle(
    run: Run, number: int, why: Literal["declined", "lapsed", "cancelled", "force_out", "ended"]
) -> Facts:
    run.desk.clear_deadline(confirm_deadline(number))
    yield BattleDropped(battle=number, why=why)
