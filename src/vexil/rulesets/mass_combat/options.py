from __future__ import annotations

from typing import Annotated

from pydantic import BeforeValidator

from vexil.kernel import N_, Options, option

from .pasting import read_losses, read_morale, read_rally
from .tables import HOUSE_MORALE, HOUSE_RALLY, LossTable, MoraleTable, RallyTable


class BattleOptions(Options):
    day_hours: int = option(
        10,
        N_("Hours in a day"),
        N_("After this many turns, night parts the armies."),
        rule="M3",
        mark="source",
        ge=1,
        le=24,
    )
    night_steadies: bool = option(
        True,
        N_("A night steadies the troops"),
        N_("Disorganised units start the next day steady."),
        rule="M3",
        mark="house",
    )
    loss_table: Annotated[LossTable | None, BeforeValidator(read_losses)] = option(
        None,
        N_("Loss table"),
        N_("A printed table in place of the house one: its own die, the plain gap, and cells in men."),
        rule="M8",
        mark="house",
    )
    morale_table: Annotated[MoraleTable, BeforeValidator(read_morale)] = option(
        HOUSE_MORALE,
        N_("Morale table"),
        N_("By morale, the highest roll that holds and the highest that disorganises. Above that is a rout."),
        rule="M9",
        mark="house",
    )
    rally_table: Annotated[RallyTable, BeforeValidator(read_rally)] = option(
        HOUSE_RALLY,
        N_("Rally table"),
        N_("The die, and by morale the least total that rallies."),
        rule="M10",
        mark="house",
    )
    rout_hours: int = option(
        1,
        N_("Hours before a routed unit flees"),
        N_("How many more turns it stays on the field after the one in which it broke."),
        rule="M10",
        mark="house",
        ge=0,
        le=24,
    )
