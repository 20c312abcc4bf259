"""Tables and price lists, and the kinds of unit and place."""

from __future__ import annotations

from vexil.kernel import _

from .. import naming
from ..form import Form
from ..grids.list_grid import CatalogueGrid, KindsGrid
from ..grids.table_grid import new_table, table_card
from ..widgets import Widget, group, part


def section(form: Form) -> list[Widget]:
    tables, catalogues = form.rules / "tables", form.rules / "catalogues"
    return [
        part(
            _("Tables"),
            *(table_card(form, table) for table in tables.entries()),
            form.adder(
                tables,
                _("Add a table"),
                _("Injuries"),
                lambda name: naming.new_entry(form, tables, name, new_table()),
            ),
            help=_("A step rolls on a table, or looks a number or a word up in it."),
            spot=tables,
        ),
        part(
            _("Price lists"),
            *(naming.card(form, each, *CatalogueGrid(form, each).widgets()) for each in catalogues.entries()),
            form.adder(
                catalogues,
                _("Add a price list"),
                _("Wares"),
                lambda name: naming.new_entry(form, catalogues, name, {}),
            ),
            help=_("Any list with columns. An action can ask a player to choose one of its rows."),
            spot=catalogues,
        ),
        part(
            _("Kinds"),
            *(_kinds(form, owner) for owner in ("unit", "place")),
            help=_("Each kind starts with its own values. A blank cell leaves the usual start."),
            spot=form.rules / "kinds",
        ),
    ]


def _kinds(form: Form, owner: str) -> Widget:
    grid = KindsGrid(form, owner)
    title = form.word(f"{owner}s")
    return group(
        "card",
        *grid.widgets(),
        spot=grid.rows,
        title=title[:1].upper() + title[1:],
        help=", ".join(grid.rows.get({}))[:80],
    )
