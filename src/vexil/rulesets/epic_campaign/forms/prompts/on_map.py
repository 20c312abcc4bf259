"""Marches and purchases, and the referee's running of the campaign."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vexil.kernel import Choice, Number, Pick, Prompt, Record, Subset, Text, _, record

from ...rules.awaiting import has_marched, in_reach, yet_to_move
from ...rules.forces import list_points
from ...rules.marching import Invade, Move
from ...rules.spending import AddDefence, Repair, repair_cost
from ...setup.models import Profile
from ...state import Army, Campaign, CampaignScene, Territory
from ...wording import formation_of, points
from .army_lists import list_prompts


def for_faction(scene: CampaignScene, faction: str) -> Iterator[Prompt]:
    campaign = scene.state
    yield from _marches(scene, faction)
    for army in campaign.armies.values():
        if army.faction == faction:
            yield from _purchases(scene, army)
    verb = _("Build it for {points}", points=points(scene.options.stronghold_cost))
    # The checks would drop the rest, but most of a large map has neither a fort nor the points for one.
    can_pay = campaign.factions[faction].purse >= scene.options.stronghold_cost
    for name, land in campaign.territories.items():
        if land.owner == faction and not land.fort:
            if can_pay:
                label = _("Build a stronghold at {territory}", territory=name)
                yield Prompt("build_stronghold", label, {"territory": name}, verb=verb)
        elif land.owner == faction:
            label = _("Give the stronghold back, for {points}", points=points(land.fort_refund or 0))
            yield Prompt("cancel_stronghold", label, {"territory": name}, grave=bool(land.defences))
            yield from (_removal(land, defence) for defence in land.defences)


def _removal(land: Territory, defence: str) -> Prompt:
    if refund := land.defence_refunds.get(defence):
        label = _("Give {name} back, for {points}", name=defence, points=points(refund))
    else:
        label = _("Remove {name}", name=defence)
    return Prompt("remove_defence", label, {"territory": land.name, "name": defence})


def rename_prompts(campaign: Campaign) -> Iterator[Prompt]:
    if armies := [Pick(name, name) for name in campaign.armies]:
        asks = [Choice("army", _("Army"), armies), Text("name", _("New name"))]
        yield Prompt("rename_army", _("Rename an army"), asks=asks, verb=_("Rename"), loose=True)


def _marches(scene: CampaignScene, faction: str) -> Iterator[Prompt]:
    """A form to move or to invade, for each territory that one of the faction's armies can reach."""
    campaign = scene.state
    able_by_land: dict[str, list[Pick]] = {}
    for army in (each for each in campaign.armies.values() if each.faction == faction):
        pick = Pick(army.name, army.name, points(list_points(army.living())))
        for land in in_reach(campaign, army):
            kind = Move if campaign.is_refuge(land.name, faction) else Invade
            if scene.allows(kind, territory=land.name, armies=[army.name]):
                able_by_land.setdefault(land.name, []).append(pick)
    awaited = not has_marched(campaign, faction)
    for name, land in campaign.territories.items():
        if not (able := able_by_land.get(name)):
            continue
        asks = [Subset("armies", _("Armies"), able, default=[able[0].value] if len(able) == 1 else None)]
        fixed = {"territory": name, "faction": faction}
        yield replace(_march(campaign, land, faction), fixed=fixed, asks=asks, awaited=awaited)


def _march(campaign: Campaign, land: Territory, faction: str) -> Prompt:
    name = land.name
    if campaign.is_refuge(name, faction):
        return Prompt("move", _("Move to {territory}", territory=name), verb=_("Move"))
    if name in campaign.conflicts:
        note = _("This cancels your choice of forces there, and any reserves.")
        return Prompt(
            "invade", _("Join the fight at {territory}", territory=name), help=note, verb=_("March")
        )
    if not (garrison := campaign.armies_at(name)):
        note = _("No army defends it, so it is yours at once.")
    else:
        strength = points(sum(list_points(army.living()) for army in garrison))
        if land.fort:
            note = _("Its fort is held by {faction}, with {points}.", faction=land.owner, points=strength)
        else:
            note = _("It is defended by {faction}, with {points}.", faction=land.owner, points=strength)
    return Prompt("invade", _("Invade {territory}", territory=name), help=note, verb=_("Invade"))


def _purchases(scene: CampaignScene, army: Army) -> Iterator[Prompt]:
    purse = scene.state.factions[army.faction].purse
    for formation in army.formations.values():
        profile = formation.profile
        missing = profile.units - formation.units
        if missing and scene.allows(Repair, army=army.name, formation=formation.name, units=1):
            most = min(missing, purse * profile.units // profile.points) if profile.points else missing
            note = _(
                "One costs {one}; {most} cost {all}.",
                one=points(repair_cost(profile, 1)),
                most=most,
                all=points(repair_cost(profile, most)),
            )
            yield Prompt(
                "repair",
                _("Repair {formation}", formation=formation_of(army.name, formation.name)),
                {"army": army.name, "formation": formation.name},
                [Number("units", _("Units bought"), 1, most, default=most)],
                help=note if most > 1 else _("It costs {points}.", points=points(repair_cost(profile, 1))),
                verb=_("Repair"),
            )
    yield Prompt(
        "recruit",
        _("Recruit a formation for {army}", army=army.name),
        {"army": army.name},
        [_recruit_fields(army)],
        help=_("You have {points} to spend.", points=points(purse))
        if purse
        else _("You have no points to spend, so it must be a formation that costs none."),
        verb=_("Recruit"),
        loose=True,
    )


def _recruit_fields(army: Army) -> Record:
    fields = record("formation", _("Formation"), Profile)
    asks = [
        replace(ask, taken=list(army.formations)) if isinstance(ask, Text) else ask for ask in fields.asks
    ]
    return replace(fields, asks=asks)


def grant_prompt(campaign: Campaign) -> Prompt:
    factions = [Pick(name, name, points(each.purse)) for name, each in campaign.factions.items()]
    asks = [Choice("faction", _("Faction"), factions), Number("points", _("Points"), 1)]
    return Prompt("grant", _("Grant reinforcement points"), asks=asks, verb=_("Grant"))


def for_referee(scene: CampaignScene) -> Iterator[Prompt]:
    campaign = scene.state
    idle = yet_to_move(campaign)
    yield Prompt(
        "end_campaign_turn",
        _("End campaign turn {turn}", turn=campaign.turn),
        help=_("Yet to move: {factions}.", factions=idle) if idle else None,
        awaited=not idle,
    )
    yield Prompt("end_campaign", _("End the campaign"), grave=True)
    yield grant_prompt(campaign)
    yield from list_prompts(scene)
    forts = [
        name
        for name, land in campaign.territories.items()
        if land.fort and scene.allows(AddDefence, territory=name)
    ]
    for land in (campaign.territories[name] for name in forts):
        yield from (_removal(land, defence) for defence in land.defences)
    if forts:
        asks = [
            Choice("territory", _("Fort"), [Pick(name, name) for name in forts]),
            Text(
                "name",
                _("Name"),
                taken=[each for name in forts for each in campaign.territories[name].defences],
            ),
            Number(
                "points", _("Price"), default=0, help=_("The owner pays it. Only heavy defences have one.")
            ),
        ]
        yield Prompt("add_defence", _("Add a fixed defence"), asks=asks, verb=_("Add"), loose=True)
