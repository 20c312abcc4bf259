"""A game: takes an order, has the rules decide it, and writes the entry."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import msgspec

from .desk import Desk, Scene, Unforeseeable
from .dice import CHAIN_LENGTH, HOST, chain
from .event import Event
from .log import FORMAT, Cast, Entry, Log, MemoryLog, Stored, Tally, fetch, overlap
from .model import CLOCK, REFEREE, Model, Name, Prose
from .names import spelling
from .options import Options
from .parsing import parse
from .position import Position, goes_back, read_entries, read_event, voids
from .prompts import Prompt
from .referee import KERNEL_ORDERS, AnyDesk, kernel_prompts
from .refusal import Malformed, Refusal, WrongDice, suggest
from .report import Block
from .ruleset import Due, Order, RuleSet, Status
from .table import Exported, HandedOver, Locked, Opened
from .words import _

Deciding = Callable[[AnyDesk], Iterable[Event]]


@dataclass(slots=True)
class Command:
    """An order as it is given: by whom, when, and with what dice and words."""

    by: str
    do: str
    at: datetime
    fields: Mapping[str, Any] = field(default_factory=dict)
    say: str | None = None
    # Faces rolled by hand. None lets Vexil roll.
    dice: Sequence[int] | None = None
    # The latest entry that the giver had seen, so that a stale order is caught.
    seen: int | None = None


class _Words(Model):
    title: Name | None = None
    say: Prose | None = None


def _check_hand_dice(faces: Sequence[int] | None, options: Options) -> None:
    if faces is not None and not options.hand_dice:
        raise Refusal("dice", _("This game does not take dice rolled by hand."), "dice")


class Game:
    """`secret` gives the dice and the salts: whoever has it can foresee every roll."""

    def __init__(self, ruleset: RuleSet, log: Log, secret: bytes, snapshot: bytes | None = None) -> None:
        self.ruleset = ruleset
        self.log = log
        self.tally = Tally()
        self._secret = secret
        self._position: Position | None = None
        # An entry's number and the dumped position there, so that a replay need not start at the opening.
        self._checkpoint: tuple[int, bytes | None] = (0, None)
        if snapshot is not None:
            tally, _newline, position = snapshot.partition(b"\n")
            self.tally = msgspec.json.decode(tally, type=Tally)
            self._position = Position.load(ruleset, position)
            self._checkpoint = self.tally.head, position
        entries = read_entries(log, self.tally.head + 1, len(log))
        # An entry without dice leaves nothing in the tally that the last one does not replace.
        for entry in [entry for entry in entries[:-1] if entry.dice or entry.chains] + entries[-1:]:
            self.tally.count(entry, entry.hash)
        if self._position is None:
            self._position = Position.replay(ruleset, entries)
        elif any(map(goes_back, entries)):
            self._position = None
        else:
            self._position.play(entries)

    @classmethod
    def open(
        cls,
        ruleset: RuleSet,
        setup: object,
        *,
        at: datetime,
        secret: bytes,
        options: object = None,
        title: str | None = None,
        dice: Sequence[int] | None = None,
        log: Log | None = None,
    ) -> Game:
        """Starts at `at`, unless the setup names a time. A refusal's place is as in a game file."""
        title = parse(_Words, {"title": title}, "setup").title
        with Refusal.within("options"):
            chosen = parse(ruleset.options, options or {}, "options")
        _check_hand_dice(dice, chosen)
        game = cls(ruleset, MemoryLog() if log is None else log, secret)

        def opening(desk: AnyDesk) -> Iterable[Event]:
            yield Opened(ruleset=ruleset.id, title=title, options=chosen.model_dump(mode="json"))
            yield from ruleset.open(parsed, desk)

        try:
            parsed = parse(ruleset.setup, setup, "setup")
            game._enter(Command(REFEREE, "open", parsed.opened_at or at, say=parsed.say, dice=dice), opening)
        except WrongDice:
            raise
        except Refusal as refusal:
            raise refusal.under("setup") from None
        return game

    @property
    def position(self) -> Position:
        # Orders are applied in place, for speed. One that fails midway is wiped out by a replay.
        if self._position is None:
            known, start = self._checkpoint
            entries = read_entries(self.log, known + 1, self.tally.head)
            if any(voids(entry, known) for entry in entries):
                self._position = self.position_at(self.tally.head)
            else:
                self._position = Position.replay(self.ruleset, entries, start)
            self._checkpoint = self.tally.head, self._position.dump()
        return self._position

    @property
    def time(self) -> datetime:
        """When the latest entry was made."""
        assert self.tally.time is not None
        return self.tally.time

    @property
    def seats(self) -> list[str]:
        return list(dict.fromkeys(self.ruleset.seats(self.position.state)))

    def position_at(self, entry: int) -> Position:
        return Position.replay(self.ruleset, read_entries(self.log, 1, entry))

    def snapshot(self) -> bytes:
        """A cache of the position, with no secret in it. Only the code that wrote one may read it."""
        return msgspec.json.encode(self.tally) + b"\n" + self.position.dump()

    def scene(self, seat: str | None, now: datetime | None = None, *, blind: bool = False) -> Scene[Any, Any]:
        """A `blind` scene is without the seat's secrets, for a referee who stands in for it."""
        return Scene(self.position, self.log, seat, max(now or self.time, self.time), blind)

    def scene_at(self, entry: int, seat: str | None, *, blind: bool = False) -> Scene[Any, Any]:
        return Scene(self.position_at(entry), self.log, seat, fetch(self.log, entry).read().at, blind)

    def view(self, seat: str | None = REFEREE) -> dict[str, Any]:
        return self.ruleset.view(self.scene(seat))

    def status(self, now: datetime | None = None) -> Status:
        return self.ruleset.status(self.scene(None, now))

    def prompts(self, seat: str, now: datetime | None = None, *, standing_in: bool = False) -> list[Prompt]:
        scene = self.scene(seat, now, blind=standing_in)
        over = self.ruleset.status(scene).over
        by = REFEREE if standing_in else seat
        prompts = [*self.ruleset.prompts(scene), *kernel_prompts(scene, by, self.tally.head, over)]
        return [prompt for prompt in prompts if not self._locked_out(prompt.do)]

    def awaits(self, seat: str, now: datetime | None = None) -> bool:
        """Whether it is this seat's move. That is public, so it is worked out without the seat's secrets."""
        scene: Scene[Any, Any] = Scene(
            self.position, self.log, seat, max(now or self.time, self.time), True, glance=True
        )
        prompts = self.ruleset.prompts(scene)
        return any(prompt.awaited and not self._locked_out(prompt.do) for prompt in prompts)

    def due(self) -> Due | None:
        scene = self.scene(CLOCK)
        if scene.paused or self.ruleset.status(scene).over:
            return None
        dues = [due for due in self.ruleset.due(scene) if not self._locked_out(due.do)]
        return min(dues, key=lambda due: due.at, default=None)

    def give(self, command: Command) -> Stored:
        """Writes one entry, or raises a `Refusal` and changes nothing."""
        desk = self._desk(self.position, command, self._secret)
        order = self._admit(desk, command)
        return self._write(desk, command, order.decide, order)

    def preview(self, command: Command) -> list[Block]:
        """What the order would bring about, up to its first die or secret. Refuses as `give` would."""
        desk = self._desk(Position.load(self.ruleset, self.position.dump()), command, None)
        order = self._admit(desk, command)
        with suppress(Unforeseeable):
            for event in order.decide(desk):
                desk._record(event)
        if desk._touches:
            # A dry run may stop before the order has said what it touches.
            self._check_fresh(desk, command.seen)
        events = (read_event(self.ruleset, stored, self.ruleset.format) for stored in desk._events)
        return [block for event in events for block in event.preview()]

    def lock(self, command: Command, wrong: WrongDice) -> Stored:
        """Opens the seals that a question about this order's dice would give away, and waits for it."""

        def locking(desk: AnyDesk) -> Iterable[Event]:
            yield Locked(order=self._kind(command.do).do)
            for key in wrong.betrays:
                desk._open(key)

        return self._enter(Command(command.by, "lock", command.at), locking)

    def hand_over(self, seat: str, at: datetime) -> Stored:
        """Tells all players that somebody else now holds this seat, and can read its secrets."""

        def handing(desk: AnyDesk) -> Iterable[Event]:
            desk.touch("seats", seat)
            yield HandedOver(seat=seat)

        return self._enter(Command(REFEREE, "hand_over", max(at, self.time)), handing)

    def note_export(self, at: datetime) -> Stored:
        """Tells all players that a copy of the game was taken with its secrets."""

        def noting(desk: AnyDesk) -> Iterable[Event]:
            desk.touch("copies")
            yield Exported()

        return self._enter(Command(REFEREE, "export", max(at, self.time)), noting)

    def renew_dice(self, secret: bytes, at: datetime) -> Stored:
        """Starts a new chain, for a game whose old secret may have been used or seen elsewhere."""

        def renewing(desk: AnyDesk) -> Iterable[Event]:
            desk.touch("dice")
            return ()

        old, self._secret = self._secret, secret
        try:
            return self._enter(Command(REFEREE, "renew_dice", max(at, self.time)), renewing)
        except BaseException:
            # The log still holds the old chain, and a roll from the new one would never verify.
            self._secret = old
            raise

    def _kind(self, do: str) -> type[Order]:
        if kind := self.ruleset.orders_by_name.get(do) or KERNEL_ORDERS.get(do):
            return kind
        kinds = KERNEL_ORDERS | self.ruleset.orders_by_name
        if spelt := spelling(do, kinds):
            return kinds[spelt]
        raise Malformed("unknown", suggest(_("There is no order “{name}”.", name=do), do, kinds), "do")

    def _locked_out(self, do: str) -> bool:
        return self.position.table.locked_for not in (None, do) and do not in ("rewind", "pause", "resume")

    def _admit(self, desk: AnyDesk, command: Command) -> Order:
        kind, table = self._kind(command.do), desk._table
        if command.at < self.time:
            text = _("Time never runs backwards: the game has already reached {time}.", time=self.time)
            raise Refusal("time", text, "at")
        if self.ruleset.status(desk).over and not kind.after_end:
            raise Refusal("over", _("The game has ended."))
        if command.by == CLOCK and table.paused_at:
            raise Refusal("time", _("The game is paused, so the clock does nothing."))
        if table.locked_for and self._locked_out(kind.do):
            raise Refusal("dice", _("Orders are locked until the dice of this round are entered."))
        if command.dice is not None:
            _check_hand_dice(command.dice, desk.options)
        return parse(kind, command.fields, kind.rule)

    def _desk(self, position: Position, command: Command, secret: bytes | None) -> AnyDesk:
        say = command.say and parse(_Words, {"say": command.say}, "say").say
        return Desk(position, self.log, self.tally, command.by, command.at, say or None, command.dice, secret)

    def _check_fresh(self, desk: AnyDesk, seen: int | None) -> None:
        if seen is None or seen >= self.tally.head:
            return
        concerns = (desk._touches or [()]) + desk._relies
        for entry in read_entries(self.log, max(seen, 0) + 1, self.tally.head):
            if overlap(entry.touches, concerns):
                raise Refusal(
                    "stale", _("The game has moved on since you looked. Look again, then send your order.")
                )

    def _enter(self, command: Command, decide: Deciding) -> Stored:
        """Writes an entry that no order brings about."""
        return self._write(self._desk(self.position, command, self._secret), command, decide, None)

    def _write(self, desk: AnyDesk, command: Command, decide: Deciding, order: Order | None) -> Stored:
        position = desk._position
        try:
            self._decide(desk, command, decide)
            if position.table.locked_for and order and order.do == position.table.locked_for:
                desk._record(Locked(order=None))
            entry = self._entry(desk, command, order)
            stored = Stored.write(entry, desk._private)
            self.log.append(stored)
        except BaseException:
            if desk._events:
                self._position = None
            raise
        self.tally.count(entry, stored.hash)
        if goes_back(entry):
            self._position = None
        else:
            position.track_undo(entry)
        return stored

    def _decide(self, desk: AnyDesk, command: Command, decide: Deciding) -> None:
        try:
            for event in decide(desk):
                desk._record(event)
            if desk._hand:
                desk._hand.check_all_used()
        except WrongDice as wrong:
            self._check_fresh(desk, command.seen)
            wrong.betrays = desk._opened_before_dice
            raise
        except Refusal as refusal:
            if desk._rolls:
                # Such a refusal would tell its giver about a roll that he can then avoid.
                raise AssertionError(f"{command.do} was refused after a roll") from refusal
            raise
        self._check_fresh(desk, command.seen)

    def _entry(self, desk: AnyDesk, command: Command, order: Order | None) -> Entry:
        tally, sealed = self.tally, desk._private is not None
        shown = command.fields and not sealed
        dice = None
        if desk._rolls:
            links = {HOST: desk._link.hex()} if desk._link else {}
            dice = Cast(number=tally.rolls + 1, links=links, rolls=desk._rolls)
        chains = {}
        if tally.head == 0:
            chains[HOST] = chain(self._secret, tally.chain)[0].hex()
        elif command.do == "renew_dice" or (desk._link and tally.links_spent + 1 == CHAIN_LENGTH):
            chains[HOST] = chain(self._secret, tally.chain + 1)[0].hex()
        return Entry(
            number=tally.head + 1,
            prev=tally.receipt,
            format=(FORMAT, self.ruleset.format),
            at=command.at,
            by=command.by,
            instead_of=desk._instead_of,
            do=order.do if order else command.do,
            fields=order.model_dump(mode="json", exclude_unset=True) if order and shown else {},
            say=None if sealed else desk.say,
            touches=desk._touches or [()],
            relies=desk._relies,
            dice=dice,
            chains=chains,
            events=desk._events,
        )
