"""The trial's form, which is built as the trial runs: each answer and die is asked for where it is needed."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil
from random import Random

from vexil.kernel import Phrase, Refusal, Wording, _

from ...formulas.values import Value, as_text, number_text
from ...rules.questions import Asked
from ...setup.fields import number_in
from ...state import Unit, full_name

Given = Mapping[str, Sequence[str]]
FLAGS: dict[str, Wording] = {"no": _("no"), "yes": _("yes")}
# Further dice are rolled by Vexil, and shown in the story alone.
MOST_DICE_SHOWN = 60


@dataclass
class Field:
    """One field. With no `choices`, it is typed in."""

    name: str
    label: Wording
    values: list[str]
    # It holds what it would if the form did not give it.
    is_usual: bool
    choices: dict[str, Wording] | None = None
    many: bool = False
    is_number: bool = False
    mistake: Phrase | None = None

    @property
    def value(self) -> str:
        return self.values[0] if self.values else ""


@dataclass
class Fieldset:
    title: Wording
    fields: list[Field] = field(default_factory=list)

    def ask(
        self,
        given: Given,
        name: str,
        label: Wording,
        usual: Sequence[str],
        choices: Mapping[str, Wording] | None = None,
        *,
        many: bool = False,
    ) -> Field:
        """Adds a field. A choice that is no longer offered gives way to the usual one."""
        values = [each.strip() for each in given.get(name, usual)]
        if many:
            values = [each for each in dict.fromkeys(values) if each and (choices is None or each in choices)]
        elif choices is not None and not set(values) & set(choices):
            values = list(usual)
        offered = None if choices is None else dict(choices)
        self.fields.append(Field(name, label, values, values == list(usual), offered, many))
        return self.fields[-1]


def typed_name(value: Value) -> str:
    """How an order names a value."""
    return full_name(value) if isinstance(value, Unit) else as_text(value)


def typed_list(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]


def answer_to(
    asked: Asked, group: Fieldset, given: Given, name: str, *, required: bool, filled: bool = False
) -> object:
    """Puts a question of the rules in the form, and gives its answer as an order would.

    One that is `required`, or is to be `filled`, starts with an answer.
    """
    question, one_at_least = asked.question, required or filled
    if asked.skipped:
        return None
    if question.base == "flag":
        return group.ask(given, name, asked.label, ["no"], FLAGS).value
    if asked.choices is None:
        number = max(asked.least, min(asked.most, 0)) if question.base == "number" else None
        text = "…" if one_at_least and question.base == "text" else ""
        blank = group.ask(given, name, asked.label, [text if number is None else number_text(number)])
        blank.is_number = number is not None and not question.takes_many
        return typed_list(blank.value) if question.takes_many else as_number(blank)
    choices: dict[str, Wording] = {typed_name(each): as_text(each) for each in asked.choices}
    if question.takes_many:
        usual = list(choices)[: min(max(ceil(asked.least), one_at_least), int(asked.most))]
        return group.ask(given, name, asked.label, usual, choices, many=True).values
    usual = list(choices)[:1] if one_at_least else []
    return group.ask(given, name, asked.label, usual, choices if required else {"": "—"} | choices).value


def as_number(blank: Field) -> str:
    """A field's text, with a decimal comma as a point if it is a number."""
    return blank.value.replace(",", ".") if blank.is_number else blank.value


def checked(asked: Asked, answer: object, group: Fieldset, *, required: bool) -> Value:
    """The answer as formulas see it. A refusal is also shown at the field that was asked last."""
    try:
        return asked.answer(answer, required=required)
    except Refusal as refusal:
        group.fields[-1].mistake = refusal.message
        raise


@dataclass
class Throw:
    """Dice that fall together, with a field for each."""

    label: Phrase
    sides: int
    faces: dict[str, int]


class PickedDice:
    """A trial's dice: the faces that the organiser has picked, and chance for the others.

    A die is known by what it is for, so it keeps its face when another changes what is rolled before it.
    """

    def __init__(self, given: Given, seed: str) -> None:
        self.throws: list[Throw] = []
        self._given, self._seed = given, seed
        self._rng = Random(seed)
        self._counts: Counter[int] = Counter()
        self._shown = 0

    def throw(self, label: Phrase, count: int, sides: int) -> tuple[int, ...]:
        self._shown += count
        if self._shown > MOST_DICE_SHOWN:
            return tuple(self._rng.randint(1, sides) for _die in range(count))
        # A label says who rolls, and then what for. The dice stay when another unit is chosen.
        purpose = zlib.crc32(f"{label.slots.get('value', label)} d{sides}".encode())
        names = [f"die.{purpose}.{self._counts[purpose] + number}" for number in range(count)]
        self._counts[purpose] += count
        self.throws.append(throw := Throw(label, sides, {name: self._face(name, sides) for name in names}))
        return tuple(throw.faces.values())

    def _face(self, name: str, sides: int) -> int:
        picked = number_in(next(iter(self._given.get(name, ())), ""))
        if isinstance(picked, int) and 1 <= picked <= sides:
            return picked
        return Random(f"{self._seed} {name}").randint(1, sides)
