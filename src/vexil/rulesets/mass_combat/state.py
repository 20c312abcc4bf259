"""The state of a battle: its armies, units and characters, and what has happened in this hour.

A unit is a body of men. As its morale fails it goes from steady to disorganised (it fights worse) to routed
(it runs, and cannot strike), and then has fled. A rally makes it steady again.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from vexil.kernel import Desk, Model, Roll, Scene

from .setup.feats import Attitude, Outcome, TacticsResult
from .setup.models import Grade, Leader, Profile
from .setup.options import BattleOptions

Condition = Literal["steady", "disorganised", "routed", "fled", "destroyed"]
# Before the initiative; from then until the fight; after the fight.
Phase = Literal["opening", "lines", "rallies"]
Ending = Literal["broken", "conceded"]
# A day, and a turn of it.
When = tuple[int, int]

# M4: what a unit's state takes off its initiative.
INITIATIVE_LOST: dict[Condition, int] = {"disorganised": 2, "routed": 10}


class Strike(Model):
    """M7, M8: one unit's blow, from its die to the men that it cost."""

    unit: str
    target: str
    roll: Roll
    modifiers: dict[str, int]
    total: int
    power: int
    target_power: int
    house_table: bool
    row: str
    column: str
    cell: int
    starting_men: int
    factors: dict[str, float]
    # Whose men held the losses below what the table gave.
    capped_by: Literal["target", "striker"] | None
    lost: int
    left: int


@dataclass
class Unit:
    profile: Profile
    army: str
    power_a_man: int
    morale: Grade
    men: int
    # M9: its men at its last test for losses.
    tested_at: int
    leader: Leader | None
    # The character who is that leader.
    led_by: str | None = None
    state: Condition = "steady"
    # When it last routed, fled or was destroyed.
    fell: When | None = None
    # M10: it has had its one try in this rout.
    tried_in_rout: bool = False
    slain: int = 0
    rallies: int = 0

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def power(self) -> int:
        return self.men * self.power_a_man

    @property
    def on_field(self) -> bool:
        return self.state not in ("fled", "destroyed")

    @property
    def standing(self) -> bool:
        return self.state in ("steady", "disorganised")

    def become(self, state: Condition, when: When) -> None:
        if state != self.state:
            self.state, self.tried_in_rout = state, False
            self.fell = None if self.standing else when


@dataclass
class Army:
    name: str
    player: str | None
    strategy: int


@dataclass
class Trial:
    """An event or an action of this hour. The game master's own event has `text` and no `feat`."""

    feat: str | None
    text: str | None
    is_action: bool
    count: int | None
    enemy: str | None
    outcome: Outcome | None = None


@dataclass
class Deed:
    """A success that the chronicle may tell."""

    when: When
    enemy: str | None


@dataclass
class CharacterHour:
    """A character's part in one hour."""

    attitude: Attitude | None = None
    tactics: TacticsResult | None = None
    trials: list[Trial] = field(default_factory=list)
    stands_by: bool = False

    @property
    def acted(self) -> bool:
        return any(trial.is_action for trial in self.trials)

    @property
    def befallen(self) -> bool:
        return any(not trial.is_action for trial in self.trials)

    @property
    def open_places(self) -> list[int]:
        """Where the trials that have no outcome yet are in `trials`."""
        return [place for place, trial in enumerate(self.trials) if trial.outcome is None]


@dataclass
class Character:
    name: str
    player: str | None
    unit: str
    fled: bool = False
    part: CharacterHour = field(default_factory=CharacterHour)
    # Their first success at each feat, for the chronicle.
    deeds: dict[str, Deed] = field(default_factory=dict)


@dataclass
class Hour:
    """The state that lasts only one turn, which is an hour of the battle."""

    phase: Phase = "opening"
    # Each general's total.
    initiative: dict[str, int] = field(default_factory=dict)
    # As formed, picker first.
    pairs: list[tuple[str, str]] = field(default_factory=list)
    opponents: dict[str, str] = field(default_factory=dict)
    # The unit that each supporter supports.
    supports: dict[str, str] = field(default_factory=dict)
    # M12: by unit, what multiplies its losses in this turn, and in the next.
    factors: dict[str, dict[str, float]] = field(default_factory=dict)
    next_factors: dict[str, dict[str, float]] = field(default_factory=dict)
    # By striker.
    strikes: dict[str, Strike] = field(default_factory=dict)
    # Whether each unit that tried to rally did so.
    rallies: dict[str, bool] = field(default_factory=dict)


@dataclass
class Headcount:
    """The men that each army has on the field as a turn ends."""

    when: When
    men: dict[str, int]


@dataclass
class Battle:
    # All three are in the setup's order.
    armies: dict[str, Army] = field(default_factory=dict)
    units: dict[str, Unit] = field(default_factory=dict)
    characters: dict[str, Character] = field(default_factory=dict)
    day: int = 1
    turn: int = 1
    status: Literal["fighting", "night", "ended"] = "fighting"
    ending: Ending | None = None
    winner: str | None = None
    # If a correction ended the battle, the status that another correction may bring back.
    status_before_correction: Literal["fighting", "night"] | None = None
    hour: Hour = field(default_factory=Hour)
    # The hour that has just ended, which the board shows until the next initiative is rolled.
    last_hour: Hour | None = None
    headcounts: list[Headcount] = field(default_factory=list)

    @property
    def when(self) -> When:
        return self.day, self.turn

    @property
    def players(self) -> list[str]:
        holders: list[Army | Character] = [*self.armies.values(), *self.characters.values()]
        return [holder.player for holder in holders if holder.player]

    def other(self, army: str) -> str:
        return next(name for name in self.armies if name != army)

    def player_of(self, unit: Unit) -> str | None:
        return self.armies[unit.army].player

    def on_field(self, army: str | None = None) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.on_field and army in (None, unit.army)]

    def standing_armies(self) -> list[str]:
        """M13: the armies that have a steady or disorganised unit."""
        return [army for army in self.armies if any(unit.standing for unit in self.on_field(army))]

    def men(self) -> dict[str, int]:
        return {army: sum(unit.men for unit in self.on_field(army)) for army in self.armies}

    def mustered(self) -> dict[str, int]:
        return {
            army: sum(unit.profile.men for unit in self.units.values() if unit.army == army)
            for army in self.armies
        }

    def initiative(self, unit: Unit) -> int | None:
        """M4: the unit's initiative: its general's total plus its own, less what its state costs it."""
        if not unit.on_field or not self.hour.initiative:
            return None
        return self.hour.initiative[unit.army] + unit.profile.initiative - INITIATIVE_LOST.get(unit.state, 0)

    def is_free(self, unit: Unit) -> bool:
        return unit.on_field and unit.name not in self.hour.opponents and unit.name not in self.hour.supports

    def enemy_of(self, unit: Unit) -> Unit | None:
        """M11: the unit paired with it, or with the one that it supports. A routed unit supports none."""
        fighter = self.hour.supports.get(unit.name, unit.name) if unit.standing else unit.name
        enemy = self.units.get(self.hour.opponents.get(fighter, ""))
        return enemy if enemy and enemy.on_field else None

    def is_present(self, character: Character) -> bool:
        return not character.fled and self.units[character.unit].on_field

    def present(self) -> list[Character]:
        return [character for character in self.characters.values() if self.is_present(character)]

    def leads(self, character: Character) -> bool:
        return self.units[character.unit].led_by == character.name


BattleScene = Scene[Battle, BattleOptions]
BattleDesk = Desk[Battle, BattleOptions]
