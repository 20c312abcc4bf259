"""K3: reads a formula into its tree."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

from vexil.kernel import _

from .limits import DEEPEST_FORMULA, LARGEST_NUMBER, LONGEST_FORMULA, MOST_DICE, MOST_SIDES
from .tree import (
    Binary,
    Call,
    Constant,
    Dice,
    Dot,
    FormulaMistake,
    ListOf,
    Name,
    Node,
    Text,
    Unary,
    Where,
    levels,
    walk,
)

if TYPE_CHECKING:
    from lark import Lark

# A formula as a file has it: its source, a list of formulas, or `{"text": ...}`.
Written = str | list[Any] | dict[str, str]

_GRAMMAR = r"""
?formula: either | formula WHERE either -> where
?either: both | either OR both -> binary
?both: negation | both AND negation -> binary
?negation: comparison | NOT negation -> unary
?comparison: total | total (COMPARES | IN) total -> binary
?total: product | total (PLUS | MINUS) product -> binary
?product: signed | product TIMES signed -> binary
?signed: dotted | (PLUS | MINUS) signed -> unary
?dotted: atom | dotted "." NAME -> dot
?atom: NUMBER -> number
    | DICE -> dice
    | TEXT -> text
    | NAME -> name
    | NAME "(" _several? CLOSE -> call
    | OPEN_LIST _several? CLOSE_LIST -> list_of
    | "(" formula CLOSE -> brackets
_several: formula ("," formula)*

WHERE.2: /where\b/i
OR.2: /or\b/i
AND.2: /and\b/i
NOT.2: /not\b/i
IN.2: /in\b/i
DICE.2: /[0-9]*[dD][0-9]+\b/
NUMBER: /[0-9]+(\.[0-9]+)?/
NAME: /[^\W\d]\w*/
TEXT: /"([^"]|"")*"/
COMPARES: /<=|>=|!=|<>|[=<>]/
TIMES: /[*\/]/
PLUS: "+"
MINUS: /[-−]/
OPEN_LIST: "["
CLOSE_LIST: "]"
CLOSE: ")"
%ignore /\s+/
"""
_CONSTANTS = {"yes": True, "true": True, "no": False, "false": False, "none": None}
_SAME_AS = {"<>": "!=", "−": "-"}
_RESERVED = {*_CONSTANTS, "where", "not"}
# A doubled brace, a formula between braces, or a brace that opens one and is never closed.
_BRACES = re.compile(r'\{\{|\}\}|\{((?:"[^"]*+"|[^"}])*+)\}|\{')
_MOST_DIGITS = 24
_ROLL = re.compile(r"[\ddD.+\-−*/() ]{1,60}")


def is_name(word: str) -> bool:
    """Whether a formula could use this word as a name."""
    return bool(re.fullmatch(r"(?![dD][0-9]+$)[^\W\d]\w*", word)) and word.lower() not in _RESERVED


def source_of(written: Written) -> str:
    if isinstance(written, str):
        return written
    if isinstance(written, list):
        return f"[{', '.join(map(source_of, written))}]"
    return text_source(written["text"])


def text_source(text: str) -> str:
    """The formula for a text whose `{formulas}` are to be filled in."""
    return '"' + text.replace('"', '""') + '"'


def quoted(words: str) -> str:
    """The formula for exactly these words."""
    return text_source(words.replace("{", "{{").replace("}", "}}"))


def tree_of(written: Written) -> Node:
    """The formula's tree. Raises `FormulaMistake` if it is not well formed."""
    return _checked_tree(source_of(written))


def written_roll(text: str) -> str | None:
    """The formula for a number, or for dice as a rule book writes them: “D6x10”, “2d3 + 1”. Else None."""
    source = re.sub(r"[xX×]", "*", text)
    if not _ROLL.fullmatch(source):
        return None
    try:
        nodes = list(walk(_checked_tree(source)))
    except FormulaMistake:
        return None
    return source if all(isinstance(each, Constant | Dice | Unary | Binary) for each in nodes) else None


def names_in(written: Written) -> frozenset[str]:
    """The names that a formula uses, apart from those after a dot."""
    return _names(source_of(written))


@lru_cache(maxsize=4096)
def _names(source: str) -> frozenset[str]:
    return frozenset(node.name for node in walk(_checked_tree(source)) if isinstance(node, Name))


@lru_cache(maxsize=4096)
def _checked_tree(source: str) -> Node:
    if len(source) > LONGEST_FORMULA:
        text = _("A formula or a text may hold at most {most} characters.", most=LONGEST_FORMULA)
        raise FormulaMistake(text, 0, len(source))
    tree = _parse(source, 0)
    if sum(1 for _level in levels(tree)) > DEEPEST_FORMULA:
        raise tree.mistake(_("This is nested more than {most} deep.", most=DEEPEST_FORMULA))
    return tree


