"""What is noted of one campaign while random players play it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from vexil.kernel import Event, Wording

from ..events.acts import Acted, OfferMade
from ..events.battles import BattleFought
from ..events.calendar import RoundBegan, RoundEnded, StageReached
from ..events.changes import TableRead, TaskSet
from ..formulas.types import NUMBER
from ..rules.standings import round_standings
from ..rules.world import World
from ..state import Campaign

# Rounds played before a campaign is stopped, if its rules give no last round and if they do.
HORIZON, FARTHEST_HORIZON = 50, 1000

Ending = Literal["ended", "horizon", "stuck"]
# A value's owner and name. A force's `units` and `places` stand for their number.
ValueKey = tuple[str, str]


@dataclass(frozen=True)
class Snag:
    """A place where play got stuck. `subject` is a phase's name, or the labels of an offer's actions."""

    kind: Literal["offer", "report", "runaway", "circle", "deserted"]
    subject: str


class Stopped(Exception):
    """The campaign is played no further."""

    def __init__(self, ending: Ending) -> None:
        self.ending = ending


@dataclass
class Record:
    ending: Ending = "ended"
    last_round: int = 0
    # Those who lead, if it was stopped.
    winners: list[str] = field(default_factory=list)
    # The forces in the order of the first phase played in turn, if there was one.
    turn_order: list[str] | None = None
    # The players' forces, which are all that the charts compare.
    entry_order: list[str] = field(default_factory=list)
    # By place, its owner when the players began.
    starts: dict[str, str] = field(default_factory=dict)
    # By force, its values that are one of a few words, such as its faction, when the players began.
    choices: dict[str, dict[str, str]] = field(default_factory=dict)
    # Whether the rules' `ends_when` held at the end.
    met_its_goal: bool = False
    # By round, the forces that led after it, unless all did.
    leaders: dict[int, list[str]] = field(default_factory=dict)
    # By round and value, the lowest, the mean and the highest among the things that have it.
    values: dict[int, dict[ValueKey, tuple[float, float, float]]] = field(default_factory=dict)
    # Actions that were open to some force, that one took, and that a step offered.
    opened: set[str] = field(default_factory=set)
    taken: set[str] = field(default_factory=set)
    offered: set[str] = field(default_factory=set)
    # By action, why it was last closed, or why its answers were last refused.
    closed_by: dict[str, Wording] = field(default_factory=dict)
    # How many were fought, and why a force last could not start one.
    battles: int = 0
    battle_refusal: Wording | None = None
    # Each a table's name and a row's key.
    rows: set[tuple[str, str | None]] = field(default_factory=set)
    # Each with the rules' last refusal there, if they made one.
    snags: dict[Snag, Wording | None] = field(default_factory=dict)


class Recorder:
    """Watches the events of one campaign. It raises `Stopped` at the horizon, or if the steps run away."""

    def __init__(self) -> None:
        self.record = Record()
        self._campaign = Campaign()
        self._first_round = 1

    def follow(self, campaign: Campaign) -> None:
        self._campaign, self._first_round = campaign, campaign.round

    def players_begin(self) -> None:
        campaign, record = self._campaign, self.record
        record.entry_order = [force.name for force in campaign.competitors() if not force.by_computer]
        record.turn_order = record.turn_order or campaign.turn_order
        record.starts = {name: place.owner for name, place in campaign.places.items() if place.owner}
        names = [
            name for name, rule in campaign.rules.values.force.items() if rule.type == "text" and rule.choices
        ]
        for force in campaign.active_forces():
            record.choices[force.name] = {
                name: str(held) for name in names if (held := force.values.get(name))
            }
        if not record.values:
            self._note_values(campaign.round - 1)

    def watch(self, event: Event) -> None:
        campaign, record, kind = self._campaign, self.record, type(event)
        # Most events are none of these, and a model's `isinstance` is slow.
        if kind not in _WATCHED:
            return
        match event:
            case Acted():
                record.taken.add(event.deed.action)
            case BattleFought():
                record.battles += 1
            case TableRead():
                record.rows.add((event.table, event.row))
            case OfferMade():
                record.offered.update(event.actions)
            case StageReached():
                if event.stage == "ending" and (goal := campaign.rules.ends_when) is not None:
                    record.met_its_goal = bool(World(campaign).value(goal, {}))
                record.turn_order = record.turn_order or event.turn_order
            case RoundEnded():
                ranks = event.standings.forces
                leaders = [name for name, (rank, _score) in ranks.items() if rank == 1]
                if len(leaders) < len(ranks):
                    record.leaders[campaign.round] = leaders
                record.last_round = campaign.round
                self._note_values(campaign.round)
            case RoundBegan() if event.round >= self._first_round + horizon(campaign):
                raise Stopped("horizon")
            case TaskSet(text=None):
                raise self.stuck("runaway")

    def stuck(self, kind: Literal["runaway", "circle", "deserted"]) -> Stopped:
        self.record.snags[Snag(kind, self._campaign.phase_name or "")] = None
        return Stopped("stuck")

    def close(self, ending: Ending) -> Record:
        campaign, record = self._campaign, self.record
        if not record.entry_order:
            record.entry_order = [force.name for force in campaign.forces.values() if not force.guest]
        record.ending, record.winners = ending, campaign.winners
        if ending != "ended":
            ranks = round_standings(World(campaign)).forces
            record.winners = [name for name, (rank, _score) in ranks.items() if rank == 1]
        if ending == "stuck":
            record.last_round = campaign.round
        return record

    def _note_values(self, round: int) -> None:
        campaign = self._campaign
        world, noted = World(campaign), {}
        for owner, rules in world.book.values.items():
            names = [name for name in rules if world.book.value_type(owner, name) == NUMBER]
            things = [each for each in campaign.things(owner).values() if getattr(each, "active", True)]
            things = [each for each in things if not getattr(each, "by_computer", False)]
            for name in names if things else ():
                if rules[name].is_ is None:
                    amounts = [thing.values[name] for thing in things]
                else:
                    amounts = [world.value_of(thing, name) for thing in things]
                noted[owner, name] = _extent([float(world.unpack(each)) for each in amounts])
        if forces := [force for force in campaign.competitors() if not force.by_computer]:
            for name in ("units", "places"):
                noted["force", name] = _extent([len(world.value_of(force, name)) for force in forces])
        self.record.values[round] = noted


_WATCHED = {Acted, BattleFought, TableRead, OfferMade, StageReached, RoundEnded, RoundBegan, TaskSet}


def horizon(campaign: Campaign) -> int:
    return HORIZON if campaign.rules.rounds is None else FARTHEST_HORIZON


def _extent(amounts: list[float]) -> tuple[float, float, float]:
    return min(amounts), sum(amounts) / len(amounts), max(amounts)
