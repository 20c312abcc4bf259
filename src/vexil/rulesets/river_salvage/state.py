"""The skirmish as it stands."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from vexil.kernel import Desk, Scene

from .setup.ground import MIDSTREAM, Ground, Place, Spot
from .setup.models import Bank, Mode, Profile
from .setup.options import SalvageOptions


@dataclass
class Figure:
    """A playing piece, which wargamers call a model. (`Model` is the kernel's word for a record.)"""

    profile: Profile
    player: str
    life: int
    action_points: int
    # A lost model keeps its last place, to which a correction can bring it back.
    place: Place | None = None
    at: Spot | None = None
    carrying: bool = False
    # Its activation, which is its own part of the turn, has ended.
    done: bool = False
    status: Literal["active", "dead", "removed"] = "active"
    died_in_turn: int | None = None

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def radius(self) -> float:
        return self.profile.base / 2

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def centre(self) -> Spot:
        assert self.at is not None, "only a model deployed on the screen has a centre"
        return self.at


@dataclass
class Crate:
    place: Place
    at: Spot | None


@dataclass
class Sweep:
    """The current carrying a model downstream. At a real table, it waits to be told where that ended."""

    model: str
    cm: float
    disengage: bool
    waiting: bool
    turn: int
    # On the screen: where each model that it moved began, and the x at which it came to rest.
    wakes: list[tuple[Spot, float]] = field(default_factory=list)


@dataclass
class Skirmish:
    """The public state of a game. Only events change it."""

    mode: Mode = "table"
    ground: Ground = field(default_factory=Ground)
    # Each player's bank.
    banks: dict[str, Bank] = field(default_factory=dict)
    models: dict[str, Figure] = field(default_factory=dict)
    # Those that lie on the ground, oldest first.
    crates: list[Crate] = field(default_factory=list)
    cargo_x: float = 0
    # How far the cargo went at the end of the last turn.
    drift: float | None = None
    sweep: Sweep | None = None
    turn: int = 1
    status: Literal["deploying", "playing", "ended"] = "deploying"
    winner: str | None = None

    @property
    def on_screen(self) -> bool:
        return self.mode == "screen"

    @property
    def cargo(self) -> Spot:
        return self.cargo_x, MIDSTREAM

    @property
    def awaited_sweep(self) -> Sweep | None:
        return self.sweep if self.sweep and self.sweep.waiting else None

    def crew(self, player: str) -> list[Figure]:
        return [model for model in self.models.values() if model.player == player]

    def standing(self) -> list[Figure]:
        return [model for model in self.models.values() if model.active and model.place]

    def in_river(self) -> list[Figure]:
        return [model for model in self.standing() if model.place == "river"]

    def untested(self) -> list[Figure]:
        """R9: the models that the end of the turn waits for."""
        return [model for model in self.in_river() if not model.done]

    def lying(self, place: Place) -> int:
        return sum(crate.place == place for crate in self.crates)

    def carried(self, player: str) -> int:
        return sum(model.carrying for model in self.crew(player))

    def score(self, player: str) -> int:
        """R11: 2 for each crate that the player's models carry, and 1 for each that lies on their bank."""
        return 2 * self.carried(player) + self.lying(self.banks[player])


SkirmishScene = Scene[Skirmish, SalvageOptions]
SkirmishDesk = Desk[Skirmish, SalvageOptions]
