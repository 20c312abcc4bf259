"""A campaign's opening position: its rules, its forces with their units, and its places."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer, model_validator

from vexil.kernel import N_, Model, Name, Player, Prose, Refers, Setup, Shared, Widget, spelling
from vexil.tabletop.regions import MOST_REGIONS, Picture, Shape, Spot

from .campaign_rules import CampaignRules, Cells
from .fields import Typed
from .limits import MOST_FORCES, MOST_PLACES, MOST_ROWS, MOST_UNITS
from .templates import template_or_inline

_Place = Annotated[Name, Refers("places")]


class Entry(Model):
    """A force, unit or place. Its further keys give the values that the club's rules define."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, Typed] = Field(init=False)

    name: Name = Field(title=N_("Name"))

    @model_validator(mode="before")
    @classmethod
    def _with_keys_in_any_case(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return {"name": given} if isinstance(given, str) else given
        return {spelling(str(key), cls.model_fields) or key: value for key, value in given.items()}

    @property
    def values(self) -> dict[str, str | list[str]]:
        return self.model_extra or {}


class UnitEntry(Entry):
    model_config = ConfigDict(title=N_("Unit"))

    kind: Name | None = Field(None, title=N_("Kind"))
    place: _Place | None = Field(None, title=N_("Place"))


class ForceEntry(Entry):
    model_config = ConfigDict(title=N_("Force"))

    player: Player = Field(title=N_("Player"))
    team: Annotated[Name, Shared("team")] | None = Field(None, title=N_("Team"))
    units: list[UnitEntry] = Field([], title=N_("Units"), max_length=MOST_UNITS)


class PlaceEntry(Entry):
    model_config = ConfigDict(title=N_("Place"))

    kind: Name | None = Field(None, title=N_("Kind"))
    owner: Annotated[Name, Refers("forces")] | None = Field(None, title=N_("Owner"))
    borders: list[Annotated[_Place, Field(title=N_("Place"))]] | None = Field(
        None,
        title=N_("Borders"),
        description=N_("A border listed once holds both ways."),
        max_length=MOST_REGIONS,
    )
    shape: Annotated[Shape | None, Widget("hidden")] = None
    # Where its name is written on the map.
    label: Annotated[Spot | None, Widget("hidden")] = None


Places = Annotated[list[PlaceEntry], Field(max_length=MOST_PLACES)]
Rules = Annotated[
    CampaignRules, BeforeValidator(template_or_inline), PlainSerializer(CampaignRules.as_file), Widget("raw")
]


class CampaignMap(Model):
    """A map's file, as the map editor writes it."""

    name: Name | None = Field(None, title=N_("Name"))
    places: Places = Field(title=N_("Places"))
    picture: Picture = None


class Opening(Setup):
    rules: Rules = Field(
        title=N_("Campaign rules"), description=N_("A template's id, or the rules themselves.")
    )
    campaign: Annotated[Cells, Widget("raw")] = Field({}, title=N_("The campaign's values"))
    # Under `kinds` or a price list's name, rows in place of the rules' own, as `catalogue_rows` shapes them.
    catalogues: Annotated[
        dict[Name, Annotated[list[dict[str, Any]], Field(max_length=MOST_ROWS)]], Widget("raw")
    ] = Field({}, title=N_("Catalogue"))
    forces: list[ForceEntry] = Field([], title=N_("Forces"), max_length=MOST_FORCES)
    places: Places = Field([], title=N_("Places"))
    # Further forces and places, as `name_lists` reads them.
    force_names: Prose | None = None
    place_names: Prose | None = None
    picture: Picture = None
    map: Annotated[CampaignMap | None, Widget("hidden")] = None
