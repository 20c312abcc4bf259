"""Draws the city's map, with each sector's holder, pins and works."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from vexil.kernel import Phrase, Wording, _
from vexil.tabletop.drawing import Drawing, Marks, Token, draw, pins

from ..setup.city import District
from ..setup.factions import COLONISTS
from ..state import Campaign, CampaignScene, Sector
from ..wording import army_name, army_names, victory_points

_LONGEST_IN_LEGEND = 40


def army_pins(campaign: Campaign) -> dict[str, Token]:
    """Each army's pin, by name. The colonists' has no letter, so that it reads the same in any language."""
    colours = {army.name: army.colour for army in campaign.armies.values()}
    return pins(colours) | {COLONISTS: Token("pin", "•", campaign.colonists.colour)}


def has_power(campaign: Campaign, district: District) -> bool:
    blast = campaign.city.blast
    return bool(
        district.grants
        or district.reach
        or (blast and blast.sector == district.id and not campaign.detonated)
    )


def holding(sector: Sector) -> Phrase:
    if sector.contested:
        defender, *attackers = army_names(sector.fighters)
        return _("Contested: {attackers} against {defender}", attackers=attackers, defender=defender)
    return _("Held by {army}", army=army_name(sector.holder)) if sector.holder else _("Free")


def _points(district: District) -> str:
    return "/".join(map(str, sorted({district.points, *(worth.points for worth in district.worth)})))


def _marks(
    scene: CampaignScene, sector: Sector, pin_of: Mapping[str, Token], lit: str | None, link: str
) -> Marks:
    campaign = scene.state
    tokens = [Token("points", _points(sector.district))]
    if has_power(campaign, sector.district):
        tokens.append(Token("star"))
    if sector.works:
        tokens.append(Token("fort", str(sector.works)))
    standing = [pin_of[name] for name in sector.pins]
    if sector.contested:
        standing[1:1] = [*([pin_of[sector.reinforcement]] if sector.reinforcement else []), Token("battle")]
    return Marks(
        colour=campaign.army(sector.holder).colour if sector.holder else None,
        tokens=[*standing, *tokens],
        contested=sector.contested,
        lit=lit,
        summary=_("{sector}. {holding}.", sector=sector.name, holding=holding(sector)),
        link=link,
        home=scene.seat is not None and any(campaign.army(pin).player == scene.seat for pin in sector.pins),
    )


def key(campaign: Campaign) -> list[tuple[Token, Wording]]:
    """The signs that this city's map can show."""
    districts = [sector.district for sector in campaign.sectors.values()]
    signs: list[tuple[Token, Wording]] = [(Token("points", "2"), _("Victory points"))]
    if any(district.worth for district in districts):
        signs.append((Token("points", "2/4"), _("Points that depend on the faction")))
    if any(has_power(campaign, district) for district in districts):
        signs.append((Token("star"), _("Grants a power")))
    return [*signs, (Token("fort", "100"), _("Points of works")), (Token("battle"), _("Battle pending"))]


def drawing(scene: CampaignScene, lit: Mapping[str, str] | None = None) -> Drawing:
    campaign, lit = scene.state, lit or {}
    pin_of = army_pins(campaign)
    marks = {
        id: _marks(scene, sector, pin_of, lit.get(id), f"#sector-{n}")
        for n, (id, sector) in enumerate(campaign.sectors.items())
    }
    points = campaign.points_by_army()
    legend: list[tuple[Token, Wording]] = [
        (
            pin_of[army.name],
            _("{army}: {points}", army=_short(army.name), points=victory_points(points[army.name])),
        )
        for army in campaign.active()
    ]
    if any(COLONISTS in sector.pins for sector in campaign.sectors.values()):
        legend.append((pin_of[COLONISTS], army_name(COLONISTS)))
    title = _("{city}, round {round}", city=campaign.city.name, round=campaign.round)
    districts = [sector.district for sector in campaign.sectors.values()]
    scenery, routes = campaign.city.scenery if districts[0].shape else [], []
    if not _share_their_edges(districts):
        # Slow to load, and the shipped cities do without it.
        from vexil.tabletop.layout import crossings, lay_out

        districts = lay_out(districts)
        routes = crossings(districts)
    return draw(title, districts, marks, scenery, [*legend, *key(campaign)], routes, campaign.city.picture)


def _share_their_edges(districts: Sequence[District]) -> bool:
    """Whether the shapes plainly show every border, by two corners in common."""
    corners = {district.id: set(district.shape or ()) for district in districts}
    return all(corners.values()) and all(
        len(corners[district.id] & corners[other]) > 1
        for district in districts
        for other in district.borders or ()
    )


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_IN_LEGEND else f"{name[: _LONGEST_IN_LEGEND - 1]}…"
