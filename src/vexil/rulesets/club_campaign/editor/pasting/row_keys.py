"""The numbers that start a table's row, as rule books write them in English, French and Italian."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

from .text import GROUPED, plain_number

_THROUGH = r"(?: ?[-–—−‑] ?|\.\.| (?:to|à|a|au|al) )"
_OR_MORE = r"\+|\s\+(?!\d)| (?:or|and|ou|et|o|e) (?:more|higher|above|over|up|plus|\+|pi[uù]|oltre|superiore)"
_OR_LESS = r" (?:or|and|ou|et|o|e) (?:less|lower|below|under|fewer|moins|meno|inferiore)"
_SHAPES = {
    "range": rf"(?:(?:from|de|da) )?(N){_THROUGH}(N)",
    "open range": rf"(N){_THROUGH}N\+",
    "list": r"(N)(?:(?:, ?|/| (?:or|ou|o) )N){1,5}",
    "or more": rf"(N)(?:{_OR_MORE})|(?:≥|>=) ?(N)",
    "over": r"(?:> ?|over |more than |plus de |più di |oltre )(N)",
    "or less": rf"(N){_OR_LESS}|(?:≤ ?|<= ?|up to |jusqu['’]à |fino a )(N)",
    "under": r"(?:< ?|under |less than |moins de |meno di )(N)",
    "number": "(N)",
}
_PLAIN = r"[-−]?[0-9]{1,9}"
# "1 100 credits" may be row 1 or row 1,100, so both are tried.
_PATTERNS = [
    (shape, re.compile(rf"(?:{pattern.replace('N', f'(?:{number})')})(?![\w%+])", re.IGNORECASE))
    for number in (_PLAIN, f"{GROUPED}|{_PLAIN}")
    for shape, pattern in _SHAPES.items()
]
_DIE = re.compile(r"\b([1-9]?) ?[dD](100|66|20|12|10|[23468])\b(?: ?([-+]) ?(\d)\b)?")
_USUAL_DICE = {1: (6, 8, 10, 12, 20, 100), 2: (6, 8, 10, 12), 3: (6,), 4: (6,)}


@dataclass(frozen=True)
class Span:
    """The first and last numbers of a row. An open end is infinite."""

    first: float
    last: float

    def leads_to(self, following: Span) -> bool:
        """Whether no number lies between them, on any die or on a d66."""
        step = following.first - self.last
        return step == 1 or (step == 5 and _on_d66(self.last) and self.last % 10 == 6)

    def key(self, lowest: int) -> str:
        """As the rules write it. `lowest` stands for an open start, since lower numbers read the same row."""
        first = min(lowest, self.last) if self.first == -inf else self.first
        if self.last == inf:
            return f"{first:.0f}+"
        return f"{first:.0f}" if first == self.last else f"{first:.0f}-{self.last:.0f}"


def spans_at(text: str, start: int = 0) -> Iterator[tuple[Span, int]]:
    """Each way to read a row's numbers from here, with where they end."""
    for shape, pattern in _PATTERNS:
        if (found := pattern.match(text, start)) and (span := _span(shape, found)):
            yield span, found.end()


def span_of(cell: str) -> Span | None:
    """The span of a cell that holds nothing else."""
    cell = cell.rstrip(".:) ")
    return next((span for span, end in spans_at(cell) if end == len(cell)), None)


def _span(shape: str, found: re.Match[str]) -> Span | None:
    # Percentile dice write 100 as 00.
    numbers = [100 if typed == "00" else int(plain_number(typed)) for typed in found.groups() if typed]
    first = numbers[0]
    if shape == "list":
        listed = [int(each) for each in re.findall(r"\d+", found[0])]
        return Span(first, listed[-1]) if listed == list(range(first, first + len(listed))) else None
    if shape == "range":
        return Span(first, numbers[1]) if first < numbers[1] else None
    return {
        "open range": Span(first, inf),
        "or more": Span(first, inf),
        "over": Span(first + 1, inf),
        "or less": Span(-inf, first),
        "under": Span(-inf, first - 1),
        "number": Span(first, first),
    }[shape]


def _on_d66(number: float) -> bool:
    return 11 <= number <= 66 and 1 <= number % 10 <= 6


def die_of(spans: Sequence[Span], heading: str) -> str | None:
    """The die that the heading names, unless the rows are plainly those of another."""
    guess, named = _die_for(spans), _DIE.search(heading)
    if not named or (guess and max(span.last for span in spans) == _highest_of(guess)):
        return guess
    bonus = f" {named[3]} {named[4]}" if named[3] else ""
    return f"{named[1].replace('1', '')}d{named[2]}{bonus}"


def _highest_of(die: str) -> int:
    count, _d, sides = die.partition("d")
    return int(count or 1) * int(sides)


def _die_for(spans: Sequence[Span]) -> str | None:
    """The usual die that these rows are written for. None if they look like those of a count or a score."""
    numbers = sorted(number for span in spans for number in (span.first, span.last) if abs(number) != inf)
    if not numbers:
        return None
    low, high = int(numbers[0]), int(numbers[-1])
    if high > 12 and all(map(_on_d66, numbers)):
        return "d66"
    if any(span.first == -inf for span in spans):
        low = 2 if low >= 2 and 8 < high <= 13 else min(low, 1)
    if low == 1 and high in (3, 4) and all(span.last != inf for span in spans):
        return f"d{high}"
    # A last row such as 7+ is for a bonus to the roll.
    high -= any(span.first == high and span.last == inf for span in spans)
    sides = next((sides for sides in _USUAL_DICE.get(low, ()) if low * sides >= high), None)
    if sides is None or (sides == 100 and high < 80):
        return None
    return f"{low if low > 1 else ''}d{sides}"


def lowest_of(die: str | None) -> int:
    """The least that a plain die gives, or else 0."""
    if not (plain := re.fullmatch(r"([1-9]?)d([0-9]+)", die or "")):
        return 0
    return 11 if plain[2] == "66" else int(plain[1] or 1)
