"""One pair's next fight, exactly: each unit's losses, and the risk to its morale."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import ceil, prod
from typing import Any

from vexil.kernel import (
    Block,
    Chart,
    Choice,
    Effort,
    Estimate,
    Forecast,
    Grid,
    Heading,
    Model,
    Name,
    Pick,
    Prompt,
    Refusal,
    _,
    find,
    parse,
    percent,
    rounded,
)
from vexil.tabletop.monte_carlo import histogram, mean

from ..rules.fighting import modifiers
from ..rules.morale import least_rallying_face
from ..rules.pairing import supporters
from ..setup.options import BattleOptions
from ..setup.tables import HOUSE_DIE, HOUSE_TOTALS, house_cell, printed_cell
from ..state import INITIATIVE_LOST, Battle, BattleScene, CharacterHour, Condition, Hour, Unit
from ..wording import CONDITIONS
from .field import at_dawn, size_bonus

_MOST_LISTED = 40


@dataclass(frozen=True)
class Risk:
    """What the next fight may do to one unit: the chances of losses, a morale test and each state."""

    losses: dict[int, float]
    tests: float
    # After the fight, and before any rally.
    states: dict[Condition, float]

    @property
    def breaks(self) -> float:
        return min(self.states.get("routed", 0) + self.states.get("destroyed", 0), 1)

    def facts(self) -> dict[str, Any]:
        return {"losses": self.losses, "morale_test": self.tests, "states": self.states}


def _before_the_next_fight(battle: Battle, options: BattleOptions) -> Battle:
    battle = at_dawn(battle, options)
    if battle.hour.phase != "rallies":
        return battle
    characters = {name: replace(each, part=CharacterHour()) for name, each in battle.characters.items()}
    factors = battle.hour.next_factors if battle.turn < options.day_hours else {}
    return replace(battle, characters=characters, hour=Hour(factors=factors))


def _bonuses(battle: Battle, unit: Unit, target: Unit) -> Counter[int]:
    """M7: each bonus that the striker may get, and in how many of the 100 pairs of initiative dice (M4)."""
    bonus = sum(modifiers(battle, unit, target, supporters(battle)[unit.name]).values())
    if battle.hour.initiative:
        return Counter({bonus: 100})
    ours, theirs = (
        battle.armies[each.army].strategy
        + int(size_bonus(len(battle.on_field(each.army))))
        + each.profile.initiative
        - INITIATIVE_LOST.get(each.state, 0)
        for each in (unit, target)
    )
    return Counter(bonus + 5 * (ours + a > theirs + b) for a, b in product(range(10), repeat=2))


def _losses(battle: Battle, options: BattleOptions, target: Unit, unit: Unit) -> dict[int, float]:
    """M8: the chance of each number of men that `target` loses to `unit`."""
    if not unit.standing:
        return {0: 1.0}
    table = options.loss_table
    die, starts = (table.die, table.totals) if table else (HOUSE_DIE, HOUSE_TOTALS)
    scale = prod(map(Fraction, battle.hour.factors.get(target.name, {}).values()))
    by_row: dict[int, int] = {}

    def lost(total: int) -> int:
        if table:
            return min(ceil(printed_cell(table, total, unit.power, target.power).value * scale), target.men)
        exact = Fraction(house_cell(total, unit.power, target.power).value * target.profile.men, 100)
        return min(ceil(exact * scale), target.men, unit.men)

    ways: Counter[int] = Counter()
    for bonus, count in _bonuses(battle, unit, target).items():
        for total in range(bonus + 1, bonus + die + 1):
            if (row := bisect_right(starts, total)) not in by_row:
                by_row[row] = lost(total)
            ways[by_row[row]] += count
    return {men: count / (100 * die) for men, count in sorted(ways.items())}


def risk(battle: Battle, options: BattleOptions, unit: Unit, foe: Unit) -> Risk:
    """M8, M9: what a fight with `foe` may do to `unit`."""
    losses = _losses(battle, options, unit, foe)
    die, (holds, wavers) = options.morale_table.die, getattr(options.morale_table, unit.morale)
    states: dict[Condition, float] = dict.fromkeys(("steady", "disorganised", "routed", "destroyed"), 0.0)
    tests = 0.0
    for lost, chance in losses.items():
        if lost == unit.men:
            states["destroyed"] += chance
        elif lost and unit.standing and 2 * (unit.men - lost) <= unit.tested_at:
            tests += chance
            states[unit.state] += chance * holds / die
            states["disorganised"] += chance * (wavers - holds) / die
            states["routed"] += chance * (die - wavers) / die
        else:
            states[unit.state] += chance
    return Risk(losses, tests, states)


class _Pair(Model):
    unit: Name
    target: Name


def of_pair(scene: BattleScene, fields: Mapping[str, Any], _effort: Effort) -> Forecast:
    asked, battle = parse(_Pair, fields, "M5"), _before_the_next_fight(scene.state, scene.options)
    unit, target = (
        find(battle.units, asked.unit, _("unit"), "unit"),
        find(battle.units, asked.target, _("unit"), "target"),
    )
    if battle.ending:
        raise Refusal("over", _("The game has ended."))
    if unit.army == target.army or not (unit.on_field and target.on_field):
        raise Refusal("M5", _("A pair is two units on the field, one from each army."), "target")
    risks = {one.name: risk(battle, scene.options, one, foe) for one, foe in ((unit, target), (target, unit))}
    return Forecast(
        _(
            "These two meet in the next fight as they stand, with the support already given. Rallies come "
            "after."
        ),
        [chart for name, each in risks.items() for chart in _charts(battle.units[name], each)],
        facts={"units": {name: each.facts() for name, each in risks.items()}},
    )


def _charts(unit: Unit, faced: Risk) -> Iterator[Chart]:
    note = _("On average {mean}, of {men}.", mean=rounded(mean(faced.losses)), men=unit.men)
    yield Chart(
        _("Men that {unit} loses", unit=unit.name), histogram(faced.losses), spread=True, note=note, rule="M8"
    )
    yield Chart(
        _("{unit} after the fight", unit=unit.name),
        [(CONDITIONS[state], Estimate(chance)) for state, chance in faced.states.items()],
        note=_("Chance of a morale test: {chance}.", chance=percent(faced.tests)),
        rule="M9",
    )


def formed_pairs(scene: BattleScene) -> tuple[list[Block], dict[str, Any]]:
    battle = scene.state
    pairs = [
        (battle.units[one], battle.units[foe])
        for pair in battle.hour.pairs
        for one, foe in (pair, pair[::-1])
        if battle.hour.phase == "lines" and battle.units[one].on_field and battle.units[foe].on_field
    ]
    if not 0 < len(pairs) <= 2 * _MOST_LISTED:
        return [], {}
    risks = [(unit.name, foe.name, risk(battle, scene.options, unit, foe)) for unit, foe in pairs]
    rows = [
        [name, foe, rounded(mean(each.losses)), percent(each.tests), percent(each.breaks)]
        for name, foe, each in risks
    ]
    columns = [_("Unit"), _("Enemy"), _("Men lost"), _("Morale test"), _("Routed or destroyed")]
    blocks: list[Block] = [Heading(_("This hour's pairs (exact)"), minor=True), Grid(columns, rows, "M8")]
    return blocks, {name: {"enemy": foe, **each.facts()} for name, foe, each in risks}


def hint(scene: BattleScene, prompt: Prompt) -> Prompt:
    battle, options = scene.state, scene.options
    if prompt.do == "rally":
        fails = least_rallying_face(battle.units[prompt.fixed["unit"]], options) - 1
        chance = percent(max(1 - fails / options.rally_table.die, 0))
        return replace(prompt, help=_("{note} Chance: {chance}.", note=prompt.help or "", chance=chance))
    ask = prompt.asks[0] if prompt.do == "engage" else None
    if not isinstance(ask, Choice) or len(ask.picks) > _MOST_LISTED:
        return prompt
    unit = battle.units[prompt.fixed["unit"]]

    def hinted(pick: Pick) -> Pick:
        foe = battle.units[str(pick.value)]
        ours, theirs = risk(battle, options, unit, foe), risk(battle, options, foe, unit)
        text = _(
            "on average it loses {theirs}, you {ours}",
            theirs=rounded(mean(theirs.losses)),
            ours=rounded(mean(ours.losses)),
        )
        return replace(pick, hint=text)

    return replace(prompt, asks=[replace(ask, picks=list(map(hinted, ask.picks))), *prompt.asks[1:]])
