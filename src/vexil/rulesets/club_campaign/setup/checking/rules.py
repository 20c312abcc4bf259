"""Checks a club's rules from top to bottom, and refuses the first mistake at its place."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from math import floor

from vexil.kernel import Refusal, _

from ...formulas.parser import Written, text_source
from ...formulas.reach import reach_of
from ...formulas.types import BATTLE, FLAG, FORCE, NUMBER, PLACE, TEXT
from ...formulas.values import rounded_down
from ..book import BUILT_IN, EVERYWHERE, REPORT, Book, formula_at, named
from ..campaign_rules import CampaignRules, Phase, ValueRule
from ..limits import LONGEST_RULES, MOST_PHASES, MOST_ROWS, MOST_VALUES
from ..literals import bounds_of, read_value
from ..steps import Step
from .formulas import Where, check_count, check_different, check_kind, check_name, misplaced
from .played_as import check_played_as
from .steps import StepCheck

# Keys that stand beside the values in the setup or in the view.
ALSO_TAKEN = {"force": ("player", "offers"), "place": ("borders",)}


def check_rules(rules: CampaignRules) -> StepCheck:
    """Checks the rules, and raises a `Refusal` whose place is in them.

    The check that it returns knows which tables, routines and actions are used.
    """
    if len(json.dumps(rules.as_file(), ensure_ascii=False)) > LONGEST_RULES:
        raise Refusal("K4", _("The rules may hold at most {most} characters.", most=LONGEST_RULES))
    book = Book(rules)
    check = StepCheck(book)
    for section in ("actions", "tables", "routines", "catalogues", "awards"):
        check_different(getattr(rules, section), (section,))
    _check_catalogues(rules)
    _check_values(book)
    for name in rules.tables:
        _check_table(book, name)
    for where, written in formulas_in(rules):
        # A formula that nothing uses cannot be type-checked, since its names depend on the use. It must still
        # be well formed.
        with formula_at(written, *where):
            pass
    _check_opening(book)
    _check_calendar(check)
    _check_battles(check)
    for title, written in rules.awards.items():
        check.formula(written, {"force": FORCE}, ("awards", title), NUMBER, FLAG)
    check.formula(rules.sight, {"force": FORCE}, ("sight",), PLACE.listed)
    for name, action in rules.actions.items():
        if action.by == "referee":
            check.use("actions", name, {}, ())
    check.finish()
    return check


def _check_opening(book: Book) -> None:
    opening = book.rules.opening
    for kind in opening.kinds:
        check_kind(book, "place", kind, ("opening", "kinds", kind))
    if opening.home and opening.home.kind:
        check_kind(book, "place", opening.home.kind, ("opening", "home", "kind"))
    for index, force in enumerate(opening.computer):
        if force.when:
            with Refusal.within("opening", "computer", index, "when"):
                stored_name(book, "campaign", force.when, "K4")
    check_different([unit.name for unit in opening.units], ("opening", "units"))
    for index, unit in enumerate(opening.units):
        if unit.kind:
            check_kind(book, "unit", unit.kind, ("opening", "units", index, "kind"))


def _check_catalogues(rules: CampaignRules) -> None:
    for name, rows in rules.catalogues.items():
        check_name(name, where := ("catalogues", name), EVERYWHERE)
        check_count(rows, MOST_ROWS, where)
        check_different(rows, where)
        for row, cells in rows.items():
            if "name" in cells:
                check_name("name", (*where, row, "name"), ["name"])


def _check_values(book: Book) -> None:
    for owner, rules in book.values.items():
        check_count(rules, MOST_VALUES, ("values", owner))
        check_different(rules, ("values", owner))
        for name, rule in rules.items():
            check_name(name, where := ("values", owner, name), [*BUILT_IN[owner], *ALSO_TAKEN.get(owner, ())])
            _check_value(rule, owner, where)
        kinds = book.rules.kinds.of(owner)
        check_count(kinds, MOST_ROWS, ("kinds", owner))
        check_different(kinds, ("kinds", owner))
        for kind, cells in kinds.items():
            for name, typed in cells.items():
                with Refusal.within("kinds", owner, kind, name):
                    read_value(book.stored[owner][stored_name(book, owner, name)], typed, lambda *_name: None)
    for owner, rules in book.values.items():
        for name in rules:
            book.value_type(owner, name)
    book.value_type("force", "rank")


def stored_name(book: Book, owner: str, typed: str, rule: str = "K2") -> str:
    """The name of the stored value that a setup or a kind means by `typed`, or a refusal."""
    complaint = _("The rules have no value “{name}” here.", name=typed)
    if (name := named(book.values[owner], typed, complaint, rule=rule)) not in book.stored[owner]:
        raise Refusal(rule, _("“{name}” is worked out by a formula, so nothing sets it.", name=name))
    return name


def _check_value(rule: ValueRule, owner: str, where: Where) -> None:
    base = rule.type or "number"
    if rule.ask and owner not in ("campaign", "force"):
        raise misplaced("ask", owner, where)
    for key in ("start", "reset", "ask"):
        if rule.is_ is not None and getattr(rule, key):
            raise misplaced(key, "is", where)
    if rule.choices and base not in ("text", "list") and rule.is_ is None:
        raise misplaced("choices", f"type: {base}", where)
    least, most = bounds_of(rule)
    for key, bound in (("least", least), ("most", most)):
        if getattr(rule, key) and base != "number":
            raise misplaced(key, f"type: {base}", where)
        if rounded_down(bound, rule.decimals) != bound:
            raise misplaced(key, f"decimals: {rule.decimals}", where)
    if least > most:
        raise misplaced("most", f"least: {rule.least}", where)
    with Refusal.within(*where, "start"):
        read_value(rule, rule.start, lambda *_name: None)


def _check_table(book: Book, name: str) -> None:
    table, index, where = book.rules.tables[name], book.tables[name], ("tables", name, "rows")
    check_count(table.rows, MOST_ROWS, where)
    check_different(dict.fromkeys(index.words), where)
    for first, last, key in index.ranges:
        if first > last:
            raise Refusal("K6", _("A range goes from the lower number to the higher."), *where, key)
    if table.die is None:
        numbers, exact = [], False
    elif index.words:
        text = _("In a table with a die, a row is a number or a range, such as 4, 3-5 or 12+.")
        raise Refusal("K6", text, *where, index.words[0])
    else:
        with formula_at(table.die, "tables", name, "die") as node:
            reach = reach_of(node)
        numbers, exact = sorted({floor(number) for number in reach.numbers}), reach.exact
    covered = float("-inf")
    for first, last, key in index.ranges:
        shared = bisect_left(numbers, first) < bisect_left(numbers, min(last, covered) + 1)
        if first <= covered and (shared or not exact):
            raise Refusal("K6", _("The row “{name}” overlaps another.", name=key), *where, key)
        covered = max(covered, last)
    for number in _uncovered(index.ranges, numbers):
        if exact or index.ranges[0][0] < number < covered:
            raise Refusal("K6", _("The die can give {number}, which no row has.", number=number), *where)


def _uncovered(ranges: list[tuple[float, float, str]], numbers: list[int]) -> Iterator[int]:
    edge = (float("inf"), float("inf"), "")
    covered = float("-inf")
    for (_first, last, _key), (following, _last, _next) in pairwise([(covered, covered, ""), *ranges, edge]):
        covered = max(covered, last)
        yield from numbers[bisect_left(numbers, covered + 1) : bisect_left(numbers, following)]


def _check_calendar(check: StepCheck) -> None:
    rules = check.book.rules
    check.steps(rules.opening.welcome, {"force": FORCE}, ("opening", "welcome"))
    check.steps(rules.start, {}, ("start",))
    check.formula(rules.rounds, {}, ("rounds",), NUMBER)
    check.formula(rules.ends_when, {}, ("ends_when",), FLAG)
    check_count(rules.phases, MOST_PHASES, ("phases",))
    for index, phase in enumerate(rules.phases):
        _check_phase(check, phase, ("phases", index))


def _check_phase(check: StepCheck, phase: Phase, where: Where) -> None:
    check.formula(phase.when, {}, (*where, "when"), FLAG)
    check.formula(phase.days, {}, (*where, "days"), NUMBER)
    check.steps(phase.first, {}, (*where, "first"))
    check.formula(phase.turn_order, {}, (*where, "turn_order"), FORCE.listed)
    check_different(phase.actions, (*where, "actions"))
    for index, name in enumerate(phase.actions):
        check.use("actions", name, {"force": FORCE}, (*where, "actions", index))
    check.steps(phase.last, {}, (*where, "last"))


def _check_battles(check: StepCheck) -> None:
    book, battles = check.book, check.book.rules.battles
    check_played_as(check)
    rivals = {"force": FORCE, "opponent": FORCE}
    check.formula(battles.stake, rivals, ("battles", "stake"), PLACE.listed)
    check.needs(battles.needs, rivals | {"place": PLACE}, ("battles", "needs"))
    check.formula(battles.limit, rivals | {"place": PLACE}, ("battles", "limit"), NUMBER)
    check.formula(battles.confirm_days, {}, ("battles", "confirm_days"), NUMBER)
    for name, question in battles.asks.items():
        taken = (
            BUILT_IN["battle"]
            if question.per is None
            else [*BUILT_IN["unit"], *book.values["unit"], "result"]
        )
        check_name(name, ("battles", "asks", name), taken)
    asking = rivals | {"place": PLACE, "battle": BATTLE, REPORT: BATTLE}
    check.questions(battles.asks, asking, ("battles", "asks"))
    fought = {"force": FORCE, "battle": BATTLE, REPORT: BATTLE}
    check.formula(battles.result, fought, ("battles", "result"), TEXT)
    check.needs(battles.checks, fought, ("battles", "checks"))
    for index, text_ in enumerate(battles.briefing):
        check.text(text_, fought, ("battles", "briefing", index))
    check.steps(battles.after, fought, ("battles", "after"))
    check.steps(battles.bye, {"force": FORCE}, ("battles", "bye"))


def steps_in(rules: CampaignRules) -> Iterator[tuple[Where, Step]]:
    """Every step of the rules, inner ones included, with its place."""
    lists: list[tuple[Where, list[Step]]] = [(("start",), rules.start)]
    lists.append((("opening", "welcome"), rules.opening.welcome))
    for index, phase in enumerate(rules.phases):
        lists += [(("phases", index, "first"), phase.first), (("phases", index, "last"), phase.last)]
    lists += [(("actions", name, "do"), action.do) for name, action in rules.actions.items()]
    lists += [(("battles", "after"), rules.battles.after), (("battles", "bye"), rules.battles.bye)]
    for name, table in rules.tables.items():
        lists += [(("tables", name, "rows", key, "do"), row.do) for key, row in table.rows.items()]
    lists += [(("routines", name), steps) for name, steps in rules.routines.items()]
    for where, steps in lists:
        for index, step in enumerate(steps):
            yield (*where, index), step
            lists += [((*where, index, key), body) for key, body in step.bodies()]


def formulas_in(rules: CampaignRules) -> Iterator[tuple[Where, Written]]:
    """The formulas of every step, table and action, with their places."""
    for where, step in steps_in(rules):
        yield from (((*where, key), written) for key, written in step.formulas())
    for name, table in rules.tables.items():
        yield from ((("tables", name, "rows", key), text_source(row.text)) for key, row in table.rows.items())
    for name, action in rules.actions.items():
        found: list[tuple[Where, Written | None]] = [(("limit",), action.limit)]
        found += [(("cost", purse), amount) for purse, amount in action.cost.items()]
        found += [(("needs", index, "that"), need.that) for index, need in enumerate(action.needs)]
        for asked, each in action.asks.items():
            parts = {"from": each.from_, "least": each.least, "most": each.most, "when": each.when}
            found += [(("asks", asked, key), written) for key, written in parts.items()]
        yield from ((("actions", name, *where), written) for where, written in found if written is not None)
