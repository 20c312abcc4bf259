"""The referee's prompts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vexil.kernel import Ask, Choice, Number, Pick, Prompt, Raw, Record, Subset, Text, _

from ..rules.actions import Attempt
from ..rules.intervening import reversal
from ..rules.world import World
from ..setup.book import SETTABLE
from ..state import Campaign, CampaignScene
from ..wording import battle_title, label_of, labelled, task_text, told_label, value_label, word
from .actions import action_prompts
from .catalogues import catalogue_prompts
from .entry_asks import force_ask, has_units, units_ask
from .questions import pick_of
from .renaming import referees_rename_prompt

_REASON = Text("reason", _("Reason"), help=_("All players will read it."))
# The latest battles have a form each, with their steps to edit. An older one is reopened by its number.
_LATEST_BATTLES = 5


def referee_prompts(scene: CampaignScene, world: World) -> Iterator[Prompt]:
    campaign = scene.state
    for number, task in enumerate(campaign.tasks, 1):
        yield Prompt("close_task", task_text(task), {"task": number}, verb=_("Task done"), awaited=True)
    if phase := campaign.open_phase:
        waiting = [force.name for force in campaign.not_done()]
        help = _("Not done yet: {forces}.", forces=waiting) if waiting else None
        label = labelled(_("End the phase"), phase.name)
        yield Prompt(
            "end_phase", label, help=help, verb=_("End the phase"), awaited=not waiting, grave=bool(waiting)
        )
    for name, action in campaign.rules.actions.items():
        if action.by == "referee":
            yield from action_prompts(Attempt(world, name, None), "act", label_of(name, action))
    yield from catalogue_prompts(world.book)
    yield from _interventions(world)
    yield from _battles_and_offers(campaign)
    yield from _forces(campaign)
    asks = [
        Raw(
            "rules",
            _("Campaign rules"),
            required=False,
            help=_("Whole rules, or only the sections that change."),
        ),
        Raw("places", word(campaign.rules, "places"), required=False),
    ]
    yield Prompt("amend", _("Amend the rules or the map"), asks=[*asks, _REASON], loose=True, grave=True)


def _interventions(world: World) -> Iterator[Prompt]:
    rules = world.book.rules
    picks = {
        owner: [pick_of(each) for each in world.value(f"{owner}s", {}) or ()]
        for owner in ("force", "unit", "place")
    }
    for owner, stored in world.book.stored.items():
        names = [*stored, *SETTABLE[owner]]
        if not names or not picks.get(owner, True):
            continue
        asks: list[Ask] = [Choice("name", word(rules, owner), picks[owner])] if owner in picks else []
        asks += [
            Choice(
                "value",
                _("Value"),
                [Pick(name, told_label(name, value_label(rules, owner, name))) for name in names],
            ),
            Text("add", _("Add"), required=False, help=_("A negative number takes away.")),
            Text(
                "to", _("Or set it to"), required=False, help=_("A number, yes, no, a text, a name, or none.")
            ),
        ]
        label = labelled(_("Adjust a value"), word(rules, owner))
        yield Prompt(
            "intervene",
            label,
            {"adjust": {"of": owner}},
            [Record("adjust", label, asks), _REASON],
            loose=True,
        )
    whom = {
        owner: Choice(owner, word(rules, owner), each, required=False)
        for owner, each in picks.items()
        if each
    }
    if rules.tables:
        table = Choice(
            "table", _("Table"), [Pick(name, label_of(name, each)) for name, each in rules.tables.items()]
        )
        at = Text("at", _("Read it at"), required=False, help=_("Leave this blank to roll its die."))
        roll = Record("roll", _("Roll on a table"), [table, *whom.values(), at])
        yield Prompt("intervene", roll.label, {"roll": {}}, [roll, _REASON], loose=True)
    if len(picks["force"]) > 1:
        forces = Subset("forces", word(rules, "forces"), picks["force"], 2)
        pair = Record("pair", _("Pair by hand"), [forces, *([whom["place"]] if "place" in whom else [])])
        yield Prompt("intervene", pair.label, {"pair": {}}, [pair, _REASON])
    steps = Raw(
        "steps",
        _("Steps"),
        help=_("As the rules write them: {example}", example="[{add: 1, to: forces.gold}]"),
    )
    yield Prompt("intervene", _("Run steps"), asks=[steps, _REASON], loose=True)


def _battles_and_offers(campaign: Campaign) -> Iterator[Prompt]:
    for battle in campaign.pending.values():
        label = labelled(_("Cancel"), battle_title(battle))
        yield Prompt("cancel", label, {"battle": battle.number}, [_REASON], grave=True)
    for force in campaign.forces.values():
        if force.offers:
            label = _("Cancel the choice that waits for {force}", force=force.name)
            yield Prompt("cancel", label, {"force": force.name}, [_REASON], grave=True)
    latest = range(campaign.battle_count, max(campaign.battle_count - _LATEST_BATTLES, 0), -1)
    for number in latest:
        if prompt := reopen_prompt(campaign, number):
            yield prompt
    if campaign.battle_count > _LATEST_BATTLES:
        help = _("Leave this blank, and Vexil reverses what the battle changed.")
        asks = [
            Number("battle", _("Battle's number"), 1, campaign.battle_count),
            Raw("steps", _("Steps"), required=False, help=help),
        ]
        yield Prompt("reopen", _("Reopen an earlier battle"), asks=[*asks, _REASON], loose=True, grave=True)


def reopen_prompt(campaign: Campaign, number: int) -> Prompt | None:
    """The form that reopens a fought battle, with the steps that Vexil proposes for the referee to edit."""
    battle = campaign.battle(number)
    if battle is None or battle.status != "fought":
        return None
    help = _("These reverse what the battle changed. Edit them if you wish.")
    steps = Raw("steps", _("Steps"), required=False, default=reversal(campaign, battle), help=help)
    label = labelled(_("Reopen"), battle_title(battle))
    return Prompt(
        "reopen", label, {"battle": number}, [steps, _REASON], verb=_("Reopen"), loose=True, grave=True
    )


def _forces(campaign: Campaign) -> Iterator[Prompt]:
    force_word = word(campaign.rules, "force")
    rules, with_places = campaign.rules, any(place.borders for place in campaign.places.values())
    newcomer = force_ask("force", rules, with_places=with_places)
    # Left blank, the player has the force's name.
    fields = [replace(ask, required=False) if ask.name == "player" else ask for ask in newcomer.asks]
    newcomer = replace(newcomer, asks=fields)
    yield Prompt("enlist", _("Admit a newcomer"), asks=[newcomer, _REASON], loose=True)
    for force in campaign.forces.values():
        if not force.active:
            yield Prompt("enlist", labelled(_("Bring back"), force.name), {"force": force.name}, [_REASON])
    if campaign.forces:
        yield referees_rename_prompt(campaign)
    if active := [pick_of(force) for force in campaign.active_forces()]:
        if has_units(rules):
            units = units_ask(rules, with_places=with_places, required=True)
            label = labelled(_("Add from a list"), units.label)
            asked = [Choice("force", force_word, active), units, replace(_REASON, required=False)]
            yield Prompt("add_units", label, asks=asked, loose=True)
        help = _("Its units are lost, its places freed and its battles dropped.")
        asks = [Choice("force", force_word, active), _REASON]
        yield Prompt("retire", _("Take out of the campaign"), asks=asks, help=help, grave=True)
