"""What models do and suffer: moves, crates, cards and wounds."""

from __future__ import annotations

from typing import Literal

from vexil.kernel import Event, Line, Phrase, Report, _, name_key, ngettext

from ..setup.ground import Place, Spot
from ..state import Crate, Skirmish
from ..wording import CARRIERS_CARDS, WHERE, Pace, length, where


def _paid(deed: Phrase, cost: int, left: int) -> Phrase:
    if not cost:
        return deed
    return ngettext(
        "{deed} It spends {n} action point, and has {left} left.",
        "{deed} It spends {n} action points, and has {left} left.",
        cost,
        deed=deed,
        left=left,
    )


class Moved(Event):
    event = "moved"
    model: str
    place: Place
    at: Spot | None
    pace: Pace
    # In a straight line; None at a table.
    cm: float | None
    cost: int
    action_points: int

    def apply(self, skirmish: Skirmish) -> None:
        model = skirmish.models[self.model]
        model.place, model.at, model.action_points = self.place, self.at, self.action_points

    def report(self) -> Report:
        slots = {"model": self.model, "where": where(self.place, self.at)}
        if self.cm is None:
            texts = {
                "walk": _("{model} walks, and is now {where}.", **slots),
                "run": _("{model} runs, and is now {where}.", **slots),
                "charge": _("{model} charges, and is now {where}.", **slots),
            }
        else:
            slots["length"] = length(round(self.cm, 1))
            texts = {
                "walk": _("{model} walks {length}, and is now {where}.", **slots),
                "run": _("{model} runs {length}, and is now {where}.", **slots),
                "charge": _("{model} charges {length}, and is now {where}.", **slots),
            }
        yield Line(_paid(texts[self.pace], self.cost, self.action_points), "R1")

    def preview_report(self) -> Report:
        slots = {"model": self.model, "where": where(self.place, self.at)}
        if self.cm is None:
            text = _("{model} would end {where}.", **slots)
        else:
            text = _("{model} would go {length}, and end {where}.", length=length(round(self.cm, 1)), **slots)
        if self.cost:
            text = ngettext(
                "{deed} It would spend {n} action point, and have {left} left.",
                "{deed} It would spend {n} action points, and have {left} left.",
                self.cost,
                deed=text,
                left=self.action_points,
            )
        yield Line(text, "R1")


class Salvaged(Event):
    event = "salvaged"
    model: str
    cost: int
    action_points: int

    def apply(self, skirmish: Skirmish) -> None:
        model = skirmish.models[self.model]
        model.carrying, model.action_points = True, self.action_points

    def report(self) -> Report:
        text = _("{model} takes a crate from the cargo.", model=self.model)
        yield Line(_paid(text, self.cost, self.action_points), "R6", "strong")


class CrateDropped(Event):
    event = "crate_dropped"
    model: str
    place: Place
    at: Spot | None

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.models[self.model].carrying = False
        skirmish.crates.append(Crate(self.place, self.at))

    def report(self) -> Report:
        yield Line(_("{model} drops a crate {where}.", model=self.model, where=WHERE[self.place]), "R7")


class CrateLost(Event):
    event = "crate_lost"
    model: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.models[self.model].carrying = False

    def report(self) -> Report:
        yield Line(
            _("The crate that {model} carried is lost to the river.", model=self.model), "R7", "strong"
        )


class CratePickedUp(Event):
    event = "crate_picked_up"
    model: str
    # Its rank among the lying crates, oldest first.
    crate: int
    place: Place

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.models[self.model].carrying = True
        del skirmish.crates[self.crate]

    def report(self) -> Report:
        yield Line(_("{model} picks up a crate {where}.", model=self.model, where=WHERE[self.place]), "R7")


class CardPlayed(Event):
    event = "card_played"
    model: str
    card: str

    def report(self) -> Report:
        card = CARRIERS_CARDS.get(name_key(self.card), self.card)
        yield Line(_("{model} plays the combat card “{card}”.", model=self.model, card=card), "R8")


class Wounded(Event):
    event = "wounded"
    model: str
    lost: int
    life: int
    # The rule that takes the life.
    rule: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.models[self.model].life = self.life

    def report(self) -> Report:
        text = ngettext(
            "{model} loses {n} life, and has {life} left.",
            "{model} loses {n} lives, and has {life} left.",
            self.lost,
            model=self.model,
            life=self.life,
        )
        yield Line(text, self.rule)


class Died(Event):
    event = "died"
    model: str

    def apply(self, skirmish: Skirmish) -> None:
        model = skirmish.models[self.model]
        model.status, model.died_in_turn = "dead", skirmish.turn

    def report(self) -> Report:
        yield Line(_("{model} dies.", model=self.model), "R7", "strong")


class ModelCorrected(Event):
    event = "model_corrected"
    model: str
    life: int
    action_points: int
    place: Place | None
    at: Spot | None
    carrying: bool
    done: bool
    status: Literal["active", "dead", "removed"]

    def apply(self, skirmish: Skirmish) -> None:
        model = skirmish.models[self.model]
        model.life, model.action_points, model.status = self.life, self.action_points, self.status
        model.place, model.at, model.carrying, model.done = self.place, self.at, self.carrying, self.done


class CratesCorrected(Event):
    event = "crates_corrected"
    crates: list[tuple[Place, Spot | None]]

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.crates = [Crate(place, at) for place, at in self.crates]
