"""What one seat may know of a position, cut loose from the game so that another process can work on it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from ..deciding.position import Position
from ..deciding.ruleset import RuleSet
from ..deciding.scene import Scene, position_of, seals_known_to
from ..recording.log import RawEntry
from .perspective import Perspective


@dataclass(frozen=True)
class _SomeEntries:
    """A log of which only the entries that a scene asks for are there."""

    entries: Mapping[int, RawEntry]

    def __len__(self) -> int:
        return max(self.entries, default=0)

    def between(self, first: int, last: int) -> Iterable[RawEntry]:
        return [self.entries[number] for number in range(first, last + 1)]

    def append(self, stored: RawEntry) -> None:
        raise TypeError("A detached scene takes no entry.")


@dataclass(frozen=True)
class DetachedScene:
    """A scene that can be sent to another process.

    It holds no dice secret, and no sealed order but those that its seat may read.
    """

    ruleset: RuleSet
    position: bytes
    seals: Mapping[int, RawEntry]
    seat: str | None
    now: datetime
    blind: bool

    @classmethod
    def of(cls, perspective: Perspective) -> DetachedScene:
        scene, blind = perspective.scene, perspective.standing_in
        position = position_of(scene)
        return cls(position.ruleset, position.dump(), seals_known_to(scene), scene.seat, scene.now, blind)

    def scene(self) -> Scene[Any, Any]:
        position = Position.load(self.ruleset, self.position)
        return Scene(position, _SomeEntries(self.seals), self.seat, self.now, self.blind)
