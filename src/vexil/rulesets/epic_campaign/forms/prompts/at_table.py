"""The orders of one conflict."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vexil.kernel import Ask, Choice, Flag, Number, Order, Photo, Pick, Prompt, Record, Subset, Text, _
from vexil.tabletop.confirming import confirm_prompts

from ...rules import forces
from ...rules.aftermath import Retreat
from ...rules.awaiting import awaited_in
from ...rules.committing import Commit
from ...rules.marching import StrategicRetreat
from ...rules.scoring import FIRST_SCORED_TURN, LAST_SIEGE_TURN
from ...rules.siege import BuyWorks, prices
from ...state import CampaignScene, Conflict, force_of
from ...wording import (
    GATES,
    GOALS,
    MOATS,
    OBJECTIVES,
    formation_of,
    points,
    refuge_warnings,
    report_summary,
    works,
)

_MOST_OFFERED = 99


def conflict_prompts(scene: CampaignScene, conflict: Conflict, side: str | None) -> Iterator[Prompt]:
    """The prompts of one conflict for a side, or for the referee if `side` is None.

    The referee only reports, and stands in for a seat to do anything else.
    """
    awaited = set(awaited_in(scene, conflict))
    for prompt in _candidates(scene, conflict, side):
        fixed = {"territory": conflict.territory, **prompt.fixed}
        yield replace(prompt, fixed=fixed, awaited=prompt.do in awaited)


def _candidates(scene: CampaignScene, conflict: Conflict, side: str | None) -> Iterator[Prompt]:
    """The orders of the conflict's present stage. The kernel drops those that their checks refuse."""
    if conflict.retreating:
        if side and (refuge := _refuge(scene, conflict, Retreat)):
            label = _("Retreat from {territory}", territory=conflict.territory)
            yield Prompt("retreat", label, asks=[refuge], verb=_("Retreat"))
        return
    if conflict.claim:
        yield from confirm_prompts(scene, conflict.claim, {}, report_summary(conflict.claim))
    yield _end_turn(scene, conflict) if conflict.turn else _start(scene, conflict)
    if side is None:
        return
    yield from _fighting(scene, conflict, side) if conflict.turn else _preparing(scene, conflict, side)
    if conflict.siege:
        yield from _besieging(scene, conflict) if side == conflict.attacker else _besieged(scene, conflict)


def _refuge(scene: CampaignScene, conflict: Conflict, kind: type[Order]) -> Choice | None:
    """The choice of territories to which this kind of retreat may go, or None if there is none."""
    here = scene.state.territories[conflict.territory]
    refuges = [name for name in here.borders if scene.allows(kind, territory=here.name, to=name)]
    if not refuges:
        return None
    picks = [Pick(name, name) for name in refuges]
    return Choice("to", _("Refuge"), picks, default=refuges[0] if len(refuges) == 1 else None)


def _answer(scene: CampaignScene, conflict: Conflict) -> Prompt:
    campaign = scene.state
    cornered = not campaign.single and not campaign.refuges(conflict.territory, conflict.defender)
    return Prompt(
        "answer_capitulation",
        _("Answer the call to give up {territory}", territory=conflict.territory),
        asks=[Choice("accept", _("Answer"), [Pick(False, _("Fight on")), Pick(True, _("Capitulate"))])],
        help=_("You have no refuge: if you capitulate, all but airborne armies are lost.")
        if cornered
        else None,
        verb=_("Answer"),
    )


def _start(scene: CampaignScene, conflict: Conflict) -> Prompt:
    most = forces.most_emplacements(scene, conflict)
    note = _("One for each armoured vehicle deployed inside, or within 5 cm.")
    earlier = conflict.report_to_prefill(scene.seat)
    usual = min(earlier.emplacements, most) if earlier and earlier.emplacements is not None else most
    asks = [Number("emplacements", _("Tank emplacements"), 0, most, default=usual, help=note)] if most else []
    label = _("Start the battle at {territory}", territory=conflict.territory)
    return Prompt("start_battle", label, asks=asks, verb=_("Start the battle"), occasion=str(conflict.battle))


