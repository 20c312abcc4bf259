"""Counts a pasted unit's models from the lines below it.

Models and wargear (their weapons and equipment) are written alike there.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ..names import is_pair, names_its_models, shares_a_word
from . import words
from .lines import Line, take_count
from .outline import Entry


def count_models(entries: Sequence[Entry]) -> list[tuple[int, bool]]:
    """For each unit, its models, and whether their number had to be guessed from names."""
    listed = [[line for line in entry.details if not _is_remark(line)] for entry in entries]
    is_nested = any(
        line.count and _is_parent_of(line, after) for lines in listed for line, after in pairwise(lines)
    )
    # One app bullets each model and only the first of its weapons, which shows even without indents.
    bullets_first_weapon = not is_nested and any(
        line.bullet and line.count and after.count and not after.bullet and not _only_equips(after)
        for lines in listed
        for line, after in pairwise(lines)
    )
    counts = []
    for entry, lines in zip(entries, listed, strict=True):
        unit = entry.line
        sure = unit.count or _by_layout(unit, lines) or (bullets_first_weapon and _by_bullets(lines))
        guessed = 0 if sure else _by_names(unit, lines) or 2 * is_pair(unit.name)
        counts.append((sure or guessed or 1, guessed > 1))
    return counts


def _is_remark(line: Line) -> bool:
    labels = (words.SETTING, words.UPGRADE)
    is_labelled = any(each.fullmatch(line.label) for each in labels)
    return not line.count and bool(is_labelled or words.WARLORD.fullmatch(line.key))


def _only_equips(line: Line) -> bool:
    """Whether the line only equips models listed above it, as `9 with Bolt pistol` does."""
    return bool(line.count) and line.key.startswith(("with ", "avec ", "con "))


def _is_leader(line: Line) -> bool:
    return bool(words.SQUAD_LEADER.search(line.key))


def _is_parent_of(line: Line, after: Line) -> bool:
    if line.bullet and not after.bullet:
        return False
    is_inner_bullet = after.bullet not in ("", "•", line.bullet) and line.bullet not in ("", "◦")
    return after.indent > line.indent or (after.indent == line.indent and is_inner_bullet)


def _by_layout(unit: Line, lines: Sequence[Line]) -> int:
    """Counts the lines that have wargear of their own, below them or after a colon, as models. 0 if none."""
    top = [line for line in lines if (line.indent, line.bullet) == (lines[0].indent, lines[0].bullet)]
    holders = {line for line, after in pairwise(lines) if _is_parent_of(line, after) or _only_equips(after)}
    armed = [line for line in top if line.rest or line in holders]
    if any(line.rest and (line.count or shares_a_word(line.name, unit.name)) for line in armed):
        named = [
            line
            for line in top
            if _is_leader(line)
            or names_its_models(line.name, unit.name)
            or (line.count and shares_a_word(line.name, unit.name))
        ]
        return sum(line.count or 1 for line in {*armed, *named} if not _only_equips(line))
    models = [line for line in armed if line in holders and not line.rest and not _only_equips(line)]
    return sum(line.count or 1 for line in models) if any(line.count for line in models) else 0


def _by_bullets(lines: Sequence[Line]) -> int:
    """Counts models in a list that bullets each model and only its first weapon.

    Read upwards, a bulleted line is a first weapon, and a bulleted line right above that is its model.
    """
    models, is_above_weapon = 0, False
    for line in reversed(lines):
        if line.count:
            models += line.count if line.bullet and is_above_weapon else 0
            is_above_weapon = bool(line.bullet) and not is_above_weapon
    return models


def _by_names(unit: Line, lines: Sequence[Line]) -> int:
    """Counts the lines that are named after the unit, and their leader, as models. 0 if none."""
    on_its_line = [take_count(each.strip()) for each in unit.rest.split(",")]
    named = [(line.count, line.name) for line in lines] + [each for each in on_its_line if each[0]]
    troopers = [(count, name) for count, name in named if names_its_models(name, unit.name)]
    leaders = [line for line in lines if _is_leader(line) and not names_its_models(line.name, unit.name)]
    if leaders and not troopers:
        # The troopers come right before the weapon that they all carry.
        armed = (
            line for line, after in pairwise(lines) if (line.count or 0) > 2 and line.count == after.count
        )
        troopers = [(line.count, line.name) for line in armed if not words.COMMAND.search(line.key)][:1]
    if not troopers:
        # `5x Sword Brother` opens `Sword Brethren`. A walker may well have two guns that bear its name.
        troopers = [
            (count, name) for count, name in named[:1] if (count or 0) > 2 and shares_a_word(name, unit.name)
        ]
    if not any(count for count, _name in troopers):
        return 0
    models = sum(count or 1 for count, _name in troopers) + sum(line.count or 1 for line in leaders)
    # With no wargear listed, one more line that makes a round number is their leader, whatever it is called.
    others = [line.count for line in lines if line.count and not names_its_models(line.name, unit.name)]
    return models + (not leaders and others == [1] and models % 5 == 4)
