"""K7 to K10: carries an order out, and then moves the calendar on until it must wait."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import timedelta

from vexil.kernel import Due

from ..events.acts import ActLapsed, Deed, SealedAct, SealsCounted
from ..events.base import Cause, Fact, Touch
from ..events.calendar import CampaignEnded, PhaseBegan, RoundBegan, RoundEnded, StageReached, StartNoted
from ..events.changes import TaskSet
from ..formulas.evaluation import TooMuch
from ..formulas.parser import Written
from ..formulas.values import distinct, items_of
from ..setup.book import key_in
from ..setup.campaign_rules import Phase
from ..setup.limits import LONGEST_PHASE_DAYS, MOST_ROUNDS_NOTED
from ..state import Campaign, CampaignDesk, CampaignScene, Force, Unit
from ..wording import PHASE_DEADLINE, confirm_deadline
from .actions import attempt_by, offered
from .changes import close_offer, drop_battle
from .fielding import field_units
from .run import EndsNow, Facts, Run
from .standings import round_standings
from .steps import run_part, take_action
from .world import World


def carry_out(desk: CampaignDesk, body: Callable[[Run], Iterable[Fact]]) -> Facts:
    """The events of an order's own part, and of all that follows from it."""
    run = Run(desk)
    return run.record(_run_until_waiting(run, body))


def _run_until_waiting(run: Run, body: Callable[[Run], Iterable[Fact]]) -> Facts:
    try:
        yield from body(run)
        # On a player's own copy of the campaign, the calendar is not moved on: that needs the truth.
        while not run.campaign.fog:
            yield from _advance_calendar(run)
            yield from field_units(run.world)
            offers = _offer_count(run.campaign)
            if offers:
                yield from _lapse_offers(run)
            if not offers or _offer_count(run.campaign) == offers:
                return
    except EndsNow:
        yield from _end(run)
    except TooMuch:
        run.world.renew()
        # While forces still give orders, play goes on. Otherwise the calendar itself was cut short.
        yield TaskSet(text=None, holds=not run.campaign.not_done(), **run.told())
        yield from field_units(run.world)
        yield from _lapse_offers(run)


def _offer_count(campaign: Campaign) -> int:
    return sum([len(force.offers) for force in campaign.forces.values() if force.offers])


def _lapse_offers(run: Run) -> Facts:
    for force in run.campaign.forces.values():
        for index, offer in reversed(list(enumerate(force.offers))):
            if all(attempt.why_closed() for attempt in offered(run.world, force, offer)):
                yield close_offer(run.world, force, index, "lapsed")


def _waits_for_forces(world: World) -> bool:
    """Whether a phase must wait because no player's force is in play.

    With nobody in play the phases run by, but only if that leads to the end that the rules give. A campaign
    that has had one force or none is still gathering its players, unless `ends_when` holds.
    """
    campaign, rules = world.campaign, world.book.rules
    players = [force for force in campaign.forces.values() if not force.by_computer]
    if any(force.active for force in players):
        return False
    if players and rules.ends_when is not None and world.value(rules.ends_when, {}):
        return False
    return rules.rounds is None or len(players) < 2


def _first_awaited(world: World) -> Touch | None:
    """One of the things that keep the calendar where it is, if any does."""
    campaign = world.campaign
    if any(task.holds for task in campaign.tasks):
        return ("tasks",)
    if campaign.stage == "orders":
        if waiting := campaign.not_done():
            return ("done", waiting[0].name)
        return ("forces",) if _waits_for_forces(world) else None
    if campaign.stage == "first" or (
        campaign.stage == "closed" and campaign.phase and not campaign.phase.wait
    ):
        return None
    if campaign.pending:
        return ("battle", str(next(iter(campaign.pending))))
    if chooser := next((force for force in campaign.forces.values() if force.offers), None):
        return ("offers", chooser.name)
    return ("tasks",) if campaign.tasks else None


def _advance_calendar(run: Run) -> Facts:
    campaign = run.campaign
    while campaign.stage != "ended":
        if awaited := _first_awaited(run.world):
            run.world.read.add(awaited)
            return
        match campaign.stage:
            case "first":
                yield from _take_orders(run)
            case "orders":
                yield from close_phase(run)
            case "closed":
                yield from _next_phase(run)
            case "ending":
                yield from _end(run)


def _next_phase(run: Run) -> Facts:
    campaign, rules = run.campaign, run.world.book.rules
    if not campaign.history:
        yield StartNoted(forces=round_standings(run.world).forces)
    for index, phase in list(enumerate(rules.phases))[campaign.next_phase :]:
        run.count_step()
        run.world.spend(len(campaign.forces))
        run.cause = Cause("phase", phase.name)
        if phase.when is None or run.value(phase.when, {}):
            yield PhaseBegan(index=index, name=phase.name, closed=not (phase.takes_orders or phase.last))
            yield from run_part(run, run.cause, phase.first, {})
            return
    last = rules.rounds is not None and campaign.round >= (run.value(rules.rounds, {}) or 0)
    if last or (rules.ends_when is not None and run.value(rules.ends_when, {})):
        yield StageReached(stage="ending")
    else:
        yield from _next_round(run)


