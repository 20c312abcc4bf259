"""Removing a thing from the rules, after its uses have been listed."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from vexil.kernel import Refusal, Wording, _, parse

from ..display.rules_page.step_words import StepWords
from ..formulas.tree import FormulaMistake
from ..setup.checking.formulas import Where
from ..setup.steps import Step
from ..wording import labelled
from .document import Spot
from .form import Form
from .offers import hand_of
from .places import described, link_to
from .uses import Use, uses_of
from .widgets import Button

_GONE = object()


def listed(form: Form, uses: Iterable[Use]) -> list[tuple[Wording, str]]:
    """Each use in words, with its address."""
    return list({in_words(form, use.spot.path): link_to(use.spot.path) for use in uses}.items())


def _step_at(form: Form, path: Where) -> Spot | None:
    """The innermost step that holds this place."""
    steps = form.slots.steps
    return next((steps[path[:end]] for end in reversed(range(len(path))) if path[:end] in steps), None)


def in_words(form: Form, path: Where) -> str:
    """A place in the rules, with the step that holds it."""
    place = described(form, path)
    if step := _step_at(form, path):
        hand = hand_of(form.slots.at[(step / "if").path].scope)
        # A step that is half written has no words.
        with suppress(Refusal, FormulaMistake):
            line, *_rest = StepWords(form.words).lines([parse(Step, step.get(), "K4")], hand)
            place = labelled(place, line.text)
    return form.say(place)


def remover(form: Form, spot: Spot, named: Spot | None = None) -> Button:
    """The button that removes a thing. `named` is where the thing's name is, if that is not its key."""

    def uses() -> list[Use]:
        return [use for use in uses_of(form, named or spot) if use.spot.path[: len(spot.path)] != spot.path]

    def remove(*others: Spot | None) -> Spot:
        is_column = spot.path[0] == "catalogues" and len(spot.path) == 4
        own = [row / spot.key for row in spot.parent.parent.entries()] if is_column else [spot]
        _take_out([*own, *(use.spot for use in uses() if use.only_lists), *filter(None, others)])
        return spot.parent

    def with_users() -> Spot:
        settings = _settings_in_use(form)
        opens_at = remove(*(_user(form, use.spot) for use in uses()))
        _remove_unused(form, settings)
        return opens_at

    button = form.button(spot, "remove", _("Remove"), remove, style="danger")
    button.breaks, button.press_with_users = lambda: listed(form, uses()), with_users
    return button


def unlist(form: Form, entries: Iterable[Spot]) -> None:
    """Takes entries that are about to go out of all that only lists them."""
    _take_out([use.spot for entry in entries for use in uses_of(form, entry) if use.only_lists])


def _settings_in_use(form: Form) -> set[str]:
    return {each.key for each in (form.rules / "values" / "campaign").entries() if uses_of(form, each)}


def _remove_unused(form: Form, settings: set[str]) -> None:
    """Removes those of these settings that no rule uses any longer.

    It removes none if a game fights the battles, since that may read any.
    """
    if (form.rules / "battles" / "played_as").get():
        return
    while unused := settings - _settings_in_use(Form(form.document, form.address, form.say, {})):
        _take_out([form.rules / "values" / "campaign" / name for name in unused])
        settings = settings - unused


def _user(form: Form, use: Spot) -> Spot | None:
    """The rule that holds a use, if it is small enough to go with the thing: a step with none inside it."""
    if step := _step_at(form, use.path):
        return None if any(step.get().get(key) for key in ("do", "then", "else")) else step
    match use.path:
        case ("standings", _, _) | (*_, "needs" | "checks", int(), _):
            return use.parent
        case ("awards", _) | ("battles", "briefing", _) | ("actions", _, "cost", _):
            return use
    return None


def _take_out(spots: list[Spot]) -> None:
    """Removes what these spots hold.

    All are marked first, since taking one out of a list would move those after it.
    """
    held = [(each.parent.get(), each.path[-1]) for each in spots if each.get() is not None]
    for holder, key in held:
        holder[key] = _GONE
    for holder, _key in held:
        for key in reversed(list(holder if isinstance(holder, dict) else range(len(holder)))):
            if holder[key] is _GONE:
                del holder[key]
