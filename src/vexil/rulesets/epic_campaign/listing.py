"""E1, house: an army's formations come from its army list, and a newer list keeps their losses."""

from __future__ import annotations

from collections.abc import Iterator

from pydantic import Field

from vexil.kernel import (
    Choice,
    Event,
    Name,
    Order,
    Pick,
    Prompt,
    Refusal,
    Rows,
    _,
    find,
    record,
    spelling,
)

from .events.lists import ListEntered, ListLine
from .marching import unavailable
from .opening import check_unique
from .setup import MOST_FORMATIONS, Profile
from .state import Campaign, CampaignDesk, Formation


def list_prompts(campaign: Campaign) -> Iterator[Prompt]:
    if armies := [
        Pick(name, name) for name, army in campaign.armies.items() if not unavailable(campaign, army)
    ]:
        formations = Rows(
            "formations", _("Formations"), record("", _("Formation"), Profile), 1, MOST_FORMATIONS
        )
        yield Prompt(
            "roster",
            _("Load an army's list"),
            asks=[Choice("army", _("Army"), armies), formations],
            help=_(
                "It costs no points. Formations that remain keep their losses, and the others are disbanded."
            ),
            verb=_("Enter this list"),
            loose=True,
        )


def _line(listed: Profile, old: Formation | None) -> ListLine:
    if old is None:
        return ListLine(formation=listed, units=listed.units, kept=False)
    was = old.profile
    # An army builder knows neither these marks nor a war engine's damage capacity.
    units = was.units if was.war_engine and not listed.war_engine else listed.units
    marks = {
        "name": was.name,
        "units": units,
        "war_engine": listed.war_engine or was.war_engine,
        "armoured_vehicles": listed.armoured_vehicles or min(was.armoured_vehicles, units),
        "supreme_commander": listed.supreme_commander or was.supreme_commander,
    }
    left = max(units - (was.units - old.units), 0)
    return ListLine(formation=listed.model_copy(update=marks), units=left, kept=True)


class EnterList(Order):
    do = "roster"
    rule = "E1"
    summary = _("The referee gives an army a newer list. Formations that remain keep their losses.")
    army: Name
    formations: list[Profile] = Field(min_length=1, max_length=MOST_FORMATIONS)

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find(desk.state.armies, self.army, _("army"), "army")
        # A player who could swap his list at will would never need reinforcement points.
        desk.require()
        if why := unavailable(desk.state, army):
            raise Refusal("E1", why, "army")
        check_unique((each.name for each in self.formations), "formations")
        lines = [
            _line(each, army.formations.get(spelling(each.name, army.formations) or ""))
            for each in self.formations
        ]
        if not any(line.units for line in lines):
            raise Refusal("E1", _("{army} has no unit left.", army=army.name), "formations")
        desk.touch("army", army.name)
        names = {line.formation.name for line in lines}
        yield ListEntered(
            army=army.name,
            formations=lines,
            disbanded=[name for name in army.formations if name not in names],
        )
