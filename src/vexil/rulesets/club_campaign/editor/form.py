"""`Form`, which every section is built with: the rules, their check, and plain blanks and buttons."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from vexil.kernel import Phrase, Refusal, Wording, _

from ..display.rules_page.formula_words import FormulaWords
from ..setup.book import Book, key_in
from ..setup.checking.mistakes import Examined, examine
from .completions import Completions
from .document import HOLE, Spot
from .given_words import Given, given_words
from .offers import Offers
from .sentences.grammar import Grammar
from .slots import About, Slots
from .widgets import Adder, Blank, Button, Group, Widget, group

_LONGEST_NAME = 120
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_SLOT = re.compile(r"\ue000(\w+)\ue000")


def cleaned(typed: str) -> str:
    return _CONTROL.sub("", typed.replace("\r\n", "\n")).strip()


def as_name(typed: str) -> str:
    if len(name := " ".join(typed.split())) > _LONGEST_NAME:
        raise Refusal("K4", _("The text may hold at most {most} characters.", most=_LONGEST_NAME))
    return name


class Form:
    """The rules as they are at one moment, and the widgets that edit them. After a change, make another."""

    def __init__(
        self,
        document: dict[str, Any],
        address: dict[str, str],
        say: Callable[[object], str],
        answers: Mapping[str, Sequence[str]],
    ) -> None:
        self.document, self.address, self.say, self._answers = document, address, say, answers
        self.rules = Spot(document["rules"])

    @cached_property
    def examined(self) -> Examined:
        """The mistakes, and the rules less whatever has one."""
        return examine(self.document["rules"])

    @cached_property
    def book(self) -> Book:
        return Book(self.examined.rules)

    @cached_property
    def words(self) -> FormulaWords:
        return FormulaWords(self.book)

    @cached_property
    def slots(self) -> Slots:
        return Slots(self.rules, self.book)

    @cached_property
    def given(self) -> dict[About, Given]:
        return given_words(self.book, self.slots)

    @cached_property
    def offers(self) -> Offers:
        return Offers(self.words, self.say, self.given)

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar(self.words, self.offers, self.say)

    @cached_property
    def completions(self) -> Completions:
        return Completions(self.offers, self.words, self.say)

    def word(self, key: str) -> str:
        """The club's word for `force`, `units`, `round` and so on."""
        return self.say(self.words.word(key))

    def typed(self, name: str) -> str:
        """What the form sent in a field that is no blank."""
        return cleaned("\n".join(self._answers.get(name, ())))

    def sentence(self, phrase: Phrase, *after: Widget | str | None) -> Group:
        """A phrase whose slots hold widgets, in the order of the reader's language."""
        widgets = {name: each for name, each in phrase.slots.items() if isinstance(each, Widget)}
        marked = {**phrase.slots, **{name: f"\ue000{name}\ue000" for name in widgets}}
        pieces = _SLOT.split(self.say(Phrase(phrase.message, marked, phrase.plural)))
        parts = [widgets.get(piece, piece) if at % 2 else piece.strip() for at, piece in enumerate(pieces)]
        return group("sentence", *parts, *after)

    def blank(
        self, spot: Spot, label: Wording, shown: object, write: Callable[[str], object], **more: Any
    ) -> Blank:
        usual: dict[str, Any] = {"id": spot.id, "path": spot.path, "given": spot.get() not in (None, "", [])}
        return Blank(label=label, shown=str(shown), write=write, **usual | more)

    def text(self, spot: Spot, label: Wording, **more: Any) -> Blank:
        """A blank for plain words. With `control="long"` they may run to paragraphs."""
        return self.blank(spot, label, spot.get(""), spot.put, **more)

    def number(self, spot: Spot, label: Wording, usual: object = "", **more: Any) -> Blank:
        """A blank for a plain number, not a formula. A decimal comma is taken as a point."""

        def write(typed: str) -> None:
            spot.put(typed.replace(",", ".") if re.fullmatch(r"-?\d+,\d{1,2}", typed) else typed)

        shown = spot.get("")
        return self.blank(
            spot, label, shown, write, **{"control": "number", "placeholder": str(usual)} | more
        )

    def choice(
        self, spot: Spot, label: Wording, choices: Mapping[str, Wording], usual: str = "", **more: Any
    ) -> Blank:
        """A drop-down list. A name that is no longer among the choices stays on show, with its mistake."""
        shown = key_in(choices, spot.get(usual))
        lost = {} if shown in choices else {shown: _("Choose…") if shown in (HOLE, "") else shown}
        write = more.pop("write", lambda typed: spot.put(typed, usual))
        more |= {"control": "choice", "choices": {**lost, **choices}, "wanting": shown == HOLE}
        return self.blank(spot, label, shown, lambda typed: typed in choices and write(typed), **more)

    def tick(self, spot: Spot, label: Wording, on: object = True, usual: object = False) -> Blank:
        """A tick box.

        Ticked, the spot holds `on`. If that is also `usual`, it holds False when not ticked.
        """

        def write(typed: str) -> None:
            spot.put(on if typed else usual != on and usual, usual)

        return self.blank(spot, label, "yes" if spot.get(usual) == on else "", write, control="tick")

    def ticks(
        self,
        spot: Spot,
        label: Wording,
        choices: Mapping[str, Wording],
        usual: Sequence[str] = (),
        *,
        ordered: bool = False,
    ) -> Blank:
        """Tick boxes for a list of names.

        A new tick adds at its end, and `ordered` shows them in its order.
        """
        held = [key_in(choices, name) for name in spot.get(usual)]
        offered = {
            name: choices.get(name, name) for name in ((*held, *choices) if ordered else (*choices, *held))
        }

        def write(typed: str) -> None:
            spot.set([name for name in dict.fromkeys((*held, *offered)) if name in typed.splitlines()])

        shown = "\n".join(name for name in offered if name in held)
        return self.blank(spot, label, shown, write, control="ticks", choices=offered)

    def lines(self, spot: Spot, label: Wording, **more: Any) -> Blank:
        """A blank for a list of texts, a line each."""

        def write(typed: str) -> None:
            spot.put([line.strip() for line in typed.splitlines() if line.strip()], [])

        held = spot.get([])
        shown = held if isinstance(held, str) else "\n".join(held)
        return self.blank(spot, label, shown, write, control="long", **more)

    def button(
        self, spot: Spot, verb: str, label: Wording, press: Callable[[], Spot | None], **more: Any
    ) -> Button:
        return Button(id=f"{spot.id}:{verb}", label=label, press=press, **more)

    def remove_sign(self, spot: Spot) -> Button:
        """A button that removes a line without asking, for one that nothing else can use."""
        return self.button(spot, "remove", "×", spot.clear, help=_("Remove"), style="sign")

    def adder(self, spot: Spot, label: Wording, example: Wording, add: Callable[[str], Spot | None]) -> Adder:
        """A box for a new thing's name, with its button. `add` gets the name that was typed."""
        id = f"{spot.id}:add"

        def press() -> Spot | None:
            if not (name := as_name(self.typed(id))):
                raise Refusal("K4", _("Type its name first."))
            return add(name)

        return Adder(id=id, label=label, placeholder=example, press=press)

    def moves(self, spot: Spot) -> list[Button]:
        """The buttons that move an entry up and down among its neighbours, where there is room."""
        at, last = int(spot.id.rpartition(".")[2]), len(spot.parent.get()) - 1
        up = self.button(spot, "up", _("Move up"), lambda: spot.move(-1))
        down = self.button(spot, "down", _("Move down"), lambda: spot.move(1))
        return [up] * (at > 0) + [down] * (at < last)
