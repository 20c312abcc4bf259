"""K5 and K6: runs steps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import lru_cache, partial
from itertools import combinations
from math import floor

from ..events.acts import Acted, Deed, OfferMade
from ..events.base import Cause
from ..events.battles import ByeGiven
from ..events.changes import Said, TableRead, TaskSet
from ..events.sight import SecretsBegun
from ..formulas import tree
from ..formulas.evaluation import Compiled, TooMuch, compile_tree, pick
from ..formulas.parser import Written, source_of, tree_of
from ..formulas.values import Scope, distinct, items_of
from ..setup.book import key_in
from ..setup.limits import DEEPEST_CALLS, DEEPEST_RUN, MOST_WAITING
from ..setup.literals import THINGS
from ..setup.steps import Step
from ..state import Force, Offer
from ..wording import label_of, value_label
from . import changes, clashes
from .actions import Attempt, offered
from .fog.aliases import Aliases
from .fog.discretion import AUDIENCES, audience_of, with_audience
from .fog.eyes import NOBODY, Audience
from .pairing import Pair, Pairing
from .run import EndsNow, Facts, Run
from .standings import standings

# One turn of a loop counts for this much work, so that a loop with no steps in it ends too.
_WORK_A_TURN = 20


def run_part(run: Run, cause: Cause, steps: Sequence[Step], scope: Scope) -> Facts:
    """Runs the steps of one part of the rules."""
    outer, run.cause = run.cause, cause
    yield from run_steps(run, steps, scope)
    run.cause = outer


def take_action(run: Run, attempt: Attempt, deed: Deed, offer: Offer | None = None) -> Facts:
    """K12: pays an action's cost, and runs its steps. `attempt` and `deed` are as their player knows them."""
    costs = attempt.costs(attempt.answers_of(deed))
    force = run.campaign.forces[deed.force] if deed.force else None
    if attempt.world is not run.world and (fog := attempt.world.campaign.fog):
        deed = Aliases(run.campaign, fog.seat).true_deed(deed)
    scope = {name: run.world.unpack(stored) for name, stored in offer.names.items()} if offer else {}
    scope |= {"force": force} if force else {}
    scope |= {name: run.world.unpack(stored) for name, stored in deed.answers.items()}
    if offer and offer.privy:
        scope[AUDIENCES] = {name: NOBODY for name in offer.privy.names if name not in deed.answers}
    with run.known_only_to(audience_of(offer.privy) if offer else None):
        audience = run.discretion.of_act(deed) if run.discretion else None
        yield Acted(deed=deed, counts=offer is None and force is not None)
    run.cause, run.deed, run.changing = Cause("action", deed.label), deed, (None, {})
    with run.known_only_to(audience):
        for purse, amount in costs.items():
            assert force is not None
            run.read_afresh()
            yield from changes.add_number(run, force, purse, -(amount or 0))
        yield from run_steps(run, attempt.action.do, scope)


def run_steps(run: Run, steps: Sequence[Step], outer: Scope) -> Facts:
    if run.campaign.fog and not run.supposes:
        # K19: steps run on the truth alone. On what a player knows, an order is only checked.
        return
    run.depth += 1
    if run.depth > DEEPEST_RUN:
        raise TooMuch
    scope = dict(outer)
    for index, step in enumerate(steps):
        run.count_step()
        if run.discretion:
            run.discretion.steps_ahead = steps[index:]
            run.read_afresh()
        holds = True
        if step.if_ is not None:
            holds = bool(run.value(step.if_, scope, step.note))
            yield from run.show_dice(holds)
        if step.verb == "then":
            facts = run_steps(run, (step.then if holds else step.else_) or (), scope)
        elif holds:
            facts = _VERBS[step.verb](run, step, scope)
        else:
            if name := step.let or (step.verb == "create" and "new"):
                _leave_as_it_was(run, name, scope)
            continue
        if run.discretion:
            yield from _after_its_test(run, facts)
        else:
            yield from facts
            yield from run.show_dice()
    run.depth -= 1


def _after_its_test(run: Run, facts: Facts) -> Facts:
    """K18: runs a step whose reason for running is as secret as what its `if` has just read."""
    with run.known_only_to(run.audience):
        run.read_afresh()
        yield from facts
        yield from run.show_dice()


def _leave_as_it_was(run: Run, name: str, scope: Scope) -> None:
    if name not in run.world.book.everywhere:
        scope.setdefault(name, None)


@lru_cache(maxsize=4096)
def _target(source: str) -> tuple[Compiled, str]:
    """The things that a step is aimed at, and the name of their value."""
    node = tree_of(source)
    assert isinstance(node, tree.Dot)
    return compile_tree(node.owner), node.name


