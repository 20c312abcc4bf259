"""The briefing for the coming round, and the fleets as they stand."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Bulletin, Grid, Line, Report, _

from ..rules.opening import window_is_open
from ..setup.models import CATEGORIES
from ..state import BattleScene
from ..wording import SHIP_STATUSES, weapons
from .view import status


def bulletins(scene: BattleScene) -> Iterator[Bulletin]:
    if scene.state.status == "fighting":
        yield Bulletin("briefing", _("Briefing for round {round}", round=scene.state.round), _briefing(scene))
    yield Bulletin("standings", _("Standings"), _standings(scene))


def _briefing(scene: BattleScene) -> Report:
    battle = scene.state
    if scene.paused:
        yield Line(_("The game is paused. Deadlines keep the time that they have left."))
    else:
        if deadline := scene.deadline("round"):
            yield Line(_("Orders are due by {time}.", time=deadline), "S14", "strong")
        if window_is_open(scene):
            yield Line(_("Reinforcements may join until {time}.", time=scene.deadline("window")), "S2")
    if waiting := [ship.name for ship in battle.unordered()]:
        yield Line(_("The round still waits for {ships}.", ships=waiting), "S14")
    rows = [
        [
            *(ship.name, ship.side, ship.player, ship.shield, ship.hull, ship.profile.agility),
            [
                weapons(each.working, each.line.category, each.line.force, each.line.ion, each.line.name)
                for _place, each in ship.armament()
            ]
            or _("unarmed"),
        ]
        for side in battle.sides
        for ship in battle.flying(side)
    ]
    yield Grid([_("Ship"), _("Side"), _("Player"), _("BCL"), _("PDS"), _("AGI"), _("Weapons")], rows, "S3")


def _standings(scene: BattleScene) -> Report:
    battle = scene.state
    yield Line(status(scene).headline, tone="strong")
    rows = [
        [
            *(ship.name, ship.side, ship.shield, ship.hull),
            *(ship.working(category) for category in CATEGORIES),
            SHIP_STATUSES[ship.status],
        ]
        for side in battle.sides
        for ship in battle.ships.values()
        if ship.side == side
    ]
    yield Grid(
        [_("Ship"), _("Side"), _("BCL"), _("PDS"), _("Light"), _("Heavy"), _("Missiles"), _("State")], rows
    )
    if battle.status == "validated":
        paid = [[name, battle.credits.get(name, 0), battle.insurance.get(name, 0)] for name in battle.players]
        yield Grid([_("Player"), _("Credits"), _("Insurance")], paid)
