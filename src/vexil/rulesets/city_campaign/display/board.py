"""What the board and its sheets show."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from vexil.kernel import Phrase, Refusal, Sheet, Wording, _
from vexil.tabletop.liveries import LIVERIES

from .. import wording
from ..rules.advancing import LongRange, entry, points_for_palace
from ..rules.briefing import allowance, bars_assassins, note_of, uses
from ..setup.city import Audience, District, Throw
from ..setup.factions import COLONISTS
from ..state import Army, Campaign, CampaignScene, Sector
from .chart import chart
from .map_drawing import army_pins, drawing, holding, key

_MOST_TAKERS = 9


@dataclass(frozen=True)
class Fact:
    """Something that a sector gives. `mine` is False if it is not for the reader's army."""

    name: Wording
    text: Wording
    who: Wording
    mine: bool = True
    roll: Throw | None = None


@dataclass(frozen=True)
class Card:
    """What a tap on a sector shows."""

    sector: Sector
    holding: Phrase
    worth: list[Phrase]
    facts: list[Fact]
    # Why the army whose turn it is cannot enter.
    barred: Phrase | None
    # The names of the units that serve here, by army.
    units: dict[str, list[str]]
    # The armies to which the referee can give it with one tap.
    takers: list[str]
    has_other_takers: bool


def _own_army(scene: CampaignScene) -> Army | None:
    """Of a seat's armies, the one whose turn it is, or else the first."""
    own = [army for army in scene.state.active() if army.player == scene.seat]
    return min(own, key=lambda army: army.name != scene.state.turn, default=None)


def _common(scene: CampaignScene) -> dict[str, Any]:
    campaign = scene.state
    return {
        "campaign": campaign,
        "words": wording,
        "pins": army_pins(campaign),
        "liveries": LIVERIES,
        "points": campaign.points_by_army(),
        "me": _own_army(scene),
    }


def _ways_in(scene: CampaignScene, army: Army) -> tuple[dict[str, str], dict[str, Phrase]]:
    """The sectors to light, and why the army cannot enter each of the others."""
    lit, barred, long_range = {}, {}, LongRange(scene, army)
    for id, sector in scene.state.sectors.items():
        try:
            entry(scene, army, sector, long_range)
            lit[id] = "go"
        except Refusal as refusal:
            if sector.controller == army.name:
                lit[id] = "own"
            else:
                barred[id] = refusal.message
    return lit, barred


def board(scene: CampaignScene) -> dict[str, Any]:
    campaign, me = scene.state, _own_army(scene)
    lit, barred = _ways_in(scene, me) if me and me.name == campaign.turn else ({}, {})
    units = _units_by_sector(campaign)
    everyone = [army.name for army in campaign.active()] + [COLONISTS] * campaign.has_colonists()
    cards = [
        Card(
            sector,
            holding(sector),
            _worth(campaign, sector.district, me),
            _facts(scene, sector, me),
            barred.get(id),
            units.get(id, {}),
            _takers(campaign, sector, everyone),
            len(everyone) > _MOST_TAKERS,
        )
        for id, sector in campaign.sectors.items()
    ]
    return _common(scene) | {"drawing": drawing(scene, lit), "cards": cards, "key": key(campaign)}


def _units_by_sector(campaign: Campaign) -> dict[str, dict[str, list[str]]]:
    units: dict[str, dict[str, list[str]]] = {}
    for army in campaign.active():
        for unit in army.units.values():
            if unit.sector:
                units.setdefault(unit.sector, {}).setdefault(army.name, []).append(unit.name)
    return units


def _takers(campaign: Campaign, sector: Sector, everyone: list[str]) -> list[str]:
    """Every army but the holder or, where that would be a wall of buttons, those in or beside the sector."""
    if len(everyone) > _MOST_TAKERS:
        around = [sector, *(campaign.sectors[id] for id in sector.district.borders or ())]
        everyone = list(dict.fromkeys(pin for each in around for pin in each.pins))
    return [name for name in everyone if name != sector.holder]


