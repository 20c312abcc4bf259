"""The two crews, and the way that they play."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from vexil.kernel import N_, Count, Labels, Model, Name, Player, Positive, Setup, Whole, Widget, _

MOST_MODELS = 100

Mode = Annotated[
    Literal["table", "screen"], Labels({"table": _("Beside a real table"), "screen": _("On the screen")})
]
Bank = Annotated[Literal["north", "south"], Labels({"north": _("North bank"), "south": _("South bank")})]


class Profile(Model):
    model_config = ConfigDict(title=N_("Model"))

    name: Name = Field(title=N_("Name"))
    life: Positive = Field(title=N_("Life"))
    action_points: Count = Field(title=N_("Action points"))
    agility: Whole = Field(title=N_("Agility"))
    size: Count = Field(2, title=N_("Size"))
    base: float = Field(3, gt=0, title=N_("Base, in cm"))


class Crew(Model):
    model_config = ConfigDict(title=N_("Player"))

    name: Player = Field(title=N_("Player"))
    bank: Bank = Field(title=N_("Bank"))
    models: Annotated[list[Profile], Widget("unique")] = Field(
        title=N_("Models"), min_length=1, max_length=MOST_MODELS
    )


class Opening(Setup):
    mode: Mode = Field("table", title=N_("Way of playing"))
    players: list[Crew] = Field(title=N_("Players"), min_length=2, max_length=2)
