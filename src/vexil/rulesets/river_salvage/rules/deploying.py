"""R2, R3: the bridge and the deployment."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Event, Name, Order, Refusal, _, find

from ..events.lifecycle import BridgePlaced, Deployed
from ..setup.ground import DEPLOYMENT_GAP, within
from ..state import Skirmish, SkirmishDesk, SkirmishScene
from ..wording import WHERE, length
from .checks import Destination, check_destination, check_not_waiting, destination, named, own_model
from .ending import begin_turn


class PlaceBridge(Order):
    do = "place_bridge"
    rule = "R2"
    summary = _("Either player rolls for the bridge, before deployment.")
    rolls = True

    def check_legal(self, scene: SkirmishScene) -> None:
        scene.require(*scene.state.banks)
        check_not_waiting(scene.state)
        if scene.state.ground.bridge_x is not None:
            raise Refusal("R2", _("The bridge is already placed."))

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        roll = desk.roll(_("the bridge"), 2)
        yield BridgePlaced(roll=roll, x=(roll.total - 1) * 10)


def _check_deploying(skirmish: Skirmish) -> None:
    check_not_waiting(skirmish)
    if skirmish.ground.bridge_x is None:
        raise Refusal("R2", _("The bridge is placed before any model."))
    if skirmish.status != "deploying":
        raise Refusal("R3", _("Deployment is over."))


class Deploy(Order):
    do = "deploy"
    rule = "R1"
    summary = _("Puts a model in its deployment zone, or moves it there. The last one starts play.")
    model: Name
    to: Destination

    def check_legal(self, scene: SkirmishScene) -> None:
        skirmish = scene.state
        model = own_model(scene, self.model)
        _check_deploying(skirmish)
        check_destination(skirmish, model, self.to)
        place, at = destination(skirmish, self.to)
        if place != (bank := skirmish.banks[model.player]):
            raise Refusal("R3", _("{model} must deploy {where}.", model=model.name, where=WHERE[bank]), "to")
        if at and not within(DEPLOYMENT_GAP, skirmish.ground.gap_to_water(at, model.radius)):
            text = _(
                "The whole base of {model} must be {gap} or more from the water.",
                model=model.name,
                gap=length(DEPLOYMENT_GAP),
            )
            raise Refusal("R3", text, "to")

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        skirmish = desk.state
        model = named(skirmish, self.model, "model")
        place, at = destination(skirmish, self.to)
        yield Deployed(model=model.name, place=place, at=at)
        if all(each.place for each in skirmish.models.values()):
            yield begin_turn(skirmish, 1)
        else:
            # The crews deploy at once, and only a model's own crew can be in its way.
            desk.touch("models", model.player, model.name)
            if at:
                desk.rely_on("models", model.player)


class DeployCrew(Order):
    do = "deploy_crew"
    rule = "R3"
    summary = _("At a table, deploys all of a player's models at once.")
    player: Name | None = None

    def check_legal(self, scene: SkirmishScene) -> None:
        skirmish = scene.state
        player = self._player(scene)
        scene.require(*([player] if self.player else skirmish.banks))
        _check_deploying(skirmish)
        if player not in skirmish.banks:
            raise Refusal("R3", _("Name the player whose crew this is."), "player")
        if skirmish.on_screen:
            raise Refusal("R1", _("On the screen, each model is given its own place."))

    def decide(self, desk: SkirmishDesk) -> Iterator[Event]:
        skirmish, player = desk.state, self._player(desk)
        for model in skirmish.crew(player):
            yield Deployed(model=model.name, place=skirmish.banks[player], at=None)
        if all(each.place for each in skirmish.models.values()):
            yield begin_turn(skirmish, 1)
        else:
            desk.touch("models", player)

    def _player(self, scene: SkirmishScene) -> str:
        if not self.player:
            return scene.seat or ""
        return find({each: each for each in scene.state.banks}, self.player, _("player"), "player")
