"""What the page tells a seat beside its orders: what became of its ships, and what comes next."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import CLOCK, REFEREE, Phrase, Prompt, _, ngettext

from ..rules.opening import why_closed, window_is_open
from ..rules.targeting import order_in_force, removed_targets
from ..state import BattleScene, Ship

_MOST_NAMED = 8


def advice(scene: BattleScene) -> Iterator[Phrase]:
    battle, seat = scene.state, scene.seat
    own = [battle.ships[name] for name in battle.commands.get(seat or "", ())]
    if not own and seat not in (None, REFEREE, CLOCK) and not window_is_open(scene):
        yield why_closed(scene)
        yield _("You have no ship in this battle, but you can follow it here.")
    yield from _losses(scene, own)
    if battle.status == "ended" and seat != REFEREE:
        yield _("The referee has still to validate the battle, which pays the bounty and the insurance.")
    if battle.status == "fighting":
        for ship in own:
            yield from _lost_targets(scene, ship)
        if not any(ship.player == seat for ship in battle.unordered()):
            yield from _what_the_round_waits_for(scene)


def why_not_open(scene: BattleScene, prompt: Prompt) -> Phrase | None:
    """Why a form has closed, for somebody who was filling it in."""
    battle = scene.state
    if prompt.do == "join":
        return why_closed(scene)
    if prompt.do != "fire":
        return None
    name = prompt.fixed["ship"]
    if (ship := battle.ships.get(name)) is None:
        return _("{ship} has been taken out of the battle.", ship=name)
    if ship.status == "destroyed":
        return _("{ship} is destroyed, and takes no more orders.", ship=name)
    if battle.ending:
        return _("The battle is over.")
    if not ship.armament():
        return _("{ship} has no working weapon left, and needs no order.", ship=name)
    if name in battle.ordered:
        return _("{ship} has an order, which only {player} may replace.", ship=name, player=ship.player)
    return _(
        "{player} has until {time} to order {ship}.",
        player=ship.player,
        time=scene.deadline("round"),
        ship=name,
    )


def _losses(scene: BattleScene, own: list[Ship]) -> Iterator[Phrase]:
    if wrecks := [ship.name for ship in own if ship.status == "destroyed"]:
        yield ngettext(
            "Your ship {ships} is destroyed. Its pilot has escaped.",
            "Your ships {ships} are destroyed. Their pilots have escaped.",
            len(wrecks),
            ships=wrecks,
        )
    if own and not scene.state.ending and not any(ship.armament() for ship in own):
        if any(ship.flying for ship in own):
            yield _("You have no working weapon, so the rounds do not wait for you.")
        else:
            yield _("You have no ship left to order. If {side} wins, you share the bounty.", side=own[0].side)


def _lost_targets(scene: BattleScene, ship: Ship) -> Iterator[Phrase]:
    """A warning if the ship's order aims at ships that the referee has since destroyed or removed."""
    if order := order_in_force(scene, ship):
        battle = scene.state
        removed = removed_targets(battle, ship, order)
        if gone := [name for name in order.named() if name in removed or not battle.ships[name].flying]:
            yield _(
                "{ship} aims at {targets}, now out of the battle. Change its order.",
                ship=ship.name,
                targets=gone,
            )


def _what_the_round_waits_for(scene: BattleScene) -> Iterator[Phrase]:
    players = list(dict.fromkeys(ship.player for ship in scene.state.unordered()))
    if len(players) > _MOST_NAMED:
        yield _("The round waits for the orders of {count} players.", count=len(players))
    elif players:
        yield _("The round waits for the orders of {players}.", players=players)
    elif window_is_open(scene):
        yield _("Round 1 waits for the reinforcement window to close.")
    elif scene.paused:
        yield _("Every order is in. The round waits for the referee to resume the game.")
    elif scene.options.hand_dice:
        yield _("Every order is in. The round waits for the referee to roll.")
