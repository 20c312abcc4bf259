"""What the cells of a pasted table mean: a die, a number of men, or a band of numbers such as 21-40."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf

from vexil.cells import about_cell, letters, split_rows
from vexil.kernel import Invalid, Phrase, _, plain_letters

MOST_CHARACTERS = 100_000
MOST_LINES = 202
MOST_SIDES = 1000

_N = r"([+-]?\d{1,9})"
_LESS = r"(?:(?:or|and) (?:less|fewer|lower|under|below)|(?:et|ou) moins|[oe] meno|(?:et )?-)"
_MORE = r"(?:(?:or|and) (?:more|higher|over|above|up)|(?:et|ou) plus|[oe] piu|e oltre|(?:et )?\+)"
_DIE = re.compile(r"(?<![a-z\d])(\d*)d ?(\d+|%)")
_RANGE = re.compile(rf"(?:from|de|da)? ?{_N} ?(?:-|\.\.\.?|/|to|a) ?{_N}")
# The wordings of a band with an open end, each with how far its number is from the band's last or first
# value.
_UP_TO = {
    rf"(?:≤|<=|up to|jusqu'a|fino a) ?{_N}": 0,
    rf"{_N} ?{_LESS}": 0,
    rf"(?:<|less than|moins de|meno di) ?{_N}": -1,
}
_FROM = {rf"(?:≥|>=) ?{_N}": 0, rf"{_N} ?{_MORE}": 0, rf"(?:>|more than|plus de|piu di) ?{_N}": 1}
# What a spreadsheet makes of a band such as 1-10: "01-oct", "Jan-10", "01/10/2026".
_DATE = re.compile(r"\d{1,2}[-/][a-z]{3,5}\.?|[a-z]{3,5}\.?[-/]\d{1,2}|\d+([-/])\d\d?\1\d+")
_PLAIN = str.maketrans({"⩽": "≤", "⩾": "≥"})


@dataclass(frozen=True)
class Cell:
    # As a spreadsheet names it, counting from the corner of what was pasted.
    name: str
    text: str

    @property
    def plain(self) -> str:
        """In lower case, with no accent and one kind of dash."""
        return " ".join(plain_letters(self.text.translate(_PLAIN)).split())

    @property
    def names_die(self) -> bool:
        return bool(_DIE.search(self.plain))

    @property
    def is_band(self) -> bool:
        try:
            self.band()
        except Invalid:
            return False
        return True

    @property
    def die_runs_down(self) -> bool | None:
        """Whether the die's totals head the rows, if this corner cell says so.

        In "d10 \\ gap", the first half heads the rows and the second the columns.
        """
        rows, split, columns = self.plain.partition("\\")
        down, across = bool(_DIE.search(rows)), bool(_DIE.search(columns))
        return down if split and down != across else None

    def fault(self, cause: Phrase) -> Invalid:
        return Invalid(about_cell(self.name, self.text, cause))

    def die(self, otherwise: int | None = None) -> int:
        """The sides of the die that this corner cell names. It may say more, as in "1d10 \\ gap"."""
        found = _DIE.search(self.plain)
        if not found and otherwise:
            return otherwise
        if not found:
            raise self.fault(_("The corner cell must name the die, such as d10."))
        sides = 100 if found[2] == "%" else int(found[2][:9])
        if found[1] not in ("", "1") or not 1 <= sides <= MOST_SIDES:
            raise self.fault(_("A table takes one die, of at most {most} sides.", most=MOST_SIDES))
        return sides

    def count(self) -> int:
        if self.plain == "-":
            return 0
        digits = re.sub(r"[.,]00?$", "", self.plain.replace(" ", ""))
        if not re.fullmatch(r"[0-9]{1,9}", digits):
            raise self.fault(_("A number of men is wanted: a whole number, 0 or more."))
        return int(digits)

    def band(self) -> Band:
        # Percentile dice write 100 as 00.
        text = re.sub(r"(?<![\d,])00(?!\d)", "100", re.sub(r"(?<=\d) (?=\d{3}\b)", "", self.plain))
        if re.fullmatch(_N, text):
            return Band(int(text), int(text), self)
        if found := _RANGE.fullmatch(text):
            low, high = sorted(map(int, found.groups()))
            return Band(low, high, self)
        for pattern, step in _UP_TO.items():
            if found := re.fullmatch(pattern, text):
                return Band(-inf, int(found[1]) + step, self)
        for pattern, step in _FROM.items():
            if found := re.fullmatch(pattern, text):
                return Band(int(found[1]) + step, inf, self)
        if _DATE.fullmatch(self.plain):
            raise self.fault(_("The spreadsheet has turned this band into a date. Write it as “1 to 10”."))
        raise self.fault(_("A band of numbers is wanted, such as 7, 21-40, ≤20 or 101+."))


@dataclass(frozen=True)
class Band:
    low: float
    high: float
    cell: Cell


def in_order(bands: Sequence[Band]) -> list[Band]:
    """The bands, lowest first. A gap or an overlap between them is refused."""
    ordered = sorted(bands, key=lambda band: (band.low, band.high))
    for before, band in pairwise(ordered):
        other = {"cell": before.cell.name, "text": before.cell.text[:40]}
        if band.low <= before.high:
            raise band.cell.fault(_("It overlaps cell {cell}, “{text}”.", **other))
        if band.low > before.high + 1:
            missing = span(int(before.high) + 1, int(band.low) - 1)
            raise band.cell.fault(
                _(
                    "There is a gap after cell {cell}, “{text}”: nothing covers {missing}.",
                    missing=missing,
                    **other,
                )
            )
    return ordered


def span(low: int, high: int) -> str:
    return "…".join(map(str, sorted({low, high}))).replace("-", "−")


def cells(text: str) -> list[list[Cell]]:
    """A pasted table as a rectangle of cells, at least two by two.

    Titles and blank lines are left out, but count in the cells' names.
    """
    if len(text) > MOST_CHARACTERS:
        raise Invalid(_("A pasted table may hold at most {most} characters.", most=MOST_CHARACTERS))
    delimiter = next((mark for mark in "\t;|" if mark in text), ",")
    rows = split_rows(text, delimiter)
    # Forms trim their text, and with it an empty corner.
    first, second = rows.get(1, []), rows.get(2, [])
    if 1 < len(first) == len(second) - 1 and not _DIE.search(first[0].lower()):
        first.insert(0, "")
    # A title above the table has one cell. So have a narrow table's headings, with no corner or only that.
    for number, row in list(rows.items())[:-2]:
        narrow = sum(map(bool, rows[max(rows)])) == 2
        if sum(map(bool, row)) > 1 or (narrow and (not row[0] or _DIE.fullmatch(row[0].lower()))):
            break
        del rows[number]
    if len(rows) > MOST_LINES or any(len(row) > MOST_LINES for row in rows.values()):
        raise Invalid(_("A pasted table may have at most {most} rows and columns.", most=MOST_LINES))
    columns = sorted({place for row in rows.values() for place, each in enumerate(row) if each})
    if len(rows) < 2 or len(columns) < 2:
        raise Invalid(_("This is not a table. Copy the cells from a spreadsheet, with their headings."))
    return [
        [Cell(f"{letters(place)}{number}", row[place] if place < len(row) else "") for place in columns]
        for number, row in rows.items()
    ]


def transposed(grid: Sequence[Sequence[Cell]]) -> list[list[Cell]]:
    return [list(column) for column in zip(*grid, strict=True)]
