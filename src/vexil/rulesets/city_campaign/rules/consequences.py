"""C3, C6, C7, C11, C15, C16: what follows whenever a sector's pins change, whatever the cause.

A pin marks an army's presence in a sector, as on a cork board. Two or more make a battle pending.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator

from vexil.kernel import Event, Refusal, _

from ..events.battles import BattleOpened, CalledOff, Note, ReportVoided, Revealed
from ..events.ground import HolderChanged, MoraleChanged, PinsChanged, WorksLost
from ..events.lifecycle import CampaignEnded
from ..setup.factions import COLONISTS, LOYALIST
from ..state import Army, Battle, Campaign, CampaignDesk, Ending, Sector
from ..wording import army_name, army_names, side_name


def set_pins(
    desk: CampaignDesk,
    sector: Sector,
    pins: list[str],
    *,
    reinforcement: str | None = None,
    works: int | None = None,
    quiet: bool = False,
) -> Iterator[Event]:
    """Replaces a sector's pins, and yields all that follows for its points, battle and morale.

    Unless `works` says otherwise, they go with the holder's pin, or wait for the first holder (C7).
    """
    campaign = desk.state
    desk.touch("sector", sector.id)
    if works is None:
        works = sector.works if sector.holder in (None, *pins[:1]) else 0
    lost = sector.works - works
    if sector.battle and len(pins) < 2:
        yield from reveal_all(desk, sector, sector.battle)
        yield CalledOff(sector=sector.id, sector_name=sector.name)
    elif sector.battle and sector.battle.report:
        yield ReportVoided(sector=sector.id, sector_name=sector.name)
    if gains := _gains(campaign, sector, pins):
        desk.touch("points", sector.id)
    yield PinsChanged(
        sector=sector.id,
        pins=pins,
        reinforcement=reinforcement,
        works=works,
        gains=gains,
        quiet=quiet,
    )
    if lost > 0 and not quiet:
        yield WorksLost(sector_name=sector.name, works=lost)
    if sector.contested and not sector.battle:
        scenario = campaign.city.gate.scenario if campaign.city.gate and campaign.is_palace(sector) else None
        yield BattleOpened(sector=sector.id, number=campaign.battles_opened + 1, scenario=scenario)
    yield from _morale(campaign, sector)


def remove(desk: CampaignDesk, sector: Sector, armies: list[str]) -> Iterator[Event]:
    """Takes these armies' pins out. C13: the earliest arrival left holds the sector."""
    pins = [name for name in sector.pins if name not in armies]
    stands = len(pins) > 1 and pins[0] == COLONISTS and sector.reinforcement not in armies
    if sector.holder in armies:
        yield HolderChanged(sector_name=sector.name, holder=pins[0] if pins else None)
    yield from set_pins(desk, sector, pins, reinforcement=sector.reinforcement if stands else None)


def check_hostile(campaign: Campaign, sector: Sector, pins: list[str]) -> None:
    """Refuses pins, placed by the referee, that could not share a sector under C3, C4, C9 or C11."""
    sides: dict[str, str] = {}
    for pin in pins:
        side = campaign.army(pin).side.casefold()
        if sides.get(side) == pin:
            text = _("{army} already has a pin in {sector}.", army=army_name(pin), sector=sector.name)
            raise Refusal("C3", text)
        if side in sides:
            text = _("Allies never share a sector: {armies}.", armies=army_names([sides[side], pin]))
            raise Refusal("C4", text)
        sides[side] = pin
    if COLONISTS in pins[1:]:
        raise Refusal("C9", _("Colonists never attack, so their pin comes first."))
    gate = campaign.city.gate
    if gate and gate.sector == sector.id and not all(campaign.army(pin).is_of(gate.side) for pin in pins[1:]):
        text = _(
            "Only an army of the {side} side may do that in {sector}.",
            side=side_name(gate.side),
            sector=sector.name,
        )
        raise Refusal("C11", text)


def palace_attacker(campaign: Campaign) -> str | None:
    """C11: the army that is assaulting the palace."""
    pins = campaign.sectors[campaign.city.gate.sector].pins if campaign.city.gate else []
    return pins[1] if len(pins) > 1 else None


def is_alone_in_palace(campaign: Campaign, army: str | None) -> bool:
    """C11: whether the army that was assaulting the palace is now alone in it."""
    return campaign.city.gate is not None and campaign.sectors[campaign.city.gate.sector].pins == [army]


def _gains(campaign: Campaign, sector: Sector, pins: list[str]) -> dict[str, int]:
    """The victory points that each army wins or loses by these pins. C6: only a controller scores."""
    gains: Counter[str] = Counter()
    for sign, there in ((1, pins), (-1, sector.pins)):
        if len(there) == 1 and there != [COLONISTS]:
            gains[there[0]] += sign * campaign.armies[there[0]].worth_of(sector.district)
    return {army: gain for army, gain in gains.items() if gain}


def _morale(campaign: Campaign, sector: Sector) -> Iterator[Event]:
    """C15: the morale penalty starts when a conqueror controls its sector, and ends when a loyalist does."""
    morale = campaign.city.morale
    if morale is None or morale.sector != sector.id or sector.controller is None:
        return
    controller = campaign.army(sector.controller)
    shaken = controller.has_tag(morale.falls_to) or (campaign.shaken and not controller.is_of(LOYALIST))
    if shaken != campaign.shaken:
        yield morale_changed(campaign, shaken)


def morale_changed(campaign: Campaign, shaken: bool) -> Event:
    morale = campaign.city.morale
    assert morale is not None
    armies = [army.name for army in campaign.active() if army.has_tag(morale.shakes)]
    return MoraleChanged(sector_name=campaign.sectors[morale.sector].name, shaken=shaken, armies=armies)


def seal_key(battle: Battle, army: Army, effect: str) -> str:
    return json.dumps([battle.number, army.seal_name, effect], ensure_ascii=False)


def reveal(desk: CampaignDesk, sector: Sector, battle: Battle, army: str, effect: str) -> Event:
    note = desk.unseal(seal_key(battle, desk.state.army(army), effect), Note).note
    return Revealed(sector=sector.id, sector_name=sector.name, army=army, effect=effect, note=note)


def reveal_all(desk: CampaignDesk, sector: Sector, battle: Battle) -> Iterator[Event]:
    """C16: reveals the notes that are still sealed, as the battle ends."""
    sealed = [(army, effect) for army, notes in battle.notes.items() for effect in notes if not notes[effect]]
    for army, effect in sealed:
        yield reveal(desk, sector, battle, army, effect)


def standings(campaign: Campaign) -> dict[str, int]:
    """The victory points of each army that is still in the campaign."""
    points = campaign.points_by_army()
    return {army.name: points[army.name] for army in campaign.active()}


def end_campaign(desk: CampaignDesk, ending: Ending, reason: str | None = None) -> Event:
    """The event that ends the campaign. C11: most points wins, and ties share."""
    desk.touch()
    desk.clear_deadline("turn")
    points = standings(desk.state)
    winners = [army for army in points if points[army] == max(points.values())]
    return CampaignEnded(ending=ending, winners=winners, points=points, reason=reason)
