"""The numbers that a referee may choose for a skirmish, each with the rule that it belongs to."""

from __future__ import annotations

from vexil.kernel import N_, Options, option


class SalvageOptions(Options):
    collisions: bool = option(
        False,
        N_("Collisions"),
        N_("A swept model takes along those of its size or smaller, and is stopped by a larger one."),
        rule="R10",
        mark="source",
    )
    river_width: float = option(
        5,
        N_("Width of the river, in cm"),
        N_("5 or more. A wider river leaves less room to deploy."),
        rule="R1",
        mark="source",
        fixed=True,
        ge=5,
        le=120,
    )
    bridge_width: float = option(
        5,
        N_("Width of the bridge, in cm"),
        N_("From west to east. The bridge spans just the river."),
        rule="R2",
        mark="house",
        fixed=True,
        gt=0,
        le=120,
    )
    cargo_size: float = option(
        2.5,
        N_("Diameter of the cargo, in cm"),
        N_("2.5 or more. A larger cargo can be reached from further away."),
        rule="R4",
        mark="source",
        ge=2.5,
        le=120,
    )
    reach: float = option(
        0.5,
        N_("Reach, in cm"),
        N_("On the screen, a base this close to the cargo or to a crate touches it."),
        rule="R6",
        mark="house",
        ge=0,
        le=120,
    )
    difficulty: int = option(
        8,
        N_("Difficulty of the current"),
        N_("What the agility test of a model in the river must reach."),
        rule="R9",
        mark="source",
        ge=0,
        le=1000,
    )
