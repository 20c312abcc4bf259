"""Every place in the rules where a formula may stand, with the names known and the type wanted there.

The check stops at a mistake and skips what is left out. This goes through rules in any state, so that a blank
can offer what fits it, and a new name can reach all its uses.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..formulas import tree
from ..formulas.inference import Inference
from ..formulas.parser import Written, tree_of
from ..formulas.types import BATTLE, FLAG, FORCE, NOTHING, NUMBER, PLACE, TEXT, UNIT, Type, common
from ..setup.book import REPORT, Book, key_in
from ..setup.campaign_rules import OWNERS
from ..setup.checking.formulas import Where
from ..setup.checking.steps import MARCHING
from ..setup.fields import as_title
from ..setup.literals import THINGS
from ..setup.steps import VERBS
from .document import HOLE, Spot

# The owner and the name of a value, such as ("battle", "result").
About = tuple[str, str]
# For each step that changes a value, its keys for the value and for the amount.
CHANGES = {"add": ("to", "add"), "take": ("from", "take"), "set": ("set", "to")}


@dataclass(frozen=True)
class Local:
    """A name that a formula can use where it stands."""

    type: Type
    label: str | None = None
    # The questions and steps that give the name. There are several in a routine that several use.
    givers: frozenset[Where] = frozenset()


Scope = Mapping[str, Local]


@dataclass(frozen=True)
class Slot:
    """A place in the rules where a formula may stand."""

    spot: Spot
    scope: Scope
    # The types that fit. If there is none, any does.
    wanted: tuple[Type, ...] = ()
    rolls: bool = False
    # It holds words with `{formulas}` among them.
    is_text: bool = False
    # It names the value that this verb changes.
    changed_by: str = ""
    # A plain text here is one of the words of this value.
    about: About | None = None


def scope_of(**types: Type) -> dict[str, Local]:
    return {name: Local(type) for name, type in types.items()}


def types_in(scope: Scope) -> dict[str, Type]:
    return {HOLE: NOTHING} | {name: local.type for name, local in scope.items()}


def verb_of(step: Mapping[str, Any]) -> str:
    return next(verb for verb in VERBS if verb in step)


def type_in(book: Book, formula: Written | tree.Node, scope: Scope) -> Type:
    """A formula's type, or `NOTHING` if it has a mistake."""
    try:
        node = formula if isinstance(formula, tree.Node) else tree_of(formula)
        return Inference(book, rolls=True).type_of(node, types_in(scope))
    except tree.FormulaMistake:
        return NOTHING


def about(book: Book, formula: Written | tree.Node, scope: Scope) -> About | None:
    """The value that a formula reads, if that is all that it does."""
    try:
        node = formula if isinstance(formula, tree.Node) else tree_of(formula)
    except tree.FormulaMistake:
        return None
    match node:
        case tree.Name("phase"):
            return "campaign", "phase"
        case tree.Call("first" | "last" | "distinct" | "pick", (items,)):
            return about(book, items, scope)
        case tree.Dot(owner, name):
            found = type_in(book, owner, scope)
            if found.of == "kinds":
                return "unit", "kind" if name == "name" else name
            return f"row of {found.of}" if found.of else found.base, name
    return None


_FORCE = scope_of(force=FORCE)
_RIVALS = scope_of(force=FORCE, opponent=FORCE)
_FOUGHT = scope_of(force=FORCE, battle=BATTLE) | {REPORT: Local(BATTLE)}
# The names likely to be known where something that nothing uses yet will be used.
_LIKELY = scope_of(force=FORCE, unit=UNIT, place=PLACE, battle=BATTLE)