def _change(run: Run, step: Step, scope: Scope) -> Facts:
    verb = step.verb
    target, amount = (step.set, step.to) if verb == "set" else (step.to or step.from_, step.under(verb))
    assert target is not None and amount is not None
    owner, name = _target(source := source_of(target))
    run.rolling_for(scope, step.note or "", formula=source)
    things = run.world.within_limit(owner, scope)
    yield from run.show_dice(things)
    run.changing = step.note, scope
    for thing in items_of(things):
        run.world.spend(_WORK_A_TURN)
        run.read_afresh()
        value = run.value(
            amount, scope, step.note or value_label(run.world.book.rules, thing.OWNER, name), thing
        )
        if verb == "set":
            yield from changes.set_value(run, thing, name, value)
        elif isinstance(thing.values[name], list):
            for text in items_of(value):
                yield from changes.change_list(run, thing, name, text, take=verb == "take")
        else:
            yield from changes.add_number(run, thing, name, (value or 0) * (-1 if verb == "take" else 1))
        yield from run.show_dice(value)


def _let(run: Run, step: Step, scope: Scope) -> Facts:
    name = step.under("let")
    value = run.value(step.under("be"), scope, step.note or label_of(name))
    yield from run.show_dice(value)
    scope[name] = value
    scope.update(with_audience(scope, name, run.audience))


def _repeat(run: Run, step: Step, scope: Scope) -> Facts:
    times = floor(run.value(step.under("repeat"), scope, step.note) or 0)
    yield from run.show_dice(times)
    with run.known_only_to(run.audience):
        for _turn in range(times if step.do else 0):
            yield from run_steps(run, step.under("do"), scope)


def _each(run: Run, step: Step, scope: Scope) -> Facts:
    discretion = run.discretion
    chosen: dict[int, Audience] = {}
    with discretion.choosing(chosen) if discretion else nullcontext():
        items = run.value(step.under("each"), scope, step.note) or []
    read = run.audience
    yield from run.show_dice(items)
    for item in items if step.do else ():
        name = step.as_ or (item.OWNER if getattr(item, "OWNER", None) in THINGS else "it")
        if discretion is None:
            yield from run_steps(run, step.under("do"), scope | {name: item})
            continue
        # A thing is judged by itself. A number or a text is as secret as its list.
        audience = None if hasattr(item, "OWNER") else read
        with discretion.within(audience), discretion.turn_for(item, chosen):
            inner = scope | {name: item} | with_audience(scope, name, audience)
            yield from run_steps(run, step.under("do"), inner)


def _call(run: Run, cause: Cause, steps: Sequence[Step], scope: Scope) -> Facts:
    run.calls += 1
    if run.calls > DEEPEST_CALLS:
        raise TooMuch
    outer, run.cause = run.cause, cause
    yield from run_steps(run, steps, scope)
    run.cause = outer
    run.calls -= 1


def _run(run: Run, step: Step, scope: Scope) -> Facts:
    routines = run.world.book.rules.routines
    return _call(run, run.cause, routines[key_in(routines, step.under("run"))], scope)


