"""The briefing for the hour or the chronicle, and the armies as they stand."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Bulletin, Grid, Heading, Line, Report, _

from ..rules.chronicling import chronicle
from ..state import Battle, BattleScene
from ..wording import ATTITUDES, CONDITIONS, hour_name, task
from .view import status


def bulletins(scene: BattleScene) -> Iterator[Bulletin]:
    battle = scene.state
    if battle.status == "fighting":
        yield Bulletin("briefing", _("Briefing: {battle}", battle=hour_name(battle.when)), _briefing(battle))
    else:
        yield Bulletin("chronicle", _("Chronicle"), map(Line, chronicle(battle).paragraphs()))
    yield Bulletin("standings", _("Standings"), _standings(scene))


def _briefing(battle: Battle) -> Report:
    for army in battle.armies:
        yield Heading(army, minor=True)
        rows = [
            [
                *(unit.name, unit.men, unit.power, battle.initiative(unit), CONDITIONS[unit.state]),
                enemy.name if (enemy := battle.enemy_of(unit)) else None,
            ]
            for unit in battle.on_field(army)
        ]
        yield Grid([_("Unit"), _("Men"), _("Power"), _("Initiative"), _("State"), _("Facing")], rows)
    if present := battle.present():
        parts = [
            [
                *(each.name, each.unit, ATTITUDES.get(each.part.attitude or "")),
                [
                    task(trial.feat, trial.count) if trial.feat else trial.text
                    for trial in each.part.trials
                    if trial.outcome is None
                ]
                or None,
            ]
            for each in present
        ]
        yield Heading(_("Characters"), minor=True)
        yield Grid([_("Character"), _("Unit"), _("Attitude"), _("To play out")], parts, "M11")


def _standings(scene: BattleScene) -> Report:
    battle = scene.state
    yield Line(status(scene).headline, tone="strong")
    units = [
        [unit.name, unit.army, unit.men, unit.slain, CONDITIONS[unit.state]] for unit in battle.units.values()
    ]
    yield Grid([_("Unit"), _("Army"), _("Men"), _("Enemies slain"), _("State")], units)
    armies = [[army, men, len(battle.on_field(army))] for army, men in battle.men().items()]
    yield Grid([_("Army"), _("Men on the field"), _("Units")], armies)
