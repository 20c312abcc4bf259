"""K3: works out a formula that has passed its check. Each is compiled once, into nested functions."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Protocol

from . import tree
from .limits import LONGEST_LIST, LONGEST_TEXT, MOST_DICE, MOST_SIDES
from .parser import tree_of, written_roll
from .tree import Node
from .values import Scope, Value, as_text, bounded, distinct, items_of, key_of, order_of


class TooMuch(Exception):
    """A formula has passed a limit on its work, its lists or its dice."""


class Surroundings(Protocol):
    """The campaign as a formula sees it: the values that it reads, and where its dice come from."""

    def everywhere(self, name: str) -> Value:
        """The value of a name that every formula sees."""

    def attribute(self, thing: Value, name: str, scope: Scope) -> Value: ...

    def called(self, kind: str, name: str) -> Value:
        """The force, unit or place of this name, active or not."""

    def distance(self, one: Value, other: Value) -> int: ...

    def roll(self, count: int, sides: int) -> Sequence[int]: ...

    def spend(self, work: int) -> None:
        """Counts units of work, and raises `TooMuch` past the limit."""

    def mention(self, value: Value) -> None:
        """Notes that a text being filled in refers to this value."""


Compiled = Callable[[Surroundings, Scope], Value]

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
# Building a text costs one unit of work for each run of this many characters.
_CHARACTERS_A_UNIT = 20


@lru_cache(maxsize=4096)
def compiled(source: str) -> Compiled:
    return compile_tree(tree_of(source))


def compile_tree(node: Node) -> Compiled:
    match node:
        case tree.Constant(value):
            return lambda _world, _scope: value
        case tree.Text():
            return _text(node)
        case tree.Dice(count, sides):
            return lambda world, _scope: _dice_total(world, count, sides)
        case tree.ListOf():
            items = [compile_tree(item) for item in node.items]
            return lambda world, scope: _list_of(world, [item(world, scope) for item in items])
        case tree.Name(name):
            return lambda world, scope: scope[name] if name in scope else world.everywhere(name)
        case tree.Dot(_, name):
            owner = compile_tree(node.owner)
            return lambda world, scope: _dot(world, owner(world, scope), name, scope)
        case tree.Unary(sign):
            operand = compile_tree(node.operand)
            if sign == "not":
                return lambda world, scope: not operand(world, scope)
            return lambda world, scope: (operand(world, scope) or 0) * (-1 if sign == "-" else 1)
        case tree.Binary():
            return _binary(node.operator, compile_tree(node.left), compile_tree(node.right))
        case tree.Where():
            return _where(node)
    assert isinstance(node, tree.Call)
    return _call(node)


def _dice_total(world: Surroundings, count: int, sides: int) -> int:
    if sides != 66:
        return sum(world.roll(count, sides))
    faces = world.roll(2 * count, 6)
    return 10 * sum(faces[::2]) + sum(faces[1::2])


def _text(node: tree.Text) -> Compiled:
    if (words := tree.plain_text(node)) is not None:
        plain = words.strip()[:LONGEST_TEXT] or None
        return lambda _world, _scope: plain
    parts = [part if isinstance(part, str) else _compile_placeholder(part) for part in node.parts]

    def filled(world: Surroundings, scope: Scope) -> str | None:
        text = "".join([part if isinstance(part, str) else part(world, scope) for part in parts])
        world.spend(len(text) // _CHARACTERS_A_UNIT)
        return text.strip()[:LONGEST_TEXT] or None

    return filled


def _compile_placeholder(node: Node) -> Compiled:
    """Compiles a `{formula}` within a text. One that reads a thing's value mentions that thing too."""
    inner = compile_tree(node.owner if isinstance(node, tree.Dot) else node)

    def fill(world: Surroundings, scope: Scope) -> str:
        world.mention(value := inner(world, scope))
        if isinstance(node, tree.Dot):
            world.mention(value := _dot(world, value, node.name, scope))
        return as_text(value[:LONGEST_TEXT] if isinstance(value, list) else value)

    return fill


def _within_limits(world: Surroundings, items: list[Value]) -> list[Value]:
    world.spend(len(items))
    if len(items) > LONGEST_LIST:
        raise TooMuch
    return items


def _list_of(world: Surroundings, values: list[Value]) -> list[Value]:
    """The value of `[a, b]`, with inner lists flattened.

    Among numbers or flags, nothing counts as 0 or no. Among things and texts it is left out.
    """
    if sample := [value for value in values if isinstance(value, int | Fraction)]:
        blank = False if isinstance(sample[0], bool) else 0
        values = [blank if value is None else value for value in values]
    return _within_limits(world, [item for value in values for item in items_of(value)])


def _dot(world: Surroundings, owner: Value, name: str, scope: Scope) -> Value:
    if owner is None:
        return None
    if not isinstance(owner, list):
        return world.attribute(owner, name, scope)
    world.spend(len(owner))
    flat: list[Value] = []
    for thing in owner:
        value = world.attribute(thing, name, scope)
        if isinstance(value, list):
            flat += _within_limits(world, value)
        elif value is not None:
            flat.append(value)
    return _within_limits(world, flat)


