"""What a selection costs, whether it is a unit, and how many models it has."""

from __future__ import annotations

import re
from collections.abc import Iterator
from decimal import Decimal

from vexil.kernel import _
from vexil.kernel.inputs.importing import plain
from vexil.kernel.inputs.model import LARGEST

from ..documents import FileMistake
from .tree import Node

# Whole names: "Cabal Points" are not the army's points.
_POINTS = ("pts", "pt", "pts.", "points", "point", "point(s)", "punti")
_BODIES = ("unit", "model", "hero", "warrior", "vehicle", "walker", "war engine")
_SETTINGS = {"configuration", "configurazione", "stratagems", "allegiance", "game options"}
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,20}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][+-]?[0-9]{1,2})?")
_COUNT_IN_NAME = re.compile(r"([0-9]{1,4}) ?[x×] ", re.IGNORECASE)
_SIZE_OPTION = re.compile(r"([0-9]{1,4}) models?", re.IGNORECASE)


def _number(node: Node, key: str, owner: Node) -> Decimal:
    # A builder on a French or Italian computer may write a decimal comma.
    text = re.sub(r",(?=[0-9]{1,2}$)", ".", node.text(key))
    if not _NUMBER.fullmatch(text) or abs(Decimal(text)) > LARGEST:
        cause = _("{name}: a number is wanted, not “{value}”.", name=owner.text("name"), value=text[:40])
        raise FileMistake(cause)
    return Decimal(text)


def own_points(node: Node) -> Decimal | None:
    """Already multiplied by its number, and without what it holds. Version 1.15 has them in an attribute."""
    for cost in node.each("costs"):
        if cost.text("name").casefold() in _POINTS and cost.text("value"):
            return _number(cost, "value", node)
    return _number(node, "points", node) if node.text("points") else None


def within(selection: Node) -> Iterator[Node]:
    """It, and all that it holds."""
    waiting = [selection]
    while waiting:
        yield (node := waiting.pop())
        waiting += reversed(node.each("selections"))


def points(selection: Node) -> Decimal:
    return sum(filter(None, map(own_points, within(selection))), Decimal())


def _type(selection: Node) -> str:
    return plain(selection.text("type"))


def is_unit(selection: Node, *, list_has_points: bool) -> bool:
    """Its own type says little: many real units are typed `upgrade`, and some settings `unit`."""
    if any(_type(each) == "model" or own_points(each) or _has_body(each) for each in within(selection)):
        return True
    roles = {plain(each.text("name")) for each in selection.each("categories")}
    is_setting = roles & _SETTINGS or (list_has_points and not roles)
    return _type(selection) == "unit" and not is_setting


def _copies(selection: Node) -> int:
    number = _number(selection, "number", selection) if selection.text("number") else 1
    named = _COUNT_IN_NAME.match(selection.text("name"))
    return max(int(number), 0) * (int(named[1]) if named else 1)


def _has_body(selection: Node) -> bool:
    types = (each.text("typename") or each.text("profiletypename") for each in selection.each("profiles"))
    return any(kind.casefold() in _BODIES for kind in types)


def models(unit: Node) -> int:
    """A best guess, since catalogues type some models as upgrades, and some squads as models."""
    sizes = (_SIZE_OPTION.fullmatch(each.text("name")) for each in unit.each("selections"))
    size = next((int(found[1]) for found in sizes if found), 0)
    return max(size or _models(unit, in_squad=False) or _copies(unit), 1)


def _models(selection: Node, *, in_squad: bool) -> int:
    kind, paid = _type(selection), bool(own_points(selection))
    # A squad that costs nothing itself, yet holds its troopers' profile, is paid for by the model.
    is_squad = kind != "model" and not paid and not in_squad and _has_body(selection)
    held = sum(_models(each, in_squad=is_squad) for each in selection.each("selections"))
    if held:
        # A commander counts beside their drones; a squad does not count beside its troopers.
        return held + (_copies(selection) if kind != "unit" and paid and _has_body(selection) else 0)
    carries_wargear = in_squad and paid and selection.each("selections")
    return _copies(selection) if kind in ("model", "unit") or _has_body(selection) or carries_wargear else 0
