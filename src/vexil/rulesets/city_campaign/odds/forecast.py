"""C13: what blowing up the arsenal would cost each army."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import comb, prod
from typing import Any

from vexil.kernel import (
    Block,
    Chart,
    Choice,
    Effort,
    Estimate,
    Forecast,
    Grid,
    Line,
    Model,
    Name,
    Phrase,
    Pick,
    Prompt,
    Refusal,
    _,
    find,
    parse,
    percent,
    rounded,
    settled,
)
from vexil.tabletop.monte_carlo import histogram

from ..rules.turns import in_the_blast
from ..state import Army, Campaign, CampaignScene, Sector
from ..wording import army_name


class _Asked(Model):
    army: Name


def _arsenal(campaign: Campaign) -> Sector | None:
    blast = campaign.city.blast
    return (
        campaign.sectors[blast.sector] if blast and not campaign.detonated and not campaign.ending else None
    )


def _nothing(why: Phrase) -> Forecast:
    return Forecast(
        _("Battles are fought at the table, so only the arsenal's blast can be forecast. {why}", why=why),
        facts={"blast": None},
    )


def forecast(scene: CampaignScene, _effort: Effort) -> Forecast:
    campaign = scene.state
    if campaign.ending:
        return Forecast(
            _("The campaign is over."),
            outcomes=settled(campaign.armies, *campaign.winners),
            facts={"blast": None},
        )
    if campaign.city.blast is None:
        return _nothing(_("This city has no arsenal."))
    if (arsenal := _arsenal(campaign)) is None:
        return _nothing(_("It has already been blown up."))
    if arsenal.controller not in campaign.armies:
        return _nothing(_("No army controls {sector} now.", sector=arsenal.name))
    return _blast(scene, arsenal, campaign.armies[arsenal.controller])


def questions(scene: CampaignScene) -> Iterator[Prompt]:
    armies = sorted(scene.state.active(), key=lambda army: army.player != scene.seat)
    if armies and (arsenal := _arsenal(scene.state)):
        ask = Choice(
            "army", _("Army"), [Pick(army.name, army.name) for army in armies], default=armies[0].name
        )
        yield Prompt("detonate", _("If another army blew up {sector}", sector=arsenal.name), asks=[ask])


def of_army(scene: CampaignScene, fields: Mapping[str, Any], _effort: Effort) -> Forecast:
    army = find(scene.state.armies, parse(_Asked, fields, "C13").army, _("army"), "army")
    if (arsenal := _arsenal(scene.state)) is None:
        raise Refusal("C13", _("There is no arsenal left to blow up."))
    return _blast(scene, arsenal, army)


def _blast(scene: CampaignScene, arsenal: Sector, army: Army) -> Forecast:
    campaign, faces = scene.state, 7 - scene.options.blast_roll
    pins = in_the_blast(campaign, army)
    lost = {
        n: comb(len(pins), n) * faces**n * (6 - faces) ** (len(pins) - n) / 6 ** len(pins)
        for n in range(len(pins) + 1)
    }
    points = _points(campaign, arsenal, pins, faces / 6)
    figures: list[Chart | Block] = [Line(_("No enemy pin stands in the blast."), "C13")]
    if pins:
        note = _("On average {mean}, of {pins}.", mean=rounded(len(pins) * faces / 6), pins=len(pins))
        bars = [
            (_("{army} in {sector}", army=army_name(pin), sector=sector.name), Estimate(faces / 6))
            for sector, pin in pins
        ]
        figures = [
            Chart(_("Enemy pins lost"), histogram(lost), spread=True, note=note, rule="C13"),
            Chart(_("The chance that each is lost"), bars, rule="C13"),
        ]
    rows = [[name, campaign.points(campaign.armies[name]), rounded(after)] for name, after in points.items()]
    figures.append(Grid([_("Army"), _("Points now"), _("Expected after")], rows, "C6"))
    by_sector: dict[str, dict[str, float]] = {}
    for sector, pin in pins:
        by_sector.setdefault(sector.id, {})[pin] = faces / 6
    return Forecast(
        _(
            "Suppose that {army} blows up {sector}, with the pins as they stand, and leaves it empty.",
            army=army.name,
            sector=arsenal.name,
        ),
        figures,
        facts={"blast": {"army": army.name, "lost": lost, "pins": by_sector, "points": points}},
    )


def _points(
    campaign: Campaign, arsenal: Sector, pins: list[tuple[Sector, str]], falls: float
) -> dict[str, float]:
    """Each army's expected points after the blast. C6: it scores a sector where only its pin is left."""
    exposed = {(sector.id, pin) for sector, pin in pins}
    points = {army.name: 0.0 for army in campaign.active()}
    for sector in campaign.sectors.values():
        risks = {pin: falls * ((sector.id, pin) in exposed) for pin in sector.pins}
        for pin in risks.keys() & points if sector is not arsenal else ():
            alone = prod(1 - risk if other == pin else risk for other, risk in risks.items())
            points[pin] += alone * campaign.armies[pin].worth_of(sector.district)
    return points


def hint(scene: CampaignScene, prompt: Prompt) -> Prompt:
    if prompt.do != "detonate" or not (
        pins := in_the_blast(scene.state, scene.state.army(prompt.fixed["army"]))
    ):
        return prompt
    spared = ((scene.options.blast_roll - 1) / 6) ** len(pins)
    text = _(
        "{note} Chance that at least one is lost: {chance}.",
        note=prompt.help or "",
        chance=percent(1 - spared),
    )
    return replace(prompt, help=text)
