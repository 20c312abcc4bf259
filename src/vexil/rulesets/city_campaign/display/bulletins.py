"""The briefing of each pending battle, and the standings."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Bulletin, Grid, Heading, Line, Report, _

from ..rules.briefing import EffectUse, allowance, bars_assassins, uses
from ..state import Battle, CampaignScene, Sector
from ..wording import (
    army_name,
    army_names,
    die_name,
    effect_name,
    effect_text,
    result_name,
    scenario_name,
    table_rows,
)
from .view import status


def bulletins(scene: CampaignScene) -> Iterator[Bulletin]:
    for sector, battle in scene.state.pending():
        title = _("Briefing: the battle for {sector}", sector=sector.name)
        yield Bulletin(f"briefing-{battle.number}", title, _briefing(scene, sector, battle))
    yield Bulletin("standings", _("Standings"), _standings(scene))


def _briefing(scene: CampaignScene, sector: Sector, battle: Battle) -> Report:
    """C16: each army's points and effects in a pending battle."""
    defender, *attackers = army_names(sector.fighters)
    yield Line(_("Defence: {defender}. Attack: {attackers}.", defender=defender, attackers=attackers), "C5")
    if battle.scenario:
        yield Line(_("Scenario: {scenario}.", scenario=scenario_name(battle.scenario)), "C5")
    for army in scene.state.armies_in(battle):
        yield Heading(army_name(army.name), minor=True)
        points = allowance(scene, army, sector, battle)
        if points.total is None:
            text = _("Points: {percent}% of those agreed.", percent=points.percent)
        else:
            text = _("Points: {points}.", points=points.share)
        yield Line(text, "C5")
        if points.works:
            yield Line(_("Points added by the works: {points}.", points=points.works), "C7")
        for use in uses(scene.state, army, sector, battle):
            yield from _effect(use)
        if bars_assassins(scene.state, army, sector):
            yield Line(_("Assassins are barred."), "C12")


def _effect(use: EffectUse) -> Report:
    name = effect_name(use.id, use.effect.name)
    if use.source:
        yield Line(_("{effect}: {meaning}", effect=name, meaning=effect_text(use.id, use.effect)), "C16")
    if use.rolled:
        result = result_name(use.battle.rolls[use.army.name][use.id])
        yield Line(_("Rolled for {effect}: {result}.", effect=name, result=result))
    elif use.effect.roll and use.can_roll:
        yield Line(_("Still to roll for {effect}: {die}.", effect=name, die=die_name(use.effect.roll)))
        if use.effect.roll.table:
            yield Grid([die_name(use.effect.roll), name], list(table_rows(use.effect.roll)), "C16")
    if use.can_reveal:
        yield Line(_("The note for {effect} is under seal.", effect=name))
    elif use.plotted:
        note = use.battle.notes[use.army.name][use.id]
        yield Line(_("The note for {effect}: {note}", effect=name, note=note))


def _standings(scene: CampaignScene) -> Report:
    campaign = scene.state
    yield Line(status(scene).headline, tone="strong")
    rows = [
        [
            army.name,
            army.player,
            campaign.points(army),
            [each.name for each in campaign.controlled_by(army)] or None,
        ]
        for army in sorted(campaign.active(), key=campaign.points, reverse=True)
    ]
    yield Grid([_("Army"), _("Player"), _("Victory points"), _("Sectors")], rows, "C6")
    if pending := [sector.name for sector, _battle in campaign.pending()]:
        yield Line(_("Battles still to fight: {sectors}.", sectors=pending), "C5")
