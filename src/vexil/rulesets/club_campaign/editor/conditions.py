"""A condition as a row of blanks, and a list with the condition that narrows it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from vexil.kernel import Wording, _

from ..formulas import tree
from ..formulas.parser import source_of
from ..formulas.types import FLAG, FORCE, NOTHING, NUMBER, PLACE, TEXT, UNIT, Type
from .clauses import LONE_TESTS, Clause, Condition, cut, enclosed
from .document import HOLE, Spot
from .form import Form
from .formula_blanks import formula, formula_part
from .slots import Local, Slot, about, type_in
from .typed_formulas import parsed
from .widgets import Blank, Button, Widget, group

_TESTS = {
    "yes": _("is true"),
    "no": _("is false"),
    "=": _("is"),
    "!=": _("is not"),
    ">=": _("is at least"),
    "<=": _("is at most"),
    ">": _("is more than"),
    "<": _("is less than"),
    "in": _("is among"),
    "not in": _("is not among"),
    "has": _("includes"),
    "has not": _("does not include"),
    "double": _("has a double"),
    "no double": _("has no double"),
}
_TESTABLE = (NUMBER, FLAG, TEXT, FORCE, UNIT, PLACE, TEXT.listed, NUMBER.listed)
_JOINERS = {"and": _("and"), "or": _("or")}


def condition(form: Form, spot: Spot, *, required: bool = False) -> Widget:
    """The blanks of a condition. One that is not `required` leaves the rules with its last clause."""
    if spot.get() is None:
        add = form.button(spot, "add", _("Add a condition"), lambda: spot.filled(HOLE), style="inline")
        return group("sentence", add, spot=spot)
    row = _Row(form, form.slots.at[spot.path], spot.id, source_of(spot.get()), spot.put)
    return group("sentence", *row.widgets(required=required), spot=spot)


def listing(
    form: Form, spot: Spot, label: Wording, *, required: bool = False, placeholder: Wording = ""
) -> Widget:
    """The blanks of a list, perhaps narrowed: `LIST where TEST`."""
    slot, source = form.slots.at[spot.path], source_of(spot.get(""))
    pieces = cut(source, "where")
    parts = {"items": pieces[0], "test": pieces[2]} if len(pieces) == 3 else {"items": source, "test": ""}

    def write(part: str, new: str) -> None:
        parts[part] = new
        if parts["test"]:
            spot.set(f"{parts['items'] or HOLE} where {enclosed(parts['test'], 'where')}")
        else:
            spot.put(parts["items"] or (HOLE if required else ""))

    def narrow() -> Spot:
        write("test", HOLE)
        return spot

    items = formula_part(form, slot, spot.id, label, parts["items"], partial(write, "items"))
    items.placeholder = placeholder
    found = type_in(form.book, parts["items"], slot.scope)
    if not parts["test"]:
        some = form.button(spot, "narrow", _("only some…"), narrow, style="inline")
        return group("sentence", items, some if found.many and len(pieces) == 1 else None, spot=spot)
    row = _narrowing(form, slot, spot, found, parts["test"], partial(write, "test"))
    return group("sentence", items, *row, spot=spot)


def quantity(form: Form, spot: Spot, label: Wording) -> Widget:
    """The blanks of a required formula.

    If it counts a list, that can be narrowed: `count(LIST where TEST)`.
    """
    slot, source = form.slots.at[spot.path], source_of(spot.get(""))
    pieces = cut(counted, "where") if (counted := _counted(source)) else []
    if len(pieces) not in (1, 3):
        return formula(form, spot, label, required=True)
    parts = {"items": pieces[0], "test": "".join(pieces[2:])}
    found = type_in(form.book, parts["items"], slot.scope)

    def write(part: str, new: str) -> Spot:
        parts[part] = new
        narrowed = f" where {enclosed(parts['test'], 'where')}" if parts["test"] else ""
        return spot.filled(f"count({parts['items']}{narrowed})")

    def write_number(new: str) -> None:
        """Writes a new formula. The test stays if things of the same type are counted."""
        if (items := _counted(new)) and type_in(form.book, items, slot.scope) == found:
            write("items", items)
        else:
            spot.set(new or HOLE)

    number = formula_part(form, slot, spot.id, label, f"count({parts['items']})", write_number)
    if not parts["test"]:
        some = form.button(spot, "narrow", _("only some…"), partial(write, "test", HOLE), style="inline")
        return group("sentence", number, some, spot=spot)
    return group(
        "sentence",
        number,
        *_narrowing(form, slot, spot, found, parts["test"], partial(write, "test")),
        spot=spot,
    )


def _counted(source: str) -> str | None:
    """The list in a formula that only counts one."""
    node = parsed(source)
    counts = isinstance(node, tree.Call) and node.function == "count" and len(node.arguments) == 1
    written = re.fullmatch(r"count\((.+)\)", source.strip(), re.DOTALL)
    return written[1] if counts and written else None


def _narrowing(
    form: Form, slot: Slot, spot: Spot, items: Type, test: str, write: Callable[[str], object]
) -> list[Widget | str]:
    inner = Slot(spot, {**slot.scope, "it": Local(items.item)}, (FLAG,), slot.rolls)
    row = _Row(form, inner, f"{spot.id}.where", test, write)
    return [form.say(_("for which")), *row.widgets(required=False)]


def _tests_for(found: Type, source: str) -> list[str]:
    """The tests that suit a value of this type, the likeliest first."""
    if found == FLAG:
        return ["yes", "no"]
    if found == NUMBER:
        return [">=", "<=", ">", "<", "=", "!=", "in", "not in"]
    if not found.many:
        return ["=", "!=", "in", "not in"]
    # The test for a double reads its list twice, so dice must be thrown and named first.
    thrown = (node := parsed(source)) and tree.has_dice(node)
    doubles = [] if thrown else ["double", "no double"]
    tests = [*doubles, "has", "has not"] if found.item == NUMBER else ["has", "has not", *doubles]
    return [*tests, "=", "!="]


class _Row:
    def __init__(self, form: Form, slot: Slot, id: str, source: str, write: Callable[[str], object]) -> None:
        self._form, self._slot, self._id, self._write = form, slot, id, write
        self._condition = Condition.of(source)

    def _set(self, holder: object, name: str, value: str) -> None:
        setattr(holder, name, value or HOLE)
        self._write(self._condition.source())

    def widgets(self, *, required: bool) -> Iterator[Widget | str]:
        clauses = self._condition.clauses
        for at, clause in enumerate(clauses):
            id = f"{self._id}.{at}"
            if at == 1:
                yield self._joiner()
            elif at:
                yield self._form.say(_JOINERS[self._condition.joiner])
            yield from self._clause(clause, id)
            if clauses[1:] or not required:
                drop = partial(self._drop, at)
                yield Button(
                    id=f"{id}:drop", label="×", help=_("Remove this condition"), press=drop, style="sign"
                )
        more = _("Add another condition")
        yield Button(id=f"{self._id}:and", label="+", help=more, press=self._extend, style="sign")

    def _joiner(self) -> Blank:
        def write(typed: str) -> None:
            self._set(self._condition, "joiner", typed if typed in _JOINERS else "and")

        label, shown = _("Whether all must hold, or any one"), self._condition.joiner
        return Blank(
            id=f"{self._id}.joiner", control="choice", label=label, shown=shown, choices=_JOINERS, write=write
        )

    def _drop(self, at: int) -> Spot:
        del self._condition.clauses[at]
        self._write(self._condition.source())
        return self._slot.spot

    def _extend(self) -> Spot:
        self._condition.clauses.append(Clause())
        self._write(self._condition.source())
        return self._slot.spot

    def _clause(self, clause: Clause, id: str) -> Iterator[Widget]:
        form, slot = self._form, self._slot

        def write_left(source: str) -> None:
            found = type_in(form.book, source, slot.scope)
            if found != NOTHING and clause.test not in (tests := _tests_for(found, source)):
                clause.test = tests[0]
            self._set(clause, "left", source)

        def write_test(typed: str) -> None:
            self._set(clause, "test", typed if typed in _TESTS else clause.test)

        found = type_in(form.book, clause.left, slot.scope)
        # What is tested decides the rest of the clause.
        testable = (*_TESTABLE, *([] if found == NOTHING else [found]))
        left = replace(slot, wanted=testable, about=about(form.book, clause.right, slot.scope))
        yield formula_part(form, left, f"{id}.left", _("What is tested"), clause.left, write_left)
        if found == NOTHING and clause.test == "yes":
            return
        tests = {key: _TESTS[key] for key in (*_tests_for(found, clause.left), clause.test)}
        label = _("The test")
        yield Blank(
            id=f"{id}.test", control="choice", label=label, shown=clause.test, choices=tests, write=write_test
        )
        if clause.test not in LONE_TESTS:
            other = {"in": found.listed, "not in": found.listed, "has": found.item, "has not": found.item}
            wanted = () if found == NOTHING else (other.get(clause.test, found),)
            right = replace(slot, wanted=wanted, about=about(form.book, clause.left, slot.scope))
            write = partial(self._set, clause, "right")
            yield formula_part(form, right, f"{id}.right", _("What it is compared with"), clause.right, write)
