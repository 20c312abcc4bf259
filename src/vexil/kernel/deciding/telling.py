"""Works out what each side is told of an order, and splits its entry into public and hidden parts."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec

from ..inputs.model import CLOCK, REFEREE
from ..recording.dice import Roll
from ..recording.event import Event
from ..recording.hidden_parts import HiddenPart
from ..recording.kernel_state import (
    Corrected,
    CorrectedUnseen,
    KernelEvent,
    RolledUnseenByHand,
    Sealed,
    SealRemoved,
    SealShown,
    Unsealed,
)
from ..recording.log import ASIDE, FORMAT_WITH_SECRETS, Commitments, Entry, Touch, digest
from .ruleset import RuleSet
from .secrets import Secrets

# The name of an order, for those who are not told which it was.
SOME_ORDER = "order"


def told_events(secrets: Secrets, state: Any, event: Event, side: str | None) -> list[Event]:
    """What a side is told of an event that has just been applied: the rule set's, or the kernel's own."""
    match event:
        case Sealed() | Unsealed():
            return [event] if side is not None and secrets.sides(state).get(event.seat) == side else []
        case SealShown() | SealRemoved() | RolledUnseenByHand():
            return []
        case Corrected():
            return [CorrectedUnseen(reason=event.reason)]
        case KernelEvent():
            return [event]
    return list(secrets.tell(state, event, side))


@dataclass
class _Told:
    events: list[dict[str, Any]] = field(default_factory=list)
    touches: list[Touch] = field(default_factory=list)


class Telling:
    """Collects, event by event, what each side is told of one order.

    It starts at the first event after which the game keeps secrets.
    """

    def __init__(self, ruleset: RuleSet, secrets: Secrets, earlier: Sequence[dict[str, Any]]) -> None:
        self._ruleset = ruleset
        self._secrets = secrets
        # For each event: the seats' sides just after it, and what each side and a spectator is told.
        self._steps: list[tuple[Mapping[str, str], dict[str | None, _Told]]] = [
            ({}, {None: _Told(list(earlier), [()] if earlier else [])})
        ]

    def note(self, state: Any, event: Event, stored: dict[str, Any]) -> None:
        secrets = self._secrets
        if not secrets.kept(state):
            self._steps.append(({}, {None: _Told([stored], [()])}))
            return
        sides = dict(secrets.sides(state))
        by_side = {side: _Told() for side in [None, *sides.values()]}
        for side, told in by_side.items():
            for each in told_events(secrets, state, event, side):
                told.events.append(stored if each is event else each.stored())
                if not isinstance(each, KernelEvent):
                    told.touches += secrets.touches(state, each)
        self._steps.append((sides, by_side))

    def entry_for(self, whole: Entry, seats: Sequence[str], givers_touches: Sequence[Touch]) -> Entry:
        """The entry as the seats of one side are told it. With no seats, as a spectator is."""
        told = _Told()
        its_sides = self._sides_of(seats[0]) if seats else [None] * len(self._steps)
        for side, (_sides, by_side) in zip(its_sides, self._steps, strict=True):
            step = by_side.get(side, by_side[None])
            told.events += step.events
            told.touches += step.touches
        if whole.do == "correct":
            return msgspec.structs.replace(whole, fields={}, touches=[()], relies=[], events=told.events)
        if whole.do not in self._ruleset.orders_by_name:
            return msgspec.structs.replace(
                whole, events=told.events, relies=[], touches=_public_touches(whole)
            )
        own = not {whole.by, *whole.instead_of}.isdisjoint(seats)
        named = own or whole.do in self._secrets.open_orders
        touches = [*(givers_touches if own else ()), *told.touches]
        return msgspec.structs.replace(
            whole,
            do=whole.do if named else SOME_ORDER,
            fields=whole.fields if own else {},
            say=whole.say if named or (whole.by == REFEREE and not whole.instead_of) else None,
            touches=list(dict.fromkeys(touches)) or [ASIDE],
            relies=[],
            events=told.events,
        )

    def sides(self, state: Any, giver: str) -> list[list[str]]:
        """The seats, gathered by what they are told. One that has just changed sides is on its own."""
        at_the_end = self._secrets.sides(state)
        seats = dict.fromkeys([*at_the_end, *(seat for sides, _told in self._steps for seat in sides)])
        gathered: dict[tuple[str | None, ...], list[str]] = {}
        for seat in seats:
            gathered.setdefault((at_the_end.get(seat), *self._sides_of(seat)), []).append(seat)
        return [*gathered.values(), *([] if giver in (REFEREE, CLOCK, *seats) else [[giver]])]

    def _sides_of(self, seat: str) -> list[str | None]:
        """The seat's side at each event.

        One that the order brings in is on its side from the order's start.
        """
        first = next((sides[seat] for sides, _told in self._steps if seat in sides), None)
        return [sides.get(seat, first) for sides, _told in self._steps]


def _public_touches(entry: Entry) -> list[Touch]:
    """What all are told that one of the kernel's own orders touches.

    For the opening and a change of options it is the whole game, since the rule set adds touches to those.
    """
    return [()] if entry.do in ("open", "set_options") else entry.touches


@dataclass(frozen=True)
class HiddenDice:
    link: bytes | None
    rolls: list[Roll]
    # The public end of a new chain for them.
    new_chain: bytes | None


def _abridged(events: list[dict[str, Any]], public: list[dict[str, Any]]) -> list[int | dict[str, Any]]:
    """The events, each replaced by its index in `public` if it is there too. No index is used twice."""
    places: dict[bytes, list[int]] = {}
    for place, event in reversed(list(enumerate(public))):
        places.setdefault(msgspec.json.encode(event), []).append(place)
    return [free.pop() if (free := places.get(msgspec.json.encode(event))) else event for event in events]


def split_entry(
    whole: Entry,
    public: Entry,
    sides: Sequence[tuple[list[str], Entry]],
    dice: HiddenDice,
    salt: Callable[[int], str],
    *,
    lifted: bool,
) -> tuple[Entry, str]:
    """The entry that goes into the log, and the lines of its hidden parts."""
    parts = [
        HiddenPart(
            opens=whole.number,
            salt=salt(index),
            seats=seats,
            do=entry.do,
            fields=entry.fields,
            say=entry.say,
            touches=entry.touches,
            relies=entry.relies,
            events=_abridged(entry.events, public.events),
        )
        for index, (seats, entry) in enumerate([(None, whole), *sides])
    ]
    parts[0].link, parts[0].rolls = dice.link.hex() if dice.link else None, dice.rolls
    lines = [part.line() for part in parts]
    commitments = Commitments(
        whole=digest(lines[0]),
        sides=[digest(line) for line in lines[1:]],
        chain=dice.new_chain.hex() if dice.new_chain else None,
        lifted=lifted,
    )
    versions = (FORMAT_WITH_SECRETS, whole.format[1])
    return msgspec.structs.replace(public, format=versions, hidden=commitments), "\n".join(lines)
