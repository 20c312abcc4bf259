"""The forms that each seat is offered, and whose move it is.

These are candidates: the kernel drops each one that its order's `check_legal` refuses.
"""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import REFEREE, Ask, Choice, Flag, Number, Pick, Point, Prompt, Subset, Text, _

from ..rules.actions import PickUp
from ..rules.current import stops, swept_along
from ..rules.ending import drift
from ..setup.ground import PLACES, SIDE
from ..state import Figure, Skirmish, SkirmishScene, Sweep
from ..wording import CARRIERS_CARDS, PACES, PLACE_NAMES, length


def awaits(scene: SkirmishScene) -> Iterator[str]:
    """The orders that the skirmish waits for from this seat. It never waits for the referee."""
    skirmish, seat = scene.state, scene.seat
    if seat is None or seat not in skirmish.banks or skirmish.status == "ended":
        return
    if skirmish.ground.bridge_x is None:
        yield "place_bridge"
    elif skirmish.status == "deploying":
        if not all(model.place for model in skirmish.crew(seat)):
            yield "deploy" if skirmish.on_screen else "deploy_crew"
    elif skirmish.awaited_sweep:
        yield "swept"
    elif not (untested := skirmish.untested()):
        yield "end_turn"
    elif any(model.player == seat for model in untested):
        yield "end_activation"


def prompts(scene: SkirmishScene) -> Iterator[Prompt]:
    skirmish, seat = scene.state, scene.seat or ""
    plays, crew = seat != REFEREE, skirmish.crew(seat)
    yield Prompt("place_bridge", _("Roll for the bridge"), awaited=plays)
    if skirmish.on_screen:
        yield from map(_deploy, crew)
    elif not all(model.place for model in crew):
        yield Prompt("deploy_crew", _("{player} has deployed", player=seat), {"player": seat}, awaited=True)
    # The check of `swept` begins with the answers, which are still blank, so it cannot drop this form.
    if skirmish.awaited_sweep and (seat in skirmish.banks or seat == REFEREE):
        yield _swept(scene, skirmish.awaited_sweep, awaited=plays)
    note = _("The cargo then drifts east, {least} to {most}.", least=length(drift(1)), most=length(drift(6)))
    yield Prompt("end_turn", _("End turn {turn}", turn=skirmish.turn), help=note, awaited=plays)
    for model in skirmish.standing():
        if model.player == seat:
            yield _move(skirmish, model)
            yield _drop(model)
            yield _salvage(model)
            yield from _pick_up(scene, model)
            yield _end_activation(scene, model)
            yield _card(model)
        yield _wound(model)


def _wound(model: Figure) -> Prompt:
    life = Number("life", _("Life lost"), 1, model.life, default=1)
    label = _("Wound {model}", model=model.name)
    return Prompt("wound", label, {"model": model.name}, [life], verb=_("Wound"))


def _point(model: Figure) -> Point:
    note = _("In cm from the west and south edges.")
    return Point("to", _("Centre"), SIDE, SIDE, default=model.at and list(model.at), help=note)


def _deploy(model: Figure) -> Prompt:
    name = model.name
    label = _("Redeploy {model}", model=name) if model.place else _("Deploy {model}", model=name)
    return Prompt(
        "deploy",
        label,
        {"model": name},
        [_point(model)],
        verb=_("Deploy"),
        awaited=not model.place,
        loose=True,
    )


def _drop(model: Figure) -> Prompt:
    lost = model.place == "river"
    note = _("In the river, the crate is lost.") if lost else None
    label = _("{model} drops its crate", model=model.name)
    return Prompt("drop", label, {"model": model.name}, verb=_("Drop the crate"), help=note, grave=lost)


def _salvage(model: Figure) -> Prompt:
    note = _("It must touch the cargo. This costs 1 action point.")
    label = _("{model} takes a crate from the cargo", model=model.name)
    return Prompt("salvage", label, {"model": model.name}, verb=_("Take a crate"), help=note)


