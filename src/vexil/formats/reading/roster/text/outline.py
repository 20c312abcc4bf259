"""Works out what each line of a pasted list is: its title, a heading, a unit, or a part of the unit above."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain, product, starmap, takewhile

from . import words
from .header import find_header
from .lines import Line, Price, all_points, is_heading
from .prices import DEAREST_ARMY_COST, is_total, is_upgrade, may_be_unit, priced_units, subtotals
from .remarks import closing_total, possible_remarks


@dataclass
class Entry:
    """A unit's line, and the lines of its models and wargear."""

    line: Line
    role: str
    points: Decimal
    details: list[Line] = field(default_factory=list)


@dataclass
class Outline:
    title: Line | None
    declared: Decimal | None
    entries: list[Entry] = field(default_factory=list)
    # What the army pays for beside its units, such as a spell lore.
    extras: list[Line] = field(default_factory=list)

    @property
    def points(self) -> Decimal:
        return sum((entry.points for entry in self.entries), Decimal()) + sum(map(all_points, self.extras))


@dataclass(frozen=True)
class _Reading:
    """One answer to each question that the lines' shapes leave open."""

    # A line that costs as much as the next few together is their heading, whatever it says.
    any_subtotal: bool
    # A line with points, set in under a unit, is a unit too.
    inner_units: bool
    # An upgrade's points come on top of its unit's.
    upgrades_added: bool
    extras_added: bool


def outline(lines: Sequence[Line]) -> Outline:
    """Sorts the lines into a title, units and other costs.

    Of the ways to read them, it takes the first that adds up to the list's own total, or else the usual one.
    """
    totals = [line.points for line in lines if is_total(line)]
    priced = priced_units(lines)
    title, header = find_header(lines, priced, max(totals, default=None))
    declared = max(totals, default=title.points if title and title.price else None)
    # What the army pays for stands between the title and the units.
    top = header or list(takewhile(lambda line: line not in priced[:1], lines))
    below_title = set(top[top.index(title) + 1 :] if title in top else top)
    extras = [line for line in lines if line is not title and _is_extra(line, line in below_title)]
    others = {title, *header, *extras}
    units = [line for line in priced if line not in others]
    # Headings are framed, but so is every unit of a list that someone has dressed up.
    units = [line for line in units if not line.framed] or [line for line in units if not is_heading(line)]
    if total := closing_total(units, declared):
        units, declared = units[:-1], total.points

    def read(reading: _Reading, remarks: Sequence[Line] = ()) -> Outline:
        left_out = others.union(remarks)
        entries = _entries([line for line in lines if line not in left_out], units, reading)
        return Outline(title, declared, entries, extras if reading.extras_added else [])

    nested = read(_Reading(any_subtotal=False, inner_units=False, upgrades_added=False, extras_added=True))
    # If the lines set in under a unit cost more than it does, they must be units themselves.
    candidates = set(units)
    inner = any(_points_set_in_under(entry, candidates) > entry.points for entry in nested.entries)
    first, *choices = starmap(
        _Reading, product((False, True), (inner, not inner), (False, True), (True, False))
    )
    usual = read(first)
    if declared is None or declared == usual.points:
        return usual
    remarks = possible_remarks(lines, units, usual.points - declared)
    readings = chain((read(first, each) for each in remarks), map(read, choices))
    return next((each for each in readings if each.points == declared), usual)


def _is_extra(line: Line, in_header: bool) -> bool:
    if line.price not in (Price.WORDED, Price.BRACKETED) or not line.points > 0 or is_total(line):
        return False
    if words.ARMY_COST.fullmatch(line.key) or (line.added and words.SETTING.fullmatch(line.label)):
        return True
    is_named_so = may_be_unit(line) or (line.added and line.text.startswith("["))
    is_a_field = line.label and not words.TERRAIN.search(line.label)
    return in_header and line.points <= DEAREST_ARMY_COST and is_named_so and not is_a_field


def _is_under(line: Line, unit: Line) -> bool:
    if line.bullet == "|" or line.indent < unit.indent:
        return False
    return line.indent > unit.indent or (line.bullet not in ("", unit.bullet))


def _points_set_in_under(entry: Entry, units: set[Line]) -> Decimal:
    inner = [line for line in entry.details if line in units]
    top = [line for line in inner if (line.indent, line.bullet) == (inner[0].indent, inner[0].bullet)]
    return sum((line.points for line in top), Decimal())


def _entries(lines: Sequence[Line], units: Sequence[Line], reading: _Reading) -> list[Entry]:
    headings, priced = set(subtotals(units, any_name=reading.any_subtotal)), set(units)
    entries: list[Entry] = []
    entry, role = None, ""
    for line in lines:
        is_inner = entry is not None and _is_under(line, entry.line)
        if line in headings or (line not in priced and (is_heading(line) or line.framed)):
            entry = None
            role = role if " + " in line.name else line.text if line.price is Price.BARE else line.name
        elif line in priced and (not is_inner or (reading.inner_units and not _only_pays_for_wargear(line))):
            entry = Entry(line, role, all_points(line) if reading.upgrades_added else line.points)
            if line.points or not words.TERRAIN.search(role.casefold()):
                entries.append(entry)
        elif is_total(line) or words.SIGNATURE.fullmatch(line.key):
            entry = None
        elif entry and (is_inner or is_upgrade(line) or _continues(line, entry)):
            entry.details.append(line)
            if reading.upgrades_added and (line in priced or is_upgrade(line)):
                entry.points += line.points
    return entries


def _only_pays_for_wargear(line: Line) -> bool:
    """Whether the line costs just what its wargear does, as `1x Gunner [5 pts]: Cannon [5 pts]`.

    It is then one of a unit's models, and not a unit.
    """
    return bool(line.rest) and all_points(line) == 2 * line.points > 0


def _continues(line: Line, entry: Entry) -> bool:
    """Whether a line that has lost its indent still belongs to the unit. Another may be an unpriced unit."""
    if words.UPGRADE.fullmatch(line.label) or line.key.startswith("with "):
        return True
    return bool(line.count and (entry.details or not entry.line.count))
