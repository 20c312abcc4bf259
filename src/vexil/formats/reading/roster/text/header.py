"""Finds what stands above a list's units: its title, its battle size, a tournament's form, a greeting."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from . import words
from .lines import Line, Price, is_heading
from .prices import ARMY_SIZED, DEAREST_ARMY_COST, is_battle_size, is_total, subtotals

_MOST_PRICES_ABOVE_A_TITLE = 8
_FEWEST_FIELDS_OF_A_FORM = 3


def find_header(
    lines: Sequence[Line], priced: Sequence[Line], total: Decimal | None
) -> tuple[Line | None, list[Line]]:
    """The title, and the first lines, among which no unit stands."""
    header = list(lines[: max(_end_of_preamble(lines, priced), _end_of_form(lines))])
    title = _priced_title(lines, priced, header, total)
    if title:
        return title, list(lines[: max(len(header), lines.index(title) + 1)])
    first = lines[0] if lines else None
    is_plain = first and not (first.price or first.label or first.bullet or is_heading(first))
    return first if is_plain else None, header


def _end_of_form(lines: Sequence[Line]) -> int:
    """The number of lines in a tournament's entry form at the top, or 0.

    Such a form gives the total among other fields, and a row of plus signs closes it.
    """
    fields, has_total = 0, False
    for n, line in enumerate(lines):
        if line.below_a_fence and has_total and fields >= _FEWEST_FIELDS_OF_A_FORM:
            return n
        if is_heading(line) or (line.count and line.price):
            break
        fields, has_total = fields + bool(line.label), has_total or is_total(line)
    return 0


def _end_of_preamble(lines: Sequence[Line], priced: Sequence[Line]) -> int:
    """The number of lines above the battle's size or the first regiment, where no unit stands, or 0."""
    end = 0
    for n, line in enumerate(lines):
        is_regiment = is_heading(line) and words.REGIMENT.match(f"{line.key} {line.points}")
        if is_regiment and any(_is_like_a_unit(each, priced[-1]) for each in lines[end:n] if priced):
            # The general's regiment came first, under a heading in an unknown language.
            break
        if is_battle_size(line) or is_regiment or words.PREAMBLE.fullmatch(line.key):
            end = n
        elif not line.name and _costs_an_army(line):
            # The points of a title that has several lines.
            end = n
        if n and is_heading(line):
            # In an unknown language, the size is the round number between the title and the headings.
            top = [each for each in priced[:3] if each in lines[:n]]
            if top[1:] and top[-1].points >= top[0].points > 0 and not top[-1].points % ARMY_SIZED:
                end = max(end, lines.index(top[-1]) + 1)
            break
    above = set(lines[:end])
    below = [line for line in priced if line not in above]
    is_at_the_top = below and len(priced) - len(below) <= len(below) + 3
    return end if is_at_the_top else 0


def _priced_title(
    lines: Sequence[Line], priced: Sequence[Line], header: Sequence[Line], total: Decimal | None
) -> Line | None:
    """The title, if it has points.

    It is the last of the first few lines that costs as much as a whole army, or else the very first.
    """
    top = lines[0] if lines else None
    if top and top not in priced and _costs_an_army(top) and not (is_total(top) or is_battle_size(top)):
        # A title may say anything, such as what a setting or a heading says.
        priced = [top, *priced]
    groups = set(subtotals(priced[1:], any_name=False))
    priced = [line for line in priced if line not in groups]
    for n in reversed(range(1, min(_MOST_PRICES_ABOVE_A_TITLE, len(priced) // 2 + 1))):
        if _is_title_below_remarks(priced[n], lines, priced, header, total):
            return priced[n]
    is_first = priced and _is_title(priced[0], lines, priced[1:], total, priced[0] in header)
    return priced[0] if is_first else None


def _is_like_a_unit(line: Line, unit: Line) -> bool:
    return line.price is unit.price and DEAREST_ARMY_COST < line.points < ARMY_SIZED


def _costs_an_army(line: Line) -> bool:
    return line.points >= ARMY_SIZED and (line.in_brackets or line.price is Price.OUT_OF)


def _is_title_below_remarks(
    line: Line, lines: Sequence[Line], priced: Sequence[Line], header: Sequence[Line], total: Decimal | None
) -> bool:
    if not _costs_an_army(line) or line.framed or line.count:
        return False
    if line in header:
        # Below a title, a round number is the battle's size in an unknown language.
        return priced[0].points < ARMY_SIZED or bool(line.points % ARMY_SIZED)
    place = lines.index(line)
    if any(is_heading(each) or (each.count and each.in_brackets) for each in lines[1:place]):
        return False
    below = sum(each.points for each in priced[priced.index(line) + 1 :] if not each.framed)
    # A great war machine is followed by its weapons or the next unit, and a title by a faction or a heading.
    stands_apart = any(
        each.framed or not (each.price or each.bullet) for each in lines[place + 1 : place + 2]
    )
    return stands_apart and line.points in (total, below)


def _is_title(
    line: Line, lines: Sequence[Line], others: Sequence[Line], total: Decimal | None, in_preamble: bool
) -> bool:
    costs = [each.points for each in others if not each.framed and not is_heading(each)]
    if line.price is Price.OUT_OF or (in_preamble and line.points >= max(costs, default=0)):
        return True
    place = lines.index(line)
    if not others or is_heading(line) or any(map(is_heading, lines[1:place])):
        return False
    if words.OCCASION.search(line.key):
        return True
    if line.points == total or (line.framed and costs):
        return line.points == total or total is None or line.points > max(costs)
    after = lines[place + 1]
    if total == line.points + sum(costs) or (after.count and not after.price):
        return False
    is_round = not line.points % (ARMY_SIZED // 2)
    is_named_so = words.ARMY.search(line.key)
    stands_apart = line.price is not others[0].price or after is not others[0] or is_heading(after)
    stands_apart = stands_apart or line.bullet != after.bullet
    if line.points == sum(costs):
        return bool(stands_apart or is_named_so or (not line.count and (len(costs) > 2 or is_round)))
    if line.count or line.points <= max(costs, default=Decimal(0)):
        return False
    is_large = line.points >= ARMY_SIZED and line.points >= sum(costs) * Decimal("0.45")
    # A great war machine may cost a little more than the smallest army.
    is_beyond_a_unit = is_round or line.points > ARMY_SIZED * 1.5
    is_near = abs(line.points - sum(costs)) <= line.points / 10 and len(costs) > 2
    dwarfs_them = line.points >= 4 * max(costs, default=Decimal(0))
    has_gear = after.bullet and not after.price
    return bool(
        is_named_so
        or (not has_gear and is_large and (stands_apart or (is_beyond_a_unit and (is_near or dwarfs_them))))
    )
