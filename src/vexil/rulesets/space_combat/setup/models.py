"""S1, S3: ship profiles, and the battle that they open."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, ValidationInfo, field_validator, model_validator

from vexil.kernel import (
    N_,
    Count,
    Invalid,
    Labels,
    Model,
    Name,
    Player,
    Positive,
    Setup,
    Shared,
    Widget,
    Wording,
    _,
)

MOST_SHIPS = 1000
MOST_LINES = 50
MOST_WEAPONS_A_SHIP = 1000
MOST_WEAPONS = 50_000

CATEGORY_NAMES: dict[str, Wording] = {"light": _("light"), "heavy": _("heavy"), "missile": _("missile")}
Category = Annotated[Literal["light", "heavy", "missile"], Labels(CATEGORY_NAMES)]
# In the order of the phases (S7), which also breaks ties (S8, S11).
CATEGORIES: tuple[Category, ...] = ("light", "heavy", "missile")


class WeaponLine(Model):
    model_config = ConfigDict(title=N_("Weapon"))

    category: Category = Field(title=N_("Category"))
    count: int = Field(ge=1, le=MOST_WEAPONS_A_SHIP, title=N_("Count"))
    force: Positive = Field(title=N_("Force"))
    name: Name | None = Field(None, title=N_("Name"))
    ion: bool = Field(False, title=N_("Ion"))
    ammo: Count | None = Field(None, title=N_("Missile stock"), description=N_("Blank is unlimited."))
    shielded: bool = Field(False, title=N_("Shields stop this missile"))
    versus: dict[
        Annotated[Name, Shared("type"), Field(title=N_("Ship type"))],
        Annotated[float, Field(ge=0, le=1000, title=N_("Factor"))],
    ] = Field({}, title=N_("Effectiveness"), max_length=50)

    @field_validator("ammo")
    @classmethod
    def _only_missiles_have_stock(cls, ammo: int | None, line: ValidationInfo) -> int | None:
        if ammo is not None and line.data.get("category") in ("light", "heavy"):
            raise Invalid(_("Only missiles have a stock (ammo)."))
        return ammo


class Profile(Model):
    """A ship's statistics and weapons, with no player or side, as a member keeps it between games."""

    model_config = ConfigDict(title=N_("Ship"))

    name: Name = Field(title=N_("Name"))
    type: Annotated[Name, Shared("type")] = Field(title=N_("Type"))
    ship_class: Name = Field(alias="class", title=N_("Class"))
    shield: Count = Field(title=N_("Shield (BCL)"))
    hull: Positive = Field(title=N_("Hull (PDS)"))
    agility: Count = Field(title=N_("Agility (AGI)"))
    cost: Count = Field(title=N_("Cost"))
    shield_stops_missiles: bool = Field(False, title=N_("Its shield stops missiles"))
    weapons: list[WeaponLine] = Field([], title=N_("Weapons"), max_length=MOST_LINES)

    @property
    def weapon_count(self) -> int:
        return sum(line.count for line in self.weapons)

    def caption(self) -> Wording:
        return _(
            "{type} {ship_class}: BCL {shield}, PDS {hull}, AGI {agility}, cost {cost}, weapons {weapons}",
            **self.model_dump(include={"type", "shield", "hull", "agility", "cost"}),
            ship_class=self.ship_class,
            weapons=self.weapon_count,
        )

    @field_validator("weapons", mode="before")
    @classmethod
    def _blank_is_unarmed(cls, weapons: object) -> object:
        return [] if weapons is None else weapons

    @model_validator(mode="after")
    def _within_limit(self) -> Self:
        if self.weapon_count > MOST_WEAPONS_A_SHIP:
            raise Invalid(_("A ship may carry at most {most} weapons.", most=MOST_WEAPONS_A_SHIP))
        return self


class Reinforcement(Profile):
    player: Player | None = Field(None, title=N_("Player"))
    side: Annotated[Name, Shared("side")] = Field(title=N_("Side"))


class Entrant(Profile):
    player: Player = Field(title=N_("Player"))
    side: Annotated[Name, Shared("side")] = Field(title=N_("Side"))


class Opening(Setup):
    location: Name = Field(title=N_("Location"))
    ships: list[Entrant] = Field(title=N_("Ships"), max_length=MOST_SHIPS)
    # For a campaign's battle, which only ships that the campaign sends may join: the hull lost beforehand.
    in_campaign: Annotated[bool, Widget("hidden")] = False
    damage: Annotated[dict[Name, Positive], Widget("hidden")] = Field({}, max_length=MOST_SHIPS)
