"""C1: the models of a setup: the armies, and a campaign that may already be under way."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from vexil.kernel import N_, Count, Labels, Model, Name, Player, Positive, Refers, Setup, Shared, Widget
from vexil.tabletop.liveries import Colour
from vexil.tabletop.regions import MOST_REGIONS

from .city import City
from .factions import FACTION_NAMES

MOST_ARMIES = 100
MOST_UNITS = 200

SHIPPED = {"port-seuil": "Port-Seuil", "pont-cendre": "Pont-Cendre"}
ShippedCity = Literal["port-seuil", "pont-cendre"]
# A sector's id, or its name.
SectorName = Annotated[Name, Field(title=N_("Sector"))]
_Sectors = Annotated[list[SectorName], Field(max_length=MOST_REGIONS)]
_ArmyName = Annotated[Name, Refers("armies"), Field(title=N_("Army"))]


class Listed(Model):
    """A unit as its army list has it."""

    model_config = ConfigDict(title=N_("Unit"))

    name: Name = Field(title=N_("Name"))
    points: Count | None = Field(None, title=N_("Points"))
    models: Positive | None = Field(None, title=N_("Models"))
    # The army builder's id, by which a newer list finds its record.
    ref: Annotated[Name | None, Widget("carried")] = None


class Veteran(Listed):
    sector: SectorName | None = Field(None, title=N_("Sector"))
    battles: Count = Field(0, title=N_("Battles fought"))
    experience: Count = Field(0, title=N_("Experience"))
    lost: bool = Field(False, title=N_("Lost"))


class Entrant(Model):
    model_config = ConfigDict(title=N_("Army"))

    name: Name = Field(title=N_("Name"))
    player: Player = Field(title=N_("Player"))
    faction: Annotated[Name, Labels(FACTION_NAMES), Shared("faction")] = Field(
        title=N_("Faction"), description=N_("Choose from the list. Any other name makes a side of its own.")
    )
    colour: Colour | None = Field(None, title=N_("Colour"))
    holds: _Sectors | None = Field(
        None,
        title=N_("Sectors held"),
        description=N_("Blank starts it in its faction's sector, or a random one."),
    )
    units: list[Veteran] = Field([], title=N_("Units with a record"), max_length=MOST_UNITS)


class PendingBattle(Model):
    model_config = ConfigDict(title=N_("Battle"))

    sector: SectorName
    attackers: list[_ArmyName] = Field(
        title=N_("Attackers, in order of arrival"), min_length=1, max_length=MOST_ARMIES
    )
    reinforced_by: Annotated[Name, Refers("armies")] | None = Field(
        None, title=N_("Army that reinforces the defenders")
    )
    points: Positive | None = Field(None, title=N_("Points agreed"))
    scenario: Name | None = Field(None, title=N_("Scenario"))


class UnderWay(Model):
    """The state of a campaign that a club has begun without Vexil, besides who holds which sector."""

    turn: Annotated[Name, Refers("armies")] | None = Field(None, title=N_("Army whose turn it is"))
    round: int = Field(1, ge=1, le=100_000, title=N_("Round"))
    works: dict[SectorName, Annotated[Count, Field(title=N_("Points"))]] = Field(
        {},
        title=N_("Works"),
        description=N_("A sector that is not listed keeps its starting works, unless it has changed hands."),
        max_length=MOST_REGIONS,
    )
    battles: list[PendingBattle] = Field([], title=N_("Pending battles"), max_length=MOST_REGIONS)
    detonated: bool = Field(False, title=N_("The blast has been set off"))
    shaken: bool = Field(False, title=N_("The morale penalty applies"))


class Opening(Setup):
    map: ShippedCity | City = Field("port-seuil", title=N_("City"))
    armies: list[Entrant] = Field(title=N_("Armies, in turn order"), min_length=1, max_length=MOST_ARMIES)
    colonists_player: Player | None = Field(
        None, title=N_("Player of the colonists"), description=N_("Blank leaves them to the referee.")
    )
    colonists: _Sectors | None = Field(
        None, title=N_("Sectors that colonists hold"), description=N_("Blank keeps the city's own.")
    )
    borders: Annotated[list[tuple[Name, Name]] | None, Widget("hidden")] = Field(None, max_length=20_000)
    under_way: UnderWay | None = Field(None, title=N_("A campaign already under way"))
