"""E1: the factions, the map and the army lists, new or as they stand in a campaign under way."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from vexil.kernel import (
    N_,
    Count,
    Invalid,
    Labels,
    Model,
    Name,
    PhotoId,
    Phrase,
    Player,
    Positive,
    Prose,
    Refers,
    Setup,
    Widget,
    Wording,
    _,
    ngettext,
)
from vexil.tabletop.regions import MOST_REGIONS, Picture, Shape, Spot, Terrain
from vexil.tabletop.terrain import TERRAIN_NAMES

MOST_FACTIONS = 50
MOST_ARMIES = 1000
MOST_FORMATIONS = 200
MOST_DEFENCES = 100

FORT_NAMES: dict[str, Wording] = {"stronghold": _("stronghold"), "base": _("base")}
Fort = Annotated[Literal["stronghold", "base"], Labels(FORT_NAMES)]
_Faction = Annotated[Name, Refers("factions")]
_Territory = Annotated[Name, Refers("territories")]
Defences = Annotated[
    list[Annotated[Name, Field(title=N_("Fixed defence"))]],
    Field(title=N_("Fixed defences"), max_length=MOST_DEFENCES),
]


class Profile(Model):
    """A formation as its army list has it."""

    model_config = ConfigDict(title=N_("Formation"))

    name: Name = Field(title=N_("Name"))
    points: Count = Field(title=N_("Points"))
    units: Positive = Field(title=N_("Units"), description=N_("For a war engine, its damage capacity."))
    war_engine: bool = Field(False, title=N_("War engine"))
    armoured_vehicles: Count = Field(0, title=N_("Armoured vehicles"))
    supreme_commander: bool = Field(False, title=N_("Supreme commander"))


class FormationEntry(Profile):
    units_left: Count | None = Field(None, title=N_("Units left"), description=N_("Blank is all of them."))

    @model_validator(mode="after")
    def _no_more_than_listed(self) -> Self:
        if self.units_left is not None and self.units_left > self.units:
            raise Invalid(_("{formation} has more units left than it lists.", formation=self.name))
        return self


class ArmyList(Model):
    """An army as a player keeps it between games."""

    model_config = ConfigDict(title=N_("Army"))

    name: Name = Field(title=N_("Name"))
    airborne: bool = Field(False, title=N_("Airborne or tunnellers"))
    formations: list[FormationEntry] = Field(title=N_("Formations"), min_length=1, max_length=MOST_FORMATIONS)

    def summary(self) -> Phrase:
        total = sum(each.points for each in self.formations)
        return ngettext(
            "{n} formation, {points} points",
            "{n} formations, {points} points",
            len(self.formations),
            points=total,
        )


class PlacedArmy(ArmyList):
    """An army list, with whose army it is and where it stands."""

    faction: _Faction = Field(title=N_("Faction"))
    territory: _Territory | None = Field(
        None, title=N_("Territory"), description=N_("Blank is off the map, for an airborne army.")
    )


class ArmyEntry(PlacedArmy):
    """An army of the setup, which may be in the middle of a campaign turn."""

    moved: bool = Field(False, title=N_("Has already moved this turn"))
    invading: _Territory | None = Field(
        None,
        title=N_("Is invading"),
        description=N_("For a battle still to be fought. Its territory is then the one that it came from."),
    )


class FactionEntry(Model):
    model_config = ConfigDict(title=N_("Faction"))

    name: Name = Field(title=N_("Name"))
    player: Player = Field(title=N_("Player"))
    reinforcement_points: Count = Field(0, title=N_("Reinforcement points"))


class TerritoryEntry(Model):
    model_config = ConfigDict(title=N_("Territory"))

    name: Name = Field(title=N_("Name"))
    owner: _Faction | None = Field(None, title=N_("Owner"))
    borders: list[Annotated[_Territory, Field(title=N_("Territory"))]] | None = Field(
        None,
        title=N_("Borders"),
        description=N_("A border listed once holds both ways."),
        max_length=MOST_REGIONS,
    )
    fort: Fort | None = Field(None, title=N_("Fort"))
    gates: int | None = Field(
        None, ge=1, le=2, title=N_("Gates"), description=N_("Only if a siege has already fixed the layout.")
    )
    photo: PhotoId | None = Field(None, title=N_("Photo of the fort"))
    defences: Defences = []
    effects: Prose | None = Field(
        None,
        title=N_("Effects"),
        description=N_(
            "In your own words. The map and the battle sheet show them, and the players apply them."
        ),
    )
    shape: Annotated[Shape | None, Widget("hidden")] = None
    label: Annotated[Spot | None, Widget("hidden")] = None
    terrain: Annotated[Terrain, Labels(TERRAIN_NAMES)] = Field("open", title=N_("Drawn as"))

    @model_validator(mode="after")
    def _only_a_fort_has_walls(self) -> Self:
        if self.fort is None and (self.gates or self.photo or self.defences):
            raise Invalid(_("{territory} has no fort, so no gates, photo or defences.", territory=self.name))
        return self


class Combatant(ArmyList):
    player: Player = Field(title=N_("Player"))


class SingleBattle(Model):
    place: Name = Field(title=N_("Place"))
    fort: Fort | None = Field(None, title=N_("Fort"), description=N_("With a fort, it is a siege."))
    works_points: Count = Field(0, title=N_("Points for siege works"))
    defences: Defences = []
    attacker: Combatant = Field(title=N_("Attacker"))
    defender: Combatant = Field(title=N_("Defender"))


class Opening(Setup):
    """A campaign, or else one `battle` by itself."""

    factions: list[FactionEntry] = Field([], title=N_("Factions"), max_length=MOST_FACTIONS)
    territories: list[TerritoryEntry] = Field([], title=N_("Territories"), max_length=MOST_REGIONS)
    armies: list[ArmyEntry] = Field([], title=N_("Armies"), max_length=MOST_ARMIES)
    picture: Picture = None
    campaign_turn: Positive = Field(1, title=N_("Campaign turn"))
    battle: SingleBattle | None = Field(None, title=N_("The battle"))
