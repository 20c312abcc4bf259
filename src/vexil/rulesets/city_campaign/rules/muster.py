"""C1: armies take the field, at the opening or later."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from vexil.kernel import Event, Refusal, _
from vexil.tabletop.liveries import next_colour

from ..events.lifecycle import ArmyEntered, StartDrawn
from ..events.lists import ListEntered, ListLine
from ..events.units import UnitSet
from ..setup.factions import COLONISTS, look_up
from ..setup.models import Entrant
from ..state import CampaignDesk, Sector
from .checks import find_sector, repeats
from .pins import repin
from .units import check_posting


class Muster:
    """Entrants, each by its place in the setup or order. All refusals come before `draw_starts`."""

    def __init__(self, desk: CampaignDesk, entrants: Mapping[tuple[str | int, ...], Entrant]) -> None:
        self._desk, self._campaign, self._entrants = desk, desk.state, entrants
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

    def _free(self) -> list[Sector]:
        """No army, no colonists, and never the palace."""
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

    def enter(self) -> Iterator[Event]:
        campaign = self._campaign
        colours = [army.colour for army in (campaign.colonists, *campaign.active())]
        colours += [entrant.colour for entrant in self._entrants.values() if entrant.colour]
        for place, entrant in self._entrants.items():
            if repeats(entrant.name, [*campaign.armies, COLONISTS]):
                text = _("An army called “{name}” is already in the campaign.", name=entrant.name)
                raise Refusal("C1", text, *place, "name")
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
                yield from repin(self._desk, sector, [entrant.name], quiet=True)

    def enrol_veterans(self) -> Iterator[Event]:
        for place, entrant in self._entrants.items():
            army = self._campaign.armies[entrant.name]
            for n, unit in enumerate(entrant.units):
                with Refusal.within(*place, "units", n):
                    if repeats(unit.name, army.units):
                        raise Refusal("C8", _("The unit {unit} is listed twice.", unit=unit.name), "name")
                    sector = (
                        find_sector(self._campaign.sectors, unit.sector, "sector") if unit.sector else None
                    )
                    if sector and not unit.lost:
                        check_posting(self._campaign, army, sector)
                yield UnitSet(
                    army=army.name,
                    unit=unit.name,
                    sector=sector.id if sector and not unit.lost else None,
                    battles=unit.battles,
                    experience=unit.experience,
                    lost=unit.lost,
                )
            if any(unit.points or unit.models or unit.ref for unit in entrant.units):
                listed = {"name", "points", "models", "ref", "lost"}
                lines = [ListLine(was=unit.name, **unit.model_dump(include=listed)) for unit in entrant.units]
                yield ListEntered(army=army.name, units=lines, first=True)

    def draw_starts(self) -> Iterator[Event]:
        """The die counts through the free sectors in the city's order."""
        for place, entrant in self._entrants.items():
            if self._starts[place] is None:
                free = self._free()
                roll = self._desk.roll(_("the start of {army}", army=entrant.name), sides=len(free))
                sector = free[roll.total - 1]
                yield StartDrawn(army=entrant.name, sector_name=sector.name, roll=roll)
                yield from repin(self._desk, sector, [entrant.name], quiet=True)
