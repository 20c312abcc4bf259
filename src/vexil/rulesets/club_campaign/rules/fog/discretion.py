"""K18: settles who is told each event, as it comes about."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ...events.acts import Acted, ActLapsed, Deed, OfferClosed, OfferMade
from ...events.base import Fact, refs_in
from ...events.battles import BattleFought, BattleReported
from ...events.calendar import RoundEnded, StartNoted
from ...events.changes import (
    ListChanged,
    PresenceChanged,
    Rolled,
    Said,
    TableRead,
    TaskClosed,
    TaskSet,
    UnitCreated,
    ValueChanged,
)
from ...events.clashes import Clashed, Hindered
from ...events.games import Reinforced, UnitsFielded
from ...formulas.parser import Written, names_in
from ...formulas.values import Scope, Value
from ...setup.steps import Step
from ...state import Campaign, Privy, Ref, Unit, is_among
from .eyes import NOBODY, Audience, Eyes, among, either
from .tracing import TracingWorld

# A key in a formula's scope, for who may know each of the other names. No formula can spell it.
AUDIENCES = "the audiences"


def listed(audience: Audience) -> list[str] | None:
    return None if audience is None else sorted(audience)


def audience_of(privy: Privy | None) -> Audience:
    return None if privy is None or privy.told is None else frozenset(privy.told)


def with_audience(scope: Scope, name: str, audience: Audience) -> Scope:
    """What to add to a scope, to record who may know the value of this name."""
    audiences = scope.get(AUDIENCES, {})
    return {AUDIENCES: audiences | {name: audience}} if audiences or audience is not None else {}


class Discretion:
    """Works out who may be told each event of one order, in a campaign with secrets."""

    def __init__(self, campaign: Campaign) -> None:
        self.world = TracingWorld(campaign)
        self._campaign = campaign
        # The present step and those after it in its list, which may make a secret of its dice.
        self.steps_ahead: Sequence[Step] = ()
        # Those who may know why the present step runs: the act, the row or the test that led to it.
        self.context: Audience = None
        # Those who see each unit for which a loop is taking its turn.
        self._seeing_turn: Audience = None
        # For the offer being made, those who may know each of the names that it keeps.
        self.kept_audiences: dict[str, Audience] = {}

    @property
    def _eyes(self) -> Eyes:
        return self.world.eyes

    @contextmanager
    def within(self, audience: Audience) -> Iterator[None]:
        outer, self.context = self.context, among(self.context, audience)
        try:
            yield
        finally:
            self.context = outer

    def read_names(self, written: Written, scope: Scope) -> None:
        """Narrows the audience to those who may know the names that this formula uses.

        A name is as secret as what it was worked out from.
        """
        if audiences := scope.get(AUDIENCES):
            self.world.narrow(among(*map(audiences.get, names_in(written))))

    def note_roll(self, about: list[Ref]) -> None:
        """Narrows the audience of dice that may decide a secret to the team that they are rolled for."""
        deciding = self.steps_ahead if self.steps_ahead and self.steps_ahead[0].let else self.steps_ahead[:1]
        if self._campaign.secrecy.decides_secrets(deciding):
            self.world.narrow(self._eyes.keepers(self._campaign.thing(about[0]) if about else None))

    @contextmanager
    def choosing(self, by_thing: dict[int, Audience]) -> Iterator[None]:
        """While a loop's list is worked out, gathers who may know why each thing is in it, by its `id()`."""
        self.world.by_thing = by_thing
        try:
            yield
        finally:
            self.world.by_thing = None

    @contextmanager
    def turn_for(self, item: Value, by_thing: dict[int, Audience]) -> Iterator[None]:
        """Keeps one turn of a loop to those who see its item and may know why it is in the list."""
        seeing = self._eyes.seeing(item) if isinstance(item, Unit) else None
        outer, self._seeing_turn = self._seeing_turn, among(self._seeing_turn, seeing)
        try:
            with self.within(among(seeing, by_thing.get(id(item)), by_thing.get(id(self._campaign)))):
                yield
        finally:
            self._seeing_turn = outer

    def of_act(self, deed: Deed) -> Audience:
        team = self._eyes.team(deed.force)
        if self._campaign.secrecy.is_covert(deed.action):
            return team
        refs = list(refs_in(list(deed.answers.values())))
        places = [self._eyes.watching(ref.id) for ref in refs if ref.owner == "place"]
        return either(team, among(self.context, self._seeing(refs), *places))

    def _seeing(self, refs: Iterable[Ref]) -> Audience:
        units = self._campaign.units
        return among(*(self._eyes.seeing(units[ref.id]) for ref in refs if ref.owner == "unit"))

    def marked(self, fact: Fact) -> Fact:
        """The fact, which is not applied yet, with who is told it."""
        explained = among(self.context, self.world.audience)
        told, units, names = self._told(fact, explained), {}, []
        if isinstance(fact, BattleReported | BattleFought | UnitsFielded | Reinforced):
            audiences = {ref.id: self._seeing([ref]) for ref in fact.names()}
            units = {id: sorted(seats) for id, seats in audiences.items() if seats is not None}
        answers = self._private_answers(fact) if isinstance(fact, BattleReported | BattleFought) else {}
        if isinstance(fact, OfferMade):
            player = self._campaign.forces[fact.force].player
            names = [name for name, each in self.kept_audiences.items() if not is_among(player, each)]
        privy = Privy(listed(told), listed(explained), units, names, answers)
        return fact.model_copy(update={"privy": privy})

    def _private_answers(self, fact: BattleReported | BattleFought) -> dict[str, list[str]]:
        """Who may read each answer that would betray a secret value: the teams that fought."""
        sides = fact.sides if isinstance(fact, BattleFought) else fact.claim.sides
        seats = sorted(NOBODY.union(*map(self._eyes.team, sides)))
        return dict.fromkeys(sorted(self._campaign.secrecy.private_answers), seats)

    def _told(self, fact: Fact, explained: Audience) -> Audience:
        campaign, eyes = self._campaign, self._eyes
        match fact:
            case UnitCreated():
                return either(eyes.team(fact.thing.force), eyes.watching(fact.place))
            case ValueChanged() | ListChanged():
                return self._of_change(fact)
            case PresenceChanged():
                return self._seeing([fact.thing])
            case Said() if fact.to is not None:
                return NOBODY.union(*map(eyes.team, fact.to))
            case Said():
                # A line for each hidden unit would count them, whatever it says.
                return among(self.world.audience, self._seeing_turn)
            case Rolled():
                return among(explained, self._seeing(fact.about), eyes.seeing_all_in(fact.result))
            case TableRead() | TaskSet():
                return among(explained, self._seeing(fact.about))
            case TaskClosed():
                return audience_of(campaign.tasks[fact.index].privy)
            case Acted():
                return self.of_act(fact.deed)
            case ActLapsed():
                # Its deed stays in its player's terms.
                return frozenset([campaign.forces[fact.deed.force or ""].player])
            case OfferMade():
                about = among(self.context, eyes.seeing_all_in(fact.kept.get("unit")))
                return either(eyes.team(fact.force), about)
            case OfferClosed():
                privy = campaign.forces[fact.force].offers[fact.index].privy
                return either(eyes.team(fact.force), audience_of(privy))
            case Clashed():
                present = (campaign.units[id].force for id in campaign.places[fact.place.id].units)
                return either(eyes.watching(fact.place.id), NOBODY.union(*map(eyes.team, present)))
            case Hindered():
                return self._seeing([fact.unit])
            case BattleReported() | BattleFought() | UnitsFielded() | Reinforced():
                # Each seat is told it less the units that it does not see.
                return None
            case StartNoted() | RoundEnded():
                # Everybody is told that a round ends, and this says who is told its standings.
                return NOBODY if campaign.secrecy.hides_standings else None
        return self._seeing(fact.names())

    def _of_change(self, fact: ValueChanged | ListChanged) -> Audience:
        eyes, thing = self._eyes, self._campaign.thing(fact.thing)
        told = among(eyes.reading(thing, fact.name), self._seeing(fact.names()))
        if isinstance(fact, ValueChanged) and (fact.thing.owner, fact.name) == ("unit", "place"):
            arrival = eyes.watching(fact.value and fact.value["place"])
            return among(told, either(eyes.keepers(thing), arrival))
        if isinstance(fact, ValueChanged) and (fact.thing.owner, fact.name) == ("unit", "force"):
            return either(told, eyes.team(fact.value["force"]))
        return told