def _end_turn(scene: CampaignScene, conflict: Conflict) -> Prompt:
    """The form that ends a turn. It starts from the latest report, so that no tick is lost."""
    asks: list[Ask] = []
    earlier = conflict.report_to_prefill(scene.seat)
    if conflict.siege and conflict.turn == LAST_SIEGE_TURN:
        holders = [Pick(*each) for each in OBJECTIVES.items()]
        asks.append(Choice("objective", _("After turn 6"), holders, default=earlier and earlier.objective))
    elif not conflict.siege and not conflict.withdrawing and conflict.turn >= FIRST_SCORED_TURN:
        picks = [Pick(*goal) for goal in GOALS.items()]
        ticked = (earlier and earlier.goals) or {}
        goals = [Subset(side, side, picks, least=0, default=ticked.get(side)) for side in conflict.sides]
        asks.append(Record("goals", _("Goals"), goals))
        if conflict.turn == FIRST_SCORED_TURN:
            label = _("At 0–0, stop here: the invasion fails")
            asks.append(Flag("final", label, required=False, default=earlier and earlier.final))
    return Prompt(
        "end_turn",
        _("End turn {turn} at {territory}", turn=conflict.turn, territory=conflict.territory),
        asks=asks,
        verb=_("End turn {turn}", turn=conflict.turn),
        loose=len(asks) > 1,
        occasion=f"{conflict.battle}.{conflict.turn}",
    )


def _preparing(scene: CampaignScene, conflict: Conflict, side: str) -> Iterator[Prompt]:
    for each in forces.unsettled_criticals(scene.state, conflict):
        yield Prompt(
            "settle_critical",
            _("Settle the critical of {formation}", formation=formation_of(each.army, each.name)),
            {"army": each.army, "formation": each.name},
            [
                Choice(
                    "survives",
                    _("Outcome"),
                    [Pick(True, _("It survives")), Pick(False, _("It is destroyed"))],
                )
            ],
            help=_("Roll it out at the table, until it survives or perishes."),
            verb=_("Settle"),
        )
    yield from _commit(scene, conflict, side)
    yield Prompt("cancel_commit", _("Withdraw this choice"), {"faction": side})
    if refuge := _refuge(scene, conflict, StrategicRetreat):
        yield Prompt(
            "strategic_retreat",
            _("Give up {territory} unfought", territory=conflict.territory),
            asks=[refuge],
            verb=_("Fall back"),
            grave=True,
        )


def _commit(scene: CampaignScene, conflict: Conflict, side: str) -> Iterator[Prompt]:
    whole = force_of(forces.available(scene.state, conflict, side))
    # An army can always go either whole or with one formation, so the first tells whether there is a choice.
    if not any(
        scene.allows(Commit, territory=conflict.territory, armies=[army], only={army: part})
        for army, names in list(whole.items())[:1]
        for part in (names, names[:1])
    ):
        return
    chosen = force_of(forces.fielded(scene, conflict, side))
    picks, parts = [], []
    for army, names in whole.items():
        formations = scene.state.formations({army: names})
        picks.append(Pick(army, army, points(forces.list_points(formations))))
        if len(names) > 1:
            each = [Pick(one.name, one.name, points(one.profile.points)) for one in formations]
            part = chosen.get(army) if chosen.get(army) != names else None
            parts.append(Subset(army, army, each, required=False, default=part))
    asks: list[Ask] = [
        Subset("armies", _("Armies"), picks, most=scene.options.max_armies, default=list(chosen))
    ]
    if parts:
        note = _("If the armies do not fit whole, one of them may send only some formations.")
        asks.append(Record("only", _("In part"), parts, required=False, help=note))
    yield Prompt(
        "commit",
        _("Choose who fights at {territory}", territory=conflict.territory),
        {"faction": side},
        asks,
        verb=_("Commit"),
        occasion=str(conflict.battle),
        loose=True,
    )


