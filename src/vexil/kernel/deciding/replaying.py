"""Rebuilds the position at any entry, from the nearest checkpoint that undos and rewinds leave valid."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from contextlib import suppress

from ..recording.checkpoints import ENTRIES_BETWEEN, Checkpoints
from ..recording.entries import Trail, read_entries
from ..recording.log import Entry, Log
from .position import Position
from .ruleset import RuleSet

_RECENT_POSITIONS_KEPT = 3


class Replayer:
    def __init__(self, ruleset: RuleSet, log: Log, checkpoints: Checkpoints) -> None:
        self._ruleset = ruleset
        self._log = log
        self._checkpoints = checkpoints
        # The last few positions that were asked for, dumped: the next is often close to one of them.
        self._recent: dict[int, bytes] = {}

    def remember(self, entry: int, dumped: bytes) -> None:
        self._recent.pop(entry, None)
        self._recent[entry] = dumped
        if len(self._recent) > _RECENT_POSITIONS_KEPT:
            del self._recent[next(iter(self._recent))]

    def reached(self, entry: int, position: Position) -> None:
        """Stores a checkpoint of the position that play has just reached, if one is due."""
        if entry % ENTRIES_BETWEEN == 0 and self._checkpoints.wants(entry):
            self._checkpoints.keep({entry: _packed(position)})

    def position_at(self, entry: int) -> Position:
        trail = Trail(entry)
        while True:
            start, position = self._nearest(trail.last_reusable)
            trail.follow(read_entries(self._log, start + 1, trail.next))
            if trail.last_reusable == start:
                break
        if trail.standing:
            self._play(position, start, trail)
            self.remember(entry, position.dump())
        return position

    def whole(self, entries: Sequence[Entry]) -> Position:
        """The position after a whole log. It trusts no checkpoint, and makes them all again."""
        trail, position = Trail(len(entries)), Position(self._ruleset)
        trail.follow(entries)
        self._play(position, 0, trail)
        return position

    def _nearest(self, entry: int) -> tuple[int, Position]:
        """The latest position at or before this entry that is at hand, and the entry that it follows."""
        recent = max((each for each in self._recent if each <= entry), default=0)
        while entry // ENTRIES_BETWEEN > recent // ENTRIES_BETWEEN:
            number, packed = self._checkpoints.latest(entry) or (0, b"")
            if number <= recent:
                break
            with suppress(zlib.error, ValueError):
                return number, Position.load(self._ruleset, zlib.decompress(packed))
            entry = number - 1
        if recent:
            return recent, Position.load(self._ruleset, self._recent[recent])
        return 0, Position(self._ruleset)

    def _play(self, position: Position, start: int, trail: Trail) -> None:
        """Applies the trail's entries to the position, with a checkpoint about every `ENTRIES_BETWEEN`."""
        standing, made = trail.standing[::-1], {}
        played, previous, due = 0, start, _next_checkpoint_at(start)
        for count, entry in enumerate(standing, 1):
            number = entry.number
            if number > previous + 1:
                position.kernel_state.void.add(previous + 1, number - 1)
            previous = number
            if number >= due and number not in trail.awaiting_undo:
                position.play(standing[played:count])
                made[number], played, due = _packed(position), count, _next_checkpoint_at(number)
        position.play(standing[played:])
        if made:
            self._checkpoints.keep(made)


def _next_checkpoint_at(entry: int) -> int:
    return (entry // ENTRIES_BETWEEN + 1) * ENTRIES_BETWEEN


def _packed(position: Position) -> bytes:
    """The position, dumped and compressed. zlib's checksum shows any damage when it is read."""
    # Setting up zlib's usual tables takes longer than packing a small game.
    packer = zlib.compressobj(1, memLevel=4)
    return packer.compress(position.dump()) + packer.flush()
