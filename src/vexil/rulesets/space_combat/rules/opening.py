"""S1 to S3: the opening, and the ships that join it."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta

from vexil.kernel import (
    CLOCK,
    REFEREE,
    Count,
    Event,
    Order,
    Phrase,
    Refusal,
    _,
    find,
    name_key,
    parse,
    spelling,
    suggest,
)

from ..events.lifecycle import BattleOpened, CameDamaged, CampaignNamed, ShipsEntered
from ..setup.models import MOST_SHIPS, MOST_WEAPONS, Entrant, Opening, Reinforcement
from ..state import BattleDesk, BattleScene


def open_battle(opening: Opening, desk: BattleDesk) -> Iterator[Event]:
    ships = _spelt_as_first(opening.ships)
    sides = list(dict.fromkeys(ship.side for ship in ships))
    if len(sides) > 2:
        third = next(n for n, ship in enumerate(ships) if ship.side == sides[2])
        complaint = _("A battle has two sides, and “{side}” would be a third.", side=sides[2])
        raise Refusal("S1", suggest(complaint, sides[2], sides[:2]), "ships", third, "side")
    if len(sides) < 2:
        raise Refusal("S1", _("A battle has two sides, each with a ship or more."), "ships")
    entered = _EnteredShips([])
    for place, ship in enumerate(ships):
        with Refusal.within("ships", place):
            entered.add(ship)

    window = timedelta(minutes=desk.options.reinforcement_minutes)
    desk.set_deadline("window", window)
    desk.set_deadline("round", timedelta(hours=desk.options.round_hours))
    yield BattleOpened(location=opening.location, sides=sides, window_closes=desk.now + window)
    if opening.in_campaign:
        yield CampaignNamed()
    yield _enter(ships, reinforcement=False)
    for name, damage in opening.damage.items():
        yield _damaged(find(desk.state.ships, name, _("ship"), "damage").profile, damage)


def _damaged(ship: Entrant, damage: int) -> Event:
    if damage >= ship.hull:
        raise Refusal("S3", _("It must be less than the hull."), "damage")
    return CameDamaged(ship=ship.name, hull=ship.hull - damage, whole=ship.hull)


def _spelt_as_first(ships: list[Entrant]) -> list[Entrant]:
    """The ships, with each player and side spelt as where it first appears.

    “Ana” and “ana” are one player, who would otherwise draw two shares of the bounty (S16). A game file may
    tell two players, or its only two sides, apart by an accent, but an accent never makes a third side.
    """
    players: dict[str, str] = {}
    sides: dict[str, str] = {}
    side_key = str.casefold if len({ship.side.casefold() for ship in ships}) == 2 else name_key
    return [
        ship.model_copy(
            update={
                "player": players.setdefault(ship.player.casefold(), ship.player),
                "side": sides.setdefault(side_key(ship.side), ship.side),
            }
        )
        for ship in ships
    ]


def window_is_open(scene: BattleScene) -> bool:
    """S2: whether ships may still join. The first `resolve` clears the window's deadline."""
    return scene.state.status == "fighting" and bool(scene.deadline("window")) and not scene.is_past("window")


def why_closed(scene: BattleScene) -> Phrase:
    """Why no more ships may join, for somebody who comes too late."""
    if scene.state.ending:
        return _("The battle is over.")
    if closed := scene.deadline("window"):
        return _("The reinforcement window closed at {time}. Only the referee can reopen it.", time=closed)
    return _("The reinforcement window has closed, and the fighting has begun.")


