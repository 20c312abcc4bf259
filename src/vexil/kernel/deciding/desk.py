"""What an order's `decide` is given: the position, with the dice, the seals and the deadlines to hand."""

from __future__ import annotations

from datetime import timedelta
from typing import Any

from ..inputs.model import CLOCK, REFEREE
from ..recording.dice import Roll
from ..recording.event import Secret
from ..recording.kernel_state import DeadlineSet, SealRemoved, SealShown
from ..text.phrases import Phrase
from .scene import Chosen, Kept, Scene, State
from .transaction import Transaction


class Desk(Scene[State, Chosen]):
    """The scene of the seat that gives an order, with dice, seals and deadlines.

    Whatever the rules do through it is recorded in the order's transaction.
    """

    seat: str

    def __init__(self, transaction: Transaction) -> None:
        command = transaction.command
        super().__init__(transaction.position, transaction.log, command.by, command.at)
        self.say = transaction.say
        self._transaction = transaction
        self._from_file = command.from_file

    @property
    def known(self) -> Scene[State, Chosen]:
        """The position as the giver knew it, before the order: for reading the names that they used."""
        position = self._transaction.known
        return self if position is None else Scene(position, self._log, self.seat, self.now)

    def require(self, *players: str | None) -> None:
        """Refuses under `seat` unless one of these gives the order. The referee may, in their place."""
        stands_in_for = self._transaction.command.stands_in_for
        if self.veiled and stands_in_for and set(players) - {None, REFEREE, CLOCK}:
            # It is checked on that seat's knowledge, which would not do for another's order.
            Scene(self._transaction.position, self._log, stands_in_for, self.now).require(*players)
        else:
            super().require(*players)
        if self.by_referee:
            seats = dict.fromkeys(players)
            self._transaction.instead_of = [seat for seat in seats if seat and seat not in (REFEREE, CLOCK)]

    def touch(self, *path: str) -> None:
        """Names something that the order changes. An order that names nothing touches the whole game.

        A touch is public, even in a sealed order. `("ship",)` covers `("ship", "Lance")`.
        """
        self._transaction.touches.append(path)

    def rely_on(self, *path: str) -> None:
        """Names something that the order leaves alone, but which must be as its giver saw it."""
        self._transaction.relies.append(path)

    def stale_only_if(self, *path: str) -> None:
        """Names what must be as its giver saw it, in place of all that the order touches and relies on.

        Those then only decide what can be undone. Two tables can so take the next two numbers at once.
        """
        self._transaction.watched.append(path)

    def roll(self, label: Phrase, count: int = 1, sides: int = 6, *, openly: bool = False) -> Roll:
        """`label` says what the roll is for, to whoever rolls by hand. No refusal may follow a roll.

        In a game with secrets the log hides a roll until the end, unless it is made `openly`.
        """
        if openly or not self._transaction.keeps_secrets:
            return self._transaction.roll(label, count, sides)
        return self._transaction.roll_hidden(label, count, sides)

    def set_deadline(self, name: str, after: timedelta) -> None:
        self._transaction.record(
            DeadlineSet(name=name, at=(self._kernel_state.paused_at or self.now) + after)
        )

    def clear_deadline(self, name: str) -> None:
        if name in self._kernel_state.deadlines:
            self._transaction.record(DeadlineSet(name=name, at=None))

    def seal(self, key: str, secret: Secret, *, seat: str) -> None:
        """Keeps the order's fields and role-play text from all but `seat`. It replaces what `key` held."""
        self._transaction.seal(key, secret, seat)

    def show_seal(self, key: str, seat: str) -> None:
        """Lets one more seat read a secret, but not its role-play text, until it is replaced."""
        self._transaction.record(SealShown(key=key, seat=seat))

    def unseal(self, key: str, kind: type[Kept]) -> Kept:
        """Opens a seal for all to see: the only way for the rules to read one."""
        private = self._transaction.open_seal(key)
        self.discard(key)
        return self._read(private, kind)

    def discard(self, key: str) -> None:
        """Drops a seal, if there is one, without opening it."""
        if self.is_sealed(key):
            self._transaction.record(SealRemoved(key=key))


AnyDesk = Desk[Any, Any]
