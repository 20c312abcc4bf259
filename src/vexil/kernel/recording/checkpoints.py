"""Where positions are kept along a log, so that a replay need not start at the opening."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

# A replay reads about half this many entries, however long the log is.
ENTRIES_BETWEEN = 50


class Checkpoints(Protocol):
    """A cache of packed positions, by the number of the entry that they follow. It may lose any of them."""

    def latest(self, entry: int) -> tuple[int, bytes] | None:
        """The last one at or before this entry."""

    def keep(self, positions: Mapping[int, bytes]) -> None: ...


class MemoryCheckpoints(dict[int, bytes]):
    def latest(self, entry: int) -> tuple[int, bytes] | None:
        number = next((each for each in range(entry, 0, -1) if each in self), None)
        return (number, self[number]) if number else None

    def keep(self, positions: Mapping[int, bytes]) -> None:
        self.update(positions)
