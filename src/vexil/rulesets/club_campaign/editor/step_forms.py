"""A list of steps: each is a sentence with blanks, and can be added, moved, nested and removed."""

from __future__ import annotations

from collections.abc import Iterator
from copy import deepcopy
from functools import partial
from typing import Any

from vexil.kernel import Wording, _

from ..setup.limits import DEEPEST_STEPS
from ..setup.steps import VERBS
from .conditions import condition
from .document import HOLE, Spot, identifier
from .form import Form
from .removing import remover
from .slots import verb_of
from .step_sentences import OPTIONAL, details, sentence
from .widgets import Button, Group, Widget, group

_STEP_LISTS = ("do", "then", "else")


def steps(form: Form, spot: Spot, title: Wording = "", *, picking: bool = False) -> Group:
    """The widget for a list of steps. With `picking`, the kinds of step to add are already on show."""
    drawn, adding = [_step(form, each) for each in spot.entries()], _adding(form, spot)
    adding.open = picking
    return group("steps", *drawn, adding, spot=spot, title=title)


def _depth(spot: Spot) -> int:
    return sum(key in _STEP_LISTS for key in spot.path)


def _new_steps(form: Form) -> list[tuple[Wording, dict[str, Any]]]:
    """Each kind of step that can be added, with its label, the commonest first."""
    unit, rules = form.word("unit"), form.rules

    def first(section: Spot) -> str:
        names = list(section.get({}))
        return names[0] if len(names) == 1 else HOLE

    return [
        (_("Add to a value"), {"add": HOLE, "to": HOLE}),
        (_("Take from a value"), {"take": HOLE, "from": HOLE}),
        (_("Set a value, an owner or a position"), {"set": HOLE, "to": HOLE}),
        (_("If… then… otherwise…"), {"if": HOLE, "then": []}),
        (_("For each…"), {"each": HOLE, "do": []}),
        (_("Roll on a table"), {"table": first(rules / "tables")}),
        (_("Gain one: {unit}", unit=unit), {"create": next(iter((rules / "kinds" / "unit").get({})), unit)}),
        (_("Remove from the campaign"), {"remove": HOLE}),
        (_("Announce something"), {"say": ""}),
        (_("Ask the referee to do something"), {"task": ""}),
        (_("Make a player choose an action"), {"offer": []}),
        (_("Repeat"), {"repeat": HOLE, "do": []}),
        (_("Work something out, and name it"), {"let": HOLE, "be": HOLE}),
        (_("Follow a procedure"), {"run": first(rules / "routines")}),
        (_("Pair everybody for a battle"), {"pair": "swiss"}),
        (_("Open a battle"), {"battle": HOLE}),
        (_("Settle clashes on the map"), {"clash": {}}),
        (_("Retreat on the map"), {"retreat": {"units": HOLE}}),
        (_("Bring back into the campaign"), {"restore": HOLE}),
        (_("End the campaign"), {"end": True}),
    ]


def _adding(form: Form, spot: Spot) -> Group:
    def add(step: dict[str, Any]) -> Spot:
        if "let" in step:
            taken = [each.get().get("let", "") for each in form.slots.steps.values()]
            step["let"] = identifier(form.say(_("Outcome")), taken)
        return spot.append(step)

    buttons = [
        form.button(spot, f"add-{verb_of(step)}", label, partial(add, step))
        for label, step in _new_steps(form)
        if _depth(spot) < DEEPEST_STEPS or not _bodies(step)
    ]
    return group("picker", *buttons, id=f"{spot.id}:picker", title=_("Add a step"))


def _bodies(step: dict[str, Any]) -> list[str]:
    """The keys under which it may hold steps."""
    needed, allowed = VERBS[verb := verb_of(step)]
    return [key for key in (verb, *needed, *allowed) if key in _STEP_LISTS]


def _step(form: Form, spot: Spot) -> Group:
    step = spot.get()
    verb = verb_of(step)
    if verb == "then":
        said = form.sentence(_("if {test}", test=condition(form, spot / "if", required=True)))
    elif "if" in step:
        said = form.sentence(
            _("if {test}, {step}", test=condition(form, spot / "if"), step=sentence(form, spot))
        )
    else:
        said = sentence(form, spot)
    note = form.text(spot / "note", _("What this step is for"), look="note") if "note" in step else None
    tools = group("menu", *_tools(form, spot), id=f"{spot.id}:menu", title=_("More for this step"))
    return group(
        "step", note, group("row", said, tools), *details(form, spot), *_inner(form, spot), spot=spot
    )


def _inner(form: Form, spot: Spot) -> Iterator[Widget]:
    step = spot.get()
    titles = {
        ("then", "else"): _("otherwise"),
        ("clash", "do"): _("for each one that is beaten"),
        ("retreat", "else"): _("with nowhere to go"),
    }
    for key in _bodies(step):
        if key != "else" or key in step:
            yield steps(form, spot / key, titles.get((verb_of(step), key), ""))


def _tools(form: Form, spot: Spot) -> Iterator[Button]:
    step, held, at = spot.get(), spot.parent.get(), int(spot.path[-1])
    verb = verb_of(step)
    extras = [("if", _("Only if…"), HOLE), *OPTIONAL.get(verb, ()), ("note", _("Add a note"), "")]
    for key, label, empty in extras:
        if key not in step:
            yield form.button(spot, f"with-{key}", label, partial((spot / key).filled, deepcopy(empty)))
    if "else" in step and not step["else"]:
        yield form.button(spot, "no-else", _("Remove “otherwise”"), (spot / "else").clear)
    yield from form.moves(spot)

    def nest() -> Spot:
        above = spot.parent / (at - 1)
        keys = [key for key in _bodies(above.get()) if key in above.get()] or _bodies(above.get())
        return (above / keys[-1]).append(held.pop(at))

    def lift() -> Spot:
        outer = spot.parent.parent
        outer.parent.get().insert(after := int(outer.path[-1]) + 1, held.pop(at))
        return outer.parent / after

    def copy() -> Spot:
        held.insert(at + 1, deepcopy(step))
        return spot.parent / (at + 1)

    if at and _bodies(held[at - 1]) and _depth(spot) < DEEPEST_STEPS:
        yield form.button(spot, "nest", _("Move into the step above"), nest)
    if spot.parent.parent.path in form.slots.steps:
        yield form.button(spot, "lift", _("Move out, one level"), lift)
    yield form.button(spot, "copy", _("Make a copy"), copy)
    yield remover(form, spot, spot / "let")
