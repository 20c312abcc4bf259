"""K5, K8, K10 and K12: the orders of a phase, and the choice that an offer asks for."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import CLOCK, Name, Order, Refusal, Widget, _, find, suggest

from ..events.acts import Deed, DoneSet, SealedAct, SealsCounted
from ..events.base import Fact
from ..events.calendar import PhaseCalled
from ..formulas.evaluation import TooMuch
from ..setup.book import key_in
from ..setup.fields import MayBeBlank
from ..setup.limits import MOST_SEALED
from ..state import CampaignDesk, CampaignScene, Force
from ..wording import PHASE_DEADLINE, label_of
from .actions import Attempt, attempt_by, offered
from .changes import close_offer
from .checks import check_in_play, check_may_order, knowing_seat, own_force
from .flow import carry_out, close_phase, is_due, listed_actions, seal_key, seal_keys
from .fog.tracing import world_of
from .run import Facts, Run
from .steps import take_action
from .world import World

Answers = Annotated[dict[str, Any], MayBeBlank, Widget("raw")]


def sealed_deeds(scene: CampaignScene, force: Force) -> list[Deed]:
    """The force's sealed acts, or none unless this seat may read them all.

    A referee who stands in and cannot read them replaces them with their next act.
    """
    secrets = [scene.secret_in_hand(key, SealedAct) for key in seal_keys(force)]
    return [secret.deed for secret in secrets if secret] if all(secrets) else []


def attempt_in_phase(scene: CampaignScene, world: World, force: Force, action: str) -> Attempt:
    """An `Attempt` at an action of the phase.

    Refuses under K10 if the phase does not let the force take it.
    """
    check_may_order(scene, force, "K10")
    campaign, phase = scene.state, scene.state.open_phase
    assert phase is not None
    name, listed = key_in(campaign.rules.actions, action), listed_actions(campaign, phase)
    if name not in listed:
        complaint = _("“{name}” is not an action of this phase.", name=action)
        raise Refusal(
            "K10",
            complaint if name in campaign.rules.actions else suggest(complaint, action, listed),
            "action",
        )
    sealed = sealed_deeds(scene, force)
    if force.tally.acts + len(sealed) >= (phase.acts or float("inf")) or len(sealed) >= MOST_SEALED:
        raise Refusal("K10", _("This phase allows no more acts than {most}.", most=phase.acts or MOST_SEALED))
    return attempt_by(world, name, force, sealed)


class Act(Order):
    do = "act"
    rule = "K12"
    summary = _("A force takes an action of the phase, or the referee one of the referee's.")
    rolls = True
    force: Name | None = None
    action: Name
    with_: Answers = Field({}, alias="with")

    def _attempt(self, scene: CampaignScene, world: World) -> Attempt:
        actions = scene.state.rules.actions
        name = key_in(actions, self.action)
        if name in actions and actions[name].by == "referee":
            scene.require()
            if self.force is not None:
                raise Refusal(
                    "K12", _("“{name}” is the referee's action, so no force can take it.", name=name), "force"
                )
            return Attempt(world.seen_by(knowing_seat(scene)), name, None)
        if self.force is None:
            find(actions, self.action, _("action"), "action")
            raise Refusal("K12", _("Say which force takes this action."), "force")
        return attempt_in_phase(scene, world, own_force(scene, self.force), self.action)

    def check_legal(self, scene: CampaignScene) -> None:
        attempt = self._attempt(scene, world_of(scene.state))
        if closed := attempt.why_closed():
            raise closed
        attempt.read(self.with_)

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        return carry_out(desk, self._act)

    def _act(self, run: Run) -> Facts:
        attempt = self._attempt(run.desk, run.world)
        deed, force, phase = attempt.read(self.with_), attempt.force, run.campaign.open_phase
        run.desk.stale_only_if("acts", force.name if force else "")
        if force is None or phase is None:
            yield from take_action(run, attempt, deed)
        elif phase.orders == "sealed":
            yield from _seal(run, force, deed, len(attempt.sealed))
        else:
            run.world.read.add(("done",) if phase.orders == "in-turn" else ("done", force.name))
            last = force.tally.acts + 1 == phase.acts
            try:
                yield from take_action(run, attempt, deed)
            except TooMuch:
                yield from [DoneSet(force=force.name, done=True)] * last
                raise
            yield from [DoneSet(force=force.name, done=True)] * last


def _seal(run: Run, force: Force, deed: Deed, earlier: int) -> Facts:
    for key in seal_keys(force)[earlier:]:
        run.desk.discard(key)
    run.desk.seal(seal_key(force, earlier), SealedAct(deed=deed), seat=force.player)
    # What an entry relies on is public, so it must not tell what the act has read.
    run.world.read = {("campaign",), ("force",), ("place",)}
    run.world.forget()
    yield SealsCounted(force=force.name, count=earlier + 1)


class Choose(Order):
    do = "choose"
    rule = "K12"
    summary = _("A force answers its oldest offer, with one of the actions offered.")
    rolls = True
    force: Name
    action: Name
    with_: Answers = Field({}, alias="with")

    def _attempt(self, scene: CampaignScene, world: World) -> Attempt:
        force = own_force(scene, self.force)
        if not force.offers:
            raise Refusal("K5", _("No choice is waiting for {force}.", force=force.name))
        if force.offers[0].for_referee:
            scene.require()
        attempts = {attempt.name: attempt for attempt in offered(world, force, force.offers[0])}
        if (name := key_in(attempts, self.action)) not in attempts:
            labels = [label_of(each.name, each.action) for each in attempts.values()]
            raise Refusal(
                "K5", _("“{value}” is not one of: {allowed}.", value=self.action, allowed=labels), "action"
            )
        return attempts[name]

    def check_legal(self, scene: CampaignScene) -> None:
        attempt = self._attempt(scene, world_of(scene.state))
        if closed := attempt.why_closed():
            raise closed
        attempt.read(self.with_)

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        return carry_out(desk, self._choose)

    def _choose(self, run: Run) -> Facts:
        attempt = self._attempt(run.desk, run.world)
        assert attempt.force is not None
        run.desk.stale_only_if("offers", attempt.force.name)
        deed = attempt.read(self.with_)
        force = run.campaign.forces[attempt.force.name]
        offer = force.offers[0]
        yield close_offer(run.world, force, 0, "chosen")
        yield from take_action(run, attempt, deed, offer)


class Done(Order):
    do = "done"
    rule = "K10"
    summary = _("A force gives no more orders in this phase.")
    rolls = True
    force: Name

    def check_legal(self, scene: CampaignScene) -> None:
        check_may_order(scene, own_force(scene, self.force), "K10")

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        force = own_force(desk, self.force)
        desk.stale_only_if("done", force.name)
        if desk.state.turn_order is not None:
            desk.rely_on("done")
        return carry_out(desk, lambda _run: [DoneSet(force=force.name, done=True)])


class Withdraw(Order):
    do = "withdraw"
    rule = "K10"
    summary = _("A force takes back all its sealed acts, and is no longer done.")
    force: Name

    def check_legal(self, scene: CampaignScene) -> None:
        check_in_play(own_force(scene, self.force), "K10")
        if (phase := scene.state.open_phase) is None or phase.orders != "sealed":
            raise Refusal("K10", _("Orders can be taken back only while a phase takes sealed ones."))

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        force = own_force(desk, self.force)
        desk.stale_only_if("acts", force.name)
        for key in seal_keys(force):
            desk.discard(key)
        facts = [SealsCounted(force=force.name, count=0), DoneSet(force=force.name, done=False)]
        return carry_out(desk, lambda _run: facts)


class EndPhase(Order):
    do = "end_phase"
    rule = "K8"
    summary = _("The referee, or the clock once its days are up, closes the phase.")
    rolls = True

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require(CLOCK)
        if scene.state.open_phase is None:
            raise Refusal(
                "K8", _("No phase is taking orders: the campaign waits for battles, choices or tasks.")
            )
        if scene.seat == CLOCK and not is_due(scene, PHASE_DEADLINE):
            raise Refusal("K8", _("The time for this is not up yet."))

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        # Only an order that touches everything, as a new phase does, touches the calendar.
        desk.stale_only_if("calendar")
        return carry_out(desk, self._end)

    def _end(self, run: Run) -> Facts:
        yield PhaseCalled(name=run.campaign.phase_name or "", by_clock=run.desk.seat == CLOCK)
        yield from close_phase(run)
