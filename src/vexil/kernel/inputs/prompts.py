"""The orders open to a seat, with typed fields. Forms, API hints and random play all come from these."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from hashlib import sha256
from typing import Any

from pydantic import BaseModel

from ..text.phrases import Wording
from .matching import Matching
from .model import LARGEST


@dataclass(frozen=True)
class Pick:
    """One thing that can be chosen. The hint says what choosing it means: "4+", "2 points"."""

    value: str | int | bool | None
    label: Wording
    hint: Wording | None = None


@dataclass(frozen=True)
class Ask:
    """A field of an order. One that is not `required` is left out of the order when blank."""

    name: str
    label: Wording
    _: KW_ONLY
    required: bool = True
    default: Any = None
    help: Wording | None = None
    # The list of the setup whose row it names, as in `Refers`.
    refers: str | None = None


@dataclass(frozen=True)
class Choice(Ask):
    """A field that takes one of its `picks`."""

    picks: Sequence[Pick]
    # What leaving an optional choice blank means: "Hold fire".
    blank: Wording | None = None


@dataclass(frozen=True)
class Subset(Ask):
    """A field that takes several of its `picks`."""

    picks: Sequence[Pick]
    least: int = 1
    most: int | None = None


@dataclass(frozen=True)
class Number(Ask):
    least: float = 0
    most: float = LARGEST
    whole: bool = True


@dataclass(frozen=True)
class Flag(Ask):
    pass


@dataclass(frozen=True)
class Text(Ask):
    long: bool = False
    usual: Sequence[Pick] = ()
    player: bool = False
    # Forms keep it, but do not show it.
    carried: bool = False
    # A record that is typed or pasted whole, and which its `grid()` writes back.
    model: type[BaseModel] | None = None
    # Its kind, if it is a `Shared` name.
    shared: str | None = None
    # For a new name, those in use: pages refuse another spelling of one.
    taken: Sequence[str] = ()


@dataclass(frozen=True)
class Point(Ask):
    """`[x, y]` on a table of this size."""

    width: float
    height: float


@dataclass(frozen=True)
class Photo(Ask):
    pass


@dataclass(frozen=True)
class Record(Ask):
    """Named fields, given as one mapping."""

    asks: Sequence[Ask]
    model: type[BaseModel] | None = None


@dataclass(frozen=True)
class Series(Ask):
    """A fixed run of fields, given as one list, in which a blank is null."""

    asks: Sequence[Ask]


@dataclass(frozen=True)
class Rows(Ask):
    """A list that the user lengthens."""

    row: Ask
    least: int = 0
    most: int | None = None
    # For an army's newer list: a file then replaces the rows, and its preview shows who keeps which record.
    matching: Matching | None = None
    # As `Widget("unique")` says.
    unique: bool = False


@dataclass(frozen=True)
class Pairs(Ask):
    """A mapping whose keys the user chooses too."""

    key: Ask
    value: Ask


@dataclass(frozen=True)
class Raw(Ask):
    """A value that no other field can hold, typed as in a game file."""


@dataclass(frozen=True)
class Prompt:
    """An order that a seat may give now. `fixed` names its owner too, so that a referee can give it."""

    do: str
    label: Wording
    fixed: Mapping[str, Any] = field(default_factory=dict)
    asks: Sequence[Ask] = ()
    _: KW_ONLY
    help: Wording | None = None
    # The words on the button, if they differ from the label.
    verb: Wording | None = None
    # The role-play text that its form starts with.
    say: str = ""
    # The game waits for this: it is the seat's move.
    awaited: bool = False
    # Some values that the fields allow may still be refused, as a point on a crowded table is.
    loose: bool = False
    # Hard to take back, so pages ask twice.
    grave: bool = False
    # Tells one asking of a recurring prompt from the next: the turn's number, say. A half-filled form keeps
    # its picks only while this and the label stay the same.
    occasion: str = ""
    # It agrees to what another player reported. That is awaited out of turn, and has a notice of its own.
    confirmation: bool = False

    @property
    def key(self) -> str:
        """Tells this prompt from the seat's others, and stays the same from one moment to the next."""
        fixed = json.dumps(self.fixed, sort_keys=True).encode()
        return f"{self.do}-{sha256(fixed).hexdigest()[:10]}"

    def complete(self, answers: Mapping[str, Any]) -> dict[str, Any]:
        """The order's fields: the answers, with the fixed values laid over them."""
        return _overlay(answers, self.fixed)


def _overlay(below: Mapping[str, Any], above: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(below)
    for name, value in above.items():
        both = isinstance(value, Mapping) and isinstance(merged.get(name), Mapping)
        merged[name] = _overlay(merged[name], value) if both else value
    return merged
