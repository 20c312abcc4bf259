"""Fields of a setup that refer to a named row of it, as `Refers` declares.

The page gives each such row a key, and a reference posts that key. So a reference stays with its row
whatever the row is called meanwhile, even nothing or the same as another. The rules only ever get names.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from django.http import QueryDict

from vexil.kernel import Ask, Choice, Pick, Rows, Subset, Text, Wording, _, spelling

from .slots import Slot, rewritten, slots

# Past this, a list of names is typed: a menu for each would make the page too heavy.
MOST_OFFERED = 40


class Link(str):
    """A row's name, with the key that the page gave the row."""

    key: str

    @classmethod
    def of(cls, name: str, key: str) -> Link:
        link = cls(name)
        link.key = key
        return link


def posted_links(data: QueryDict) -> dict[str, Link]:
    """By key, what each row of the posted form is called."""
    inputs = {data.get(name, ""): name.removeprefix("key.") for name in data if name.startswith("key.")}
    return {key: Link.of(" ".join(data.get(name, "").split()), key) for key, name in inputs.items()}


@dataclass
class Removal:
    """What removing a row would do to those that refer to it. The form asks first."""

    names: list[str]
    # The rows that could take its place.
    heirs: list[Link]
    # By a field's label, the records in which it is emptied.
    emptied: list[tuple[Wording, list[Wording]]] = field(default_factory=list)
    removed: list[Wording] = field(default_factory=list)
    # The input of the row.
    place: str = ""


class References:
    """The references among a setup's answers, which it changes in place."""

    def __init__(self, asks: Sequence[Ask], values: dict[str, Any]) -> None:
        self._asks, self._values = asks, values
        self._lists: set[str] = set()
        rewritten(asks, self._note)
        self._walk()

    def _note(self, ask: Ask) -> Ask:
        if ask.refers:
            self._lists.add(ask.refers)
        return ask

    def _walk(self) -> None:
        answers = [each for each in slots(self._asks, self._values) if isinstance(each.value, str)]
        self._references = [each for each in answers if each.ask.refers]
        self._names: dict[str, list[Slot]] = {path: [] for path in self._lists}
        for each in answers:
            if each.step == "name" and (path := each.path.removesuffix(".name")) in self._lists:
                self._names[path].append(each)

    def _rows(self, path: str | None) -> list[Link]:
        return [each.value for each in self._names[path or ""] if isinstance(each.value, Link)]

    def _keys(self) -> set[str]:
        return {row.key for path in self._lists for row in self._rows(path)}

    def _broken(self) -> list[Slot]:
        """The references whose row has just gone."""
        keys = self._keys()
        return [
            each for each in self._references if isinstance(each.value, Link) and each.value.key not in keys
        ]

    def link(self) -> list[str]:
        """Gives new rows their keys, and ties plain names to them. Returns the names that lost their row."""
        broken, used = self._broken(), self._keys()
        taken = used | {each.value.key for each in broken}
        # No name holds two spaces in a row.
        free = (key for n in count(1) if (key := f"row  {n}") not in taken)
        for names in self._names.values():
            for each in names:
                if not isinstance(each.value, Link):
                    each.write(Link.of(" ".join(each.value.split()), next(free)))
        rows = {path: {str(row): row for row in reversed(self._rows(path))} for path in self._lists}
        for each in self._references:
            if not isinstance(each.value, Link) or each.value.key not in used:
                named, name = rows[each.ask.refers or ""], str(each.value)
                each.write(named.get(name if name in named else spelling(name, named) or name, name))
        return list(dict.fromkeys(each.value for each in broken if not isinstance(each.value, Link)))

    def removal(self) -> Removal | None:
        """What `release` would do, if anything refers to a row that has just gone."""
        if not (broken := self._broken()):
            return None
        heirs = [row for row in self._rows(broken[0].ask.refers) if row]
        removal = Removal(list(dict.fromkeys(str(each.value) for each in broken)), heirs)
        removal.emptied, removal.removed = References(self._asks, deepcopy(self._values)).release()
        return removal

    def hand_over(self, heir: Link) -> None:
        """Points the references whose row has gone at `heir` where it fits, and releases the rest."""
        for each in self._broken():
            if any(row.key == heir.key for row in self._rows(each.ask.refers)):
                in_list = isinstance(each.holder, list)
                # A list names nothing twice, nor the row that it belongs to.
                if not (in_list and (heir in each.holder or _owner(each) == heir)):
                    each.write(heir)
        self.release()

    def release(self) -> tuple[list[tuple[Wording, list[Wording]]], list[Wording]]:
        """Empties the references to rows that have gone. A row that cannot do without one goes too."""
        emptied: dict[str, tuple[Wording, list[Wording]]] = {}
        removed: list[Wording] = []
        while broken := self._broken():
            # From the end, so that the indexes still to come hold.
            for each in reversed(broken):
                record, in_list = each.parent, isinstance(each.holder, list)
                may_be_none = any(pick.value is None for pick in getattr(each.ask, "picks", ()))
                needed = each.ask.required and not may_be_none and not in_list
                if needed and record and isinstance(record.holder, list):
                    if any(row is record.value for row in record.holder):
                        removed.insert(0, _owner(each))
                        record.holder[:] = [row for row in record.holder if row is not record.value]
                    continue
                label = record.ask.label if in_list and record else each.ask.label
                emptied.setdefault(each.path, (label, []))[1].insert(0, _owner(each))
                if may_be_none:
                    each.write(None)
                else:
                    del each.holder[each.step]
            self._walk()
        return list(emptied.values()), removed

    def offered(self) -> list[Ask]:
        """The fields, with the rows to pick from wherever one refers to them."""
        picks = {path: self._picks(path) for path in self._lists}

        def offer(ask: Ask) -> Ask:
            if isinstance(ask, Rows) and ask.row.refers and len(picks[ask.row.refers]) > MOST_OFFERED:
                return replace(ask, row=Text("", ask.row.label, refers=ask.row.refers))
            if not ask.refers:
                return ask
            if isinstance(ask, Choice | Subset):
                return replace(ask, picks=[*picks[ask.refers], *ask.picks])
            common: dict[str, Any] = {"required": ask.required, "help": ask.help, "refers": ask.refers}
            return Choice(ask.name, ask.label, picks[ask.refers], **common)

        return rewritten(self._asks, offer)

    def _picks(self, path: str) -> list[Pick]:
        # A unit is told from another army's by its army's name.
        rows = [
            Pick(each.value, each.value or "…", _owner(each.parent) if "." in path and each.parent else None)
            for each in self._names[path]
        ]
        # A name that leads nowhere stays in sight, where a menu would fall back on its first row.
        strays = dict.fromkeys(
            each.value
            for each in self._references
            if each.ask.refers == path and each.value and not isinstance(each.value, Link)
        )
        return [*rows, *(Pick(name, name, _("not in the list")) for name in strays)]


def _owner(slot: Slot) -> Wording:
    """What to call the record that holds this answer."""
    record = slot.parent
    while record and not isinstance(record.value, Mapping):
        record = record.parent
    if record is None:
        return _("Setup")
    if name := record.value.get("name"):
        return str(name)
    if isinstance(record.step, int):
        return _("{thing} {number}", thing=record.ask.label, number=record.step + 1)
    return record.ask.label
