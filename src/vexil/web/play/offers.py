"""The prompts that a page shows, each with its form."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from vexil.kernel import Phrase, Prompt
from vexil.kernel.deciding.kernel_orders import KERNEL_ORDERS
from vexil.kernel.inputs import prompts as asks
from vexil.kernel.recording.log import digest

from ..forms.form import ROOT, Form, inner, shown, token
from .prompt_size import picks_in

_PICKS_OF_A_PAGE, _PICKS_OF_A_SHORT_FORM = 20_000, 100


@dataclass
class Offer:
    """An order that a page offers to a seat: its prompt, and the form for it."""

    prompt: Prompt
    seat: str
    form: Form
    # What every form on the page carries: the CSRF token and the latest entry.
    hidden: Mapping[str, object]
    by_hand: bool
    # The odds can say what it would do, as its form is filled in.
    forecastable: bool = False
    # In a game with secrets, who will read its role-play text.
    readers: Phrase | None = None
    # The board has drawn it, so the list of orders leaves it out.
    placed: bool = False
    # Set if the page has no room for its form: the address of the same page with that form on it.
    elsewhere: str | None = None
    # The page was asked for with this form on it.
    wanted: bool = False

    @cached_property
    def key(self) -> str:
        return self.prompt.key

    @property
    def kernel(self) -> bool:
        return self.prompt.do in KERNEL_ORDERS and self.prompt.do not in self.form.ruleset.orders_by_name

    @property
    def signature(self) -> str:
        """A digest of the prompt. While it stays the same, an update leaves a half-filled form alone."""
        return digest(repr(self.prompt))[:12]

    @property
    def occasion(self) -> str:
        """A digest of the prompt's occasion. While it stays the same, picks already made are kept."""
        return digest(self.prompt.occasion or repr(self.prompt.label))[:12]

    def inputs(self, answers: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        """The hidden inputs of a button that gives these answers in one tap."""
        return _record_inputs(self.prompt.asks, ROOT, answers)


def _record_inputs(
    fields: Sequence[asks.Ask], name: str, answers: Mapping[str, Any]
) -> Iterator[tuple[str, str]]:
    for ask in fields:
        if ask.name in answers or ask.default is not None:
            yield from _inputs(ask, inner(name, ask.name), answers.get(ask.name, ask.default))


def _inputs(ask: asks.Ask, name: str, answer: Any) -> Iterator[tuple[str, str]]:
    match ask:
        case asks.Choice() if answer is not None or any(pick.value is None for pick in ask.picks):
            # None is a blank, unless it is one of the picks, as a draw is among the winners.
            yield name, token(answer)
        case _ if answer is None:
            return
        case asks.Record():
            yield from _record_inputs(ask.asks, name, answer)
        case asks.Pairs():
            yield name, str(len(answer))
            for n, (key, value) in enumerate(answer.items()):
                yield from _inputs(ask.key, inner(inner(name, n), "key"), key)
                yield from _inputs(ask.value, inner(inner(name, n), "value"), value)
        case asks.Raw():
            yield name, json.dumps(answer, ensure_ascii=False)
        case asks.Series():
            for n, (each, item) in enumerate(zip(ask.asks, answer, strict=False)):
                yield from _inputs(each, inner(name, n), item)
        case asks.Rows():
            yield name, str(len(answer))
            for n, item in enumerate(answer):
                yield from _inputs(ask.row, inner(name, n), item)
        case asks.Point():
            yield from ((inner(name, axis), shown(value)) for axis, value in enumerate(answer))
        case asks.Subset():
            yield from ((name, token(value)) for value in answer)
        case _:
            yield name, shown(answer)


class Offers(list[Offer]):
    def fit_page(self, wanted: str | None, address: Callable[[str], str]) -> None:
        """Leaves out the long forms that would swamp the page. The one whose key is `wanted` comes first."""
        listed = 0
        for offer in sorted(self, key=lambda each: (each.key != wanted, not each.prompt.awaited)):
            offer.wanted = offer.key == wanted
            if (picks := picks_in(offer.prompt.asks)) > _PICKS_OF_A_SHORT_FORM:
                if listed and listed + picks > _PICKS_OF_A_PAGE:
                    offer.elsewhere = address(offer.key)
                listed += picks

    def where(self, *names: str, **fixed: object) -> list[Offer]:
        """The offers of any of these orders that have these fixed values."""
        return [
            offer
            for offer in self
            if (not names or offer.prompt.do in names)
            and all(offer.prompt.fixed.get(name) == value for name, value in fixed.items())
        ]

    def take(self, *names: str, **fixed: object) -> list[Offer]:
        """As `where`, for a board that draws them itself."""
        taken = self.where(*names, **fixed)
        for offer in taken:
            offer.placed = True
        return taken

    def one(self, *names: str, **fixed: object) -> Offer | None:
        return next(iter(self.take(*names, **fixed)), None)
