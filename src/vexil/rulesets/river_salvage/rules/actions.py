"""R6 to R8: moves, crates, combat cards and wounds."""

from __future__ import annotations

import math
from collections.abc import Iterator

from pydantic import Field

from vexil.kernel import Event, Name, Order, Refusal, Whole, _, name_key, ngettext, spelling, suggest

from ..events.deeds import CardPlayed, CrateDropped, CrateLost, CratePickedUp, Died, Moved, Salvaged, Wounded
from ..setup.ground import Place, tidy, within
from ..state import Figure, SkirmishDesk, SkirmishScene
from ..wording import CARRIERS_CARDS, PACES, WHERE, Pace, length
from .checks import (
    Destination,
    acting_model,
    check_destination,
    check_in_play,
    destination,
    named,
    own_model,
    place_called,
)

SALVAGE_COST = 1


def touch(desk: SkirmishDesk, model: Figure) -> None:
    """Notes that the order changes this model, so that orders for others can be undone apart from it."""
    desk.touch("models", model.player, model.name)


def _check_cost(model: Figure, cost: int, field: str) -> None:
    """R6: refuses a cost that is negative, or more than the model's action points."""
    if cost < 0:
        raise Refusal("R6", _("A cost cannot be negative."), field)
    if cost > model.action_points:
        text = ngettext(
            "{model} has {n} action point left, and this costs {cost}.",
            "{model} has {n} action points left, and this costs {cost}.",
            model.action_points,
            model=model.name,
            cost=cost,
        )
        raise Refusal("R6", text, field)


def _check_empty_handed(model: Figure, rule: str) -> None:
    if model.carrying:
        raise Refusal(rule, _("{model} already carries a crate.", model=model.name), "model")


def gap_to_cargo(scene: SkirmishScene, model: Figure) -> float:
    return math.dist(model.centre, scene.state.cargo) - model.radius - scene.options.cargo_size / 2


def touches_cargo(scene: SkirmishScene, model: Figure) -> bool:
    """R6: whether the model's base is within reach of the cargo. At a real table, the players are trusted."""
    return not scene.state.on_screen or within(gap_to_cargo(scene, model), scene.options.reach)


def nearest_crate(scene: SkirmishScene, model: Figure) -> int | None:
    """R7: on the screen, the nearest crate within reach of the base. A tie goes to the oldest."""
    gaps = [math.dist(model.centre, crate.at) - model.radius for crate in scene.state.crates if crate.at]
    least = min(gaps, default=math.inf)
    if not within(least, scene.options.reach):
        return None
    return next(number for number, gap in enumerate(gaps) if within(gap, least))


def let_go(model: Figure) -> Event:
    """R7: the event of dropping a crate, which lies at the model's centre or is lost in the river."""
    assert model.place
    if model.place == "river":
        return CrateLost(model=model.name)
    return CrateDropped(model=model.name, place=model.place, at=model.at)


def die(model: Figure) -> Iterator[Event]:
    """R7: the events of a model's death at 0 life, in which it drops its crate."""
    yield Died(model=model.name)
    if model.carrying:
        yield let_go(model)


def hurt(model: Figure, life: int, rule: str) -> Iterator[Event]:
    lost = min(life, model.life)
    yield Wounded(model=model.name, lost=lost, life=model.life - lost, rule=rule)
    if model.life == 0:
        yield from die(model)


class Move(Order):
    do = "move"
    rule = "R1"
    summary = _("Moves a model. How far it may go, and for what cost, is the players' to judge.")
    model: Name
    to: Destination
    pace: Name = "walk"
    cost: Whole = 0

    def check_legal(self, scene: SkirmishScene) -> None:
        model = acting_model(scene, self.model)
        check_destination(scene.state, model, self.to)
        pace = self._pace()
        if model.carrying and pace != "walk":
            raise Refusal(
                "R8", _("{model} carries a crate, so it cannot run or charge.", model=model.name), "pace"
            )
        _check_cost(model, self.cost, "cost")

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        model = named(desk.state, self.model, "model")
        place, at = destination(desk.state, self.to)
        pace, left = self._pace(), model.action_points - self.cost
        touch(desk, model)
        if at:
            desk.rely_on("models")
        cm = tidy(math.dist(model.centre, at)) if at else None
        yield Moved(
            model=model.name, place=place, at=at, pace=pace, cm=cm, cost=self.cost, action_points=left
        )

    def _pace(self) -> Pace:
        for pace in PACES:
            if pace == name_key(self.pace):
                return pace
        complaint = _("“{value}” is not one of: {allowed}.", value=self.pace, allowed=list(PACES))
        raise Refusal("R8", suggest(complaint, self.pace, PACES), "pace")


