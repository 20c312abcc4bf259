"""What the rules may look at (`Scene`), and what they may ask for while they decide (`Desk`)."""

from __future__ import annotations

import hmac
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any, Generic, TypeVar, cast

from .dice import CheckableDice, HandDice, Roll, chain
from .event import Event, Secret
from .log import Log, Private, Tally, Touch, digest, fetch
from .model import CLOCK, REFEREE
from .options import Options
from .position import Position, read_event
from .refusal import Refusal
from .table import DeadlineSet, Sealed, SealRemoved, SealShown, Unsealed, seat_name
from .words import Phrase, _

State = TypeVar("State")
Chosen = TypeVar("Chosen", bound=Options)
Kept = TypeVar("Kept", bound=Secret)


class Scene(Generic[State, Chosen]):
    """A position as one seat sees it at one moment. A spectator's `seat` is None.

    The state holds nothing secret, so views and boards may show all of it.
    """

    def __init__(
        self,
        position: Position,
        log: Log,
        seat: str | None,
        now: datetime,
        blind: bool = False,
        *,
        glance: bool = False,
    ) -> None:
        self.state: State = position.state
        self.seat = seat
        self.now = now
        # Asked only whether it is this seat's move, so prompts may leave out their fields, and all but the
        # awaited ones. Every seat is asked after every order.
        self.glance = glance
        self._position = position
        self._table = position.table
        self._log = log
        self._blind = blind

    @property
    def options(self) -> Chosen:
        return cast(Chosen, self._position.options)

    @property
    def paused(self) -> bool:
        return self._table.paused_at is not None

    def deadline(self, name: str) -> datetime | None:
        """While the game is paused, this keeps its distance from `now`."""
        at = self._table.deadlines.get(name)
        return at and at + (self.now - (self._table.paused_at or self.now))

    def is_past(self, name: str, grace: timedelta = timedelta()) -> bool:
        """The last instant is still in time. A deadline that is not set is never past."""
        at = self.deadline(name)
        return at is not None and self.now > at + grace

    def is_sealed(self, key: str) -> bool:
        return key in self._table.seals

    def own_secret(self, key: str, kind: type[Kept]) -> Kept | None:
        """What is sealed under this key, if it is this seat's to read."""
        private = self._own(key)
        return None if private is None else self._read(private, kind)

    def shown_secret(self, key: str, kind: type[Kept]) -> Kept | None:
        """What another seat sealed under this key, if `Desk.show_seal` let this one read it."""
        seal = self._table.seals.get(key)
        if seal is None or self.seat is None or seal.shown_to != self.seat or self._blind:
            return None
        private = fetch(self._log, seal.entry).private
        return None if private is None else self._read(private, kind)

    def own_words(self, key: str) -> str:
        """The role-play text that this seat sealed under this key."""
        private = self._own(key)
        return (private and Private.model_validate_json(private).say) or ""

    def _own(self, key: str) -> str | None:
        seal = self._table.seals.get(key)
        if seal is None or seal.seat != self.seat or (self._blind and self.glance):
            return None
        stored = fetch(self._log, seal.entry)
        # A referee who stands in reads only what the referee sealed.
        return None if self._blind and stored.read().by != REFEREE else stored.private

    def _read(self, private: str, kind: type[Kept]) -> Kept:
        kept = Private.model_validate_json(private)
        secret = read_event(self._position.ruleset, kept.secret, kept.format)
        assert isinstance(secret, kind)
        return secret


class Unforeseeable(Exception):
    """A dry run has reached a die or a secret."""


