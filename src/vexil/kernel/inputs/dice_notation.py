"""Reads the dice that players write: `2d6`, `d66`, `3d6*10+5`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

from ..text.phrases import Phrase, _
from .model import LARGEST
from .refusal import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
_SIGNS = str.maketrans(
    {"\N{MULTIPLICATION SIGN}": "*", "x": "*", "\N{MINUS SIGN}": "-", "\N{EN DASH}": "-", "%": "100"}
)
_FACTOR = re.compile(r"([0-9]*)d([0-9]+)|[0-9]+")
# A d66 is two six-sided dice, read as tens and units. A d666 is three.
_DIGITS = {66: 2, 666: 3}


@dataclass(frozen=True)
class Term:
    """The sum of `count` dice of this `size`, times `factor`. With no dice, it is `factor` alone."""

    factor: int
    count: int = 0
    size: int = 0

    @property
    def sides(self) -> int:
        """The number of sides of each die that is really thrown."""
        return 6 if self.size in _DIGITS else self.size

    @property
    def thrown(self) -> int:
        return self.count * _DIGITS.get(self.size, 1)

    def value(self, faces: Sequence[int]) -> int:
        if not self.count:
            return self.factor
        digits = _DIGITS.get(self.size, 1)
        return self.factor * sum(face * 10 ** (digits - 1 - n % digits) for n, face in enumerate(faces))


def read_terms(notation: str) -> list[Term]:
    """The terms whose sum is the result."""
    # Other spaces stay, so that "2d6 3" is refused and not read as 2d63.
    text = re.sub(r"\s*([-+*d])\s*", r"\1", notation.casefold().translate(_SIGNS))
    parts = re.split(r"([+-])", text if text.startswith(("+", "-")) else f"+{text}")
    terms = [_term(sign, part, notation) for sign, part in zip(parts[1::2], parts[2::2], strict=True)]
    if not 1 <= sum(term.thrown for term in terms) <= MOST_DICE:
        raise _refusal(_("A roll takes from 1 to {most} dice.", most=MOST_DICE))
    if sum(abs(term.value([term.sides] * term.thrown)) for term in terms) > LARGEST:
        raise _refusal(_("The result could be more than {most}.", most=LARGEST))
    return terms


def _term(sign: str, text: str, notation: str) -> Term:
    factors = [_FACTOR.fullmatch(each) for each in text.split("*")]
    dice = [(int(each[1] or 1), int(each[2])) for each in factors if each and each[2]]
    if None in factors or len(dice) > 1 or any(count == 0 for count, _size in dice):
        raise _refusal(_("“{roll}” is not a roll. Write it like 2d6, d66 or 3d6*10+5.", roll=notation))
    if any(not 2 <= size <= MOST_SIDES for _count, size in dice):
        raise _refusal(_("A die has from 2 to {most} sides.", most=MOST_SIDES))
    factor = prod(int(each[0]) for each in factors if each and not each[2])
    return Term(-factor if sign == "-" else factor, *(dice[0] if dice else ()))


def _refusal(text: Phrase) -> Refusal:
    return Refusal("roll_dice", text, "roll")
