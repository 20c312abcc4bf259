"""A club's rules made ready for use: the types of their names, and their tables indexed."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import TypeVar

from vexil.kernel import Phrase, Refusal, _, spelling, suggest

from ..formulas import tree
from ..formulas.inference import Inference, Names, mismatch
from ..formulas.parser import Written, source_of, tree_of
from ..formulas.types import BATTLE, CAMPAIGN, FLAG, FORCE, NOTHING, NUMBER, PLACE, TEXT, UNIT, Type, common
from .campaign_rules import OWNERS, CampaignRules, Question, ValueRule
from .literals import bounds_of
from .steps import Step
from .tables import TableIndex, column_types

T = TypeVar("T")

BUILT_IN: dict[str, dict[str, Type]] = {
    "campaign": {},
    "force": {
        "name": TEXT,
        "team": TEXT,
        "active": FLAG,
        "rank": NUMBER,
        "units": UNIT.listed,
        "places": PLACE.listed,
        "battles": BATTLE.listed,
        "pending": BATTLE.listed,
        "by_computer": FLAG,
    },
    "unit": {"name": TEXT, "kind": TEXT, "active": FLAG, "force": FORCE, "place": PLACE, "in_battle": FLAG},
    "place": {"name": TEXT, "kind": TEXT, "owner": FORCE, "neighbours": PLACE.listed, "units": UNIT.listed},
    "battle": {
        "result": TEXT,
        "opponent": FORCE,
        "opponents": FORCE.listed,
        "allies": FORCE.listed,
        "attacked": FLAG,
        "place": PLACE,
        "round": NUMBER,
        "other": BATTLE,
        "fielded": UNIT.listed,
    },
}
# The built-in values that a step may set.
SETTABLE = {
    "campaign": (),
    "force": ("team",),
    "unit": ("kind", "force", "place"),
    "place": ("kind", "owner"),
}
EVERYWHERE = {
    "round": NUMBER,
    "phase": TEXT,
    "campaign": CAMPAIGN,
    "forces": FORCE.listed,
    "units": UNIT.listed,
    "places": PLACE.listed,
    "kinds": Type("row", True, "kinds"),
}
# A key among a formula's names, for the battle whose answers for each unit are read as `unit.ANSWER`. No
# formula can spell it.
REPORT = "the report"
# Working out a value takes this many levels of Python's stack besides those of its formula.
_LEVELS_A_VALUE = 3


class RuleMistake(Refusal):
    """A mistake in a formula. `span` is the characters at fault in its source, for an editor to mark."""

    span = (0, 0)
    # Whether its place already starts at the top of the rules, wherever it was found from.
    placed = False


@contextmanager
def formula_at(written: Written, *place: str | int) -> Iterator[tree.Node]:
    """Gives the formula's tree, and turns a mistake found in it into a refusal at this place."""
    try:
        yield tree_of(written)
    except tree.FormulaMistake as mistake:
        part = source_of(written)[mistake.start : mistake.end].strip()
        text = _("At “{part}”: {cause}", part=part[:80], cause=mistake.message) if part else mistake.message
        refusal = RuleMistake("K4", text, *place)
        refusal.span = mistake.start, mistake.end
        raise refusal from None


def named(things: Mapping[str, T], name: str, complaint: Phrase, *place: str | int, rule: str = "K4") -> str:
    """The key that a name means, however it is spelt.

    If none, refuses with the complaint and a suggestion.
    """
    if name in things:
        return name
    if (spelt := spelling(name, things)) is None:
        raise Refusal(rule, suggest(complaint, name, things), *place)
    return spelt


def key_in(things: Mapping[str, T], name: str) -> str:
    """The key that a name means. One that is not there stays as it is."""
    return name if name in things else spelling(name, things) or name


