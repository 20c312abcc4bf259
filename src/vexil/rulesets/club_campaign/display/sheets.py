"""The pages beside the board: the standings, the battles, each thing's own page, and the referee's desk."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from vexil.kernel import Refusal, Sheet, _, find

from ..rules.checks import battle_numbered, force_called
from ..state import Campaign, CampaignScene
from .board import shared_context
from .catalogue import catalogue_page
from .reopening import proposed_steps
from .statement import statement_page, statement_table

_BATTLES_A_PAGE = 20
_BATTLES_OF_A_FORCE = 5


def _number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise Refusal("unknown", _("There is no battle {number}.", number=text[:20]))
    return int(text)


def _battles(campaign: Campaign, numbers: Sequence[int]) -> list[object]:
    return [campaign.battle(number) for number in numbers]


def _battle_list(scene: CampaignScene, about: str) -> dict[str, Any]:
    """The context of the list of battles.

    `40` lists the battles from that one back, `40/Rats` those of one force, and `/Rats` its latest.
    """
    campaign, (start, _slash, name) = scene.state, about.partition("/")
    force = force_called(scene, name) if name else None
    latest = min(_number(start), campaign.battle_count) if start else campaign.battle_count
    numbers: Sequence[int] = range(latest, 0, -1)
    if force:
        numbers = sorted((each for each in force.battles + force.pending if each <= latest), reverse=True)
    page = numbers[:_BATTLES_A_PAGE]
    waiting = [] if start or force else [number for number in campaign.pending if number not in page]
    return shared_context(scene) | {
        "force": force,
        "battles": _battles(campaign, [*waiting, *page]),
        "earlier": f"{page[-1] - 1}/{name}" if len(numbers) > len(page) else None,
    }


def _battle(scene: CampaignScene, about: str) -> dict[str, Any]:
    battle = battle_numbered(scene, _number(about))
    undoing = proposed_steps(scene.state, battle) if scene.by_referee and battle.status == "fought" else []
    return shared_context(scene) | {"battle": battle, "undoing": undoing}


def _force(scene: CampaignScene, about: str) -> dict[str, Any]:
    force = force_called(scene, about)
    latest = force.battles[: -_BATTLES_OF_A_FORCE - 1 : -1]
    return shared_context(scene) | {"force": force, "battles": _battles(scene.state, force.pending + latest)}


def _unit(scene: CampaignScene, about: str) -> dict[str, Any]:
    return shared_context(scene) | {"unit": find(scene.state.units, about, _("unit"))}


def _place(scene: CampaignScene, about: str) -> dict[str, Any]:
    return shared_context(scene) | {"place": find(scene.state.places, about, _("place"))}


def _opponent(scene: CampaignScene, about: str) -> dict[str, Any]:
    return shared_context(scene) | {"opponent": force_called(scene, about)}


def _whole(scene: CampaignScene, _about: str) -> dict[str, Any]:
    return shared_context(scene)


SHEETS = [
    Sheet("standings", _("Standings"), _whole),
    Sheet("battles", _("Battles"), _battle_list),
    Sheet("battle", _("Battle"), _battle, listed=False),
    Sheet("force", _("Record sheet"), _force, listed=False),
    Sheet("statement", _("Statement"), statement_page, listed=False, tables=statement_table),
    Sheet("catalogue", _("Catalogue"), catalogue_page, listed=False),
    Sheet("unit", _("Record sheet"), _unit, listed=False),
    Sheet("place", _("Record sheet"), _place, listed=False),
    Sheet("report", _("Report a game"), _opponent, listed=False, leads_back=True),
    Sheet("challenge", _("Challenge"), _opponent, listed=False, leads_back=True),
    Sheet("referee", _("Referee's desk"), _whole, listed=False),
]
