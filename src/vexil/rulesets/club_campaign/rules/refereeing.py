"""K5 and K15: the referee ticks tasks off, cancels, admits and retires forces, and corrects values."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Annotated, Any

from pydantic import field_validator

from vexil.kernel import Correction, Name, Order, Positive, Prose, Refusal, Widget, _

from ..events.base import Fact
from ..events.calendar import NewForce
from ..events.changes import TaskClosed
from ..events.referee import ForceEnlisted
from ..setup.book import key_in
from ..setup.fields import Typed
from ..setup.models import ForceEntry
from ..setup.starts import equipped
from ..state import CampaignDesk, CampaignScene, Thing, Unit, ref_to
from ..wording import plain, thing_name, value_label
from .arrivals import settle
from .changes import close_offer, drop_battle, remove, set_value
from .checks import battle_numbered, check_in_play, force_called, knowing_seat
from .flow import carry_out
from .fog.known import Knower
from .intervening import ruling
from .opening import Newcomers, typed_value, welcome
from .renaming import check_not_a_former_name
from .run import Facts, Run
from .world import World

# The referee's form lists every correction. Past this many, `intervene` reaches the rest.
_MOST_CORRECTIONS = 1000


class CloseTask(Order):
    do = "close_task"
    rule = "K5"
    summary = _("The referee ticks a task off: the oldest, unless another is named.")
    rolls = True
    task: Positive = 1

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        if self.task > len(scene.state.tasks):
            raise Refusal("K5", _("There is no such task."), "task")

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        desk.stale_only_if("tasks")
        index = self.task - 1
        if seat := knowing_seat(desk) if not desk.veiled else None:
            index = Knower(desk.state, seat).known_tasks()[index]
        task = desk.state.tasks[index]
        closed = TaskClosed(index=index, text=task.text, battle=task.battle, disturbed=task.disturbed)
        return carry_out(desk, lambda _run: [closed])


class Cancel(Order):
    do = "cancel"
    rule = "K15"
    summary = _("The referee drops a battle that waits, or a force's oldest offer.")
    rolls = True
    battle: Positive | None = None
    force: Name | None = None
    reason: Prose | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        if (self.battle is None) == (self.force is None):
            raise Refusal("K15", _("Name either a battle or a force."))
        if self.battle is not None and battle_numbered(scene, self.battle).number not in scene.state.pending:
            raise Refusal("K15", _("This battle is already fought or dropped."), "battle")
        if self.force is not None and not (force := force_called(scene, self.force)).offers:
            raise Refusal("K15", _("No choice is waiting for {force}.", force=force.name), "force")

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        return carry_out(desk, self._cancel)

    def _cancel(self, run: Run) -> Facts:
        yield from ruling(run.desk, self.reason)
        if self.battle is not None:
            run.desk.stale_only_if("battle", str(self.battle))
            yield from drop_battle(run, self.battle, "cancelled")
        else:
            force = force_called(run.desk, self.force or "")
            run.desk.stale_only_if("offers", force.name)
            yield close_offer(run.world, force, 0, "dropped")


class Enlist(Order):
    do = "enlist"
    rule = "K15"
    summary = _("The referee admits a new force, or brings back one that is out.")
    rolls = True
    force: Annotated[Name | ForceEntry, Widget("raw")]
    reason: Prose | None = None

    @field_validator("force", mode="before")
    @classmethod
    def _named_after_its_player(cls, force: object) -> object:
        """Names a missing player after the force, as the list of names that opens a campaign does."""
        if isinstance(force, dict) and force.get("name") and not force.get("player"):
            return force | {"player": force["name"]}
        return force

    def _force(self, scene: CampaignScene) -> NewForce:
        forces, entry = scene.state.forces, self.force
        if isinstance(entry, str):
            returning = force_called(scene, entry)
            entry = ForceEntry(name=returning.name, player=returning.player)
        check_not_a_former_name(scene.state, entry.name, "K15", "force")
        if (known := forces.get(key_in(forces, entry.name))) and known.active:
            raise Refusal("K15", _("The name “{name}” is taken. Choose another.", name=known.name), "force")
        entry = entry if known else equipped(scene.state.rules, entry)
        newcomers = Newcomers.beside(scene.state)
        try:
            newcomers.name_force(entry)
            return newcomers.force(entry)
        except Refusal as refusal:
            rule = "unknown" if refusal.rule == "unknown" else "K15"
            raise Refusal(rule, refusal.message, "force", *refusal.place) from None

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        self._force(scene)

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        desk.stale_only_if("rulings")
        return carry_out(desk, self._enlist)

    def _enlist(self, run: Run) -> Facts:
        force = self._force(run.desk)
        is_new = force.name not in run.campaign.forces
        yield from ruling(run.desk, self.reason)
        yield ForceEnlisted(force=force)
        if is_new:
            yield from settle(run, force.name)
            yield from welcome(run, run.campaign.forces[force.name])


class Retire(Order):
    do = "retire"
    rule = "K15"
    summary = _("The referee takes a force out of the campaign, with its units.")
    rolls = True
    force: Name
    reason: Prose | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        check_in_play(force_called(scene, self.force), "K15")

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        return carry_out(desk, self._retire)

    def _retire(self, run: Run) -> Facts:
        force = force_called(run.desk, self.force)
        run.desk.stale_only_if("force", force.name)
        yield from ruling(run.desk, self.reason)
        yield from remove(run, force)


def corrections(scene: CampaignScene) -> Iterator[Correction]:
    """Each value that the club's rules keep, by its path in the view."""
    campaign, count = scene.state, 0
    if campaign.stage == "ended":
        return
    for owner in ("campaign", "force", "place", "unit"):
        values = campaign.book.stored[owner]
        count += len(values) * len(things := campaign.things(owner))
        for thing in things.values() if owner in ("campaign", "force") or count <= _MOST_CORRECTIONS else ():
            for name in values:
                label = _(
                    "{text} ({aside})",
                    text=value_label(campaign.rules, owner, name),
                    aside=thing_name(ref_to(thing)),
                )
                correct = partial(_correct, thing, name)
                yield Correction(
                    f"{_view_path(thing)}.{name}", label, plain(thing.values[name]), Typed, correct
                )


def _view_path(thing: Thing) -> str:
    if isinstance(thing, Unit):
        return f"forces.{thing.force}.units.{thing.name}"
    return "campaign" if thing.OWNER == "campaign" else f"{thing.OWNER}s.{thing.name}"


def _correct(thing: Thing, name: str, typed: Any, desk: CampaignDesk) -> Iterable[Fact]:
    with Refusal.within("value"):
        value = typed_value(World(desk.state), thing, name, typed, "correct")
    desk.touch()
    return carry_out(desk, lambda run: set_value(run, thing, name, value))
