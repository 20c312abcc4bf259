"""C1: the events that open a campaign: a new one, or one that a club has begun without Vexil."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Refusal, _, find
from vexil.tabletop.regions import with_borders

from ..events.battles import Agreed
from ..events.ground import Advanced, ArsenalSet, Reinforced, WorksSet
from ..events.lifecycle import CampaignOpened
from ..setup.city import City
from ..setup.factions import COLONISTS, LOYALIST
from ..setup.models import Opening, PendingBattle, UnderWay
from ..setup.shipped import shipped
from ..state import Campaign, CampaignDesk
from .arrivals import Arrivals
from .battles import scenario_in
from .city_checks import checked
from .consequences import check_hostile, morale_changed, set_pins
from .lookup import find_sector
from .turns import begin_turn


def open_campaign(opening: Opening, desk: CampaignDesk) -> Iterator[Event]:
    """Opens the campaign. No refusal may follow a roll, so armies that start at random are placed last."""
    campaign, under_way = desk.state, opening.under_way or UnderWay()
    desk.touch()
    with Refusal.within("map"):
        city = opening.map if isinstance(opening.map, City) else shipped(opening.map)
        city = checked(city, connected=opening.borders is None)
    yield CampaignOpened(
        city=_amended(city, opening), colonists_player=opening.colonists_player, round=under_way.round
    )
    arrivals = Arrivals(campaign, {("armies", n): army for n, army in enumerate(opening.armies)})
    yield from arrivals.enter(desk)
    if opening.under_way:
        yield from _works_lost_on_the_way(campaign, city)
    with Refusal.within("under_way"):
        yield from _resume_under_way(desk, under_way)
        first = find(campaign.armies, under_way.turn or opening.armies[0].name, _("army"), "turn")
    yield from arrivals.record_units()
    yield from arrivals.draw_starts(desk)
    yield begin_turn(desk, first.name, under_way.round)


def _amended(city: City, opening: Opening) -> City:
    """The city, with the setup's borders and colonists in place of its own."""
    sectors, by_id = city.sectors, {sector.id: sector for sector in city.sectors}
    if opening.borders is not None:
        pairs = []
        for n, pair in enumerate(opening.borders):
            one, other = (find_sector(by_id, typed, "borders", n, end).id for end, typed in enumerate(pair))
            if one == other:
                raise Refusal("map", _("“{name}” cannot border itself.", name=one), "borders", n)
            pairs.append((one, other))
        sectors = with_borders(sectors, pairs)
    held = {sector.id for sector in sectors if sector.colonists}
    if opening.colonists is not None:
        held = {find_sector(by_id, typed, "colonists", n).id for n, typed in enumerate(opening.colonists)}
    # C7: an army that starts in their place is the first holder, so the works are its own.
    held -= {
        find_sector(by_id, typed, "armies", n, "holds", index).id
        for n, army in enumerate(opening.armies)
        for index, typed in enumerate(army.holds or ())
    }
    sectors = [sector.model_copy(update={"colonists": sector.id in held}) for sector in sectors]
    return city.model_copy(update={"sectors": sectors})


def _works_lost_on_the_way(campaign: Campaign, city: City) -> Iterator[Event]:
    """C7: in a campaign under way, removes the starting works of each sector that has changed hands."""
    for district in city.sectors:
        natives = [army.name for army in campaign.active() if city.is_start_of(district, army.faction)]
        first_holders = [COLONISTS] if district.colonists else natives
        if district.works and first_holders and campaign.sectors[district.id].holder not in first_holders:
            yield WorksSet(sector=district.id, works=0)


def _resume_under_way(desk: CampaignDesk, under_way: UnderWay) -> Iterator[Event]:
    campaign = desk.state
    for typed, works in under_way.works.items():
        yield WorksSet(sector=find_sector(campaign.sectors, typed, "works", typed).id, works=works)
    for n, battle in enumerate(under_way.battles):
        with Refusal.within("battles", n):
            yield from _open_pending_battle(desk, battle)
    if under_way.detonated:
        yield ArsenalSet(detonated=True)
    if under_way.shaken and not campaign.shaken:
        morale = campaign.city.morale
        controller = morale and campaign.sectors[morale.sector].controller
        if morale is None or (controller and campaign.army(controller).is_of(LOYALIST)):
            raise Refusal("C15", _("No fallen sector gives a morale penalty here."), "shaken")
        yield morale_changed(campaign, True)


def _open_pending_battle(desk: CampaignDesk, battle: PendingBattle) -> Iterator[Event]:
    campaign = desk.state
    sector = find_sector(campaign.sectors, battle.sector, "sector")
    if sector.controller is None:
        text = _(
            "A pending battle needs a sector with a holder, listed once. {sector} is not one.",
            sector=sector.name,
        )
        raise Refusal("C3", text, "sector")
    for n, typed in enumerate(battle.attackers):
        army = find(campaign.armies, typed, _("army"), "attackers", n)
        with Refusal.within("attackers", n):
            check_hostile(campaign, sector, [*sector.pins, army.name])
        yield Advanced(
            army=army.name, sector_name=sector.name, how="join" if n else "attack", against=sector.fighters
        )
        yield from set_pins(desk, sector, [*sector.pins, army.name], quiet=True)
    if battle.reinforced_by:
        army = find(campaign.armies, battle.reinforced_by, _("army"), "reinforced_by")
        if not (campaign.is_palace(sector) and sector.holder == COLONISTS and army.is_of(LOYALIST)):
            text = _("Only a loyalist army reinforces, and only the colonists who face the final assault.")
            raise Refusal("C11", text, "reinforced_by")
        yield Reinforced(army=army.name, sector_name=sector.name)
        yield from set_pins(desk, sector, sector.pins, reinforcement=army.name, quiet=True)
    scenario = scenario_in(desk, sector, battle.scenario)
    if battle.points:
        yield Agreed(sector=sector.id, sector_name=sector.name, points=battle.points, scenario=scenario)
    elif battle.scenario:
        raise Refusal("C5", _("An agreement on the scenario needs its points too."), "points")
