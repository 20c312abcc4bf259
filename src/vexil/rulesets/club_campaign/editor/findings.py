"""Puts each of the check's mistakes and warnings at its blank, and lists them for the whole of the rules."""

from __future__ import annotations

from dataclasses import dataclass

from vexil.kernel import Phrase, Refusal, Wording, _

from ..formulas import tree
from ..formulas.parser import names_in
from ..setup.checking.formulas import Where
from ..setup.literals import THINGS
from .document import HOLE, Spot
from .form import Form
from .naming import title_of
from .places import described, link_to, section_of
from .remarks import remarks
from .typed_formulas import Reading, parsed
from .widgets import Blank, Widget


@dataclass(frozen=True)
class Finding:
    path: Where
    message: Wording
    place: Wording
    is_mistake: bool

    @property
    def section(self) -> str:
        return section_of(self.path)

    @property
    def link(self) -> str:
        return link_to(self.path)


def findings(form: Form) -> list[Finding]:
    found = [(tuple(each.place), _reworded(form, each), True) for each in form.examined.mistakes]
    found += [(each.place, each.message, False) for each in form.examined.warnings]
    found += [(path, message, False) for path, message in remarks(form)]
    return [Finding(path, message, described(form, path), grave) for path, message, grave in found]


def _reworded(form: Form, mistake: Refusal) -> Wording:
    """A mistake's message as its blank words it, with no names from the file."""
    path, message = tuple(mistake.place), mistake.message
    held = Spot(form.rules.root, path).get()
    if isinstance(held, str) and (node := parsed(held)) and tree.Name(HOLE) in tree.walk(node):
        return _("A blank is still to be filled in.")
    slot = form.slots.at.get(path)
    if slot and path[0] in ("tables", "routines") and isinstance(held, str) and parsed(held):
        lacking = [thing for thing in THINGS if thing in names_in(held) and thing not in slot.scope]
        if lacking:
            return _(
                "This needs one {thing} in hand, but a step that uses “{name}” has none. "
                "Put that step inside a “For each…”.",
                thing=form.word(lacking[0]),
                name=title_of(form.rules / path[0] / path[1]),
            )
    if slot and not slot.is_text and isinstance(held, str) and (own := Reading(form, slot).mistake(held)):
        return own
    # The check adds the path of a table's or a routine's use, which only a file has.
    cause = message.slots.get("cause") if isinstance(message, Phrase) and "place" in message.slots else None
    return cause if isinstance(cause, Phrase) else message


def nearest(page: Widget, path: Where) -> Widget:
    """The innermost widget that holds this place."""
    holding = (each for each in page.walk() if each.path is not None and each.path == path[: len(each.path)])
    return max(holding, key=lambda each: len(each.path or ()), default=page)


def show(page: Widget, finding: Finding) -> None:
    widget = nearest(page, finding.path)
    if not finding.is_mistake:
        if not any(finding.message in each.warnings for each in widget.walk()):
            widget.warnings.append(finding.message)
        return
    # A blank that has found its own mistake words it better.
    told = any(each.mistakes or (isinstance(each, Blank) and each.wanting) for each in widget.walk())
    if not (told and widget.path == finding.path):
        widget.mistakes.append(finding.message)
