"""E1: an army's formations come from its army list, and a newer list keeps their losses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import (
    N_,
    Event,
    KnownUnit,
    Matching,
    Name,
    Order,
    Refusal,
    Widget,
    _,
    find,
)

from ..events.lists import ListEntered, ListLine
from ..setup.models import MOST_FORMATIONS, Profile
from ..state import Army, CampaignDesk, CampaignScene, Formation
from .marching import why_unavailable
from .opening import check_unique


class ListedAgain(Profile):
    """A formation of a newer list, which may say whose losses it keeps."""

    was: Annotated[Name | None, Widget("carried")] = None
    new: bool = Field(False, title=N_("New formation"))


def _kept_traits(army: Army, row: Mapping[str, Any], formation: str) -> dict[str, Any]:
    """What a formation keeps from its old list, since army builders' files do not hold it."""
    was = army.formations[formation].profile
    units = was.units if was.war_engine and not row.get("war_engine") else int(row.get("units", was.units))
    return {
        "units": units,
        "war_engine": row.get("war_engine") or was.war_engine,
        "armoured_vehicles": row.get("armoured_vehicles") or min(was.armoured_vehicles, units),
        "supreme_commander": row.get("supreme_commander") or was.supreme_commander,
    }


def matching_for(army: Army) -> Matching:
    known = [
        KnownUnit(name, lost=not each.units, hint=f"{each.units}/{each.profile.units}")
        for name, each in army.formations.items()
    ]
    return Matching(known, _("Would be disbanded"), "E1", partial(_kept_traits, army))


def _line(listed: Profile, old: Formation | None) -> ListLine:
    if old is None:
        return ListLine(formation=listed, units=listed.units, kept=False)
    losses = old.profile.units - old.units
    return ListLine(formation=listed, units=max(listed.units - losses, 0), kept=True)


def _lines(army: Army, rows: list[dict[str, Any]]) -> list[ListLine]:
    return [
        _line(Profile(**{key: row[key] for key in Profile.model_fields}), army.formations.get(row["was"]))
        for row in rows
    ]


class EnterList(Order):
    do = "roster"
    rule = "E1"
    summary = _("The referee gives an army a newer list. Formations that remain keep their losses.")
    army: Name
    formations: list[ListedAgain] = Field(min_length=1, max_length=MOST_FORMATIONS)

    def check_legal(self, scene: CampaignScene) -> None:
        army = find(scene.state.armies, self.army, _("army"), "army")
        # A player who could swap their list at will would never need reinforcement points.
        scene.require()
        if why := why_unavailable(scene.state, army):
            raise Refusal("E1", why, "army")
        check_unique((each.name for each in self.formations), "formations")
        if not any(line.units for line in _lines(army, self._matched(army))):
            raise Refusal("E1", _("{army} has no unit left.", army=army.name), "formations")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find(desk.state.armies, self.army, _("army"))
        rows = self._matched(army)
        desk.touch("army", army.name)
        yield ListEntered(
            army=army.name,
            formations=_lines(army, rows),
            disbanded=[each.name for each in matching_for(army).left_out(rows) if not each.lost],
        )

    def _matched(self, army: Army) -> list[dict[str, Any]]:
        """The new list's rows. In each, `was` names the formation whose losses it keeps."""
        with Refusal.within("formations"):
            return matching_for(army).matched([each.model_dump() for each in self.formations])
