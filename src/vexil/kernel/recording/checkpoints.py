"""Where positions are kept along a log, so that a replay need not start at the opening."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Protocol

# A replay reads about half this many entries, however long the log is.
ENTRIES_BETWEEN = 50
# Packing this many bytes takes about a fifth of the time of an order.
_BYTES_AN_ENTRY = 40


class Checkpoints(Protocol):
    """A cache of packed positions, by the number of the entry that they follow. It may lose any of them."""

    def latest(self, entry: int) -> tuple[int, bytes] | None:
        """The last one at or before this entry."""

    def keep(self, positions: Mapping[int, bytes]) -> None: ...

    def wants(self, entry: int) -> bool:
        """Whether one is worth making as play comes to this entry. If not, a later replay makes it."""


class MemoryCheckpoints(dict[int, bytes]):
    def latest(self, entry: int) -> tuple[int, bytes] | None:
        number = next((each for each in range(entry, 0, -1) if each in self), None)
        return (number, self[number]) if number else None

    def keep(self, positions: Mapping[int, bytes]) -> None:
        self.update(positions)

    def wants(self, entry: int) -> bool:
        """Spaces a large game's checkpoints further apart, or packing would take longer than playing."""
        number, packed = self.latest(entry) or (0, b"")
        return (entry - number) * _BYTES_AN_ENTRY >= len(packed)
