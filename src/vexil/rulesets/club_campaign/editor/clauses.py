"""Takes a condition apart into the pieces that its blanks hold, and puts it together again.

It works on the text and not on the tree, so that a mistake in one piece leaves the others as they are.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ..formulas import tree
from .document import HOLE
from .typed_formulas import parsed

# The tests that have no right-hand side.
LONE_TESTS = ("yes", "no", "double", "no double")
COMPARISONS = ("=", "!=", "<", "<=", ">", ">=", "in")
_TOKEN = re.compile(r'"[^"]*"|<=|>=|!=|<>|\.?\w+|\S')
_LOOSER_THAN_A_SUM = ("where", "or", "and", "not", *COMPARISONS)


def _outermost(source: str) -> Iterator[tuple[str, int, int]]:
    """The words and signs that no bracket encloses, with where each starts and ends."""
    depth = 0
    for token in _TOKEN.finditer(source):
        depth -= token[0] in ")]"
        if depth == 0:
            yield token[0].lower().replace("<>", "!="), token.start(), token.end()
        depth += token[0] in "(["


def cut(source: str, *signs: str) -> list[str]:
    """The pieces between these signs, with the signs between them."""
    pieces, position = [], 0
    for sign, start, end in _outermost(source):
        if sign in signs:
            pieces += [source[position:start].strip() or HOLE, sign]
            position = end
    return [*pieces, source[position:].strip() or HOLE]


def bare(source: str) -> str:
    """The source without any brackets that enclose all of it."""
    enclosed = [sign for sign, _start, _end in _outermost(source)] == ["(", ")"]
    return bare(source[1:-1].strip()) if enclosed and source.count("(") < 100 else source


def enclosed(source: str, *signs: str) -> str:
    """The source, put in brackets if it has one of these signs outside any."""
    return f"({source})" if cut(source, *signs)[1:] else source or HOLE


@dataclass
class Clause:
    """One test of a condition, such as `force.gold >= 10`, as its three blanks hold it."""

    left: str = HOLE
    # A comparison, `not in`, one of `LONE_TESTS`, or `has` or `has not`, which are `in` with the list first.
    test: str = "yes"
    right: str = HOLE

    @classmethod
    def of(cls, source: str) -> Clause:
        match cut(source := bare(source), *_LOOSER_THAN_A_SUM):
            case ["_", "not", *_]:
                inner = (
                    cls.of(rest := source[3:].strip()) if not cut(source, "where", "or", "and")[1:] else None
                )
                if inner is None:
                    return cls(source)
                opposite = {"in": "not in", "has": "has not"}.get(inner.test)
                return cls(inner.left, opposite, inner.right) if opposite else cls(bare(rest), "no")
            case [left, "in", right] if left == HOLE or isinstance(parsed(left), tree.Text):
                return cls(bare(right), "has", left)
            # A sentence that could not be read stays whole: its “in” is no test.
            case [left, "in", right] if not parsed(left) and not parsed(right):
                pass
            case [left, "<" | "=" as sign, right] if (node := parsed(source)) and tree.tested_for_doubles(
                node
            ):
                return cls(
                    bare(bare(right).removeprefix("count").strip()), "double" if sign == "<" else "no double"
                )
            case [left, test, right] if test in COMPARISONS:
                return cls(bare(left), test, bare(right))
        return cls(source)

    def source(self, *, alone: bool) -> str:
        left, right = (enclosed(each, *_LOOSER_THAN_A_SUM) for each in (self.left, self.right))
        match self.test:
            case "yes":
                return self.left or HOLE if alone else enclosed(self.left, "where", "or", "and")
            case "no":
                return f"not {left}"
            case "not in":
                return f"not ({left} in {right})"
            case "has":
                return f"{right} in {left}"
            case "has not":
                return f"not ({right} in {left})"
            case "double" | "no double":
                sign, items = "<" if self.test == "double" else "=", self.left or HOLE
                return f"count(distinct({items})) {sign} count({items})"
        return f"{left} {self.test} {right}"


@dataclass
class Condition:
    clauses: list[Clause]
    joiner: str = "and"

    @classmethod
    def of(cls, source: str) -> Condition:
        if cut(source, "where")[1:]:
            return cls([Clause(source)])
        joiner = "or" if cut(source, "or")[1:] else "and"
        return cls([Clause.of(each) for each in cut(source, joiner)[::2]], joiner)

    def source(self) -> str:
        return f" {self.joiner} ".join(each.source(alone=not self.clauses[1:]) for each in self.clauses)
