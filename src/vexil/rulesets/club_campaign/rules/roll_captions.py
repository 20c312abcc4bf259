"""What the story calls a roll whose step has no note. It is stored, so it holds no word of any language."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..setup.book import Book
from ..wording import label_of

_DICE = re.compile(r"(?<![\w.])\d*[dD]\d+\b")
# A value or an answer, alone or as all that a function counts, adds up or rolls.
_NAMED = re.compile(r"(?:count|sum|roll|pick)\((?:\w+\.)+(\w+)\)|(?:[^\W\d]\w*\.)+(\w+)")
_SIGNS = {"*": "×", ">=": "≥", "<=": "≤", "!=": "≠"}


def caption(book: Book, formula: str) -> str:
    """A formula's caption, such as “2d6 + Fallen ≥ 13”.

    If the club's labels cannot say it all, it is only the dice, or else empty.
    """
    labels = {one or other: _label(book, one or other) for one, other in _NAMED.findall(formula)}
    rest = _DICE.sub("", _NAMED.sub("", formula))
    if not all(labels.values()) or re.search(r"[^\W\d]|[\[\"]", rest):
        return " ".join(_DICE.findall(formula))
    signed = re.sub(r"\*|[<>!]=", lambda sign: _SIGNS[sign[0]], formula)
    return _NAMED.sub(lambda named: labels[named[1] or named[2]], signed)


def _label(book: Book, name: str) -> str:
    """The label of a value or an answer.

    Empty for a built-in one, or a name with several different labels.
    """
    holders: list[Mapping[str, object]] = [*book.values.values(), book.rules.battles.asks]
    found = {label_of(name, rules[name]) for rules in holders if name in rules}
    return found.pop() if len(found) == 1 else ""
