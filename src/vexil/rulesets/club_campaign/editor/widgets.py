"""What a section of the editor is made of. templates/club-campaign/editor.html draws each."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from vexil.kernel import Wording, _

from ..setup.checking.formulas import Where
from .document import Spot


@dataclass(kw_only=True)
class Widget:
    macro: ClassVar[str]
    id: str = ""
    # It shows the mistakes at this place in the rules, and those further in that nothing else shows.
    path: Where | None = None
    mistakes: list[Wording] = dataclasses.field(default_factory=list)
    warnings: list[Wording] = dataclasses.field(default_factory=list)
    children: Sequence[Widget | str] = ()
    # The page opens at it.
    revealed: bool = False

    def walk(self) -> Iterator[Widget]:
        yield self
        for child in self.children:
            if isinstance(child, Widget):
                yield from child.walk()


@dataclass(kw_only=True)
class Blank(Widget):
    """A field. `write` gets what was typed, if that is not what was `shown`, and may raise a `Refusal`."""

    macro = "blank"
    control: Literal["text", "long", "number", "choice", "tick", "ticks", "formula", "wording"] = "text"
    # For a screen reader, and beside a tick.
    label: Wording
    # What is ticked has a line each.
    shown: str
    write: Callable[[str], object]
    choices: Mapping[str, Wording] = dataclasses.field(default_factory=dict)
    placeholder: Wording = ""
    look: Literal["plain", "name", "note"] = "plain"
    # The rules say something here, so it is not folded away.
    given: bool = False
    # Writing it may change other blanks, as a new name does.
    reshapes: bool = False
    # The rest is for formulas: the ids of the lists that complete it, and its reading in words.
    offers: str = ""
    scope: str = ""
    reading: Wording = ""
    # It must be filled in, and is not yet.
    wanting: bool = False


@dataclass(kw_only=True)
class Button(Widget):
    """`press` changes the rules, and may give the spot at which the page then opens."""

    macro = "button"
    label: Wording
    press: Callable[[], Spot | None]
    help: Wording = ""
    style: str = "small"
    # What the press would break, with the address of each. If there is anything, the page asks first.
    breaks: Callable[[], Sequence[tuple[Wording, str]]] = tuple
    # The heading of that list, if it is not of the rules that use a thing.
    question: Wording = ""
    # The page then also offers this, which takes out the small rules that would break.
    press_with_users: Callable[[], Spot | None] | None = None


@dataclass(kw_only=True)
class Adder(Button):
    """A box for a new thing's name, and the button that adds it."""

    macro = "adder"
    placeholder: Wording = ""


@dataclass(kw_only=True)
class Group(Widget):
    """A `sentence` runs on, a `part` has a heading, a `card`, `more` or `fold` folds away.

    A `menu` or `picker` drops down. Any other look is only a style, with its title above it.
    """

    macro = "group"
    look: str = "plain"
    title: Wording = ""
    help: Wording = ""
    open: bool = False

    @property
    def unfolded(self) -> bool:
        return self.open or any(
            each.revealed
            or each.mistakes
            or (isinstance(each, Blank) and (each.wanting or (each.given and self.look == "more")))
            for each in self.walk()
        )


@dataclass(kw_only=True)
class Drawn(Widget):
    """Drawn by the macro `body(widget, draw)` of its own template. Its `children` are all that it holds."""

    macro = "drawn"
    template: str
    context: Mapping[str, Any] = dataclasses.field(default_factory=dict)


def part(title: Wording, *children: Widget | None, help: Wording = "", spot: Spot | None = None) -> Group:
    return group("part", *children, title=title, help=help, spot=spot)


def group(look: str, *children: Widget | str | None, spot: Spot | None = None, **fields: Any) -> Group:
    """A child that is None is left out."""
    placed: dict[str, Any] = {"id": f"{spot.id}:{look}", "path": spot.path} if spot else {}
    return Group(look=look, children=[each for each in children if each], **placed | fields)


def field(blank: Widget, title: Wording = "", help: Wording = "") -> Group:
    """A blank with its label above it."""
    return group("field", blank, title=title or (blank.label if isinstance(blank, Blank) else ""), help=help)


def more(spot: Spot, *children: Widget | None, title: Wording = "") -> Group:
    """A group for what few need. It is folded away until something in it is filled in."""
    return group("more", *children, id=f"{spot.id}:more", title=title or _("More"))
