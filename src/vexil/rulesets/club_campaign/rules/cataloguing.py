"""K15 and K20: the referee changes a catalogue in mid-campaign. It is an amendment, made by its own form."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import Field

from vexil.kernel import Name, Order, Prose, Refusal, Widget, _, find

from ..events.base import Fact
from ..setup.cataloguing import catalogue_called, with_rows
from ..setup.limits import MOST_ROWS
from ..state import CampaignDesk, CampaignScene
from .amending import Amend


class Catalogue(Order):
    do = "catalogue"
    rule = "K20"
    summary = _("The referee adds, replaces or removes kinds of unit, or the rows of a price list.")
    rolls = True
    # `kinds`, or a price list's name.
    of: Name
    rows: Annotated[list[dict[str, Any]], Widget("raw")] = Field([], max_length=MOST_ROWS)
    remove: list[Name] = Field([], max_length=MOST_ROWS)
    reason: Prose | None = None

    def _amendment(self, scene: CampaignScene) -> Amend:
        book = scene.state.book
        catalogue = catalogue_called(book, self.of, "of")
        names = {name: name for name in book.rows_of(catalogue)}
        gone = {find(names, name, _("row"), "remove", index) for index, name in enumerate(self.remove)}
        if not (self.rows or gone):
            raise Refusal("K20", _("Add a row, or tick one to remove."), "rows")
        with Refusal.within("rows"):
            rules = with_rows(book, catalogue, self.rows, [name for name in names if name not in gone])
        return Amend(rules=rules.as_file(), reason=self.reason)

    def check_legal(self, scene: CampaignScene) -> None:
        scene.require()
        self._amendment(scene).check_legal(scene)

    def decide(self, desk: CampaignDesk) -> Iterable[Fact]:
        return self._amendment(desk).decide(desk)
