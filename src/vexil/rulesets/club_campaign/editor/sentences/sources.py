"""Builds a formula's tree from a pattern's, and writes a tree as a formula."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from ...formulas import tree
from ...formulas.parser import quoted
from ...formulas.tree import Node

_BINDING = {"or": 1, "and": 2, "not": 3, "+": 5, "-": 5, "*": 6, "/": 6}
_WHERE, _COMPARING, _SIGNED, _TIGHTEST = 0, 4, 7, 8


def filled(node: Node, gaps: Mapping[str, Node]) -> Node:
    """With these names replaced."""
    match node:
        case tree.Name(name):
            return gaps.get(name, node)
        case tree.Dot():
            return replace(node, owner=filled(node.owner, gaps))
        case tree.Call():
            return replace(node, arguments=tuple(filled(each, gaps) for each in node.arguments))
        case tree.ListOf():
            return replace(node, items=tuple(filled(each, gaps) for each in node.items))
        case tree.Unary():
            return replace(node, operand=filled(node.operand, gaps))
        case tree.Binary():
            return replace(node, left=filled(node.left, gaps), right=filled(node.right, gaps))
        case tree.Where():
            return replace(node, items=filled(node.items, gaps), test=filled(node.test, gaps))
    return node


def binding(node: Node) -> int:
    """The higher, the fewer brackets it needs."""
    match node:
        case tree.Where():
            return _WHERE
        case tree.Binary(operator):
            return _BINDING.get(operator, _COMPARING)
        case tree.Unary(operator):
            return _BINDING[operator] if operator == "not" else _SIGNED
    return _TIGHTEST


def source(node: Node, least: int = _WHERE) -> str:
    """In brackets if it binds less tightly than `least`. Its texts have nothing to fill in."""
    if (own := binding(node)) < least:
        return f"({source(node)})"
    match node:
        case tree.Constant(None):
            return "none"
        case tree.Constant(bool(flag)):
            return "yes" if flag else "no"
        case tree.Constant(int() | Fraction() as number):
            return f"{Decimal(number.numerator) / number.denominator:f}"
        case tree.Dice(count, sides):
            return f"{count if count > 1 else ''}d{sides}"
        case tree.Name(name):
            return name
        case tree.Dot(owner, name):
            return f"{source(owner, own)}.{name}"
        case tree.Call(function, arguments):
            return f"{function}({', '.join(map(source, arguments))})"
        case tree.ListOf(items):
            return f"[{', '.join(map(source, items))}]"
        case tree.Unary(operator, operand):
            return f"not {source(operand, _SIGNED)}" if operator == "not" else operator + source(operand, own)
        case tree.Binary(operator, left, right):
            return f"{source(left, own + (own == _COMPARING))} {operator} {source(right, own + 1)}"
        case tree.Where(items, test):
            return f"{source(items)} where {source(test, own + 1)}"
    return quoted(tree.plain_text(node) or "")
