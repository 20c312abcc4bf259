"""C8: the order that enters an army's list of units. A newer list keeps the units' records."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import N_, Event, KnownUnit, Matching, Name, Order, Refusal, Widget, _

from ..events.lists import ListEntered, ListLine
from ..setup.models import MOST_UNITS, Listed
from ..state import Army, CampaignDesk, CampaignScene, Unit
from .lookup import check_listed_once, find_army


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


def unit_matching(army: Army) -> Matching:
    """What pairs the rows of a newer list with the units that the army has on record."""
    return Matching([_known(unit) for unit in army.units.values()], _("Would be withdrawn"), "C8")


class EnterList(Order):
    do = "roster"
    rule = "C8"
    summary = _(
        "An army enters its list. Units that remain keep their records, and the others are withdrawn."
    )
    army: Name
    units: list[Relisted] = Field(min_length=1, max_length=MOST_UNITS)

    def _matched(self, matching: Matching) -> list[dict[str, Any]]:
        with Refusal.within("units"):
            return matching.matched([unit.model_dump() for unit in self.units])

    def check_legal(self, scene: CampaignScene) -> None:
        army = find_army(scene.state, self.army, "army")
        scene.require(army.player)
        if army is scene.state.colonists:
            raise Refusal("C8", _("No record is kept of the colonists' units."), "army")
        if army.retired:
            raise Refusal("C8", _("{army} has already left the campaign.", army=army.name), "army")
        check_listed_once([unit.name for unit in self.units])
        matching = unit_matching(army)
        absent = matching.left_out(self._matched(matching))
        # A record outlives its unit's place in the list, and waits for its return.
        if sum(unit.remembered for unit in absent) + len(self.units) > MOST_UNITS:
            raise Refusal(
                "C8", _("An army keeps a record of at most {most} units.", most=MOST_UNITS), "units"
            )

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find_army(desk.state, self.army, "army")
        matching = unit_matching(army)
        rows = self._matched(matching)
        absent = matching.left_out(rows)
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
            shelved=[unit.name for unit in absent if unit.remembered],
            withdrawn=[unit.name for unit in absent if not (unit.withdrawn or unit.lost)],
        )
