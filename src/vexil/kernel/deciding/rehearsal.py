"""Simulated play: the rule set's own orders on a copy of a position, with no log."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any, Protocol

from ..inputs.model import REFEREE
from ..recording.dice import Roll
from ..recording.event import Event, Secret
from ..recording.log import LogHead, MemoryLog
from ..text.phrases import Phrase
from .desk import AnyDesk, Desk
from .position import Position
from .ruleset import Order, RuleSet
from .scene import Kept, Scene, position_of
from .transaction import Command, Transaction

_OPENING_TIME = datetime(2000, 1, 1, tzinfo=UTC)
Throw = Callable[[Phrase, int, int], tuple[int, ...]]


class _RandomSource(Protocol):
    """A source of random numbers, such as a seeded `random.Random`. The kernel has none of its own."""

    def randint(self, least: int, most: int, /) -> int: ...


class Rehearsal:
    """A simulated game, in which the referee gives every order, time stands still and nothing is logged.

    It starts from a scene, or for an opening from a rule set's blank position. Of the scene's sealed orders
    it has only those that its seat may read. `watch` is told of each event once that is applied.
    """

    def __init__(
        self, start: Scene[Any, Any] | RuleSet, dice: _RandomSource, watch: Callable[[Event], None]
    ) -> None:
        self._secrets: dict[str, Secret] = {}
        if isinstance(start, RuleSet):
            self._position, now = Position(start), _OPENING_TIME
        else:
            source, now = position_of(start), start.now
            self._position = source.copy()
            # What the scene knows is all there is here, so its referee may give any order.
            self._position.kernel_state.veiled = False
            for key in source.kernel_state.seals:
                if secret := start.own_secret(key, Secret):
                    self._secrets[key] = secret
        self.state: Any = self._position.state
        self._command = Command(REFEREE, "rehearse", now)
        # Gives the faces for a roll's label, count and sides. Replace it to pick them.
        self.throw: Throw = lambda _label, count, sides: tuple(
            dice.randint(1, sides) for _die in range(count)
        )
        self._watch = watch

    def desk(self) -> AnyDesk:
        """A new desk on the simulated position. Pass any events that are decided at it to `record`."""
        return _RehearsalDesk(_UnloggedTransaction(self._position, self._command, self.throw), self._secrets)

    def give(self, order: Order) -> None:
        """Checks the order and applies its events. An illegal one raises a `Refusal` and changes nothing."""
        desk = self.desk()
        order.check_legal(desk)
        self.record(order.decide(desk))

    def record(self, events: Iterable[Event]) -> None:
        for event in events:
            self._position.apply(event)
            self._watch(event)


class _UnloggedTransaction(Transaction):
    def __init__(self, position: Position, command: Command, throw: Throw) -> None:
        super().__init__(position, MemoryLog(), LogHead(), command, None)
        self._throw = throw

    def record(self, event: Event) -> None:
        self.position.apply(event)

    def roll(self, label: Phrase, count: int, sides: int) -> Roll:
        return Roll(throw=1, sides=sides, faces=self._throw(label, count, sides))

    roll_hidden = roll


class _RehearsalDesk(Desk[Any, Any]):
    """A desk that keeps sealed orders in `secrets`, since there is no log to keep them beside."""

    def __init__(self, transaction: Transaction, secrets: dict[str, Secret]) -> None:
        super().__init__(transaction)
        self._secrets = secrets

    def seal(self, key: str, secret: Secret, *, seat: str) -> None:
        self._secrets[key] = secret

    def show_seal(self, key: str, seat: str) -> None:
        """Does nothing, since the only seat of a rehearsal can read every seal."""

    def is_sealed(self, key: str) -> bool:
        return key in self._secrets

    def own_secret(self, key: str, kind: type[Kept]) -> Kept | None:
        secret = self._secrets.get(key)
        return secret if isinstance(secret, kind) else None

    secret_in_hand = own_secret

    def unseal(self, key: str, kind: type[Kept]) -> Kept:
        secret = self._secrets.pop(key)
        assert isinstance(secret, kind)
        return secret

    def discard(self, key: str) -> None:
        self._secrets.pop(key, None)
