"""E4, E12: a battle's start and the ends of its turns, which one side reports and the other confirms."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import Field

from vexil.kernel import Event, Name, Order, Refusal, Whole, _, find
from vexil.tabletop.confirming import confirmed, opponents, submit

from ..events.battles import BattleStarted, ReportClosed, Reported, Scored, TurnBegan, Withdrew
from ..events.preparations import LayoutSet
from ..setup.models import MOST_FACTIONS
from ..state import Campaign, CampaignDesk, CampaignScene, Conflict, TableReport, force_of
from ..wording import GOALS, OBJECTIVES
from .aftermath import end_battle
from .checks import ConflictOrder, check_range, find_conflict, one_of, require
from .committing import check_settled
from .forces import fielded, list_points, most_emplacements, standing_reserves
from .scoring import FIRST_SCORED_TURN, LAST_FIELD_TURN, LAST_SIEGE_TURN, by_goals, values, verdict

T = TypeVar("T")


class _ReportOrder(ConflictOrder):
    """A side's report, which takes the place of any that waits."""

    def reported(self, scene: CampaignScene, conflict: Conflict) -> dict[str, Any]:
        """Checks the order while reading it, and gives the fields of its `TableReport`."""
        raise NotImplementedError

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        self.reported(scene, conflict)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        conflict = find_conflict(desk.state, self.territory)
        here, last, fields = conflict.territory, conflict.claim, self.reported(desk, conflict)
        confirmers = opponents(desk.seat, map(desk.state.player, conflict.sides))
        desk.touch("conflict", here, "report")
        desk.rely_on("conflict", here)
        if last:
            yield ReportClosed(territory=here, confirmed=False, why="replaced")
        yield from submit(
            TableReport(by=desk.seat, confirmers=confirmers, turn=conflict.turn, **fields),
            wait=lambda claim: Reported(territory=here, claim=claim),
            settle=lambda claim: _settle(desk, conflict, claim),
            last=last,
        )


def _require_reporter(scene: CampaignScene, conflict: Conflict) -> None:
    """Refuses anybody but the two sides and the referee, whose report is their own and for no seat."""
    if not scene.by_referee:
        require(scene, *conflict.sides)


def _settle(desk: CampaignDesk, conflict: Conflict, claim: TableReport) -> Iterator[Event]:
    desk.touch("conflict", conflict.territory)
    return _end_turn(desk, conflict, claim) if claim.turn else _start(desk, conflict, claim)


class Confirm(Order):
    do = "confirm"
    rule = "E4"
    summary = _("Agrees to the other side's report, which then acts.")
    rolls = True
    territory: Name

    def check_legal(self, scene: CampaignScene) -> None:
        conflict = find_conflict(scene.state, self.territory)
        require(scene, *conflict.sides)
        if conflict.claim:
            scene.require(*conflict.claim.confirmers)
        confirmed(scene, conflict.claim, "E4")
        if conflict.claim and conflict.claim.turn == 0:
            # The referee may have changed the limit since the report.
            _check_committed(scene, conflict)
            _emplacements(scene, conflict, conflict.claim.emplacements)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        conflict = find_conflict(desk.state, self.territory)
        claim = conflict.claim
        assert claim
        yield ReportClosed(territory=conflict.territory, confirmed=True)
        yield from _settle(desk, conflict, claim)


class StartBattle(_ReportOrder):
    do = "start_battle"
    rule = "E2"
    summary = _("Opens turn 1, once both sides are committed.")
    emplacements: Whole | None = None

    def reported(self, scene: CampaignScene, conflict: Conflict) -> dict[str, Any]:
        _require_reporter(scene, conflict)
        self.check_preparing(conflict)
        _check_committed(scene, conflict)
        return {"emplacements": _emplacements(scene, conflict, self.emplacements)}


def _check_committed(scene: CampaignScene, conflict: Conflict) -> None:
    check_settled(scene.state, conflict)
    for side in conflict.sides:
        if not fielded(scene, conflict, side):
            raise Refusal("E2", _("{faction} is over the limit, and must commit first.", faction=side))


def _emplacements(scene: CampaignScene, conflict: Conflict, emplacements: int | None) -> int:
    """E14: the number of tank emplacements, checked. Left out, it is as many as are allowed."""
    most = most_emplacements(scene, conflict)
    if emplacements is None:
        return most
    if emplacements and not conflict.siege:
        raise Refusal("E14", _("Only a siege has tank emplacements."), "emplacements")
    check_range(emplacements, 0, most, "E14", _("Tank emplacements"), "emplacements")
    return emplacements


def _start(desk: CampaignDesk, conflict: Conflict, claim: TableReport) -> Iterator[Event]:
    forces = {side: fielded(desk, conflict, side) for side in conflict.sides}
    yield BattleStarted(
        territory=conflict.territory,
        battle=conflict.battle,
        siege=conflict.siege,
        forces={side: force_of(formations) for side, formations in forces.items()},
        points={side: list_points(formations) for side, formations in forces.items()},
        reserves=standing_reserves(desk, conflict),
        emplacements=claim.emplacements or 0,
    )
    if conflict.siege:
        fort = desk.state.territories[conflict.territory]
        yield LayoutSet(territory=fort.name, gates=fort.gates or 1, photo=fort.photo, fixed=True)
    yield _next_turn(conflict)


