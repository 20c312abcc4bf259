"""Works out what each line of a pasted list is: its title, a heading, a unit, or a part of the unit above."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import accumulate, product

from . import words
from .lines import Line, Price, all_points, is_heading

# Battle sizes are multiples of it, and few units cost as much.
_ARMY_SIZED = 500
_MOST_UNDER_A_HEADING = 60
_FEWEST_WORDS_OF_PROSE = 14
_DEAREST_WARGEAR = Decimal(30)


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
    """The first reading that meets the list's own total, or else the usual one."""
    totals = [line.points for line in lines if _is_total(line)]
    priced = _believed([line for line in lines if _may_be_unit(line)])
    preamble = _preamble(lines, priced)
    title = _title(lines, priced, preamble, max(totals, default=None))
    declared = max(totals, default=title.points if title and title.price else None)
    at_the_top = set(preamble)
    extras = [line for line in lines if line is not title and _is_extra(line, line in at_the_top)]
    others = {title, *preamble, *extras}
    units = [line for line in priced if line not in others]
    # Headings are framed, but so is every unit of a list that someone has dressed up.
    units = [line for line in units if not line.framed] or [line for line in units if not is_heading(line)]

    def read(reading: _Reading) -> Outline:
        entries = _entries([line for line in lines if line not in others], units, reading)
        return Outline(title, declared, entries, extras if reading.extras_added else [])

    nested = read(_Reading(any_subtotal=False, inner_units=False, upgrades_added=False, extras_added=True))
    # No unit holds more than it costs.
    candidates = set(units)
    inner = any(_held(entry, candidates) > entry.points for entry in nested.entries)
    choices = product((False, True), (inner, not inner), (False, True), (True, False))
    usual = read(_Reading(*next(choices)))
    if declared in (None, usual.points):
        return usual
    return next((each for each in (read(_Reading(*c)) for c in choices) if each.points == declared), usual)


def _is_total(line: Line) -> bool:
    says_so = not line.name or words.TOTAL.fullmatch(line.key) or words.COST.fullmatch(line.key)
    return bool(line.price and says_so and not line.added)


def _is_battle_size(line: Line) -> bool:
    is_named = words.BATTLE_SIZE.fullmatch(line.key) or "limit" in line.text.casefold().split(")")[0][-6:]
    return bool(line.price and is_named and line.points and not line.points % _ARMY_SIZED)


def _is_upgrade(line: Line) -> bool:
    return bool(line.price and (line.added or words.UPGRADE.fullmatch(line.label)))


def _may_be_unit(line: Line) -> bool:
    if not line.price or _is_total(line) or _is_battle_size(line) or _is_upgrade(line):
        return False
    is_setting = any(
        each.fullmatch(line.label) for each in (words.SETTING, words.FACTION, words.ARMY_NAME)
    ) and not (words.SECTION.fullmatch(line.label) and line.key != line.label)
    # The tournament form's opening block repeats some units and their enhancements.
    is_summary = line.bullet == "&" or (line.bullet == "+" and line.label and line.key != line.label)
    is_prose = line.name.count(" ") >= _FEWEST_WORDS_OF_PROSE and line.rest and line.price is Price.WORDED
    is_remark = is_prose or words.SIGNATURE.fullmatch(line.key) or words.PREAMBLE.fullmatch(line.key)
    return not (is_setting or is_summary or is_remark or (line.price is Price.BARE and is_heading(line)))


def _believed(priced: Sequence[Line]) -> list[Line]:
    """A number with no word beside it may be a date, a version or the price of a sword."""
    worded = [line.points for line in priced if line.price is Price.WORDED]
    bare = [line.points for line in priced if line.price is Price.BARE]
    least = min([*worded, _DEAREST_WARGEAR]) if len(worded) > max(len(priced) / 2, 2) else 0
    # "Squad 1" and "Squad 2" are names.
    takes_bare = len(bare) > max(len(priced) / 2, 1) and sum(bare) > 10 * len(bare)
    # Among an app's units, "Army wounds: 96" is a remark.
    takes_colons = sum(line.price in (Price.WORDED, Price.BRACKETED) for line in priced) < max(
        len(priced) * 0.7, 5
    )

    def is_believed(line: Line) -> bool:
        if line.price is Price.BARE:
            return takes_bare
        return line.points >= least and (
            takes_colons or not (line.price is Price.SEPARATED and line.label == line.key)
        )

    return list(filter(is_believed, priced))


def _preamble(lines: Sequence[Line], priced: Sequence[Line]) -> list[Line]:
    """The lines down to the battle's size or the first regiment, above which no unit stands."""
    end = 0
    for n, line in enumerate(lines):
        is_regiment = is_heading(line) and words.REGIMENT.match(f"{line.key} {line.points}")
        if _is_battle_size(line) or is_regiment or words.PREAMBLE.fullmatch(line.key):
            end = n
        if n and is_heading(line):
            # In an unknown language, the size is the round number between the title and the headings.
            top = [each for each in priced[:3] if each in lines[:n]]
            if top[1:] and top[-1].points >= top[0].points > 0 and not top[-1].points % _ARMY_SIZED:
                end = max(end, lines.index(top[-1]) + 1)
            break
    above = set(lines[:end])
    below = [line for line in priced if line not in above]
    is_at_the_top = below and len(priced) - len(below) <= len(below) + 3
    return list(lines[:end]) if is_at_the_top else []


