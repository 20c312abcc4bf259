"""What a seat sees: the public view and the headline."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from vexil.kernel import PendingBattle, Status, _

from ..rules.briefing import allowance, effects, note_of
from ..state import Army, Battle, Campaign, CampaignScene, Sector
from ..wording import army_names, winners_text


def seats(campaign: Campaign) -> Iterator[str]:
    return (army.player for army in (*campaign.armies.values(), campaign.colonists) if army.player)


def status(scene: CampaignScene) -> Status:
    campaign = scene.state
    if campaign.ending:
        return Status(winners_text(campaign.winners), over=True)
    headline = _("Round {round}: {army} to move", round=campaign.round, army=campaign.turn)
    return Status(headline, deadline="turn" if scene.deadline("turn") else None)


def battles(scene: CampaignScene) -> Iterator[PendingBattle]:
    for sector, battle in scene.state.pending():
        title = _("Battle for {place}: {sides}", place=sector.name, sides=army_names(sector.fighters))
        # After an undo, a battle elsewhere may take the same number.
        yield PendingBattle(f"{battle.number} {sector.id}", title, scene.state.players_in(battle))


def view(scene: CampaignScene) -> dict[str, Any]:
    campaign = scene.state
    return {
        "city": campaign.city.name,
        "round": campaign.round,
        "turn": campaign.turn,
        "status": "ended" if campaign.ending else "running",
        "winners": list(campaign.winners),
        "detonated": campaign.detonated,
        "shaken": campaign.shaken,
        "armies": {name: _army(campaign, army) for name, army in campaign.armies.items()},
        "sectors": {id: _sector(sector) for id, sector in campaign.sectors.items()},
        "battles": {sector.id: _battle(scene, sector, battle) for sector, battle in campaign.pending()},
    }


def _army(campaign: Campaign, army: Army) -> dict[str, Any]:
    return {
        "player": army.player,
        "faction": army.faction,
        "side": army.side,
        "colour": army.colour,
        "retired": army.retired,
        "points": campaign.points(army),
        "units": {
            name: {
                "sector": unit.sector,
                "battles": unit.battles,
                "experience": unit.experience,
                "lost": unit.lost,
                "points": unit.points,
                "models": unit.models,
                "withdrawn": unit.withdrawn,
            }
            for name, unit in army.units.items()
        },
    }


def _sector(sector: Sector) -> dict[str, Any]:
    return {
        "name": sector.name,
        "borders": list(sector.district.borders or ()),
        "holder": sector.holder,
        "contested": sector.contested,
        "works": sector.works,
        "pins": list(sector.pins),
        "ceded_to": sector.ceded_to,
    }


def _battle(scene: CampaignScene, sector: Sector, battle: Battle) -> dict[str, Any]:
    return {
        "number": battle.number,
        "points": battle.points,
        "scenario": battle.scenario,
        "report": battle.report and {"by": battle.report.by, "winner": battle.report.winner},
        "armies": {
            army.name: {
                "points": allowance(scene, army, sector, battle).total,
                "effects": sorted(effects(scene.state, army, sector)),
                "rolls": dict(battle.rolls.get(army.name, {})),
                "notes": {
                    id: note_of(scene, battle, army.name, id) for id in battle.notes.get(army.name, ())
                },
            }
            for army in scene.state.armies_in(battle)
        },
    }
