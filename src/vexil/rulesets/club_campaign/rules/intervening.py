"""K15: the referee runs steps, typed or made from a simple form, and reverses a battle."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from vexil.kernel import Desk, Model, Name, Order, Phrase, Positive, Prose, Refusal, Widget, _

from ..events.base import Cause, Fact
from ..events.battles import BattleReopened
from ..events.changes import TaskClosed
from ..events.referee import Ruled
from ..formulas.parser import quoted
from ..formulas.values import Value, number_text
from ..setup.book import SETTABLE, named
from ..setup.campaign_rules import Owner, with_whole_numbers
from ..setup.checking import StepCheck
from ..setup.checking.steps import path
from ..setup.fields import Template, Typed, number_in
from ..setup.limits import MOST_FORCES
from ..setup.steps import Step, Steps
from ..state import Battle, Campaign, CampaignDesk, CampaignScene, Change, Place, Unit, full_name
from ..wording import fighting, word
from .challenging import check_meeting
from .changes import close_offer, drop_battle
from .checks import battle_numbered, check_in_play, force_called, place_called
from .flow import carry_out
from .opening import thing_called, typed_value
from .run import Facts, Run
from .steps import run_part
from .world import World

TypedSteps = Annotated[Steps | None, Widget("raw")]
StepData = dict[str, Any]


def ruling(desk: CampaignDesk, reason: str | None) -> list[Fact]:
    """The event that gives the referee's reason, if there is one.

    The order's role-play text serves as one.
    """
    given = reason or desk.say
    return [Ruled(reason=given)] if given else []


def _run_referees_steps(run: Run, steps: list[Step], reason: str | None) -> Facts:
    """Runs the referee's own steps.

    A force's statement gives the reason beside each change that they make.
    """
    run.reason = reason or run.desk.say
    yield from run_part(run, Cause("referee"), steps, {})


def check_steps(campaign: Campaign, steps: list[Step]) -> None:
    check = StepCheck(campaign.book)
    try:
        check.steps(steps, {}, ("steps",))
        check.finish()
    except Refusal as refusal:
        if refusal.place[:1] == ("steps",):
            raise Refusal("K15", refusal.message, *refusal.place) from None
        text = _("{label}: {value}", label=path(refusal.place), value=refusal.message)
        raise Refusal("K15", text, "steps") from None


def formula_for(value: Value) -> str:
    """A formula that gives this value, or this very thing."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case int() | Fraction():
            return number_text(value)
        case str():
            return quoted(value)
        case list():
            return f"[{', '.join(map(formula_for, value))}]"
        case Campaign():
            return "campaign"
    return f"{value.OWNER}({quoted(full_name(value) if isinstance(value, Unit) else value.name)})"


class Adjustment(Model):
    """Adds to a value, or sets it. Only the campaign needs no `name`."""

    of: Owner
    name: Annotated[str, Field(max_length=250)] | None = None
    value: Name
    add: Template | None = None
    to: Typed | None = None

    def steps(self, world: World) -> list[StepData]:
        campaign = world.campaign
        with Refusal.within("name"):
            thing = campaign if self.of == "campaign" else thing_called(campaign, self.of, self.name or "")
        settable = dict.fromkeys([*world.book.stored[self.of], *SETTABLE[self.of]])
        complaint = _("The rules have no value “{name}” here.", name=self.value)
        name = named(settable, self.value, complaint, "value", rule="K15")
        if (self.add is None) == (self.to is None):
            raise Refusal("K15", _("Fill in either what to add or the new value."), "add")
        target, held = f"{formula_for(thing)}.{name}", world.book.value_type(self.of, name)
        if self.add is not None:
            amount = None if held.many else number_in(self.add)
            return [{"add": formula_for(self.add if amount is None else amount), "to": target}]
        typed = self.to or ""
        if held.many and isinstance(typed, str):
            typed = [] if typed == "none" else [text.strip() for text in typed.split(",")]
        with Refusal.within("to"):
            if name in world.book.stored[self.of]:
                value = typed_value(world, thing, name, typed, "K15")
            elif typed in ("", "none") or held.base == "text":
                value = None if typed in ("", "none") else str(typed)
            else:
                value = thing_called(campaign, held.base, str(typed))
        return [{"set": target, "to": formula_for(value)}]