def _title(
    lines: Sequence[Line], priced: Sequence[Line], preamble: Sequence[Line], total: Decimal | None
) -> Line | None:
    if priced and _is_title(priced[0], lines, priced[1:], total, priced[0] in preamble):
        return priced[0]
    first = lines[0] if lines else None
    return first if first and not (first.price or first.label or first.bullet or is_heading(first)) else None


def _is_title(
    line: Line, lines: Sequence[Line], others: Sequence[Line], total: Decimal | None, in_preamble: bool
) -> bool:
    costs = [each.points for each in others if not each.framed and not is_heading(each)]
    if line.price is Price.OUT_OF or (in_preamble and line.points >= max(costs, default=0)):
        return True
    place = lines.index(line)
    if not others or is_heading(line) or any(map(is_heading, lines[1:place])):
        return False
    if line.points == total or (line.framed and costs):
        return line.points == total or total is None or line.points > max(costs)
    after = lines[place + 1]
    if total == line.points + sum(costs) or (after.count and not after.price):
        return False
    is_round = not line.points % (_ARMY_SIZED // 2)
    is_named_so = words.ARMY.search(line.key)
    stands_apart = line.price is not others[0].price or after is not others[0] or is_heading(after)
    stands_apart = stands_apart or line.bullet != after.bullet
    if line.points == sum(costs):
        return bool(stands_apart or is_named_so or (not line.count and (len(costs) > 2 or is_round)))
    if line.count or line.points <= max(costs, default=Decimal(0)):
        return False
    is_large = line.points >= _ARMY_SIZED and line.points >= sum(costs) * Decimal("0.45")
    # A great war machine may cost a little more than the smallest army.
    is_beyond_a_unit = is_round or line.points > _ARMY_SIZED * 1.5
    is_near = abs(line.points - sum(costs)) <= line.points / 10 and len(costs) > 2
    dwarfs_them = line.points >= 4 * max(costs, default=Decimal(0))
    has_gear = after.bullet and not after.price
    return bool(
        is_named_so
        or (not has_gear and is_large and (stands_apart or (is_beyond_a_unit and (is_near or dwarfs_them))))
    )


def _is_extra(line: Line, in_preamble: bool) -> bool:
    if line.price not in (Price.WORDED, Price.BRACKETED) or not line.points > 0 or _is_total(line):
        return False
    if words.ARMY_COST.fullmatch(line.key) or (line.added and words.SETTING.fullmatch(line.label)):
        return True
    return in_preamble and line.points < _ARMY_SIZED and _may_be_unit(line)


def _subtotals(units: Sequence[Line], *, any_name: bool) -> Iterator[Line]:
    n = 0
    while n < len(units):
        line, following = units[n], units[n + 1 : n + _MOST_UNDER_A_HEADING]
        sums = list(accumulate(each.points for each in following))
        size = sums.index(line.points) + 1 if line.points in sums and not line.count else 0
        is_named_so = words.KIND.fullmatch(line.key) or " + " in line.name
        if is_heading(line) and (not line.points or (following and following[0].points <= line.points)):
            yield line
        elif size and (any_name or (is_named_so and size > 1)):
            yield line
            n += size
        n += 1


def _is_under(line: Line, unit: Line) -> bool:
    if line.bullet == "|" or line.indent < unit.indent:
        return False
    return line.indent > unit.indent or (line.bullet not in ("", unit.bullet))


def _held(entry: Entry, units: set[Line]) -> Decimal:
    inner = [line for line in entry.details if line in units]
    top = [line for line in inner if (line.indent, line.bullet) == (inner[0].indent, inner[0].bullet)]
    return sum((line.points for line in top), Decimal())


def _entries(lines: Sequence[Line], units: Sequence[Line], reading: _Reading) -> list[Entry]:
    subtotals, priced = set(_subtotals(units, any_name=reading.any_subtotal)), set(units)
    entries: list[Entry] = []
    entry, role = None, ""
    for line in lines:
        is_inner = entry is not None and _is_under(line, entry.line)
        if line in subtotals or (line not in priced and (is_heading(line) or line.framed)):
            entry = None
            role = role if " + " in line.name else line.text if line.price is Price.BARE else line.name
        elif line in priced and (reading.inner_units or not is_inner):
            entry = Entry(line, role, line.points)
            if line.points or not words.TERRAIN.search(role.casefold()):
                entries.append(entry)
        elif _is_total(line) or words.SIGNATURE.fullmatch(line.key):
            entry = None
        elif entry and (is_inner or _is_upgrade(line) or _continues(line, entry)):
            entry.details.append(line)
            if reading.upgrades_added and (line in priced or _is_upgrade(line)):
                entry.points += line.points
    return entries


def _continues(line: Line, entry: Entry) -> bool:
    """Whether a line that has lost its indent still belongs to the unit. Another may be an unpriced unit."""
    if words.UPGRADE.fullmatch(line.label) or line.key.startswith("with "):
        return True
    return bool(line.count and (entry.details or not entry.line.count))
