"""A city as its file gives it. Everything that the rules know about a sector is here, as data."""

from __future__ import annotations

from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator

from vexil.kernel import N_, Count, Invalid, Model, Name, Prose, Whole, Widget, _, spelling
from vexil.tabletop.regions import MOST_REGIONS, Picture, Region, Scenery, Terrain

from .factions import RENEGADE, Faction, look_up

_Names = Annotated[list[Name], Field(max_length=50)]


class Audience(Model):
    """The armies that have this tag and are of this side. What is left out does not matter."""

    tag: Name | None = Field(None, title=N_("Faction tag"))
    side: Name | None = Field(None, title=N_("Side"))


class Worth(Audience):
    points: Count = Field(title=N_("Victory points"))


class Grant(Audience):
    effect: Name = Field(title=N_("Effect"))


class Throw(Model):
    """One die. It gives the table's item for its face or, without a table, its face and `plus`."""

    sides: int = Field(6, ge=2, le=100, title=N_("Sides"))
    plus: Whole = Field(0, title=N_("Plus"))
    table: list[Name] = Field([], title=N_("Result of each face"), max_length=100)

    @model_validator(mode="after")
    def _one_item_a_face(self) -> Self:
        if self.table and len(self.table) != self.sides:
            raise Invalid(_("The table needs one item for each of the {sides} faces.", sides=self.sides))
        return self


class Effect(Model):
    """A special rule that a sector gives to armies in battle.

    `CityRules.effect` fills in a stock one's die.
    """

    name: Name | None = Field(None, title=N_("Name"))
    text: Prose | None = Field(None, title=N_("Meaning"))
    roll: Throw | None = Field(None, title=N_("Roll"))
    plot: bool = Field(False, title=N_("Plotted in a secret note"))


# The stock effects that come with a die or a secret note.
STOCK_MECHANICS: dict[str, dict[str, Any]] = {
    "laboratorium": {
        "roll": {
            "table": [
                "nothing",
                "chem-inhalers",
                "chem-inhalers",
                "cameleoline",
                "cameleoline",
                "cybernetics",
            ]
        }
    },
    "artillery": {"plot": True},
    "geysers": {"roll": {"plus": 1}, "plot": True},
    "faith": {"roll": {"sides": 3}},
}


class District(Region):
    """A sector as the city's file describes it."""

    model_config = ConfigDict(title=N_("Sector"))

    terrain: Annotated[Terrain, Widget("hidden")] = "streets"
    points: Count = Field(1, title=N_("Victory points"))
    # The first that fits an army replaces `points`.
    worth: list[Worth] = Field([], title=N_("Worth to some armies"), max_length=50)
    works: Count = Field(0, title=N_("Starting works"))
    colonists: bool = Field(False, title=N_("Colonists hold it at the start"))
    start_of: _Names = Field([], title=N_("Factions that start here"))
    reach: bool = Field(False, title=N_("Its controller reaches any free sector"))
    grants: list[Grant] = Field([], title=N_("Effects for its controller"), max_length=50)
    conditions: _Names = Field([], title=N_("Effects for all who fight here"))
    garrison: _Names = Field([], title=N_("Effects for colonists here"))


class Gate(Model):
    """C11: the sector whose battle ends the campaign."""

    sector: Name = Field(title=N_("Sector"))
    side: Name = Field(RENEGADE, title=N_("Side that may attack"))
    points: Count = Field(10, title=N_("Victory points needed"))
    scenario: Name = Field("final-assault", title=N_("Scenario"))


class Blast(Model):
    """C13: the sector that can be blown up, and those that it shakes, in the order of the dice."""

    sector: Name = Field(title=N_("Sector"))
    reaches: _Names = Field(title=N_("Sectors in the blast"))


class Morale(Model):
    """C15: once an army tagged `falls_to` controls the sector, armies tagged `shakes` have the effect."""

    sector: Name = Field(title=N_("Sector"))
    falls_to: Name = Field(title=N_("Tag of its conquerors"))
    shakes: Name = Field(title=N_("Tag of those who suffer"))
    effect: Name = Field(title=N_("Effect"))


class CityRules(Model):
    """A city without its sectors: the factions, effects and special rules that hold throughout."""

    name: Name = Field(title=N_("Name"))
    factions: dict[Name, Faction] = Field({}, title=N_("More factions"), max_length=100)
    effects: dict[Name, Effect] = Field({}, title=N_("Effects"), max_length=200)
    garrison: _Names = Field([], title=N_("Effects for all colonists"))
    gate: Gate | None = Field(None, title=N_("Final assault"))
    blast: Blast | None = Field(None, title=N_("Arsenal"))
    morale: Morale | None = Field(None, title=N_("Morale"))
    scenery: Scenery = []
    picture: Picture = None

    def effect(self, id: str) -> Effect:
        """The effect of this id.

        A stock one has its usual die and note, unless the city gives it a meaning, a die or a note.
        """
        own = self.effects[id]
        if own.text or own.roll or own.plot or id not in STOCK_MECHANICS:
            return own
        return Effect(name=own.name, **STOCK_MECHANICS[id])

    def is_start_of(self, district: District, faction: str) -> bool:
        starters = [look_up(each, self.factions)[0] for each in district.start_of]
        return spelling(look_up(faction, self.factions)[0], starters) is not None


class City(CityRules):
    model_config = ConfigDict(title=N_("City"))

    sectors: list[District] = Field(title=N_("Sectors"), min_length=1, max_length=MOST_REGIONS)

    def rules(self) -> CityRules:
        return CityRules.model_construct(**{name: getattr(self, name) for name in CityRules.model_fields})
