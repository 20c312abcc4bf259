"""S15, S16: how a battle ends, and what it pays."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from vexil.kernel import Event, Name, Order, Payout, Refusal, _, find

from ..events.lifecycle import Claim, Conceded, Ended, Validated
from ..state import Battle, BattleDesk, BattleScene, Ending

# An ending, and the sides that lose by it. With both or neither, it is a draw.
_Result = tuple[Ending, list[str]]


def end_after_round(desk: BattleDesk) -> Iterator[Event]:
    battle = desk.state
    last_round: _Result | None = ("max-rounds", []) if battle.round >= desk.options.max_rounds else None
    return _end(desk, _decided_by_arms(battle) or last_round or _decided_by_concession(battle))


def with_consequences(desk: BattleDesk, change: Event) -> Iterator[Event]:
    """The referee's change to a ship, and the end of the battle if the change brings it about.

    Fleets that opened unable to fight still get their reinforcements and their first round.
    """
    before = _decided_by_arms(desk.state)
    yield change
    after = _decided_by_arms(desk.state)
    yield from _end(desk, (after if after != before else None) or _decided_by_concession(desk.state))


def _end(desk: BattleDesk, result: _Result | None) -> Iterator[Event]:
    battle = desk.state
    if not result:
        return
    ending, losers = result
    paralysed = [
        ship.name
        for ship in battle.flying()
        if (ending == "ion" and ship.side in losers)
        or (not ship.armament() and any(battery.shorted for battery in ship.batteries))
    ]
    for name in battle.ordered:
        desk.discard(name)
    desk.clear_deadline("window")
    desk.clear_deadline("round")
    yield Ended(
        ending=ending, winner=battle.other(losers[0]) if len(losers) == 1 else None, paralysed=paralysed
    )


def _decided_by_arms(battle: Battle) -> _Result | None:
    if wiped_out := [side for side in battle.sides if not battle.flying(side)]:
        return "wiped-out", wiped_out
    disarmed = [side for side in battle.sides if not any(ship.armament() for ship in battle.flying(side))]
    if len(disarmed) == 1 and all(ship.all_ion for ship in battle.flying(battle.other(disarmed[0]))):
        return "ion", disarmed
    return ("disarmed", disarmed) if len(disarmed) == 2 else None


def _decided_by_concession(battle: Battle) -> _Result | None:
    pilots = {side: {ship.player for ship in battle.flying(side)} for side in battle.sides}
    beaten = [side for side, players in pilots.items() if players and players <= set(battle.conceded)]
    return ("conceded", beaten) if beaten else None


class Concede(Order):
    do = "concede"
    rule = "S15"
    summary = _("A player gives up. A side loses once all its players with a flying ship have.")
    player: Name | None = None

    def check_legal(self, scene: BattleScene) -> None:
        if self.player is None:
            scene.require(*scene.state.players)
            if scene.by_referee:
                raise Refusal("S15", _("Name the player who concedes."), "player")
        player = self._player(scene)
        scene.require(player)
        if player in scene.state.conceded:
            raise Refusal("S15", _("{player} has already conceded.", player=player))

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        player = self._player(desk)
        desk.touch("concessions", player)
        desk.rely_on("round")
        desk.rely_on("fleets")
        yield Conceded(player=player)
        yield from _end(desk, _decided_by_concession(desk.state))

    def _player(self, scene: BattleScene) -> str:
        players = {name: name for name in scene.state.players}
        return find(players, self.player or scene.seat or "", _("player"), "player")


class Validate(Order):
    do = "validate"
    rule = "S16"
    summary = _("The referee validates an ended battle, which pays its bounty and insurance.")
    after_end = True

    def check_legal(self, scene: BattleScene) -> None:
        battle = scene.state
        if battle.status == "validated":
            raise Refusal("over", _("The battle is already validated."))
        scene.require()
        if battle.status == "fighting":
            raise Refusal("S16", _("Only an ended battle can be validated."))

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        battle, options = desk.state, desk.options
        ships = battle.ships.values()
        beaten = ("destroyed", "paralysed") if battle.ending == "ion" else ("destroyed",)
        winners = [player for player, side in battle.players.items() if side == battle.winner]
        prizes = [ship for ship in ships if winners and ship.side != battle.winner and ship.status in beaten]
        prize_cost = sum(ship.profile.cost for ship in prizes)
        yield Validated(
            paralysed=[ship.name for ship in ships if ship.status == "paralysed"],
            shield=options.paralysed_shield,
            prizes=[ship.name for ship in prizes],
            prize_cost=prize_cost,
            bounty_percent=options.bounty_percent,
            winners=winners,
            share=percent_of(options.bounty_percent, prize_cost) // len(winners) if winners else 0,
            insurance_percent=options.insurance_percent,
            claims=[
                Claim(
                    ship=ship.name,
                    player=ship.player,
                    cost=ship.profile.cost,
                    paid=percent_of(options.insurance_percent, ship.profile.cost),
                )
                for ship in ships
                if ship.status == "destroyed"
            ],
        )


def percent_of(percent: float, cost: int) -> int:
    return int(Fraction(str(percent)) * cost / 100)


def payouts(battle: Battle) -> Iterator[Payout]:
    for purse, amounts in (("credits", battle.credits), ("insurance", battle.insurance)):
        yield from (Payout(player, purse, amount) for player, amount in amounts.items() if amount)
