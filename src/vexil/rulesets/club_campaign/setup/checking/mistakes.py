"""Finds as many of the rules' mistakes as it can, by running again a check that stops at the first."""

from __future__ import annotations

import json
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from vexil.kernel import Refusal, parse

from ..book import RuleMistake
from ..campaign_rules import CampaignRules
from .formulas import Where
from .rules import check_rules
from .warnings import RuleWarning, warnings_about

_MOST_MISTAKES = 60
# The characters of rules that may be checked over again. Long rules get fewer passes.
_MOST_WORK = 1_500_000
_STEP_LISTS = ("start", "first", "last", "do", "then", "else", "after", "bye")
_NO_PHASE = {"name": "…"}


@dataclass(frozen=True)
class Examined:
    # The rules, with whatever has a mistake blanked or left out. With too many, only the names of things are
    # left.
    rules: CampaignRules
    mistakes: tuple[Refusal, ...]

    @cached_property
    def warnings(self) -> list[RuleWarning]:
        """The warnings, or none while there is a mistake, since a blanked part would cause false ones."""
        return [] if self.mistakes else warnings_about(self.rules)


def examine(data: dict[str, Any]) -> Examined:
    """Finds the mistakes of rules given as JSON data. It is cached, since the editor asks twice a change."""
    return _examine_json(json.dumps(data))


@lru_cache(maxsize=8)
def _examine_json(text: str) -> Examined:
    passes = min(_MOST_MISTAKES, 2 + _MOST_WORK // len(text))
    rules, mistakes = _examine(json.loads(text), passes)
    if rules is None:
        data = json.loads(text)
        names = {key: data[key] for key in ("words", "values", "kinds", "catalogues") if key in data}
        battles = {key: each for key, each in data.get("battles", {}).items() if key in ("asks", "results")}
        rules = _examine(names | {"battles": battles, "phases": [_NO_PHASE]}, passes)[0]
    return Examined(rules or CampaignRules.model_validate({"phases": [_NO_PHASE]}), tuple(mistakes))


def mistakes_in(data: Any) -> list[Refusal]:
    return _examine(deepcopy(data), 20)[1]


def _examine(data: Any, passes: int) -> tuple[CampaignRules | None, list[Refusal]]:
    """Checks the rules up to `passes` times, and blanks each faulty part in `data` to get past it.

    Returns the rules that are left, or None if they never pass, and the mistakes found.
    """
    found: dict[Where, Refusal] = {}
    blanked: list[Where] = []
    for _pass in range(passes):
        try:
            check_rules(rules := parse(CampaignRules, data, "K4"))
            return rules, list(found.values())
        except Refusal as mistake:
            place = tuple(mistake.place)
            # What goes wrong only because of a blanking is no mistake of the writer's.
            again = any(place[: len(each)] == each for each in blanked)
            if not again:
                found[place] = mistake.with_traceback(None)
            if (gone := _blank(data, place, isinstance(mistake, RuleMistake) and not again)) is None:
                break
            blanked.append(gone)
    return None, list(found.values())


def _blank(data: Any, place: Where, in_formula: bool) -> Where | None:
    """Blanks the faulty part, and returns the place that was blanked, or None if it cannot.

    Lists of steps, phases and standings keep their numbering.
    """
    holders = [data]
    try:
        for key in place[:-1]:
            holders.append(holders[-1][key])
        for depth in reversed(range(1, len(place))):
            in_steps = place[depth - 1] in _STEP_LISTS or (place[0], depth) == ("routines", 2)
            if in_steps and isinstance(place[depth], int):
                return place[: depth + 1 + _blank_step(holders[depth], place[depth:], in_formula)]
        return _blank_part(holders, place, in_formula)
    except (LookupError, TypeError, AttributeError):
        # The file spells a key otherwise than the place does, or has one item for a list.
        return None


def _blank_step(steps: Any, place: Where, in_formula: bool) -> bool:
    """Blanks a faulty step. Returns whether the step stays, with only one formula blanked."""
    step = steps[place[0]]
    if in_formula and place[1:] in (("if",), ("repeat",)):
        step[place[1]] = "none"
        return True
    # A name that the step defines stays defined, for the later steps that use it.
    name = step.get("let") if place[1:] != ("let",) else None
    name = name or ("new" if "create" in step else None)
    steps[place[0]] = {"let": name, "be": "none"} if name else {"end": False}
    return False


def _blank_part(holders: list[Any], place: Where, in_formula: bool) -> Where | None:
    holder, key = holders[-1], place[-1]
    match place:
        case ("tables", _, "rows", *_) if len(place) < 5:
            # Without its die, a table may have gaps. Steps that roll on it still need one.
            table = holders[2]
            rows = table.get("rows") or {}
            if len(place) == 4 and len(rows) > 1:
                del rows[key]
                return place[:3]
            table["rows"] = {"-999999999+": next(iter(rows.values()), "")}
            return place[:3]
        case ("phases",) | ("phases", int(), "name"):
            holder[key] = [_NO_PHASE] if key == "phases" else _NO_PHASE["name"]
        case _ if in_formula:
            holder[key] = "none"
        case _ if isinstance(key, str) and key not in holder:
            return _blank_part(holders[:-1], place[:-1], False) if place[1:] else None
        case _:
            del holder[key]
    return place
