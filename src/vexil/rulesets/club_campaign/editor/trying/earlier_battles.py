"""The battles that the sample has already fought, so that rules on rematches and caps can be tried."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from vexil.kernel import Wording, _

from ...setup.campaign_rules import CampaignRules
from ...wording import labelled, result_word
from .fields import Fieldset, Given

_MOST_BATTLES = 12


@dataclass(frozen=True)
class EarlierBattle:
    forces: tuple[str, str]
    # For the first of them. It is empty if the rules work it out from the report.
    result: str


def earlier_battles(
    rules: CampaignRules, group: Fieldset, given: Given, words: Mapping[str, str]
) -> list[EarlierBattle]:
    """Asks for each, and for one more."""
    results = rules.battles.result_names if rules.battles.result is None else [""]
    pairs = combinations((words["first"], words["second"], words["third"]), 2)
    possible = [EarlierBattle(pair, result) for pair in pairs for result in results]
    choices: dict[str, Wording] = {"": "—", **{str(at): _title(each) for at, each in enumerate(possible)}}
    chosen: list[EarlierBattle] = []
    numbers = [number for number in range(_MOST_BATTLES) if any(given.get(f"earlier.{number}", ()))]
    for number in range(min(max(numbers, default=-1) + 2, _MOST_BATTLES)):
        label = _("Battle {number}", number=len(chosen) + 1)
        if value := group.ask(given, f"earlier.{number}", label, [""], choices).value:
            chosen.append(possible[int(value)])
    return chosen


def _title(battle: EarlierBattle) -> Wording:
    names = " – ".join(battle.forces)
    return labelled(names, result_word(battle.result)) if battle.result else names
