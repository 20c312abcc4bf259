"""Checks that the story can be told, shows every roll once, and cites rules that exist."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from vexil.kernel import Dice, Game, Grid, Line, Phrase, Roll
from vexil.kernel.recording.hidden_parts import hidden_rolls

from .players import entries_of


def check_story(game: Game) -> None:
    """Checks each entry's wording, rolls and rule ids. The game must be over, so that nothing is hidden."""
    for passage, stored in zip(game.seen_by(None).story(), entries_of(game), strict=True):
        check_wording(passage.blocks)
        shown = sorted((roll.throw, roll.faces) for roll in _rolls(passage.blocks))
        rolls = [*(passage.dice.rolls if passage.dice else ()), *hidden_rolls(stored)]
        rolled = sorted((roll.throw, roll.faces) for roll in rolls)
        assert shown == rolled, f"entry {passage.number} ({passage.do}) does not show each of its rolls once"
        cited = {block.rule for block in passage.blocks if isinstance(block, Line | Grid) and block.rule}
        unknown = cited - {rule.id for rule in game.ruleset.rules} - {"dice"}
        assert not unknown, f"entry {passage.number} cites {unknown}, which the rule set does not list"


def _contents(value: Any) -> Iterator[Any]:
    yield value
    inner: Any = ()
    if isinstance(value, list | tuple):
        inner = value
    elif isinstance(value, Phrase):
        inner = value.slots.values()
    elif isinstance(value, Grid):
        inner = (value.columns, value.rows)
    elif hasattr(value, "text"):
        inner = (value.text,)
    for each in inner:
        yield from _contents(each)


def check_wording(blocks: Any) -> None:
    """Words every phrase in these blocks, which raises if one lacks a slot."""
    for each in _contents(blocks):
        if isinstance(each, Phrase):
            str(each)


def _rolls(blocks: Any) -> Iterator[Roll]:
    return (each.roll for each in _contents(blocks) if isinstance(each, Dice))
