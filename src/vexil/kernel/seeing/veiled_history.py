"""The history of a game with secrets, as one seat knows it. Perspectives are made on this."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from ..deciding.history import History
from ..deciding.position import Position
from ..inputs.model import REFEREE
from ..recording.hidden_parts import retold
from ..recording.log import Log, RawEntry


class VeiledHistory(History):
    """A history whose log holds what one seat was told, and whose positions hold what its side knew.

    The referee's lacks nothing, and nor does anybody's once the game is over.
    """

    def __init__(self, whole: History, seat: str | None) -> None:
        self.ruleset, self.tally = whole.ruleset, whole.tally
        self._whole = whole
        self._seat = whole.tally.knows_as(seat)
        self.log = _ToldLog(whole.log, self._seat)

    @cached_property
    def position(self) -> Position:
        return self._veiled(self._whole.position)

    def position_at(self, entry: int) -> Position:
        return self._veiled(self._whole.position_at(entry))

    def _veiled(self, position: Position) -> Position:
        secrets = self.ruleset.secrets
        if self._seat == REFEREE or secrets is None or not secrets.kept(position.state):
            return position
        sides = secrets.sides(position.state)
        side = sides.get(self._seat) if self._seat else None
        seals = {
            key: seal
            for key, seal in position.kernel_state.seals.items()
            if side is not None and side in (sides.get(seal.seat), sides.get(seal.shown_to or ""))
        }
        kernel_state = replace(position.kernel_state, veiled=True, side=side, seals=seals)
        return Position(self.ruleset, kernel_state, secrets.known(position.state, side))


class _ToldLog:
    def __init__(self, whole: Log, seat: str | None) -> None:
        self._whole = whole
        self._seat = seat

    def __len__(self) -> int:
        return len(self._whole)

    def between(self, first: int, last: int) -> Iterable[RawEntry]:
        return [retold(stored, self._seat) for stored in self._whole.between(first, last)]

    def append(self, stored: RawEntry) -> None:
        raise TypeError("a perspective gives no order")
