"""The chances that help to choose targets. Of the sealed orders, they count only the asking seat's own."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

from vexil.kernel import (
    Ask,
    Block,
    Chart,
    Choice,
    Effort,
    Estimate,
    Forecast,
    Grid,
    Heading,
    Line,
    Model,
    Name,
    Phrase,
    Pick,
    Prompt,
    Refusal,
    _,
    find,
    parse,
    percent,
    rounded,
)
from vexil.tabletop.monte_carlo import histogram

from ..events.lifecycle import Targets
from ..rules.targeting import Fire, order_in_force
from ..setup.models import CATEGORIES, Category
from ..state import BattleScene, Ship
from .volley import Budget, Harm, Salvo, TooBig, exact_harm, harm, salvo, shot

# The forecast lists every volley only while they are this few. `volley` gives any ship's.
_MOST_LISTED = 60
_MOST_UNAIMED = 10
_OVERVIEW_STEPS = 100_000
_HINT_STEPS, _MOST_HINTED_SHIPS = 10_000, 60
_WORTH_A_HINT = 0.05
_POLICY = _("These weapons all fire, and nobody else fires at their targets.")


class _Shooter(Model):
    ship: Name


def questions(scene: BattleScene) -> Iterator[Prompt]:
    battle = scene.state
    ships = sorted(
        (ship for ship in battle.flying() if ship.armament()), key=lambda s: s.player != scene.seat
    )
    if ships and not battle.ending:
        picks = [Pick(ship.name, ship.name, ship.side) for ship in ships]
        asks = [Choice("ship", _("Ship"), picks, default=ships[0].name)]
        yield Prompt("volley", _("One ship's volley at each enemy"), asks=asks)


def of_ship(scene: BattleScene, fields: Mapping[str, Any], effort: Effort) -> Forecast:
    """The forecast of one ship's firing everything at each enemy in turn."""
    ship = _flying(scene, parse(_Shooter, fields, "S4").ship)
    salvos = {enemy.name: salvo(ship, enemy, scene.options) for enemy in scene.state.enemies(ship)}
    return _volleys(
        scene,
        salvos,
        _("{ship} fires everything at one enemy, and nobody else fires.", ship=ship.name),
        effort,
    )


def of_order(scene: BattleScene, fields: Mapping[str, Any], effort: Effort) -> Forecast:
    """The forecast of a draft order, together with what the seat has sealed for its other ships.

    An order that names no target does no harm. Its facts are then those of the whole volley at each enemy.
    """
    order = parse(Fire, fields, Fire.rule)
    ship = _flying(scene, order.ship)
    order.check_targets(scene.state, ship)
    salvos = _salvos_by_target(scene, ship, order.targets(scene.state, ship))
    if not salvos:
        few = len(scene.state.enemies(ship)) <= _MOST_UNAIMED
        facts = of_ship(scene, {"ship": ship.name}, effort).facts if few else {"targets": {}}
        return Forecast(_("With no target, {ship} holds fire and does no harm.", ship=ship.name), facts=facts)
    joined = []
    for friend in scene.state.flying(ship.side):
        if friend is not ship and (sealed := order_in_force(scene, friend)):
            for name, shots in _salvos_by_target(scene, friend, sealed).items():
                if name in salvos:
                    salvos[name].update(shots)
                    joined.append(friend.name)
    together = _(
        "This counts your sealed orders for {ships}. All these weapons fire, and nobody else fires at "
        "their targets.",
        ships=list(dict.fromkeys(joined)),
    )
    return _volleys(scene, salvos, together if joined else _POLICY, effort)


def _flying(scene: BattleScene, name: str) -> Ship:
    ship = find(scene.state.ships, name, _("ship"), "ship")
    if scene.state.ending:
        raise Refusal("over", _("The game has ended."))
    if not ship.flying:
        raise Refusal("S13", _("{ship} is destroyed, and takes no more orders.", ship=ship.name), "ship")
    return ship


def _salvos_by_target(scene: BattleScene, ship: Ship, targets: Targets) -> dict[str, Salvo]:
    salvos: dict[str, Salvo] = defaultdict(Counter)
    missiles = iter(targets.missiles or ())
    for _place, battery in ship.armament():
        line = battery.line
        for _weapon in range(battery.working):
            name = next(missiles, None) if line.category == "missile" else targets.gun_target(line.category)
            if (target := scene.state.ships.get(name or "")) and target.flying:
                salvos[target.name][shot(ship, line, target, scene.options, targets.ion_at)] += 1
    return salvos


def _volleys(scene: BattleScene, salvos: dict[str, Salvo], policy: Phrase, effort: Effort) -> Forecast:
    harms = {name: harm(shots, scene.state.ships[name], effort) for name, shots in salvos.items()}
    figures: list[Chart | Block] = [_chart(each, scene.state.ships[name]) for name, each in harms.items()]
    trials = min((each.trials for each in harms.values() if each.trials), default=None)
    if trials and not effort.simulate:
        figures.insert(0, Line(_("A volley this big cannot be worked out exactly, so it is simulated.")))
    facts = {"targets": {name: _facts(each) for name, each in harms.items()}}
    return Forecast(policy, figures, trials=trials, facts=facts)


