"""Puts back the line breaks of a list that a web page has run together."""

from __future__ import annotations

import re
from itertools import pairwise

_PRICE = re.compile(r"[(\[]([0-9][0-9,.]{1,5})( ?(?:p[a-z]{1,6})?)[)\]]", re.IGNORECASE)
# A smaller number in brackets may be a count, or the price of a sword.
_CHEAPEST_UNIT = 40
_MOST_PRICES_OF_ONE_UNIT = 5
# What the apps write on a line of its own, and what they start a line with.
_WHOLE_LINES = (
    "General.s Regiment|Regiment [0-9]|Regiments of Renown|Auxiliary Units|Faction Terrain"
    r"|[•*] (?:General|Reinforced|Warlord)"
    r"|(?<![A-Z+] )(?<![A-Z])[A-Z]{4,20}(?: [A-Z]{4,20}){0,2}(?= ?[A-Z][a-z])"
)
_STARTS = (
    r"[•◦]|\* |## |\+ [A-Z]{4}|(?<!: )(?<!on )Char[0-9]{1,2}:|Drops:|Auxiliaries:|Battle Tactic"
    r"|(?:Spell|Prayer|Manifestation) Lore|(?:Strike Force|Incursion|Onslaught|Force de Frappe) \("
)
_BREAK = re.compile(
    rf"({_WHOLE_LINES})|\s{{2,}}|[-+]{{3,}}|(?={_STARTS})(?!{_WHOLE_LINES})"
    # After the points, and between two words that have lost even their space.
    r"|(?<=pts\))|(?<=[0-9 ]pts)(?![)\]])|(?<=[a-z])(?=[A-Z])"
)
_COUNTED_BULLET = re.compile(r"[•◦] [0-9]{1,3}x ")
_WARGEAR = re.compile(r"[•◦*:]|[0-9]+ with ")
_COUNTED_NAME = re.compile(r"(?<![•◦*,0-9] )(?<![0-9])[0-9]+x [^,:]+$")
_LINKS = {"of", "the", "on", "in", "with", "and", "de", "du", "des", "sur", "en", "di", "su", "con"}


def has_lost_breaks(lines: list[str]) -> bool:
    return sum(map(_lost_breaks, lines)) > 1


def _lost_breaks(line: str) -> int:
    """How many line breaks this line seems to have lost.

    `Lord (90), Dragon (200)` is one unit, and so is `Lord (90) on Dragon (200)`.
    """
    prices = [each for each in _PRICE.finditer(line) if int(re.sub("[,.]", "", each[1])) >= _CHEAPEST_UNIT]
    if len(prices) > _MOST_PRICES_OF_ONE_UNIT:
        return len(prices) - 1
    starts = (line[a.end() : b.start()].strip()[:1] for a, b in pairwise(prices) if a[2] == b[2])
    bullets = len(_COUNTED_BULLET.findall(line, prices[0].end())) if prices else 0
    return bullets + sum(start.isupper() or start.isdigit() or start in ("•", "*") for start in starts)


def broken_again(line: str) -> list[str]:
    lines = []
    pieces = filter(None, _BREAK.split(_PRICE.sub(r"\g<0>  ", line)))
    for piece in map(str.strip, pieces):
        price = _PRICE.search(piece)
        if price and _WARGEAR.match(piece) and (cut := _where_the_name_starts(piece[: price.start()])):
            lines += [piece[:cut], piece[cut:].strip()]
        elif piece:
            lines.append(piece)
    return lines


def _where_the_name_starts(text: str) -> int:
    """Where a unit's name starts, in a text that has it run on after the last unit's equipment. 0 if nowhere.

    In `• 1x Storm bolter Lord of Ruin`, it is after the last lower case word that could not be part of a
    name.
    """
    if text.rstrip().endswith("-"):
        return 0
    if counted := _COUNTED_NAME.search(text, max(len(text) - 100, 1)):
        return counted.start()
    words = [each for each in re.finditer(r"\S+", text) if each[0][0].isalpha()]
    ends = [a for a, b in pairwise(words) if a[0].islower() and a[0] not in _LINKS and b[0][0].isupper()]
    return (ends or words[:1])[-1].end() if words[1:] else 0
