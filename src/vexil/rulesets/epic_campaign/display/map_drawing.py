"""The campaign on its map."""

from __future__ import annotations

from collections.abc import Mapping

from vexil.kernel import Phrase, Wording, _
from vexil.tabletop.drawing import Drawing, Marks, Token, draw, pins
from vexil.tabletop.liveries import next_colour

from ..state import Campaign, CampaignScene, Territory

_MOST_PINS = 5
_FORTS = {"stronghold": [Token("fort")], "base": [Token("fort"), Token("star")]}


def colours(campaign: Campaign) -> dict[str, str]:
    """Each faction's colour."""
    given: dict[str, str] = {}
    for faction in campaign.factions:
        given[faction] = next_colour(given.values())
    return given


def army_pins(campaign: Campaign) -> dict[str, Token]:
    liveries = colours(campaign)
    return pins({army.name: liveries[army.faction] for army in campaign.armies.values()})


def holding(campaign: Campaign, land: Territory) -> Phrase:
    if conflict := campaign.conflicts.get(land.name):
        return _("{attacker} against {defender}", attacker=conflict.attacker, defender=conflict.defender)
    return _("Held by {faction}", faction=land.owner) if land.owner else _("Held by nobody")


def key() -> list[tuple[Token, Wording]]:
    return [(Token("fort"), _("Fort")), (Token("star"), _("Base")), (Token("battle"), _("Open conflict"))]


def _tokens(campaign: Campaign, land: Territory, pin_of: Mapping[str, Token]) -> list[Token]:
    def side(faction: str | None) -> list[Token]:
        here = [pin_of[army.name] for army in campaign.armies_at(land.name, faction)]
        if len(here) <= _MOST_PINS:
            return here
        return [*here[: _MOST_PINS - 1], Token("pin", f"+{len(here) - _MOST_PINS + 1}", here[0].colour)]

    fort = _FORTS.get(land.fort or "", [])
    if conflict := campaign.conflicts.get(land.name):
        return [*side(conflict.attacker), Token("battle"), *side(conflict.defender), *fort]
    return [*side(None), *fort]


def drawing(scene: CampaignScene, lit: Mapping[str, str] | None = None) -> Drawing:
    # The layout needs NumPy and Shapely, which `vexil run` must not load.
    from vexil.tabletop.layout import crossings, lay_out

    campaign, lit = scene.state, lit or {}
    liveries, pin_of = colours(campaign), army_pins(campaign)
    marks = {
        name: Marks(
            colour=liveries.get(land.owner or ""),
            tokens=_tokens(campaign, land, pin_of),
            contested=name in campaign.conflicts,
            lit=lit.get(name),
            summary=_("{territory}. {holding}.", territory=name, holding=holding(campaign, land)),
            link=f"#land-{n}",
        )
        for n, (name, land) in enumerate(campaign.territories.items())
    }
    legend: list[tuple[Token, Wording]] = [
        (Token("pin", "", liveries[name]), name) for name in campaign.factions
    ]
    regions = lay_out([land.region for land in campaign.territories.values()])
    title = _("Campaign turn {turn}", turn=campaign.turn)
    return draw(title, regions, marks, (), [*legend, *key()], crossings(regions), campaign.picture)
