"""What happens within a round: launches, volleys and their hits."""

from __future__ import annotations

from vexil.kernel import Dice, Event, Heading, Line, Model, Report, Roll, Wording, _, ngettext

from ..setup.models import CATEGORY_NAMES, Category
from ..state import Battle
from ..wording import PHASES, weapons


class DefaultOrder(Event):
    event = "default_order"
    ship: str
    target: str

    def report(self) -> Report:
        yield Line(
            _("{ship} has no order, so it fires everything at {target}.", ship=self.ship, target=self.target),
            "S14",
        )


class Redirected(Event):
    event = "redirected"
    ship: str
    removed: list[str]
    target: str

    def report(self) -> Report:
        text = _(
            "{ship} aimed at {removed}, which the referee removed: those weapons fire at {target}.",
            ship=self.ship,
            removed=self.removed,
            target=self.target,
        )
        yield Line(text, "S2")


class Launched(Event):
    event = "launched"
    ship: str
    line: int
    count: int
    stock: int | None
    working: int

    def apply(self, battle: Battle) -> None:
        battery = battle.ships[self.ship].batteries[self.line]
        battery.stock, battery.working = self.stock, self.working

    def report(self) -> Report:
        text = ngettext(
            "{ship} launches {n} missile.", "{ship} launches {n} missiles.", self.count, ship=self.ship
        )
        yield Line(
            text if self.stock is None else _("{launch} Stock left: {stock}.", launch=text, stock=self.stock),
            "S9",
        )


class PhaseBegan(Event):
    event = "phase_began"
    category: Category

    def report(self) -> Report:
        yield Heading(PHASES[self.category], minor=True)


class Overheated(Event):
    """A ship destroyed with no order for its missiles fires them all."""

    event = "overheated"
    ship: str
    count: int
    target: str

    def report(self) -> Report:
        text = ngettext(
            "The wreck of {ship} looses {n} missile at {target}, the costliest enemy.",
            "The wreck of {ship} looses {n} missiles at {target}, the costliest enemy.",
            self.count,
            ship=self.ship,
            target=self.target,
        )
        yield Line(text, "S9")


class Silenced(Event):
    event = "silenced"
    ship: str

    def report(self) -> Report:
        yield Line(
            _("{ship} was destroyed before its heavy weapons could fire.", ship=self.ship), "S7", "quiet"
        )


class ShotsLost(Event):
    event = "shots_lost"
    ship: str
    count: int
    target: str

    def report(self) -> Report:
        text = ngettext(
            "{n} shot from {ship} is lost: {target} is already destroyed.",
            "{n} shots from {ship} are lost: {target} is already destroyed.",
            self.count,
            ship=self.ship,
            target=self.target,
        )
        yield Line(text, "S13", "quiet")


class Volley(Event):
    """One roll to hit, for the identical weapons that a ship fires at one target."""

    event = "volley"
    ship: str
    target: str
    category: Category
    weapon: str | None
    ion: bool
    force: int
    agility: int
    target_agility: int
    need: int
    overridden: bool
    roll: Roll
    hits: int
    target_type: str
    factor: float
    hit_force: int

    def report(self) -> Report:
        why = _("agility {agility} against {other}", agility=self.agility, other=self.target_agility)
        text = _(
            "{ship} fires {weapons} at {target}. {need}+ needed ({why}): {dice}, {hits}.",
            ship=self.ship,
            weapons=weapons(len(self.roll.faces), self.category, self.force, self.ion, self.weapon),
            target=self.target,
            need=self.need,
            why=_("{why}, by this game's table", why=why) if self.overridden else why,
            dice=Dice(self.roll, self.need),
            hits=ngettext("{n} hit", "{n} hits", self.hits) if self.hits else _("no hit"),
        )
        yield Line(text, "S5")
        if self.hits and self.factor != 1:
            text = _(
                "Against type {type}, force {force} × {factor} gives {result} a hit.",
                type=self.target_type,
                force=self.force,
                factor=self.factor,
                result=self.hit_force,
            )
            yield Line(text, "S6")


class _ShieldEvent(Event):
    ship: str
    forces: list[int]
    was: int
    shield: int

    def apply(self, battle: Battle) -> None:
        battle.ships[self.ship].shield = self.shield

    def _slots(self) -> dict[str, object]:
        return {"ship": self.ship, "forces": self.forces, "was": self.was, "shield": self.shield}


class ShieldDrained(_ShieldEvent):
    event = "shield_drained"

    def report(self) -> Report:
        yield Line(
            _("Ions of force {forces} drain the shield of {ship}: {was} → {shield}.", **self._slots()), "S10"
        )


class ShieldHeld(_ShieldEvent):
    event = "shield_held"

    def report(self) -> Report:
        text = ngettext(
            "The shield of {ship} cancels {n} hit (force {forces}): {was} → {shield}.",
            "The shield of {ship} cancels {n} hits (force {forces}): {was} → {shield}.",
            len(self.forces),
            **self._slots(),
        )
        yield Line(text, "S8")


class Short(Model):
    """Weapons of one line that ion hits have shorted: disabled for the rest of the battle."""

    line: int
    count: int
    force: int


class IonStruck(Event):
    event = "ion_struck"
    ship: str
    category: Category | None
    points: int
    shorts: list[Short]
    lost: int

    def apply(self, battle: Battle) -> None:
        for short in self.shorts:
            battery = battle.ships[self.ship].batteries[short.line]
            battery.working -= short.count
            battery.shorted += short.count

    def report(self) -> Report:
        if self.category is None:
            yield Line(
                _(
                    "Ions of force {points} find no working weapon on {ship}.",
                    points=self.points,
                    ship=self.ship,
                ),
                "S11",
            )
            return
        shorted: list[Wording] = [
            _("{count} of force {force}", count=s.count, force=s.force) for s in self.shorts
        ]
        text = _(
            "Ions of force {points} strike the {category} weapons of {ship}. Shorted: {shorted}. Force "
            "lost: {lost}.",
            points=self.points,
            category=CATEGORY_NAMES[self.category],
            ship=self.ship,
            shorted=shorted or _("none"),
            lost=self.lost,
        )
        yield Line(text, "S11", "strong" if shorted else "plain")


class HullHit(Event):
    event = "hull_hit"
    ship: str
    forces: list[int]
    was: int
    hull: int

    def apply(self, battle: Battle) -> None:
        battle.ships[self.ship].hull = self.hull

    def report(self) -> Report:
        text = ngettext(
            "The hull of {ship} takes {n} hit (force {forces}): {was} → {hull}.",
            "The hull of {ship} takes {n} hits (force {forces}): {was} → {hull}.",
            len(self.forces),
            ship=self.ship,
            forces=self.forces,
            was=self.was,
            hull=self.hull,
        )
        yield Line(text, "S8")


class Destroyed(Event):
    event = "destroyed"
    ship: str

    def apply(self, battle: Battle) -> None:
        battle.ships[self.ship].status = "destroyed"

    def report(self) -> Report:
        yield Line(_("{ship} is destroyed. Its pilot escapes.", ship=self.ship), "S13", "strong")
