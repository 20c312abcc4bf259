"""The numbers that a referee may change: a battle's size limit, and two prices."""

from __future__ import annotations

from vexil.kernel import N_, Options, option

MOST_POINTS = 1_000_000_000


class CampaignOptions(Options):
    max_armies: int = option(
        3,
        N_("Most armies in a battle"),
        N_("How many armies a side may field at once, except at a base."),
        rule="E2",
        mark="source",
        ge=1,
        le=1000,
    )
    max_points: int = option(
        8000,
        N_("Most points in a battle"),
        N_("How many points a side may field at once, except at a base."),
        rule="E2",
        mark="source",
        ge=1,
        le=MOST_POINTS,
    )
    stronghold_cost: int = option(
        500,
        N_("Cost of a stronghold"),
        N_("In reinforcement points."),
        rule="E1",
        mark="house",
        ge=0,
        le=MOST_POINTS,
    )
    bridge_cost: int = option(
        50,
        N_("Cost of a bridge"),
        N_("In reinforcement points, for each crossing of a moat."),
        rule="E16",
        mark="house",
        ge=0,
        le=MOST_POINTS,
    )
