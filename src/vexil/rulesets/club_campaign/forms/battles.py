"""The prompts that start, answer, report and confirm battles."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from vexil.kernel import (
    Ask,
    Choice,
    Number,
    Photo,
    Pick,
    Prompt,
    Record,
    Refusal,
    Rows,
    Subset,
    Text,
    Wording,
    _,
)
from vexil.tabletop.confirming import confirm_prompts

from ..events.battles import side_in_words
from ..formulas.parser import names_in
from ..rules.challenging import check_forces, check_may_start, contested, draft_battle, stakes
from ..rules.recounting import MOST_PHOTOS
from ..rules.results import question_labels, question_scope
from ..rules.world import World
from ..state import Battle, CampaignScene, Force, Place
from ..wording import battle_title, labelled, result_word, word
from .questions import Fields, pick_of


def starting_prompts(scene: CampaignScene, world: World, force: Force) -> Iterator[Prompt]:
    """A challenge, and for each possible opponent the report of a game that the players arranged."""
    ways = [how for how in ("challenge", "report") if _may_start(scene, force, how)]
    others = [other for other in world.campaign.active_forces() if other is not force] if ways else []
    rules, occasion = world.book.rules.battles, f"{world.campaign.round} {force.opened}"
    # Where the needs or the limit depend on the place, they can only be judged once it is chosen.
    loose = any(
        "place" in names_in(each) for each in [*(need.that for need in rules.needs), rules.limit or "0"]
    )
    opponents = [other for other in others if loose or _may_meet(world, force, other)]
    places = {
        other.name: _free_stakes(world, force, [other]) for other in opponents if rules.stake is not None
    }
    opponents = [other for other in opponents if places.get(other.name, True)]
    usual = _place_ask(world, _free_stakes(world, force, others[:1]) if rules.stake is None else [])
    asks = {other.name: _place_ask(world, places[other.name]) if places else usual for other in opponents}
    if "challenge" in ways and opponents and all(each == asks[opponents[0].name] for each in asks.values()):
        whom = Choice("opponent", _("Opponent"), [pick_of(other) for other in opponents])
        fields = [whom, *asks[opponents[0].name]]
        yield Prompt(
            "challenge", _("Challenge"), {"force": force.name}, fields, loose=loose, occasion=occasion
        )
    elif "challenge" in ways:
        for name, fields in asks.items():
            fixed = {"force": force.name, "opponent": name}
            yield Prompt(
                "challenge", labelled(_("Challenge"), name), fixed, fields, loose=loose, occasion=occasion
            )
    if "report" not in ways:
        return
    for other in () if rules.played_as else opponents:
        battle = draft_battle(world, [force, other], None)
        label = _("Report a game against {force}", force=other.name)
        prompt = _report(world, battle, force.name, label, {"force": force.name}, asks[other.name])
        yield replace(prompt, loose=prompt.loose or loose, occasion=occasion)
    if len(others) > 1 or (others and rules.played_as):
        who = Subset("others", _("The other players"), [pick_of(other) for other in others], 1)
        where = usual if rules.stake is None else _place_ask(world, _free_stakes(world, force, others))
        label = _("Open a battle") if rules.played_as else _("Open a larger battle")
        help = None if rules.played_as else _("For three or more. Its report comes next.")
        yield Prompt("arrange", label, {"force": force.name}, [who, *where], help=help, loose=True)


def _may_start(scene: CampaignScene, force: Force, how: Any) -> bool:
    way: Literal["report", "challenge"] = how
    try:
        check_may_start(scene, force, way)
    except Refusal:
        return False
    return True


def _may_meet(world: World, force: Force, other: Force) -> bool:
    try:
        check_forces(world, force, [force, other], None)
    except Refusal:
        return False
    return True


def _free_stakes(world: World, force: Force, opponents: list[Force]) -> list[Place]:
    taken = contested(world)
    return [place for place in stakes(world, force, opponents) if place.name not in taken]


def _place_ask(world: World, places: list[Place]) -> list[Ask]:
    rules = world.book.rules
    picks = [pick_of(place) for place in places]
    return (
        [Choice("place", word(rules, "place"), picks, required=rules.battles.stake is not None)]
        if picks
        else []
    )


def _report(
    world: World, battle: Battle, own: str, label: Wording, fixed: dict[str, Any], place: list[Ask]
) -> Prompt:
    rules, teams = world.book.rules.battles, world.teams(battle)
    speakers = [own] if len(teams) == 2 else [team[0] for team in teams]
    loose, sides = bool(rules.checks) or len(teams) > 2, []
    for name in battle.forces:
        force = world.campaign.forces[name]
        scope = question_scope(world, battle, name)
        fields = Fields(
            world, force, scope, force.tally.named, unknown=[ask.name for ask in place], of_report=True
        )
        asks = fields.asks(rules.asks)
        asks = [ask for ask in asks if name == own or not rules.asks[ask.name].shared]
        if rules.result is None and name in speakers:
            results = [Pick(result, result_word(result) or result) for result in rules.result_names]
            asks.insert(0, Choice("result", _("Result"), results))
        loose |= fields.loose or any(each.shared and each.when is not None for each in rules.asks.values())
        sides += [Record(name, name, asks)] if asks or name == own else []
    if "battle" not in fixed:
        fixed = fixed | {"sides": {name: {} for name in battle.forces}}
    return Prompt(
        "report", label, fixed, [*place, Record("sides", _("Report"), sides)], verb=_("Report"), loose=loose
    )


def battle_prompts(scene: CampaignScene, world: World, battle: Battle) -> Iterator[Prompt]:
    """What a player in a pending battle, or the referee, may do about it."""
    campaign, title, fixed = scene.state, battle_title(battle), {"battle": battle.number}
    if battle.status == "challenged":
        if campaign.forces[battle.forces[1]].player == scene.seat:
            yield Prompt(
                "accept", labelled(_("Accept the challenge"), title), fixed, verb=_("Accept"), awaited=True
            )
            yield Prompt("decline", labelled(_("Decline the challenge"), title), fixed, verb=_("Decline"))
        return
    if claim := campaign.reports.get(battle.number):
        labels = question_labels(campaign.rules.battles)
        sides = [side_in_words(force, side, labels) for force, side in claim.sides.items()]
        yield from confirm_prompts(scene, claim, fixed, _("{title}", title=sides))
    if battle.played_as and not scene.by_referee:
        return
    own = next(
        (name for name in battle.forces if campaign.forces[name].player == scene.seat), battle.forces[0]
    )
    prompt = _report(
        world, battle, own, labelled(_("Report again") if claim else _("Report"), title), fixed, []
    )
    if battle.played_as:
        prompt = replace(prompt, help=_("This takes the place of its game, which is abandoned."), grave=True)
    yield replace(prompt, awaited=claim is None and not scene.by_referee, occasion=str(battle.number))


def recount_prompts(scene: CampaignScene) -> Iterator[Prompt]:
    """The form for telling a battle. One serves for all of a seat's battles, which may be thousands."""
    campaign = scene.state
    forces = [force for force in campaign.forces.values() if force.player == scene.seat]
    own = sorted({number for force in forces for number in (*force.battles, *force.pending)})
    which: Ask
    if own:
        which = Choice("battle", _("Battle's number"), [Pick(number, str(number)) for number in own])
    elif scene.by_referee and campaign.battle_count:
        which = Number("battle", _("Battle's number"), 1, campaign.battle_count)
    else:
        return
    asks = [
        which,
        Text("text", _("Your account"), long=True, required=False),
        Rows("photos", _("Photos"), Photo("", _("Photo")), 0, MOST_PHOTOS, required=False),
    ]
    yield Prompt("recount", _("Tell the battle, with photos"), asks=asks, verb=_("Publish"), loose=True)
