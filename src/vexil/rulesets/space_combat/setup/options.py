"""The numbers that a referee may choose for a battle, each with the rule that it belongs to."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from vexil.kernel import N_, Count, Options, hand_dice_option, option

_Need = Annotated[int, Field(ge=1, le=7, title=N_("Number needed"))]
_Row = Annotated[
    dict[Annotated[Count, Field(title=N_("Target's agility"))], _Need],
    Field(title=N_("Against"), max_length=100),
]
_YEAR_HOURS = 24 * 366


class BattleOptions(Options):
    reinforcement_minutes: float = option(
        30,
        N_("Reinforcement window, in minutes"),
        N_("How long ships may join after the opening. Once open, the referee can extend it."),
        rule="S2",
        mark="source",
        fixed=True,
        ge=0,
        le=_YEAR_HOURS * 60,
    )
    to_hit: dict[Annotated[Count, Field(title=N_("Shooter's agility"))], _Row] = option(
        {},
        N_("Agility table"),
        N_("Cells that replace 4 + target's agility − shooter's agility. 1 always hits, 7 never."),
        rule="S5",
        mark="house",
        max_length=100,
    )
    round_hours: float = option(
        24,
        N_("Hours a round"),
        N_("After this, an opponent may give the order of a ship that has none."),
        rule="S14",
        mark="house",
        ge=0,
        le=_YEAR_HOURS,
    )
    grace_hours: float = option(
        12,
        N_("Hours of grace"),
        N_("This long after the deadline, the clock resolves the round with default orders."),
        rule="S14",
        mark="house",
        ge=0,
        le=_YEAR_HOURS,
    )
    max_rounds: int = option(
        50,
        N_("Most rounds"),
        N_("A battle still undecided after this round is a draw."),
        rule="S15",
        mark="house",
        ge=1,
        le=100_000,
    )
    bounty_percent: float = option(
        25,
        N_("Bounty, in percent"),
        N_("The share of the beaten ships' cost that the winners split."),
        rule="S16",
        mark="house",
        ge=0,
        le=1000,
    )
    insurance_percent: float = option(
        50,
        N_("Insurance, in percent"),
        N_("The share of a destroyed ship's cost that its owner gets back."),
        rule="S16",
        mark="house",
        ge=0,
        le=1000,
    )
    paralysed_shield: int = option(
        -1,
        N_("Shield of a paralysed ship"),
        N_("The negative shield that marks a paralysed ship at validation."),
        rule="S16",
        mark="house",
        ge=-1000,
        le=-1,
    )
    hand_dice: bool = hand_dice_option(False)
