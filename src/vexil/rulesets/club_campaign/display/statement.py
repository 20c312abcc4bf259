"""The statement of one of a force's numbers, as a page and as a spreadsheet."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from vexil.kernel import Grid, Refusal, Report, Wording, _, find

from ..events.statement import movements, reason_for
from ..formulas.tree import Exact
from ..rules.checks import force_called
from ..rules.fog.tracing import world_of
from ..rules.world import World
from ..state import Campaign, CampaignScene, Force
from ..wording import value_label, word
from .board import shared_context
from .view import viewed

# A page shows the latest lines. The spreadsheet has them all.
_LINES_A_PAGE = 200


@dataclass(frozen=True)
class StatementLine:
    round: int | None
    cause: list[Wording]
    memo: list[str]
    battle: int | None
    amount: Exact
    balance: Exact


def statement(campaign: Campaign, force: Force, name: str) -> list[StatementLine]:
    """A number's statement, from its first value to its present one, so that the amounts add up."""
    world = World(campaign)
    lines: list[StatementLine] = []

    def reach(balance: Exact, round: int) -> None:
        """Adds a line for a change that no step made: a start, a round's reset or an amendment's."""
        if not lines:
            lines.append(StatementLine(None, [_("Starting value")], [], None, balance, balance))
        elif amount := balance - lines[-1].balance:
            lines.append(StatementLine(round, [_("Started afresh")], [], None, amount, balance))

    for each in movements(force):
        if each.name == name:
            was, value = world.unpack(each.was), world.unpack(each.value)
            reach(was, each.round)
            cause, reason = each.cause, reason_for(force, each)
            memo = [reason, *each.memo] if reason else each.memo
            lines.append(StatementLine(each.round, cause.in_words(), memo, cause.battle, value - was, value))
    reach(world.value_of(force, name), campaign.round)
    # A start at 0 goes without saying.
    return lines if lines[0].amount else lines[1:] or lines


def _numbers(campaign: Campaign, force: Force) -> list[str]:
    """The names of the force's stored numbers, less those that are hidden from the reader."""
    world = world_of(campaign)
    return [name for name in campaign.book.kept_numbers if world.shows(force, name)]


def _subject(scene: CampaignScene, about: str) -> tuple[Force, str]:
    """The force and number that `about` names: `credits/Rats`, or `/Rats` for its first number."""
    name, _slash, typed = about.partition("/")
    force = force_called(scene, typed)
    if not (numbers := {each: each for each in _numbers(scene.state, force)}):
        raise Refusal("unknown", _("These rules count nothing for a force."))
    return force, find(numbers, name, _("value")) if name else next(iter(numbers))


def statement_page(scene: CampaignScene, about: str) -> dict[str, Any]:
    campaign, (force, name) = scene.state, _subject(scene, about)
    lines = statement(campaign, force, name)
    return shared_context(scene) | {
        "force": force,
        "name": name,
        "labels": {each: value_label(campaign.rules, "force", each) for each in _numbers(campaign, force)},
        "lines": lines[: -_LINES_A_PAGE - 1 : -1],
        "earlier": max(len(lines) - _LINES_A_PAGE, 0),
    }


def statement_table(scene: CampaignScene, about: str) -> Report:
    rules, (force, name) = scene.state.rules, _subject(scene, about)
    label = value_label(rules, "force", name)
    yield Grid(
        [
            word(rules, "force"),
            _("Value"),
            word(rules, "round"),
            _("Cause"),
            _("Details"),
            _("Change"),
            _("Balance"),
        ],
        [
            [
                force.name,
                label,
                each.round,
                each.cause,
                each.memo or None,
                viewed(each.amount),
                viewed(each.balance),
            ]
            for each in statement(scene.state, force, name)
        ],
    )
