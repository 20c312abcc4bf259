"""K3: what formulas work with, and how those values compare and read.

A value is an exact number, a flag, a text that is not empty, a thing, a list of one of those, or None for
nothing. A thing has a hashable `key` and a `name`.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from fractions import Fraction
from math import floor
from typing import Any

from vexil.kernel import name_key

from .limits import LARGEST_RESULT, MOST_DECIMALS
from .tree import Exact

Value = Any
# The names that a formula can use where it stands, with their values.
Scope = dict[str, Value]

_FINEST = 10**15


def key_of(value: Value) -> Hashable:
    """The key by which two values of one type are equal. None has the key of 0, no and an empty list."""
    if not value:
        return 0
    if isinstance(value, str):
        return name_key(value)
    if isinstance(value, list):
        return tuple(map(key_of, value))
    key: Hashable = value if isinstance(value, int | Fraction) else value.key
    return key


def order_of(value: Value) -> tuple[Exact, str]:
    """The sort key of a number, a flag or a text. None sorts as 0, no or the first text."""
    return (0, name_key(value)) if isinstance(value, str) else (value or 0, "")


def items_of(value: Value) -> list[Value]:
    """A list as it is, one value as a list of one, and nothing as an empty list."""
    return value if isinstance(value, list) else [] if value is None else [value]


def distinct(items: Iterable[Value]) -> list[Value]:
    firsts: dict[Hashable, Value] = {}
    for item in items:
        firsts.setdefault(key_of(item), item)
    return list(firsts.values())


def bounded(number: Exact) -> Exact:
    """The number, limited in size and in decimals, and as an `int` if it is whole."""
    if not -LARGEST_RESULT <= number <= LARGEST_RESULT:
        return LARGEST_RESULT if number > 0 else -LARGEST_RESULT
    if number.denominator > LARGEST_RESULT:
        number = Fraction(floor(number * _FINEST), _FINEST)
    return number.numerator if number.denominator == 1 else number


def rounded_down(number: Exact, decimals: int) -> Exact:
    if isinstance(number, int):
        return number
    return bounded(Fraction(floor(number * 10**decimals), 10**decimals))


def number_text(number: Exact) -> str:
    """The number as a formula would write it, rounded down to the most decimals that a value can have."""
    scaled = floor(number * 10**MOST_DECIMALS)
    whole, decimals = divmod(abs(scaled), 10**MOST_DECIMALS)
    return f"{'-' * (scaled < 0)}{whole}.{decimals:0{MOST_DECIMALS}}".rstrip("0").rstrip(".")


def as_text(value: Value) -> str:
    """A value as it is filled into a text."""
    match value:
        case None:
            return ""
        case str():
            return value
        case bool():
            return "yes" if value else "no"
        case int() | Fraction():
            return number_text(value)
        case list():
            return ", ".join(map(as_text, value))
    return str(value.name)
