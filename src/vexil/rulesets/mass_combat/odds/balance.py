"""How many men an army needs to win as often as its enemy does."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from math import isqrt, sqrt
from typing import Any

from vexil.kernel import (
    Chart,
    Effort,
    Forecast,
    Grid,
    Model,
    Name,
    Refusal,
    Wording,
    _,
    find,
    ngettext,
    parse,
    percent,
)
from vexil.tabletop.monte_carlo import share

from ..setup.models import MOST_MEN_A_UNIT
from ..state import Battle, BattleScene, Unit
from .forecast import PLAYED_OUT, nightfall_facts, nightfall_figures
from .simulation import Day, simulate, usual_days

# The widest gap between the two armies' chances that is still called even.
_EVEN = 0.1
# Where few men fall, one man more decides who is ahead at nightfall. Powers this close are even too.
_EVEN_POWER = 0.02
_PROBES_TO_A_FORECAST = 4
# The share of days ending at nightfall from which the answer's first line mentions them.
_WORTH_SAYING = 0.1


class _BalanceQuestion(Model):
    army: Name | None = None
    unit: Name | None = None


def balance(scene: BattleScene, fields: Mapping[str, Any], effort: Effort) -> Forecast:
    battle = scene.state
    army, units = _units_to_resize(battle, parse(_BalanceQuestion, fields, "M1"))
    now, usual = sum(unit.men for unit in units), usual_days(battle)
    trials = min(max((effort.trials or usual) // _PROBES_TO_A_FORECAST, 20), usual)

    @cache
    def edge(men: int) -> float:
        # Every number of men is tried with the same dice, so that luck makes little difference between two.
        probe = Effort(trials, f"{effort.seed} probe", out_of_time=effort.out_of_time)
        day = simulate(_resized(battle, units, men), scene.options, probe)
        return day.judged(army) - day.judged(battle.other(army))

    most = MOST_MEN_A_UNIT * now // max(unit.profile.men for unit in units)
    already_even = abs(edge(now)) <= min(2 / sqrt(trials), _EVEN / 2)
    resized = _resized(battle, units, now if already_even else _search(edge, len(units), now, most))
    day = simulate(resized, scene.options, effort)
    even = _is_even(day)
    men = resized.men()[army]
    slots = {"army": army, "now": battle.men()[army]}
    if even:
        verdict = ngettext(
            "{army} needs {n} man for an even fight, and has {now}.",
            "{army} needs {n} men for an even fight, and has {now}.",
            men,
            **slots,
        )
    else:
        verdict = _(
            "No number of men was found that makes the fight even. {army} comes nearest with {men}, and "
            "has {now}.",
            men=men,
            **slots,
        )
    if day.nightfall.value >= _WORTH_SAYING:
        verdict = _(
            "{verdict} Night falls first on {chance} of days, and those are judged by the power left.",
            verdict=verdict,
            chance=percent(day.nightfall.value),
        )
    needed = {unit.name: resized.units[unit.name].men for unit in units}
    rows = [[unit.name, unit.men, needed[unit.name]] for unit in units]
    return Forecast(
        _(
            "{policy} A day that ends at nightfall goes to the army whose standing units have more "
            "power left. The figures below are for the men needed.",
            policy=PLAYED_OUT,
        ),
        [Grid([_("Unit"), _("Men now"), _("Men needed")], rows), *nightfall_figures(day)],
        headline=verdict,
        outcomes=day.outcomes,
        judged=_judged_chart(day) if day.nightfall.value else None,
        trials=day.trials,
        facts={"army": army, "men": men, "even": even, "units": needed} | nightfall_facts(day),
    )


def _judged_chart(day: Day) -> Chart:
    days = {army: round(day.judged(army) * day.trials) for army in day.power}
    bars: list[tuple[Wording, int]] = [*days.items(), (_("Draw"), day.trials - sum(days.values()))]
    return Chart(
        _("Who wins, or is ahead at nightfall"), [(who, share(count, day.trials)) for who, count in bars]
    )


def _is_even(day: Day) -> bool:
    one, other = map(day.judged, day.power)
    weaker, stronger = sorted(each.value for each in day.power.values())
    level_at_night = day.nightfall.value > 1 - _EVEN and stronger - weaker <= _EVEN_POWER * stronger
    return abs(one - other) <= _EVEN or level_at_night


def _units_to_resize(battle: Battle, asked: _BalanceQuestion) -> tuple[str, list[Unit]]:
    unit = find(battle.units, asked.unit, _("unit"), "unit") if asked.unit else None
    army = find(battle.armies, asked.army, _("army"), "army").name if asked.army else unit and unit.army
    if battle.ending:
        raise Refusal("over", _("The game has ended."))
    if not army:
        raise Refusal("M1", _("Name the army, or the unit, whose men may change."), "army")
    units = [each for each in battle.on_field(army) if unit in (None, each)]
    if not units:
        raise Refusal("M1", _("{army} has no such unit on the field.", army=army), "unit")
    return army, units


def _search(edge: Callable[[int], float], least: int, start: int, most: int) -> int:
    """The number of men at which the army's lead, `edge`, is nearest to 0.

    It doubles or halves the men until the lead changes sides, then closes in.
    """
    low = high = start
    while edge(high) < 0 and high < most:
        low, high = high, min(2 * high, most)
    while edge(low) > 0 and low > least:
        low, high = max(low // 2, least), low
    while edge(low) < 0 < edge(high) and high - low > 1:
        if high - low <= low // 300 and min(-edge(low), edge(high)) <= _EVEN / 3:
            break
        middle = max(isqrt(low * high), low + 1)
        low, high = (middle, high) if edge(middle) < 0 else (low, middle)
    found = [low, high]
    if min(abs(edge(men)) for men in found) > _EVEN / 3:
        # Losses round up and picks go by power, so one man can swing the odds. A neighbour may be nearer.
        step = max(low // 150, 1)
        found += [men for men in range(low - 3 * step, high + 4 * step, step) if least <= men <= most][:8]
    return min(found, key=lambda men: abs(edge(men)))


def _resized(battle: Battle, units: list[Unit], men: int) -> Battle:
    """A copy of the battle in which these units have `men` between them.

    They keep their proportions, and each has lost the same part of its men as now.
    """
    now, reached, given, changed = sum(unit.men for unit in units), 0, 0, {}
    for unit in units:
        reached += unit.men
        part = min(max(round(men * reached / now) - given, 1), MOST_MEN_A_UNIT)
        given += part
        starting, tested_at = (
            min(round(each * part / unit.men), MOST_MEN_A_UNIT) for each in (unit.profile.men, unit.tested_at)
        )
        profile = unit.profile.model_copy(update={"men": starting})
        changed[unit.name] = replace(unit, men=part, tested_at=tested_at, profile=profile)
    return replace(battle, units=battle.units | changed)
