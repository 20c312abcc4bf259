"""A player's private report: their team's forces and units, the others' in sight, and the last sightings."""

from __future__ import annotations

from ..events.sight import Debriefed
from ..formulas.values import Value
from ..rules.fog.eyes import Eyes
from ..rules.fog.tracing import world_of
from ..rules.world import World
from ..state import Campaign, Change, Force, Ref, Stored, Unit, ref_to
from ..wording import value_label
from .view import shown_values

# A report that listed more of them could not be read, or sent.
_MOST_UNITS = 60
_MOST_CHANGES = 120


def own_forces(known: Campaign) -> list[Force]:
    """The forces of the reader's teams."""
    seat, eyes = known.fog and known.fog.seat, Eyes(known)
    return [force for force in known.forces.values() if seat in eyes.team(force.name)]


def in_sight(known: Campaign) -> list[Unit]:
    """Other teams' units that stand where the reader sees them."""
    own = {force.name for force in own_forces(known)}
    return [unit for unit in known.units.values() if unit.active and unit.place and unit.force not in own]


def news(known: Campaign, round: int) -> list[Change]:
    """What changed for the reader's side in this round, which is the present one or the last."""
    changes = known.lately.get(round, {}).values()
    return [each for each in changes if each.how not in ("add", "set") or each.was != each.value][
        :_MOST_CHANGES
    ]


def debriefing(known: Campaign) -> Debriefed:
    """A player's private report of the round, from the campaign as that player knows it."""
    assert known.fog is not None
    world, forces = world_of(known), [force for force in own_forces(known) if force.active]
    units = [unit for force in forces for id in force.units if (unit := known.units[id]).active]
    own: list[Force | Unit] = [*forces, *units[:_MOST_UNITS]]
    others = in_sight(known) if known.lookouts else []
    return Debriefed(
        round=known.round,
        word=known.rules.words.round,
        changes=news(known, known.round),
        own=[_particulars(world, thing) for thing in own],
        in_sight=[_particulars(world, unit) for unit in others[:_MOST_UNITS]],
        last_seen=known.fog.last_seen[:_MOST_UNITS] if known.lookouts else None,
    )


def _particulars(world: World, thing: Force | Unit) -> tuple[Ref, list[tuple[str, str, Stored]]]:
    world.renew()
    values: dict[str, Value] = {"place": thing.place} if isinstance(thing, Unit) else {}
    values |= shown_values(world, thing)
    return ref_to(thing), [
        (name, value_label(world.book.rules, thing.OWNER, name), world.pack(value))
        for name, value in values.items()
        # A 0 is shown, but not a no, a nothing or an empty list.
        if value or (value == 0 and value is not False)
    ]
