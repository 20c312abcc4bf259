"""K16, K17 and K19: the campaign as one seat knows it. Every page and every check of an order reads this."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...events.base import Cause, refs_in
from ...events.statement import Movement, movements, reason_for, write_down
from ...setup.book import declared_type
from ...setup.literals import blank_of
from ...setup.secrecy import public_rules
from ...state import (
    SPECTATOR,
    Amendment,
    Battle,
    Campaign,
    Change,
    Fog,
    Force,
    Lookout,
    Offer,
    Privy,
    Ref,
    Side,
    Sighting,
    Stored,
    Tally,
    Task,
    Thing,
    Unit,
    is_among,
    packed,
    unpacked,
)
from .aliases import UNSEEN, Aliases
from .eyes import Eyes


def known_by(campaign: Campaign, seat: str | None) -> Campaign:
    """A copy that holds nothing which is hidden from this seat. A hidden value is 0, no or nothing in it."""
    return Knower(campaign, seat).campaign()


def in_public(amendment: Amendment) -> Amendment:
    return replace(amendment, was=public_rules(amendment.was), now=public_rules(amendment.now))


class Knower:
    """One seat, or the spectators, looking at the true campaign."""

    def __init__(self, campaign: Campaign, seat: str | None) -> None:
        self._truth = campaign
        self.seat = seat
        self.eyes = Eyes(campaign)
        self.aliases = Aliases(campaign, seat)

    def is_own(self, force: str | None) -> bool:
        return self.seat in self.eyes.team(force)

    def campaign(self) -> Campaign:
        truth, seat = self._truth, self.seat
        units = self._units()
        forces = {name: self._force(force) for name, force in truth.forces.items()}
        places = {
            name: replace(place, values=self._values(place), units=[]) for name, place in truth.places.items()
        }
        for unit in units:
            forces[unit.force].units.append(unit.id)
            if unit.active and unit.place:
                places[unit.place].units.append(unit.id)
        own = truth.lookouts.get(seat or SPECTATOR, Lookout())
        return replace(
            truth,
            rules_json=public_rules(truth.rules_json),
            amendments=list(map(in_public, truth.amendments)),
            fog=Fog(seat, self._last_seen()),
            lookouts={seat or SPECTATOR: Lookout(own.places)} if truth.lookouts else {},
            messages={seat: truth.messages[seat]} if seat in truth.messages and seat else {},
            lately=self._lately(),
            values=self._values(truth),
            forces=forces,
            units={unit.id: unit for unit in units},
            places=places,
            referee=Tally(),
            tasks=[self._task(truth.tasks[index]) for index in self.known_tasks()],
            pending={number: self._battle(battle) for number, battle in truth.pending.items()},
            reports={
                number: claim.model_copy(
                    update={"sides": self.sides(claim.sides, truth.pending[number].privy)}
                )
                for number, claim in truth.reports.items()
            },
            archive={index: self._archive_page(page) for index, page in truth.archive.items()},
            history=[each for each in truth.history if each.round not in truth.secret_standings],
        )

    def is_told(self, privy: Privy | None) -> bool:
        return privy is None or is_among(self.seat, privy.told)

    def is_explained(self, privy: Privy | None) -> bool:
        return privy is None or is_among(self.seat, privy.explained)

    def known_tasks(self) -> list[int]:
        """The indices of the tasks that the seat knows of.

        A hidden one shows only once the calendar plainly waits for nothing else.
        """
        truth = self._truth
        told = [index for index, task in enumerate(truth.tasks) if self.is_told(task.privy)]
        if told or not truth.tasks:
            return told
        stalls = self._is_stalled and not any(force.offers for force in truth.forces.values())
        return [index for index, task in enumerate(truth.tasks) if task.holds or stalls][:1]

    def _task(self, task: Task) -> Task:
        if self.is_told(task.privy):
            return replace(task, text=task.text and self.aliases.all_in(task.text), privy=None)
        return Task(None, task.holds, unseen=True)

    @property
    def _is_stalled(self) -> bool:
        return self._truth.stage != "orders" and not self._truth.pending

    def _is_known(self, offer: Offer) -> bool:
        """Whether the seat knows of an offer.

        The referee may be a player too, and must know of a choice for which everybody waits.
        """
        return self.is_told(offer.privy) or (offer.for_referee and self._is_stalled)

    def _units(self) -> list[Unit]:
        """The units that the seat sees.

        Under `sight`, other teams' come last and by name, since their order of entry is not seen.
        """
        contacts = self.aliases.contacts
        if contacts is None:
            return [self._unit(unit, unit.id, unit.name) for unit in self._truth.units.values()]
        units = [
            self._unit(unit, contact.id, contact.name)
            for id, unit in self._truth.units.items()
            if (contact := contacts.get(id)) and contact.in_sight
        ]
        units.sort(key=lambda unit: ("", "") if self.is_own(unit.force) else (unit.force, unit.name))
        for serial, unit in enumerate(units):
            unit.serial = serial
        return units

    def _unit(self, unit: Unit, id: str, name: str) -> Unit:
        about = [Ref("unit", unit.id, unit.name)]
        history: list[tuple[int, str, str, list[str] | None]] = [
            (round, label, self.aliases.text(text, about), None)
            for round, label, text, told in unit.history
            if is_among(self.seat, told)
        ]
        return replace(unit, id=id, name=name, stem=None, values=self._values(unit), history=history)

    def _values(self, thing: Thing) -> dict[str, Stored]:
        rules, own = self._truth.book.stored[thing.OWNER], self.seat in self.eyes.keepers(thing)
        values = {}
        for name, stored in thing.values.items():
            if rules[name].secret and not own:
                kind = declared_type(rules[name])
                values[name] = blank_of(kind.base, many=kind.many)
            elif not isinstance(stored, dict):
                values[name] = stored
            elif own or is_among(self.seat, self.eyes.seeing_all_in(stored)):
                values[name] = self.aliases.stored(stored)
            else:
                values[name] = UNSEEN
        return values

    def _force(self, force: Force) -> Force:
        tally, own = force.tally, self.is_own(force.name)
        if own:
            tally = replace(tally, taken=dict(tally.taken), named=self.aliases.named(tally.named)[:])
        known = replace(
            force,
            statement=[],
            statement_page="",
            reasons=[],
            values=self._values(force),
            units=[],
            tally=tally if own else Tally(sealed=tally.sealed, done=tally.done),
            offers=[self._offer(each, own=own) for each in force.offers if own or self._is_known(each)],
        )
        secret = {name for name, rule in self._truth.book.stored["force"].items() if rule.secret}
        for each in movements(force):
            if self.is_told(each.privy) and (own or each.name not in secret):
                cause = self.cause(each.cause, each.privy)
                in_full = own and self.is_explained(each.privy)
                memo, reason = (each.memo, reason_for(force, each)) if in_full else ([], None)
                write_down(known, Movement(each.name, each.round, each.was, each.value, cause, memo), reason)
        return known

    def cause(self, cause: Cause, privy: Privy | None, about: Sequence[Ref] = ()) -> Cause:
        """A change's cause, less the act and the table's row if the seat may not know of those."""
        if self.is_explained(privy):
            return replace(cause, row=cause.row and self.aliases.text(cause.row, about))
        return Cause(cause.part, None if cause.part == "action" else cause.name, cause.battle)

    def _offer(self, offer: Offer, *, own: bool) -> Offer:
        hidden = offer.privy.names if offer.privy else ()
        names = {
            name: None if name in hidden else self._in_sight(stored) for name, stored in offer.names.items()
        }
        return replace(offer, names=names if own and not offer.for_referee else {}, privy=None)

    def _in_sight(self, stored: Stored) -> Stored:
        if isinstance(stored, list):
            return [item for item in map(self._in_sight, stored) if item is not None]
        return self.aliases.stored(stored) if is_among(self.seat, self.eyes.seeing_all_in(stored)) else None

    def _last_seen(self) -> list[Sighting]:
        """Where the seat last saw the units now out of sight, the latest first.

        Forces that are out are skipped.
        """
        sightings = [
            Sighting(Ref("unit", each.id, each.name, each.force), each.kind, each.place, each.round)
            for each in (self.aliases.contacts or {}).values()
            if each.place in self._truth.places
            and each.place
            and each.round
            and self._truth.forces[each.force].active
        ]
        return sorted(sightings, key=lambda each: (-each.round, each.unit.force, each.unit.name))

    def _lately(self) -> dict[int, dict[str, Change]]:
        """The recent changes to the seat's own side, under new keys, since the true ones hold units' true
        ids.
        """
        lately: dict[int, dict[str, Change]] = {}
        for round, changes in self._truth.lately.items():
            own = (each for each in changes.values() if self.is_own(each.thing.force or each.thing.id))
            known = [each for each in map(self._change, own) if each]
            lately |= {round: {str(index): each for index, each in enumerate(known)}} if known else {}
        return lately

    def _archive_page(self, page: str) -> str:
        battles = unpacked(page)
        known = {number: self._battle(battle) for number, battle in battles.items()}
        return packed(known)

    def _battle(self, battle: Battle) -> Battle:
        changes = [known for change in battle.changes if (known := self._change(change))]
        sides = self.sides(battle.sides, battle.privy)
        answered = {name for side in sides.values() for name in (*side.answers, *side.per_unit)}
        return replace(
            battle,
            sides=sides,
            labels={name: label for name, label in battle.labels.items() if name in answered},
            changes=changes,
            privy=None,
            fielded=battle.fielded
            and {name: self._known_at_battle(battle, ids) for name, ids in battle.fielded.items()},
            joined=self._known_at_battle(battle, battle.joined),
        )

    def _known_at_battle(self, battle: Battle, ids: list[str]) -> list[str]:
        """Of the units brought to a battle, the seat's own and, while it lasts, those in sight."""
        if (contacts := self.aliases.contacts) is None:
            return ids
        lasts = battle.number in self._truth.pending
        known = (contacts[id] for id in ids if id in contacts)
        return [each.id for each in known if self.is_own(each.force) or (lasts and each.in_sight)]

    def _change(self, change: Change) -> Change | None:
        if not self.is_told(change.privy) or (thing := self.aliases.ref(change.thing)) is None:
            return None
        was, value = self.aliases.stored([change.was, change.value])
        if change.how == "read" and value:
            value = self.aliases.text(value, [change.thing])
        if not self.is_explained(change.privy):
            return Change(change.how, thing, change.name, change.label, was, value)
        row = change.row and self.aliases.text(change.row, [change.thing])
        return replace(change, thing=thing, was=was, value=value, row=row, privy=None)

    def sides(self, sides: dict[str, Side], privy: Privy | None) -> dict[str, Side]:
        """A report, less the units that the seat did not see when it was made, and the private answers."""
        unseen = {id for id, seats in privy.units.items() if self.seat not in seats} if privy else set()

        def told(answers: dict[str, Any]) -> dict[str, Any]:
            readers = privy.answers if privy else {}
            return {
                name: known
                for name, answer in answers.items()
                if is_among(self.seat, readers.get(name)) and (known := left(answer))
            }

        def left(stored: Any) -> Any:
            if isinstance(stored, list):
                return [item for item in map(left, stored) if item is not None]
            hidden = any(ref.id in unseen or not self.aliases.ref(ref) for ref in _units_in(stored))
            return None if hidden else self.aliases.stored(stored)

        return {
            force: Side(side.team, side.result, told(side.answers), told(side.per_unit))
            for force, side in sides.items()
        }


def _units_in(stored: Stored) -> list[Ref]:
    return [ref for ref in refs_in(stored) if ref.owner == "unit"]
