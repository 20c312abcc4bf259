"""The campaign as it stands."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from vexil.kernel import Desk, Model, Scene
from vexil.tabletop.confirming import Claim
from vexil.tabletop.regions import Backdrop, Region

from .setup.models import Fort, Profile
from .setup.options import CampaignOptions

WonBy = Literal[
    "goals", "failed-invasion", "points", "coin", "total-defeat", "withdrawal", "siege", "capitulation"
]
# Formations' names, by army.
Force = dict[str, list[str]]


@dataclass
class Faction:
    """One player's side in the war. Its `purse` holds its reinforcement points, the game's money."""

    name: str
    player: str
    purse: int


class Survivor(Model):
    """A formation as the battle left it."""

    faction: str
    army: str
    formation: str
    units: int
    listed: int
    broken: bool
    points: int
    worth: float


Departure = Literal["destroyed", "total-defeat", "no-refuge", "yielded", "failed-invasion", "beaten"]


@dataclass
class Fate:
    """Why an army is no longer where it fought, and where it went. `to` is None if lost or off the map."""

    why: Departure
    to: str | None = None


class Result(Model):
    """Who won a battle, and how."""

    territory: str
    campaign_turn: int
    battle: int
    turn: int
    winner: str
    loser: str
    how: WonBy
    score: dict[str, int] | None = None
    goals: dict[str, list[str]] | None = None
    values: dict[str, float] | None = None
    objective: str | None = None


@dataclass
class Outcome:
    """What came of one battle, or of a territory given up without one. Later play leaves it as it is."""

    campaign_turn: int
    # Empty if the territory was given up with no battle.
    survivors: list[Survivor] = field(default_factory=list)
    # By army, for all that were there. None for one that stayed.
    fates: dict[str, Fate | None] = field(default_factory=dict)
    # The faction that held the territory afterwards, once that is decided.
    holder: str | None = None
    # The faction that gave it up instead of fighting a battle, or a second one.
    ceded_by: str | None = None
    # None if there was no battle.
    result: Result | None = None


@dataclass
class Territory:
    """A region of the map, with its owner and any fort."""

    region: Region
    owner: str | None
    fort: Fort | None
    gates: int | None = None
    layout_fixed: bool = False
    photo: str | None = None
    defences: dict[str, Literal["ready", "destroyed"]] = field(default_factory=dict)
    effects: str | None = None
    # Oldest first.
    outcomes: list[Outcome] = field(default_factory=list)
    # What its owner paid for the stronghold and for each fixed defence. An attack ends the right to a refund.
    fort_refund: int | None = None
    defence_refunds: dict[str, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.region.id

    @property
    def borders(self) -> list[str]:
        return self.region.borders or []

    @property
    def outcome(self) -> Outcome | None:
        """The latest one."""
        return self.outcomes[-1] if self.outcomes else None

    def end_refunds(self) -> None:
        self.fort_refund, self.defence_refunds = None, {}


@dataclass
class Formation:
    """A group of miniatures (`units`) that fights as one.

    A `broken` one has lost its nerve for this battle. A `critical` is a serious hit whose effect is still to
    be rolled.
    """

    army: str
    profile: Profile
    units: int
    broken: bool = False
    critical: bool = False
    # Its units as the present battle began; 0 if it is not in one.
    began_with: int = 0
    withdrawn: bool = False

    @property
    def name(self) -> str:
        return self.profile.name


@dataclass
class Army:
    """Formations that move on the map together. An `airborne` one may wait off the map."""

    name: str
    faction: str
    territory: str | None
    airborne: bool
    formations: dict[str, Formation]
    lost: bool = False
    moved: bool = False
    # It came where it stands by an invasion in this campaign turn, from `origin` (None is off the map).
    invaded: bool = False
    origin: str | None = None
    # Driven off the map in this campaign turn, so it may still move to a base (E11).
    homing: bool = False

    def living(self) -> list[Formation]:
        return [formation for formation in self.formations.values() if formation.units]


class Reserve(Model):
    """A formation that a besieger keeps off the table, to enter in a later turn (E15)."""

    army: str
    formation: str
    turn: int
    entry: str


class Works(Model):
    """Trenches, wire or the like, of one kind, that a besieger has bought (E16)."""

    item: str
    zone: str | None
    count: int
    cost: int


class TableReport(Claim):
    """The start of a battle (`turn` 0) or the end of one of its turns, as a side reports it."""

    turn: int
    emplacements: int | None = None
    score: dict[str, int] | None = None
    goals: dict[str, list[str]] | None = None
    final: bool = False
    objective: str | None = None

    @property
    def fits_form(self) -> bool:
        """Whether the page's form can show this report. It ticks goals, so it cannot show a bare score."""
        return self.score is None or self.goals is not None


