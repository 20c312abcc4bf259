"""Finds the formulas that a sentence may mean. Types settle what the words leave open."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from ...formulas import tree
from ...formulas.inference import Inference, Names
from ...formulas.parser import quoted, tree_of
from ...formulas.types import TEXT, Type
from ...setup.book import Book
from ...setup.literals import THINGS
from ..slots import Scope, types_in
from ..spreadsheet_habits import as_formula, with_decimal_points
from .grammar import GAPS, Grammar, Pattern
from .sources import binding, filled
from .tokens import GAP, Token, keys_of, tokens_of

_MOST_TOKENS = 100
# Cuts and readings that are tried before giving up: for one sentence, and for all those of one page.
_MOST_TRIES, _MOST_TRIES_IN_ALL = 2500, 30_000
_ARITHMETIC = ("+", "-", "*", "/")
Span = tuple[int, int]


class _TooInvolved(Exception):
    pass


@dataclass(frozen=True)
class _Meaning:
    node: tree.Node
    in_brackets: bool = False


class Sentence:
    def __init__(self, typed: str, grammar: Grammar, book: Book, scope: Scope) -> None:
        self._typed, self._book, self._names = typed, book, types_in(scope)
        self._tokens = tokens_of(with_decimal_points(typed))
        self._keys = tuple(each.key for each in self._tokens)
        self._depths = [0, *accumulate((key == "(") - (key == ")") for key in self._keys)]
        self._all = grammar.patterns(scope, self._tokens[:_MOST_TOKENS])
        present = set(self._keys)
        self._patterns = [each for each in self._all if each.words <= present]
        self._found: dict[tuple[Span, Type | None], dict[Type, _Meaning]] = {}
        self._grammar, self._tries = grammar, 0

    def meanings(self) -> dict[Type, tree.Node]:
        """For each type that it can have, the likeliest formula. The likeliest type comes first."""
        if not 0 < len(self._tokens) <= _MOST_TOKENS or self.unknown_word:
            return {}
        try:
            return {type: each.node for type, each in self._read((0, len(self._keys)), self._names).items()}
        except _TooInvolved:
            return {}

    @cached_property
    def _vocabulary(self) -> set[str]:
        return {word for each in self._all for word in each.words}

    @cached_property
    def unknown_word(self) -> str | None:
        """The first that no pattern has, and that is no name of the file's either."""
        known = {*self._names, *self._book.everywhere, "none"}
        for token in self._tokens:
            is_files = token.typed.partition(".")[0] in known or token.typed.startswith("it.")
            if token.sort == "word" and token.key not in self._vocabulary and not is_files:
                return token.typed
        return None

    def with_fewer_quotations(self) -> str:
        """What the rules have words for can do without its marks."""

        def bare(found: re.Match[str]) -> str:
            keys = keys_of(found[1])
            return found[1].strip() if keys and self._vocabulary >= set(keys) else found[0]

        return re.sub("[“«]([^”»]*)[”»]", bare, self._typed)

    def _count_a_try(self) -> None:
        self._tries += 1
        self._grammar.tries += 1
        if self._tries > _MOST_TRIES or self._grammar.tries > _MOST_TRIES_IN_ALL:
            raise _TooInvolved

    def _read(self, span: Span, names: Names) -> dict[Type, _Meaning]:
        key = span, names.get("it")
        if key not in self._found:
            found: dict[Type, _Meaning] = {}
            for meaning in self._candidates(span, names):
                self._count_a_try()
                with suppress(tree.FormulaMistake):
                    found.setdefault(Inference(self._book, rolls=True).type_of(meaning.node, names), meaning)
            # Where a text is wanted, a thing stands for its name.
            for type, meaning in list(found.items()):
                if type.base in (*THINGS, "row"):
                    found.setdefault(
                        TEXT.listed if type.many else TEXT, _Meaning(tree.Dot(meaning.node, "name"))
                    )
            self._found[key] = found
        return self._found[key]

    def _candidates(self, span: Span, names: Names) -> Iterator[_Meaning]:
        for pattern in self._patterns:
            for gaps in self._cuts(pattern.parts, *span):
                self._count_a_try()
                if span not in gaps.values():
                    yield from self._by_pattern(pattern, gaps, names)
        if span[1] - span[0] == 1:
            with suppress(tree.FormulaMistake):
                yield from self._of_token(self._tokens[span[0]], names)

    def _of_token(self, token: Token, names: Names) -> Iterator[_Meaning]:
        if token.sort == "quoted":
            # Straight marks make a text, as in a file. The others are also put around labels.
            is_straight, keys = token.typed.startswith('"'), keys_of(token.inside)
            for pattern in () if is_straight else self._all:
                if pattern.parts == keys:
                    yield from self._by_pattern(pattern, {}, names)
            node = tree_of(token.typed if is_straight else quoted(token.inside))
            if tree.plain_text(node) is not None:
                yield _Meaning(node)
        elif token.sort:
            yield _Meaning(tree_of(as_formula("".join(token.typed.split()))))

    def _cuts(self, parts: tuple[str, ...], start: int, end: int) -> Iterator[dict[str, Span]]:
        """Each way to fit these parts to the tokens. Earlier gaps take as much as they can first."""
        if not parts or end - start < len(parts):
            if not parts and start == end:
                yield {}
        elif not parts[-1].startswith(GAP):
            if self._keys[end - 1] == parts[-1]:
                yield from self._cuts(parts[:-1], start, end - 1)
        elif not parts[0].startswith(GAP):
            if self._keys[start] == parts[0]:
                yield from self._cuts(parts[1:], start + 1, end)
        else:
            for cut in range(end - len(parts) + 1, start, -1) if parts[1:] else (end,):
                follows = cut == end or self._keys[cut] == parts[1] or parts[1].startswith(GAP)
                if follows and self._depths[cut] == self._depths[start] == min(self._depths[start : cut + 1]):
                    for rest in self._cuts(parts[1:], cut, end):
                        yield {parts[0][1:]: (start, cut), **rest}

    def _by_pattern(self, pattern: Pattern, gaps: dict[str, Span], names: Names) -> Iterator[_Meaning]:
        owner, wanted = pattern.about or ("", None)
        if not gaps:
            if not wanted or (names.get(owner) or self._book.everywhere.get(owner)) == wanted:
                yield _Meaning(pattern.formula)
            return
        # A label might hold the very character that marks a gap.
        if sorted(gaps) != list(GAPS[: len(gaps)]):
            return
        for type, first in self._read(gaps["a"], names).items():
            if (wanted and type.item != wanted) or (pattern.goes_through_a and not type.many):
                continue
            inner = {**names, "it": type.item} if pattern.goes_through_a else names
            ways = [[first]]
            for gap in GAPS[1 : len(gaps)]:
                ways = [[*way, each] for way in ways for each in self._read(gaps[gap], inner).values()]
            for way in ways:
                if _keeps_precedence(pattern.formula, way):
                    node = filled(
                        pattern.formula, {gap: each.node for gap, each in zip(GAPS, way, strict=False)}
                    )
                    yield _Meaning(node, pattern.parts[0] == "(" or pattern.parts[1] == "(")


def _keeps_precedence(formula: tree.Node, operands: list[_Meaning]) -> bool:
    """`1 - 2 + 3` is not `1 - (2 + 3)`, nor is `-1 + 2` the opposite of 3."""
    if not (isinstance(formula, tree.Binary | tree.Unary) and formula.operator in _ARITHMETIC):
        return True
    least = (binding(formula), binding(formula) + 1)
    return all(
        each.in_brackets or not isinstance(each.node, tree.Binary) or binding(each.node) >= needed
        for each, needed in zip(operands, least, strict=False)
    )