def _chart(done: Harm, target: Ship) -> Chart:
    """A chart of the hull lost or, for a volley of only ions (S11), of the weapons shorted."""
    if done.shorted.value and not done.mean_damage:
        title = _("Weapons of {target} shorted, of {working}", target=target.name, working=target.working())
        note = _("On average: {mean}.", mean=done.shorted.wording())
        return Chart(title, histogram(done.shorts), spread=True, note=note, rule="S11")
    title = _("Chance to destroy {target}: {chance}", target=target.name, chance=_chance(done.destroyed))
    return Chart(title, histogram(done.damage), spread=True, note=_summary(done, target), rule="S8")


def _chance(chance: Estimate) -> Phrase:
    if chance.interval is None:
        return percent(chance.value)
    low, high = map(percent, chance.interval)
    return _("{chance} ({low} to {high})", chance=percent(chance.value), low=low, high=high)


def _summary(done: Harm, target: Ship) -> Phrase:
    slots = {"hull": target.hull, "damage": rounded(done.mean_damage), "drained": done.drained.wording()}
    if done.shorted.value:
        return _(
            "Hull lost, of {hull}. On average: hull −{damage}, shield −{drained}, weapons −{shorted}.",
            shorted=done.shorted.wording(),
            **slots,
        )
    if done.drained.value:
        return _("Hull lost, of {hull}. On average: hull −{damage}, shield −{drained}.", **slots)
    return _("Hull lost, of {hull}. On average: {damage}.", **slots)


def _facts(done: Harm) -> dict[str, Any]:
    return {
        "destroyed": done.destroyed,
        "damage": done.damage,
        "drained": done.drained,
        "shorted": done.shorted,
    }


def overview(scene: BattleScene) -> tuple[list[Block], dict[str, Any]]:
    """A table of what each of the seat's ships would do to each enemy, and the same as facts.

    A seat with no ship gets all ships. Both are empty if there would be too much to work out.
    """
    battle = scene.state
    armed = [ship for ship in battle.flying() if ship.armament()]
    ships = [ship for ship in armed if ship.player == scene.seat] or armed
    pairs = [(ship, enemy) for ship in ships[: _MOST_LISTED + 1] for enemy in battle.enemies(ship)]
    if not 0 < len(pairs) <= _MOST_LISTED:
        return [], {}
    budget = Budget(_OVERVIEW_STEPS)
    try:
        harms = [exact_harm(salvo(ship, enemy, scene.options), enemy, budget) for ship, enemy in pairs]
    except TooBig:
        return [], {}
    facts: dict[str, Any] = defaultdict(dict)
    rows = []
    for (ship, enemy), done in zip(pairs, harms, strict=True):
        facts[ship.name][enemy.name] = _facts(done)
        means = map(rounded, (done.mean_damage, done.drained.value, done.shorted.value))
        rows.append([ship.name, enemy.name, percent(done.destroyed.value), *means])
    columns = [_("Ship"), _("Target"), _("Destroyed"), _("Hull lost"), _("Shield lost"), _("Shorted")]
    if not any(done.shorted.value for done in harms):
        columns, rows = columns[:-1], [row[:-1] for row in rows]
    return [
        Heading(_("This round's volleys, each alone (exact)"), minor=True),
        Grid(columns, rows, "S8"),
    ], facts


def _too_many_to_hint(scene: BattleScene) -> bool:
    """Whether too many ships fly for hints.

    It is asked for each prompt, so it stops counting at the limit.
    """
    flying = (ship for ship in scene.state.ships.values() if ship.flying)
    return any(islice(flying, _MOST_HINTED_SHIPS, None))


def hint(scene: BattleScene, prompt: Prompt) -> Prompt:
    """The prompt, with the likely harm noted beside each target of the light and heavy weapons."""
    if prompt.do != Fire.do or _too_many_to_hint(scene):
        return prompt
    ship, budget = scene.state.ships[prompt.fixed["ship"]], Budget(_HINT_STEPS)

    def hinted(pick: Pick, guns: Category) -> Pick:
        target = scene.state.ships[str(pick.value)]
        done = exact_harm(salvo(ship, target, scene.options, guns), target, budget)
        if done.destroyed.value >= _WORTH_A_HINT:
            text = _("{need} · {chance} to destroy", need=pick.hint, chance=percent(done.destroyed.value))
        elif done.shorted.value >= _WORTH_A_HINT:
            text = _("{need} · weapons −{mean}", need=pick.hint, mean=done.shorted.wording())
        elif done.mean_damage >= _WORTH_A_HINT:
            text = _("{need} · hull −{mean}", need=pick.hint, mean=rounded(done.mean_damage))
        elif done.drained.value >= _WORTH_A_HINT:
            text = _("{need} · shield −{mean}", need=pick.hint, mean=done.drained.wording())
        else:
            return pick
        return replace(pick, hint=text)

    def with_chances(ask: Ask) -> Ask:
        guns = next((category for category in CATEGORIES if category == ask.name), None)
        if guns and isinstance(ask, Choice):
            return replace(ask, picks=[hinted(pick, guns) for pick in ask.picks])
        return ask

    try:
        return replace(prompt, asks=[with_chances(ask) for ask in prompt.asks])
    except TooBig:
        return prompt
