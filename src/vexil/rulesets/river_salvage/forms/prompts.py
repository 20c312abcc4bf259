"""The orders open to each seat."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import REFEREE, Ask, Choice, Flag, Number, Pick, Point, Prompt, Subset, Text, _

from ..rules.actions import SALVAGE_COST, nearest_crate, touches_cargo
from ..rules.current import stops
from ..rules.ending import drift
from ..setup.ground import PLACES, SIDE
from ..state import Figure, Skirmish, SkirmishScene, Sweep
from ..wording import CARRIERS_CARDS, PACES, PLACE_NAMES, length


def prompts(scene: SkirmishScene) -> Iterator[Prompt]:
    skirmish, seat = scene.state, scene.seat
    if seat is None or (seat not in skirmish.banks and seat != REFEREE) or skirmish.status == "ended":
        return
    plays = seat != REFEREE
    if skirmish.ground.bridge_x is None:
        yield Prompt("place_bridge", _("Roll for the bridge"), awaited=plays)
    elif skirmish.status == "deploying":
        crew = skirmish.crew(seat)
        if skirmish.on_screen:
            yield from map(_deploy, crew)
        elif not all(model.place for model in crew):
            yield Prompt(
                "deploy_crew", _("{player} has deployed", player=seat), {"player": seat}, awaited=True
            )
    elif sweep := skirmish.awaited_sweep:
        yield _swept(scene, sweep, awaited=plays)
    else:
        if not skirmish.untested():
            note = _(
                "The cargo then drifts east, {least} to {most}.",
                least=length(drift(1)),
                most=length(drift(6)),
            )
            yield Prompt("end_turn", _("End turn {turn}", turn=skirmish.turn), help=note, awaited=plays)
        for model in skirmish.standing():
            if model.player == seat:
                yield from () if model.done else _actions(scene, model)
                yield _card(model)
            life = Number("life", _("Life lost"), 1, model.life, default=1)
            yield Prompt(
                "wound", _("Wound {model}", model=model.name), {"model": model.name}, [life], verb=_("Wound")
            )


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


def _actions(scene: SkirmishScene, model: Figure) -> Iterator[Prompt]:
    name, fixed = model.name, {"model": model.name}
    yield _move(scene.state, model)
    if model.carrying:
        lost = model.place == "river"
        note = _("In the river, the crate is lost.") if lost else None
        yield Prompt(
            "drop",
            _("{model} drops its crate", model=name),
            fixed,
            verb=_("Drop the crate"),
            help=note,
            grave=lost,
        )
    else:
        if model.action_points >= SALVAGE_COST and touches_cargo(scene, model):
            note = _("It must touch the cargo. This costs 1 action point.")
            yield Prompt(
                "salvage",
                _("{model} takes a crate from the cargo", model=name),
                fixed,
                verb=_("Take a crate"),
                help=note,
            )
        yield from _pick_up(scene, model)
    yield _end_activation(scene, model)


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
    skirmish = scene.state
    asks = []
    if skirmish.on_screen:
        if nearest_crate(scene, model) is None:
            return
    elif places := [place for place in PLACES if skirmish.lying(place)]:
        picks = [Pick(place, PLACE_NAMES[place]) for place in places]
        asks = [Choice("from", _("From"), picks, default=model.place if model.place in places else places[0])]
    else:
        return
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
    along = [first, *(model for model in others if not stops(model, first) and model.life > 1)]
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