def _audience(campaign: Campaign, audience: Audience) -> Wording:
    """An audience in words: the armies that it fits or, failing that, its tag or side."""
    if armies := [army.name for army in campaign.active() if army.is_among(audience)]:
        return _("{armies}", armies=armies)
    return _("{kind} armies", kind=audience.tag or wording.side_name(audience.side or ""))


def _worth(campaign: Campaign, district: District, me: Army | None) -> list[Phrase]:
    special = [
        _(
            "{points} for {armies}",
            points=wording.victory_points(worth.points),
            armies=_audience(campaign, worth),
        )
        for worth in district.worth
    ]
    usual = wording.victory_points(district.points)
    general = [*special, _("{points} for all others", points=usual)] if special else []
    if me is None:
        return general or [usual]
    return [
        _("{points} for {armies}", points=wording.victory_points(me.worth_of(district)), armies=me.name),
        *general,
    ]


def _facts(scene: CampaignScene, sector: Sector, me: Army | None) -> list[Fact]:
    campaign, district = scene.state, sector.district
    city, controller = campaign.city, _("its controller")

    def effect(id: str, who: Wording, mine: bool = True) -> Fact:
        given = city.effect(id)
        return Fact(
            wording.effect_name(id, given.name), wording.effect_text(id, given), who, mine, given.roll
        )

    facts = []
    for grant in district.grants:
        who = (
            _("{armies}, if in control", armies=_audience(campaign, grant))
            if grant.tag or grant.side
            else controller
        )
        facts.append(effect(grant.effect, who, me is None or me.is_among(grant)))
    if district.reach:
        facts.append(Fact(_("Reach"), _("You may advance into any free sector."), controller))
    if city.blast and city.blast.sector == sector.id and not campaign.detonated:
        text = _(
            "Once in the campaign, you may leave it and blow it up. Each enemy pin is lost on {need}+ in "
            "{sectors}.",
            need=scene.options.blast_roll,
            sectors=[campaign.sectors[id].name for id in city.blast.reaches],
        )
        facts.append(Fact(_("Blast"), text, controller))
    if city.gate and campaign.is_palace(sector):
        text = _(
            "Only an army of the {side} side with {points} may enter. Taking it ends the campaign.",
            side=wording.side_name(city.gate.side),
            points=wording.victory_points(points_for_palace(scene)),
        )
        facts.append(Fact(wording.scenario_name(city.gate.scenario), text, _("its attacker")))
    if city.morale and city.morale.sector == sector.id:
        who = _(
            "{victims}, from its fall to {conquerors} until loyalists retake it",
            victims=_audience(campaign, Audience(tag=city.morale.shakes)),
            conquerors=_audience(campaign, Audience(tag=city.morale.falls_to)),
        )
        facts.append(effect(city.morale.effect, who))
    facts += [effect(id, _("all who fight here")) for id in district.conditions]
    if sector.holder == COLONISTS:
        facts += [effect(id, _("its colonists")) for id in district.garrison]
    return facts


def _battle(scene: CampaignScene, about: str) -> dict[str, Any]:
    """C16: the context of a battle's sheet: its briefing while it is pending, and then its record."""
    campaign = scene.state
    battle = campaign.battle_numbered(int(about)) if about.isdecimal() and len(about) < 10 else None
    if battle is None:
        raise Refusal("unknown", _("There is no battle number {number}.", number=about[:20]))
    sector = campaign.sectors[battle.sector]
    armies = campaign.armies_in(battle)
    return _common(scene) | {
        "battle": battle,
        "sector": sector,
        "armies": armies,
        "allowances": {army.name: allowance(scene, army, sector, battle) for army in armies},
        "uses": {army.name: uses(campaign, army, sector, battle) for army in armies},
        "without_assassins": [army.name for army in armies if bars_assassins(campaign, army, sector)],
        "notes": {
            army: {id: note_of(scene, battle, army, id) for id in notes}
            for army, notes in battle.notes.items()
        },
    }


def _standings(scene: CampaignScene, _about: str) -> dict[str, Any]:
    return _common(scene) | {"chart": chart(scene.state)}


SHEETS = [
    Sheet("standings", _("Standings"), _standings),
    Sheet("units", _("Units"), lambda scene, _about: _common(scene)),
    Sheet("battle", _("Briefing"), _battle, listed=False),
]