def _next_round(run: Run) -> Facts:
    campaign, rules = run.campaign, run.world.book.rules
    run.rounds += 1
    if run.rounds <= MOST_ROUNDS_NOTED:
        run.world.spend(100 * len(campaign.forces))
        if run.discretion:
            # Each player gets a report of the round.
            run.world.spend(len(campaign.forces) * (len(campaign.units) + len(campaign.places)))
        yield RoundEnded(word=rules.words.round, standings=round_standings(run.world))
    reset = {
        owner: {name: run.world.pack(run.world.starting_value(owner, None, name)) for name in names}
        for owner, values in run.world.book.stored.items()
        if (names := [name for name, rule in values.items() if rule.reset])
    }
    run.world.spend(len(campaign.forces) + sum(len(campaign.things(owner)) for owner in reset))
    yield RoundBegan(round=campaign.round + 1, word=rules.words.round, reset=reset)


def _take_orders(run: Run) -> Facts:
    phase = run.campaign.phase
    assert phase is not None
    if not phase.takes_orders:
        yield from close_phase(run)
        return
    order = None
    if phase.orders == "in-turn":
        order = [force.name for force in distinct(run.world.value(phase.turn_order or "forces", {}) or [])]
    start_deadline(run, PHASE_DEADLINE, phase.days)
    yield StageReached(stage="orders", turn_order=order)


def close_phase(run: Run) -> Facts:
    campaign, phase = run.campaign, run.campaign.phase
    assert phase is not None
    run.desk.clear_deadline(PHASE_DEADLINE)
    yield StageReached(stage="closed")
    for battle in list(campaign.pending.values()):
        if battle.status == "challenged":
            yield from drop_battle(run, battle.number, "lapsed")
    deeds: list[Deed] = []
    for force in campaign.forces.values():
        if force.tally.sealed:
            # The force may have been renamed since it sealed them.
            sealed = [run.desk.unseal(key, SealedAct).deed for key in seal_keys(force)]
            deeds += [replace(deed, force=force.name) for deed in sealed]
            yield SealsCounted(force=force.name, count=0)
    order = listed_actions(campaign, phase)
    for deed in sorted(deeds, key=lambda deed: order.index(deed.action)):
        yield from _sealed_act(run, deed)
    yield from run_part(run, Cause("phase", phase.name), phase.last, {})


def listed_actions(campaign: Campaign, phase: Phase) -> list[str]:
    return [key_in(campaign.rules.actions, name) for name in phase.actions]


def seal_key(force: Force, number: int) -> str:
    return f"act {number} {force.first_name}"


def seal_keys(force: Force) -> list[str]:
    return [seal_key(force, number) for number in range(force.tally.sealed)]


def _sealed_act(run: Run, deed: Deed) -> Facts:
    force = run.campaign.forces[deed.force or ""]
    attempt = attempt_by(run.world, deed.action, force)
    answers = attempt.answers_of(deed)
    units = [item for answer in answers.values() for item in items_of(answer) if isinstance(item, Unit)]
    if not force.active or not all(unit.active for unit in units):
        yield ActLapsed(deed=deed, why="gone")
    elif any(unit.battle for unit in units):
        yield ActLapsed(deed=deed, why="need")
    elif need := attempt.unmet_need(answers):
        words = need.message.slots.get("title")
        yield ActLapsed(deed=deed, why="need", detail=words if isinstance(words, str) else None)
    elif attempt.unpaid_cost(answers):
        yield ActLapsed(deed=deed, why="cost")
    else:
        yield from take_action(run, attempt, deed)


def _end(run: Run) -> Facts:
    campaign = run.campaign
    run.world.renew()
    run.desk.clear_deadline(PHASE_DEADLINE)
    for number in list(campaign.pending):
        yield from drop_battle(run, number, "ended")
    for force in campaign.forces.values():
        for key in seal_keys(force):
            run.desk.discard(key)
    final = round_standings(run.world)
    yield RoundEnded(word=campaign.rules.words.round, standings=final)
    yield CampaignEnded(winners=[name for name, (rank, _score) in final.forces.items() if rank == 1])


def start_deadline(run: Run, name: str, written: Written | None) -> None:
    """Sets a deadline in as many days as a formula gives.

    With no formula, or 0 or less, it only clears it.
    """
    run.desk.clear_deadline(name)
    if (days := run.world.value(written or "none", {}) or 0) > 0:
        run.desk.set_deadline(name, timedelta(days=float(min(days, LONGEST_PHASE_DAYS))))


def due(scene: CampaignScene) -> Iterator[Due]:
    if at := scene.deadline(PHASE_DEADLINE):
        yield Due(at, "end_phase")
    for number in scene.state.reports:
        if at := scene.deadline(confirm_deadline(number)):
            yield Due(at, "confirm", {"battle": number})


def is_due(scene: CampaignScene, deadline: str) -> bool:
    at = scene.deadline(deadline)
    return at is not None and scene.now >= at
