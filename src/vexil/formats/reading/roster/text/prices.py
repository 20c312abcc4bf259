"""Tells what a line's points are the price of: the army, a heading's units, an upgrade, or a unit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import accumulate

from . import words
from .lines import Line, Price, is_heading

# Battle sizes are multiples of it, and few units cost as much.
ARMY_SIZED = 500
# The most that an army-wide choice costs, such as a set of spells.
DEAREST_ARMY_COST = 60
_MOST_UNDER_A_HEADING = 60
_FEWEST_WORDS_OF_PROSE = 14
DEAREST_WARGEAR = Decimal(30)


def is_total(line: Line) -> bool:
    says_so = not line.name or words.TOTAL.fullmatch(line.key) or words.COST.fullmatch(line.key)
    # `Army points: 2000 (1995)`
    follows_a_limit = words.TOTAL.fullmatch(line.label) and line.key[len(line.label) :].strip().isdigit()
    return bool(line.price and (says_so or follows_a_limit) and not line.added)


def is_battle_size(line: Line) -> bool:
    is_named = words.BATTLE_SIZE.fullmatch(line.key) or "limit" in line.text.casefold().split(")")[0][-6:]
    return bool(line.price and is_named and line.points and not line.points % ARMY_SIZED)


def is_upgrade(line: Line) -> bool:
    return bool(line.price and (line.added or words.UPGRADE.fullmatch(line.label)))


def may_be_unit(line: Line) -> bool:
    if not line.price or is_total(line) or is_battle_size(line) or is_upgrade(line):
        return False
    is_setting = any(
        each.fullmatch(line.label) for each in (words.SETTING, words.FACTION, words.ARMY_NAME)
    ) and not (words.SECTION.fullmatch(line.label) and line.key != line.label)
    # The tournament form's opening block repeats some units and their enhancements.
    is_summary = line.bullet == "&" or (line.bullet == "+" and line.label and line.key != line.label)
    is_prose = line.name.count(" ") >= _FEWEST_WORDS_OF_PROSE and line.rest and line.price is Price.WORDED
    is_remark = is_prose or words.SIGNATURE.fullmatch(line.key) or words.PREAMBLE.fullmatch(line.key)
    return not (is_setting or is_summary or is_remark or (line.price is Price.BARE and is_heading(line)))


def priced_units(lines: Sequence[Line]) -> list[Line]:
    """The lines that may be units. A number with no word may be a date, a version or a sword's price."""
    priced = list(filter(may_be_unit, lines))
    worded = [line.points for line in priced if line.price is Price.WORDED]
    bare = [line.points for line in priced if line.price is Price.BARE]
    least = min([*worded, DEAREST_WARGEAR]) if len(worded) > max(len(priced) / 2, 2) else 0
    # "Squad 1" and "Squad 2" are names.
    takes_bare = len(bare) > max(len(priced) / 2, 1) and sum(bare) > 10 * len(bare)
    # Among an app's units, whose points are in brackets, "Army wounds: 96" is a remark.
    is_from_an_app = sum(line.in_brackets for line in priced) >= max(len(priced) * 0.6, 5)

    listed = {(line.key, line.points) for line in priced}

    def is_believed(line: Line) -> bool:
        if line.price is Price.BARE:
            return takes_bare
        is_aside = not line.in_brackets and (line.label == line.key or line.points < DEAREST_WARGEAR)
        # `Warlord: Captain (95 pts)` only names a unit that has a line of its own.
        named = line.key.removeprefix(line.label).strip()
        is_repeat = words.DUTY.fullmatch(line.label) and named != line.key and (named, line.points) in listed
        return line.points >= least and not (is_from_an_app and (is_aside or is_repeat))

    return list(filter(is_believed, priced))


def subtotals(units: Sequence[Line], *, any_name: bool) -> Iterator[Line]:
    """The priced lines that are headings, whose points are those of the units below them."""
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
