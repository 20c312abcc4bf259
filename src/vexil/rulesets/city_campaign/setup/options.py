"""The house rules that a referee can choose for a campaign."""

from __future__ import annotations

from typing import Annotated, Literal

from vexil.kernel import N_, Labels, Options, _, option

_PALACE_ENDS = Labels({"any-win": _("whoever wins it"), "attacker-wins": _("only if the attacker wins")})


class CampaignOptions(Options):
    turn_hours: float | None = option(
        None,
        N_("Hours a turn"),
        N_("The clock passes a turn that has lasted longer. Blank is no limit."),
        rule="C2",
        mark="house",
        ge=0,
        le=24 * 366,
    )
    fresh_start: bool = option(
        True,
        N_("Fresh start"),
        N_("An army with no pin anywhere may advance into any free sector."),
        rule="C3",
        mark="house",
    )
    works_points: int = option(
        100,
        N_("Works for a turn"),
        N_("The points of works that fortifying adds."),
        rule="C7",
        mark="source",
        ge=1,
        le=100_000,
    )
    colonist_percent: int = option(
        75,
        N_("Colonists' share, in percent"),
        N_("The share of the agreed points with which colonists fight."),
        rule="C9",
        mark="source",
        ge=0,
        le=1000,
    )
    palace_points: int | None = option(
        None,
        N_("Victory points for the final assault"),
        N_("What an army needs to take part in it. Blank keeps the city's own number."),
        rule="C11",
        mark="source",
        ge=0,
        le=100_000,
    )
    palace_ends: Annotated[Literal["any-win", "attacker-wins"], _PALACE_ENDS] = option(
        "any-win",
        N_("The final assault ends the campaign"),
        N_("The source can be read both ways. A draw never ends it."),
        rule="C11",
        mark="ruling",
    )
    blast_roll: int = option(
        4,
        N_("Roll that loses a pin"),
        N_("When a sector is blown up, an enemy pin in the blast is lost on a d6 of this or more."),
        rule="C13",
        mark="source",
        ge=1,
        le=6,
    )
