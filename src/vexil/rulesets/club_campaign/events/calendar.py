"""K8 to K11: the opening, the rounds and their phases, and the end."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any

from vexil.kernel import Grid, Heading, Line, Phrase, Report, _
from vexil.tabletop.regions import Backdrop, Spot

from ..state import Campaign, Force, Place, Ref, RoundStandings, Stage, Stored, Tally
from ..wording import round_title
from .base import Fact
from .changes import enter_unit, hand_over


@dataclass(frozen=True)
class NewUnit:
    ref: Ref
    kind: str | None
    place: str | None
    values: dict[str, Stored]


@dataclass(frozen=True)
class NewForce:
    name: str
    player: str
    team: str
    values: dict[str, Stored]
    units: list[NewUnit] = field(default_factory=list)
    by_computer: bool = False
    guest: bool = False

    def enter(self, campaign: Campaign) -> None:
        """Adds the force and its units. One that is brought back keeps its battles and its order of entry."""
        force = campaign.forces.setdefault(self.name, Force(self.name, self.player, self.team, {}))
        force.player, force.team, force.values, force.active = self.player, self.team, dict(self.values), True
        force.by_computer |= self.by_computer
        force.guest |= self.guest
        for unit in self.units:
            enter_unit(campaign, unit.ref, unit.kind, unit.place, unit.values)


@dataclass(frozen=True)
class NewPlace:
    name: str
    kind: str | None
    owner: str | None
    values: dict[str, Stored]
    borders: list[str]
    shape: list[Spot] | None = None
    label: Spot | None = None


def lay_out(campaign: Campaign, places: list[NewPlace]) -> None:
    """Replaces the map. Its places have no owners yet, and keep the units that stand in them."""
    stationed = {name: place.units for name, place in campaign.places.items()}
    campaign.places = {
        new.name: Place(new.name, new.kind, None, dict(new.values), new.borders, new.shape, new.label, serial)
        for serial, new in enumerate(places)
    }
    for name, place in campaign.places.items():
        place.units = stationed.get(name, [])


def deal_out(campaign: Campaign, places: list[NewPlace]) -> None:
    """Gives each place to its owner."""
    for force in campaign.forces.values():
        force.places = []
    for new in places:
        hand_over(campaign, campaign.places[new.name], new.owner)


def keep_rules(campaign: Campaign, rules: dict[str, Any]) -> None:
    campaign.rules_json = json.dumps(rules, ensure_ascii=False)


class CampaignOpened(Fact):
    event = "campaign_opened"
    # In their file form.
    rules: dict[str, Any]
    values: dict[str, Stored]
    forces: list[NewForce]
    places: list[NewPlace]
    picture: Backdrop | None = None

    def apply(self, campaign: Campaign) -> None:
        keep_rules(campaign, self.rules)
        campaign.values, campaign.picture = dict(self.values), self.picture
        lay_out(campaign, self.places)
        for force in self.forces:
            force.enter(campaign)
        deal_out(campaign, self.places)

    def report(self) -> Report:
        yield Line(_("The campaign begins."), tone="strong")
        if self.forces:
            rows = [[force.name, force.player] for force in self.forces]
            yield Grid([_("Name"), _("Player")], rows)


class RoundBegan(Fact):
    event = "round_began"
    round: int
    # The club's word for a round.
    word: str | None
    # By owner, the values that go back to their start.
    reset: dict[str, dict[str, Stored]] = {}

    def apply(self, campaign: Campaign) -> None:
        campaign.round, campaign.next_phase = self.round, 0
        campaign.referee.taken = {}
        for force in campaign.forces.values():
            force.tally.taken, force.opened = {}, 0
        for owner, values in self.reset.items():
            for thing in campaign.things(owner).values():
                thing.values.update(values)

    def report(self) -> Report:
        yield Heading(round_title(self.word, self.round))


class StartNoted(Fact):
    """The standings before the first phase, from which their chart starts."""

    event = "start_noted"
    forces: dict[str, tuple[int, float]]

    def apply(self, campaign: Campaign) -> None:
        campaign.history.append(RoundStandings(0, dict(self.forces)))
        if self.told_to is not None:
            campaign.secret_standings.append(0)


class RoundEnded(Fact):
    event = "round_ended"
    word: str | None
    standings: RoundStandings

    def apply(self, campaign: Campaign) -> None:
        earlier = campaign.history
        if earlier and earlier[-1].round == self.standings.round:
            earlier.pop()
        earlier.append(self.standings)
        if self.told_to is not None:
            campaign.secret_standings.append(self.standings.round)

    def closes(self) -> Phrase:
        return _("{title}", title=round_title(self.word, self.standings.round))


class PhaseBegan(Fact):
    event = "phase_began"
    index: int
    name: str
    # It has no orders and no `last` steps, so no event need close it.
    closed: bool = False

    def apply(self, campaign: Campaign) -> None:
        campaign.stage, campaign.phase_name = "closed" if self.closed else "first", self.name
        campaign.phase_index, campaign.next_phase = self.index, self.index + 1
        campaign.referee = Tally(campaign.referee.taken)
        for force in campaign.forces.values():
            force.tally = Tally(force.tally.taken)

    def report(self) -> Report:
        yield Heading(self.name, minor=True)


class StageReached(Fact):
    """The phase takes orders or closes, or the campaign waits for its end."""

    event = "stage_reached"
    stage: Stage
    turn_order: list[str] | None = None

    def apply(self, campaign: Campaign) -> None:
        campaign.stage, campaign.turn_order = self.stage, self.turn_order

    def report(self) -> Report:
        if self.turn_order:
            yield Line(_("In turn: {forces}.", forces=self.turn_order))


class PhaseCalled(Fact):
    """The referee or the clock ends the phase, whoever is not done."""

    event = "phase_called"
    name: str
    by_clock: bool

    def report(self) -> Report:
        if self.by_clock:
            yield Line(_("Time is up: {phase}.", phase=self.name))
        else:
            yield Line(_("The referee ends the phase: {phase}.", phase=self.name))


class CampaignEnded(Fact):
    event = "campaign_ended"
    winners: list[str]

    def apply(self, campaign: Campaign) -> None:
        campaign.stage, campaign.winners, campaign.turn_order = "ended", list(self.winners), None
        campaign.tasks = []
        for force in campaign.forces.values():
            force.offers, force.tally.sealed = [], 0

    def report(self) -> Report:
        yield Line(verdict(self.winners), tone="strong")


def verdict(winners: list[str]) -> Phrase:
    if not winners:
        return _("The campaign is over, with no winner.")
    return _("The campaign is over. Victory: {winners}.", winners=winners)
