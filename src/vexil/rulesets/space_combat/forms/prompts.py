"""The forms that each seat is offered, and whose move it is.

These are candidates: the kernel drops each one that its order's check refuses, and all but `validate` once
the battle is over.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from vexil.kernel import CLOCK, REFEREE, Ask, Choice, Phrase, Pick, Prompt, Series, Text, _, ngettext, record

from ..events.lifecycle import Targets
from ..rules.gunnery import to_hit
from ..rules.opening import window_is_open
from ..rules.targeting import default_targets, everything_at, order_in_force, removed_targets
from ..setup.models import CATEGORIES, CATEGORY_NAMES, Reinforcement
from ..state import Battle, BattleScene, Ship
from ..wording import PHASES, numbered_missile


def awaits(scene: BattleScene) -> Iterator[str]:
    """The orders that the battle waits for from this seat."""
    battle, seat = scene.state, scene.seat
    if seat == REFEREE:
        if battle.status == "ended":
            yield "validate"
        elif battle.status == "fighting" and _waits_for_dice(scene):
            yield "resolve"
    elif seat not in (None, CLOCK) and battle.status == "fighting":
        if any(ship.name not in battle.ordered for ship in _armed_ships(scene)):
            yield "fire"
        if seat not in battle.players and window_is_open(scene) and not battle.in_campaign:
            yield "join"


def prompts(scene: BattleScene) -> Iterator[Prompt]:
    if scene.seat == REFEREE:
        yield from _for_referee(scene)
    elif scene.seat and scene.seat != CLOCK:
        yield from _for_player(scene, scene.seat)


def _waits_for_dice(scene: BattleScene) -> bool:
    return scene.options.hand_dice and not window_is_open(scene) and not scene.state.unordered()


def _armed_ships(scene: BattleScene) -> Iterator[Ship]:
    """The seat's ships that have something to fire."""
    own = (scene.state.ships[name] for name in scene.state.commands.get(scene.seat or "", ()))
    return (ship for ship in own if ship.flying and ship.armament())


def _for_player(scene: BattleScene, seat: str) -> Iterator[Prompt]:
    battle = scene.state
    if scene.glance:
        # Only the labels of awaited forms are read, and a fleet's lists of targets are costly.
        unordered = (ship for ship in _armed_ships(scene) if ship.name not in battle.ordered)
        yield from (replace(_fire_form_without_fields(scene, ship), awaited=True) for ship in unordered)
    else:
        yield from _fire_forms(scene, seat)
    # The check of `join` begins with the ship, which is still blank, so it cannot drop this form.
    if window_is_open(scene) and not battle.in_campaign:
        yield _join_form(battle, seat)
    note = _("Your side loses once all its players with a flying ship have conceded.")
    yield Prompt("concede", _("Concede"), {"player": seat}, help=note, grave=True)


def _fire_forms(scene: BattleScene, seat: str) -> Iterator[Prompt]:
    battle = scene.state
    ships = list(_armed_ships(scene))
    # Only overdue enemies are candidates, to spare building hundreds of forms that would be dropped.
    if seat in battle.players and scene.is_past("round"):
        ships += [ship for ship in battle.unordered() if ship.side != battle.players[seat]]
    choices, defaults = _TargetChoices(scene), default_targets(battle)
    for ship in ships:
        yield _fire_form(scene, ship, choices, defaults[ship.side, ship.all_ion])


def _for_referee(scene: BattleScene) -> Iterator[Prompt]:
    battle = scene.state
    pays = _("This pays the bounty and the insurance.")
    yield Prompt("validate", _("Validate the battle"), help=pays, awaited=True)
    waiting = len(battle.unordered())
    note = ngettext(
        "{n} ship has no order, and would fire at the costliest enemy.",
        "{n} ships have no order, and would fire at the costliest enemy.",
        waiting,
    )
    yield Prompt(
        "resolve",
        _("Resolve round {round}", round=battle.round),
        help=note if waiting else _("Every armed ship has its order."),
        awaited=_waits_for_dice(scene),
        grave=bool(waiting),
    )
    yield _remove_form(battle)


def _remove_form(battle: Battle) -> Prompt:
    last = {ships[0].name for side in battle.sides if len(ships := battle.flying(side)) == 1}
    picks = [
        Pick(name, name, _("{side} would lose", side=ship.side) if name in last else ship.player)
        for name, ship in battle.ships.items()
    ]
    reason = Text("reason", _("Reason"), help=_("All players will read it."))
    note = _("It leaves with its order, and pays no bounty or insurance.")
    return Prompt(
        "remove", _("Remove a ship"), asks=[Choice("ship", _("Ship"), picks), reason], help=note, grave=True
    )


def _join_form(battle: Battle, seat: str) -> Prompt:
    newcomer = seat not in battle.players
    sides = battle.sides if newcomer else [battle.players[seat]]
    ship = record("ship", _("Ship"), Reinforcement, without=("player", "side"))
    side = Choice(
        "side", _("Side"), [Pick(side, side) for side in sides], default=None if newcomer else sides[0]
    )
    profile = [
        replace(ask, taken=list(battle.ships)) if isinstance(ask, Text) and ask.name == "name" else ask
        for ask in ship.asks
    ]
    asks = [replace(ship, asks=[side, *profile])]
    fixed = {"ship": {"player": seat}}
    return Prompt(
        "join", _("Bring a ship"), fixed, asks, verb=_("Join the battle"), awaited=newcomer, loose=True
    )


