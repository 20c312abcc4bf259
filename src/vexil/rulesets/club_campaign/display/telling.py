"""K18: each event as one seat is told it, and the kernel's hook for secrets."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from vexil.kernel import Event, Secrets, Wording, _

from ..events.acts import Acted, OfferClosed, OfferMade
from ..events.base import EVERYTHING, Fact, Outcome, Touch, touch_of
from ..events.battles import BattleFought, BattleReported
from ..events.calendar import CampaignOpened, NewForce, RoundBegan, RoundEnded, StartNoted
from ..events.changes import (
    ListChanged,
    PresenceChanged,
    Rolled,
    Said,
    TableRead,
    TaskClosed,
    TaskSet,
    UnitCreated,
    UnitRenamed,
    ValueChanged,
)
from ..events.clashes import Clashed, Hindered
from ..events.games import Reinforced, UnitsFielded
from ..events.referee import ForceEnlisted, MapAmended, RulesAmended
from ..events.sight import Debriefed, SecretsBegun, SightChanged, Sighted, SightLifted
from ..rules.fog.aliases import contact_with
from ..rules.fog.known import Knower, in_public, known_by
from ..setup.secrecy import public_rules
from ..state import Campaign, Ref, RoundStandings, is_among
from .debriefing import debriefing


def tell(campaign: Campaign, event: Event, seat: str | None) -> Iterable[Event]:
    assert isinstance(event, Fact)
    if campaign.fog:
        # A preview, which was worked out on what the seat knows.
        return [event]
    if isinstance(event, SecretsBegun | SightLifted | StartNoted):
        return []
    if isinstance(event, SightChanged):
        return _sightings(campaign, event) if event.seat == seat else []
    knower = Knower(campaign, seat)
    if isinstance(event, RoundEnded):
        report = [debriefing(knower.campaign())] if seat else []
        ended = RoundEnded(word=event.word, standings=RoundStandings(event.standings.round, {}))
        return [*report, ended]
    if not knower.is_told(event.privy):
        return []
    return [event.model_copy(update={"privy": None, **_Retelling(campaign, knower, event).changes()})]


def _sightings(campaign: Campaign, change: SightChanged) -> Iterator[Sighted]:
    for id, contact in change.contacts.items():
        unit, ref = campaign.units[id], Ref("unit", contact.id, contact.name, contact.force)
        if contact.place:
            yield Sighted(unit=ref, place=contact.place, in_sight=False)
        elif id in change.sighted and unit.active and unit.place:
            yield Sighted(unit=ref, place=unit.place, in_sight=True)


class _Retelling:
    """An event that a seat is told, less all that its report does not show, and in the seat's own terms."""

    def __init__(self, campaign: Campaign, knower: Knower, fact: Fact) -> None:
        self._campaign, self._knower, self._aliases, self._fact = campaign, knower, knower.aliases, fact

    def changes(self) -> dict[str, Any]:
        fact, changes = self._fact, self._own_fields()
        if isinstance(fact, Outcome):
            changes["cause"] = self._knower.cause(fact.cause, fact.privy, list(fact.names()))
            changes["rolls"] = fact.rolls if self._knower.is_explained(fact.privy) else []
        return changes

    def _own_fields(self) -> dict[str, Any]:
        fact, aliases, knower = self._fact, self._aliases, self._knower
        match fact:
            case ValueChanged():
                was, value = aliases.stored([fact.was, fact.value])
                thing = self._ref(fact.thing)
                return {
                    "thing": thing,
                    "was": was,
                    "value": value,
                    "renamed": None,
                    "memo": None,
                    "reason": None,
                }
            case ListChanged() | PresenceChanged():
                return {"thing": self._ref(fact.thing)}
            case UnitCreated():
                return {"thing": self._ref(fact.thing), "values": {}, "stem": None}
            case UnitRenamed() | Hindered():
                return {"unit": self._ref(fact.unit)}
            case Rolled():
                return {"about": self._about(fact.about), "result": aliases.stored(fact.result)}
            case TableRead() | Said() | TaskSet():
                text = fact.text and aliases.text(fact.text, fact.about)
                return {"about": self._about(fact.about), "text": text}
            case TaskClosed():
                return {"index": 0, "text": fact.text and aliases.all_in(fact.text)}
            case OfferClosed():
                return {"index": 0}
            case OfferMade():
                return {"kept": {}}
            case Acted():
                answers = {name: aliases.stored(answer) for name, answer in fact.deed.answers.items()}
                return {"deed": replace(fact.deed, answers=answers, named=[])}
            case Clashed() if not knower.is_explained(fact.privy):
                return {"strengths": [(team, None) for team, _strength in fact.strengths]}
            case BattleReported():
                sides = knower.sides(fact.claim.sides, fact.privy)
                return {"claim": fact.claim.model_copy(update={"sides": sides})}
            case BattleFought():
                return {"sides": knower.sides(fact.sides, fact.privy)}
            case UnitsFielded():
                return {"units": self._seen(fact.units)}
            case Reinforced():
                return {"joined": [], "arrivals": self._seen(fact.arrivals)}
            case CampaignOpened():
                forces = list(map(_bare, fact.forces))
                return {
                    "rules": json.loads(public_rules(self._campaign.rules_json)),
                    "values": {},
                    "forces": forces,
                    "places": [],
                }
            case RoundBegan():
                return {"reset": {}}
            case ForceEnlisted():
                return {"force": _bare(fact.force)}
            case RulesAmended():
                return {
                    "rules": json.loads(public_rules(self._campaign.rules_json)),
                    "told": in_public(fact.told),
                    "started": {},
                }
            case MapAmended():
                return {"places": []}
        return {}

    def _ref(self, ref: Ref) -> Ref:
        """A reference in the seat's terms.

        A unit just created has no contact yet, and gets the one it will have.
        """
        if known := self._aliases.ref(ref):
            return known
        unit = self._campaign.units[ref.id]
        contact = contact_with(unit, self._aliases.contacts or {}, own=self._knower.is_own(unit.force))
        return Ref("unit", contact.id, contact.name, ref.force)

    def _seen(self, units: list[Ref]) -> list[Ref]:
        seats = self._fact.privy.units if self._fact.privy else {}
        return self._about([ref for ref in units if is_among(self._knower.seat, seats.get(ref.id))])

    def _about(self, refs: list[Ref]) -> list[Ref]:
        return list(filter(None, map(self._aliases.ref, refs)))


