"""How a rule set says which of its records users may bring in from a spreadsheet, an army list or a post."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel

from ..text.names import name_key, plain_letters
from ..text.phrases import Phrase


@dataclass(frozen=True)
class ListedProfile:
    """A miniature's statistics in its game's army book, as an army builder's file gives them."""

    name: str
    # What the builder files it under: "Unit", "War Engine".
    kind: str
    # How many of the unit's models have it. A character who only joins another model counts for none.
    models: int
    # Its `type`, `unit type`, `dc`, `damage capacity`, `notes` and `unit notes`, where it has them.
    values: Mapping[str, str]


@dataclass(frozen=True)
class ListedUnit:
    """A unit of an army builder's list."""

    # The player's own name for it, if they gave one.
    name: str
    # What the army book calls it.
    entry: str
    points: float
    models: int
    role: str
    faction: str
    # The builder's id, which stays the same while the list is edited.
    ref: str
    # The names of the models and the wargear in it.
    parts: Sequence[str] = ()
    # A list in text has none.
    profiles: Sequence[ListedProfile] = ()

    def mentions(self, words: str) -> bool:
        """Whether these words are in its entry or in a part, whatever the case, accents and punctuation."""
        return any(plain(words) in plain(name) for name in (self.entry, *self.parts))


@dataclass
class Loaded:
    """Records as a form holds them, and whatever in their source was left out or guessed."""

    rows: list[dict[str, Any]] = field(default_factory=list)
    notes: list[Phrase] = field(default_factory=list)


@dataclass(frozen=True)
class Shorthand:
    """A column whose cells hold several fields at once, as "3 ALe F2" does."""

    headings: str
    # Gives those fields, or raises `Invalid`. Its lists add to the record's own.
    read: Callable[[str], Mapping[str, Any]]


@dataclass(frozen=True)
class Importer:
    """How to read a list of `model` from a file or a paste, wherever a form or a game file wants one.

    Fields are known by their names and titles, and values by their labels, in every language. Further words
    are given in one string, with commas between them.
    """

    model: type[BaseModel]
    # The rows of the template.
    examples: Sequence[Mapping[str, Any]] = ()
    # By field, with a dot for a field of an inner record: `leader.name`.
    headings: Mapping[str, str] = field(default_factory=dict)
    # By field, then by value.
    values: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    shorthands: Sequence[Shorthand] = ()
    from_roster: Callable[[ListedUnit], dict[str, Any]] | None = None
    # Reads a paste that is not a table.
    from_post: Callable[[str], Loaded] | None = None
    # Where a game's own rules add columns, its forms ask for a subclass of `model` that has them. This takes
    # the subclass, and gives its importer.
    for_subclass: Callable[[Any], Importer] | None = None
    # Says, for the preview, what `from_roster` had to guess about these units.
    roster_guesses: Callable[[Sequence[ListedUnit]], Iterable[Phrase]] | None = None
    # A sheet may spread over several columns what a record keeps in one field. This is the model of such a
    # sheet's rows, with what makes a record of one. It serves where it explains more of the headings.
    spelt_out: tuple[type[BaseModel], Callable[[dict[str, Any]], dict[str, Any]]] | None = None


def importer_of(importers: Iterable[Importer], model: type[BaseModel] | None) -> Importer | None:
    found = next((each for each in importers if model and issubclass(model, each.model)), None)
    return found.for_subclass(model) if found and found.for_subclass and model is not found.model else found


def plain(text: str) -> str:
    """Words as they are compared: in lower case, with no accent and no punctuation."""
    return " ".join(re.findall(r"[^\W_]+", plain_letters(text)))


def numbered(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """The same names, where a repeated or `taken` one gets the next free number: "Scouts", "Scouts 2"."""
    used, own = set(map(name_key, taken)), set(map(name_key, names))
    latest: dict[str, int] = {}
    result = []
    for name in names:
        folded, free = name_key(name), name
        while name_key(free) in used or (free != name and name_key(free) in own):
            latest[folded] = latest.get(folded, 1) + 1
            free = f"{name[:110]} {latest[folded]}"
        used.add(name_key(free))
        result.append(free)
    return result
