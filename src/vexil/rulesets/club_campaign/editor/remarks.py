"""What is allowed but looks like a slip, wherever it is in the rules. Each blank also shows its own."""

from __future__ import annotations

from collections.abc import Iterator

from vexil.kernel import Wording

from ..formulas import tree
from ..setup.checking.formulas import Where
from .form import Form
from .formula_blanks import never_given
from .grids.list_grid import CatalogueGrid, KindsGrid
from .slots import About, Scope
from .uses import Finder


def remarks(form: Form) -> Iterator[tuple[Where, Wording]]:
    yield from _misspelt_words(form)
    grids = [CatalogueGrid(form, each) for each in (form.rules / "catalogues").entries()]
    for grid in (*grids, KindsGrid(form, "unit"), KindsGrid(form, "place")):
        yield from grid.remarks()


def _misspelt_words(form: Form) -> Iterator[tuple[Where, Wording]]:
    found: list[Wording] = []

    def is_misspelt(node: tree.Node, _scope: Scope, compared: About | None) -> bool:
        remark = never_given(form, compared, node)
        found.extend([remark] if remark else [])
        return bool(remark)

    for use in Finder(form).formulas(is_misspelt):
        yield from ((use.spot.path, remark) for remark in found)
        found.clear()
