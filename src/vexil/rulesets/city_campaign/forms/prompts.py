"""The orders offered to each seat. These are candidates: each order's own check decides which are shown."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vexil.kernel import (
    REFEREE,
    Ask,
    Choice,
    Number,
    Photo,
    Pick,
    Prompt,
    Record,
    Rows,
    Text,
    _,
    record,
)
from vexil.tabletop.confirming import confirm_prompts

from ..events.ground import Entry
from ..rules.advancing import LongRange, entry, within_range
from ..rules.allies import Cede, allies_of
from ..rules.army_lists import Relisted, unit_matching
from ..rules.battles import MOST_PHOTOS, Agree, Confirm, ReportBattle
from ..rules.briefing import uses
from ..rules.organising import Retire
from ..rules.turns import Advance, Detonate, Fortify, Pass, arsenal_of, in_the_blast
from ..rules.units import sectors_with
from ..setup.factions import COLONISTS
from ..setup.models import MOST_UNITS, Entrant, Listed
from ..state import Army, Battle, Campaign, CampaignScene, Sector
from ..wording import army_name, army_names, die_name, effect_name, outcome, victory_points
from .setup_form import offering


def prompts(scene: CampaignScene) -> Iterator[Prompt]:
    campaign, seat = scene.state, scene.seat
    if seat is None:
        return
    own = [army for army in campaign.armies.values() if army.player == seat and not army.retired]
    if army := _army_to_move(scene):
        yield from (replace(each, occasion=str(campaign.round)) for each in _turn(scene, army))
    for sector, battle in campaign.pending():
        if scene.allows(Agree, sector=sector.id):
            yield from (replace(each, occasion=str(battle.number)) for each in _battle(scene, sector, battle))
    for army in own:
        yield from _at_any_time(scene, army)
    if seat == REFEREE:
        yield from _organising(scene)
    yield from _accounts(scene, seat)


def awaits(scene: CampaignScene) -> Iterator[str]:
    """The names of the orders that the campaign is waiting for from this seat, the cheapest to find first."""
    if scene.state.ending:
        return
    if army := _army_to_move(scene):
        yield Pass.do
        if scene.allows(Detonate, army=army.name):
            yield Detonate.do
        if any(_to_fortify(scene, army)):
            yield Fortify.do
        if any(_to_enter(scene, army)):
            yield Advance.do
    for _sector, battle in scene.state.pending():
        if battle.report and battle.report.awaits(scene.seat):
            yield ReportBattle.do if _arbitrates(scene, battle) else Confirm.do


def _army_to_move(scene: CampaignScene) -> Army | None:
    """The army whose turn it is, if this seat plays it. A referee who stands in takes that seat's prompts."""
    campaign = scene.state
    army = campaign.armies[campaign.turn] if campaign.turn else None
    return army if army and army.player == scene.seat else None


def _to_enter(scene: CampaignScene, army: Army) -> Iterator[Sector]:
    candidates = within_range(scene.state, army, LongRange(scene, army))
    return (each for each in candidates if scene.allows(Advance, army=army.name, sector=each.id))


def _to_fortify(scene: CampaignScene, army: Army) -> Iterator[Sector]:
    candidates = scene.state.controlled_by(army)
    return (each for each in candidates if scene.allows(Fortify, army=army.name, sector=each.id))


def _arbitrates(scene: CampaignScene, battle: Battle) -> bool:
    """Whether this is the referee and the report is disputed.

    They are then asked to settle it with a reason, rather than to confirm whoever spoke last.
    """
    return scene.by_referee and bool(battle.report and battle.report.disputed)


def _advance_pick(army: Army, sector: Sector, how: Entry) -> Pick:
    slots = {"points": victory_points(army.worth_of(sector.district)), "others": army_names(sector.fighters)}
    hints = {
        "free": _("free, {points}", **slots),
        "relief": _("relieve the colonists, {points}", **slots),
        "ceded": _("ceded by {others}, {points}", **slots),
        "attack": _("battle against {others}, {points}", **slots),
        "join": _("join the battle against {others}, {points}", **slots),
    }
    return Pick(sector.id, sector.name, hints[how])