def _next_turn(conflict: Conflict) -> Event:
    turn = conflict.turn + 1
    entering = [reserve for reserve in conflict.reserves if reserve.turn == turn]
    return TurnBegan(territory=conflict.territory, turn=turn, entering=entering)


class EndTurn(_ReportOrder):
    do = "end_turn"
    rule = "E4"
    summary = _(
        "Ends a turn of the battle: with the score or the goals in turns 3 and 4, or with who holds the "
        "objective in a siege's turn 6."
    )
    rolls = True
    score: dict[Name, Whole] | None = Field(None, max_length=MOST_FACTIONS)
    # The goals by name, for those who would sooner tick than count. A side left out has none.
    goals: dict[Name, Annotated[list[Name], Field(max_length=50)]] | None = Field(
        None, max_length=MOST_FACTIONS
    )
    final: bool = False
    objective: Name | None = None

    def reported(self, scene: CampaignScene, conflict: Conflict) -> dict[str, Any]:
        score = _by_faction(scene.state, self.score, "score")
        goals = _by_faction(scene.state, self.goals, "goals")
        _require_reporter(scene, conflict)
        self.check_fighting(conflict, "E12" if conflict.siege else "E4")
        return self._siege(conflict) if conflict.siege else self._field(conflict, score, goals)

    def _siege(self, conflict: Conflict) -> dict[str, Any]:
        if self.score is not None or self.goals is not None or self.final:
            raise Refusal("E12", _("A siege has no score: it lasts 6 turns, and the objective decides it."))
        if (conflict.turn == LAST_SIEGE_TURN) != (self.objective is not None):
            raise Refusal("E12", _("Say who holds the objective after turn 6, and only then."), "objective")
        return {"objective": self.objective and one_of(self.objective, OBJECTIVES, "E12", "objective")}

    def _field(
        self, conflict: Conflict, score: dict[str, int] | None, goals: dict[str, list[str]] | None
    ) -> dict[str, Any]:
        if self.objective:
            raise Refusal("E4", _("Only a siege has a central objective."), "objective")
        if conflict.turn < FIRST_SCORED_TURN:
            if score is not None or goals is not None or self.final:
                raise Refusal("E4", _("A battle is scored only at the end of turns 3 and 4."))
            return {}
        for side, count in (score or {}).items():
            check_range(count, 0, len(GOALS), "E4", _("The score of {faction}", faction=side), "score")
        if conflict.withdrawing:
            return {}
        if goals is not None:
            goals = _ticked(conflict, goals)
            counted = {side: len(names) for side, names in goals.items()}
            if score not in (None, counted):
                raise Refusal("E4", _("The score and the goals named do not agree."), "goals")
            score = counted
        if score is None or set(score) != set(conflict.sides):
            raise Refusal(
                "E4", _("Give the score of both sides: {sides}.", sides=list(conflict.sides)), "score"
            )
        stops = self.final and conflict.turn < LAST_FIELD_TURN and not by_goals(score)
        if stops and any(score.values()):
            raise Refusal("E4", _("Only at 0–0 may the players stop after turn 3."), "final")
        return {"score": {side: score[side] for side in conflict.sides}, "goals": goals, "final": stops}


def _by_faction(campaign: Campaign, typed: Mapping[str, T] | None, key: str) -> dict[str, T] | None:
    if typed is None:
        return None
    return {find(campaign.factions, name, _("faction"), key, name).name: each for name, each in typed.items()}


def _ticked(conflict: Conflict, goals: dict[str, list[str]]) -> dict[str, list[str]]:
    if not set(goals) <= set(conflict.sides):
        raise Refusal("E4", _("Only the two sides score: {sides}.", sides=list(conflict.sides)), "goals")
    named = {
        side: {one_of(goal, GOALS, "E4", "goals") for goal in goals.get(side, ())} for side in conflict.sides
    }
    return {side: [goal for goal in GOALS if goal in each] for side, each in named.items()}


def _end_turn(desk: CampaignDesk, conflict: Conflict, claim: TableReport) -> Iterator[Event]:
    campaign = desk.state
    if (side := conflict.withdrawing) and conflict.turn == LAST_FIELD_TURN:
        for each in campaign.formations(conflict.committed[side]):
            if each.units and conflict.on_table(each):
                yield Withdrew(army=each.army, formation=each.name, units=0, abandoned=each.units)
        yield from end_battle(desk, conflict, conflict.other(side), "withdrawal")
    elif claim.objective:
        winner = conflict.attacker if claim.objective == "attacker" else conflict.defender
        yield from end_battle(desk, conflict, winner, "siege", claim)
    elif claim.score:
        yield Scored(territory=conflict.territory, turn=conflict.turn, score=claim.score, goals=claim.goals)
        if by_goals(claim.score) or claim.final or conflict.turn == LAST_FIELD_TURN:
            yield from _judge(desk, conflict, claim, claim.score)
        else:
            yield _next_turn(conflict)
    else:
        yield _next_turn(conflict)


def _judge(
    desk: CampaignDesk, conflict: Conflict, claim: TableReport, score: dict[str, int]
) -> Iterator[Event]:
    winner, how = verdict(conflict, score, values(desk.state, conflict))
    coin = None
    if winner is None:
        label = _(
            "the coin: 1 for {attacker}, 2 for {defender}",
            attacker=conflict.attacker,
            defender=conflict.defender,
        )
        coin = desk.roll(label, sides=2)
        winner = conflict.sides[coin.faces[0] - 1]
    yield from end_battle(desk, conflict, winner, how, claim, coin)
