"""Puts each of the check's mistakes and warnings at its blank, and lists them for the whole of the rules."""

from __future__ import annotations

from dataclasses import dataclass

from vexil.kernel import Refusal, Wording, _

from ..formulas.parser import names_in
from ..formulas.tree import FormulaMistake
from ..setup.checking.formulas import Where
from .document import HOLE, Spot
from .form import Form
from .places import described, link_to, section_of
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
    return [Finding(path, message, described(form, path), grave) for path, message, grave in found]


def _reworded(form: Form, mistake: Refusal) -> Wording:
    held = Spot(form.rules.root, tuple(mistake.place)).get()
    try:
        unfilled = isinstance(held, str) and HOLE in names_in(held)
    except FormulaMistake:
        unfilled = False
    return _("A blank is still to be filled in.") if unfilled else mistake.message


def nearest(page: Widget, path: Where) -> Widget:
    """The innermost widget that holds this place."""
    holding = (each for each in page.walk() if each.path is not None and each.path == path[: len(each.path)])
    return max(holding, key=lambda each: len(each.path or ()), default=page)


def show(page: Widget, finding: Finding) -> None:
    widget = nearest(page, finding.path)
    if not finding.is_mistake:
        widget.warnings.append(finding.message)
        return
    # A blank that has found its own mistake words it better.
    told = any(each.mistakes or (isinstance(each, Blank) and each.wanting) for each in widget.walk())
    if not (told and widget.path == finding.path):
        widget.mistakes.append(finding.message)
