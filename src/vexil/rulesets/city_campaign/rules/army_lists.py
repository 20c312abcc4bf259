"""C8, house: an army's units come from its army list, and a newer list keeps their records."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from vexil.kernel import N_, Event, KnownUnit, Matching, Name, Order, Prompt, Refusal, Rows, Widget, _, record

from ..events.lists import ListEntered, ListLine
from ..setup.models import MOST_UNITS, Listed
from ..state import Army, CampaignDesk, Unit
from .checks import check_listed_once, find_army


class Relisted(Listed):
    """A unit of a newer list, which may say whose record it keeps."""

    was: Annotated[Name | None, Widget("carried")] = None
    new: bool = Field(False, title=N_("New unit"))


def _known(unit: Unit) -> KnownUnit:
    return KnownUnit(
        unit.name,
        unit.ref,
        lost=unit.lost,
        withdrawn=unit.withdrawn,
        remembered=bool(unit.record or unit.battles or unit.experience or unit.lost or unit.sector),
        hint=_("lost") if unit.lost else _("{experience} experience", experience=unit.experience),
    )


def _matching(army: Army) -> Matching:
    return Matching([_known(unit) for unit in army.units.values()], _("Would be withdrawn"), "C8")


def list_prompt(army: Army) -> Prompt:
    serving = [
        {key: value for key in Listed.model_fields if (value := getattr(unit, key)) is not None}
        | {"was": unit.name}
        for unit in army.units.values()
        if not (unit.lost or unit.withdrawn)
    ]
    row = record("", _("Unit"), Relisted)
    return Prompt(
        "roster",
        _("Load the army list of {army}", army=army.name),
        {"army": army.name},
        [Rows("units", _("Units"), row, 1, MOST_UNITS, _matching(army), default=serving or None)],
        help=_("Units that remain keep their records. Those that the list lacks are withdrawn."),
        verb=_("Enter this list"),
        loose=True,
    )


class EnterList(Order):
    do = "roster"
    rule = "C8"
    summary = _(
        "An army enters its list. Units that remain keep their records, and the others are withdrawn."
    )
    army: Name
    units: list[Relisted] = Field(min_length=1, max_length=MOST_UNITS)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find_army(desk.state, self.army, "army")
        desk.require(army.player)
        if army is desk.state.colonists:
            raise Refusal("C8", _("No record is kept of the colonists' units."), "army")
        if army.retired:
            raise Refusal("C8", _("{army} has already left the campaign.", army=army.name), "army")
        check_listed_once([unit.name for unit in self.units])
        matching = _matching(army)
        with Refusal.within("units"):
            rows = matching.matched([unit.model_dump() for unit in self.units])
        absent = matching.left_out(rows)
        # A record outlives its unit's place in the list, and waits for its return.
        shelved = [unit.name for unit in absent if unit.remembered]
        if len(shelved) + len(self.units) > MOST_UNITS:
            raise Refusal(
                "C8", _("An army keeps a record of at most {most} units.", most=MOST_UNITS), "units"
            )
        desk.touch("unit", army.name)
        for sector in {unit.sector: None for unit in army.units.values()}:
            if sector:
                desk.touch("sector", sector, "units", army.name)
        records = [army.units.get(row["was"]) for row in rows]
        yield ListEntered(
            army=army.name,
            units=[
                ListLine(
                    name=row["name"],
                    was=row["was"],
                    points=row["points"],
                    models=row["models"],
                    ref=row["ref"] or (old and old.ref),
                    lost=bool(old and old.lost),
                )
                for row, old in zip(rows, records, strict=True)
            ],
            shelved=shelved,
            withdrawn=[unit.name for unit in absent if not (unit.withdrawn or unit.lost)],
        )
