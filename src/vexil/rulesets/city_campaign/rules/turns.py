"""C2, C3, C7, C13: the four orders that take an army's turn, and the passing of turns and rounds."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta

from vexil.kernel import CLOCK, Due, Event, Name, Order, Refusal, _

from ..events.ground import Advanced, BlastRoll, Detonated, Fortified
from ..events.lifecycle import Passed, RoundEnded, TurnBegan
from ..setup.options import CampaignOptions
from ..state import Army, Campaign, CampaignDesk, CampaignScene, Sector
from ..wording import army_name
from .advancing import LongRange, entered_from, entry
from .consequences import end_campaign, is_alone_in_palace, palace_attacker, remove, set_pins, standings
from .lookup import find_army, find_army_and_sector


class Advance(Order):
    do = "advance"
    rule = "C3"
    summary = _("As its turn, an army puts a pin in a sector: it takes a free one, and contests an enemy's.")
    army: Name
    sector: Name

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        scene.require(army.player)
        _check_turn(campaign, army)
        entry(scene, army, sector, LongRange(scene, army))

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        long_range = LongRange(desk, army)
        how = entry(desk, army, sector, long_range)
        # The palace's gate counts every sector, and so does having none.
        source = None if campaign.is_palace(sector) else entered_from(campaign, army, sector, long_range)
        desk.rely_on("sector", *([source.id, "pins"] if source else []))
        yield Advanced(army=army.name, sector_name=sector.name, how=how, against=sector.fighters)
        pins = [*sector.pins, army.name] if how in ("attack", "join") else [army.name]
        yield from set_pins(desk, sector, pins, reinforcement=sector.reinforcement)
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

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        army, sector = find_army_and_sector(campaign, self.army, self.sector)
        scene.require(army.player)
        _check_turn(campaign, army)
        check_control(campaign, army, sector, "C7")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army, sector = find_army_and_sector(desk.state, self.army, self.sector)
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

    def check_legal(self, scene: CampaignScene) -> None:
        campaign = scene.state
        army = find_army(campaign, self.army, "army")
        scene.require(army.player)
        _check_turn(campaign, army)
        arsenal = arsenal_of(campaign)
        if campaign.detonated:
            raise Refusal("C13", _("{sector} has already been blown up once.", sector=arsenal.name))
        check_control(campaign, army, arsenal, "C13")

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = desk.state
        army, arsenal = find_army(campaign, self.army, "army"), arsenal_of(campaign)
        need, attacker = desk.options.blast_roll, palace_attacker(campaign)
        rolls, losses = [], dict[str, list[str]]()
        for sector, enemy in in_the_blast(campaign, army):
            roll = desk.roll(_("{army} in {sector}", army=army_name(enemy), sector=sector.name))
            rolls.append(BlastRoll(army=enemy, sector_name=sector.name, roll=roll, lost=roll.total >= need))
            if roll.total >= need:
                losses.setdefault(sector.id, []).append(enemy)
        yield Detonated(army=army.name, sector_name=arsenal.name, need=need, rolls=rolls)
        yield from set_pins(desk, arsenal, [])
        for id in campaign.city.blast.reaches if campaign.city.blast else ():
            desk.rely_on("sector", id, "pins")
            if id in losses:
                yield from remove(desk, campaign.sectors[id], losses[id])
        if is_alone_in_palace(campaign, attacker):
            yield end_campaign(desk, "unopposed")
        else:
            yield from next_turn(desk)


class Pass(Order):
    do = "pass"
    rule = "C2"
    summary = _("An army lets its turn go by. The clock does so for one that is out of time.")
    army: Name

    def check_legal(self, scene: CampaignScene) -> None:
        army = find_army(scene.state, self.army, "army")
        if scene.seat != CLOCK:
            scene.require(army.player)
        _check_turn(scene.state, army)
        if scene.seat == CLOCK and not scene.is_past("turn"):
            raise Refusal("C2", _("{army} still has time for its turn.", army=army.name))

    def decide(self, desk: CampaignDesk) -> Iterator[Event]:
        army = find_army(desk.state, self.army, "army")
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


def arsenal_of(campaign: Campaign) -> Sector:
    """The sector that can be blown up. Refuses in a city that has none."""
    if campaign.city.blast is None:
        raise Refusal("C13", _("This city has no arsenal."))
    return campaign.sectors[campaign.city.blast.sector]


def in_the_blast(campaign: Campaign, army: Army) -> list[tuple[Sector, str]]:
    """C13: each enemy pin in the blast, with its sector, in the order of their dice."""
    sectors = [campaign.sectors[id] for id in campaign.city.blast.reaches] if campaign.city.blast else []
    return [
        (sector, pin) for sector in sectors for pin in sector.pins if not campaign.are_allies(army.name, pin)
    ]


def next_turn(desk: CampaignDesk) -> Iterator[Event]:
    """Hands the turn on, and ends the round after the last army. C2: armies act in listed order."""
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


def reschedule_turn(were: CampaignOptions, desk: CampaignDesk) -> None:
    """Moves this turn's deadline when the time limit changes. A first limit runs in full from now."""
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
