"""What the steps `clash` and `retreat` tell. What they change has its own events."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal

from vexil.kernel import Report, _

from ..state import Ref, Stored
from ..wording import labelled, shown, thing_name
from .base import Outcome


class Clashed(Outcome):
    event = "clashed"
    place: Ref
    # Each side's team and strength, attackers first. A strength that is hidden is None.
    strengths: list[tuple[str, Stored]]
    # The sides that are not beaten.
    left: list[str]

    def names(self) -> Iterable[Ref]:
        return [self.place]

    def report(self) -> Report:
        sides = [
            team if strength is None else labelled(team, shown(strength)) for team, strength in self.strengths
        ]
        if len(self.left) == 1:
            outcome = _("Won without a battle by {team}.", team=self.left[0])
        else:
            outcome = _("A battle must decide.") if self.left else _("Nobody gets through.")
        text = _("Clash in {place} ({sides}). {outcome}", place=self.place.name, sides=sides, outcome=outcome)
        yield self.line(text, "strong")


class Hindered(Outcome):
    event = "hindered"
    unit: Ref
    how: Literal["stopped", "cut", "trapped"]

    def names(self) -> Iterable[Ref]:
        return [self.unit]

    def report(self) -> Report:
        texts = {
            "stopped": _("stopped by an enemy coming the other way"),
            "cut": _("under attack, so its support is cut"),
            "trapped": _("nowhere to retreat to"),
        }
        yield self.line(labelled(thing_name(self.unit), texts[self.how]))
