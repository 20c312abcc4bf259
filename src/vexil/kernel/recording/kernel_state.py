"""What the kernel keeps for every game (options, deadlines, seals), and the events that change it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from ..inputs.model import CLOCK, REFEREE
from ..text.phrases import Phrase, Wording, _
from .dice import Roll
from .event import Event
from .log import Touch
from .report import Dice, Line, Quote, Report


@dataclass(slots=True)
class Seal:
    """A sealed order that is in force: a secret choice of `seat`, stored beside this `entry`."""

    entry: int
    seat: str
    # Opened ahead of the rules, for dice rolled by hand.
    open: bool = False
    # Another seat that may read the secret, but not its role-play text.
    shown_to: str | None = None


@dataclass(slots=True)
class Undoable:
    """A seat's last order, which can still be taken back."""

    entry: int
    touches: list[Touch]


@dataclass(eq=False)
class VoidEntries(Set[int]):
    """The numbers of the entries that were undone or rewound. A rewind over thousands takes one span."""

    # The first and the last of each, in order.
    spans: list[tuple[int, int]] = field(default_factory=list)

    def add(self, first: int, last: int) -> None:
        """Adds a span of entries, which must come after all those added so far."""
        self.spans.append((first, last))

    def __contains__(self, number: Any) -> bool:
        before = bisect_right(self.spans, number, key=lambda span: span[0])
        return before > 0 and number <= self.spans[before - 1][1]

    def __iter__(self) -> Iterator[int]:
        return (number for first, last in self.spans for number in range(first, last + 1))

    def __len__(self) -> int:
        return sum(last - first + 1 for first, last in self.spans)

    @classmethod
    def _from_iterable(cls, numbers: Iterable[Any]) -> set[Any]:
        """What `|`, `&` and `-` give."""
        return set(numbers)


@dataclass(slots=True)
class KernelState:
    title: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    deadlines: dict[str, datetime] = field(default_factory=dict)
    paused_at: datetime | None = None
    seals: dict[str, Seal] = field(default_factory=dict)
    # The order that the game waits for, once seals were opened to ask for its dice.
    locked_for: str | None = None
    undoable: dict[str, Undoable] = field(default_factory=dict)
    void: VoidEntries = field(default_factory=VoidEntries)
    # The game keeps secrets, or has kept some.
    had_secrets: bool = False
    # The referee has shown them to everybody, though the game is not over.
    secrets_opened: bool = False
    # This is a copy, which holds only what `side` knows.
    veiled: bool = False
    side: str | None = None


def seat_name(seat: str) -> Wording:
    return {REFEREE: _("Referee"), CLOCK: _("Clock")}.get(seat, seat)


class KernelEvent(Event):
    """An event of the kernel's own, which is applied to the `KernelState`."""


class Opened(KernelEvent):
    event = "game.opened"
    ruleset: str
    title: str | None
    # Defaults included, so that a later change of default leaves this game alone.
    options: dict[str, Any]

    def apply(self, kernel_state: KernelState) -> None:
        kernel_state.title, kernel_state.options = self.title, self.options

    def closes(self) -> Phrase:
        return _("Opening")


class OptionChanged(KernelEvent):
    event = "game.option_changed"
    name: str
    was: Any
    value: Any

    def apply(self, kernel_state: KernelState) -> None:
        kernel_state.options = {**kernel_state.options, self.name: self.value}


class DeadlineSet(KernelEvent):
    event = "game.deadline_set"
    name: str
    at: datetime | None

    def apply(self, kernel_state: KernelState) -> None:
        if self.at is None:
            kernel_state.deadlines.pop(self.name, None)
        else:
            kernel_state.deadlines[self.name] = self.at


class Extended(KernelEvent):
    event = "game.extended"
    name: str
    seconds: float
    until: datetime
    # If so, `until` moves on with the pause, and is no date to tell.
    paused: bool = False

    def apply(self, kernel_state: KernelState) -> None:
        # The order that set the deadline may have been undone since.
        if self.name in kernel_state.deadlines:
            kernel_state.deadlines[self.name] += timedelta(seconds=self.seconds)


class Paused(KernelEvent):
    event = "game.paused"
    at: datetime

    def apply(self, kernel_state: KernelState) -> None:
        kernel_state.paused_at = self.at

    def report(self) -> Report:
        yield Line(_("The game is paused. Deadlines keep the time that they have left."), tone="strong")


class Resumed(KernelEvent):
    event = "game.resumed"
    at: datetime

    def apply(self, kernel_state: KernelState) -> None:
        stopped = self.at - (kernel_state.paused_at or self.at)
        kernel_state.deadlines = {name: at + stopped for name, at in kernel_state.deadlines.items()}
        kernel_state.paused_at = None

    def report(self) -> Report:
        yield Line(_("The game resumes."), tone="strong")


class Sealed(KernelEvent):
    event = "game.sealed"
    key: str
    entry: int
    seat: str
    commitment: str

    def apply(self, kernel_state: KernelState) -> None:
        kernel_state.seals[self.key] = Seal(self.entry, self.seat)


