"""K17: keeps each seat's sight up to date as an order's events come about."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

from ...events.acts import Acted, DoneSet, SealsCounted
from ...events.base import EVERYTHING, Fact, Touch
from ...events.changes import PresenceChanged, UnitCreated, UnitRenamed, ValueChanged
from ...events.referee import MapAmended, RulesAmended
from ...events.sight import SecretsBegun, SightChanged, SightLifted
from ...state import SPECTATOR, Campaign, Contact, Lookout, Unit
from ..world import World
from .aliases import contact_with
from .eyes import Eyes


class Watch:
    """Updates sight during one order. It works a force's `sight` out again only if what that read changed."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._world = World(campaign)
        # By force, the places that it sees and what its formula read.
        self._sights: dict[str, tuple[set[str], set[Touch]]] = {}

    def begin(self) -> Iterator[Fact]:
        if not self._campaign.had_secrets:
            yield SecretsBegun()
        if self._campaign.secrecy.has_sight and not self._campaign.lookouts:
            yield from self._look(self._campaign.units)

    def after(self, fact: Fact, touches: Collection[Touch]) -> Iterator[Fact]:
        """What follows from a fact that has just been applied, and that touched these things."""
        campaign = self._campaign
        if not campaign.keeps_secrets:
            return
        if not campaign.had_secrets:
            yield SecretsBegun()
        if not campaign.secrecy.has_sight:
            yield from [SightLifted()] if campaign.lookouts else []
            return
        if isinstance(fact, RulesAmended | MapAmended):
            self._world = World(campaign)
        if not campaign.lookouts:
            # Until this amendment, everybody saw everything.
            for seat in self._seats():
                change = self._change(seat, set(campaign.places), campaign.units, None)
                yield change.model_copy(update={"sighted": []})
        if isinstance(fact, Acted | DoneSet | SealsCounted):
            return
        if EVERYTHING in touches or (isinstance(fact, ValueChanged) and fact.name == "team"):
            self._sights.clear()
            yield from self._look(campaign.units)
        elif touches:
            self._sights = {
                force: (places, read)
                for force, (places, read) in self._sights.items()
                if not any(touch in read or touch[:1] in read for touch in touches)
            }
            yield from self._look(_unit_changed_by(fact), fact)

    def _seats(self) -> list[str]:
        return [SPECTATOR, *dict.fromkeys(force.player for force in self._campaign.forces.values())]

    def _look(self, changed: Collection[str], fact: Fact | None = None) -> Iterator[Fact]:
        """The changes of sight for each seat.

        `changed` are the ids of the units that may be seen otherwise even where no sight has changed.
        """
        campaign, eyes = self._campaign, Eyes(self._campaign)
        stale = [force for force in campaign.active_forces() if force.name not in self._sights]
        if not (stale or changed or not campaign.lookouts):
            return
        for force in stale:
            world = self._world
            world.forget()
            world.renew()
            world.read = set()
            places = world.value(campaign.rules.sight or "none", {"force": force}) or []
            self._sights[force.name] = {place.name for place in places}, world.read
        seen: dict[str, set[str]] = {seat: set() for seat in self._seats()}
        for name, (places, _read) in self._sights.items():
            for seat in eyes.team(name):
                seen[seat] |= places
        for seat, places in seen.items():
            change = self._change(seat, places, changed, fact, eyes)
            if change.gained or change.lost or change.contacts or seat not in campaign.lookouts:
                yield change

    def _change(
        self, seat: str, seen: set[str], changed: Iterable[str], fact: Fact | None, eyes: Eyes | None = None
    ) -> SightChanged:
        campaign, eyes = self._campaign, eyes or Eyes(self._campaign)
        lookout = campaign.lookouts.get(seat, Lookout())
        shifted = seen.symmetric_difference(lookout.places)
        units = [campaign.units[id] for id in changed]
        if shifted:
            units += [unit for unit in campaign.units.values() if unit.place in shifted]
        contacts, sighted = dict(lookout.contacts), []
        for unit in sorted(units, key=lambda unit: unit.serial):
            old, own = contacts.get(unit.id), seat in eyes.team(unit.force)
            if own or unit.place is None or unit.place in seen:
                contacts[unit.id] = contact_with(unit, contacts, own=own)
                sighted += [unit.id] * (not own and not (old and old.in_sight))
            elif old and old.in_sight:
                contacts[unit.id] = self._lost(old, unit, fact)
        updated = {unit.id for unit in units}
        return SightChanged(
            seat=seat,
            gained=sorted(shifted & seen),
            lost=sorted(shifted - seen),
            contacts={
                id: contact
                for id, contact in contacts.items()
                if id in updated and contact != lookout.contacts.get(id)
            },
            sighted=sighted,
        )

    def _lost(self, contact: Contact, unit: Unit, fact: Fact | None) -> Contact:
        place = unit.place
        if isinstance(fact, ValueChanged) and (fact.thing.id, fact.name) == (unit.id, "place"):
            place = fact.was and fact.was["place"]
        return replace(
            contact, in_sight=False, place=place if unit.active else None, round=self._campaign.round
        )


def _unit_changed_by(fact: Fact) -> list[str]:
    match fact:
        case UnitRenamed():
            return [fact.unit.id]
        case UnitCreated() | PresenceChanged() | ValueChanged(name="place" | "force" | "kind"):
            return [fact.thing.id] if fact.thing.owner == "unit" else []
    return []