def _binary(sign: str, left: Compiled, right: Compiled) -> Compiled:
    if sign == "and":
        return lambda world, scope: bool(left(world, scope) and right(world, scope))
    if sign == "or":
        return lambda world, scope: bool(left(world, scope) or right(world, scope))
    if compare := _ORDERINGS.get(sign):
        return lambda world, scope: compare(order_of(left(world, scope)), order_of(right(world, scope)))
    work_out = _OPERATIONS[sign]
    return lambda world, scope: work_out(world, left(world, scope), right(world, scope))


def _equal(world: Surroundings, one: Value, other: Value) -> bool:
    if isinstance(one, list) or isinstance(other, list):
        world.spend(len(one or ()) + len(other or ()))
    return one is other or key_of(one) == key_of(other)


def _plus(world: Surroundings, one: Value, other: Value) -> Value:
    if isinstance(one, list) or isinstance(other, list):
        return _within_limits(world, (one or []) + (other or []))
    return None if one is None and other is None else bounded((one or 0) + (other or 0))


def _minus(world: Surroundings, one: Value, other: Value) -> Value:
    if isinstance(one, list) or isinstance(other, list):
        unwanted = set(map(key_of, _within_limits(world, other or [])))
        return [item for item in _within_limits(world, one or []) if key_of(item) not in unwanted]
    return None if one is None and other is None else bounded((one or 0) - (other or 0))


_OPERATIONS: dict[str, Callable[[Surroundings, Value, Value], Value]] = {
    "=": _equal,
    "!=": lambda world, one, other: not _equal(world, one, other),
    "in": lambda world, one, items: key_of(one) in map(key_of, _within_limits(world, items or [])),
    "+": _plus,
    "-": _minus,
    "*": lambda _world, one, other: bounded((one or 0) * (other or 0)),
    "/": lambda _world, one, other: bounded(Fraction(one or 0) / other) if other else None,
}


def _work_of(*nodes: Node) -> int:
    """The units of work in one evaluation of these formulas, apart from the lists that they go through."""
    return 1 + sum(1 for node in nodes for _each in tree.walk(node)) // 4


def _where(node: tree.Where) -> Compiled:
    source, test, weight = compile_tree(node.items), compile_tree(node.test), _work_of(node.test)

    def kept(world: Surroundings, scope: Scope) -> list[Value]:
        items, inner, passed = source(world, scope) or [], dict(scope), []
        world.spend(len(items) * weight)
        for item in items:
            inner["it"] = item
            if test(world, inner):
                passed.append(item)
        return passed

    return kept


def _sort(source: Compiled, keys: list[Compiled], weight: int) -> Compiled:
    def in_order(world: Surroundings, scope: Scope) -> list[Value]:
        items, inner, orders = source(world, scope) or [], dict(scope), []
        world.spend(len(items) * weight)
        for item in items:
            inner["it"] = item
            orders.append([order_of(key(world, inner)) for key in keys] or [order_of(item)])
        return [items[index] for index in sorted(range(len(items)), key=orders.__getitem__)]

    return in_order


def _call(node: tree.Call) -> Compiled:
    first, *rest = arguments = [compile_tree(argument) for argument in node.arguments]
    if node.function == "if":
        then, otherwise = rest
        return lambda world, scope: (then if first(world, scope) else otherwise)(world, scope)
    if node.function == "sort":
        return _sort(first, rest, _work_of(*node.arguments[1:]))
    function = _FUNCTIONS[node.function]
    return lambda world, scope: function(world, *[argument(world, scope) for argument in arguments])


def _numbers(world: Surroundings, values: tuple[Value, ...]) -> list[Value]:
    return (
        _within_limits(world, items_of(values[0])) if len(values) == 1 else [value or 0 for value in values]
    )


def _sum(world: Surroundings, items: Value) -> Value:
    total: tree.Exact = 0
    for item in _within_limits(world, items or []):
        total = total + item if isinstance(item, int) else bounded(total + item)
    return bounded(total)


def _dice(world: Surroundings, count: Value, sides: Value) -> list[int]:
    count, sides = math.floor(count or 0), math.floor(sides or 0)
    if count > MOST_DICE or sides > MOST_SIDES:
        raise TooMuch
    return list(world.roll(count, sides)) if count > 0 and sides > 0 else []


def _roll(world: Surroundings, texts: Value) -> Value:
    """Rolls and adds up texts such as "2d6". A text that is no roll counts as 0."""
    sources = filter(None, map(written_roll, _within_limits(world, items_of(texts))))
    return _sum(world, [compiled(source)(world, {}) or 0 for source in sources])


def pick(world: Surroundings, items: Value) -> Value:
    if not items or len(items) == 1:
        return items[0] if items else None
    return items[world.roll(1, len(items))[0] - 1]


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "count": lambda _world, items: len(items or ()),
    "sum": _sum,
    "min": lambda world, *values: min(_numbers(world, values), default=None),
    "max": lambda world, *values: max(_numbers(world, values), default=None),
    "floor": lambda _world, number: math.floor(number or 0),
    "ceiling": lambda _world, number: math.ceil(number or 0),
    "first": lambda _world, items: items[0] if items else None,
    "last": lambda _world, items: items[-1] if items else None,
    "distinct": lambda world, items: distinct(_within_limits(world, items or [])),
    "distance": lambda world, one, other: world.distance(one, other),
    "dice": _dice,
    "roll": _roll,
    "pick": pick,
    "force": lambda world, name: world.called("force", name or ""),
    "unit": lambda world, name: world.called("unit", name or ""),
    "place": lambda world, name: world.called("place", name or ""),
}
