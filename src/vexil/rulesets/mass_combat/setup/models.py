"""M1, M2, M11: units, armies and characters as they come to the field."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field

from vexil.kernel import (
    N_,
    REFEREE,
    Labels,
    Model,
    Name,
    Phrase,
    Player,
    Refers,
    Setup,
    Widget,
    Wording,
    _,
    ngettext,
)

MOST_UNITS_AN_ARMY = 1000
MOST_MEN_A_UNIT = 1_000_000
MOST_CHARACTERS = 100
LEAST_POWER_A_MAN = 1

# M1: what each trait adds to the power of a man.
POWER: dict[str, dict[str, int]] = {
    "weapons": {"light": -1, "medium": 0, "heavy": 1},
    "armour": {"none": -1, "light": 0, "medium": 1, "heavy": 2},
    "quality": {"poor": -1, "good": 0, "fine": 1},
    "experience": {"militia": -1, "normal": 0, "veteran": 1, "elite": 2},
    "mobility": {"burdened": -1, "normal": 0, "unburdened": 1, "mounted": 2},
}
GRADES: dict[str, Wording] = {
    "militia": _("militia"),
    "normal": _("normal"),
    "veteran": _("veteran"),
    "elite": _("elite"),
}
# Each names its trait, since the adjective agrees with it in French and Italian.
TRAITS: dict[str, dict[str, Wording]] = {
    "weapons": {"light": _("light weapons"), "medium": _("medium weapons"), "heavy": _("heavy weapons")},
    "armour": {
        "none": _("no armour"),
        "light": _("light armour"),
        "medium": _("medium armour"),
        "heavy": _("heavy armour"),
    },
    "quality": {"poor": _("poor gear"), "good": _("good gear"), "fine": _("fine gear")},
    "experience": GRADES,
    "mobility": {
        "burdened": _("burdened"),
        "normal": _("normal load"),
        "unburdened": _("unburdened"),
        "mounted": _("mounted"),
    },
}


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def term(amount: int, reason: Wording) -> Phrase:
    return _("{amount} {reason}", amount=signed(amount), reason=reason)


def _labels_with_power(trait: str) -> Labels:
    """A trait's labels, each with what the choice adds to the power of a man."""
    steps = POWER[trait]
    return Labels(
        {value: term(steps[value], word) if steps[value] else word for value, word in TRAITS[trait].items()}
    )


_Grades = Literal["militia", "normal", "veteran", "elite"]
Grade = Annotated[_Grades, Labels(GRADES)]
Bonus = Annotated[int, Field(ge=-1000, le=1000)]


def _unless_referee(player: object) -> object:
    return None if isinstance(player, str) and player.strip().casefold() == REFEREE else player


PlayerIfAny = Annotated[Player | None, BeforeValidator(_unless_referee)]


class Leader(Model):
    model_config = ConfigDict(title=N_("War chief"))

    name: Name = Field(title=N_("Name"))
    command: Bonus = Field(0, title=N_("Command"))


class Profile(Model):
    model_config = ConfigDict(title=N_("Unit"))

    name: Name = Field(title=N_("Name"))
    men: int = Field(ge=1, le=MOST_MEN_A_UNIT, title=N_("Men"))
    base: int = Field(6, ge=5, le=7, title=N_("Base power"))
    weapons: Annotated[Literal["light", "medium", "heavy"], _labels_with_power("weapons")] = Field(
        "medium", title=N_("Weapons")
    )
    armour: Annotated[Literal["none", "light", "medium", "heavy"], _labels_with_power("armour")] = Field(
        "light", title=N_("Armour")
    )
    quality: Annotated[Literal["poor", "good", "fine"], _labels_with_power("quality")] = Field(
        "good", title=N_("Quality")
    )
    experience: Annotated[_Grades, _labels_with_power("experience")] = Field("normal", title=N_("Experience"))
    mobility: Annotated[
        Literal["burdened", "normal", "unburdened", "mounted"], _labels_with_power("mobility")
    ] = Field("normal", title=N_("Mobility"))
    morale: Grade | None = Field(None, title=N_("Morale"), description=N_("Blank follows the experience."))
    initiative: int = Field(0, ge=-5, le=5, title=N_("Initiative"))
    leader: Leader | None = Field(None, title=N_("War chief"))

    @property
    def traits(self) -> dict[str, int]:
        """M1: what each of its traits adds to the base."""
        return {trait: steps[getattr(self, trait)] for trait, steps in POWER.items()}

    @property
    def power_a_man(self) -> int:
        return max(self.base + sum(self.traits.values()), LEAST_POWER_A_MAN)

    def terms(self) -> list[Phrase]:
        return [
            term(step, TRAITS[trait][getattr(self, trait)]) for trait, step in self.traits.items() if step
        ]

    def summary(self) -> Phrase:
        terms = [_("base {base}", base=self.base), *self.terms()]
        if self.base + sum(self.traits.values()) < self.power_a_man:
            terms.append(_("but at least {least}", least=self.power_a_man))
        return ngettext(
            "Power {power} = {n} man × {each} ({terms})",
            "Power {power} = {n} men × {each} ({terms})",
            self.men,
            power=self.men * self.power_a_man,
            each=self.power_a_man,
            terms=terms,
        )


class Roster(Model):
    """An army as it is kept between battles."""

    model_config = ConfigDict(title=N_("Army"))

    name: Name = Field(title=N_("Name"))
    strategy: Bonus = Field(0, title=N_("General's Strategy"))
    units: Annotated[list[Profile], Widget("unique")] = Field(
        title=N_("Units"), min_length=1, max_length=MOST_UNITS_AN_ARMY
    )

    def summary(self) -> Phrase:
        men = ngettext("{n} man", "{n} men", sum(unit.men for unit in self.units))
        power = sum(unit.men * unit.power_a_man for unit in self.units)
        return ngettext(
            "{n} unit, {men}, power {power}",
            "{n} units, {men}, power {power}",
            len(self.units),
            men=men,
            power=power,
        )


class Host(Roster):
    player: PlayerIfAny = Field(None, title=N_("Player"), description=N_("Blank is the game master."))


class Hero(Model):
    model_config = ConfigDict(title=N_("Character"))

    name: Name = Field(title=N_("Name"))
    player: PlayerIfAny = Field(None, title=N_("Player"), description=N_("Blank is the game master."))
    unit: Annotated[Name, Refers("armies.units")] = Field(title=N_("Unit"))
    leads: bool = Field(False, title=N_("Leads the unit"))
    command: Bonus = Field(0, title=N_("Command"))


class Muster(Setup):
    armies: list[Host] = Field(title=N_("Armies"), max_length=2)
    characters: list[Hero] = Field([], title=N_("Characters"), max_length=MOST_CHARACTERS)