def _turn(scene: CampaignScene, army: Army) -> Iterator[Prompt]:
    campaign, fixed = scene.state, {"army": army.name}
    long_range = LongRange(scene, army)
    if picks := [
        _advance_pick(army, sector, entry(scene, army, sector, long_range))
        for sector in _to_enter(scene, army)
    ]:
        asks = [Choice("sector", _("Sector"), picks)]
        yield Prompt(
            "advance", _("Advance with {army}", army=army.name), fixed, asks, verb=_("Advance"), awaited=True
        )
    added = scene.options.works_points
    if picks := [
        Pick(
            sector.id,
            sector.name,
            _("works from {now} to {then}", now=sector.works, then=sector.works + added),
        )
        for sector in _to_fortify(scene, army)
    ]:
        asks = [Choice("sector", _("Sector"), picks)]
        yield Prompt("fortify", _("Fortify a sector"), fixed, asks, verb=_("Fortify"), awaited=True)
    if scene.allows(Detonate, army=army.name):
        pins = [
            _("{army} in {sector}", army=army_name(enemy), sector=sector.name)
            for sector, enemy in in_the_blast(campaign, army)
        ]
        note = _(
            "You leave it, and each of these pins is lost on {need}+: {pins}.",
            need=scene.options.blast_roll,
            pins=pins,
        )
        yield Prompt(
            "detonate",
            _("Blow up {sector}", sector=arsenal_of(campaign).name),
            fixed,
            help=note if pins else _("No enemy pin stands in the blast."),
            awaited=True,
            grave=True,
        )
    yield Prompt("pass", _("Pass"), fixed, awaited=True)


def _battle(scene: CampaignScene, sector: Sector, battle: Battle) -> Iterator[Prompt]:
    campaign, fixed = scene.state, {"sector": sector.id}
    arbitrates = _arbitrates(scene, battle)
    if battle.report and not arbitrates:
        yield from confirm_prompts(scene, battle.report, fixed, outcome(sector.name, battle.report.winner))
    terms: list[Ask] = [Number("points", _("Points for each army"), 1, default=battle.points)]
    if not campaign.is_palace(sector):
        terms.append(Text("scenario", _("Scenario"), required=False, default=battle.scenario))
    yield Prompt(
        "agree",
        _("Terms of the battle for {sector}", sector=sector.name),
        fixed,
        terms,
        verb=_("Enter the terms"),
    )
    for army in campaign.armies_in(battle):
        if (army.player or REFEREE) == scene.seat:
            yield from _effects(scene, army, sector, battle)

    picks = [*(Pick(name, army_name(name)) for name in sector.fighters), Pick(None, _("A draw"))]
    winner = Choice("winner", _("Winner"), picks)
    if scene.seat == REFEREE:
        reason = Text(
            "reason", _("Reason"), required=bool(battle.report), help=_("All players will read it.")
        )
        label = _("Settle the battle for {sector}", sector=sector.name)
        yield Prompt(
            "report", label, fixed, [winner, reason], verb=_("Settle the battle"), awaited=arbitrates
        )
    else:
        label = _("Report the battle for {sector}", sector=sector.name)
        yield Prompt("report", label, fixed, [winner], verb=_("Send the report"))


def _effects(scene: CampaignScene, army: Army, sector: Sector, battle: Battle) -> Iterator[Prompt]:
    for use in uses(scene.state, army, sector, battle):
        fixed = {"army": army.name, "sector": sector.id, "effect": use.id}
        slots = {"effect": effect_name(use.id, use.effect.name), "sector": sector.name}
        if use.effect.roll:
            verb = _("Roll {die}", die=die_name(use.effect.roll))
            yield Prompt("roll", _("Roll for {sector}: {effect}", **slots), fixed, verb=verb)
        when = _("Write it after choosing deployment zones, and before deploying. Only you can read it.")
        note = Text("note", _("Secret note"), long=True, help=when)
        yield Prompt(
            "plot", _("Plot for {sector}: {effect}", **slots), fixed, [note], verb=_("Seal the note")
        )
        label = _("Reveal for {sector}: {effect}", **slots)
        yield Prompt("reveal", label, fixed, verb=_("Reveal the note"), grave=True)


def _at_any_time(scene: CampaignScene, army: Army) -> Iterator[Prompt]:
    campaign, fixed = scene.state, {"army": army.name}
    if campaign.city.gate:
        palace = campaign.sectors[campaign.city.gate.sector]
        yield Prompt(
            "reinforce",
            _("Reinforce {sector} with {army}", sector=palace.name, army=army.name),
            fixed | {"sector": palace.id},
            help=_(
                "You replace the colonists, with full points and their works. It does not take your turn."
            ),
            verb=_("Reinforce"),
        )
    yield from _awards(scene, army)
    if places := [Pick(sector.id, sector.name) for sector in sectors_with(campaign, army)]:
        usual = [Pick(unit.name, unit.name) for unit in army.units.values() if not unit.lost]
        asks = [
            Text("unit", _("Unit"), usual=usual, help=_("A new name creates a unit.")),
            Choice("sector", _("Sector"), places),
        ]
        yield Prompt(
            "deploy", _("Deploy a unit of {army}", army=army.name), fixed, asks, verb=_("Deploy"), loose=True
        )
    yield _list_prompt(army)
    allies = [Pick(name, name) for name in allies_of(campaign, army)]
    if allies and (
        held := [
            Pick(own.id, own.name)
            for own in campaign.controlled_by(army)
            if scene.allows(Cede, army=army.name, sector=own.id, to=allies[0].value)
        ]
    ):
        yield Prompt(
            "cede",
            _("Cede a sector of {army}", army=army.name),
            fixed,
            [Choice("sector", _("Sector"), held), Choice("to", _("To"), allies)],
            help=_("You keep it until your ally advances there. Its works are then lost."),
            verb=_("Offer the sector"),
        )


