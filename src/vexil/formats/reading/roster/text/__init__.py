"""Army lists as text, from any app or typed by hand. A unit is a line with a name and its points."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from vexil.kernel import ListedUnit, Phrase, _

from ...documents import FileMistake
from ..model import LONGEST_NAME, Roster, check_entries, doubts, shown
from . import words
from .lines import Line, is_heading, read_lines, split_lines
from .models import count_models
from .outline import Entry, Outline, outline
from .pasted_twice import one_copy
from .stray_points import with_points_by_their_names


class NoUnits(FileMistake):
    """The text is no army list, so it may be something else."""


def read_text(text: str) -> Roster:
    typed, was_run_together = split_lines(text)
    pasted = with_points_by_their_names(read_lines(typed))
    lines = one_copy(pasted)
    found = outline(lines)
    if not found.entries:
        raise NoUnits(
            _(
                "No unit was found. Give each one a line with its points, such as “10x Spearmen (120 pts)”"
                " or “Spearmen - 120”."
            )
        )
    check_entries(sum(entry.line.copies for entry in found.entries))
    counts, faction = count_models(found.entries), _faction(lines, found)
    units = [
        _unit(entry, models, faction) for entry, (models, _guessed) in zip(found.entries, counts, strict=True)
    ]
    used = {
        line for entry, unit in zip(found.entries, units, strict=True) for line in _lines_used(entry, unit)
    }
    units = [
        unit for entry, unit in zip(found.entries, units, strict=True) for _n in range(entry.line.copies)
    ]
    skipped = [line.text[:LONGEST_NAME] for line in lines if line not in used and line is not found.title]
    points, declared = shown(found.points), None if found.declared is None else shown(found.declared)
    return Roster(
        name=_value_labelled(lines, words.ARMY_NAME)
        or (found.title.whole_name[:LONGEST_NAME] if found.title else ""),
        system="",
        points=points,
        declared_points=declared,
        units=units,
        skipped=list(dict.fromkeys(skipped)),
        warnings=list(doubts(units, points, declared)),
        guesses=[
            *_notes_on_paste(was_run_together, len(lines) < len(pasted)),
            *_notes_on_guesses(found, counts),
        ],
    )


def _unit(entry: Entry, models: int, faction: str) -> ListedUnit:
    name = entry.line.name[:LONGEST_NAME].strip()
    parts = [*entry.line.rest.split(","), *(line.name if line.count else line.text for line in entry.details)]
    return ListedUnit(
        name=name,
        entry=name,
        points=shown(entry.points / entry.line.copies),
        models=models,
        role=entry.role[:LONGEST_NAME],
        faction=faction,
        ref="",
        parts=[part.strip()[:LONGEST_NAME] for part in parts if part.strip()],
    )


def _lines_used(entry: Entry, unit: ListedUnit) -> list[Line]:
    """The lines that went into this unit, and so are not reported as left out.

    A lone `10x Archers` that gave the unit above no models may be a unit that lacks its points.
    """
    below = entry.details
    is_lone = len(below) == 1 and not below[0].bullet and (below[0].count or 0) > unit.models
    return [entry.line, *([] if is_lone else below)]


def _value_labelled(lines: Sequence[Line], label: re.Pattern[str]) -> str:
    values = (line.text.partition(":")[2] for line in lines if label.fullmatch(line.label))
    return next(values, "").strip()[:LONGEST_NAME]


def _faction(lines: Sequence[Line], found: Outline) -> str:
    """The army's faction, from a labelled line or else from the line below the title.

    The apps put it there, some as `Alliance | Faction | Formation`.
    """
    if labelled := _value_labelled(lines, words.FACTION):
        return labelled
    title = found.title
    is_an_apps = title and title.price and not title.framed and title is not lines[-1]
    below = title and is_an_apps and lines[lines.index(title) + 1]
    if (
        not below
        or below.label
        or below.bullet
        or is_heading(below)
        or (below.price and "|" not in below.text)
    ):
        return ""
    steps = below.name.split("|")
    return steps[len(steps) > 2].strip()[:LONGEST_NAME]


def _notes_on_paste(was_run_together: bool, was_repeated: bool) -> Iterator[Phrase]:
    if was_run_together:
        yield _("The list has lost its line breaks. Check the units' names and models.")
    if was_repeated:
        yield _("The list was pasted more than once. One copy is read.")


def _notes_on_guesses(found: Outline, counts: Sequence[tuple[int, bool]]) -> Iterator[Phrase]:
    if several := [entry.line.text[:LONGEST_NAME] for entry in found.entries if entry.line.copies > 1]:
        yield _("Read as several units, so check their points: {entries}.", entries=several[:20])
    if found.extras:
        costs = [line.text[:LONGEST_NAME] for line in found.extras[:20]]
        yield _("Counted in the points, though they are not units: {entries}.", entries=costs)
    names = [entry.line.name for entry, (_n, guessed) in zip(found.entries, counts, strict=True) if guessed]
    if names:
        yield _("The number of models is a guess for: {names}.", names=list(dict.fromkeys(names))[:50])
    elif all(models == 1 for models, _guessed in counts) and not any(e.line.count for e in found.entries):
        yield _("No number of models was found, so each unit counts one.")
