"""Random players: they choose every order of a campaign, and the rules' own interpreter carries it out."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from vexil.kernel import Order, Refusal, Rehearsal, name_key

from ..rules.acting import Act, Choose, Done, Withdraw, attempt_in_phase, sealed_deeds
from ..rules.actions import Attempt, offered
from ..rules.challenging import Accept, Arrange, Challenge, check_forces, contested, stakes
from ..rules.flow import listed_actions
from ..rules.refereeing import Cancel, CloseTask
from ..rules.reporting import Confirm, Report
from ..rules.world import World
from ..setup.limits import MOST_SEALED
from ..state import Battle, Campaign, Force, Place
from ..wording import label_of
from .answers import USUAL_SPREAD, ActionAnswers, NoAnswer, numbers_in, spread_for, typed
from .record import Recorder, Snag
from .reports import random_report

# A force that could go on is done one time in this many.
STOPS_ONE_IN = 6
# Sets of answers tried for an action: an offer must be answered, and a phase's action need not be taken.
_TRIES_IN_A_PHASE, _TRIES_FOR_AN_OFFER = 6, 200
_PLACES_TRIED = 4
# For each force. Past this many orders in one phase, battles or offers lead to each other for ever.
_MOST_ORDERS_A_PHASE = 300
# It stands among a phase's actions for starting a battle. No action's name is empty.
_BATTLE = ""


class RandomPlayers:
    def __init__(self, rehearsal: Rehearsal, recorder: Recorder, rng: Random) -> None:
        self._rehearsal, self._recorder, self._rng = rehearsal, recorder, rng
        self._campaign: Campaign = rehearsal.state
        self._record = recorder.record
        # The forces that have started a battle in this phase, or found none to start.
        self._have_fought: set[str] = set()

    def play(self, check_time: Callable[[], None]) -> None:
        """Plays to the campaign's end. Raises `Stopped` where it cannot go on."""
        campaign, phase, orders = self._campaign, None, 0
        self._take_back_unknown_orders()
        self._recorder.players_begin()
        while campaign.stage != "ended":
            if phase != (phase := (campaign.round, campaign.phase_index)):
                self._have_fought, orders = set(), 0
            if (orders := orders + 1) > _MOST_ORDERS_A_PHASE * len(campaign.forces):
                raise self._recorder.stuck("circle")
            check_time()
            self._rehearsal.give(self._next_order())

    def _take_back_unknown_orders(self) -> None:
        """Withdraws the sealed orders that the asking seat cannot read, so that random ones replace them."""
        desk = self._rehearsal.desk()
        unknown = [
            force
            for force in self._campaign.forces.values()
            if force.tally.sealed > len(sealed_deeds(desk, force))
        ]
        for force in unknown:
            # Unchecked, since a force that is out may have sealed orders too.
            self._rehearsal.record(Withdraw(force=force.name).decide(self._rehearsal.desk()))

    def _next_order(self) -> Order:
        campaign = self._campaign
        if campaign.tasks:
            return CloseTask()
        for force in campaign.forces.values():
            if force.offers:
                return self._answer_offer(force)
        if campaign.pending:
            return self._fight(self._rng.choice(list(campaign.pending.values())))
        if not (waiting := campaign.not_done()):
            raise self._recorder.stuck("deserted")
        force = self._rng.choice(waiting) if campaign.turn_order is None else waiting[0]
        return self._move(force) or Done(force=force.name)

    def _answer_offer(self, force: Force) -> Order:
        attempts = list(offered(World(self._campaign), force, force.offers[0]))
        self._rng.shuffle(attempts)
        for attempt in attempts[1:]:
            if attempt.name not in self._record.opened:
                self._is_open(attempt)
        for attempt in attempts:
            if (answers := self._answers(attempt, _TRIES_FOR_AN_OFFER)) is not None:
                return Choose.model_validate({"force": force.name, "action": attempt.name, "with": answers})
        actions = self._campaign.rules.actions
        labels = ", ".join(label_of(name, actions[name]) for name in force.offers[0].actions)
        self._record.snags[Snag("offer", labels)] = self._record.closed_by.get(attempts[0].name)
        return Cancel(force=force.name)

    def _fight(self, battle: Battle) -> Order:
        if battle.status == "challenged":
            return Accept(battle=battle.number)
        if battle.status == "reported":
            return Confirm(battle=battle.number)
        try:
            return Report(battle=battle.number, sides=random_report(World(self._campaign), battle, self._rng))
        except Refusal as refusal:
            self._record.snags[Snag("report", self._campaign.phase_name or "")] = refusal.message
            return Cancel(battle=battle.number)

    def _move(self, force: Force) -> Order | None:
        """A force's next random order, or None if it is done, by choice or for want of anything to do."""
        campaign, phase, rng = self._campaign, self._campaign.phase, self._rng
        assert phase is not None
        may_act = force.tally.acts + force.tally.sealed < min(phase.acts or MOST_SEALED, MOST_SEALED)
        options = listed_actions(campaign, phase) if may_act else []
        unseen = [name for name in options if name not in self._record.opened]
        if phase.battles and force.name not in self._have_fought:
            options.append(_BATTLE)
        stops = not options or rng.randrange(STOPS_ONE_IN) == 0
        if stops and not unseen:
            return None
        world, desk = World(campaign), self._rehearsal.desk()
        # So that an action is called "never open" only if it was closed at every chance.
        closed = [name for name in unseen if not self._is_open(attempt_in_phase(desk, world, force, name))]
        rng.shuffle(options)
        for name in () if stops else options:
            if name == _BATTLE:
                self._have_fought.add(force.name)
                if order := self._start_battle(world, force, rng.choice(phase.battles)):
                    return order
            elif name not in closed:
                answers = self._answers(attempt_in_phase(desk, world, force, name), _TRIES_IN_A_PHASE)
                if answers is not None:
                    return Act.model_validate({"force": force.name, "action": name, "with": answers})
        return None

    def _is_open(self, attempt: Attempt) -> bool:
        if refusal := attempt.why_closed():
            if attempt.name not in self._record.opened:
                self._record.closed_by[attempt.name] = refusal.message
            return False
        self._record.opened.add(attempt.name)
        return True

    def _answers(self, attempt: Attempt, tries: int) -> dict[str, object] | None:
        """Answers with which the action may be taken. None if it is closed, or if none were found."""
        # Once it is known to open, drawing answers finds out as soon that there is nothing to choose.
        if attempt.obstacle({}) if attempt.name in self._record.opened else not self._is_open(attempt):
            return None
        if not attempt.action.asks:
            return {}
        spread, drawing = USUAL_SPREAD, ActionAnswers(attempt, self._rng)
        for _try in range(tries):
            try:
                seen, answers = drawing.draw(spread)
            except NoAnswer:
                continue
            if (refusal := attempt.obstacle(seen)) is None:
                return {name: typed(answer) for name, answer in answers.items()}
            self._record.closed_by[attempt.name] = refusal.message
            attempt.world.renew()
            spread = spread_for(numbers_in(need.that for need in attempt.action.needs), self._rng)
        return None

    def _start_battle(self, world: World, force: Force, how: str) -> Order | None:
        others = [each for each in self._campaign.active_forces() if each is not force]
        rivals = [each for each in others if name_key(each.team) != name_key(force.team)] or others
        self._rng.shuffle(rivals)
        for rival in rivals:
            for place in self._places(world, force, rival):
                try:
                    check_forces(world, force, [force, rival], place)
                except Refusal as refusal:
                    self._record.battle_refusal = refusal.message
                    continue
                at = place.name if place else None
                if how == "challenge":
                    return Challenge(force=force.name, opponent=rival.name, place=at)
                return Arrange(force=force.name, others=[rival.name], place=at)
        return None

    def _places(self, world: World, force: Force, rival: Force) -> list[Place | None]:
        """A few random places to fight over. Where none need be at stake, None comes last."""
        taken = contested(world)
        free = [place for place in stakes(world, force, [rival]) if place.name not in taken]
        some = self._rng.sample(free, min(len(free), _PLACES_TRIED))
        return [*some, None] if world.book.rules.battles.stake is None else [*some]
