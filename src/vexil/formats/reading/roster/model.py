"""An army list as it was read, whatever it was read from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from vexil.kernel import Grid, Heading, Line, ListedUnit, Phrase, Report, _, ngettext

from ..documents import FileMistake

MOST_UNITS = 2000
LONGEST_NAME = 100
_MOST_SHOWN = 200


@dataclass(frozen=True)
class Roster:
    name: str
    system: str
    # The sum of its units and of what the army pays for beside them, whatever total the list declares.
    points: float
    declared_points: float | None
    units: list[ListedUnit]
    # The names of the entries that are not units: the battle's size, a chapter, a spell lore.
    skipped: list[str]
    warnings: list[Phrase]
    guesses: list[Phrase] = field(default_factory=list)

    @property
    def notes(self) -> list[Phrase]:
        entries = self.skipped[:_MOST_SHOWN] + ["…"] * (len(self.skipped) > _MOST_SHOWN)
        left_out = _("Left out, as they are not units: {entries}.", entries=entries)
        return [*self.warnings, *self.guesses, *([left_out] if self.skipped else [])]

    def report(self) -> Report:
        yield Heading(self.name or _("Army list"))
        total = ngettext(
            "{n} unit, {points} pts", "{n} units, {points} pts", len(self.units), points=self.points
        )
        yield Line(_("{system}: {total}", system=self.system, total=total) if self.system else total)
        yield from (Line(warning, tone="strong") for warning in self.warnings)
        if self.units:
            width = 4 if any(unit.role for unit in self.units) else 3
            yield Grid(
                [_("Unit"), _("Models"), _("Points"), _("Role")][:width],
                [[unit.name, unit.models, unit.points, unit.role][:width] for unit in self.units],
            )
        yield from (Line(note, tone="quiet") for note in self.notes[len(self.warnings) :])

    def as_json(self, worded: Callable[[Phrase], str]) -> dict[str, Any]:
        keys = ("name", "entry", "points", "models", "role", "faction")
        return vars(self) | {
            "units": [{key: getattr(unit, key) for key in keys} for unit in self.units],
            "warnings": list(map(worded, self.warnings)),
            "guesses": list(map(worded, self.guesses)),
        }


def check_entries(count: int) -> None:
    if count > MOST_UNITS:
        raise FileMistake(_("The list holds more than {most} entries.", most=MOST_UNITS))


def shown(points: Decimal) -> float:
    rounded = round(points, 4)
    return int(rounded) if rounded == int(rounded) else float(rounded)


def doubts(units: Sequence[ListedUnit], points: float, declared: float | None) -> Iterator[Phrase]:
    """Warnings about a list with no unit, no points, or a total that its units do not add up to."""
    if not units:
        yield _("The list holds no unit.")
    if not any(unit.points for unit in units):
        yield _("The list has no points.")
    if declared is not None and declared != points:
        yield _(
            "The list declares {declared} points, but its units add up to {points}.",
            declared=declared,
            points=points,
        )
