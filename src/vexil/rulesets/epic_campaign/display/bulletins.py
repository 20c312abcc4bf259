"""The briefing of each open conflict, and the standings."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Bulletin, Grid, Heading, Line, Report, _

from ..rules.forces import fielded, list_points, standing_reserves
from ..state import CampaignScene, Conflict
from ..wording import MOATS, battle_title, formation_of, points, reasoning, refuge_warnings, works
from .standings import standings
from .view import status


def bulletins(scene: CampaignScene) -> Iterator[Bulletin]:
    # Numbered by their place on the map, which does not change as other conflicts end.
    for number, name in enumerate(scene.state.territories, 1):
        if conflict := scene.state.conflicts.get(name):
            title = _("Briefing: {battle}", battle=battle_title(name, conflict.battle, conflict.siege))
            yield Bulletin(f"briefing-{number}", title, _briefing(scene, conflict))
    yield Bulletin("standings", _("Standings"), _standings(scene))


def _briefing(scene: CampaignScene, conflict: Conflict) -> Report:
    text = _(
        "Defence: {defender}. Attack: {attackers}.", defender=conflict.defender, attackers=conflict.attacker
    )
    yield Line(text)
    yield from (Line(peril, "E11", "strong") for peril in refuge_warnings(scene.state, conflict).values())
    for side in conflict.sides:
        force = fielded(scene, conflict, side)
        if not force:
            yield Line(_("{faction} has no force chosen yet.", faction=side), "E2")
            continue
        yield Heading(_("{faction}: {points}", faction=side, points=points(list_points(force))), minor=True)
        rows = [[each.name, each.army, each.units, each.profile.points] for each in force]
        yield Grid([_("Formation"), _("Army"), _("Units"), _("Points")], rows, "E2")
    for reserve in standing_reserves(scene, conflict):
        formation = formation_of(reserve.army, reserve.formation)
        text = _(
            "In reserve until turn {turn}: {formation}, entering at {entry}.",
            turn=reserve.turn,
            formation=formation,
            entry=reserve.entry,
        )
        yield Line(text, "E15")
    if conflict.moat:
        yield Line(_("The fort has {moat}.", moat=MOATS[conflict.moat]))
    if defences := scene.state.territories[conflict.territory].defences:
        ready = [name for name, state in defences.items() if state == "ready"]
        yield Line(_("Fixed defences ready: {defences}.", defences=ready or None), "E13")
    if conflict.works:
        yield Grid([_("Works"), _("Count")], [[works(w.item, w.zone), w.count] for w in conflict.works])


def _standings(scene: CampaignScene) -> Report:
    campaign = scene.state
    yield Line(status(scene).headline, tone="strong")
    if campaign.single:
        yield from (Line(reasoning(result)) for result in campaign.results)
    rows = [
        [
            row.faction.name,
            row.faction.player,
            row.territories,
            row.battles_won,
            row.armies,
            row.faction.purse,
        ]
        for row in standings(campaign)
    ]
    columns = [_("Faction"), _("Player"), _("Territories"), _("Battles won"), _("Armies")]
    yield Grid([*columns, _("Reinforcement points")], rows, "E1")
