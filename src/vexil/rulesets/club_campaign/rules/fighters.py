"""K20: steps run even on a unit that is fighting in a game of its own, but that game cannot follow them."""

from __future__ import annotations

from vexil.kernel import fought_as

from ..events.changes import TaskSet
from ..state import Thing, Unit, is_among
from .fog.eyes import Eyes
from .run import Facts, Run

# The built-in values whose change disturbs a game, besides the values that the game takes.
_BUILT_IN = ("active", "force", "place")


def note_if_fighting(run: Run, thing: Thing, name: str) -> Facts:
    """Leaves the referee a task if steps have just put `thing.name` at odds with a battle's game."""
    campaign = run.campaign
    if not isinstance(thing, Unit) or thing.battle is None or run.cause.part == "referee":
        return
    battle = campaign.pending[thing.battle]
    game = fought_as(battle.played_as) if battle.played_as and battle.status != "fought" else None
    if game is None:
        return
    affected = {name, *run.world.book.dependents.get(name, ())}
    if name not in _BUILT_IN and not any(term.of == "unit" and term.name in affected for term in game.takes):
        return
    player = campaign.forces[thing.force].player
    run.world.read.add(("tasks",))
    told_of = (task for task in campaign.tasks if is_among(player, task.privy.told if task.privy else None))
    if all(task.disturbed != battle.number for task in told_of):
        # What changed may be a secret of the unit's team.
        with run.known_only_to(Eyes(campaign).team(thing.force)):
            yield TaskSet(text=None, disturbed=battle.number, **run.told())
