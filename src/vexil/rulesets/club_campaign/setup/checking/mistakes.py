"""Finds as many of a rules file's mistakes as it can, where the check itself stops at the first."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

from vexil.kernel import Refusal, parse

from ..book import RuleMistake
from ..campaign_rules import CampaignRules
from .rules import check_rules

_MOST_MISTAKES = 20
_STEP_LISTS = ("start", "first", "last", "do", "then", "else", "after", "bye")


def mistakes_in(data: Any) -> list[Refusal]:
    """Each faulty step or formula is blanked in a copy, so that the check can go on to the next."""
    data = deepcopy(data)
    found: list[Refusal] = []
    while len(found) < _MOST_MISTAKES:
        try:
            check_rules(parse(CampaignRules, data, "K4"))
            break
        except Refusal as mistake:
            if any(mistake.place == earlier.place for earlier in found):
                break
            found.append(mistake)
            if not _blank(data, mistake):
                break
    return found


def _blank(data: Any, mistake: Refusal) -> bool:
    place = mistake.place
    holders = [data]
    try:
        for key in place[:-1]:
            holders.append(holders[-1][key])
        for depth in reversed(range(1, len(place))):
            in_steps = place[depth - 1] in _STEP_LISTS or (place[0], depth) == ("routines", 2)
            if in_steps and isinstance(place[depth], int):
                step = holders[depth][place[depth]]
                # What later steps call by its name stays in hand.
                name = step.get("let") or ("new" if "create" in step else "nothing")
                holders[depth][place[depth]] = {"let": name, "be": "none"}
                return True
        if isinstance(mistake, RuleMistake):
            holders[-1][place[-1]] = "none"
            return True
    except (LookupError, TypeError, AttributeError):
        # The file spells a key otherwise than the place does, or has one item for a list.
        pass
    return False