class Slots:
    def __init__(self, rules: Spot, book: Book) -> None:
        self._rules, self._book = rules, book
        self.at: dict[Where, Slot] = {}
        self.steps: dict[Where, Spot] = {}
        # By section and name, the names known at every use of a table, routine or action.
        self._used: dict[Where, Scope] = {}
        self._waiting: list[Where] = []
        # Those that nothing uses yet. Their scope is a guess.
        self.unused: set[Where] = set()
        self._values_and_standings()
        self._calendar()
        self._battles(rules / "battles")
        self._follow_uses()

    def _slot(self, spot: Spot, scope: Scope, *wanted: Type, **more: Any) -> None:
        self.at[spot.path] = Slot(spot, scope, wanted, **more)

    def _values_and_standings(self) -> None:
        rules = self._rules
        for owner in OWNERS:
            for value in (rules / "values" / owner).entries():
                self._slot(value / "is", {owner: Local(Type(owner))})
        for spot in [each / "is" for each in (rules / "standings").entries()] + (rules / "awards").entries():
            self._slot(spot, _FORCE, NUMBER, FLAG)
        self._slot(rules / "sight", _FORCE, PLACE.listed)

    def _calendar(self) -> None:
        rules = self._rules
        self._steps(rules / "start", {})
        self._steps(rules / "opening" / "welcome", _FORCE)
        self._slot(rules / "rounds", {}, NUMBER)
        self._slot(rules / "ends_when", {}, FLAG)
        for phase in (rules / "phases").entries():
            for key, wanted in (("when", FLAG), ("days", NUMBER), ("turn_order", FORCE.listed)):
                self._slot(phase / key, {}, wanted)
            self._steps(phase / "first", {})
            self._steps(phase / "last", {})
            for name in (phase / "actions").get([]):
                self._use("actions", name, _FORCE)

    def _battles(self, battles: Spot) -> None:
        meeting = _RIVALS | scope_of(place=PLACE)
        self._slot(battles / "stake", _RIVALS, PLACE.listed)
        self._slot(battles / "limit", meeting, NUMBER)
        self._slot(battles / "confirm_days", {}, NUMBER)
        self._slot(battles / "result", _FOUGHT, TEXT, about=("battle", "result"))
        self._needs(battles / "needs", meeting)
        self._needs(battles / "checks", _FOUGHT)
        self._questions(battles / "asks", meeting | _FOUGHT)
        for key in ("brings", "reserves"):
            self._slot(battles / key, scope_of(force=FORCE, place=PLACE), UNIT.listed)
        for line in (battles / "briefing").entries():
            self._slot(line, _FOUGHT, is_text=True)
        self._steps(battles / "after", _FOUGHT)
        self._steps(battles / "bye", _FORCE)

    def _use(self, section: str, name: str, scope: Scope) -> None:
        key = section, key_in((self._rules / section).get({}), name)
        if (earlier := self._used.get(key)) is not None:
            scope = {
                name: Local(both, local.label, local.givers | scope[name].givers)
                for name, local in earlier.items()
                if name in scope and (both := common(local.type, scope[name].type))
            }
        if scope != earlier:
            self._used[key] = scope
            self._waiting.append(key)

    def _follow_uses(self) -> None:
        readers = {"actions": self._action, "routines": self._steps, "tables": self._table}
        entries = {each.path: each for section in readers for each in (self._rules / section).entries()}
        for action in (self._rules / "actions").entries():
            if (action / "by").get() == "referee":
                self._use("actions", action.key, {})
        unused, reached = iter(entries), None
        while True:
            if self._waiting:
                if (key := self._waiting.pop()) in entries:
                    readers[str(key[0])](entries[key], self._used[key])
            elif first := next((each for each in unused if each not in self._used), None):
                reached = set(self._used) if reached is None else reached
                self.unused = set(entries) - reached
                self._use(str(first[0]), str(first[1]), _FORCE if first[0] == "actions" else _LIKELY)
            else:
                return

    def _action(self, action: Spot, scope: Scope) -> None:
        scope = self._questions(action / "asks", scope)
        self._needs(action / "needs", scope)
        for spot in (action / "limit", *(action / "cost").entries()):
            self._slot(spot, scope, NUMBER)
        self._steps(action / "do", scope)

    def _table(self, table: Spot, scope: Scope) -> None:
        self._slot(table / "die", scope, NUMBER, rolls=True)
        for row in (table / "rows").entries():
            self._slot(row / "text", scope, is_text=True, rolls=True)
            self._steps(row / "do", scope)

    def _needs(self, needs: Spot, scope: Scope) -> None:
        for need in needs.entries():
            self._slot(need / "that", scope, FLAG)
            self._slot(need / "else", scope, is_text=True)

    def _questions(self, asks: Spot, scope: Scope) -> Scope:
        """Notes the questions' slots, and returns the scope once they are answered."""
        for spot in asks.entries():
            question = spot.get({})
            kind = question.get("type", "number")
            of = key_in(self._book.columns, question.get("of", "")) if kind == "row" else None
            answer = TEXT.listed if kind == "list" else Type(kind, question.get("many", False), of)
            self._slot(spot / "per", scope, UNIT.listed)
            inner = {**scope, **scope_of(unit=UNIT)} if "per" in question else scope
            for key, wanted in (("from", answer.listed), ("least", NUMBER), ("most", NUMBER), ("when", FLAG)):
                self._slot(spot / key, inner, wanted)
            if "per" not in question:
                label = question.get("label") or as_title(spot.key)
                scope = {**scope, spot.key: Local(answer, label, frozenset([spot.path]))}
        return scope

    def _steps(self, steps: Spot, scope: Scope) -> None:
        for step in steps.entries():
            self.steps[step.path] = step
            self._slot(step / "if", scope, FLAG, rolls=True)
            inner = self._step(step, scope)
            for key in ("do", "then", "else"):
                self._steps(step / key, inner)
            if (name := (step / "let").get()) is not None:
                found, givers = type_in(self._book, (step / "be").get(HOLE), scope), {(step / "let").path}
                if "if" in step.get() and name in scope:
                    found, givers = common(found, scope[name].type) or found, givers | scope[name].givers
                scope = {**scope, name: _given(name, found, givers)}
            elif "create" in step.get():
                scope = {**scope, **scope_of(new=UNIT)}

    def _step(self, step: Spot, scope: Scope) -> Scope:
        """Notes a step's slots, and returns the scope of its inner steps."""

        def slot(key: str, *wanted: Type, **more: Any) -> None:
            self._slot(step / key, scope, *wanted, rolls=True, **more)

        match verb := verb_of(step.get()):
            case "add" | "take" | "set":
                target, amount = CHANGES[verb]
                written = (step / target).get(HOLE)
                slot(target, changed_by=verb)
                slot(amount, *self._amounts(verb, written, scope), about=about(self._book, written, scope))
            case "let":
                slot("be")
            case "repeat":
                slot(verb, NUMBER)
            case "each":
                slot(verb, NOTHING.listed)
                item = type_in(self._book, (step / verb).get(), scope).item
                if name := (step / "as").get():
                    return {**scope, name: _given(name, item, {(step / "as").path})}
                return {**scope, item.base if item.base in THINGS else "it": Local(item)}
            case "run":
                self._use("routines", (step / verb).get(), scope)
            case "table":
                slot("at", NUMBER, TEXT)
                self._use("tables", (step / verb).get(), scope)
            case "create":
                slot(verb, is_text=True, about=("unit", "kind"))
                slot("name", is_text=True)
                slot("for", FORCE, FORCE.listed)
                slot("at", PLACE)
            case "remove" | "restore":
                slot(verb, UNIT, UNIT.listed, FORCE, FORCE.listed)
            case "offer":
                slot("to", FORCE, FORCE.listed)
                for name in (step / verb).get():
                    self._use("actions", name, {**scope, **_FORCE})
            case "battle":
                slot(verb, FORCE.listed)
                slot("at", PLACE)
            case "clash" | "retreat":
                for key, (sees, wanted) in MARCHING.items():
                    self._slot(step / verb / key, {**scope, **scope_of(**sees)}, wanted)
                return {**scope, **scope_of(unit=UNIT)}
            case "say" | "task":
                slot(verb, is_text=True)
                slot("to", FORCE, FORCE.listed)
        return scope

    def _amounts(self, verb: str, target: Written, scope: Scope) -> tuple[Type, ...]:
        """The types that this verb may give to this value."""
        owner, name = about(self._book, target, scope) or ("", "")
        if owner not in OWNERS or type_in(self._book, target, scope).item == NOTHING:
            return () if verb == "set" else (NUMBER, TEXT, TEXT.listed)
        held = self._book.value_type(owner, name) if name in self._book.values[owner] else None
        held = held or type_in(self._book, target, scope).item
        return (TEXT, held) if held.many and verb != "set" else (held,)


def _given(name: str, type: Type, givers: set[Where]) -> Local:
    return Local(type, None if name in THINGS else as_title(name), frozenset(givers))
