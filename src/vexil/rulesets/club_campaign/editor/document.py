"""The rules as the editor holds them: their file's data in its long form, sound or not."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from vexil.kernel import _, name_key, parse

from ..formulas.parser import is_name
from ..setup.campaign_rules import CampaignRules
from ..setup.checking.formulas import Where
from ..setup.game_terms import game_questions

# Stands for a formula or a name that is still to be filled in. It reads as a name that means nothing.
HOLE = "_"
_LONGEST_IDENTIFIER = 60


def started(file: object, say: Callable[[object], str]) -> dict[str, Any]:
    """A file's rules with no short forms and with every scalar as text. With no file, a blank campaign."""
    blank = {"name": say(_("My campaign")), "phases": [{"name": say(_("Games")), "battles": ["report"]}]}
    rules = parse(CampaignRules, blank if file is None else file, "K4")
    data = rules.model_dump(mode="json", exclude_defaults=True)
    # A game's own answers come with `played_as`, and must go with it.
    for name, question in game_questions(rules.battles.played_as).items():
        if data["battles"]["asks"][name] == question:
            del data["battles"]["asks"][name]
    return data


def identifier(label: str, taken: Iterable[str] = (), *, keep_capitals: bool = False) -> str:
    """The name by which formulas will know what has this label. `keep_capitals` spares an “XP”."""
    letters = label if keep_capitals and label[1:] != label[1:].lower() else label.lower()
    stem = re.sub(r"\W+", "_", letters).strip("_")[:_LONGEST_IDENTIFIER].rstrip("_") or "x"
    stem = stem if is_name(stem) and stem.lower() not in ("and", "or", "in", "it") else f"x_{stem}"
    return unused(stem, taken, "_") if is_name(stem) else unused("x", taken, "_")


def unused(name: str, taken: Iterable[str], gap: str = " ") -> str:
    """The name, or else the name with the first number that sets it apart."""
    keys = {name_key(each) for each in taken}
    tries = (name if number == 1 else f"{name}{gap}{number}" for number in range(1, len(keys) + 2))
    return next(each for each in tries if name_key(each) not in keys)


def rekey(entries: dict[str, Any], old: str, new: str) -> None:
    """Renames a key. Its entry keeps its place in the order."""
    renamed = {new if key == old else key: value for key, value in entries.items()}
    entries.clear()
    entries.update(renamed)


@dataclass(frozen=True)
class Spot:
    """A place in the rules, which may hold nothing yet. `rules / "battles" / "limit"` is one."""

    root: dict[str, Any]
    path: Where = ()
    # Its name in the page. An entry counts by its position there, so renaming it changes no field's name.
    id: str = "r"

    def __truediv__(self, key: str | int) -> Spot:
        return Spot(self.root, (*self.path, key), f"{self.id}.{key}")

    @property
    def key(self) -> str:
        return str(self.path[-1])

    @property
    def parent(self) -> Spot:
        return Spot(self.root, self.path[:-1], self.id.rpartition(".")[0])

    def entries(self) -> list[Spot]:
        """The items of a list, or the named entries of a record."""
        held = self.get(())
        keys: Iterable[str | int] = held if isinstance(held, dict) else range(len(held))
        return [Spot(self.root, (*self.path, key), f"{self.id}.{at}") for at, key in enumerate(keys)]

    def get(self, default: Any = None) -> Any:
        found: Any = self.root
        for key in self.path:
            try:
                found = found[key]
            except (LookupError, TypeError):
                return default
        return default if found is None else found

    def made(self, empty: Any) -> Any:
        """What it holds, after `empty` has been put there if it held nothing."""
        if self.get() is None:
            self.set(empty)
        return self.get()

    def set(self, value: Any) -> None:
        self.parent.made({})[self.path[-1]] = value

    def filled(self, value: Any) -> Spot:
        self.set(value)
        return self

    def clear(self) -> None:
        """Removes what it holds. An item of a list is taken out of it."""
        if self.get() is not None:
            del self.parent.get()[self.path[-1]]

    def put(self, value: Any, usual: Any = "") -> None:
        """Sets it, but clears it for the value that it has when the file says nothing."""
        if value == usual:
            self.clear()
        else:
            self.set(value)

    def append(self, item: Any) -> Spot:
        self.made([]).append(item)
        return self.entries()[-1]

    def add(self, name: str, entry: Any) -> Spot:
        self.made({})[name] = entry
        return self.entries()[-1]

    def move(self, by: int) -> Spot:
        """Moves an item or an entry among its neighbours, and gives its new spot."""
        held = self.parent.get()
        items = list(held.items()) if isinstance(held, dict) else list(held)
        at = [each.path for each in self.parent.entries()].index(self.path)
        to = max(0, min(len(items) - 1, at + by))
        items.insert(to, items.pop(at))
        held.clear()
        (held.update if isinstance(held, dict) else held.extend)(items)
        return self.parent.entries()[to]
