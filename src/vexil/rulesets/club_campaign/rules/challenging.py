"""K13: battles that the players bring about."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Literal

from pydantic import Field

from vexil.kernel import Name, Order, Positive, Refusal, _

from ..events.base import Fact
from ..events.battles import ChallengeAccepted
from ..formulas.values import Scope, distinct, number_text
from ..setup.limits import MOST_FORCES, MOST_WAITING
from ..state import Battle, CampaignDesk, CampaignScene, Force, Place
from .actions import unmet
from .changes import drop_battle, new_battle
from .checks import battle_numbered, check_in_play, check_may_order, force_called, own_force, place_called
from .flow import carry_out
from .fog.tracing import world_of
from .questions import not_allowed
from .run import Facts, Run
from .world import World


def check_may_start(scene: CampaignScene, force: Force, how: Literal["report", "challenge"]) -> None:
    """Refuses a force that may not start a battle now.

    A game arranged by players may be reported out of turn.
    """
    check_may_order(scene, force, "K13", in_turn=how == "challenge")
    phase = scene.state.open_phase
    if phase is None or how not in phase.battles:
        if how == "challenge":
            raise Refusal("K13", _("This phase takes no challenges."))
        raise Refusal("K13", _("This phase takes no report of a game that the players arranged."))
    if len(scene.state.pending) >= MOST_WAITING:
        raise Refusal("K13", _("Too many battles are waiting to be fought."))


def draft_battle(world: World, forces: Sequence[Force], place: Place | None) -> Battle:
    """The battle that would be opened."""
    campaign, names = world.campaign, [force.name for force in forces]
    return Battle(campaign.battle_count + 1, campaign.round, names, place.name if place else None, "open")


def stakes(world: World, starter: Force, opponents: Sequence[Force]) -> list[Place]:
    """The places that the rules let these forces fight over, whether or not they are already at stake."""
    stake = world.book.rules.battles.stake or "places"
    lists = (world.value(stake, {"force": starter, "opponent": opponent}) or [] for opponent in opponents)
    return distinct(place for places in lists for place in places)


def contested(world: World) -> set[str | None]:
    return {battle.place for battle in world.campaign.pending.values()}


def check_forces(world: World, starter: Force, forces: Sequence[Force], place: Place | None) -> None:
    """Refuses a new battle that fails the rules' needs, or passes a force's limit on battles."""
    rules, battle = world.book.rules.battles, draft_battle(world, forces, place)
    for opponent in world.opponents(battle, starter.name):
        if refusal := unmet(
            world, rules.needs, {"force": starter, "opponent": opponent, "place": place}, "K13"
        ):
            raise refusal
    for force in forces if rules.limit is not None else ():
        scope: Scope = {"force": force, "opponent": world.opponents(battle, force.name)[0], "place": place}
        if force.opened + 1 > (limit := world.value(rules.limit or "0", scope) or 0):
            text = _(
                "{force}: the limit of {limit} on battles is reached.",
                force=force.name,
                limit=number_text(limit),
            )
            raise Refusal("K13", text)


def check_meeting(forces: Sequence[Force]) -> None:
    if len(forces) < 2 or len(distinct(forces)) < len(forces):
        raise Refusal("K13", _("A battle needs two or more different forces."))
    for force in forces:
        check_in_play(force, "K13")


def check_new_battle(world: World, starter: Force, forces: Sequence[Force], place: Place | None) -> None:
    check_meeting(forces)
    known = (world := world.seen_by(starter.player)).campaign
    starter, forces = known.forces[starter.name], [known.forces[force.name] for force in forces]
    place = place and known.places[place.name]
    world.read |= {("done", starter.name), *(("force", force.name) for force in forces)}
    if world.campaign.turn_order is not None:
        world.read.add(("done",))
    if world.book.rules.battles.stake is not None:
        allowed = stakes(world, starter, world.opponents(draft_battle(world, forces, place), starter.name))
        if place is None:
            raise Refusal("K13", _("Name what is at stake."), "place")
        if not any(each is place for each in allowed):
            raise Refusal("K13", not_allowed(place.name, allowed), "place")
    if place and place.name in contested(world):
        raise Refusal("K13", _("Already at stake in another battle: {place}.", place=place.name), "place")
    check_forces(world, starter, forces, place)


class _Starting(Order):
    rule = "K13"
    force: Name

    def terms(self, scene: CampaignScene) -> tuple[list[Force], Place | None]:
        raise NotImplementedError

    def check_legal(self, scene: CampaignScene) -> None:
        starter = own_force(scene, self.force)
        check_may_start(scene, starter, "challenge" if self.do == "challenge" else "report")
        check_new_battle(world_of(scene.state), starter, *self.terms(scene))

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        return carry_out(desk, self._open)

    def _open(self, run: Run) -> Facts:
        forces, place = self.terms(run.desk)
        # Checked again in this run's world, which notes what the order relies on.
        check_new_battle(run.world, forces[0], forces, place)
        run.desk.stale_only_if("force", forces[0].name)
        yield new_battle(run, forces, place, challenge=self.do == "challenge", arranged=True)


class Challenge(_Starting):
    do = "challenge"
    summary = _("A force challenges another to a battle, perhaps with a place at stake.")
    opponent: Name
    place: Name | None = None

    def terms(self, scene: CampaignScene) -> tuple[list[Force], Place | None]:
        forces = [force_called(scene, self.force), force_called(scene, self.opponent, "opponent")]
        return forces, place_called(scene, self.place)


class Arrange(_Starting):
    do = "arrange"
    summary = _("A force opens a battle that the players arranged themselves, to report it afterwards.")
    others: list[Name] = Field(min_length=1, max_length=MOST_FORCES)
    place: Name | None = None

    def terms(self, scene: CampaignScene) -> tuple[list[Force], Place | None]:
        others = [force_called(scene, name, "others", index) for index, name in enumerate(self.others)]
        return [force_called(scene, self.force), *others], place_called(scene, self.place)


class _Answering(Order):
    rule = "K13"
    battle: Positive

    def check_legal(self, scene: CampaignScene) -> None:
        battle = battle_numbered(scene, self.battle)
        scene.require(*(scene.state.forces[name].player for name in battle.forces[1:]))
        if battle.status != "challenged":
            raise Refusal("K13", _("This battle has no challenge to answer."), "battle")


class Accept(_Answering):
    do = "accept"
    summary = _("The force that is challenged agrees to fight.")

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        desk.stale_only_if("battle", str(self.battle))
        return carry_out(desk, lambda _run: [ChallengeAccepted(battle=self.battle)])


class Decline(_Answering):
    do = "decline"
    summary = _("The force that is challenged refuses to fight.")

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        desk.stale_only_if("battle", str(self.battle))
        return carry_out(desk, lambda run: drop_battle(run, self.battle, "declined"))
