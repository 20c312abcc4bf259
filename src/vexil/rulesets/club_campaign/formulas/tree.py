"""A formula as a tree. Each node knows where it stands in the source, from `start` up to `end`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from vexil.kernel import Phrase

Exact = int | Fraction


class FormulaMistake(Exception):
    """What is wrong with a formula, and in which of its characters."""

    def __init__(self, message: Phrase, start: int, end: int) -> None:
        super().__init__(message)
        self.message = message
        self.start = start
        self.end = end


@dataclass(frozen=True, slots=True, kw_only=True)
class Node:
    start: int = field(default=0, compare=False, repr=False)
    end: int = field(default=0, compare=False, repr=False)

    def mistake(self, message: Phrase) -> FormulaMistake:
        return FormulaMistake(message, self.start, self.end)


@dataclass(frozen=True, slots=True)
class Constant(Node):
    """A number, `yes`, `no` or `none`."""

    value: Exact | bool | None


@dataclass(frozen=True, slots=True)
class Text(Node):
    """Plain words, and between them the formulas that are filled in."""

    parts: tuple[str | Node, ...]


@dataclass(frozen=True, slots=True)
class Dice(Node):
    """`3d6`. With 66 sides, each die is two of six sides, for the tens and the units."""

    count: int
    sides: int


@dataclass(frozen=True, slots=True)
class ListOf(Node):
    items: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Name(Node):
    name: str


@dataclass(frozen=True, slots=True)
class Dot(Node):
    """`owner.name`"""

    owner: Node
    name: str


@dataclass(frozen=True, slots=True)
class Call(Node):
    function: str
    arguments: tuple[Node, ...]


@dataclass(frozen=True, slots=True)
class Unary(Node):
    """`not`, or a minus sign."""

    operator: str
    operand: Node


@dataclass(frozen=True, slots=True)
class Binary(Node):
    """`or`, `and`, a comparison, `in`, or arithmetic."""

    operator: str
    left: Node
    right: Node


@dataclass(frozen=True, slots=True)
class Where(Node):
    items: Node
    test: Node


def children(node: Node) -> Sequence[Node]:
    match node:
        case Text():
            return [part for part in node.parts if isinstance(part, Node)]
        case ListOf():
            return node.items
        case Dot():
            return [node.owner]
        case Call():
            return node.arguments
        case Unary():
            return [node.operand]
        case Binary():
            return [node.left, node.right]
        case Where():
            return [node.items, node.test]
    return ()


def levels(node: Node) -> Iterator[list[Node]]:
    """The tree level by level: the node, its children, then theirs.

    It does not recurse, so any depth is safe.
    """
    level = [node]
    while level:
        yield level
        level = [child for each in level for child in children(each)]


def walk(node: Node) -> Iterator[Node]:
    return (each for level in levels(node) for each in level)


def plain_text(node: Node) -> str | None:
    """The words of a text that has nothing to fill in. None for any other formula."""
    if isinstance(node, Text) and not children(node):
        return "".join(map(str, node.parts))
    return None


def tested_for_doubles(node: Node) -> Node | None:
    """The list in `count(distinct(LIST)) < count(LIST)`, or in the same with `=`."""
    match node:
        case Binary("<" | "=", Call("count", (Call("distinct", (items,)),)), Call("count", (same,))):
            return items if items == same and not has_dice(items) else None
    return None


# The functions that throw dice.
ROLLING = ("dice", "roll", "pick")


def has_dice(formula: Node) -> bool:
    return any(
        isinstance(node, Dice) or (isinstance(node, Call) and node.function in ROLLING)
        for node in walk(formula)
    )
