"""K11: the standings, the teams' totals and the awards."""

from __future__ import annotations

from dataclasses import dataclass

from vexil.kernel import Wording, _, name_key

from ..formulas import tree
from ..formulas.parser import Written, source_of, tree_of
from ..formulas.values import Value
from ..setup.campaign_rules import CampaignRules
from ..state import Campaign, Force, RoundStandings
from ..wording import told_label, value_label, word
from .world import World, ranked


@dataclass(frozen=True)
class Placing:
    rank: int
    force: Force
    scores: list[Value]


def _placings(world: World, formulas: list[Written]) -> list[Placing]:
    forces = world.campaign.forces
    scores = {
        force.name: [world.value(formula, {"force": force}) or 0 for formula in formulas]
        for force in world.campaign.competitors()
    }
    return [Placing(rank, forces[name], scores[name]) for name, rank in ranked(scores).items()]


def are_hidden(campaign: Campaign) -> bool:
    """K16: whether the standings are kept from this campaign's reader until the end."""
    return campaign.fog is not None and campaign.secrecy.hides_standings


def standings(world: World) -> list[Placing]:
    """The active forces, from the first to the last. If that is hidden, they are level and have no scores."""
    if are_hidden(world.campaign):
        return _placings(world, [])
    return _placings(world, [each.is_ for each in world.book.rules.standings])


def awards(world: World) -> dict[str, list[Placing]]:
    """The placings for each award, less the awards that are hidden from the world's reader."""
    hidden = world.campaign.secrecy.hidden_awards if world.campaign.fog else ()
    formulas = world.book.rules.awards.items()
    return {title: _placings(world, [formula]) for title, formula in formulas if title not in hidden}


def team_totals(placings: list[Placing]) -> list[tuple[str, Value]]:
    """Each team's sum of the first value, the highest first. Empty if no team has several forces."""
    totals: dict[str, tuple[str, Value]] = {}
    for each in placings:
        team, total = totals.get(name_key(each.force.team), (each.force.team, 0))
        totals[name_key(team)] = team, total + sum(each.scores[:1])
    return sorted(totals.values(), key=lambda pair: -pair[1]) if len(totals) < len(placings) else []


def round_standings(world: World) -> RoundStandings:
    forces = {each.force.name: (each.rank, float(sum(each.scores[:1]))) for each in standings(world)}
    return RoundStandings(world.campaign.round, forces)


def standing_labels(rules: CampaignRules) -> list[Wording]:
    """The heading of each column of the standings."""
    return [each.label or _heading(rules, each.is_) for each in rules.standings]


def _heading(rules: CampaignRules, formula: Written) -> Wording:
    match tree_of(formula):
        case tree.Dot(tree.Name("force"), name):
            return told_label(name, value_label(rules, "force", name))
        case tree.Call("count", (tree.Dot(tree.Name("force"), "units" | "places" as things),)):
            return word(rules, things)
        case tree.Call("count", (tree.Dot(tree.Name("force"), "battles"),)):
            return _("Battles")
    return source_of(formula)
