"""The steps `clash` and `retreat`: `manoeuvres`, applied to the campaign's units."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from vexil.kernel import name_key

from ..events.clashes import Clashed, Hindered
from ..formulas.evaluation import pick
from ..formulas.parser import Written
from ..formulas.values import Scope, Value, distinct, items_of
from ..setup.clash_options import Clash, Marching, Retreat
from ..setup.steps import Step
from ..state import Force, Unit
from . import changes, manoeuvres
from .fog.eyes import Audience, among
from .manoeuvres import Army
from .run import Facts, Run

# `steps.run_steps`, which imports this module.
Runner = Callable[[Run, Sequence[Step], Scope], Facts]


def _side(run: Run, force: Force) -> str:
    return name_key(run.world.attribute(force, "team", {}))


def _armies(run: Run, options: Marching, scope: Scope, among: Written) -> dict[Army, Unit]:
    """The units that `among` lists, each under its `Army`. One that is in no place is left out."""
    run.world.read.add(("place",))
    armies = {}
    for unit in distinct(items_of(run.value(among, scope))):
        if unit.active and unit.place:
            origin = run.value(options.origin, scope | {"unit": unit})
            side = _side(run, run.world.attribute(unit, "force", {}))
            armies[Army(side, unit.place, origin.name if origin else unit.place)] = unit
    return armies


def clash(run: Run, step: Step, scope: Scope, run_steps: Runner) -> Facts:
    options: Clash = step.under("clash")
    units = _armies(run, options, scope, options.units)
    # By place, those who may know the strengths that meet there.
    audiences: dict[str | None, Audience] = {}
    for army, unit in units.items():
        inner = scope | {"unit": unit}
        run.read_afresh()
        army.strength = run.value(options.strength, inner) or 0
        audiences[army.place] = among(audiences.get(army.place), run.audience)
        aided = None if army.moved else run.value(options.support, inner)
        army.supports = aided.name if aided and aided.name != army.place else None
        audiences[army.supports] = among(audiences.get(army.supports), run.audience)
    armies = list(units)
    run.world.spend(sum(len(present) ** 2 for present in manoeuvres.by_place(armies).values()))
    yield from _swaps(run, options, units)
    for army in manoeuvres.cut_supporters(armies) if options.cut else ():
        army.supports = None
        yield Hindered(unit=run.world.ref(units[army]), how="cut", **run.told())
    lent, beaten = manoeuvres.supports(armies), []
    for present in manoeuvres.by_place(armies).values():
        if len(strength := manoeuvres.strengths(present, lent)) > 1:
            left: list[str] = []
            run.read_afresh(
                among(*(audiences.get(at) for army in present for at in (army.place, army.origin)))
            )
            yield from _contest(run, options, scope, {army: units[army] for army in present}, strength, left)
            beaten += [units[army] for army in present if army.side not in left]
    for unit in beaten:
        yield from run_steps(run, step.do or (), scope | {"unit": unit})


def _swaps(run: Run, options: Clash, units: dict[Army, Unit]) -> Facts:
    if options.swaps == "pass":
        return
    lent = manoeuvres.supports(units)
    for ways in list(manoeuvres.swaps(list(units))):
        stopped = ways[0] + ways[1]
        if options.swaps == "meet":
            pushes = [max(manoeuvres.strengths(way, lent).values()) for way in ways]
            run.rolling_for({}, "")
            stopped = pick(
                run.world, [way for way, push in zip(ways, pushes, strict=True) if push == min(pushes)]
            )
        for army in stopped:
            army.place = army.origin
            yield Hindered(unit=run.world.ref(units[army]), how="stopped", **run.told())
            yield from changes.set_value(run, units[army], "place", run.campaign.places[army.origin])


def _contest(
    run: Run,
    options: Clash,
    scope: Scope,
    present: dict[Army, Unit],
    strength: dict[str, Value],
    left: list[str],
) -> Facts:
    """Settles one place, and fills `left` with the sides that are not beaten."""
    world, place = run.world, run.campaign.places[next(iter(present)).place]
    forces = distinct(run.campaign.forces[unit.force] for unit in present.values())
    teams = {_side(run, force): force.team for force in forces}
    if (owner := world.attribute(place, "owner", {})) and _side(run, owner) in strength:
        strength[_side(run, owner)] += run.value(options.defence, scope | {"place": place}) or 0
    left += manoeuvres.contenders(strength, run.value(options.lead, scope | {"place": place}) or 0)
    if left[1:] and options.ties == "dice":
        run.rolling_for({}, "", place)
        left[:] = [pick(world, left)]
    elif left[1:] and options.ties == "stand-off":
        left[:] = [side for side in left if any(army.side == side and not army.moved for army in present)]
    yield Clashed(
        place=world.ref(place),
        strengths=[(teams[side], world.pack(each)) for side, each in strength.items()],
        left=[teams[side] for side in left],
        **run.told(),
    )
    if left[1:]:
        yield changes.new_battle(
            run, [each for side in left for each in forces if _side(run, each) == side], place
        )


def retreat(run: Run, step: Step, scope: Scope, run_steps: Runner) -> Facts:
    options: Retreat = step.under("retreat")
    places = run.campaign.places
    beaten = _armies(run, options, scope, options.units)
    if not beaten:
        return
    leaving = {unit.id for unit in beaten.values()}
    standing = [
        army for army, unit in _armies(run, options, scope, options.among).items() if unit.id not in leaving
    ]
    run.world.spend(len(beaten) * len(standing) // 8)

    def owner(name: str) -> str | None:
        force = run.world.attribute(places[name], "owner", {})
        return _side(run, force) if force else None

    goals = manoeuvres.retreats(
        list(beaten), standing, options.ways, lambda name: places[name].borders, owner
    )
    for army, goal in goals.items():
        if goal is not None:
            yield from changes.set_value(run, beaten[army], "place", places[goal])
    for unit in [beaten[army] for army, goal in goals.items() if goal is None]:
        yield Hindered(unit=run.world.ref(unit), how="trapped", **run.told())
        if step.else_ is None:
            yield from changes.remove(run, unit)
        else:
            yield from run_steps(run, step.else_, scope | {"unit": unit})