class TableRoll(Model):
    """Reads a table for a force, a unit or a place. A unit brings its force and its place along."""

    table: Name
    force: Name | None = None
    unit: Annotated[str, Field(max_length=250)] | None = None
    place: Name | None = None
    at: Template | None = None

    def steps(self, world: World) -> list[StepData]:
        campaign, names = world.campaign, {}
        for kind in ("unit", "place", "force"):
            if typed := getattr(self, kind):
                with Refusal.within(kind):
                    names[kind] = thing_called(campaign, kind, typed, self.force)
        if isinstance(unit := names.get("unit"), Unit):
            names = {
                "force": campaign.forces[unit.force],
                "place": campaign.places.get(unit.place or ""),
            } | names
        if isinstance(place := names.get("place"), Place) and place.owner:
            names.setdefault("force", campaign.forces[place.owner])
        steps: list[StepData] = [{"let": kind, "be": formula_for(thing)} for kind, thing in names.items()]
        at = {} if not self.at else {"at": self.at if number_in(self.at) is not None else quoted(self.at)}
        return [*steps, {"table": self.table, **at}]


def _lacking_subject(campaign: Campaign, roll: list[Step]) -> Phrase | None:
    """A hint, if a table roll fails only for want of a force, a unit or a place."""
    # Each brings along the things after it, as in `TableRoll`.
    for kinds in (["force"], ["place", "force"], ["unit", "place", "force"]):
        stand_ins = [Step.model_validate({"let": each, "be": f"first({each}s)"}) for each in kinds]
        with suppress(Refusal):
            check_steps(campaign, [*stand_ins, *roll])
            return _(
                "This table is rolled for: {thing}. Roll it from that one's own page.",
                thing=word(campaign.rules, kinds[0]),
            )
    return None


class HandPairing(Model):
    forces: list[Name] = Field(max_length=MOST_FORCES)
    place: Name | None = None

    def steps(self, scene: CampaignScene) -> list[StepData]:
        forces = [force_called(scene, name, "forces", index) for index, name in enumerate(self.forces)]
        try:
            check_meeting(forces)
        except Refusal as refusal:
            raise Refusal("K15", refusal.message, "forces") from None
        return [{"battle": formula_for(forces), "at": formula_for(place_called(scene, self.place))}]


class Intervene(Order):
    do = "intervene"
    rule = "K15"
    summary = _(
        "The referee runs any steps, adjusts a value, rolls on a table or pairs forces, with a reason."
    )
    rolls = True
    steps: TypedSteps = None
    adjust: Adjustment | None = None
    roll: TableRoll | None = None
    pair: HandPairing | None = None
    reason: Prose | None = None

    def _steps(self, scene: CampaignScene) -> list[Step]:
        steps, world = list(self.steps or ()), World(scene.state)
        check_steps(scene.state, steps)
        forms: tuple[Literal["adjust", "roll", "pair"], ...] = ("adjust", "roll", "pair")
        for key in forms:
            if form := getattr(self, key):
                with Refusal.within(key):
                    made = [
                        Step.model_validate(step) for step in form.steps(scene if key == "pair" else world)
                    ]
                try:
                    check_steps(scene.state, made)
                except Refusal as refusal:
                    lacking = _lacking_subject(scene.state, made) if key == "roll" else None
                    raise Refusal("K15", lacking or refusal.message, key) from None
                steps += made
        if not steps:
            raise Refusal("K15", _("Give at least one step."), "steps")
        return steps

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        if not self.reason and not (isinstance(scene, Desk) and scene.say):
            raise Refusal("K15", _("The referee must give a reason, which all players will read."), "reason")
        self._steps(scene)

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        return carry_out(desk, self._intervene)

    def _intervene(self, run: Run) -> Facts:
        steps = self._steps(run.desk)
        run.desk.stale_only_if("rulings")
        # The names in its forms were looked up among all there are.
        run.world.read |= {("force",), ("place",)}
        yield from ruling(run.desk, self.reason)
        yield from _run_referees_steps(run, steps, self.reason)


