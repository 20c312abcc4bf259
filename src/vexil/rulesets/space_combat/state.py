"""The battle as it stands."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from vexil.kernel import Desk, Scene

from .setup.models import Category, Entrant, WeaponLine
from .setup.options import BattleOptions

Ending = Literal["wiped-out", "ion", "disarmed", "max-rounds", "conceded"]


@dataclass
class Battery:
    """A group of identical weapons aboard a ship: one line of its profile, and what is left of it."""

    line: WeaponLine
    working: int
    # The missiles left. None is unlimited.
    stock: int | None
    # How many weapons ion hits have disabled.
    shorted: int = 0


@dataclass
class Ship:
    """A ship in the battle: its profile as it entered, and its present shield, hull and weapons."""

    profile: Entrant
    shield: int
    hull: int
    batteries: list[Battery]
    status: Literal["flying", "destroyed", "paralysed"] = "flying"

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def player(self) -> str:
        return self.profile.player

    @property
    def side(self) -> str:
        return self.profile.side

    @property
    def flying(self) -> bool:
        return self.status == "flying"

    def armament(self, category: Category | None = None) -> list[tuple[int, Battery]]:
        """S3: its lines that have a working weapon, each with its place in the profile."""
        if self.status == "destroyed":
            return []
        return [
            (place, battery)
            for place, battery in enumerate(self.batteries)
            if battery.working and category in (None, battery.line.category)
        ]

    def working(self, category: Category | None = None) -> int:
        return sum(battery.working for _place, battery in self.armament(category))

    @property
    def all_ion(self) -> bool:
        return all(battery.line.ion for _place, battery in self.armament())


@dataclass
class Battle:
    """The public state of a game. Only events change it."""

    location: str = ""
    sides: list[str] = field(default_factory=list)
    # In the order that they entered.
    ships: dict[str, Ship] = field(default_factory=dict)
    # Each player's side.
    players: dict[str, str] = field(default_factory=dict)
    # The names of each player's ships.
    commands: dict[str, list[str]] = field(default_factory=dict)
    round: int = 1
    # Who gave each ship's order for this round. What it says is under seal.
    ordered: dict[str, str] = field(default_factory=dict)
    conceded: list[str] = field(default_factory=list)
    status: Literal["fighting", "ended", "validated"] = "fighting"
    ending: Ending | None = None
    winner: str | None = None
    credits: dict[str, int] = field(default_factory=dict)
    insurance: dict[str, int] = field(default_factory=dict)
    # The same insurance, by ship.
    claims: dict[str, int] = field(default_factory=dict)
    in_campaign: bool = False

    def flying(self, side: str | None = None) -> list[Ship]:
        return [ship for ship in self.ships.values() if ship.flying and side in (None, ship.side)]

    def other(self, side: str) -> str:
        return self.sides[self.sides[0] == side]

    def enemies(self, ship: Ship) -> list[Ship]:
        return self.flying(self.other(ship.side))

    def unordered(self) -> list[Ship]:
        """The ships that the round waits for. An unarmed one needs no order."""
        return [ship for ship in self.flying() if ship.armament() and ship.name not in self.ordered]


BattleScene = Scene[Battle, BattleOptions]
BattleDesk = Desk[Battle, BattleOptions]
