"""Army lists from BattleScribe (1.15 to 2.03) and New Recruit."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from vexil.kernel import Grid, Heading, Line, ListedUnit, Phrase, Report, _, ngettext

from ..documents import FileMistake, reading
from . import counting
from .tree import Node, read_tree

MOST_UNITS = 2000
_LONGEST_NAME = 100


@dataclass(frozen=True)
class Roster:
    name: str
    system: str
    # The sum of its units, whatever total the list declares.
    points: float
    declared_points: float | None
    units: list[ListedUnit]
    # The names of the entries that are not units: the battle's size, a chapter, a spell lore.
    skipped: list[str]
    warnings: list[Phrase]

    @property
    def notes(self) -> list[Phrase]:
        left_out = _("Left out, as they are not units: {entries}.", entries=self.skipped)
        return [*self.warnings, *([left_out] if self.skipped else [])]

    def report(self) -> Report:
        yield Heading(self.name or _("Army list"))
        total = ngettext(
            "{n} unit, {points} pts", "{n} units, {points} pts", len(self.units), points=self.points
        )
        yield Line(_("{system}: {total}", system=self.system, total=total) if self.system else total)
        if self.units:
            yield Grid(
                [_("Unit"), _("Models"), _("Points"), _("Role")],
                [[unit.name, unit.models, unit.points, unit.role] for unit in self.units],
            )
        yield from (Line(note, tone="strong" if note in self.warnings else "quiet") for note in self.notes)


def read_roster(content: bytes, file: str = "") -> Roster:
    with reading(file):
        root = read_tree(content)
        entries = list(_entries(root, "", ""))
        if len(entries) > MOST_UNITS:
            raise FileMistake(_("The list holds more than {most} entries.", most=MOST_UNITS))
        has_points = any(counting.points(selection) for selection, _faction, _role in entries)
        units, skipped, total = [], [], Decimal()
        for selection, faction, role in entries:
            if counting.is_unit(selection, list_has_points=has_points):
                units.append(_unit(selection, faction, role))
                total += counting.points(selection)
            else:
                skipped.append(_name(selection, "name") or "?")
        points, declared = _shown(total), counting.own_points(root)
        declared_points = None if declared is None else _shown(declared)
        warnings = list(_warnings(root, units, points, declared_points))
    name, system = _name(root, "name"), _name(root, "gamesystemname")
    return Roster(name, system, points, declared_points, units, list(dict.fromkeys(skipped)), warnings)


def _entries(node: Node, faction: str, role: str) -> Iterator[tuple[Node, str, str]]:
    """Each top selection, with its faction and role. Before 2.01 they sit under their category."""
    faction = _name(node, "cataloguename") or faction
    yield from ((selection, faction, role) for selection in node.each("selections"))
    for category in node.each("categories"):
        yield from _entries(category, faction, _name(category, "name"))
    for force in node.each("forces"):
        yield from _entries(force, faction, "")


def _name(node: Node, key: str) -> str:
    return node.text(key)[:_LONGEST_NAME].strip()


def _shown(points: Decimal) -> float:
    rounded = round(points, 4)
    return int(rounded) if rounded == int(rounded) else float(rounded)


def _unit(selection: Node, faction: str, role: str) -> ListedUnit:
    primary = (each for each in selection.each("categories") if each.text("primary").casefold() == "true")
    entry = _name(selection, "name") or "?"
    return ListedUnit(
        name=_name(selection, "customname") or entry,
        entry=entry,
        points=_shown(counting.points(selection)),
        models=counting.models(selection),
        role=next((_name(each, "name") for each in primary), role),
        faction=faction,
        ref=_name(selection, "id"),
        parts=[each.text("name") for each in counting.within(selection)][1:],
    )


def _forces(node: Node) -> Iterator[Node]:
    for force in node.each("forces"):
        yield force
        yield from _forces(force)


def _warnings(root: Node, units: list[ListedUnit], points: float, declared: float | None) -> Iterator[Phrase]:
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
    for force in _forces(root):
        # Version 1.15 may repeat a force's total in an attribute, which is no cost of its own.
        if force.each("costs") and (own := counting.own_points(force)):
            yield _(
                "{force} carries {points} points of its own, which no unit counts.",
                force=_name(force, "name"),
                points=_shown(own),
            )
