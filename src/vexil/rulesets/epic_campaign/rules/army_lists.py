"""E1, house: an army's formations come from its army list, and a newer list keeps their losses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import (
    N_,
    Choice,
    Event,
    KnownUnit,
    Matching,
    Name,
    Order,
    Pick,
    Prompt,
    Refusal,
    Rows,
    Widget,
    _,
    find,
    record,
)

from ..events.lists import ListEntered, ListLine
from ..setup.models import MOST_FORMATIONS, Profile
from ..state import Army, Campaign, CampaignDesk, Formation
from .marching import unavailable
from .opening import check_unique


class Relisted(Profile):
    """A formation of a newer list, which may say whose losses it keeps."""

    was: Annotated[Name | None, Widget("carried")] = None
    new: bool = Field(False, title=N_("New formation"))


def _marks(army: Army, row: Mapping[str, Any], formation: str) -> dict[str, Any]:
    """An army builder knows neither these marks nor a war engine's damage capacity."""
    was = army.formations[formation].profile
    units = was.units if was.war_engine and not row.get("war_engine") else int(row.get("units", was.units))
    return {
        "units": units,
        "war_engine": row.get("war_engine") or was.war_engine,
        "armoured_vehicles": row.get("armoured_vehicles") or min(was.armoured_vehicles, units),
        "supreme_commander": row.get("supreme_commander") or was.supreme_commander,
    }


def _matching(army: Army) -> Matching:
    known = [
        KnownUnit(name, lost=not each.units, hint=f"{each.units}/{each.profile.units}")
        for name, each in army.formations.items()
    ]
    return Matching(known, _("Would be disbanded"), "E1", partial(_marks, army))


def list_prompts(campaign: Campaign) -> Iterator[Prompt]:
    """One that asks for the army, for programs; then one for each army, which opens with its list."""
    armies = [army for army in campaign.armies.values() if not unavailable(campaign, army)]
    if not armies:
        return
    rows = Rows("formations", _("Formations"), record("", _("Formation"), Relisted), 1, MOST_FORMATIONS)
    for_any = Prompt(
        "roster",
        _("Load an army's list"),
        asks=[Choice("army", _("Army"), [Pick(army.name, army.name) for army in armies]), rows],
        help=_("It costs no points. Formations that remain keep their losses, and the others are disbanded."),
        verb=_("Enter this list"),
        loose=True,
    )
    yield for_any
    for army in armies:
        listed = [each.profile.model_dump() | {"was": name} for name, each in army.formations.items()]
        yield replace(
            for_any,
            label=_("Load the army list of {army}", army=army.name),
            fixed={"army": army.name},
            asks=[replace(rows, matching=_matching(army), default=listed)],
        )


def _line(listed: Profile, old: Formation | None) -> ListLine:
    if old is None:
        return ListLine(formation=listed, units=listed.units, kept=False)
    losses = old.profile.units - old.units
    return ListLine(formation=listed, units=max(listed.units - losses, 0), kept=True)


class EnterList(Order):
    do = "roster"
    rule = "E1"
    summary = _("The referee gives an army a newer list. Formations that remain keep their losses.")
    army: Name
    formations: list[Relisted] = Field(min_length=1, max_length=MOST_FORMATIONS)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find(desk.state.armies, self.army, _("army"), "army")
        # A player who could swap his list at will would never need reinforcement points.
        desk.require()
        if why := unavailable(desk.state, army):
            raise Refusal("E1", why, "army")
        check_unique((each.name for each in self.formations), "formations")
        matching = _matching(army)
        with Refusal.within("formations"):
            rows = matching.matched([each.model_dump() for each in self.formations])
        lines = [
            _line(Profile(**{key: row[key] for key in Profile.model_fields}), army.formations.get(row["was"]))
            for row in rows
        ]
        if not any(line.units for line in lines):
            raise Refusal("E1", _("{army} has no unit left.", army=army.name), "formations")
        desk.touch("army", army.name)
        yield ListEntered(
            army=army.name,
            formations=lines,
            disbanded=[each.name for each in matching.left_out(rows) if not each.lost],
        )
