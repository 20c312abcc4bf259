"""C2: the four things that an army can do with its turn."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta

from vexil.kernel import CLOCK, Due, Event, Name, Order, Refusal, _

from ..events.ground import Advanced, BlastRoll, Detonated, Fortified
from ..events.lifecycle import Passed, RoundEnded, TurnBegan
from ..setup.options import CampaignOptions
from ..state import Army, Campaign, CampaignDesk, CampaignScene, Sector
from ..wording import army_name
from .advancing import entry, footing_of, way_in
from .checks import find_army, find_army_and_sector
from .pins import assailant, end_campaign, remove, repin, standings, walks_in


class Advance(Order):
    do = "advance"
    rule = "C3"
    summary = _("As its turn, an army puts a pin in a sector: it takes a free one, and contests an enemy's.")
    army: Name
    sector: Name

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        desk.require(army.player)
        _check_turn(campaign, army)
        footing = footing_of(desk, army)
        how = entry(desk, army, sector, footing)
        # The palace's gate counts every sector, and so does having none.
        source = None if campaign.is_palace(sector) else way_in(campaign, army, sector, footing)
        desk.rely_on("sector", *([source.id, "pins"] if source else []))
        yield Advanced(army=army.name, sector_name=sector.name, how=how, against=sector.fighters)
        pins = [*sector.pins, army.name] if how in ("attack", "join") else [army.name]
        yield from repin(desk, sector, pins, reinforcement=sector.reinforcement)
        if campaign.is_palace(sector) and how == "free":
            yield end_campaign(desk, "unopposed")
        else:
            yield from next_turn(desk)


class Fortify(Order):
    do = "fortify"
    rule = "C7"
    summary = _("As its turn, an army adds works to a sector that it controls.")
    army: Name
    sector: Name

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        desk.require(army.player)
        _check_turn(campaign, army)
        check_control(campaign, army, sector, "C7")
        desk.touch("sector", sector.id, "works")
        added = desk.options.works_points
        yield Fortified(
            army=army.name, sector=sector.id, sector_name=sector.name, added=added, works=sector.works + added
        )
        yield from next_turn(desk)


class Detonate(Order):
    do = "detonate"
    rule = "C13"
    summary = _("As its turn, once in the campaign, the arsenal's controller leaves it and blows it up.")
    rolls = True
    army: Name

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army = find_army(campaign, self.army, "army")
        desk.require(army.player)
        _check_turn(campaign, army)
        arsenal = check_arsenal(campaign, army)
        need, attacker = desk.options.blast_roll, assailant(campaign)
        rolls, losses = [], dict[str, list[str]]()
        for sector, enemy in in_the_blast(campaign, army):
            roll = desk.roll(_("{army} in {sector}", army=army_name(enemy), sector=sector.name))
            rolls.append(BlastRoll(army=enemy, sector_name=sector.name, roll=roll, lost=roll.total >= need))
            if roll.total >= need:
                losses.setdefault(sector.id, []).append(enemy)
        yield Detonated(army=army.name, sector_name=arsenal.name, need=need, rolls=rolls)
        yield from repin(desk, arsenal, [])
        for id in campaign.city.blast.reaches if campaign.city.blast else ():
            desk.rely_on("sector", id, "pins")
            if id in losses:
                yield from remove(desk, campaign.sectors[id], losses[id])
        if walks_in(campaign, attacker):
            yield end_campaign(desk, "unopposed")
        else:
            yield from next_turn(desk)


class Pass(Order):
    do = "pass"
    rule = "C2"
    summary = _("An army lets its turn go by. The clock does so for one that is out of time.")
    army: Name

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find_army(desk.state, self.army, "army")
        if desk.seat != CLOCK:
            desk.require(army.player)
        _check_turn(desk.state, army)
        if desk.seat == CLOCK and not desk.is_past("turn"):
            raise Refusal("C2", _("{army} still has time for its turn.", army=army.name))
        yield Passed(army=army.name, by_clock=desk.seat == CLOCK)
        yield from next_turn(desk)


def _check_turn(campaign: Campaign, army: Army) -> None:
    if campaign.turn != army.name:
        text = _("It is the turn of {turn}, not of {army}.", turn=campaign.turn, army=army_name(army.name))
        raise Refusal("C2", text, "army")


def check_control(campaign: Campaign, army: Army, sector: Sector, rule: str) -> None:
    if sector.controller != army.name or army is campaign.colonists:
        text = _(
            "{sector} is not a sector that {army} holds uncontested.",
            army=army_name(army.name),
            sector=sector.name,
        )
        raise Refusal(rule, text, "sector")


def check_arsenal(campaign: Campaign, army: Army) -> Sector:
    if campaign.city.blast is None:
        raise Refusal("C13", _("This city has no arsenal."))
    arsenal = campaign.sectors[campaign.city.blast.sector]
    if campaign.detonated:
        raise Refusal("C13", _("{sector} has already been blown up once.", sector=arsenal.name))
    check_control(campaign, army, arsenal, "C13")
    return arsenal


def in_the_blast(campaign: Campaign, army: Army) -> list[tuple[Sector, str]]:
    """C13: the enemy pins, in the order of their dice."""
    sectors = [campaign.sectors[id] for id in campaign.city.blast.reaches] if campaign.city.blast else []
    return [
        (sector, pin) for sector in sectors for pin in sector.pins if not campaign.are_allies(army.name, pin)
    ]


def next_turn(desk: CampaignDesk) -> Iterator[Event]:
    """C2: armies act in listed order."""
    campaign = desk.state
    order = list(campaign.armies)
    later = [
        name for name in order[order.index(str(campaign.turn)) + 1 :] if not campaign.armies[name].retired
    ]
    if later:
        yield begin_turn(desk, later[0], campaign.round)
    else:
        # The round's standings are written down, so what made them cannot be taken back.
        desk.rely_on("points")
        yield RoundEnded(round=campaign.round, points=standings(campaign))
        yield begin_turn(desk, campaign.active()[0].name, campaign.round + 1)


def begin_turn(desk: CampaignDesk, army: str, round: int) -> Event:
    desk.touch("turn")
    if desk.options.turn_hours is not None:
        desk.set_deadline("turn", timedelta(hours=desk.options.turn_hours))
    return TurnBegan(army=army, round=round)


def retime(were: CampaignOptions, desk: CampaignDesk) -> None:
    """A changed limit binds the turn in hand. Where there was none, that turn has all of it from now."""
    hours, deadline = desk.options.turn_hours, desk.deadline("turn")
    if hours is None:
        desk.clear_deadline("turn")
    elif deadline is None or were.turn_hours is None:
        desk.set_deadline("turn", timedelta(hours=hours))
    elif hours != were.turn_hours:
        desk.set_deadline("turn", deadline - desk.now + timedelta(hours=hours - were.turn_hours))


def due(scene: CampaignScene) -> Iterator[Due]:
    if deadline := scene.deadline("turn"):
        yield Due(deadline + timedelta(seconds=1), "pass", {"army": scene.state.turn})
