"""M8, M9, M10: the loss, morale and rally tables: Vexil's defaults ("house"), or a group's own."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING, Annotated, ClassVar, Self, TypeVar

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from vexil.kernel import N_, Count, Grid, Invalid, Model, Whole, _

from .cells import MOST_SIDES, span
from .models import GRADES, Grade

if TYPE_CHECKING:
    from vexil.tabletop.monte_carlo import Array

MOST_BANDS = 200

HOUSE_DIE = 100
# Where each row but the first starts.
HOUSE_TOTALS = (21, 41, 61, 81, 101)
# The gaps, in percent of the weaker power, that each move one column away from the middle.
HOUSE_GAPS = (25, 100, 300)
HOUSE_COLUMNS = ("≤ −300%", "≤ −100%", "≤ −25%", "−25%…+25%", "≥ +25%", "≥ +100%", "≥ +300%")
# Percent of the target's starting men.
HOUSE_LOSSES = (
    (0, 2, 6, 10, 16, 25, 50),
    (0, 4, 10, 15, 22, 35, 60),
    (1, 6, 14, 20, 28, 45, 70),
    (1, 8, 18, 25, 34, 55, 80),
    (2, 10, 22, 30, 40, 65, 90),
    (3, 14, 28, 40, 50, 75, 100),
)

# One face of a die, or an array of them in the odds.
_Faces = TypeVar("_Faces", int, "Array")

Die = Annotated[int, Field(ge=1, le=MOST_SIDES)]


class PrintedTable(Model):
    # Fields that are written out only where a table uses them.
    _if_used: ClassVar[tuple[str, ...]] = ()

    @model_serializer(mode="wrap")
    def _without_unused(self, write: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # With a return type, pydantic would publish that as the table's schema.
        return {name: value for name, value in write(self).items() if value or name not in self._if_used}

    def grid(self) -> Grid:
        """The table with its headings, and its die in the corner. `pasting.py` reads it back."""
        raise NotImplementedError


class LossTable(PrintedTable):
    """M8: a group's own loss table. It is read at the plain difference in power, and its cells are men."""

    die: Die = Field(title=N_("Sides of the die"))
    totals: list[Whole] = Field(title=N_("Where each row but the first starts"), max_length=MOST_BANDS)
    gaps: list[Whole] = Field(title=N_("Where each column but the first starts"), max_length=MOST_BANDS)
    men: list[Annotated[list[Count], Field(max_length=MOST_BANDS + 1)]] = Field(
        title=N_("Men lost, row by row"), max_length=MOST_BANDS + 1
    )

    @model_validator(mode="after")
    def _fits_its_bands(self) -> Self:
        for key, starts in (("totals", self.totals), ("gaps", self.gaps)):
            for before, start in pairwise(starts):
                if start <= before:
                    raise Invalid(
                        _(
                            "“{key}” must ascend, but {start} follows {before}.",
                            key=key,
                            start=start,
                            before=before,
                        )
                    )
        if len(self.men) != len(self.totals) + 1:
            raise Invalid(
                _(
                    "“men” needs one row more than “totals” has numbers: {wanted}, not {found}.",
                    wanted=len(self.totals) + 1,
                    found=len(self.men),
                )
            )
        for number, row in enumerate(self.men, 1):
            if len(row) != len(self.gaps) + 1:
                raise Invalid(
                    _(
                        "Row {row} of “men” needs one cell more than “gaps” has numbers: {wanted}, not "
                        "{found}.",
                        row=number,
                        wanted=len(self.gaps) + 1,
                        found=len(row),
                    )
                )
        return self

    def grid(self) -> Grid:
        # The outer bands run on for ever, so a lone one covers every number, whatever it says.
        gaps = [band(self.gaps, place) if self.gaps else "0" for place in range(len(self.gaps) + 1)]
        rows = [
            [band(self.totals, place) if self.totals else "1", *men] for place, men in enumerate(self.men)
        ]
        # The die before the backslash says that totals run down, whatever the numbers suggest.
        return Grid([_("d{die} \\ gap", die=str(self.die)), *gaps], rows)


_MoraleLimits = tuple[
    Annotated[Count, Field(title=N_("Holds up to"))], Annotated[Count, Field(title=N_("Disorganised up to"))]
]


