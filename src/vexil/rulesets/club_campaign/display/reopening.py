"""K15: the steps that would reverse a battle, in words for the referee to approve."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from vexil.kernel import Phrase, _

from ..events.changes import change_text
from ..formulas.tree import Exact
from ..formulas.values import number_text
from ..rules.intervening import reversals
from ..rules.world import World
from ..state import Battle, Campaign, Change
from ..wording import labelled, plain, thing_name, told_label


@dataclass(frozen=True)
class ProposedStep:
    words: Phrase
    # One line of a YAML list.
    line: str


def proposed_steps(campaign: Campaign, battle: Battle) -> list[ProposedStep]:
    steps = reversals(campaign, battle)
    shortfalls = _shortfalls(campaign, [change for change, _step in steps])
    return [
        ProposedStep(_warned(_undoing(change), short), f"- {json.dumps(step, ensure_ascii=False)}")
        for (change, step), short in zip(steps, shortfalls, strict=True)
    ]


def _shortfalls(campaign: Campaign, changes: list[Change]) -> Iterator[Exact]:
    """For each change in turn, how much of it cannot be taken back, since a value stops at its least."""
    world, held = World(campaign), dict[tuple[str, str, str], Exact]()
    for change in changes:
        if change.how != "add":
            yield 0
            continue
        owner, name = change.thing.owner, change.name
        key = owner, change.thing.id, name
        before = held.get(key, world.attribute(campaign.thing(change.thing), name, {}))
        wanted = before - (world.unpack(change.value) - world.unpack(change.was))
        held[key] = max(wanted, world.book.bounds[owner, name][0])
        yield held[key] - wanted


def _warned(words: Phrase, short: Exact) -> Phrase:
    if not short:
        return words
    return _(
        "{step} (of which {amount} is already spent, and stays so)", step=words, amount=number_text(short)
    )


def _undoing(change: Change) -> Phrase:
    match change.how:
        case "add":
            was, value = plain(change.was), plain(change.value)
            assert isinstance(was, int | float) and isinstance(value, int | float)
            amount = round(abs(value - was), 9)
            text = (
                _("take away {amount}", amount=amount)
                if value > was
                else _("give back {amount}", amount=amount)
            )
            return labelled([thing_name(change.thing), told_label(change.name, change.label)], text)
        case "set":
            return change_text(replace(change, was=change.value, value=change.was))
        case "listed":
            return change_text(replace(change, how="unlisted"))
        case "unlisted":
            return change_text(replace(change, how="listed"))
    return change_text(replace(change, how="restored" if change.how == "removed" else "removed"))
