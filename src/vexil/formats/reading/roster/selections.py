"""Army lists from BattleScribe (1.15 to 2.03) and New Recruit, once their file is read into a tree."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from vexil.kernel import ListedUnit, Phrase, _

from . import counting
from .model import LONGEST_NAME, Roster, check_entries, doubts, shown
from .tree import Node


def read_selections(root: Node) -> Roster:
    entries = list(_entries(root, "", ""))
    check_entries(len(entries))
    has_points = any(counting.points(selection) for selection, _faction, _role in entries)
    units, skipped, total = [], [], Decimal()
    for selection, faction, role in entries:
        if counting.is_unit(selection, list_has_points=has_points):
            units.append(_unit(selection, faction, role))
            total += counting.points(selection)
        else:
            skipped.append(_name(selection, "name") or "?")
    points, declared = shown(total), counting.own_points(root)
    declared_points = None if declared is None else shown(declared)
    warnings = [*doubts(units, points, declared_points), *_costs_of_forces(root)]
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
    return node.text(key)[:LONGEST_NAME].strip()


def _unit(selection: Node, faction: str, role: str) -> ListedUnit:
    primary = (each for each in selection.each("categories") if each.text("primary").casefold() == "true")
    entry = _name(selection, "name") or "?"
    return ListedUnit(
        name=_name(selection, "customname") or entry,
        entry=entry,
        points=shown(counting.points(selection)),
        models=counting.models(selection),
        role=next((_name(each, "name") for each in primary), role),
        faction=faction,
        ref=_name(selection, "id"),
        parts=[each.text("name") for each in counting.within(selection)][1:],
        profiles=counting.profiles(selection),
    )


def _forces(node: Node) -> Iterator[Node]:
    for force in node.each("forces"):
        yield force
        yield from _forces(force)


def _costs_of_forces(root: Node) -> Iterator[Phrase]:
    for force in _forces(root):
        # Version 1.15 may repeat a force's total in an attribute, which is no cost of its own.
        if force.each("costs") and (own := counting.own_points(force)):
            yield _(
                "{force} carries {points} points of its own, which no unit counts.",
                force=_name(force, "name"),
                points=shown(own),
            )
