"""The state of a campaign: its armies, sectors and battles. Only events change it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from vexil.kernel import Desk, Model, Scene
from vexil.tabletop.confirming import Claim

from .setup.city import Audience, CityRules, District
from .setup.factions import COLONISTS, LOYALIST
from .setup.options import CampaignOptions

Ending = Literal["assault", "unopposed", "referee"]


@dataclass
class Service:
    """A line of a unit's record: a deployment, or the battle of this number."""

    round: int
    sector: str
    battle: int | None = None
    experience: int | None = None
    lost: bool = False


@dataclass
class Unit:
    """A squad, vehicle or character of an army, with its record from battle to battle."""

    name: str
    sector: str | None = None
    battles: int = 0
    experience: int = 0
    lost: bool = False
    record: list[Service] = field(default_factory=list)
    # From the army's list.
    points: int | None = None
    models: int | None = None
    ref: str | None = None
    # A newer list lacks it.
    withdrawn: bool = False

    def battles_fought(self) -> list[Service]:
        return [service for service in self.record if service.battle]

    def unawarded(self) -> list[Service]:
        """Its battles that await an award, oldest first. A loss that the referee took back was no award."""
        battles = [] if self.lost else self.battles_fought()
        return [service for service in battles if service.experience is None or service.lost]


@dataclass
class Army:
    """One player's force in the campaign, or the colonists, who defend the city and take no turn."""

    name: str
    # Only the colonists can lack one: the referee then plays them.
    player: str | None
    faction: str
    side: str
    tags: list[str]
    colour: str
    retired: bool = False
    units: dict[str, Unit] = field(default_factory=dict)
    # Victory points won or lost, by round. What it starts with counts for the round before the first.
    gains: dict[int, int] = field(default_factory=dict)
    # What its secret notes are sealed under. A renaming leaves it as it is.
    seal_name: str = COLONISTS

    def has_tag(self, tag: str) -> bool:
        return tag.casefold() in map(str.casefold, self.tags)

    def is_of(self, side: str) -> bool:
        return self.side.casefold() == side.casefold()

    def is_among(self, audience: Audience) -> bool:
        return (not audience.tag or self.has_tag(audience.tag)) and self.is_of(audience.side or self.side)

    def worth_of(self, district: District) -> int:
        return next((worth.points for worth in district.worth if self.is_among(worth)), district.points)

    def granted_by(self, district: District) -> list[str]:
        return [grant.effect for grant in district.grants if self.is_among(grant)]


class ReportedResult(Claim):
    """A battle's result as one player reported it. A `winner` of None is a draw."""

    winner: str | None


class Account(Model):
    """A player's written story of a battle, with photos."""

    text: str | None
    photos: list[str]


@dataclass
class Battle:
    """A fight for a sector, pending until its result is confirmed."""

    number: int
    sector: str
    round: int
    points: int | None = None
    scenario: str | None = None
    report: ReportedResult | None = None
    # By army, then by effect. A note is None while it is under seal.
    rolls: dict[str, dict[str, int | str]] = field(default_factory=dict)
    notes: dict[str, dict[str, str | None]] = field(default_factory=dict)
    # By seat.
    accounts: dict[str, Account] = field(default_factory=dict)
    # Known once it is settled.
    fought_by: list[str] = field(default_factory=list)
    winner: str | None = None


@dataclass
class Sector:
    """An area of the map, in play. Its `works` are fortifications: extra points for its defender."""

    district: District
    works: int
    # The armies that are here, each marked by a pin: the holder first, then attackers as they arrived.
    pins: list[str]
    # C11: the army that fights in the colonists' place. It has no pin here.
    reinforcement: str | None = None
    ceded_to: str | None = None
    battle: Battle | None = None

    @property
    def id(self) -> str:
        return self.district.id

    @property
    def name(self) -> str:
        return self.district.title

    @property
    def holder(self) -> str | None:
        return self.pins[0] if self.pins else None

    @property
    def contested(self) -> bool:
        return len(self.pins) > 1

    @property
    def controller(self) -> str | None:
        """C3: whoever holds it uncontested."""
        return None if self.contested else self.holder

    def has(self, army: str) -> bool:
        """Whether this army has a pin here, or fights here without one."""
        return army in self.pins or army == self.reinforcement

    @property
    def fighters(self) -> list[str]:
        """The armies in its battle, the defender first."""
        return [self.reinforcement, *self.pins[1:]] if self.reinforcement else list(self.pins)


@dataclass
class Campaign:
    """The whole state of one campaign."""

    city: CityRules = field(default_factory=lambda: CityRules(name="—"))
    sectors: dict[str, Sector] = field(default_factory=dict)
    # In turn order. The colonists take no turn, so they are not among them.
    armies: dict[str, Army] = field(default_factory=dict)
    colonists: Army = field(default_factory=lambda: Army(COLONISTS, None, COLONISTS, LOYALIST, [], "orange"))
    turn: str | None = None
    round: int = 1
    first_round: int = 1
    detonated: bool = False
    # C15: the morale penalty applies.
    shaken: bool = False
    battles_opened: int = 0
    # The settled battles, by number.
    fought: dict[int, Battle] = field(default_factory=dict)
    ending: Ending | None = None
    winners: list[str] = field(default_factory=list)

    def army(self, name: str) -> Army:
        return self.colonists if name == COLONISTS else self.armies[name]

    def active(self) -> list[Army]:
        return [army for army in self.armies.values() if not army.retired]

    def are_allies(self, one: str, other: str) -> bool:
        return self.army(one).is_of(self.army(other).side)

    def controlled_by(self, army: Army) -> list[Sector]:
        """C6, C9: the sectors that give an army points and powers. Colonists get neither."""
        if army is self.colonists:
            return []
        alone = [army.name]
        return [sector for sector in self.sectors.values() if sector.pins == alone]

    def points(self, army: Army) -> int:
        return sum(army.worth_of(sector.district) for sector in self.controlled_by(army))

    def points_by_army(self) -> dict[str, int]:
        """Every army's `points`, in one pass over the map."""
        points = dict.fromkeys(self.armies, 0)
        for sector in self.sectors.values():
            if army := self.armies.get(sector.controller or COLONISTS):
                points[army.name] += army.worth_of(sector.district)
        return points

    def pending(self) -> list[tuple[Sector, Battle]]:
        battles = [(sector, sector.battle) for sector in self.sectors.values() if sector.battle]
        return sorted(battles, key=lambda each: each[1].number)

    def battle_numbered(self, number: int) -> Battle | None:
        if number in self.fought:
            return self.fought[number]
        return next((battle for _sector, battle in self.pending() if battle.number == number), None)

    def armies_in(self, battle: Battle) -> list[Army]:
        return [self.army(name) for name in battle.fought_by or self.sectors[battle.sector].fighters]

    def players_in(self, battle: Battle) -> list[str | None]:
        return [army.player for army in self.armies_in(battle)]

    def has_colonists(self) -> bool:
        """Whether the campaign has colonists, or began with some."""
        return any(each.district.colonists or COLONISTS in each.pins for each in self.sectors.values())

    def is_palace(self, sector: Sector) -> bool:
        """C11: whether this is the sector of the final assault, which the city's `gate` names."""
        return self.city.gate is not None and self.city.gate.sector == sector.id


CampaignScene = Scene[Campaign, CampaignOptions]
CampaignDesk = Desk[Campaign, CampaignOptions]
