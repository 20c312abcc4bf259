"""K16 and K17: who sees each thing, as the campaign stands."""

from __future__ import annotations

from functools import cached_property

from vexil.kernel import name_key

from ...events.base import refs_in
from ...state import Campaign, Force, Place, Stored, Thing, Unit

# Some players' seats, or None for everybody, spectators included.
Audience = frozenset[str] | None
NOBODY: frozenset[str] = frozenset()


def among(*audiences: Audience) -> Audience:
    """Those who are in all of these audiences."""
    limited = [each for each in audiences if each is not None]
    return limited[0].intersection(*limited[1:]) if limited else None


def either(one: Audience, other: Audience) -> Audience:
    return None if one is None or other is None else one | other


class Eyes:
    """Tells which seats see each thing. It is valid until a team or a seat's sight changes."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @cached_property
    def _teams(self) -> dict[str, frozenset[str]]:
        forces = self._campaign.forces.values()
        seats: dict[str, set[str]] = {}
        for force in forces:
            seats.setdefault(name_key(force.team), set()).add(force.player)
        return {force.name: frozenset(seats[name_key(force.team)]) for force in forces}

    @cached_property
    def _watchers(self) -> dict[str, frozenset[str]]:
        seats: dict[str, set[str]] = {}
        for seat, lookout in self._campaign.lookouts.items():
            for place in lookout.places:
                seats.setdefault(place, set()).add(seat)
        return {place: frozenset(each) for place, each in seats.items()}

    def team(self, force: str | None) -> frozenset[str]:
        """The players of this force's team."""
        return self._teams.get(force or "", NOBODY)

    def keepers(self, thing: Thing | None) -> frozenset[str]:
        """Those who see this thing's secret values."""
        if isinstance(thing, Force):
            return self.team(thing.name)
        if isinstance(thing, Unit):
            return self.team(thing.force)
        return self.team(thing.owner) if isinstance(thing, Place) else NOBODY

    def watching(self, place: str | None) -> Audience:
        """Those who see what stands in this place, or in none."""
        return self._watchers.get(place, NOBODY) if place and self._campaign.lookouts else None

    def seeing(self, unit: Unit) -> Audience:
        return either(self.watching(unit.place), self.team(unit.force))

    def seeing_all_in(self, stored: Stored) -> Audience:
        """Those who see each unit that a stored value names."""
        units = [self._campaign.units.get(ref.id) for ref in refs_in(stored) if ref.owner == "unit"]
        return among(*(self.seeing(unit) if unit else NOBODY for unit in units))

    def reading(self, thing: Thing, name: str) -> Audience:
        """Those who may read `thing.name`, if they may read all that it names or is worked out from."""
        secrecy = self._campaign.secrecy
        if (thing.OWNER, name) in secrecy.values:
            return self.keepers(thing)
        if isinstance(thing, Unit):
            return self.seeing(thing)
        if name == "units" and self._campaign.lookouts:
            if isinstance(thing, Force):
                return self.team(thing.name)
            if isinstance(thing, Place):
                return self.watching(thing.name)
        return NOBODY if isinstance(thing, Force) and name == "rank" and secrecy.hides_standings else None
