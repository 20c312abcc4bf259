"""K12 and K14: random answers to the questions of an action or a report."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from math import ceil, floor
from random import Random

from ..formulas import tree
from ..formulas.limits import LARGEST_NUMBER
from ..formulas.parser import Written, tree_of
from ..formulas.values import Scope, Value, as_text, items_of, key_of
from ..rules.actions import Attempt
from ..rules.questions import Asked, once_key
from ..state import Unit, full_name

# How far above its least a number with no `most` may be.
USUAL_SPREAD = 5
# The chance of each item, in an answer that takes many.
_ITEM_CHANCE = 0.25
_LEFT_OUT_CHANCE = 0.25
_TEXTS = 1000


class NoAnswer(Exception):
    """A question that must be answered has nothing to choose, given the earlier answers."""


def numbers_in(formulas: Iterable[Written]) -> list[int]:
    """The numbers written in these formulas. A need such as `bid >= 100` tells how large answers must be."""
    nodes = (node for written in formulas for node in tree.walk(tree_of(written)))
    return [ceil(node.value) for node in nodes if isinstance(node, tree.Constant) and node.value]


def spread_for(numbers: list[int], rng: Random) -> int:
    """How far above its least a random number may be on another try, once the usual ones were refused."""
    return rng.choice([USUAL_SPREAD, 1, *numbers, *(2 * number for number in numbers)])


def random_answer(asked: Asked, rng: Random, *, required: bool, spread: int) -> Value:
    """A random answer, or None to leave it out, as one optional choice in four is. Raises `NoAnswer`."""
    question = asked.question
    if asked.skipped:
        return None
    if question.base == "flag":
        return rng.random() < 0.5
    if required and asked.unanswerable:
        raise NoAnswer
    if question.takes_many:
        return _several(asked, rng, spread, required)
    if not required and _is_left_out(asked, rng):
        return None
    return _one(asked, rng, spread)


def _is_left_out(asked: Asked, rng: Random) -> bool:
    if (choices := asked.choices) is None:
        return asked.least > asked.most
    return not choices or rng.random() < _LEFT_OUT_CHANCE


def _one(asked: Asked, rng: Random, spread: int) -> Value:
    if choices := asked.choices:
        return rng.choice(choices)
    if asked.question.base == "text":
        return f"Text {rng.randrange(_TEXTS)}"
    if asked.question.takes_many:
        return rng.randint(0, spread)
    least = ceil(asked.least)
    # A range of billions is no hint of what players answer.
    most = floor(asked.most) if asked.most < LARGEST_NUMBER else max(least, 0) + spread
    if spread != USUAL_SPREAD:
        most = min(most, max(least, 0) + spread)
    return rng.randint(least, most) if least <= most else asked.least


def _several(asked: Asked, rng: Random, spread: int, required: bool) -> list[Value]:
    choices = asked.choices
    if choices is None:
        choices = list({_one(asked, rng, spread): None for _item in range(2 * ceil(asked.least) + 4)})
    wanted = sum(rng.random() < _ITEM_CHANCE for _item in choices)
    count = min(max(wanted, ceil(asked.least) if wanted or required else 0), floor(asked.most), len(choices))
    return rng.sample(choices, count) if count >= asked.least else []


def typed(answer: Value) -> object:
    """An answer as an order gives it."""
    if isinstance(answer, list):
        return [typed(item) for item in answer]
    return full_name(answer) if isinstance(answer, Unit) else as_text(answer)


class ActionAnswers:
    """Draws sets of answers to one action, and works each list of choices out only once."""

    def __init__(self, attempt: Attempt, rng: Random) -> None:
        self._attempt, self._rng = attempt, rng
        self._asked: dict[tuple[Hashable, ...], Asked] = {}

    def draw(self, spread: int) -> tuple[Scope, Scope]:
        """The answers as formulas see them, and again with None for those left out. Raises `NoAnswer`."""
        attempt, named = self._attempt, self._attempt.named
        seen: Scope = {}
        answers: Scope = {}
        for name, question in attempt.action.asks.items():
            earlier = tuple(map(key_of, answers.values()))
            if (asked := self._asked.get(earlier)) is None:
                asked = self._asked[earlier] = attempt.asked(name, attempt.scope | seen, named)
            answer = answers[name] = random_answer(asked, self._rng, required=asked.required, spread=spread)
            seen[name] = asked.blank() if answer is None else answer
            if question.once:
                named = named.union(map(once_key, items_of(answer)))
        return seen, answers
