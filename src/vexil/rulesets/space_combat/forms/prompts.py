"""The orders open to each seat."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from vexil.kernel import CLOCK, REFEREE, Ask, Choice, Phrase, Pick, Prompt, Series, Text, _, ngettext, record

from ..events.lifecycle import Targets
from ..rules.gunnery import to_hit
from ..rules.opening import window_is_open
from ..rules.targeting import default_targets, everything_at, order_in_force, removed_targets
from ..setup.models import CATEGORIES, CATEGORY_NAMES, Reinforcement
from ..state import Battle, BattleScene, Ship
from ..wording import PHASES, numbered_missile


def prompts(scene: BattleScene) -> Iterator[Prompt]:
    battle, seat = scene.state, scene.seat
    if seat == REFEREE:
        yield from _referee(scene)
    if seat is None or seat in (REFEREE, CLOCK) or battle.status != "fighting":
        return
    side = battle.players.get(seat)
    own = (battle.ships[name] for name in battle.commands.get(seat, ()))
    armed = (ship for ship in own if ship.flying and ship.armament())
    if scene.glance:
        if any(ship.name not in battle.ordered for ship in armed):
            yield Prompt("fire", "", awaited=True)
        if side is None and window_is_open(scene):
            yield Prompt("join", "", awaited=True)
        return
    targets, defaults = _targets(scene), default_targets(battle)

    def fire(ship: Ship) -> Prompt:
        return _fire(scene, ship, targets(ship), defaults[ship.side, ship.all_ion])

    yield from map(fire, armed)
    if side and scene.is_past("round") and battle.flying(side):
        yield from (fire(ship) for ship in battle.unordered() if ship.side != side)
    if window_is_open(scene):
        yield _join(battle, seat)
    if side and seat not in battle.conceded:
        note = _("Your side loses once all its players with a flying ship have conceded.")
        yield Prompt("concede", _("Concede"), {"player": seat}, help=note, grave=True)


def _referee(scene: BattleScene) -> Iterator[Prompt]:
    battle = scene.state
    if battle.status == "ended":
        yield Prompt(
            "validate",
            _("Validate the battle"),
            help=_("This pays the bounty and the insurance."),
            awaited=True,
        )
    if battle.status == "fighting":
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
            awaited=scene.options.hand_dice and not waiting and not window_is_open(scene),
            grave=bool(waiting),
        )
        if not scene.glance:
            yield _remove(battle)


def _remove(battle: Battle) -> Prompt:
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


def _join(battle: Battle, seat: str) -> Prompt:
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


def _targets(scene: BattleScene) -> Callable[[Ship], list[Pick]]:
    """S5: ships of one side and one agility need the same faces, so they share one list."""
    known: dict[tuple[str, int], list[Pick]] = {}

    def of(ship: Ship) -> list[Pick]:
        key = ship.side, ship.profile.agility
        if key not in known:
            known[key] = [
                Pick(
                    enemy.name,
                    enemy.name,
                    _("{need}+", need=to_hit(ship.profile, enemy.profile, scene.options)),
                )
                for enemy in scene.state.enemies(ship)
            ]
        return known[key]

    return of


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


def _fire(scene: BattleScene, ship: Ship, targets: list[Pick], default: Ship | None) -> Prompt:
    for_absent, sealed = ship.player != scene.seat, order_in_force(scene, ship)
    given = _starting_order(scene.state, ship, sealed, default)
    asks: list[Ask] = [
        Choice(
            guns, PHASES[guns], targets, _("Hold fire"), required=for_absent, default=given.gun_target(guns)
        )
        for guns in CATEGORIES[:2]
        if ship.working(guns)
    ]
    if ship.working("missile"):
        asks.append(_missiles(ship, targets, given, required=for_absent))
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

    prompt = Prompt(
        "fire",
        _("Order {ship}", ship=ship.name),
        {"ship": ship.name},
        asks,
        verb=_("Seal the order"),
        occasion=str(scene.state.round),
    )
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


def _missiles(ship: Ship, targets: list[Pick], given: Targets, *, required: bool) -> Series:
    tubes = [
        battery.line for _place, battery in ship.armament("missile") for _missile in range(battery.working)
    ]
    asks = [
        Choice(
            str(n),
            numbered_missile(n + 1, line),
            # One explicit hold makes the order a list, which a wreck obeys (S9).
            targets if required or n else [*targets, Pick(None, _("Hold, even if destroyed"))],
            _("Hold"),
            required=required,
        )
        for n, line in enumerate(tubes)
    ]
    note = _("If you name no missile and guns destroy the ship, they all fly at the costliest enemy.")
    return Series(
        "missiles",
        PHASES["missile"],
        asks,
        required=required,
        default=given.missiles,
        help=None if required else note,
    )
