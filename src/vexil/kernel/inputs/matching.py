"""Works out which unit of a newer army list continues which of the units that an army already has."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..text.names import name_key, spelling
from ..text.phrases import Wording, _
from .importing import numbered
from .refusal import Refusal, find


@dataclass(frozen=True)
class KnownUnit:
    """A unit that the army has, or had."""

    name: str
    # The army builder's id.
    ref: str | None = None
    lost: bool = False
    # An earlier list has already left it out.
    withdrawn: bool = False
    # Its record outlives its place in the list, so no other unit may take its name.
    remembered: bool = False
    # What tells it from its twins: "3 experience".
    hint: Wording | None = None


@dataclass(frozen=True)
class Matching:
    """Matches rows that have a `name`, and may have a `ref`, a `was` or a `new`.

    `was` names the unit that a row continues, and `new` says that it continues none. A row with neither is
    matched by its `ref`, then by its name.
    """

    units: Sequence[KnownUnit]
    # The heading of the units that a list leaves out: "Would be disbanded".
    leaving: Wording
    # The rule under which a list is refused.
    rule: str
    # Takes a row and the name of the unit that it continues, and gives the fields that it takes from that
    # unit, since a file cannot tell them. A row that came with its `was` is taken as it is written.
    inherited: Callable[[Mapping[str, Any], str], Mapping[str, Any]] = field(
        default=lambda _row, _unit: {}, repr=False, compare=False
    )

    def matched(self, rows: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """The rows, each with its `was` and `new` decided, and with the name that its unit will have."""
        known = self._recognise(rows)
        reserved = [unit.name for unit in self.units if unit.remembered and unit not in known]
        kept = {n: unit.name for n, unit in enumerate(known) if unit and _keeps_name(rows[n], unit)}
        names = [kept.get(n) or row.get("name", "") for n, row in enumerate(rows)]
        reserved_keys, kept_names = set(map(name_key, reserved)), set(map(str.casefold, kept.values()))
        # Within one list, an order may spell two names nearly alike.
        clashes = [
            n
            for n, name in enumerate(names)
            if n not in kept and (name_key(name) in reserved_keys or name.casefold() in kept_names)
        ]
        # A "Squad 2" that is taken gives "Squad 3", and not "Squad 2 2".
        free = numbered([_stem(names[n]) for n in clashes], [*reserved, *names])
        renamed = dict(zip(clashes, free, strict=True))
        return [
            {**row, **(self.inherited(row, unit.name) if unit and not row.get("was") else {})}
            | {"name": renamed.get(n, names[n]), "was": unit and unit.name, "new": unit is None}
            for n, (row, unit) in enumerate(zip(rows, known, strict=True))
        ]

    def left_out(self, matched: Sequence[Mapping[str, Any]]) -> list[KnownUnit]:
        continued = {row["was"] for row in matched}
        return [unit for unit in self.units if unit.name not in continued]

    def _recognise(self, rows: Sequence[Mapping[str, Any]]) -> list[KnownUnit | None]:
        everyone = {unit.name: unit for unit in self.units}
        free, found = dict(everyone), dict[int, KnownUnit | None]()
        for n, row in enumerate(rows):
            if row.get("new"):
                found[n] = None
            elif row.get("was"):
                name = find(everyone, row["was"], _("unit"), n, "was").name
                if name not in free:
                    raise Refusal(self.rule, _("Only one unit can keep the record of {unit}.", unit=name), n)
                found[n] = free.pop(name)

        def unmatched() -> list[tuple[int, Mapping[str, Any]]]:
            return [(n, row) for n, row in enumerate(rows) if n not in found]

        by_ref = {unit.ref: unit for unit in free.values() if unit.ref}
        # A list that was built again from nothing shares no id with the last, so its ids prove nothing.
        same_builder = any(row.get("ref") in by_ref for row in rows)
        for n, row in unmatched():
            if unit := by_ref.pop(row.get("ref") or "", None):
                found[n] = free.pop(unit.name)
        living = {name: unit for name, unit in free.items() if not unit.lost}
        # Exact spellings first, since a stored army may have two names that differ only by an accent.
        for n, row in sorted(unmatched(), key=lambda each: each[1].get("name") not in living):
            if spelt := spelling(row.get("name", ""), living):
                found[n] = living.pop(spelt)
        # Once "Squad" is lost, a list calls its twin "Squad", where the army knows it as "Squad 2".
        kinds_with_losses = {_kind(unit.name) for unit in self.units if unit.lost}
        for n, row in unmatched():
            if (kind := _kind(row.get("name", ""))) in kinds_with_losses:
                twins = [
                    unit
                    for unit in living.values()
                    if _kind(unit.name) == kind and not (same_builder and unit.ref and row.get("ref"))
                ]
                if twins:
                    found[n] = living.pop(min(twins, key=lambda unit: unit.withdrawn).name)
        return [found.get(n) for n in range(len(rows))]


def _stem(name: str) -> str:
    """The name without the number that tells two like units apart."""
    return re.sub(r" \d+$", "", name)


def _kind(name: str) -> str:
    return name_key(_stem(name))


def _keeps_name(row: Mapping[str, Any], unit: KnownUnit) -> bool:
    """Whether the unit keeps its present name.

    Another spelling or number does not rename it, unless the row says which unit it means.
    """
    name = row.get("name", "")
    return bool(name == unit.name) if row.get("was") else _kind(name) == _kind(unit.name)