def _move(skirmish: Skirmish, model: Figure) -> Prompt:
    places = [Pick(place, PLACE_NAMES[place]) for place in PLACES]
    asks: list[Ask] = [_point(model) if skirmish.on_screen else Choice("to", _("To"), places)]
    if not model.carrying:
        asks.append(Choice("pace", _("Pace"), [Pick(*pace) for pace in PACES.items()], default="walk"))
    if model.action_points:
        asks.append(Number("cost", _("Action points"), 0, model.action_points, required=False, default=0))
    label = _("Move {model}", model=model.name)
    # A move that was aimed from elsewhere, before the current swept the model, is forgotten.
    occasion = f"{skirmish.turn} {model.at}"
    return Prompt(
        "move",
        label,
        {"model": model.name},
        asks,
        verb=_("Move"),
        loose=skirmish.on_screen,
        occasion=occasion,
    )


def _pick_up(scene: SkirmishScene, model: Figure) -> Iterator[Prompt]:
    asks = []
    if not scene.state.on_screen:
        places = [place for place in PLACES if scene.allows(PickUp, model=model.name, source=place)]
        if not places:
            return
        picks = [Pick(place, PLACE_NAMES[place]) for place in places]
        asks = [Choice("from", _("From"), picks, default=model.place if model.place in places else places[0])]
    label = _("{model} picks up a crate", model=model.name)
    yield Prompt("pick_up", label, {"model": model.name}, asks, verb=_("Pick up a crate"))


def _end_activation(scene: SkirmishScene, model: Figure) -> Prompt:
    label, fixed = _("End the activation of {model}", model=model.name), {"model": model.name}
    if model.place != "river":
        return Prompt("end_activation", label, fixed, verb=_("End its activation"))
    results = [Pick(True, _("It resisted")), Pick(False, _("It failed"))]
    asks = [
        Flag("engaged", _("It is engaged in combat"), required=False),
        Choice("resisted", _("Your own test"), results, _("None: roll 2d6"), required=False),
    ]
    note = _(
        "It is in the river: 2d6 with agility {agility} must reach {difficulty}.",
        agility=model.profile.agility,
        difficulty=scene.options.difficulty,
    )
    return Prompt(
        "end_activation",
        label,
        fixed,
        asks,
        verb=_("Test the current"),
        help=note,
        awaited=True,
        occasion=str(scene.state.turn),
    )


def _card(model: Figure) -> Prompt:
    cards = [Pick(*card) for card in CARRIERS_CARDS.items()]
    ask = (
        Choice("card", _("Combat card"), cards)
        if model.carrying
        else Text("card", _("Combat card"), usual=cards)
    )
    return Prompt(
        "card",
        _("{model} plays a card", model=model.name),
        {"model": model.name},
        [ask],
        verb=_("Play the card"),
    )


def _swept(scene: SkirmishScene, sweep: Sweep, *, awaited: bool) -> Prompt:
    first = scene.state.models[sweep.model]
    others = [model for model in scene.state.in_river() if model is not first and scene.options.collisions]
    # Only a larger model's turn matters, and it is last: so any set of ticks is in a right order.
    others.sort(key=lambda model: stops(model, first))
    asks = []
    if others:
        picks = [
            Pick(model.name, model.name, _("larger: stops it") if stops(model, first) else _("loses 1 life"))
            for model in others
        ]
        asks.append(Subset("touched", _("Touched on the way"), picks, 0, required=False))
    along = swept_along(first, others)
    picks = [Pick(model.name, model.name) for model in along]
    asks.append(Subset("off_table", _("Left the table"), picks, 0, required=False))
    label = _("Move {model} {length} due east", model=first.name, length=length(sweep.cm))
    note = _("It was engaged: take a disengage test.") if sweep.disengage else None
    return Prompt(
        "swept",
        label,
        asks=asks,
        verb=_("Done"),
        help=note,
        awaited=awaited,
        loose=bool(others),
        occasion=f"{sweep.turn} {sweep.model}",
    )
