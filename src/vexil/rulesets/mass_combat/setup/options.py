"""The options of a battle: the length of a day, the three tables, and the rules of a rout."""

from __future__ import annotations

from typing import Annotated

from pydantic import BeforeValidator

from vexil.kernel import N_, Options, Widget, option

from .pasting import read_losses, read_morale, read_rally
from .tables import HOUSE_MORALE, HOUSE_RALLY, HOUSE_TABLES, LossTable, MoraleTable, RallyTable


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
    loss_table: Annotated[LossTable | None, BeforeValidator(read_losses), Widget("long")] = option(
        None,
        N_("Loss table"),
        N_(
            "Paste a printed table from a spreadsheet: its die in the corner, bands of totals one way, "
            "bands of the gap in power the other, and men in the cells. Blank is Vexil's default table."
        ),
        rule="M8",
        mark="house",
    )
    morale_table: Annotated[MoraleTable, BeforeValidator(read_morale), Widget("long")] = option(
        HOUSE_MORALE,
        N_("Morale table"),
        N_(
            "Paste a printed table from a spreadsheet: its die in the corner, and for each morale the "
            "rolls that hold, disorganise and rout."
        ),
        rule="M9",
        mark="house",
    )
    rally_table: Annotated[RallyTable, BeforeValidator(read_rally), Widget("long")] = option(
        HOUSE_RALLY,
        N_("Rally table"),
        N_(
            "Paste a printed table from a spreadsheet: its die in the corner, and for each morale the "
            "least total that rallies. It may have one total for disorganised units and one for routed ones."
        ),
        rule="M10",
        mark="house",
    )
    rout_penalty: int = option(
        2,
        N_("Penalty to rally a routed unit"),
        N_("It is taken off the roll, whatever the table. Make it 0 if your rally table already counts it."),
        rule="M10",
        mark="source",
        ge=0,
        le=1000,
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

    @property
    def house_tables(self) -> list[str]:
        """The names of the table options that still have Vexil's default."""
        return [name for name, table in HOUSE_TABLES.items() if getattr(self, name) == table]