def _fighting(scene: CampaignScene, conflict: Conflict, side: str) -> Iterator[Prompt]:
    for each in scene.state.formations(conflict.committed[side]):
        name, fixed = formation_of(each.army, each.name), {"army": each.army, "formation": each.name}
        asks = [
            Number("units", _("Units left"), 0, each.began_with, default=each.units),
            Flag("broken", _("Broken"), required=False, default=each.broken),
            Flag("critical", _("Critical"), required=False, default=each.critical),
        ]
        yield Prompt("casualties", _("Mark {formation}", formation=name), fixed, asks, verb=_("Mark"))
        asks = [Number("units", _("Units that get out"), 0, each.units, default=each.units)]
        label = _("{formation} leaves the table", formation=name)
        yield Prompt("withdraw", label, fixed, asks, verb=_("Leave the table"))
    yield Prompt(
        "announce_withdrawal",
        # Both sides may qualify, and may share a device.
        _(
            "Announce the withdrawal of {faction} from {territory}",
            faction=side,
            territory=conflict.territory,
        ),
        {"faction": side},
        help=refuge_warnings(scene.state, conflict).get(side)
        or _("Do it at the end of the turn. You lose, and keep what leaves the table in turns 3 and 4."),
        verb=_("Announce the withdrawal"),
        grave=True,
    )


def _besieging(scene: CampaignScene, conflict: Conflict) -> Iterator[Prompt]:
    if conflict.turn:
        note = _("Once a siege, at the start of a turn, before the initiative roll.")
        yield Prompt("offer_capitulation", _("Offer capitulation"), help=note)
        return
    purse = scene.state.factions[conflict.attacker].purse
    for (item, zone), price in prices(scene, conflict).items():
        if scene.allows(BuyWorks, territory=conflict.territory, item=item, zone=zone, count=1):
            most = min(purse // price, _MOST_OFFERED) if price else _MOST_OFFERED
            yield Prompt(
                "buy_works",
                works(item, zone),
                {"item": item, "zone": zone},
                [Number("count", _("Count"), 1, most, default=1)],
                help=_("{points} each.", points=points(price)),
                verb=_("Buy"),
            )
    for bought in conflict.works:
        yield Prompt(
            "return_works",
            _("Give back: {works}", works=works(bought.item, bought.zone)),
            {"item": bought.item, "zone": bought.zone},
            [Number("count", _("Count"), 1, bought.count, default=1)],
        )
    for reserve in conflict.reserves:
        label = _("Take {formation} out of reserve", formation=formation_of(reserve.army, reserve.formation))
        yield Prompt("cancel_reserve", label, {"army": reserve.army, "formation": reserve.formation})
    for each in forces.fielded(scene, conflict, conflict.attacker):
        held = conflict.reserve_of(each)
        asks = [
            Number("turn", _("Enters in turn"), 1, LAST_SIEGE_TURN, default=held.turn if held else 2),
            Text("entry", _("Entry point, on your deployment edge"), default=held and held.entry),
        ]
        yield Prompt(
            "reserve",
            _("Hold {formation} in reserve", formation=formation_of(each.army, each.name)),
            {"army": each.army, "formation": each.name},
            asks,
            help=_("Its supreme commander gives no re-roll while in reserve.")
            if each.profile.supreme_commander
            else None,
            verb=_("Hold in reserve"),
        )


def _besieged(scene: CampaignScene, conflict: Conflict) -> Iterator[Prompt]:
    fort = scene.state.territories[conflict.territory]
    photo = Photo("photo", _("Photo of the fort"))
    gates = Choice("gates", _("Gates"), [Pick(*each) for each in GATES.items()], default=fort.gates or 1)
    note = _("The start of the siege fixes it for good.")
    asks = [gates, replace(photo, required=False)]
    yield Prompt("set_layout", _("Lay out the fort"), asks=asks, help=note, verb=_("Set the layout"))
    yield Prompt("photograph_fort", _("Add a photo of the fort"), asks=[photo], verb=_("Add the photo"))
    yield _answer(scene, conflict)
    for name in fort.defences:
        yield Prompt("lose_defence", _("{name} is destroyed", name=name), {"name": name})
        yield Prompt("restore_defence", _("{name} still stands", name=name), {"name": name})
    yield Prompt("cancel_moat", _("Fill the moat in"))
    kind = Choice("kind", _("Moat"), [Pick(*each) for each in MOATS.items()])
    yield Prompt("dig_moat", _("Dig a moat"), asks=[kind], verb=_("Dig"))
    note = _("You fight a field battle instead, without the walls and the fixed defences.")
    yield Prompt("sally", _("Sally out"), help=note, grave=True)
