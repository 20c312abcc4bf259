"""A battle between the sample's forces, and the other things that a part of the rules needs to name."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from vexil.kernel import Phrase, Refusal, Wording, _

from ...formulas.inference import Names
from ...formulas.types import Type
from ...formulas.values import Scope, Value, distinct
from ...rules.challenging import check_forces, draft_battle, stakes
from ...rules.changes import new_battle, set_value
from ...rules.questions import Asked
from ...rules.reporting import Report
from ...rules.results import question_scope
from ...rules.run import Facts, Run
from ...rules.world import Fought, World
from ...setup.campaign_rules import Question
from ...state import Battle, Force, Side, full_name
from ...wording import label_of, result_word, word
from .fields import Fieldset, Given, answer_to, checked

_MOST_UNITS_ASKED = 30


def open_battle(run: Run, group: Fieldset, given: Given, object_to: Callable[[Phrase], object]) -> Facts:
    """Asks where it is fought, and brings the two forces' units there.

    It is opened even if the two may not meet, or what follows could never be tried under some rules.
    """
    world, rules = run.world, run.world.book.rules
    forces, place = list(run.campaign.forces.values())[:2], None
    if rules.battles.stake or rules.opening.map or rules.values.place:
        places = {each.name: each for each in stakes(world, forces[0], forces[1:])}
        choices: dict[str, Wording] = {**{name: name for name in places}, "": "—"}
        place = places.get(group.ask(given, "place", word(rules, "place"), list(choices)[:1], choices).value)
    try:
        check_forces(world, forces[0], forces, place)
    except Refusal as refusal:
        object_to(refusal.message)
    for unit in [unit for force in forces for unit in world.value_of(force, "units")] if place else ():
        if unit.place:
            yield from set_value(run, unit, "place", place)
    yield new_battle(run, forces, place, arranged=True)


def report_on(world: World, first: Fieldset, given: Given, new_group: Callable[[str], Fieldset]) -> Report:
    """Asks for the report of the battle that was opened last."""
    battle = world.campaign.pending[world.campaign.battle_count]
    sides: dict[str, dict[str, object]] = {name: {} for name in battle.forces}
    if world.book.rules.battles.result is None:
        sides[battle.forces[0]]["result"] = _result(world, first, given)
    for name, side in sides.items():
        group = first if name == battle.forces[0] else new_group(name)
        side |= _answers(world, battle, world.campaign.forces[name], group, given)
    return Report(battle=battle.number, sides=sides)


def plain_report(world: World, result: str) -> Report:
    """For the battle that was opened last, with nothing answered that need not be."""
    asks = world.book.rules.battles.asks
    blank = {
        f"report.{force}.{name}": [""]
        for force in world.campaign.forces
        for name, question in asks.items()
        if question.base == "unit" and not question.required
    }
    return report_on(world, Fieldset(""), {"result": [result], **blank}, Fieldset)


def _result(world: World, group: Fieldset, given: Given) -> str:
    results: dict[str, Wording] = {
        name: result_word(name) or name for name in world.book.rules.battles.result_names
    }
    return group.ask(given, "result", _("Result"), list(results)[:1], results).value


def _answers(world: World, battle: Battle, force: Force, group: Fieldset, given: Given) -> dict[str, object]:
    scope, is_first = question_scope(world, battle, force.name), force.name == battle.forces[0]
    typed: dict[str, object] = {}
    for name, question in world.book.rules.battles.asks.items():
        asked, field = Asked(world, name, question, scope, force, rule="K14"), f"report.{force.name}.{name}"
        scope[name] = asked.blank()
        # Naming one of the first force's units shows more of the rules at work than an empty report would.
        filled = is_first and question.base == "unit"
        if question.shared and not is_first:
            continue
        if question.per is None:
            typed[name] = answer_to(asked, group, given, field, required=question.required, filled=filled)
            scope[name] = checked(asked, typed[name], group, required=question.required)
            continue
        typed[name] = {
            full_name(unit): answer_to(
                replace(asked, scope=scope | {"unit": unit}, about=unit.name),
                group,
                given,
                f"{field}.{unit.id}",
                required=question.required,
            )
            for unit in distinct(world.value(question.per, scope) or [])[:_MOST_UNITS_ASKED]
        }
    return typed


def names_in_hand(world: World, hand: Names, group: Fieldset, given: Given) -> Scope:
    """A value for each name that would be known in a game. The force is the sample's first."""
    forces = list(world.campaign.forces.values())[:2]
    scope: Scope = {}
    battle: Fought | None = None
    for name, kind in hand.items():
        value: Value = None
        if name == "force":
            value = forces[0]
        elif kind.base == "battle":
            battle = battle or _battle_in_hand(world, forces, group, given)
            value = [battle] if kind.many else battle
        elif kind.base == "campaign":
            value = world.campaign
        elif kind.base != "nothing":
            value = _asked_for(world, name, kind, group, given)
        scope[name] = value
    return scope


def _battle_in_hand(world: World, forces: list[Force], group: Fieldset, given: Given) -> Fought:
    result, pairs = _result(world, group, given), world.book.rules.battles.results
    opposite = pairs.get(result) or next(one for one, other in pairs.items() if other == result)
    battle = draft_battle(world, forces, next(iter(world.campaign.places.values()), None))
    battle.sides = {
        force.name: Side(force.team, each) for force, each in zip(forces, (result, opposite), strict=True)
    }
    return Fought(battle, forces[0].name)


def _asked_for(world: World, name: str, kind: Type, group: Fieldset, given: Given) -> Value:
    question = Question.model_validate(
        {"type": kind.base, "many": kind.many and kind.base != "flag", "of": kind.of}
    )
    asked = Asked(world, name, question, {}, next(iter(world.campaign.forces.values())))
    typed = answer_to(asked, group, given, f"hand.{name}", required=True)
    group.fields[-1].label = word(world.book.rules, name) if name in ("unit", "place") else label_of(name)
    value = checked(asked, typed, group, required=False)
    return [value] if kind.many and kind.base == "flag" else value