def _table(run: Run, step: Step, scope: Scope) -> Facts:
    book = run.world.book
    table = book.rules.tables[name := key_in(book.rules.tables, step.under("table"))]
    written, label = table.die if step.at is None else step.at, label_of(name, table)
    assert written is not None
    at = run.value(written, scope, label)
    run.world.spend(len(table.rows) // 4)
    key = book.tables[name].key_at(at)
    text, _named = run.text(table.rows[key].text, scope) if key is not None else (None, [])
    yield TableRead(
        table=name,
        label=label,
        at=run.world.pack(at),
        row=key,
        text=text,
        about=run.about(scope),
        **run.told(),
    )
    if key is not None:
        cause = replace(run.cause, table=label, row=text or key)
        with run.known_only_to(run.audience):
            yield from _call(run, cause, table.rows[key].do, scope)


def _forces(run: Run, written: Written | None, scope: Scope) -> list[Force]:
    """The forces in play that a step is aimed at, by default the scope's `force`."""
    return [
        force for force in items_of(run.value("force" if written is None else written, scope)) if force.active
    ]


def _create(run: Run, step: Step, scope: Scope) -> Facts:
    _leave_as_it_was(run, "new", scope)
    for force in _forces(run, step.for_, scope):
        kind, _named = run.text(step.under("create"), scope)
        kind = kind and key_in(run.world.book.rules.kinds.unit, kind)
        place = None if step.at is None else run.value(step.at, scope, step.note, force)
        if name := (run.text(step.name, scope)[0] if step.name else None) or kind:
            yield (created := changes.new_unit(run, force, kind, name, place))
            scope["new"] = run.campaign.units[created.thing.id]


def _remove_or_restore(run: Run, step: Step, scope: Scope) -> Facts:
    change = changes.remove if step.verb == "remove" else changes.restore
    things = items_of(run.value(step.under(step.verb), scope, step.note))
    run.world.spend(len(things))
    for thing in things:
        yield from change(run, thing)


def _offer(run: Run, step: Step, scope: Scope) -> Facts:
    world = run.world
    actions = list(dict.fromkeys(key_in(world.book.rules.actions, name) for name in step.under("offer")))
    for force in _forces(run, step.to, scope):
        if sum(len(each.offers) for each in run.campaign.forces.values()) >= MOST_WAITING:
            raise TooMuch
        kept = {name: value for name, value in scope.items() if name not in ("force", AUDIENCES)}
        world.spend(_WORK_A_TURN * (1 + sum(len(items_of(value)) for value in kept.values())))
        if run.discretion:
            run.discretion.kept_audiences = scope.get(AUDIENCES, {})
        yield OfferMade(
            force=force.name,
            actions=actions,
            labels=changes.action_labels(world, actions),
            kept={name: world.pack(value) for name, value in kept.items()},
            for_referee=step.by is not None,
            lapsed=not run.discretion
            and all(Attempt(world, name, force, kept).why_closed() for name in actions),
            **run.told(),
        )
        # With secrets, it is judged on what its player knows, which takes it to be made first.
        if run.discretion and all(each.why_closed() for each in offered(world, force, force.offers[-1])):
            yield changes.close_offer(world, force, len(force.offers) - 1, "lapsed")


def _battle(run: Run, step: Step, scope: Scope) -> Facts:
    if len(forces := distinct(_forces(run, step.battle, scope))) > 1:
        yield changes.new_battle(
            run, forces, None if step.at is None else run.value(step.at, scope, step.note)
        )


def _pair(run: Run, step: Step, scope: Scope) -> Facts:
    world = run.world
    world.read.add(("force",))
    forces = [each.force for each in standings(world)] if step.pair == "swiss" else run.campaign.competitors()
    world.spend(len(forces) ** 2 * _WORK_A_TURN + run.campaign.battle_count)
    if step.pair == "random":
        run.rolling_for({}, step.note or "")
        left, forces = forces, []
        while drawn := pick(world, left):
            forces.append(drawn)
            left = [force for force in left if force is not drawn]
    pairing = Pairing(_meetings(run, forces), [force.byes for force in forces])
    pairs = pairing.round_robin() if step.pair == "round-robin" else pairing.in_order()
    for one, other in sorted(pairs, key=lambda pair: pair[1] == len(forces)):
        if other < len(forces):
            yield changes.new_battle(run, [forces[one], forces[other]], None)
        else:
            yield ByeGiven(force=forces[one].name, **run.told())
            # A battle keeps all that follows from its steps, so that it can be reversed.
            cause = run.cause if run.cause.part == "battle" else Cause("bye")
            yield from _call(run, cause, world.book.rules.battles.bye, {"force": forces[one]})


def _meetings(run: Run, forces: list[Force]) -> Counter[Pair]:
    positions = {force.name: position for position, force in enumerate(forces)}
    return Counter(
        pair
        for battle in run.campaign.battles()
        if battle.status != "dropped"
        for pair in combinations(sorted(positions[name] for name in battle.forces if name in positions), 2)
    )


def _say(run: Run, step: Step, scope: Scope) -> Facts:
    to = None if step.to is None else [force.name for force in items_of(run.value(step.to, scope))]
    if to != []:
        text, named = run.text(step.under("say"), scope)
        if text and to and not run.discretion:
            # The referee's own steps speak in private, in a campaign that had no secrets.
            yield SecretsBegun()
        if text:
            yield Said(text=text, to=to, about=named, **run.told())


def _task(run: Run, step: Step, scope: Scope) -> Facts:
    if len(run.campaign.tasks) >= MOST_WAITING:
        raise TooMuch
    text, named = run.text(step.under("task"), scope)
    yield TaskSet(text=text or step.task or "?", about=named, **run.told())


def _end(run: Run, step: Step, scope: Scope) -> Facts:
    if step.end:
        raise EndsNow
    return iter(())


_VERBS: dict[str, Callable[[Run, Step, Scope], Facts]] = {
    "add": _change,
    "take": _change,
    "set": _change,
    "let": _let,
    "repeat": _repeat,
    "each": _each,
    "run": _run,
    "table": _table,
    "create": _create,
    "remove": _remove_or_restore,
    "restore": _remove_or_restore,
    "offer": _offer,
    "battle": _battle,
    "pair": _pair,
    "clash": partial(clashes.clash, run_steps=run_steps),
    "retreat": partial(clashes.retreat, run_steps=run_steps),
    "say": _say,
    "task": _task,
    "end": _end,
}