class MoraleTable(PrintedTable):
    """M9: by morale, the highest roll that holds, and the highest that only disorganises.

    With `high_holds`, faces are counted from the highest down: (30, 65) on a d100 holds on 71 to 100.
    """

    _if_used = ("high_holds",)

    die: Die = Field(100, title=N_("Sides of the die"))
    militia: _MoraleLimits = Field((30, 65), title=N_("Militia"))
    normal: _MoraleLimits = Field((50, 80), title=N_("Normal"))
    veteran: _MoraleLimits = Field((65, 90), title=N_("Veteran"))
    elite: _MoraleLimits = Field((80, 95), title=N_("Elite"))
    high_holds: bool = Field(False, title=N_("High rolls hold"))

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        for morale, name in GRADES.items():
            holds, wavers = getattr(self, morale)
            if not holds <= wavers <= self.die:
                raise Invalid(
                    _(
                        "For {morale} morale, {holds} and {wavers} must be in order, and within a d{die}.",
                        morale=name,
                        holds=holds,
                        wavers=wavers,
                        die=self.die,
                    )
                )
        return self

    def counted(self, face: _Faces) -> _Faces:
        """A face's place, counting from the one that holds best. It also turns a place back into its face."""
        return self.die + 1 - face if self.high_holds else face

    def grid(self) -> Grid:
        rows = []
        for morale, name in GRADES.items():
            limits = pairwise((0, *getattr(self, morale), self.die))
            bands = [
                span(self.counted(low + 1), self.counted(high)) if low < high else "-" for low, high in limits
            ]
            rows.append([name, *bands])
        return Grid([f"d{self.die}", _("holds"), _("disorganised"), _("routed")], rows)


class RallyTable(PrintedTable):
    """M10: by morale, the least total that rallies, or None if none does."""

    _if_used = ("routed",)

    die: Die = Field(10, title=N_("Sides of the die"))
    militia: Whole | None = Field(10, title=N_("Militia"))
    normal: Whole | None = Field(8, title=N_("Normal"))
    veteran: Whole | None = Field(6, title=N_("Veteran"))
    elite: Whole | None = Field(4, title=N_("Elite"))
    routed: dict[Grade, Whole | None] = Field({}, title=N_("What a routed unit needs instead"))

    def need(self, morale: str, *, routed: bool) -> int | None:
        needs = {grade: getattr(self, grade) for grade in GRADES} | (self.routed if routed else {})
        need: int | None = needs[morale]
        return need

    def grid(self) -> Grid:
        columns = {False: _("disorganised"), True: _("routed")} if self.routed else {False: _("rallies")}
        rows = []
        for morale, name in GRADES.items():
            needs = [self.need(morale, routed=routed) for routed in columns]
            rows.append([name, *("-" if need is None else f"{need}+" for need in needs)])
        return Grid([f"d{self.die}", *columns.values()], rows)


HOUSE_MORALE = MoraleTable()
HOUSE_RALLY = RallyTable()
# By option. The house loss table is in percent, so no `LossTable` can hold it.
HOUSE_TABLES: dict[str, PrintedTable | None] = {
    "loss_table": None,
    "morale_table": HOUSE_MORALE,
    "rally_table": HOUSE_RALLY,
}


@dataclass(frozen=True)
class TableCell:
    row: str
    column: str
    value: int


def house_grid() -> Grid:
    rows = [
        [band(HOUSE_TOTALS, place), *(f"{cell}%" for cell in row)] for place, row in enumerate(HOUSE_LOSSES)
    ]
    return Grid([f"d{HOUSE_DIE}", *HOUSE_COLUMNS], rows)


def house_cell(total: int, power: int, against: int) -> TableCell:
    """M8: the default table's cell for a strike.

    The gap is in percent of the weaker power, unrounded, and the outermost column that fits is read.
    """
    gap = Fraction(100 * abs(power - against), min(power, against))
    steps = bisect_right(HOUSE_GAPS, gap)
    column = len(HOUSE_GAPS) + (steps if power > against else -steps)
    row = bisect_right(HOUSE_TOTALS, total)
    return TableCell(band(HOUSE_TOTALS, row), HOUSE_COLUMNS[column], HOUSE_LOSSES[row][column])


def printed_cell(table: LossTable, total: int, power: int, against: int) -> TableCell:
    row, column = bisect_right(table.totals, total), bisect_right(table.gaps, power - against)
    return TableCell(band(table.totals, row), band(table.gaps, column), table.men[row][column])


def band(starts: Sequence[int], place: int) -> str:
    """The heading of a row or column: "≤ 20", "21…40", "≥ 101"."""
    if not starts:
        return "…"
    if place == 0:
        text = f"≤ {starts[0] - 1}"
    elif place == len(starts):
        text = f"≥ {starts[-1]}"
    else:
        text = span(starts[place - 1], starts[place] - 1)
    return text.replace("-", "−")
