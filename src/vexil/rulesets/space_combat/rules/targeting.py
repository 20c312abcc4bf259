"""S4, S14: who fires at whom, and who decides it for an absent player."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from pydantic import Field

from vexil.kernel import Event, Name, Order, Refusal, _, find

from ..events.lifecycle import Ordered, Targets
from ..setup.models import CATEGORIES, CATEGORY_NAMES, MOST_WEAPONS_A_SHIP, Category
from ..state import Battle, BattleDesk, BattleScene, Ship


class Fire(Order):
    do = "fire"
    rule = "S4"
    summary = _("Seals a ship's targets for this round. After the deadline, an opponent may give it.")
    ship: Name
    light: Name | None = None
    heavy: Name | None = None
    missiles: list[Name | None] | None = Field(None, max_length=MOST_WEAPONS_A_SHIP)
    ion_at: Category | None = None

    def check_legal(self, scene: BattleScene) -> None:
        ship = self._ship(scene.state)
        by_opponent = _is_opponent(scene, ship)
        if not by_opponent:
            scene.require(ship.player)
        if not ship.flying:
            raise Refusal("S13", _("{ship} is destroyed, and takes no more orders.", ship=ship.name), "ship")
        if by_opponent:
            _check_absent(scene, ship)
        self.check_targets(scene.state, ship)
        if by_opponent:
            self._check_all_fire(ship)

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        ship = self._ship(desk.state)
        by_opponent = _is_opponent(desk, ship)
        desk.touch("orders", ship.name)
        desk.rely_on("round")
        desk.rely_on("fleets")
        giver = desk.seat if by_opponent else ship.player
        desk.seal(ship.name, self.targets(desk.state, ship), seat=giver)
        if by_opponent:
            desk.show_seal(ship.name, ship.player)
        yield Ordered(ship=ship.name, by=giver, for_absent=ship.player if by_opponent else None)

    def check_targets(self, battle: Battle, ship: Ship) -> None:
        """S4: each target is a flying enemy, and the ship has a working weapon to fire at it."""
        working = {category: ship.working(category) for category in CATEGORIES}

        def check(name: str | None, category: Category, weapon: int, *place: str | int) -> None:
            if name is None:
                return
            target = find(battle.ships, name, _("ship"), *place)
            if target.side == ship.side or not target.flying:
                text = _("{target} is not a flying enemy of {ship}.", target=target.name, ship=ship.name)
                raise Refusal("S4", text, *place)
            if weapon >= working[category]:
                text = _(
                    "{ship} has no {category} weapon to fire at {target} (working: {working}).",
                    ship=ship.name,
                    category=CATEGORY_NAMES[category],
                    target=target.name,
                    working=working[category],
                )
                raise Refusal("S4", text, *place)

        check(self.light, "light", 0, "light")
        check(self.heavy, "heavy", 0, "heavy")
        for number, name in enumerate(self.missiles or ()):
            check(name, "missile", number, "missiles", number)

    def targets(self, battle: Battle, ship: Ship) -> Targets:
        """What is sealed: the checked targets, spelt as the battle spells them."""

        @cache
        def spelt(name: str | None) -> str | None:
            return name and find(battle.ships, name, _("ship")).name

        return Targets(
            ship=ship.name,
            light=spelt(self.light),
            heavy=spelt(self.heavy),
            missiles=self.missiles and [spelt(name) for name in self.missiles],
            ion_at=self.ion_at,
        )

    def _ship(self, battle: Battle) -> Ship:
        return find(battle.ships, self.ship, _("ship"), "ship")

    def _check_all_fire(self, ship: Ship) -> None:
        """S14: refuses an order for an absent player that leaves a working weapon without a target."""
        held = {
            "light": ship.working("light") and not self.light,
            "heavy": ship.working("heavy") and not self.heavy,
            "missiles": sum(map(bool, self.missiles or ())) < ship.working("missile"),
        }
        for field, is_held in held.items():
            if is_held:
                text = _("An opponent may not hold fire: every working weapon needs a target.")
                raise Refusal("S14", text, field)


def _is_opponent(scene: BattleScene, ship: Ship) -> bool:
    """Whether the scene's seat plays on the other side. The referee plays on neither."""
    return scene.state.players.get(scene.seat or "", ship.side) != ship.side


def _check_absent(scene: BattleScene, ship: Ship) -> None:
    if not scene.is_past("round"):
        text = _(
            "{player} has until {time} to order {ship}.",
            player=ship.player,
            time=scene.deadline("round"),
            ship=ship.name,
        )
        raise Refusal("S14", text, "ship")
    if ship.name in scene.state.ordered:
        text = _("{ship} has an order, which only {player} may replace.", ship=ship.name, player=ship.player)
        raise Refusal("S14", text, "ship")


def costliest(ships: list[Ship]) -> Ship | None:
    """S9, S14: the ship that cost most. A tie goes to the first that entered."""
    return max(ships, key=lambda ship: ship.profile.cost, default=None)


def default_targets(battle: Battle) -> dict[tuple[str, bool], Ship | None]:
    """S14: what a ship with no order fires at, by its side and by whether it has only ion weapons.

    Ions disable weapons, so they are wasted on an enemy that has none.
    """
    targets = {}
    for side in battle.sides:
        enemies = battle.flying(battle.other(side))
        targets[side, False] = costliest(enemies)
        targets[side, True] = costliest([enemy for enemy in enemies if enemy.armament()] or enemies)
    return targets


def everything_at(ship: Ship, target: Ship) -> Targets:
    missiles: list[str | None] = [target.name] * ship.working("missile")
    return Targets(ship=ship.name, light=target.name, heavy=target.name, missiles=missiles)


def order_in_force(scene: BattleScene, ship: Ship) -> Targets | None:
    """S4, S14: the sealed order, for its giver and for the ship's owner."""
    return scene.own_secret(ship.name, Targets) or scene.shown_secret(ship.name, Targets)


def removed_targets(battle: Battle, ship: Ship, targets: Targets) -> list[str]:
    """S2: the ships in this order that the referee has since removed. One may be back, on the other side."""
    return [
        name for name in targets.named() if name not in battle.ships or battle.ships[name].side == ship.side
    ]