def reversal(campaign: Campaign, battle: Battle) -> list[StepData]:
    """K15: steps that undo what a battle's steps changed, and keep what has happened since."""
    return [step for _change, step in reversals(campaign, battle)]


def reversals(campaign: Campaign, battle: Battle) -> list[tuple[Change, StepData]]:
    """The steps of `reversal`, each paired with the change that it undoes."""
    world = World(campaign)
    latest_first = battle.changes[::-1]
    # A unit goes back to its force last, since the other steps name it by the force that it is in.
    changes = sorted(latest_first, key=lambda each: (each.thing.owner, each.name) == ("unit", "force"))
    return [
        (change, with_whole_numbers(step)) for change in changes for step in _reversed(world, battle, change)
    ]


def _reversed(world: World, battle: Battle, change: Change) -> Iterator[StepData]:
    campaign, owner = world.campaign, change.thing.owner
    thing = campaign if owner == "campaign" else campaign.things(owner).get(change.thing.id)
    if thing is None or change.how == "read":
        return
    if change.how in ("created", "restored", "removed"):
        yield {"restore" if change.how == "removed" else "remove": formula_for(thing)}
        return
    rule = world.book.stored[owner].get(change.name)
    if change.name not in SETTABLE[owner] and (
        not rule or (rule.reset and battle.fought_in != campaign.round)
    ):
        return
    target = f"{formula_for(thing)}.{change.name}"
    was, value = world.unpack(change.was), world.unpack(change.value)
    match change.how:
        case "listed":
            step = {"take": formula_for(value), "from": target}
        case "unlisted":
            step = {"add": formula_for(value), "to": target}
        case "add" if value > was:
            step = {"take": formula_for(value - was), "from": target}
        case "add":
            step = {"add": formula_for(was - value), "to": target}
        case _:
            step = {"if": f"{target} = {formula_for(value)}", "set": target, "to": formula_for(was)}
    try:
        check_steps(campaign, [Step.model_validate(step)])
    except (Refusal, ValueError):
        # An amendment has changed the value's type since, or the value is too long for a formula.
        return
    yield step


class Reopen(Order):
    do = "reopen"
    rule = "K15"
    summary = _("The referee opens a battle that was wrongly confirmed again, and reverses what it changed.")
    rolls = True
    battle: Positive
    steps: TypedSteps = None
    reason: Prose | None = None

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        battle = battle_numbered(scene, self.battle)
        if battle.status != "fought":
            raise Refusal("K15", _("Only a battle that was fought can be reopened."), "battle")
        put_out = [
            each.thing.id for each in battle.changes if (each.how, each.thing.owner) == ("removed", "force")
        ]
        for name in battle.forces:
            if name not in put_out:
                check_in_play(scene.state.forces[name], "K15")
        for ids in (battle.fielded or {}).values():
            for id in ids:
                if (unit := scene.state.units[id]).battle:
                    raise Refusal("K20", fighting(unit), "battle")
        check_steps(scene.state, self.steps or [])

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        return carry_out(desk, self._reopen)

    def _reopen(self, run: Run) -> Facts:
        campaign, battle = run.campaign, battle_numbered(run.desk, self.battle)
        steps = (
            list(map(Step.model_validate, reversal(campaign, battle))) if self.steps is None else self.steps
        )
        run.desk.stale_only_if("battle", str(self.battle))
        yield from ruling(run.desk, self.reason)
        for force in campaign.forces.values():
            for index, offer in reversed(list(enumerate(force.offers))):
                if offer.battle == self.battle:
                    yield close_offer(run.world, force, index, "dropped")
        for index, task in reversed(list(enumerate(campaign.tasks))):
            if task.battle == self.battle:
                yield TaskClosed(index=index, text=None, battle=self.battle)
        yield BattleReopened(battle=self.battle)
        yield from _run_referees_steps(run, steps, self.reason)
        if self.battle in campaign.pending and not all(
            campaign.forces[name].active for name in battle.forces
        ):
            yield from drop_battle(run, self.battle, "force_out")