def _list_prompt(army: Army) -> Prompt:
    serving = [
        {key: value for key in Listed.model_fields if (value := getattr(unit, key)) is not None}
        | {"was": unit.name}
        for unit in army.units.values()
        if not (unit.lost or unit.withdrawn)
    ]
    row = record("", _("Unit"), Relisted)
    return Prompt(
        "roster",
        _("Load the army list of {army}", army=army.name),
        {"army": army.name},
        [Rows("units", _("Units"), row, 1, MOST_UNITS, unit_matching(army), default=serving or None)],
        help=_("Units that remain keep their records. Those that the list lacks are withdrawn."),
        verb=_("Enter this list"),
        loose=True,
    )


def _awards(scene: CampaignScene, army: Army) -> Iterator[Prompt]:
    for unit in army.units.values():
        for service in unit.unawarded():
            latest, occasion = service is unit.battles_fought()[-1], str(service.battle)
            fixed: dict[str, Any] = {"army": army.name, "unit": unit.name}
            if not latest:
                fixed["battle"] = service.battle
            label = _(
                "{unit}, after battle {number} ({sector})",
                unit=unit.name,
                number=service.battle,
                sector=scene.state.sectors[service.sector].name,
            )
            gained = Number("experience", _("Experience gained"))
            yield Prompt("award", label, fixed, [gained], verb=_("Award"), occasion=occasion)
            if latest:
                label = _("Mark {unit} as lost", unit=unit.name)
                yield Prompt("award", label, fixed | {"lost": True}, grave=True)


def _accounts(scene: CampaignScene, seat: str) -> Iterator[Prompt]:
    """A form to write about each of this seat's battles, or about every battle for the referee."""
    campaign = scene.state
    for battle in [*(battle for _sector, battle in campaign.pending()), *campaign.fought.values()]:
        if seat != REFEREE and seat not in campaign.players_in(battle):
            continue
        last = battle.accounts.get(seat)
        asks = [
            Text("text", _("Your account"), long=True, required=False, default=last and last.text),
            Rows(
                "photos",
                _("Photos"),
                Photo("", _("Photo")),
                0,
                MOST_PHOTOS,
                required=False,
                default=last and last.photos,
            ),
        ]
        label = _("Tell the battle for {sector}", sector=campaign.sectors[battle.sector].name)
        yield Prompt("recount", label, {"battle": battle.number}, asks, verb=_("Publish"), loose=True)


def _among_the_others(ask: Ask, campaign: Campaign) -> Ask:
    """A field of a late army's form, with the other armies' names taken and their factions offered."""
    match ask:
        case Text(name="name"):
            return replace(ask, taken=list(campaign.armies))
        case Text(name="faction"):
            offered = {pick.value for pick in ask.usual}
            own = dict.fromkeys(army.faction for army in campaign.active() if army.faction not in offered)
            return replace(ask, usual=[*ask.usual, *(Pick(faction, faction) for faction in own)])
    return ask


def _organising(scene: CampaignScene) -> Iterator[Prompt]:
    reason = Text("reason", _("Reason"), help=_("All players will read it."))
    districts = [
        sector.district for sector in scene.state.sectors.values() if sector.pins in ([], [COLONISTS])
    ]
    army = offering(record("army", _("Army"), Entrant, without=("units",)), scene.state.city, districts)
    assert isinstance(army, Record)
    army = replace(army, asks=[_among_the_others(ask, scene.state) for ask in army.asks])
    yield Prompt("enlist", _("Add a late army"), asks=[army], verb=_("Add the army"), loose=True)
    everyone = [Pick(name, name) for name in scene.state.armies]
    if armies := [pick for pick in everyone if scene.allows(Retire, army=pick.value)]:
        note = _("Its pins and works leave the map. Its units' records are kept.")
        yield Prompt(
            "retire",
            _("Retire an army"),
            asks=[Choice("army", _("Army"), armies), reason],
            help=note,
            grave=True,
        )
    note = _("The army with the most victory points wins. Pending battles stay unfought.")
    yield Prompt("end_campaign", _("End the campaign now"), asks=[reason], help=note, grave=True)
    asks = [Choice("army", _("Army"), everyone), Text("name", _("New name"))]
    yield Prompt("rename_army", _("Rename an army"), asks=asks, verb=_("Rename"), loose=True)
