"""Walks a form's fields together with its answers, for the checks that look across a whole form."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from vexil.kernel import Ask, Choice, Pairs, Record, Rows, Subset


@dataclass(eq=False)
class Slot:
    """One answer, with the field that asks for it and the place where it stands."""

    ask: Ask
    value: Any
    # The mapping or list that holds it, and its key or index there.
    holder: Any
    step: str | int
    parent: Slot | None = None
    # It is a key of its holder, and not a value.
    is_key: bool = False

    @property
    def place(self) -> tuple[str | int, ...]:
        return (*(self.parent.place if self.parent else ()), self.step)

    @property
    def path(self) -> str:
        """Its place without the indexes, which the same field of every row shares: `armies.units.name`."""
        return ".".join(step for step in self.place if isinstance(step, str))

    def write(self, value: Any) -> None:
        if self.is_key:
            pairs = [(value if key == self.step else key, each) for key, each in self.holder.items()]
            self.holder.clear()
            self.holder.update(pairs)
            self.step = value
        else:
            self.holder[self.step] = value
        self.value = value


def slots(asks: Sequence[Ask], values: Mapping[str, Any], parent: Slot | None = None) -> Iterator[Slot]:
    """Every answer in the order of the page, each record or list before its parts."""
    for ask in asks:
        if ask.name in values:
            yield from _with_parts(Slot(ask, values[ask.name], values, ask.name, parent))


def _with_parts(slot: Slot) -> Iterator[Slot]:
    yield slot
    ask, value = slot.ask, slot.value
    if isinstance(ask, Record) and isinstance(value, dict):
        yield from slots(ask.asks, value, slot)
    elif isinstance(ask, Rows | Subset) and isinstance(value, list):
        row = ask.row if isinstance(ask, Rows) else Choice("", ask.label, ask.picks, refers=ask.refers)
        for index, item in enumerate(value):
            yield from _with_parts(Slot(row, item, value, index, slot))
    elif isinstance(ask, Pairs) and isinstance(value, dict):
        for key, item in list(value.items()):
            yield Slot(ask.key, key, value, key, slot, is_key=True)
            yield from _with_parts(Slot(ask.value, item, value, key, slot))


def rewritten(asks: Sequence[Ask], change: Callable[[Ask], Ask]) -> list[Ask]:
    """The fields after `change`, which gets the innermost first."""

    def one(ask: Ask) -> Ask:
        match ask:
            case Record():
                ask = replace(ask, asks=rewritten(ask.asks, change))
            case Rows():
                ask = replace(ask, row=one(ask.row))
            case Pairs():
                ask = replace(ask, key=one(ask.key), value=one(ask.value))
        return change(ask)

    return [one(ask) for ask in asks]
