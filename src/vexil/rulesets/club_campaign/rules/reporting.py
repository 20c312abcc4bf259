"""K13 and K14: a battle is reported and confirmed, and its steps run."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, cast

from pydantic import Field

from vexil.kernel import CLOCK, REFEREE, Name, Order, Positive, Refusal, Widget, _
from vexil.tabletop.confirming import confirmed, opponents, submit

from ..events.base import Cause, Fact
from ..events.battles import BattleFiled, BattleFought, BattleReported
from ..formulas.evaluation import TooMuch
from ..setup.fields import MayBeBlank
from ..setup.limits import MOST_FORCES
from ..state import Battle, BattleReport, CampaignDesk, CampaignScene, Force, Side
from ..wording import confirm_deadline
from .acting import Answers
from .challenging import check_may_start, check_new_battle, draft_battle
from .changes import new_battle
from .checks import battle_numbered, force_called, knowing_seat, own_force, place_called
from .fielding import is_a_game
from .flow import carry_out, is_due, start_deadline
from .fog.aliases import Aliases
from .fog.tracing import world_of
from .results import battle_scope, question_labels, read_sides, with_results
from .run import EndsNow, Facts, Run
from .steps import run_part
from .world import World


def _require_player_in(scene: CampaignScene, forces: Iterable[str]) -> None:
    """Refuses anybody but these forces' players and the referee, who acts in nobody's place here."""
    if not scene.by_referee:
        scene.require(*(scene.state.forces[name].player for name in forces))


class Report(Order):
    do = "report"
    rule = "K14"
    summary = _("A player reports a battle, or a new one that the players arranged. An opponent confirms it.")
    rolls = True
    battle: Positive | None = None
    # Who starts a new one, where the giver plays several of its forces or is the referee.
    force: Name | None = None
    place: Name | None = None
    sides: Annotated[dict[Name, Answers], MayBeBlank, Widget("raw")] = Field({}, max_length=MOST_FORCES)

    def _battle(self, scene: CampaignScene, world: World) -> Battle:
        """The battle that is reported. A new one is not open yet."""
        if self.battle is not None:
            battle = battle_numbered(scene, self.battle)
            _require_player_in(scene, battle.forces)
            if battle.status not in ("open", "reported"):
                raise Refusal("K14", _("This battle is not waiting for a report."), "battle")
            if is_a_game(scene.state, battle) and not scene.by_referee:
                raise Refusal("K21", _("This battle is fought as a game, which makes its report."), "battle")
            if (place := place_called(scene, self.place)) and place.name != battle.place:
                raise Refusal("K14", _("A report cannot change what is at stake."), "place")
            return battle
        if scene.state.rules.battles.played_as:
            raise Refusal("K21", _("Open the battle first: it is fought as a game, which makes its report."))
        if self.force is not None:
            check_may_start(scene, own_force(scene, self.force), "report")
        forces = [force_called(scene, name, "sides", name) for name in self.sides]
        starter, place = self._starter(scene, forces), place_called(scene, self.place)
        check_may_start(scene, starter, "report")
        check_new_battle(world, starter, forces, place)
        return draft_battle(world, forces, place)

    def _starter(self, scene: CampaignScene, forces: list[Force]) -> Force:
        if forces:
            _require_player_in(scene, [force.name for force in forces])
        own = [force for force in forces if scene.seat in (force.player, REFEREE)]
        if self.force is not None:
            own = [force for force in own if force is force_called(scene, self.force)]
        if not own:
            raise Refusal("K13", _("A battle needs two or more different forces."), "sides")
        return next((force for force in own if not force.tally.done), own[0])

    def _sides(self, scene: CampaignScene, world: World, battle: Battle) -> dict[str, Side]:
        given = {}
        for typed, answers in self.sides.items():
            name = force_called(scene, typed, "sides", typed).name
            if name not in battle.forces or name in given:
                raise Refusal(
                    "K14",
                    _("“{value}” is not one of: {allowed}.", value=typed, allowed=battle.forces),
                    "sides",
                    typed,
                )
            given[name] = answers
        known = world.seen_by(seat := knowing_seat(scene))
        with Refusal.within("sides"):
            sides = read_sides(known, battle, given)
        if known is world:
            return sides
        aliases = Aliases(world.campaign, seat)
        return with_results(world, battle, {name: aliases.true_side(side) for name, side in sides.items()})

    def check_legal(self, scene: CampaignScene) -> None:
        world = world_of(scene.state)
        self._sides(scene, world, self._battle(scene, world))

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        return carry_out(desk, self._report)

    def _report(self, run: Run) -> Facts:
        desk, campaign = run.desk, run.campaign
        battle = self._battle(desk, run.world)
        sides = self._sides(desk, run.world, battle)
        if self.battle is None:
            forces = [campaign.forces[name] for name in battle.forces]
            run.world.read |= {("done", name) for name in battle.forces}
            for force in forces:
                # An opponent may just have reported the same game.
                desk.stale_only_if("force", force.name)
            yield new_battle(run, forces, place_called(desk, self.place), arranged=True)
        desk.stale_only_if("battle", str(self.battle))
        claim = BattleReport(by=desk.seat, confirmers=_confirmers(run.world, battle, desk.seat), sides=sides)
        facts = submit(
            claim,
            wait=lambda claim: _waiting(run, battle.number, claim),
            settle=lambda claim: settle_battle(run, battle.number, claim.sides),
            last=campaign.reports.get(battle.number),
        )
        yield from cast(Iterator[Fact], facts)


def _confirmers(world: World, battle: Battle, seat: str) -> list[str]:
    own = next(
        (name for name in battle.forces if world.campaign.forces[name].player == seat), battle.forces[0]
    )
    return opponents(seat, [None if force.guest else force.player for force in world.opponents(battle, own)])


def _waiting(run: Run, number: int, claim: BattleReport) -> BattleReported:
    rules = run.campaign.rules.battles
    start_deadline(run, confirm_deadline(number), rules.confirm_days)
    return BattleReported(battle=number, claim=claim, labels=question_labels(rules))


def settle_battle(run: Run, number: int, sides: dict[str, Side]) -> Facts:
    rules, battle = run.campaign.rules.battles, run.campaign.pending[number]
    run.desk.clear_deadline(confirm_deadline(number))
    yield BattleFought(battle=number, sides=sides, place=battle.place, labels=question_labels(rules))
    try:
        for force in (name for name in battle.forces if not run.campaign.forces[name].guest):
            scope = battle_scope(run.world, battle, force)
            yield from run_part(run, Cause("battle", battle=number), rules.after, scope)
    except (TooMuch, EndsNow):
        yield BattleFiled(battle=number)
        raise
    yield BattleFiled(battle=number)


class Confirm(Order):
    do = "confirm"
    rule = "K14"
    summary = _("An opponent agrees with a report, and what follows the battle is worked out.")
    rolls = True
    battle: Positive

    def check_legal(self, scene: CampaignScene) -> None:
        battle, claim = battle_numbered(scene, self.battle), scene.state.reports.get(self.battle)
        if scene.seat == CLOCK:
            if claim is None or not is_due(scene, confirm_deadline(self.battle)):
                raise Refusal("K14", _("The time for this is not up yet."))
            return
        _require_player_in(scene, battle.forces)
        confirmed(scene, claim, "K14")

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        desk.stale_only_if("battle", str(self.battle))
        return carry_out(
            desk, lambda run: settle_battle(run, self.battle, desk.state.reports[self.battle].sides)
        )