class SealShown(KernelEvent):
    event = "game.seal_shown"
    key: str
    seat: str

    def apply(self, kernel_state: KernelState) -> None:
        kernel_state.seals[self.key].shown_to = self.seat


class Unsealed(KernelEvent):
    event = "game.unsealed"
    key: str
    entry: int
    seat: str
    private: str

    def apply(self, kernel_state: KernelState) -> None:
        kernel_state.seals[self.key].open = True


class SealRemoved(KernelEvent):
    event = "game.seal_removed"
    key: str

    def apply(self, kernel_state: KernelState) -> None:
        del kernel_state.seals[self.key]


class Locked(KernelEvent):
    event = "game.locked"
    order: str | None

    def apply(self, kernel_state: KernelState) -> None:
        kernel_state.locked_for = self.order

    def report(self) -> Report:
        if self.order:
            yield Line(_("Orders are locked and opened, for dice rolled by hand."), "dice", "strong")


class Corrected(KernelEvent):
    event = "game.corrected"
    path: str
    was: Any
    value: Any
    reason: str


class CorrectedUnseen(KernelEvent):
    """What the players of a game with secrets are told of a correction, besides its events."""

    event = "game.corrected_unseen"
    reason: str

    def report(self) -> Report:
        yield Line(_("The referee corrects a value: {reason}", reason=self.reason), tone="strong")


class RolledUnseenByHand(KernelEvent):
    event = "game.rolled_unseen_by_hand"

    def report(self) -> Report:
        yield Line(_("These hidden dice were rolled by hand, and are unverified."), "dice", "quiet")


class SecretsShown(KernelEvent):
    """Somebody comes to see the whole of a game with secrets, or ceases to."""

    event = "game.secrets_shown"
    name: str
    # If not, they have seen it, and now hold a player's seat.
    sees_all: bool

    def report(self) -> Report:
        if self.sees_all:
            text = _("{name} now referees without a seat, and sees all that is hidden.", name=self.name)
        else:
            text = _("{name} now holds a player's seat, having seen all that was hidden.", name=self.name)
        yield Line(text, tone="strong")


class SecretsOpened(KernelEvent):
    event = "game.secrets_opened"

    def apply(self, kernel_state: KernelState) -> None:
        kernel_state.secrets_opened = True

    def report(self) -> Report:
        yield Line(_("The referee opens the game's secrets: everybody now sees everything."), tone="strong")


class FogFell(KernelEvent):
    """A rewind has made a finished game keep its secrets again."""

    event = "game.fog_fell"

    def report(self) -> Report:
        text = _("The game keeps its secrets again, but everybody has been able to read those so far.")
        yield Line(text, tone="strong")


class Undone(KernelEvent):
    event = "game.undone"
    entry: int

    def report(self) -> Report:
        yield Line(_("The order of entry {entry} is taken back.", entry=self.entry))


class Rewound(KernelEvent):
    event = "game.rewound"
    to: int
    # The time of that entry: deadlines get back what they had left then.
    time: datetime
    reason: str

    def apply(self, kernel_state: KernelState) -> None:
        kernel_state.paused_at = kernel_state.paused_at or self.time

    def report(self) -> Report:
        text = _(
            "The referee rewinds to entry {entry} and pauses the game: {reason}",
            entry=self.to,
            reason=self.reason,
        )
        yield Line(text, tone="strong")


class DiceRolled(KernelEvent):
    event = "game.dice_rolled"
    seat: str
    roll: str
    reason: str
    throws: list[Roll]
    total: int

    def report(self) -> Report:
        yield Quote(self.reason, seat_name(self.seat))
        text = _(
            "{seat} rolls {roll}: {dice} gives {total}.",
            seat=seat_name(self.seat),
            roll=self.roll,
            dice=[Dice(throw) for throw in self.throws],
            total=self.total,
        )
        yield Line(text, tone="strong")


class HandedOver(KernelEvent):
    event = "game.handed_over"
    seat: str

    def report(self) -> Report:
        yield Line(_("The seat of {seat} changes hands.", seat=seat_name(self.seat)), tone="strong")


class RefereeAppointed(KernelEvent):
    event = "game.referee_appointed"
    name: str

    def report(self) -> Report:
        yield Line(_("The club gives this game a new referee: {name}.", name=self.name), tone="strong")


class Exported(KernelEvent):
    event = "game.exported"

    def report(self) -> Report:
        text = _(
            "The club's owner made a transfer file of this game. It shows them every sealed order so far."
        )
        yield Line(text, tone="strong")


class SecretsExported(KernelEvent):
    event = "game.secrets_exported"

    def report(self) -> Report:
        yield Line(_("It also shows them all that is hidden from the players."), tone="strong")


KERNEL_EVENTS: dict[str, type[Event]] = {kind.event: kind for kind in KernelEvent.__subclasses__()}