class Salvage(Order):
    do = "salvage"
    rule = "R6"
    summary = _("A model that touches the cargo takes a crate, for 1 action point.")
    model: Name

    def check_legal(self, scene: SkirmishScene) -> None:
        model = acting_model(scene, self.model)
        _check_empty_handed(model, "R6")
        if not touches_cargo(scene, model):
            text = _(
                "{model} is {gap} from the cargo, and must be within {reach}.",
                model=model.name,
                gap=length(gap_to_cargo(scene, model)),
                reach=length(scene.options.reach),
            )
            raise Refusal("R6", text, "model")
        _check_cost(model, SALVAGE_COST, "model")

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        model = named(desk.state, self.model, "model")
        left = model.action_points - SALVAGE_COST
        touch(desk, model)
        yield Salvaged(model=model.name, cost=SALVAGE_COST, action_points=left)


class Drop(Order):
    do = "drop"
    rule = "R7"
    summary = _("A model drops its crate, for free. In the river, the crate is lost.")
    model: Name

    def check_legal(self, scene: SkirmishScene) -> None:
        model = acting_model(scene, self.model)
        if not model.carrying:
            raise Refusal("R7", _("{model} carries no crate.", model=model.name), "model")

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        model = named(desk.state, self.model, "model")
        touch(desk, model)
        desk.touch("crates")
        yield let_go(model)


class PickUp(Order):
    do = "pick_up"
    rule = "R7"
    summary = _("An empty-handed model picks up a crate, for free.")
    model: Name
    source: Name | None = Field(None, alias="from")

    def check_legal(self, scene: SkirmishScene) -> None:
        model = acting_model(scene, self.model)
        _check_empty_handed(model, "R7")
        self._crate(scene, model)

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        model = named(desk.state, self.model, "model")
        crate = self._crate(desk, model)
        touch(desk, model)
        desk.touch("crates")
        yield CratePickedUp(model=model.name, crate=crate, place=desk.state.crates[crate].place)

    def _crate(self, scene: SkirmishScene, model: Figure) -> int:
        """The number of the crate that the model would pick up. It refuses if there is none."""
        return self._within_reach(scene, model) if scene.state.on_screen else self._lying(scene, model)

    def _within_reach(self, scene: SkirmishScene, model: Figure) -> int:
        if self.source is not None:
            raise Refusal(
                "R7", _("On the screen, a model picks up the nearest crate: name no place."), "from"
            )
        if (crate := nearest_crate(scene, model)) is None:
            text = _(
                "No crate lies within {reach} of the base of {model}.",
                reach=length(scene.options.reach),
                model=model.name,
            )
            raise Refusal("R7", text, "model")
        return crate

    def _lying(self, scene: SkirmishScene, model: Figure) -> int:
        assert model.place
        place: Place = model.place if self.source is None else place_called(self.source, "R7", "from")
        for number, crate in enumerate(scene.state.crates):
            if crate.place == place:
                return number
        raise Refusal("R7", _("No crate lies {where}.", where=WHERE[place]), "from")


class Card(Order):
    do = "card"
    rule = "R8"
    summary = _("A model plays a combat card. A carrier may play only inactive or parry.")
    model: Name
    card: Name

    def check_legal(self, scene: SkirmishScene) -> None:
        model = own_model(scene, self.model)
        check_in_play(scene.state, model)
        if model.carrying and not spelling(self.card, CARRIERS_CARDS):
            text = _("{model} carries a crate, so it plays only inactive or parry.", model=model.name)
            raise Refusal("R8", text, "card")

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        model = named(desk.state, self.model, "model")
        touch(desk, model)
        yield CardPlayed(model=model.name, card=self.card)


class Wound(Order):
    do = "wound"
    rule = "R7"
    summary = _("Either player notes the life that a model has lost.")
    model: Name
    life: Whole

    def check_legal(self, scene: SkirmishScene) -> None:
        model = named(scene.state, self.model, "model")
        scene.require(*scene.state.banks)
        check_in_play(scene.state, model)
        if self.life < 1:
            raise Refusal("R7", _("A wound takes 1 life or more."), "life")

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        model = named(desk.state, self.model, "model")
        touch(desk, model)
        if model.carrying and self.life >= model.life:
            desk.touch("crates")
        yield from hurt(model, self.life, "R7")
