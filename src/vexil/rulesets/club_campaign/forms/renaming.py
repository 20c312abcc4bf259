"""The forms that rename a force or a unit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from vexil.kernel import Choice, Phrase, Prompt, Text, _

from ..rules.world import World
from ..state import Battle, Campaign, Force
from ..wording import labelled, word
from .questions import pick_of


def _new_name(battles: Iterable[Battle]) -> Text:
    help: Phrase = _("What has been told already keeps the old name.")
    if any(battle.played_as for battle in battles):
        help = _(
            "What has been told already keeps the old name, and so does a battle's game that is under way."
        )
    return Text("name", _("New name"), help=help)


def rename_prompts(world: World, force: Force) -> Iterator[Prompt]:
    campaign, fixed = world.campaign, {"force": force.name}
    name = _new_name(campaign.pending[number] for number in force.pending)
    label = labelled(_("Rename"), word(campaign.rules, "force"))
    yield Prompt("rename_force", label, fixed, [name], verb=_("Rename"), loose=True)
    if units := [pick_of(unit, force) for unit in world.value_of(force, "units") or ()]:
        unit = Choice("unit", word(campaign.rules, "unit"), units)
        label = labelled(_("Rename"), unit.label)
        yield Prompt("rename", label, fixed, [unit, name], verb=_("Rename"), loose=True)


def referees_rename_prompt(campaign: Campaign) -> Prompt:
    force = Choice("force", word(campaign.rules, "force"), list(map(pick_of, campaign.forces.values())))
    asks = [force, _new_name(campaign.pending.values())]
    return Prompt("rename_force", labelled(_("Rename"), force.label), asks=asks, verb=_("Rename"), loose=True)
