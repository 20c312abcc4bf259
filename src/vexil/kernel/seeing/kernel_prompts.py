"""The prompts for the kernel's own orders. Those orders' checks decide which of them a seat gets."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..deciding.kernel_orders import LONGEST_EXTENSION_HOURS
from ..deciding.ruleset import Correction
from ..deciding.scene import Scene, log_of, position_of
from ..inputs.model import REFEREE
from ..inputs.model_fields import ask_for, asks_of
from ..inputs.options import describe
from ..inputs.prompts import Ask, Choice, Number, Pick, Prompt, Raw, Record, Text
from ..inputs.values import in_words, named_values
from ..text.phrases import Wording, _

_ROLL_DICE = Prompt(
    "roll_dice",
    _("Roll dice"),
    asks=[
        Text("roll", _("Dice"), default="2d6", help=_("Such as d20, d66 or 3d6*10+5.")),
        Text("reason", _("What for"), help=_("All players will read it.")),
    ],
    loose=True,
)


def kernel_prompts(scene: Scene[Any, Any]) -> Iterator[Prompt]:
    yield Prompt("undo", _("Take back my last order"))
    ruleset, kernel_state = position_of(scene).ruleset, position_of(scene).kernel_state
    if _ROLL_DICE.do not in ruleset.orders_by_name:
        yield _ROLL_DICE
    if scene.seat != REFEREE:
        return
    reason = Text("reason", _("Reason"), help=_("All players will read it."))
    yield Prompt("resume", _("Resume the game"))
    yield Prompt("pause", _("Pause the game"))
    if latest_first := sorted(
        kernel_state.deadlines, key=lambda name: kernel_state.deadlines[name], reverse=True
    ):
        picks = [Pick(name, ruleset.deadlines[name]) for name in latest_first]
        asks = [
            Choice("deadline", _("Deadline"), picks, default=latest_first[0]),
            Number("hours", _("Hours more"), 0.25, LONGEST_EXTENSION_HOURS, False, default=24),
        ]
        yield Prompt("extend", _("Extend a deadline"), asks=asks)
    if corrections := list(ruleset.corrections(scene)):
        yield Prompt(
            "correct", _("Correct a value"), asks=[*_what_to_correct(corrections), reason], loose=True
        )
    if earlier := len(log_of(scene)) - 1:
        to = Number("to", _("Back to entry"), 1, earlier, help=_("The story shows each entry's number."))
        lifted = kernel_state.had_secrets and ruleset.status(scene).over
        help = _("Everybody can read the secrets now. A rewind hides them again, but cannot unsay them.")
        yield Prompt("rewind", _("Rewind"), asks=[to, reason], grave=True, help=help if lifted else None)
    fixed = [info.name for info in describe(ruleset.options) if info.fixed]
    changeable = asks_of(ruleset.options, without=[*fixed, *ruleset.idle_options(scene.state)])
    options = Record("options", _("Options"), changeable, ruleset.options, default=kernel_state.options)
    yield Prompt("set_options", _("Change options"), asks=[options], loose=True)


def _what_to_correct(corrections: list[Correction]) -> list[Ask]:
    paths = []
    words: dict[object, Wording] = {}
    for each in corrections:
        ask = ask_for("value", each.label, each.kind)
        paths.append(Pick(each.path, each.label, _("now {value}", value=in_words(each.value, ask))))
        words |= {pick.value: pick.label for pick in named_values(ask)}
    help = _("Besides numbers and names, you can type: {words}.", words=[*words.values()]) if words else None
    return [Choice("path", _("What"), paths), Raw("value", _("Right value"), required=False, help=help)]
