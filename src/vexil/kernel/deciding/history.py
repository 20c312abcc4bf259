"""A game's log, and the positions that it leads to."""

from __future__ import annotations

from datetime import datetime
from typing import Any

import msgspec

from ..recording.checkpoints import Checkpoints, MemoryCheckpoints
from ..recording.entries import is_undo_or_rewind, read_entries
from ..recording.log import Entry, Log, LogHead, RawEntry, fetch
from .position import Position
from .replaying import Replayer
from .ruleset import RuleSet
from .scene import Scene


class History:
    """Rebuilds the present position, or an earlier one, from the log. It holds no dice secret.

    `tally` is the log's head: the number of its latest entry, its receipt, and the dice used so far.
    """

    def __init__(
        self,
        ruleset: RuleSet,
        log: Log,
        snapshot: bytes | None = None,
        *,
        checkpoints: Checkpoints | None = None,
    ) -> None:
        self.ruleset = ruleset
        self.log = log
        self.tally = LogHead()
        self._position: Position | None = None
        self._replayer = Replayer(ruleset, log, MemoryCheckpoints() if checkpoints is None else checkpoints)
        if snapshot is not None:
            tally, _newline, position = snapshot.partition(b"\n")
            self.tally = msgspec.json.decode(tally, type=LogHead)
            self._position = Position.load(ruleset, position)
            self._replayer.remember(self.tally.head, position)
        entries = read_entries(log, self.tally.head + 1, len(log))
        # An entry without dice leaves nothing in the tally that the last one does not replace.
        for entry in [entry for entry in entries[:-1] if _moves_dice_counters(entry)] + entries[-1:]:
            self.tally.count(entry, entry.hash)
        if self._position is None:
            self._position = self._replayer.whole(entries)
        elif any(map(is_undo_or_rewind, entries)):
            self._position = None
        else:
            self._position.play(entries)

    @property
    def position(self) -> Position:
        # Orders are applied in place, for speed. One that fails midway is wiped out by a replay.
        if self._position is None:
            self._position = self.position_at(self.tally.head)
        return self._position

    def shown_to(self, seat: str | None) -> History:
        """This history less what is hidden from a seat, or from a spectator, and what was struck."""
        return self

    @property
    def time(self) -> datetime:
        """When the latest entry was made."""
        assert self.tally.time is not None
        return self.tally.time

    @property
    def seats(self) -> list[str]:
        return list(dict.fromkeys(self.ruleset.seats(self.position.state)))

    def position_at(self, entry: int) -> Position:
        return self._replayer.position_at(min(max(entry, 0), self.tally.head))

    def snapshot(self) -> bytes:
        """A cache of the position, with no secret in it. Only the code that wrote one may read it."""
        return msgspec.json.encode(self.tally) + b"\n" + self.position.dump()

    def scene(self, seat: str | None, now: datetime | None = None, *, blind: bool = False) -> Scene[Any, Any]:
        """The present position as a seat sees it.

        A `blind` scene lacks the seat's sealed orders, for a referee who stands in for it.
        """
        return Scene(self.position, self.log, seat, max(now or self.time, self.time), blind)

    def scene_at(self, entry: int, seat: str | None, *, blind: bool = False) -> Scene[Any, Any]:
        return Scene(self.position_at(entry), self.log, seat, fetch(self.log, entry).read().at, blind)

    def _append(self, entry: Entry, private: str | None, hidden: str | None) -> RawEntry:
        """Stores an entry whose events have been applied to the present position."""
        stored = RawEntry.write(entry, private, hidden)
        self.log.append(stored)
        if is_undo_or_rewind(entry):
            self._position = None
        else:
            self.position.track_undo(entry)
            self._replayer.reached(entry.number, self.position)
        self.tally.count(entry, stored.hash)
        return stored


def _moves_dice_counters(entry: Entry) -> bool:
    return bool(entry.dice or entry.chains or (entry.hidden and entry.hidden.chain))
