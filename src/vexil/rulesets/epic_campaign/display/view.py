"""What every seat sees: the public view and the headline. Nothing in a campaign is secret."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from vexil.kernel import PendingBattle, Status, _, ngettext

from ..rules.forces import fielded, standing_reserves
from ..state import Army, Campaign, CampaignScene, Conflict, Result, force_of
from ..wording import battle_title, exact


def seats(campaign: Campaign) -> Iterable[str]:
    return (faction.player for faction in campaign.factions.values())


def status(scene: CampaignScene) -> Status:
    campaign = scene.state
    if campaign.single and campaign.over:
        (land,) = campaign.territories.values()
        return Status(_("{winner} won at {territory}.", winner=land.owner, territory=land.name), over=True)
    if campaign.single:
        (conflict,) = campaign.conflicts.values()
        return Status(battle_title(conflict.territory, conflict.battle, conflict.siege))
    if campaign.over:
        return Status(_("The campaign ended in turn {turn}.", turn=campaign.turn), over=True)
    if not campaign.conflicts:
        return Status(_("Campaign turn {turn}", turn=campaign.turn))
    return Status(
        ngettext(
            "Campaign turn {turn}, with {n} conflict open",
            "Campaign turn {turn}, with {n} conflicts open",
            len(campaign.conflicts),
            turn=campaign.turn,
        )
    )


def battles(scene: CampaignScene) -> Iterable[PendingBattle]:
    campaign = scene.state
    for conflict in campaign.conflicts.values():
        if conflict.retreating is None:
            earlier = sum(result.territory == conflict.territory for result in campaign.results)
            yield PendingBattle(
                f"{campaign.turn} {earlier} {conflict.territory}",
                battle_title(conflict.territory, conflict.battle, conflict.siege),
                [campaign.player(side) for side in conflict.sides],
            )


def view(scene: CampaignScene) -> dict[str, Any]:
    campaign = scene.state
    return {
        "campaign_turn": campaign.turn,
        "over": campaign.over,
        "factions": {
            name: {"player": faction.player, "reinforcement_points": faction.purse}
            for name, faction in campaign.factions.items()
        },
        "territories": {
            name: {
                "owner": land.owner,
                "borders": list(land.borders),
                "fort": land.fort,
                "gates": land.gates,
                "photo": land.photo,
                "defences": dict(land.defences),
                "effects": land.effects,
            }
            for name, land in campaign.territories.items()
        },
        "armies": {name: _army(army) for name, army in campaign.armies.items()},
        "conflicts": {name: _conflict(scene, conflict) for name, conflict in campaign.conflicts.items()},
        "results": [_result(result) for result in campaign.results],
    }


def _army(army: Army) -> dict[str, Any]:
    return {
        "faction": army.faction,
        "territory": army.territory,
        "status": "lost" if army.lost else "active",
        "moved": army.moved,
        "formations": {
            name: {"units": each.units, "broken": each.broken, "critical": each.critical}
            for name, each in army.formations.items()
        },
    }


def _conflict(scene: CampaignScene, conflict: Conflict) -> dict[str, Any]:
    return {
        "attacker": conflict.attacker,
        "defender": conflict.defender,
        "battle": conflict.battle,
        "turn": conflict.turn,
        "siege": conflict.siege,
        "emplacements": conflict.emplacements,
        "committed": {side: force_of(fielded(scene, conflict, side)) or None for side in conflict.sides},
        "reserves": [reserve.model_dump() for reserve in standing_reserves(scene, conflict)],
        "works": [works.model_dump() for works in conflict.works],
        "moat": conflict.moat,
        "withdrawing": conflict.withdrawing,
        "retreating": conflict.retreating,
        "reported_by": conflict.claim and conflict.claim.by,
    }


def _result(result: Result) -> dict[str, Any]:
    return {
        "territory": result.territory,
        "winner": result.winner,
        "how": result.how,
        "values": result.values and {side: exact(value) for side, value in result.values.items()},
    }
