"""Each rule's adjustable values, with the mark that says where the default comes from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, cast

from pydantic import Field

from ..text.phrases import N_, Phrase, _
from .model import Model

# Users read "house" as a rule of their own, so that mark is shown under other words.
Mark = Literal["source", "ruling", "house"]
MARKS: dict[Mark, Phrase] = {"source": _("source"), "ruling": _("ruling"), "house": _("Vexil's default")}


def option(
    default: Any, title: str, description: str, *, rule: str, mark: Mark, fixed: bool = False, **limits: Any
) -> Any:
    """A field of a rule set's options. A `fixed` one cannot change once the game has begun."""
    extra: dict[str, Any] = {"rule": rule, "mark": mark, "fixed": fixed}
    return Field(default, title=title, description=description, json_schema_extra=extra, **limits)


def hand_dice_option(default: bool) -> Any:
    return option(
        default,
        N_("Dice by hand"),
        N_("Players may roll real dice and enter the faces. Those rolls are labelled as unverified."),
        rule="dice",
        mark="house",
    )


class Options(Model):
    hand_dice: bool = hand_dice_option(True)


@dataclass(frozen=True)
class OptionInfo:
    name: str
    title: Phrase
    description: Phrase
    default: object
    rule: str
    mark: Mark
    fixed: bool


def describe(options: type[Options]) -> list[OptionInfo]:
    defaults = options().model_dump(mode="json")
    return [
        OptionInfo(
            name,
            Phrase(field.title or name),
            Phrase(field.description or ""),
            defaults[name],
            **cast(dict[str, Any], field.json_schema_extra),
        )
        for name, field in options.model_fields.items()
    ]