def _bare(force: NewForce) -> NewForce:
    return replace(force, values={}, units=[])


def _touches(campaign: Campaign, told: Event) -> Iterable[Touch]:
    """What an event as told touches. It may name a unit by an id that the campaign does not have."""
    assert isinstance(told, Fact)
    if isinstance(told, PresenceChanged) and told.thing.owner == "force":
        return [EVERYTHING]
    if isinstance(told, ValueChanged | PresenceChanged):
        return [touch_of(told.thing)]
    return told.touches(campaign)


def _notice(told: Event) -> Wording | None:
    if isinstance(told, Debriefed):
        return told.title
    return _("A private message") if isinstance(told, Said) and told.to else None


SECRETS = Secrets(
    kept=lambda campaign: campaign.keeps_secrets,
    # A player may hold forces in two teams, or change team and remember, so each is a side.
    sides=lambda campaign: {force.player: force.player for force in campaign.forces.values()},
    known=known_by,
    tell=tell,
    touches=_touches,
    notice=_notice,
    all_seeing_orders=("intervene", "amend", "catalogue", "reopen", "add_units"),
    open_orders=(
        *("done", "withdraw", "challenge", "accept", "decline", "arrange", "report", "confirm", "recount"),
        *("end_phase", "cancel", "enlist", "retire", "amend", "rename_force"),
    ),
)
