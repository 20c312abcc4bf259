"""The referee's forms that give an army a newer list."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vexil.kernel import Choice, Pick, Prompt, Rows, _, record

from ...rules.army_lists import EnterList, ListedAgain, matching_for
from ...setup.models import MOST_FORMATIONS
from ...state import CampaignScene


def list_prompts(scene: CampaignScene) -> Iterator[Prompt]:
    """The forms for a newer list: one for programs that asks for the army, then each army's, filled in."""
    armies = [army for army in scene.state.armies.values() if scene.allows(EnterList, army=army.name)]
    if not armies:
        return
    rows = Rows("formations", _("Formations"), record("", _("Formation"), ListedAgain), 1, MOST_FORMATIONS)
    for_any = Prompt(
        "roster",
        _("Load an army's list"),
        asks=[Choice("army", _("Army"), [Pick(army.name, army.name) for army in armies]), rows],
        help=_("It costs no points. Formations that remain keep their losses, and the others are disbanded."),
        verb=_("Enter this list"),
        loose=True,
    )
    yield for_any
    for army in armies:
        listed = [each.profile.model_dump() | {"was": name} for name, each in army.formations.items()]
        yield replace(
            for_any,
            label=_("Load the army list of {army}", army=army.name),
            fixed={"army": army.name},
            asks=[replace(rows, matching=matching_for(army), default=listed)],
        )
