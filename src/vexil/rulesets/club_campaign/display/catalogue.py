"""The page of a campaign's kinds of unit and price lists, which players shop from and the referee changes."""

from __future__ import annotations

from typing import Any

from ..forms.catalogues import catalogue_title
from ..formulas.types import NUMBER
from ..setup.catalogue_rows import KINDS
from ..state import CampaignScene
from ..wording import label_of, value_label
from .board import shared_context
from .showing import Showing, ShownValue


def catalogue_page(scene: CampaignScene, _about: str) -> dict[str, Any]:
    context = shared_context(scene)
    show: Showing = context["show"]
    world, book = show.world, show.world.book
    lists = []
    for name in (KINDS, *book.rules.catalogues):
        given = {column for cells in book.rows_of(name).values() for column in cells}
        columns = {column: held for column, held in book.columns[name].items() if column in given}
        rows = {}
        for row in world.rows(name):
            cells = {column: world.value_of(row, column) for column in columns}
            rows[row.name] = [
                ShownValue(
                    column,
                    value_label(book.rules, "unit", column) or label_of(column),
                    show.plain(cell),
                    columns[column] == NUMBER,
                    not cell,
                )
                for column, cell in cells.items()
            ]
        lists.append((name, catalogue_title(book, name), rows))
    return context | {"catalogues": lists}