class Desk(Scene[State, Chosen]):
    """The scene of the seat that gives an order, with the dice, the seals and the deadlines to hand."""

    seat: str

    def __init__(
        self,
        position: Position,
        log: Log,
        tally: Tally,
        by: str,
        at: datetime,
        say: str | None,
        faces: Sequence[int] | None,
        secret: bytes | None,
    ) -> None:
        """Without the game's `secret` it is a dry run."""
        super().__init__(position, log, by, at)
        self.say = say
        self._tally = tally
        self._secret = secret
        self._hand = None if faces is None else HandDice(faces)
        self._dice: CheckableDice | HandDice | None = self._hand
        self._link: bytes | None = None
        self._rolls: list[Roll] = []
        self._events: list[dict[str, Any]] = []
        self._instead_of: list[str] = []
        self._touches: list[Touch] = []
        self._relies: list[Touch] = []
        self._private: str | None = None
        self._opened_before_dice: list[str] = []

    @property
    def by_referee(self) -> bool:
        return self.seat == REFEREE

    def require(self, *players: str | None) -> None:
        """Refuses under `seat` unless one of these gives the order. The referee always may."""
        if self.seat == REFEREE:
            self._instead_of = [p for p in dict.fromkeys(players) if p and p not in (REFEREE, CLOCK)]
        elif self.seat not in players:
            allowed = [seat_name(seat) for seat in dict.fromkeys(players) if seat] or [seat_name(REFEREE)]
            text = _(
                "This order is for {allowed} to give, not {seat}.", allowed=allowed, seat=seat_name(self.seat)
            )
            raise Refusal("seat", text, "by")

    def touch(self, *path: str) -> None:
        """Names something that the order changes. An order that names nothing touches the whole game.

        A touch is public, even in a sealed order. `("ship",)` covers `("ship", "Lance")`.
        """
        self._touches.append(path)

    def rely_on(self, *path: str) -> None:
        """Names something that the order leaves alone, but which must be as its giver saw it."""
        self._relies.append(path)

    def roll(self, label: Phrase, count: int = 1, sides: int = 6) -> Roll:
        """`label` says what the roll is for, to whoever rolls by hand. No refusal may follow a roll."""
        if self._secret is None:
            raise Unforeseeable
        if self._dice is None:
            self._link = chain(self._secret, self._tally.chain)[self._tally.links_spent + 1]
            self._dice = CheckableDice(self._link)
        roll = Roll(throw=len(self._rolls) + 1, sides=sides, faces=self._dice.throw(label, count, sides))
        self._rolls.append(roll)
        return roll

    def set_deadline(self, name: str, after: timedelta) -> None:
        self._record(DeadlineSet(name=name, at=(self._table.paused_at or self.now) + after))

    def clear_deadline(self, name: str) -> None:
        if name in self._table.deadlines:
            self._record(DeadlineSet(name=name, at=None))

    def seal(self, key: str, secret: Secret, *, seat: str) -> None:
        """Keeps the order's fields and role-play text from all but `seat`. It replaces what `key` held."""
        if self._secret is None:
            raise Unforeseeable
        assert self._private is None, "an order seals one secret"
        number = self._tally.head + 1
        salt = hmac.digest(self._secret, b"vexil-salt-%d" % number, "sha256").hex()
        version = self._position.ruleset.format
        self._private = Private(
            salt=salt, format=version, secret=secret.stored(), say=self.say
        ).model_dump_json()
        self._record(Sealed(key=key, entry=number, seat=seat, commitment=digest(self._private)))

    def show_seal(self, key: str, seat: str) -> None:
        """Lets one more seat read a secret, but not its role-play text, until it is replaced."""
        self._record(SealShown(key=key, seat=seat))

    def unseal(self, key: str, kind: type[Kept]) -> Kept:
        """Opens a seal for all to see: the only way for the rules to read one."""
        private = self._open(key)
        self.discard(key)
        return self._read(private, kind)

    def discard(self, key: str) -> None:
        """Drops a seal, if there is one, without opening it."""
        if self.is_sealed(key):
            self._record(SealRemoved(key=key))

    def _open(self, key: str) -> str:
        if self._secret is None:
            raise Unforeseeable
        seal = self._table.seals[key]
        private = fetch(self._log, seal.entry).private
        if private is None:
            raise Refusal("seat", _("This copy of the game lacks its sealed orders, so it cannot go on."))
        if not seal.open:
            if not self._rolls:
                self._opened_before_dice.append(key)
            self._record(Unsealed(key=key, entry=seal.entry, seat=seal.seat, private=private))
        return private

    def _record(self, event: Event) -> None:
        self._events.append(event.stored())
        self._position.apply(event)
