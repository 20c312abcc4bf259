"""Rewrites what a spreadsheet or a rule book would say, in any of the three languages, as a formula."""

from __future__ import annotations

import re
from decimal import Decimal

_CALLED = {
    "if": "si se",
    "sum": "somme somma",
    "count": "counta nb nbval nombre conta conta.numeri conta.valori",
    "floor": "int rounddown ent arrondi.inf plancher arrotonda.per.dif",
    "ceiling": "roundup arrondi.sup plafond arrotonda.per.ecc",
    "round": "arrondi arrotonda",
    "and": "et e",
    "or": "ou o",
    "not": "non",
}
_FUNCTIONS = {word: name for name, words in _CALLED.items() for word in (name, *words.split())}
_JOINERS = {word: name for word, name in _FUNCTIONS.items() if name in ("and", "or")}
_TEXT = re.compile(r'"[^"]*"')
# Texts, and brackets once they are read, are set aside and leave this mark with their number.
_MARK = "\ue000{}\ue001"
_MARKED = re.compile(r"\ue000(\d+)\ue001")
_INNERMOST = re.compile(r"((?<![\w.])[^\W\d][\w.]*)?\(([^()]*)\)")
_OPERAND = r"(?:[\w.]+|\ue000\d+\ue001)"


def as_formula(typed: str) -> str:
    """Rewrites spreadsheet habits, as in `SI(x > 1,5; 50%; 0)`, and leaves the rest alone."""
    aside: list[str] = []

    def set_aside(source: str) -> str:
        aside.append(_MARKED.sub(lambda mark: aside[int(mark[1])], source))
        return _MARK.format(len(aside) - 1)

    source = _TEXT.sub(lambda text: set_aside(text[0]), re.sub("[\ue000\ue001]", "", typed))
    source = with_decimal_points(source).replace(";", ",")
    count = 1
    while count:
        source, count = _INNERMOST.subn(lambda call: set_aside(_call(call[1] or "", call[2])), source)
    set_aside(_operators(source))
    return aside[-1]


def with_decimal_points(source: str) -> str:
    """Decimal commas become points, unless commas may be what parts a function's arguments."""
    if ";" not in source and re.search(r"\w\(|\[", source):
        return source
    return re.sub(r'("[^"]*")|(?<=\d),(?=\d{1,2}(?!\d))', lambda found: found[1] or ".", source)


def _operators(source: str) -> str:
    source = re.sub(
        r"(?<![\w.])(\d{1,9}(?:\.\d{1,9})?) ?%", lambda each: f"{Decimal(each[1]) / 100:f}", source
    )
    source = re.sub(r"(?<=[\w\ue001]) +[xX] +(?=[\w\ue000])", " * ", source)
    source = re.sub(r"(?<= )\w+(?= )", lambda word: _JOINERS.get(word[0].lower(), word[0]), source)
    pool = rf"(?<![\w.])(?!(?:and|or|not|in|where) )({_OPERAND}) +[dD](\d+)\b"
    return re.sub(pool, r"sum(dice(\1, \2))", source)


def _call(name: str, inside: str) -> str:
    """Rewrites one call of a function. With no name, these are plain brackets."""
    function = _FUNCTIONS.get(name.lower(), name)
    arguments = [_operators(each).strip() for each in inside.split(",")]
    if function in ("round", "floor", "ceiling") and arguments[1:] == ["0"]:
        arguments.pop()
    match function, arguments:
        case "round", [number]:
            return f"floor({number} + 0.5)"
        case "and" | "or", [_, _, *_]:
            return f"({f' {function} '.join(arguments)})"
        case "sum", [_, _, *_]:
            return f"({' + '.join(arguments)})"
    return f"{function}({', '.join(arguments)})"
