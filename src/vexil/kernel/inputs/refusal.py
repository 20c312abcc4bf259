"""The exceptions by which input is refused, and look-ups that refuse an unknown name."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple, TypeVar

from ..text.names import name_key, spelling
from ..text.phrases import Phrase, _

T = TypeVar("T")
Place = tuple[str | int, ...]


class Refusal(Exception):
    """An order or a setup breaks `rule`. `place` leads to the field at fault, if there is one."""

    def __init__(self, rule: str, message: Phrase, *place: str | int) -> None:
        super().__init__(rule, message, *place)
        self.rule = rule
        self.message = message
        self.place: Place = place

    def __str__(self) -> str:
        return str(self.message)

    def under(self, *place: str | int) -> Refusal:
        """The same refusal, seen from the record that holds the field."""
        self.place = (*place, *self.place)
        return self

    @staticmethod
    @contextmanager
    def within(*place: str | int) -> Iterator[None]:
        """Refusals raised in this block are about the record at this place."""
        try:
            yield
        except Refusal as refusal:
            raise refusal.under(*place) from None


class Malformed(Refusal):
    """Not an order at all: its name or a key is unknown, or a key is missing."""


class WrongDice(Refusal):
    """The faces entered by hand do not fit what the order rolls."""

    def __init__(self, message: Phrase) -> None:
        super().__init__("dice", message, "dice")
        # Saying what is rolled gives these sealed orders away, so a page must lock them first.
        self.revealed_seals: list[str] = []


class HandRoll(NamedTuple):
    """Faces entered by hand for one roll. `start` counts the order's faces that came before them."""

    label: Phrase
    start: int
    faces: tuple[int, ...]


class DiceWanted(WrongDice):
    """The faces entered by hand ran out before this roll."""

    def __init__(
        self, label: Phrase, count: int, sides: int, given: int, made: Sequence[HandRoll] = ()
    ) -> None:
        super().__init__(
            _(
                "More dice are wanted after the {given} given: {count}d{sides} for {label}.",
                given=given,
                count=count,
                sides=sides,
                label=label,
            )
        )
        self.label = label
        self.count = count
        self.sides = sides
        # The rolls that the given faces went to, for a page to show.
        self.made = made


class UnreadableLog(Exception):
    """A stored game that this version cannot open. It is left untouched."""

    def __init__(self, message: Phrase) -> None:
        super().__init__(message)
        self.message = message


def suggest(message: Phrase, typed: object, names: Iterable[str]) -> Phrase:
    """Adds the nearest right name to a complaint about a misspelt one."""
    folded = {name_key(name): name for name in names}
    nearest = get_close_matches(name_key(str(typed)[:100]), folded, n=1, cutoff=0.5)
    if not nearest:
        return message
    return _("{complaint} Did you mean “{name}”?", complaint=message, name=folded[nearest[0]])


def find(things: Mapping[str, T], name: str, kind: Phrase, *place: str | int) -> T:
    """Looks a ship, sector or unit up by name, however it is spelt, or refuses under `unknown`."""
    if name in things:
        return things[name]
    if (spelt := spelling(name, things)) is not None:
        return things[spelt]
    complaint = _("There is no {kind} called “{name}”.", kind=kind, name=name)
    raise Refusal("unknown", suggest(complaint, name, things), *place)
