"""A rule set described as a report: its rules with their marks, its options and its orders."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from vexil.kernel import Block, Heading, Line, Order, Phrase, RuleSet, RulesReading, _
from vexil.kernel.deciding.kernel_orders import KERNEL_ORDERS
from vexil.kernel.inputs.options import MARKS, describe

from ..language import Reader


def about_source(ruleset: RuleSet) -> Phrase:
    """What the rule set's source is, and what the marks say about it."""
    marks = _(
        "“Source” marks what the original rules say, “ruling” our reading where they are unclear, and "
        "“Vexil's default” our choice where they are silent."
    )
    return _("{source} {marks}", source=ruleset.source, marks=marks) if ruleset.source else marks


@cache
def templates_of(ruleset: RuleSet, language: str) -> Mapping[str, Mapping[str, Any]]:
    """By id, the ready-made rules that a club may start from, as a file has them."""
    return ruleset.own_rules.templates(Reader(language, ruleset=ruleset).pattern) if ruleset.own_rules else {}


@cache
def template_readings(ruleset: RuleSet, language: str) -> Mapping[str, RulesReading]:
    own, templates = ruleset.own_rules, templates_of(ruleset, language)
    return {id: own.of_file(data) for id, data in templates.items()} if own else {}


def rulebook(ruleset: RuleSet) -> Iterator[Block]:
    yield Heading(ruleset.name)
    yield Line(ruleset.summary)
    yield Line(about_source(ruleset))
    for rule in ruleset.rules:
        yield Heading(_("{id} {title}", id=rule.id, title=rule.title), minor=True)
        yield Line(rule.text)
        yield from (Line(_("({mark}) {note}", mark=MARKS[mark], note=note)) for mark, note in rule.notes)
    yield Heading(_("Options"))
    for info in describe(ruleset.options):
        default = json.dumps(info.default, ensure_ascii=False)
        marks = [MARKS[info.mark], _("fixed at the start")] if info.fixed else [MARKS[info.mark]]
        text = _(
            "{name} = {default} ({marks}). {description}",
            name=info.name,
            default=default,
            marks=marks,
            description=info.description,
        )
        yield Line(text, info.rule)
    yield Heading(_("Orders"))
    yield from map(_order, ruleset.orders)
    yield Heading(_("Orders that every game takes"), minor=True)
    yield from (_order(kind) for do, kind in KERNEL_ORDERS.items() if do not in ruleset.orders_by_name)


def _order(order: type[Order]) -> Line:
    fields = [field.alias or name for name, field in order.model_fields.items()]
    usage = f"{order.do} ({', '.join(fields)})" if fields else order.do
    return Line(_("{order}: {summary}", order=usage, summary=order.summary))
