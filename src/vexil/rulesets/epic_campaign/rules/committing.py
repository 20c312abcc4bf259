"""E2, E3: choosing who fights."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from vexil.kernel import Event, Name, Refusal, _, find

from ..events.preparations import ChoiceCancelled, Committed, CriticalSettled
from ..setup.models import MOST_ARMIES, MOST_FORMATIONS
from ..state import Army, Campaign, CampaignDesk, CampaignScene, Conflict, Force, Formation, force_of
from ..wording import formation_of
from .aftermath import settle_losses
from .checks import ArmyNames, ConflictOrder, common_faction, find_armies, find_formation, require
from .forces import available, fits, list_points, must_choose, unsettled_criticals


def cancel_choice(conflict: Conflict, side: str) -> Iterator[Event]:
    """E2: cancels a side's choice of forces and its reserves, as a new commit or an arrival does."""
    if side in conflict.committed or (side == conflict.attacker and conflict.reserves):
        yield ChoiceCancelled(territory=conflict.territory, faction=side)


def check_settled(campaign: Campaign, conflict: Conflict) -> None:
    if pending := unsettled_criticals(campaign, conflict):
        names = [formation_of(each.army, each.name) for each in pending]
        raise Refusal("E3", _("These criticals must be settled first: {formations}.", formations=names))


class Commit(ConflictOrder):
    do = "commit"
    rule = "E2"
    summary = _("A side over the limit chooses the armies that fight. One of them may go in part.")
    armies: ArmyNames
    faction: Name | None = None
    only: dict[Name, Annotated[list[Name], Field(max_length=MOST_FORMATIONS)]] | None = Field(
        None, max_length=MOST_ARMIES
    )

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        campaign = scene.state
        armies, only = find_armies(campaign, self.armies), self._only(campaign)
        require(scene, *conflict.sides)
        side = common_faction(scene, armies, self.faction, "E2")
        self.check_preparing(conflict)
        check_settled(campaign, conflict)
        for place, army in enumerate(armies):
            if army.territory != conflict.territory:
                text = _("{army} is not at {territory}.", army=army.name, territory=conflict.territory)
                raise Refusal("E2", text, "armies", place)
        free = available(campaign, conflict, side)
        whole = force_of(free)
        _check_fresh(conflict, side, armies, only, whole)
        if not must_choose(scene, conflict, side):
            raise Refusal("E2", _("{faction} is within the limit, so all of it fights.", faction=side))
        _check_split(scene, conflict, {army.name: whole[army.name] for army in armies}, only)
        _check_limit(scene, conflict, campaign.formations(self._force(campaign, whole)))

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        campaign = desk.state
        side = find_armies(campaign, self.armies)[0].faction
        free = available(campaign, conflict, side)
        whole = force_of(free)
        force = self._force(campaign, whole)
        chosen = campaign.formations(force)
        desk.touch("conflict", conflict.territory, "side", side)
        desk.rely_on("conflict", conflict.territory, "criticals")
        yield from cancel_choice(conflict, side)
        yield Committed(
            territory=conflict.territory,
            faction=side,
            force=force,
            points=list_points(chosen),
            split=next((army for army, names in force.items() if names != whole[army]), None),
            points_left=list_points(free) - list_points(chosen),
        )

    def _force(self, campaign: Campaign, whole: Force) -> Force:
        """The formations that this order sends, out of the `whole` that may fight."""
        only = self._only(campaign)
        named = {army.name: whole[army.name] for army in find_armies(campaign, self.armies)}
        return {
            army: [each for each in names if each in only.get(army, names)] for army, names in named.items()
        }

    def _only(self, campaign: Campaign) -> Force:
        only = {}
        for typed, names in (self.only or {}).items():
            army = find(campaign.armies, typed, _("army"), "only", typed)
            only[army.name] = [
                find(army.formations, name, _("formation"), "only", typed).name for name in names
            ]
        return only


def _check_fresh(conflict: Conflict, side: str, armies: list[Army], only: Force, whole: Force) -> None:
    """E3: refuses formations with which this side lost the first battle."""
    spent = conflict.spent.get(side, {})
    for place, army in enumerate(armies):
        again = set(only.get(army.name, ())).intersection(spent.get(army.name, ()))
        if army.name not in whole or again:
            text = _("What {army} fielded in the first battle may not fight again.", army=army.name)
            raise Refusal("E3", text, "armies", place)


def _check_split(scene: CampaignScene, conflict: Conflict, named: Force, only: Force) -> None:
    """E2: checks `only`. One army may go in part, and only if those named do not fit whole."""
    for army, names in only.items():
        if army not in named:
            raise Refusal("E2", _("{army} is not among the armies committed.", army=army), "only")
        if not names or len(set(names)) < len(names) or not set(names) <= set(named[army]):
            text = _("Name one or more living formations of {army}, each once.", army=army)
            raise Refusal("E2", text, "only")
    split = [army for army, names in only.items() if len(names) < len(named[army])]
    if len(split) > 1:
        raise Refusal("E2", _("Only one army may go in part."), "only")
    if split and fits(scene, conflict, scene.state.formations(named)):
        raise Refusal("E2", _("These armies fit whole, so none of them may go in part."), "only")


def _check_limit(scene: CampaignScene, conflict: Conflict, chosen: list[Formation]) -> None:
    if not fits(scene, conflict, chosen):
        text = _(
            "That is over the limit. Armies: {armies} of {max_armies}. Points: {points} of {max_points}.",
            armies=len(force_of(chosen)),
            max_armies=scene.options.max_armies,
            points=list_points(chosen),
            max_points=scene.options.max_points,
        )
        raise Refusal("E2", text, "armies")


class SettleCritical(ConflictOrder):
    do = "settle_critical"
    rule = "E3"
    summary = _("Says whether a formation survives its critical, rolled out before the second battle.")
    army: Name
    formation: Name
    survives: bool

    def check_in(self, scene: CampaignScene, conflict: Conflict) -> None:
        army, formation = find_formation(scene.state, self.army, self.formation)
        require(scene, army.faction)
        if conflict.turn:
            raise Refusal("E3", _("Criticals are settled only between a first battle and a second."))
        if formation not in unsettled_criticals(scene.state, conflict):
            text = _("{formation} has no critical to settle here.", formation=formation.name)
            raise Refusal("E3", text, "formation")

    def act(self, desk: CampaignDesk, conflict: Conflict) -> Iterator[Event]:
        army, formation = find_formation(desk.state, self.army, self.formation)
        desk.touch("conflict", conflict.territory, "criticals", army.faction)
        yield CriticalSettled(army=army.name, formation=formation.name, survives=self.survives)
        yield from settle_losses(desk, conflict)
