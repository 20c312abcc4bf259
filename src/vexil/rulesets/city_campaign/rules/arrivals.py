"""C1: placing new armies on the map, when the campaign opens or later."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from vexil.kernel import Event, Refusal, _
from vexil.tabletop.liveries import next_colour

from ..events.lifecycle import ArmyEntered, StartDrawn
from ..events.lists import ListEntered, ListLine
from ..events.units import UnitSet
from ..setup.factions import COLONISTS, look_up
from ..setup.models import Entrant
from ..state import Campaign, CampaignDesk, Sector
from .consequences import set_pins
from .lookup import find_sector, repeats
from .units import absent_from, sectors_with


class Arrivals:
    """Armies about to enter the campaign, each keyed by its place in the setup or order, for refusals.

    Making one changes nothing, and refuses a start that is taken or a name that is in use.
    """

    def __init__(self, campaign: Campaign, entrants: Mapping[tuple[str | int, ...], Entrant]) -> None:
        self._campaign, self._entrants = campaign, entrants
        self._claimed: dict[str, str] = {}
        # None is a random start.
        self._starts: dict[tuple[str | int, ...], list[Sector] | None] = {}
        # What an army holds comes before any faction's start, wherever it is listed.
        for place, entrant in sorted(entrants.items(), key=lambda each: each[1].holds is None):
            with Refusal.within(*place):
                self._starts[place] = (
                    self._faction_start(entrant) if entrant.holds is None else self._holds(entrant)
                )
        drawn = [place for place in entrants if self._starts[place] is None]
        if len(drawn) > len(self._free()):
            raise Refusal(
                "C1", _("No free sector is left for this army to start in."), *drawn[len(self._free())]
            )
        names = [*campaign.armies, COLONISTS]
        for place, entrant in entrants.items():
            if repeats(entrant.name, names):
                text = _("An army called “{name}” is already in the campaign.", name=entrant.name)
                raise Refusal("C1", text, *place, "name")
            names.append(entrant.name)

    def check_units(self) -> None:
        """Refuses a late army's units as `record_units` would, once the army is on its sectors."""
        for place, entrant in self._entrants.items():
            self._unit_sectors(place, entrant, self._starts[place] or [])

    def _unit_sectors(
        self, place: tuple[str | int, ...], entrant: Entrant, allowed: list[Sector]
    ) -> list[str | None]:
        """The id of the sector in which each of the entrant's units serves, if any."""
        ids: list[str | None] = []
        for n, unit in enumerate(entrant.units):
            with Refusal.within(*place, "units", n):
                if repeats(unit.name, (other.name for other in entrant.units[:n])):
                    raise Refusal("C8", _("The unit {unit} is listed twice.", unit=unit.name), "name")
                sector = find_sector(self._campaign.sectors, unit.sector, "sector") if unit.sector else None
                if sector and not unit.lost and sector not in allowed:
                    raise absent_from(sector, entrant.name)
                ids.append(sector.id if sector and not unit.lost else None)
        return ids

    def _free(self) -> list[Sector]:
        """The sectors in which an army may start: empty, unclaimed, and not the palace."""
        campaign = self._campaign
        return [
            sector
            for sector in campaign.sectors.values()
            if not (sector.pins or sector.id in self._claimed or campaign.is_palace(sector))
        ]

    def _holds(self, entrant: Entrant) -> list[Sector]:
        held = {}
        for n, typed in enumerate(entrant.holds or ()):
            sector = find_sector(self._campaign.sectors, typed, "holds", n)
            rival = self._claimed.get(sector.id) or next(
                (pin for pin in sector.pins if pin != COLONISTS), None
            )
            if rival and sector.id not in held:
                text = _("{army} is already in {sector}.", army=rival, sector=sector.name)
                raise Refusal("C1", text, "holds", n)
            held[sector.id], self._claimed[sector.id] = sector, entrant.name
        return list(held.values())

    def _faction_start(self, entrant: Entrant) -> list[Sector] | None:
        for sector in self._free():
            if self._campaign.city.is_start_of(sector.district, entrant.faction):
                self._claimed[sector.id] = entrant.name
                return [sector]
        return None

    def enter(self, desk: CampaignDesk) -> Iterator[Event]:
        campaign = self._campaign
        colours = [army.colour for army in (campaign.colonists, *campaign.active())]
        colours += [entrant.colour for entrant in self._entrants.values() if entrant.colour]
        for place, entrant in self._entrants.items():
            faction_id, faction = look_up(entrant.faction, campaign.city.factions)
            if entrant.colour is None:
                colours.append(next_colour(colours))
            starts = self._starts[place]
            yield ArmyEntered(
                army=entrant.name,
                player=entrant.player,
                faction=faction_id,
                side=faction.side,
                tags=faction.tags,
                colour=entrant.colour or colours[-1],
                sector_names=starts and [sector.name for sector in starts],
            )
        for place, entrant in self._entrants.items():
            for sector in self._starts[place] or ():
                yield from set_pins(desk, sector, [entrant.name], quiet=True)

    def record_units(self) -> Iterator[Event]:
        """Records the units that the armies come with."""
        for place, entrant in self._entrants.items():
            army = self._campaign.armies[entrant.name]
            ids = self._unit_sectors(place, entrant, sectors_with(self._campaign, army))
            for unit, id in zip(entrant.units, ids, strict=True):
                yield UnitSet(
                    army=army.name,
                    unit=unit.name,
                    sector=id,
                    battles=unit.battles,
                    experience=unit.experience,
                    lost=unit.lost,
                )
            if any(unit.points or unit.models or unit.ref for unit in entrant.units):
                listed = {"name", "points", "models", "ref", "lost"}
                lines = [ListLine(was=unit.name, **unit.model_dump(include=listed)) for unit in entrant.units]
                yield ListEntered(army=army.name, units=lines, first=True)

    def draw_starts(self, desk: CampaignDesk) -> Iterator[Event]:
        """Rolls each random start, counting through the free sectors. No refusal may follow this."""
        for place, entrant in self._entrants.items():
            if self._starts[place] is None:
                free = self._free()
                roll = desk.roll(_("the start of {army}", army=entrant.name), sides=len(free))
                sector = free[roll.total - 1]
                yield StartDrawn(army=entrant.name, sector_name=sector.name, roll=roll)
                yield from set_pins(desk, sector, [entrant.name], quiet=True)
