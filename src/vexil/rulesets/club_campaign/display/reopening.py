"""K15: the steps that would reverse a battle, in words for the referee to approve."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace

from vexil.kernel import Phrase, _

from ..events.changes import change_text
from ..rules.intervening import reversals
from ..state import Battle, Campaign, Change
from ..wording import labelled, plain, thing_name, told_label


@dataclass(frozen=True)
class ProposedStep:
    words: Phrase
    # One line of a YAML list.
    line: str


def proposed_steps(campaign: Campaign, battle: Battle) -> list[ProposedStep]:
    return [
        ProposedStep(_undoing(change), f"- {json.dumps(step, ensure_ascii=False)}")
        for change, step in reversals(campaign, battle)
    ]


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
