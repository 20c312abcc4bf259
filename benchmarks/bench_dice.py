"""Are the dice fair? Chi-square tests of a million rolls for each size of die, drawn as games draw them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from vexil.kernel.recording.dice import CheckableDice, chain

ROLLS = 1_000_000
SIDES = (2, 3, 6, 10, 20, 100)
# More than one HMAC block holds, so that the step from block to block is tested too.
DICE_AN_ORDER = 10


def faces(secret: bytes, sides: int, dice_an_order: int) -> Iterator[int]:
    """Link after link, chain after chain."""
    for number in count(1):
        for link in chain(secret, number)[1:]:
            dice = CheckableDice(link)
            yield from (dice.face(sides) for _die in range(dice_an_order))


def chi_square(seen: Counter[object], cells: int) -> float:
    expected = seen.total() / cells
    return sum((n - expected) ** 2 for n in seen.values()) / expected + (cells - len(seen)) * expected


def p_value(statistic: float, freedom: int) -> float:
    """The chi-square distribution's upper tail, by its recurrence from one or two degrees of freedom."""
    half = statistic / 2
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else math.exp(-half)
    for degrees in range(2 - freedom % 2, freedom, 2):
        tail += math.exp(degrees / 2 * math.log(half) - half - math.lgamma(degrees / 2 + 1))
    return tail


def row(name: str, seen: Counter[object], cells: int) -> None:
    statistic = chi_square(seen, cells)
    print(
        f"| {name} | {seen.total():,} | {statistic:.2f} | {cells - 1} | {p_value(statistic, cells - 1):.2g} |"
    )


def main() -> None:
    print("| test | samples | chi-square | degrees of freedom | p |\n|---|---|---|---|---|")
    for sides in SIDES:
        row(f"d{sides}", Counter(islice(faces(b"bench-d%d" % sides, sides, DICE_AN_ORDER), ROLLS)), sides)
    for name, dice_an_order in (("within an order", DICE_AN_ORDER), ("from successive orders", 1)):
        stream = islice(faces(name.encode(), 6, dice_an_order), ROLLS)
        row(f"pairs of d6 {name}", Counter(zip(stream, stream, strict=True)), 36)
    # A real bias grows with the sample, and a low p that came by chance does not come back.
    longer = list(islice(faces(b"longer", 6, DICE_AN_ORDER), 10 * ROLLS))
    row("d6, a longer run", Counter(longer), 6)
    row("pairs of d6, that run", Counter(zip(longer[::2], longer[1::2], strict=True)), 36)
    # What rejection sampling prevents, and proof that the test can fail.
    biased = (byte % 6 for byte in faces(b"control", 256, DICE_AN_ORDER))
    row("control: a byte modulo 6", Counter(islice(biased, ROLLS)), 6)


if __name__ == "__main__":
    main()