class Join(Order):
    do = "join"
    rule = "S3"
    summary = _("A player, new or not, brings a ship while the reinforcement window is open.")
    ship: Reinforcement

    def check_legal(self, scene: BattleScene) -> None:
        if scene.state.in_campaign:
            raise Refusal("S2", _("Only the campaign's ships may join. Send them from the campaign."))
        player = self._player(scene)
        scene.require(None if player == CLOCK else player)
        if player == REFEREE:
            raise Refusal("S3", _("Name the player whose ship this is."), "ship", "player")
        if not window_is_open(scene):
            raise Refusal("S2", why_closed(scene))
        ship = self._entrant(scene)
        with Refusal.within("ship"):
            _EnteredShips([each.profile for each in scene.state.ships.values()]).add(ship)

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        ship = self._entrant(desk)
        desk.touch("fleets", ship.name)
        desk.rely_on("round")
        yield _enter([ship], reinforcement=True)

    def _entrant(self, scene: BattleScene) -> Entrant:
        """The ship, with its player and its side spelt as the battle spells them."""
        sides = scene.state.sides
        side = spelling(self.ship.side, sides)
        if side is None:
            complaint = _("A ship joins one of the two sides: {sides}.", sides=sides)
            raise Refusal("S2", suggest(complaint, self.ship.side, sides), "ship", "side")
        with Refusal.within("ship"):
            fields = self.ship.model_dump() | {"player": self._player(scene), "side": side}
            return parse(Entrant, fields, "S3")

    def _player(self, scene: BattleScene) -> str:
        """The name of the ship's player.

        A seat that names itself is that player, whoever has a similar name.
        """
        seat = scene.seat or ""
        if self.ship.player == seat:
            return seat
        typed = self.ship.player or seat
        # As in the setup, a new player may differ from another by an accent.
        known = [name for name in scene.state.players if name.casefold() == typed.casefold()]
        return spelling(typed, known) or spelling(typed, [seat]) or typed


class Reinforce(Order):
    do = "reinforce"
    rule = "S3"
    summary = _("The clock brings in a ship that the battle's campaign sends, as the campaign has it.")
    ship: Entrant
    damage: Count = 0

    def check_legal(self, scene: BattleScene) -> None:
        if scene.seat != CLOCK or not scene.state.in_campaign:
            raise Refusal("seat", _("Only the campaign's ships may join. Send them from the campaign."))
        if not window_is_open(scene):
            raise Refusal("S2", why_closed(scene))
        with Refusal.within("ship"):
            find(dict.fromkeys(scene.state.sides), self.ship.side, _("side"), "side")
            _EnteredShips([each.profile for each in scene.state.ships.values()]).add(self.ship)

    def decide(self, desk: BattleDesk) -> Iterator[Event]:
        desk.touch("fleets", self.ship.name)
        desk.rely_on("round")
        ship = self.ship.model_copy(update={"side": spelling(self.ship.side, desk.state.sides)})
        yield _enter([ship], reinforcement=True)
        if self.damage:
            yield _damaged(ship, self.damage)


class _EnteredShips:
    """The ships entered so far, against which each newcomer is checked."""

    def __init__(self, entered: list[Entrant]) -> None:
        self._names = {ship.name for ship in entered}
        self._sides = {ship.player: ship.side for ship in entered}
        self._weapons = sum(ship.weapon_count for ship in entered)

    def add(self, ship: Entrant) -> None:
        if (side := self._sides.setdefault(ship.player, ship.side)) != ship.side:
            raise Refusal(
                "S2", _("{player} already flies for {side}.", player=ship.player, side=side), "side"
            )
        if ship.name in self._names:
            raise Refusal("S3", _("A ship called “{name}” is already in the battle.", name=ship.name), "name")
        self._names.add(ship.name)
        self._weapons += ship.weapon_count
        if len(self._names) > MOST_SHIPS or self._weapons > MOST_WEAPONS:
            text = _(
                "A battle holds at most {ships} ships and {weapons} weapons.",
                ships=MOST_SHIPS,
                weapons=MOST_WEAPONS,
            )
            raise Refusal("S3", text)


def _enter(ships: list[Entrant], *, reinforcement: bool) -> Event:
    working = [
        [line.count if line.ammo is None else min(line.count, line.ammo) for line in ship.weapons]
        for ship in ships
    ]
    return ShipsEntered(ships=ships, working=working, reinforcement=reinforcement)
