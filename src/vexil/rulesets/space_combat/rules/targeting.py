"""S4, S14: who fires at whom, and who decides it for an absent player."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import Field

from vexil.kernel import Event, Name, Order, Refusal, _, find

from ..events.lifecycle import Ordered, Targets
from ..setup.models import CATEGORY_NAMES, MOST_WEAPONS_A_SHIP, Category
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

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        battle = desk.state
        ship = find(battle.ships, self.ship, _("ship"), "ship")
        by_opponent = battle.players.get(desk.seat, ship.side) != ship.side
        if not by_opponent:
            desk.require(ship.player)
        if not ship.flying:
            raise Refusal("S13", _("{ship} is destroyed, and takes no more orders.", ship=ship.name), "ship")
        if by_opponent:
            _check_absent(desk, ship)
        targets = self.targets(battle, ship)
        if by_opponent:
            _check_all_fire(ship, targets)

        desk.touch("orders", ship.name)
        desk.rely_on("round")
        desk.rely_on("fleets")
        giver = desk.seat if by_opponent else ship.player
        desk.seal(ship.name, targets, seat=giver)
        if by_opponent:
            desk.show_seal(ship.name, ship.player)
        yield Ordered(ship=ship.name, by=giver, for_absent=ship.player if by_opponent else None)

    def targets(self, battle: Battle, ship: Ship) -> Targets:
        def aim(name: str | None, category: Category, weapon: int, *place: str | int) -> str | None:
            if name is None:
                return None
            target = find(battle.ships, name, _("ship"), *place)
            if target.side == ship.side or not target.flying:
                raise Refusal(
                    "S4",
                    _("{target} is not a flying enemy of {ship}.", target=target.name, ship=ship.name),
                    *place,
                )
            if weapon >= ship.working(category):
                text = _(
                    "{ship} has no {category} weapon to fire at {target} (working: {working}).",
                    ship=ship.name,
                    category=CATEGORY_NAMES[category],
                    target=target.name,
                    working=ship.working(category),
                )
                raise Refusal("S4", text, *place)
            return target.name

        return Targets(
            ship=ship.name,
            light=aim(self.light, "light", 0, "light"),
            heavy=aim(self.heavy, "heavy", 0, "heavy"),
            missiles=self.missiles
            and [aim(name, "missile", n, "missiles", n) for n, name in enumerate(self.missiles)],
            ion_at=self.ion_at,
        )


def _check_absent(desk: BattleDesk, ship: Ship) -> None:
    if not desk.is_past("round"):
        text = _(
            "{player} has until {time} to order {ship}.",
            player=ship.player,
            time=desk.deadline("round"),
            ship=ship.name,
        )
        raise Refusal("S14", text, "ship")
    if ship.name in desk.state.ordered:
        text = _("{ship} has an order, which only {player} may replace.", ship=ship.name, player=ship.player)
        raise Refusal("S14", text, "ship")


def _check_all_fire(ship: Ship, targets: Targets) -> None:
    held = {
        "light": ship.working("light") and not targets.light,
        "heavy": ship.working("heavy") and not targets.heavy,
        "missiles": sum(map(bool, targets.missiles or ())) < ship.working("missile"),
    }
    for field, is_held in held.items():
        if is_held:
            raise Refusal(
                "S14", _("An opponent may not hold fire: every working weapon needs a target."), field
            )


def costliest(ships: list[Ship]) -> Ship | None:
    """S9, S14: a tie goes to the first that entered."""
    return max(ships, key=lambda ship: ship.profile.cost, default=None)


def default_targets(battle: Battle) -> dict[tuple[str, bool], Ship | None]:
    """S14: by a ship's side and whether it has only ions, which are wasted on an enemy with no weapon."""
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