@dataclass
class Conflict:
    """Two factions' fight for one territory: one battle with miniatures, or two.

    The fields that outlast a battle come first; `SecondBattleCalled` starts the rest afresh.
    """

    territory: str
    attacker: str
    defender: str
    siege: bool
    moat: str | None = None
    battle: int = 1
    # The first battle's loser, with the formations that may not fight again.
    spent: dict[str, Force] = field(default_factory=dict)

    # 0 until the battle starts.
    turn: int = 0
    # By faction: what a side over the limit has chosen and, once the battle starts, what each side fields.
    committed: dict[str, Force] = field(default_factory=dict)
    reserves: list[Reserve] = field(default_factory=list)
    works: list[Works] = field(default_factory=list)
    emplacements: int = 0
    claim: TableReport | None = None
    # This turn's latest report that another order or report has dropped, kept so that it can be sent again.
    dropped: TableReport | None = None
    # The score at the end of turn 3.
    score: dict[str, int] | None = None
    goals: dict[str, list[str]] | None = None
    withdrawing: str | None = None
    capitulation: Literal["offered", "refused"] | None = None
    capitulation_turn: int = 0
    casualties_this_turn: bool = False
    # The fixed defences marked as destroyed in this battle.
    defences_lost: list[str] = field(default_factory=list)
    # The faction that has lost the last battle, and has yet to leave.
    retreating: str | None = None

    @property
    def sides(self) -> tuple[str, str]:
        return self.attacker, self.defender

    @property
    def in_battle(self) -> bool:
        return self.turn > 0 and self.retreating is None

    def report_to_prefill(self, seat: str | None) -> TableReport | None:
        """This turn's report from which the seat's form starts: in a dispute its own, or else the latest."""
        if self.claim and self.claim.disputed and self.dropped and self.dropped.by == seat != self.claim.by:
            return self.dropped
        return self.claim or self.dropped

    def other(self, side: str) -> str:
        return self.defender if side == self.attacker else self.attacker

    def reserve_of(self, formation: Formation) -> Reserve | None:
        held = (
            each for each in self.reserves if (each.army, each.formation) == (formation.army, formation.name)
        )
        return next(held, None)

    def on_table(self, formation: Formation) -> bool:
        """Whether a formation, dead or alive, is committed, has entered (E15) and has not left (E9)."""
        reserve = self.reserve_of(formation)
        waiting = reserve is not None and reserve.turn > self.turn
        return formation.began_with > 0 and not formation.withdrawn and not waiting


@dataclass
class Campaign:
    """The whole state of a game."""

    turn: int = 1
    factions: dict[str, Faction] = field(default_factory=dict)
    territories: dict[str, Territory] = field(default_factory=dict)
    armies: dict[str, Army] = field(default_factory=dict)
    conflicts: dict[str, Conflict] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)
    # One battle with no campaign around it: the game ends with its conflict.
    single: bool = False
    over: bool = False
    picture: Backdrop | None = None

    def player(self, faction: str | None) -> str | None:
        return None if faction is None else self.factions[faction].player

    def faction_of(self, seat: str | None) -> str | None:
        return next((each.name for each in self.factions.values() if each.player == seat), None)

    def armies_at(self, territory: str, faction: str | None = None) -> list[Army]:
        here = (army for army in self.armies.values() if army.territory == territory)
        return [army for army in here if faction in (None, army.faction)]

    def formations_at(self, territory: str, faction: str | None = None) -> list[Formation]:
        return [each for army in self.armies_at(territory, faction) for each in army.formations.values()]

    def formations(self, force: Force) -> list[Formation]:
        return [self.armies[army].formations[name] for army, names in force.items() for name in names]

    def is_refuge(self, name: str, faction: str) -> bool:
        return self.territories[name].owner == faction and name not in self.conflicts

    def refuges(self, territory: str, faction: str) -> list[str]:
        """E11: where a loser may retreat to, which is bordering land of its own with no conflict."""
        return [name for name in self.territories[territory].borders if self.is_refuge(name, faction)]

    def armies_without_refuge(self, territory: str, faction: str) -> list[str]:
        """E11: its armies that would be destroyed for want of a refuge, if it lost this territory."""
        if self.single or self.refuges(territory, faction):
            return []
        return [army.name for army in self.armies_at(territory, faction) if not army.airborne]

    def holdings(self) -> dict[str, int]:
        owners = [territory.owner for territory in self.territories.values()]
        return {faction: owners.count(faction) for faction in self.factions}


def force_of(formations: list[Formation]) -> Force:
    force: Force = {}
    for formation in formations:
        force.setdefault(formation.army, []).append(formation.name)
    return force


CampaignScene = Scene[Campaign, CampaignOptions]
CampaignDesk = Desk[Campaign, CampaignOptions]
