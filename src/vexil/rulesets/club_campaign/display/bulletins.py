"""The standings, and the briefing of each battle that waits."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Bulletin, Grid, Heading, Line, Report, _

from ..rules.fog.tracing import world_of
from ..rules.results import briefings
from ..rules.standings import are_hidden, awards, standing_labels, standings, team_totals
from ..rules.world import World
from ..state import Battle, CampaignScene
from ..wording import BATTLE_STATUSES, battle_title, labelled, word
from .view import status, viewed


def bulletins(scene: CampaignScene) -> Iterator[Bulletin]:
    for number, battle in scene.state.pending.items():
        title = _("Briefing: {battle}", battle=battle_title(battle))
        yield Bulletin(f"briefing-{number}", title, _briefing(world_of(scene.state), battle))
    yield Bulletin("standings", _("Standings"), _standings(scene))


def _briefing(world: World, battle: Battle) -> Report:
    yield Line(labelled(battle_title(battle), BATTLE_STATUSES[battle.status]), tone="strong")
    shared, by_force = briefings(world, battle)
    yield from map(Line, shared)
    for force, own in by_force.items():
        yield from (Line(labelled(force, text)) for text in own)


def _standings(scene: CampaignScene) -> Report:
    world, rules = World(scene.state), scene.state.rules
    placings, labels, force = standings(world), standing_labels(rules), word(rules, "force")
    yield Line(status(scene).headline, tone="strong")
    if are_hidden(scene.state):
        yield Line(_("The standings are secret until the campaign ends."))
        yield Grid([force, _("Player")], [[each.force.name, each.force.player] for each in placings])
    else:
        rows = [[each.rank, each.force.name, each.force.player, *viewed(each.scores)] for each in placings]
        yield Grid([_("Rank"), force, _("Player"), *labels], rows)
        if labels and (teams := team_totals(placings)):
            yield Grid([_("Team"), labels[0]], [[team, viewed(total)] for team, total in teams])
    for title, table in awards(world).items():
        yield Heading(title, minor=True)
        yield Grid(
            [_("Rank"), force, title], [[each.rank, each.force.name, *viewed(each.scores)] for each in table]
        )