def steps_reached(rules: CampaignRules, steps: Sequence[Step]) -> Iterator[Step]:
    """These steps, those within them, and those of the tables and routines that they use, each once."""
    left, seen = list(steps), set()
    while left:
        if id(step := left.pop()) in seen:
            continue
        seen.add(id(step))
        yield step
        left += [inner for _key, body in step.bodies() for inner in body]
        if step.table:
            rows = rules.tables[key_in(rules.tables, step.table)].rows
            left += [inner for row in rows.values() for inner in row.do]
        left += rules.routines[key_in(rules.routines, step.run)] if step.run else []
        left += rules.battles.bye if step.pair else []


def with_inner_steps(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        for _key, body in step.bodies():
            yield from with_inner_steps(body)


def names_changed(rules: CampaignRules) -> set[str]:
    """The names of the values that some step changes, whoever has them. The rules must have been checked."""
    bodies = [
        rules.start,
        rules.opening.welcome,
        rules.battles.after,
        rules.battles.bye,
        *rules.routines.values(),
    ]
    bodies += [body for phase in rules.phases for body in (phase.first, phase.last)]
    bodies += [action.do for action in rules.actions.values()]
    bodies += [row.do for table in rules.tables.values() for row in table.rows.values()]
    targets = (
        step.to if step.add else step.from_ or step.set for body in bodies for step in with_inner_steps(body)
    )
    return {node.name for each in targets if each and isinstance(node := tree_of(each), tree.Dot)}


class Book:
    """A club's rules with their types and indexes, worked out once. It is their formulas' `Vocabulary`."""

    def __init__(self, rules: CampaignRules) -> None:
        self.rules = rules
        self.values = {str(owner): rules.values.of(owner) for owner in OWNERS}
        self.everywhere = EVERYWHERE | {name: Type("row", True, name) for name in rules.catalogues}
        self._worked_out: dict[tuple[str, str], tuple[Type, int]] = {}
        self._being_worked_out: list[tuple[str, str]] = []

    @cached_property
    def stored(self) -> dict[str, dict[str, ValueRule]]:
        """By owner, the values that are stored, and not worked out by a formula."""
        return {
            owner: {name: rule for name, rule in rules.items() if rule.is_ is None}
            for owner, rules in self.values.items()
        }

    @cached_property
    def kept_numbers(self) -> list[str]:
        """The names of a force's stored numbers, each of which has a statement of its changes."""
        return [name for name, rule in self.stored["force"].items() if declared_type(rule) == NUMBER]

    @cached_property
    def bounds(self) -> dict[tuple[str, str], tuple[tree.Exact, tree.Exact]]:
        return {
            (owner, name): bounds_of(rule)
            for owner, rules in self.values.items()
            for name, rule in rules.items()
        }

    @cached_property
    def tables(self) -> dict[str, TableIndex]:
        return {name: TableIndex(table) for name, table in self.rules.tables.items()}

    @cached_property
    def columns(self) -> dict[str, dict[str, Type]]:
        kinds = {name: declared_type(rule) for name, rule in self.stored["unit"].items()}
        return {"kinds": kinds} | {name: column_types(rows) for name, rows in self.rules.catalogues.items()}

    def rows_of(self, catalogue: str) -> Mapping[str, Mapping[str, str | list[str]]]:
        return self.rules.kinds.unit if catalogue == "kinds" else self.rules.catalogues.get(catalogue, {})

    @cached_property
    def dependents(self) -> dict[str, set[str]]:
        """By a name that follows a dot, the worked-out values that may change with it, `rank` included."""
        formulas = [("rank", standing.is_) for standing in self.rules.standings]
        for rules in self.values.values():
            formulas += [(name, rule.is_) for name, rule in rules.items() if rule.is_ is not None]
        readers: dict[str, set[str]] = {}
        for name, written in formulas:
            for node in tree.walk(tree_of(written)):
                if isinstance(node, tree.Dot):
                    readers.setdefault(node.name, set()).add(name)
        for found in readers.values():
            fresh = set(found)
            while fresh := {reader for name in fresh for reader in readers.get(name, ())} - found:
                found |= fresh
        return readers

    def answer_type(self, question: Question) -> Type:
        of = key_in(self.columns, question.of or "") if question.type == "row" else None
        return Type(question.base, question.takes_many, of)

    def kind_attribute(self, question: Question) -> str:
        """The attribute that a question's `kind` is compared with. A row of `kinds` is itself a kind."""
        return "name" if self.answer_type(question).of == "kinds" else "kind"

    def value_type(self, owner: str, name: str) -> Type:
        """The type of a value or of a built-in one."""
        if name != "rank" and name in BUILT_IN[owner]:
            return BUILT_IN[owner][name]
        rule = self.values[owner].get(name)
        return declared_type(rule) if rule and rule.is_ is None else self._work_out(owner, name, 0)[0]

    def attribute(self, owner: Type, node: tree.Dot, names: Names, depth: int) -> tuple[Type, int]:
        base, name = owner.base, node.name
        rule = self.values.get(base, {}).get(name)
        if (rule and rule.is_ is not None) or (base, name) == ("force", "rank"):
            if (base, name) in self._being_worked_out:
                circle = [
                    ".".join(each)
                    for each in self._being_worked_out[self._being_worked_out.index((base, name)) :]
                ]
                raise node.mistake(
                    _("These are worked out from each other, in a circle: {names}.", names=circle)
                )
            return self._work_out(base, name, depth)
        if rule:
            return declared_type(rule), 0
        known = self._attributes(owner, names)
        if name not in known:
            complaint = _("There is no value “{name}” for {owner}.", name=name, owner=owner.in_words())
            raise node.mistake(suggest(complaint, name, [*known, *self.values.get(base, ())]))
        return known[name], 0

    def _attributes(self, owner: Type, names: Names) -> Names:
        """What may follow a dot, besides the club's own values."""
        if owner.base == "row":
            return {"name": TEXT} | self.columns.get(owner.of or "", {})
        known = dict(BUILT_IN.get(owner.base, {}))
        if owner == BATTLE or (owner == UNIT and REPORT in names):
            for name, question in self.rules.battles.asks.items():
                if (question.per is None) == (owner == BATTLE):
                    known[name] = self.answer_type(question)
        return known

    def _work_out(self, owner: str, name: str, depth: int) -> tuple[Type, int]:
        if (owner, name) not in self._worked_out:
            self._being_worked_out.append((owner, name))
            inference = Inference(self, depth=depth + _LEVELS_A_VALUE)
            try:
                found = self._rank(inference) if name not in self.values[owner] else None
                found = found or self._formula_type(inference, owner, name)
            except RuleMistake as mistake:
                mistake.placed = True
                raise
            finally:
                self._being_worked_out.pop()
            self._worked_out[owner, name] = found, inference.deepest - depth
        return self._worked_out[owner, name]

    def _rank(self, inference: Inference) -> Type:
        for index, standing in enumerate(self.rules.standings):
            with formula_at(standing.is_, "standings", index) as node:
                inference.want(node, {"force": FORCE}, NUMBER, FLAG)
        return NUMBER

    def _formula_type(self, inference: Inference, owner: str, name: str) -> Type:
        rule = self.values[owner][name]
        assert rule.is_ is not None
        with formula_at(rule.is_, "values", owner, name, "is") as node:
            found = inference.type_of(node, {owner: Type(owner)})
            wanted = NOTHING.listed if rule.type == "list" else Type(rule.type or "nothing")
            if (both := common(found, wanted)) is None:
                raise mismatch(node, wanted, found)
        return both


def declared_type(rule: ValueRule) -> Type:
    return TEXT.listed if rule.type == "list" else Type(rule.type or "number")


@lru_cache(maxsize=32)
def book_of(stored: str) -> Book:
    """The book of the rules that a game keeps as JSON. Threads share it, so its types are found first."""
    book = Book(CampaignRules.model_validate(json.loads(stored)))
    book.value_type("force", "rank")
    for owner, rules in book.values.items():
        for name in rules:
            book.value_type(owner, name)
    return book