class _TargetChoices:
    """The lists of targets in one seat's forms. Each is built once, and shared by the ships that need it."""

    def __init__(self, scene: BattleScene) -> None:
        self._scene = scene
        self._enemies: dict[tuple[str, int], list[Pick]] = {}
        self._missile_fields: dict[tuple[object, ...], list[Choice]] = {}
        self._pick = cache(lambda name, need: Pick(name, name, _("{need}+", need=need)))

    def enemies(self, ship: Ship) -> list[Pick]:
        """S5: each flying enemy, with the die face that hits it, which depends on the shooter's agility."""
        key = ship.side, ship.profile.agility
        if key not in self._enemies:
            self._enemies[key] = [
                self._pick(enemy.name, to_hit(ship.profile, enemy.profile, self._scene.options))
                for enemy in self._scene.state.enemies(ship)
            ]
        return self._enemies[key]

    def missiles(self, ship: Ship, *, required: bool) -> list[Choice]:
        """One choice of target for each working missile."""
        batteries = [battery for _place, battery in ship.armament("missile")]
        launchers = [(battery.line.model_dump_json(), battery.working) for battery in batteries]
        key = ship.side, ship.profile.agility, required, *launchers
        if key not in self._missile_fields:
            enemies = self.enemies(ship)
            # Choosing to hold one missile makes the order name its missiles, so that they do not all fire if
            # the ship is destroyed (S9).
            first = enemies if required else [*enemies, Pick(None, _("Hold, even if destroyed"))]
            lines = [battery.line for battery in batteries for _missile in range(battery.working)]
            hold = _("Hold")
            self._missile_fields[key] = [
                Choice(
                    str(n), numbered_missile(n + 1, line), enemies if n else first, hold, required=required
                )
                for n, line in enumerate(lines)
            ]
        return self._missile_fields[key]


def _starting_order(battle: Battle, ship: Ship, sealed: Targets | None, default: Ship | None) -> Targets:
    """What an untouched form sends: what the ship would do anyway (S2, S14)."""
    if default is None:
        return Targets(ship=ship.name)
    if sealed is None:
        return everything_at(ship, default)
    wrecks = [name for name in sealed.named() if name in battle.ships and not battle.ships[name].flying]
    order = sealed.redirected([*removed_targets(battle, ship, sealed), *wrecks], default.name)
    # A correction may have shorted missiles since they were aimed.
    return order.model_copy(update={"missiles": order.missiles and order.missiles[: ship.working("missile")]})


def _fire_form_without_fields(scene: BattleScene, ship: Ship) -> Prompt:
    label = _("Order {ship}", ship=ship.name)
    return Prompt(
        "fire", label, {"ship": ship.name}, verb=_("Seal the order"), occasion=str(scene.state.round)
    )


def _fire_form(scene: BattleScene, ship: Ship, choices: _TargetChoices, default: Ship | None) -> Prompt:
    for_absent, sealed = ship.player != scene.seat, order_in_force(scene, ship)
    given = _starting_order(scene.state, ship, sealed, default)
    targets = choices.enemies(ship)
    asks: list[Ask] = [
        Choice(
            guns, PHASES[guns], targets, _("Hold fire"), required=for_absent, default=given.gun_target(guns)
        )
        for guns in CATEGORIES[:2]
        if ship.working(guns)
    ]
    if ship.working("missile"):
        asks.append(_missile_fields(choices.missiles(ship, required=for_absent), given, required=for_absent))
    if any(battery.line.ion for _place, battery in ship.armament()):
        picks = [Pick(category, CATEGORY_NAMES[category]) for category in CATEGORIES]
        asks.append(
            Choice(
                "ion_at",
                _("Ions go against"),
                picks,
                _("the strongest"),
                required=False,
                default=given.ion_at,
            )
        )

    prompt = replace(_fire_form_without_fields(scene, ship), asks=asks)
    if for_absent:
        label = _("Order {ship} for {player}, who is absent", ship=ship.name, player=ship.player)
        return replace(prompt, label=label)
    if ship.name in scene.state.ordered:
        label = _("Change the order of {ship}", ship=ship.name)
        note = _about_order(scene.state, ship, sealed)
        return replace(prompt, label=label, help=note, say=scene.own_words(ship.name))
    return replace(prompt, awaited=True)


def _about_order(battle: Battle, ship: Ship, sealed: Targets | None) -> Phrase | None:
    if sealed is None:
        return _("Its order is sealed, and you cannot read it. This one would replace it.")
    if (giver := battle.ordered[ship.name]) != ship.player:
        return _("{player} gave this order in your absence. It stands unless you replace it.", player=giver)
    return None


def _missile_fields(asks: list[Choice], given: Targets, *, required: bool) -> Series:
    note = _("If you name no missile and guns destroy the ship, they all fly at the costliest enemy.")
    return Series(
        "missiles",
        PHASES["missile"],
        asks,
        required=required,
        default=given.missiles,
        help=None if required else note,
    )
