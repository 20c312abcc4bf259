"""What the current does at the end of an activation."""

from __future__ import annotations

from vexil.kernel import Dice, Event, Line, Report, Roll, _

from ..setup.ground import Spot
from ..state import Skirmish, Sweep
from ..wording import length


class ActivationEnded(Event):
    event = "activation_ended"
    model: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.models[self.model].done = True

    def report(self) -> Report:
        yield Line(_("{model} ends its activation.", model=self.model), "R9", "quiet")


class CurrentTested(Event):
    event = "current_tested"
    model: str
    roll: Roll
    agility: int
    total: int
    difficulty: int
    resisted: bool

    def report(self) -> Report:
        test = _(
            "{dice} with agility {agility} makes {total}, against {difficulty}",
            dice=Dice(self.roll),
            agility=self.agility,
            total=self.total,
            difficulty=self.difficulty,
        )
        if self.resisted:
            yield Line(_("{model} resists the current: {test}.", model=self.model, test=test), "R9")
        else:
            yield Line(_("{model} fails to resist the current: {test}.", model=self.model, test=test), "R9")


class CurrentJudged(Event):
    event = "current_judged"
    model: str
    resisted: bool

    def report(self) -> Report:
        if self.resisted:
            text = _("{model} resists the current, by the players' own test.", model=self.model)
        else:
            text = _("{model} fails to resist the current, by the players' own test.", model=self.model)
        yield Line(text, "R9")


class SweptAway(Event):
    event = "swept_away"
    model: str
    roll: Roll
    cm: float
    disengage: bool
    waiting: bool

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.sweep = Sweep(self.model, self.cm, self.disengage, self.waiting, skirmish.turn)

    def report(self) -> Report:
        text = _(
            "{model} is swept {dice} inches: {length} due east.",
            model=self.model,
            dice=Dice(self.roll),
            length=length(self.cm),
        )
        yield Line(text, "R9", "strong")
        if self.disengage:
            yield Line(_("{model} was engaged: take a disengage test.", model=self.model), "R9", "strong")


class Collided(Event):
    event = "collided"
    model: str
    size: int
    # The size of the model that the current took first.
    against: int
    stops: bool

    def report(self) -> Report:
        slots = {"model": self.model, "size": self.size, "against": self.against}
        if self.stops:
            text = _("{model} is larger (size {size} against {against}), and stops the sweep.", **slots)
        else:
            text = _("{model} is no larger (size {size} against {against}), and is caught up.", **slots)
        yield Line(text, "R10")


class Carried(Event):
    event = "carried"
    model: str
    to: Spot
    cm: float

    def apply(self, skirmish: Skirmish) -> None:
        model = skirmish.models[self.model]
        assert skirmish.sweep
        skirmish.sweep.wakes.append((model.centre, self.to[0]))
        model.at = self.to

    def report(self) -> Report:
        text = _(
            "{model} is carried {length}, to {x} from the west edge.",
            model=self.model,
            length=length(self.cm),
            x=length(self.to[0]),
        )
        yield Line(text, "R9")


class Removed(Event):
    event = "removed"
    model: str

    def apply(self, skirmish: Skirmish) -> None:
        skirmish.models[self.model].status = "removed"

    def report(self) -> Report:
        yield Line(
            _("{model} is swept off the table, and out of the game.", model=self.model), "R9", "strong"
        )


class SweepSettled(Event):
    event = "sweep_settled"
    # The swept models that are still on the table.
    models: list[str]

    def apply(self, skirmish: Skirmish) -> None:
        assert skirmish.sweep
        skirmish.sweep.waiting = False

    def report(self) -> Report:
        if self.models:
            yield Line(_("Still on the table, in the river: {models}.", models=self.models), "R9")