def _parse(source: str, offset: int) -> Node:
    from lark import UnexpectedCharacters, UnexpectedToken

    # The padding makes the positions in a text's formula count from the start of the whole source.
    padded = " " * offset + source
    try:
        tree: Any = _parser().parse(padded)
    except UnexpectedCharacters as error:
        raise _unexpected(error.char, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise _unexpected(str(error.token), error.token.start_pos or 0) from None
        text = _("The formula stops too soon: a value or a closing bracket is missing.")
        raise FormulaMistake(text, offset, len(padded)) from None
    assert isinstance(tree, Node)
    return tree


def _unexpected(found: str, start: int) -> FormulaMistake:
    if found in "\"“”«»'":
        text = _("A text goes between two straight double quotes.")
    else:
        text = _("“{found}” cannot stand here.", found=found[:60])
    return FormulaMistake(text, start, start + len(found))


@cache
def _parser() -> Lark:
    # Lark is slow to import, and the other rule sets' commands should not wait for it.
    from lark import Lark

    return Lark(_GRAMMAR, start="formula", parser="lalr", transformer=_Builder())


def _span(first: Any, last: Any = None) -> dict[str, int]:
    """The `start` and `end` of a node that runs from one token or node to another."""
    last = first if last is None else last
    return {
        "start": first.start if isinstance(first, Node) else first.start_pos,
        "end": last.end if isinstance(last, Node) else last.end_pos,
    }


def _operator(token: str) -> str:
    return _SAME_AS.get(token, token.lower())


class _Builder:
    """Builds the tree.

    Lark calls each method by its name in the grammar, with the rule's tokens and nodes.
    """

    def where(self, parts: list[Any]) -> Node:
        return Where(parts[0], parts[2], **_span(parts[0], parts[2]))

    def binary(self, parts: list[Any]) -> Node:
        left, operator, right = parts
        return Binary(_operator(operator), left, right, **_span(left, right))

    def unary(self, parts: list[Any]) -> Node:
        return Unary(_operator(parts[0]), parts[1], **_span(*parts))

    def dot(self, parts: list[Any]) -> Node:
        return Dot(parts[0], str(parts[1]), **_span(*parts))

    def number(self, parts: list[Any]) -> Node:
        (token,) = parts
        if len(token) > _MOST_DIGITS or (value := Fraction(str(token))) > LARGEST_NUMBER:
            text = _("A number may be at most {most}, with a few decimals.", most=LARGEST_NUMBER)
            raise FormulaMistake(text, **_span(token))
        return Constant(int(value) if value.denominator == 1 else value, **_span(token))

    def dice(self, parts: list[Any]) -> Node:
        (token,) = parts
        count, sides = (int(digits[:_MOST_DIGITS] or 1) for digits in token.lower().split("d"))
        if not (1 <= count <= MOST_DICE and 1 <= sides <= MOST_SIDES):
            text = _(
                "A roll takes 1 to {dice} dice, of 1 to {sides} sides.", dice=MOST_DICE, sides=MOST_SIDES
            )
            raise FormulaMistake(text, **_span(token))
        return Dice(count, sides, **_span(token))

    def text(self, parts: list[Any]) -> Node:
        (token,) = parts
        return Text(tuple(_text_parts(token[1:-1].replace('""', '"'), token.start_pos + 1)), **_span(token))

    def name(self, parts: list[Any]) -> Node:
        (token,) = parts
        if token.lower() in _CONSTANTS:
            return Constant(_CONSTANTS[token.lower()], **_span(token))
        return Name(str(token), **_span(token))

    def call(self, parts: list[Any]) -> Node:
        return Call(parts[0].lower(), tuple(parts[1:-1]), **_span(parts[0], parts[-1]))

    def list_of(self, parts: list[Any]) -> Node:
        return ListOf(tuple(parts[1:-1]), **_span(parts[0], parts[-1]))

    def brackets(self, parts: list[Any]) -> Any:
        return parts[0]


def _text_parts(text: str, offset: int) -> Iterator[str | Node]:
    words, position = "", 0
    for found in _BRACES.finditer(text):
        words += text[position : found.start()]
        position = found.end()
        if found[0] == "{":
            complaint = _("This brace is never closed. For a plain brace, write two.")
            raise FormulaMistake(complaint, offset + found.start(), offset + position)
        if found[1] is None:
            words += found[0][0]
            continue
        if words:
            yield words
        words = ""
        yield _parse(found[1], offset + found.start(1))
    if words := words + text[position:]:
        yield words
