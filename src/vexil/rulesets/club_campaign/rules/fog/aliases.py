"""K17: under `sight`, each seat has its own ids and names for the units that it has seen.

A true id or name may hold a number, as in "depot 3", that would count the units which the seat has not seen.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import count

from vexil.kernel import name_key

from ...events.acts import Deed
from ...state import SPECTATOR, Campaign, Contact, Ref, Side, Stored, Unit, full_name, ref_to

# What stands, in a value, for a unit that its reader cannot see.
UNSEEN = {"unit": "", "name": "?"}
# How `once_key` starts for a unit.
_NAMED_UNIT = "Unit "


def contact_with(unit: Unit, contacts: Mapping[str, Contact], *, own: bool) -> Contact:
    """How a seat with these contacts knows a unit that it sees now: its id and name for that seat."""
    old = contacts.get(unit.id)
    if old and old.true_name == full_name(unit) and (old.name == unit.name or not own):
        return replace(old, kind=unit.kind, in_sight=True, place=None, round=None)
    others = [each for id, each in contacts.items() if id != unit.id]
    taken = {name_key(each.name) for each in others if each.force == unit.force}
    name = unit.name if own else _first_free(unit.stem or unit.name, taken)
    id = old.id if old else _first_free(f"{unit.force}/{name}", {name_key(each.id) for each in others})
    return Contact(id, name, unit.force, unit.kind, full_name(unit))


def _first_free(stem: str, taken: set[str]) -> str:
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


class Aliases:
    """Translates units' ids and names into one seat's own, and back. With no `sight`, it changes nothing."""

    def __init__(self, campaign: Campaign, seat: str | None) -> None:
        lookout = campaign.lookouts.get(seat or SPECTATOR) or campaign.lookouts.get(SPECTATOR)
        self._units = campaign.units
        self.contacts = lookout.contacts if lookout else None

    def ref(self, ref: Ref) -> Ref | None:
        """The reference as the seat knows it, or None for a unit that it has never seen."""
        if self.contacts is None or ref.owner != "unit":
            return ref
        contact = self.contacts.get(ref.id)
        return Ref("unit", contact.id, contact.name, ref.force) if contact else None

    def stored(self, stored: Stored) -> Stored:
        if self.contacts is not None and isinstance(stored, list | tuple):
            return type(stored)(map(self.stored, stored))
        if self.contacts is not None and isinstance(stored, dict) and "unit" in stored:
            contact = self.contacts.get(stored["unit"])
            return {"unit": contact.id, "name": contact.name} if contact else UNSEEN
        return stored

    def named(self, keys: list[str]) -> list[str]:
        """The remembered answers to `once` questions, with the seat's ids for units."""
        return keys if self.contacts is None else _with_ids(keys, self._known_ids)

    def text(self, text: str, about: Iterable[Ref]) -> str:
        """A filled-in text about these things, with the seat's names for them."""
        names = {ref.name: known.name for ref in about if (known := self.ref(ref)) and known.name != ref.name}
        if not names:
            return text
        choice = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{choice})(?!\w)", lambda found: names[found[0]], text)

    def all_in(self, text: str) -> str:
        """A text with the seat's name for every unit that it knows."""
        units = (self._units[id] for id in self.contacts or ())
        return self.text(text, map(ref_to, units))

    @cached_property
    def _known_ids(self) -> dict[str, str]:
        return {id: contact.id for id, contact in (self.contacts or {}).items()}

    @cached_property
    def _true_ids(self) -> dict[str, str]:
        return {known: id for id, known in self._known_ids.items()}

    def _true(self, stored: Stored) -> Stored:
        if isinstance(stored, list | tuple):
            return type(stored)(map(self._true, stored))
        if isinstance(stored, dict) and "unit" in stored:
            unit = self._units.get(self._true_ids.get(stored["unit"], ""))
            return unit and {"unit": unit.id, "name": unit.name}
        return stored

    def true_deed(self, deed: Deed) -> Deed:
        """An act that was read on what the seat knows, with the units' true ids and names."""
        if self.contacts is None:
            return deed
        answers = {name: self._true(answer) for name, answer in deed.answers.items()}
        return replace(deed, answers=answers, named=_with_ids(deed.named, self._true_ids))

    def true_side(self, side: Side) -> Side:
        if self.contacts is None:
            return side
        return replace(
            side,
            answers={name: self._true(answer) for name, answer in side.answers.items()},
            per_unit={name: self._true(pairs) for name, pairs in side.per_unit.items()},
            named=_with_ids(side.named, self._true_ids),
        )


def _with_ids(keys: list[str], ids: Mapping[str, str]) -> list[str]:
    """These `once` keys with each unit's id translated, less the units that `ids` lacks."""
    units = [key.removeprefix(_NAMED_UNIT) for key in keys if key.startswith(_NAMED_UNIT)]
    others = [key for key in keys if not key.startswith(_NAMED_UNIT)]
    return others + [_NAMED_UNIT + ids[id] for id in units if id in ids]
