"""The records of many campaigns, added up as they come, so that memory does not grow with their number."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import ceil, exp, floor, lgamma, log, sqrt

from vexil.kernel import Estimate, Wording
from vexil.tabletop.monte_carlo import share

from .record import Ending, Record, Snag, ValueKey

_Z = 1.959964
# The chance of calling any of a chart's bars unfair when all are fair.
_FALSE_ALARM = 0.05


@dataclass
class Wins:
    """Of the campaigns in which some force had this place or position, how many that force won."""

    campaigns: int = 0
    won: float = 0
    # What it would have won if every force were as likely to.
    fair: float = 0

    def add(self, won: float, fair: float) -> None:
        self.campaigns += 1
        self.won += won
        self.fair += fair

    @property
    def share(self) -> Estimate:
        return share(min(self.won, self.campaigns), self.campaigns)

    def stands_out(self, among: int) -> bool:
        """Whether luck hardly explains it, by an exact binomial test that allows for so many comparisons."""
        trials, fair = self.campaigns, self.fair / self.campaigns
        if not 0 < fair < 1:
            return False
        tail = range(floor(self.won), trials + 1) if self.won > self.fair else range(ceil(self.won) + 1)
        ways = (lgamma(trials + 1) - lgamma(wins + 1) - lgamma(trials - wins + 1) for wins in tail)
        chances = (
            exp(each + wins * log(fair) + (trials - wins) * log(1 - fair))
            for each, wins in zip(ways, tail, strict=True)
        )
        return 2 * among * sum(chances) < _FALSE_ALARM


@dataclass
class Amounts:
    """One value after one round: sums over the campaigns of its lowest, mean and highest."""

    campaigns: int = 0
    lowest: float = 0
    total: float = 0
    squares: float = 0
    highest: float = 0

    def add(self, lowest: float, mean: float, highest: float) -> None:
        self.campaigns += 1
        self.lowest += lowest
        self.total += mean
        self.squares += mean * mean
        self.highest += highest

    @property
    def mean(self) -> Estimate:
        mean = self.total / self.campaigns
        variance = max(self.squares / self.campaigns - mean * mean, 0)
        reach = _Z * sqrt(variance / max(self.campaigns - 1, 1))
        return Estimate(mean, (mean - reach, mean + reach))


@dataclass
class Totals:
    campaigns: int = 0
    endings: Counter[Ending] = field(default_factory=Counter)
    last_rounds: Counter[int] = field(default_factory=Counter)
    length: Amounts = field(default_factory=Amounts)
    # By force, with None for nobody. Forces that tie share the win.
    wins: dict[str | None, float] = field(default_factory=lambda: defaultdict(float))
    in_turn: bool = False
    by_position: dict[int, Wins] = field(default_factory=lambda: defaultdict(Wins))
    by_start: dict[str, Wins] = field(default_factory=lambda: defaultdict(Wins))
    # By place, the places that the same force has always started with, itself included.
    held_with: dict[str, frozenset[str]] = field(default_factory=dict)
    # By a force's value, such as its faction, and then by the word that it held.
    by_choice: dict[str, dict[str, Wins]] = field(default_factory=dict)
    goals_met: int = 0
    by_lead: dict[int, Wins] = field(default_factory=lambda: defaultdict(Wins))
    values: dict[ValueKey, dict[int, Amounts]] = field(default_factory=dict)
    # The actions, rows and refusals of all the campaigns.
    seen: Record = field(default_factory=Record)
    snags: Counter[Snag] = field(default_factory=Counter)
    snag_refusals: dict[Snag, Wording | None] = field(default_factory=dict)

    def add(self, record: Record) -> None:
        self.campaigns += 1
        self.endings[record.ending] += 1
        self.last_rounds[record.last_round] += 1
        self.length.add(record.last_round, record.last_round, record.last_round)
        self.goals_met += record.met_its_goal
        self._add_wins(record)
        for round, values in record.values.items():
            for key, extent in values.items():
                self.values.setdefault(key, defaultdict(Amounts))[round].add(*extent)
        seen = self.seen
        seen.opened |= record.opened
        seen.taken |= record.taken
        seen.offered |= record.offered
        seen.rows |= record.rows
        seen.battles += record.battles
        seen.battle_refusal = record.battle_refusal or seen.battle_refusal
        seen.closed_by |= record.closed_by
        self.snags.update(record.snags.keys())
        self.snag_refusals |= record.snags

    def _add_wins(self, record: Record) -> None:
        won = {name: 1 / len(record.winners) for name in record.winners}
        for name in record.winners:
            self.wins[name] += won[name]
        self.wins[None] += not won
        fair = sum(won.get(name, 0) for name in record.entry_order) / max(len(record.entry_order), 1)
        self.in_turn |= record.turn_order is not None
        players = [name for name in record.turn_order or record.entry_order if name in record.entry_order]
        for position, name in enumerate(players, 1):
            self.by_position[position].add(won.get(name, 0), fair)
        for force, choices in record.choices.items():
            for name, word in choices.items():
                self.by_choice.setdefault(name, defaultdict(Wins))[word].add(won.get(force, 0), fair)
        lands: dict[str, set[str]] = defaultdict(set)
        for place, owner in record.starts.items():
            self.by_start[place].add(won.get(owner, 0), fair)
            lands[owner].add(place)
        for land in map(frozenset, lands.values()):
            for place in sorted(land):
                self.held_with[place] = self.held_with.get(place, land) & land
        for round, leaders in record.leaders.items():
            if round < record.last_round:
                self.by_lead[round].add(sum(won.get(name, 0) for name in leaders) / len(leaders), fair)

    def starts(self) -> dict[tuple[str, ...], Wins]:
        """The wins by starting position. Places that were always dealt together count as one."""
        grouped: dict[frozenset[str], list[str]] = {}
        for place, land in self.held_with.items():
            together = frozenset(each for each in land if place in self.held_with[each])
            grouped.setdefault(together, []).append(place)
        return {tuple(sorted(places)): self.by_start[places[0]] for places in grouped.values()}
