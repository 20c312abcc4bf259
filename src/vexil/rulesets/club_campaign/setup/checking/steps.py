"""Checks steps, and the tables, routines and actions that they use, with the names known at each use."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence

from vexil.kernel import Refusal, _

from ...formulas import tree
from ...formulas.inference import Inference, Names, mismatch
from ...formulas.parser import Written, text_source, tree_of
from ...formulas.types import FLAG, FORCE, NOTHING, NUMBER, PLACE, TEXT, UNIT, Type, common
from ..book import SETTABLE, Book, RuleMistake, declared_type, formula_at, named
from ..clash_options import Marching
from ..limits import DEEPEST_STEPS
from ..literals import THINGS, read_text
from ..steps import Step
from .formulas import FormulaCheck, Where, check_kind, check_name, misplaced

# For each formula of `clash` and `retreat`: the further names that it sees, and its type.
MARCHING: dict[str, tuple[Names, Type]] = {
    "units": ({}, UNIT.listed),
    "among": ({}, UNIT.listed),
    "origin": ({"unit": UNIT}, PLACE),
    "support": ({"unit": UNIT}, PLACE),
    "strength": ({"unit": UNIT}, NUMBER),
    "defence": ({"place": PLACE}, NUMBER),
    "lead": ({"place": PLACE}, NUMBER),
}


class StepCheck(FormulaCheck):
    """Checks steps, and queues the tables, routines and actions that they use.

    Call `steps` or `use` for what starts play, and then `finish` to check all that is queued.
    """

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        # The section and name of each table, routine and action that is reached.
        self.used: set[tuple[str, str]] = set()
        self.names_at_first_use: dict[tuple[str, str], Names] = {}
        self._seen: set[object] = set()
        self._waiting: deque[tuple[str, str, Names, Where]] = deque()

    def use(self, section: str, name: str, names: Names, where: Where) -> str:
        complaint = {
            "tables": _("The rules have no table “{name}”.", name=name),
            "routines": _("The rules have no routine “{name}”.", name=name),
            "actions": _("The rules have no action “{name}”.", name=name),
        }[section]
        name = named(getattr(self.book.rules, section), name, complaint, *where)
        if section == "actions" and "force" in names and self.book.rules.actions[name].by == "referee":
            raise Refusal(
                "K4", _("“{name}” is the referee's action, so no force can take it.", name=name), *where
            )
        if (use := (section, name, frozenset(names.items()))) not in self._seen:
            self._seen.add(use)
            self.used.add((section, name))
            self.names_at_first_use.setdefault((section, name), dict(names))
            self._waiting.append((section, name, dict(names), where))
        return name

    def finish(self) -> None:
        rules = self.book.rules
        while self._waiting:
            section, name, names, user = self._waiting.popleft()
            try:
                if section == "actions":
                    self._action(name, names)
                elif section == "routines":
                    self.steps(rules.routines[name], names, (section, name))
                else:
                    for key, row in rules.tables[name].rows.items():
                        self.text(row.text, names, (section, name, "rows", key, "text"), rolls=True)
                        self.steps(row.do, names, (section, name, "rows", key, "do"))
            except RuleMistake as mistake:
                if user and not mistake.placed:
                    mistake.message = _(
                        "{cause} It is used at {place}.", cause=mistake.message, place=path(user)
                    )
                raise

    def _action(self, name: str, names: Names) -> None:
        action, where = self.book.rules.actions[name], ("actions", name)
        for asked, question in action.asks.items():
            if question.per is not None or question.shared:
                raise misplaced("shared" if question.shared else "per", "actions", (*where, "asks", asked))
        if action.cost and action.by == "referee":
            raise misplaced("cost", "by: referee", where)
        names = self.questions(action.asks, names, (*where, "asks"))
        self.needs(action.needs, names, (*where, "needs"))
        self.formula(action.limit, names, (*where, "limit"), NUMBER)
        purses = {
            key: rule for key, rule in self.book.stored["force"].items() if declared_type(rule) == NUMBER
        }
        for purse, amount in action.cost.items():
            complaint = _(
                "A cost is paid from a number that a force keeps, and “{name}” is none.", name=purse
            )
            named(purses, purse, complaint, *where, "cost", purse)
            self.formula(amount, names, (*where, "cost", purse), NUMBER)
        self.steps(action.do, names, (*where, "do"))

    def steps(self, steps: Sequence[Step], names: Names, where: Where, depth: int = 1) -> None:
        if depth > DEEPEST_STEPS:
            raise Refusal("K4", _("This is nested more than {most} deep.", most=DEEPEST_STEPS), *where)
        known = dict(names)
        for index, step in enumerate(steps):
            self.count(here := (*where, index), 1 + len(known) // 20)
            self._formula_under(step, "if", known, here, FLAG)
            inner = self._step(step, known, here)
            for key, body in step.bodies():
                if inner is not None:
                    self.steps(body, inner, (*here, key), depth + 1)

    def _formula_under(self, step: Step, key: str, names: Names, where: Where, *wanted: Type) -> Type:
        return self.formula(step.under(key), names, (*where, key), *wanted, rolls=True)

    def _force(self, step: Step, key: str, names: Names, where: Where) -> None:
        """Checks the formula for the force that a step is aimed at, which is `force` by default."""
        written = "force" if step.under(key) is None else step.under(key)
        self.formula(written, names, (*where, key), FORCE, FORCE.listed, rolls=True)

    def _step(self, step: Step, names: dict[str, Type], where: Where) -> Names | None:
        """Checks one step, and adds the names that it defines to `names`.

        Returns the names that its inner steps see, or None if they can never run.
        """
        match verb := step.verb:
            case "add" | "take" | "set":
                self._change(step, names, where)
            case "let":
                self._let(step, names, where)
            case "repeat":
                self._formula_under(step, verb, names, where, NUMBER)
            case "each":
                with formula_at(step.under(verb), *where, verb) as node:
                    item = Inference(self.book, rolls=True).item_of(node, names)
                name = step.as_ or (item.base if item.base in THINGS else "it")
                check_name(name, (*where, "as"))
                return None if item == NOTHING else names | {name: item}
            case "run":
                self.use("routines", step.under(verb), names, (*where, verb))
            case "table":
                self._table(step, names, where)
            case "create":
                self._create(step, names, where)
            case "remove" | "restore":
                self._formula_under(step, verb, names, where, UNIT, UNIT.listed, FORCE, FORCE.listed)
            case "offer":
                self._force(step, "to", names, where)
                if not step.offer:
                    raise Refusal("K4", _("The list needs at least {least}.", least=1), *where, verb)
                for index, action in enumerate(step.offer):
                    self.use("actions", action, names | {"force": FORCE}, (*where, verb, index))
            case "battle":
                self._formula_under(step, verb, names, where, FORCE.listed)
                self._formula_under(step, "at", names, where, PLACE)
            case "clash" | "retreat":
                self._marching(step.under(verb), names, (*where, verb))
                return names | {"unit": UNIT}
            case "say" | "task":
                self.text(step.under(verb), names, (*where, verb), rolls=True)
                self._formula_under(step, "to", names, where, FORCE, FORCE.listed)
        return names

    def _marching(self, options: Marching, names: Names, where: Where) -> None:
        for key, written in options.formulas():
            sees, wanted = MARCHING[key]
            self.formula(written, {**names, **sees}, (*where, key), wanted)

    def _let(self, step: Step, names: dict[str, Type], where: Where) -> None:
        name = step.under("let")
        check_name(name, (*where, "let"))
        found = self._formula_under(step, "be", names, where)
        if step.if_ is not None:
            # If it is skipped, the name keeps what it held.
            earlier = names.get(name) or self.book.everywhere.get(name, NOTHING)
            with formula_at(step.under("be"), *where, "be") as node:
                if (both := common(earlier, found)) is None:
                    raise mismatch(node, earlier, found)
            found = both
        names[name] = found

    def _create(self, step: Step, names: dict[str, Type], where: Where) -> None:
        self._force(step, "for", names, where)
        self._formula_under(step, "at", names, where, PLACE)
        self.text(step.create, names, (*where, "create"), rolls=True)
        self.text(step.name, names, (*where, "name"), rolls=True)
        if (kind := tree.plain_text(tree_of(text_source(step.under("create"))))) is not None:
            check_kind(self.book, "unit", kind, (*where, "create"))
        if common(names.get("new") or self.book.everywhere.get("new", NOTHING), UNIT) is None:
            check_name("new", (*where, "create"), taken=["new"])
        names["new"] = UNIT

    def _table(self, step: Step, names: Names, where: Where) -> None:
        name = self.use("tables", step.under("table"), names, (*where, "table"))
        index, die = self.book.tables[name], self.book.rules.tables[name].die
        if step.at is not None:
            self._formula_under(
                step, "at", names, where, *[NUMBER] * bool(index.ranges), *[TEXT] * bool(index.words)
            )
        elif die is None:
            raise Refusal(
                "K4", _("The table “{name}” has no die, so the step needs “at”.", name=name), *where
            )
        else:
            self.formula(die, names, ("tables", name, "die"), NUMBER, rolls=True)

    def _change(self, step: Step, names: Names, where: Where) -> None:
        target_key, amount_key = {"add": ("to", "add"), "take": ("from", "take"), "set": ("set", "to")}[
            step.verb
        ]
        self._formula_under(step, target_key, names, where)
        with formula_at(step.under(target_key), *where, target_key) as node:
            if not isinstance(node, tree.Dot):
                raise node.mistake(_("A step changes a thing's value, which is written as in force.gold."))
            owner, name = Inference(self.book, rolls=True).type_of(node.owner, names).base, node.name
            if owner == NOTHING.base:
                return
            if name not in self.book.stored.get(owner, ()) and name not in SETTABLE.get(owner, ()):
                raise node.mistake(_("No step can change this value."))
            held = self.book.value_type(owner, name)
            if step.verb != "set" and held not in (NUMBER, TEXT.listed):
                raise node.mistake(_("Only a number or a list is added to or taken from. Use “set”."))
        wanted = (TEXT, held) if held.many and step.verb != "set" else (held,)
        self._formula_under(step, amount_key, names, where, *wanted)
        self._check_literal_text(owner, name, step.under(amount_key), (*where, amount_key))

    def _check_literal_text(self, owner: str, name: str, written: Written, where: Where) -> None:
        """Refuses a literal text that is not one of the value's choices, or of the kinds."""
        if not (word := tree.plain_text(tree_of(written))):
            return
        if rule := self.book.stored[owner].get(name):
            with Refusal.within(*where):
                read_text(word, rule.choices, "K4")
        elif name == "kind":
            check_kind(self.book, owner, word, where)


def path(where: Where) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in where).lstrip(".")
