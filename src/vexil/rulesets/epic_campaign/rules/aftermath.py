"""E3, E5, E7, E10, E11: what follows a battle: lost armies, a second battle, a new owner, retreats."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Refusal, Roll, _

from ..events.battles import BattleEnded, SecondBattleCalled
from ..events.marches import (
    ArmyLost,
    ConflictClosed,
    CriticalsLapsed,
    RetreatAwaited,
    Retreated,
    Taken,
    YieldedUnfought,
)
from ..state import CampaignDesk, CampaignScene, Conflict, Result, Survivor, TableReport, WonBy, force_of
from .checks import ConflictOrder, find_territory, refund_works, require
from .forces import available, unsettled_criticals
from .scoring import values, worth


def touch_whole_conflict(desk: CampaignDesk, conflict: Conflict) -> None:
    desk.touch("conflict", conflict.territory)
    desk.touch("land", conflict.territory)
    for army in desk.state.armies_at(conflict.territory):
        desk.touch("army", army.name)


def end_battle(
    desk: CampaignDesk,
    conflict: Conflict,
    winner: str,
    how: WonBy,
    claim: TableReport | None = None,
    coin: Roll | None = None,
) -> Iterator[Event]:
    """Records the winner, then calls a second battle (E3) or decides who holds the territory."""
    campaign, here, loser = desk.state, conflict.territory, conflict.other(winner)
    touch_whole_conflict(desk, conflict)
    result = Result(
        territory=here,
        campaign_turn=campaign.turn,
        battle=conflict.battle,
        turn=conflict.turn,
        winner=winner,
        loser=loser,
        how=how,
        values=values(campaign, conflict) if how in ("points", "coin") else None,
        **(claim.model_dump(include={"score", "goals", "objective"}) if claim else {}),
    )
    yield BattleEnded(result=result, survivors=list(_survivors(desk, conflict)), coin=coin)

    fought = conflict.committed[loser]
    for army in campaign.armies_at(here):
        if not army.living():
            yield ArmyLost(army=army.name, why="destroyed")
        elif how == "total-defeat" and army.name in fought and not army.airborne:
            yield ArmyLost(army=army.name, why="total-defeat")

    fresh = [
        each for each in available(campaign, conflict, loser) if each.name not in fought.get(each.army, ())
    ]
    if not fresh or conflict.battle == 2 or how == "capitulation":
        yield from _decide_territory(desk, conflict, winner, failed_invasion=how == "failed-invasion")
    elif not campaign.armies_at(here, winner):
        yield from _yield_unfought(desk, conflict, winner, battle=2)
    else:
        yield SecondBattleCalled(
            territory=here,
            loser=loser,
            spent=fought,
            fresh=list(force_of(fresh)),
            criticals=force_of(unsettled_criticals(campaign, conflict)),
        )


def _survivors(desk: CampaignDesk, conflict: Conflict) -> Iterator[Survivor]:
    for side in conflict.sides:
        for each in desk.state.formations(conflict.committed[side]):
            yield Survivor(
                faction=side,
                army=each.army,
                formation=each.name,
                units=each.units,
                listed=each.profile.units,
                broken=each.broken,
                points=each.profile.points,
                worth=worth(each),
            )


def settle_losses(desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
    """E3: what follows when, outside a battle, a critical or a correction finishes off an army or a side."""
    for army in desk.state.armies_at(conflict.territory):
        if not army.living():
            touch_whole_conflict(desk, conflict)
            fought = conflict.battle == 2 or conflict.retreating is not None
            yield ArmyLost(army=army.name, why="destroyed", after_battle=fought)
    if conflict.retreating:
        yield from _fall_back(desk, conflict, conflict.retreating)
    elif spent := next((side for side in conflict.sides if not available(desk.state, conflict, side)), None):
        yield from refund_works(desk, conflict)
        yield from _yield_unfought(desk, conflict, spent, conflict.battle)


def _yield_unfought(desk: CampaignDesk, conflict: Conflict, side: str, battle: int) -> Iterator[Event]:
    yield YieldedUnfought(territory=conflict.territory, faction=side, battle=battle)
    yield from _decide_territory(desk, conflict, conflict.other(side))


def _decide_territory(
    desk: CampaignDesk, conflict: Conflict, winner: str, *, failed_invasion: bool = False
) -> Iterator[Event]:
    """E10: gives the winner the territory, and sends the loser away."""
    campaign, here, loser = desk.state, conflict.territory, conflict.other(winner)
    yield CriticalsLapsed(territory=here)
    yield Taken(territory=here, faction=winner, former=conflict.defender, unopposed=False)
    if campaign.single:
        yield ConflictClosed(territory=here)
        return
    if failed_invasion:
        yield from _go_back(desk, conflict)
    yield from _fall_back(desk, conflict, loser)


def _go_back(desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
    """E5: sends each failed invader back where it came from, if that is a refuge or off the map."""
    ways: dict[str | None, list[str]] = {}
    for army in desk.state.armies_at(conflict.territory, conflict.attacker):
        if army.origin is None or desk.state.is_refuge(army.origin, army.faction):
            ways.setdefault(army.origin, []).append(army.name)
    for origin, armies in ways.items():
        if origin:
            desk.touch("land", origin)
        yield Retreated(armies=armies, territory=conflict.territory, to=origin, why="failed-invasion")


def _fall_back(desk: CampaignDesk, conflict: Conflict, loser: str, to: str | None = None) -> Iterator[Event]:
    """E11: the loser's retreat.

    With several refuges it chooses; with one it goes at once; with none it is lost.
    """
    campaign, here = desk.state, conflict.territory
    armies, refuges = campaign.armies_at(here, loser), campaign.refuges(here, loser)
    for neighbour in campaign.territories[here].borders:
        desk.rely_on("land", neighbour)
    if armies and to is None and len(refuges) > 1:
        if not conflict.retreating:
            yield RetreatAwaited(territory=here, faction=loser, refuges=refuges)
        return
    touch_whole_conflict(desk, conflict)
    if armies and refuges:
        # Taking the retreat back must find every refuge as it was.
        for refuge in refuges:
            desk.touch("land", refuge)
        yield Retreated(
            armies=[army.name for army in armies], territory=here, to=to or refuges[0], why="beaten"
        )
    else:
        yield from (ArmyLost(army=army.name, why="no-refuge") for army in armies if not army.airborne)
        if flying := [army.name for army in armies if army.airborne]:
            yield Retreated(armies=flying, territory=here, to=None, why="beaten", homing=True)
    yield ConflictClosed(territory=here)


def retreat_if_no_choice_left(desk: CampaignDesk, territory: str) -> Iterator[Event]:
    """E11: retreats any loser next to this territory that no longer has a choice of refuges."""
    for neighbour in desk.state.territories[territory].borders:
        conflict = desk.state.conflicts.get(neighbour)
        if conflict and conflict.retreating:
            yield from _fall_back(desk, conflict, conflict.retreating)


class Retreat(ConflictOrder):
    do = "retreat"
    rule = "E11"
    summary = _("The loser chooses among its refuges.")
    to: Name

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        to, loser = find_territory(scene.state, self.to, "to").name, conflict.retreating
        if loser is None:
            require(scene, *conflict.sides)
            raise Refusal("E11", _("No retreat from {territory} is awaited.", territory=conflict.territory))
        require(scene, loser)
        refuges = scene.state.refuges(conflict.territory, loser)
        if to not in refuges:
            text = _("{territory} is no refuge. The choice is: {refuges}.", territory=to, refuges=refuges)
            raise Refusal("E11", text, "to")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        assert conflict.retreating
        to = find_territory(desk.state, self.to).name
        yield from _fall_back(desk, conflict, conflict.retreating, to)
