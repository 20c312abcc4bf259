"""K6: a table as a grid, with each row's chance, its steps, and the gaps between the rows."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from vexil.kernel import Refusal, Wording, _, percent

from ...formulas.parser import source_of
from ...setup.tables import range_of
from .. import naming
from ..document import Spot, rekey, unused
from ..form import Form, as_name
from ..formula_blanks import formula, wording
from ..pasting.row_keys import lowest_of, span_of
from ..pasting.tables import pasted_table
from ..step_forms import steps
from ..trying.link import try_link
from ..widgets import Blank, Button, Drawn, Widget
from .coverage import Coverage, coverage_of
from .parts import Outcome, check_room, no_rows, page_of, paste_box
from .repasting import earlier_rows

_ROWS_A_PAGE = 50
_EXAMPLE = _("1-2 Dead")


@dataclass
class _Line:
    """A row, or with `fill` the gap where one is missing."""

    chance: Wording = ""
    key: Widget | None = None
    text: Widget | None = None
    menu: Widget | None = None
    steps: Widget | None = None
    faults: list[Wording] = field(default_factory=list)
    fill: Button | None = None


def new_table() -> dict[str, Any]:
    return {"die": "d6", "rows": {"1-6": {}}}


def table_card(form: Form, table: Spot) -> Widget:
    rows, die = table / "rows", table / "die"
    rolled = form.sentence(
        _("Roll {die}", die=formula(form, die, _("Die"), placeholder=_("no die"))), try_link(table)
    )
    shown, pages = page_of(form, rows, _ROWS_A_PAGE)
    is_blank = not any(row.get("text") or row.get("do") for row in rows.get({}).values())
    return naming.card(
        form,
        table,
        rolled,
        _grid(form, table, shown),
        pages,
        form.adder(rows, _("Add a row"), "7-9", partial(_add_row, table)),
        paste_box(
            form,
            table,
            _("1-2 Dead\n3-5 Wounded\n6 Unharmed"),
            partial(_paste, table, is_blank),
            is_blank=is_blank,
        ),
        form.text(
            table / "help", _("Explanation for the players"), placeholder=_("Explanation for the players")
        ),
        help=source_of(die.get("")),
    )


def _grid(form: Form, table: Spot, shown: list[Spot]) -> Widget:
    rows = table / "rows"
    coverage = coverage_of((table / "die").get(), list(rows.get({})))
    lines = []
    for row in shown:
        lines += [*_gap(form, table, coverage, row.key), _line(form, table, row, coverage)]
    lines += _gap(form, table, coverage, None)
    parts = (part for line in lines for part in (line.key, line.text, line.menu, line.steps, line.fill))
    return Drawn(
        template="club-campaign/editor-table.html",
        id=f"{rows.id}:grid",
        path=rows.path,
        context={
            "lines": lines,
            # The check's own word on a gap or an overlap would only repeat what the rows say.
            "explained": bool(coverage.gaps or coverage.overlaps),
            "long_keys": coverage.chances is None and any(len(row.key) > len("11-16") for row in shown),
        },
        children=[part for part in parts if part],
    )


def _chance(coverage: Coverage, key: str) -> Wording:
    return "" if coverage.chances is None else percent(float(coverage.chances.get(key, 0)))


def _gap(form: Form, table: Spot, coverage: Coverage, before: str | None) -> list[_Line]:
    if (key := coverage.gaps.get(before)) is None:
        return []
    fill = form.button(table, f"fill{key}", _("Add this row"), partial(_add_row, table, key))
    return [_Line(_chance(coverage, key), faults=[_("No row has {numbers}.", numbers=key)], fill=fill)]


def _line(form: Form, table: Spot, row: Spot, coverage: Coverage) -> _Line:
    def write(typed: str) -> None:
        rekey(row.parent.get(), row.key, _free_key(table, typed, row.key))

    def remove() -> Spot:
        row.clear()
        return row.parent

    def open_steps() -> Spot:
        form.address["row"] = row.id
        return row / "do"

    removing = form.button(row, "remove", _("Remove"), remove, style="danger")
    line = _Line(
        chance=_chance(coverage, row.key),
        key=Blank(id=f"{row.id}:key", label=_("Result"), shown=row.key, write=write, reshapes=True),
        text=wording(form, row / "text", _("What happens on {numbers}", numbers=row.key)),
        menu=naming.menu(row, row.key, *form.moves(row), removing if len(row.parent.get()) > 1 else None),
    )
    if (row / "do").get() or form.address.get("row") == row.id:
        line.steps = steps(form, row / "do", picking=not (row / "do").get())
    else:
        line.steps = form.button(row, "steps", _("Give it an effect"), open_steps, style="add")
    if row.key in coverage.overlaps:
        line.faults.append(_("This overlaps the row {numbers}.", numbers=coverage.overlaps[row.key]))
    return line


def _free_key(table: Spot, typed: str, own: str | None = None) -> str:
    """A typed row key as the rules write it, so that "1 à 3" is 1-3. A blank or taken one is refused."""
    if not (key := as_name(typed)):
        raise Refusal("K6", _("It needs a name. To be rid of it, remove it."))
    if span := span_of(key):
        key = span.key(lowest_of(source_of((table / "die").get(""))))
    if unused(key, [each for each in (table / "rows").get({}) if each != own]) != key:
        raise Refusal("K6", _("“{name}” is listed twice.", name=key))
    return key


def _add_row(table: Spot, typed: str) -> Spot:
    """Adds a row. One of numbers goes before the first that is higher."""
    rows, key = table / "rows", _free_key(table, typed)
    check_room(len(keys := list(rows.get({}))) + 1)
    span = range_of(key)
    higher = (at for at, each in enumerate(keys) if span and (other := range_of(each)) and other > span)
    return rows.add(key, {}).move(next(higher, len(keys)) - len(keys)) / "text"


def _paste(table: Spot, is_blank: bool, text: str, replaces: bool) -> Outcome:
    """Takes in a pasted table.

    A row that is pasted again keeps its steps. Steps that go, or pass to other words, are told of.
    """
    pasted = pasted_table(text)
    if not pasted.rows:
        raise no_rows(_EXAMPLE)
    old = (table / "rows").get({})
    was = {key: row.get("text", "") for key, row in old.items()}
    # In the rules, a brace opens a formula.
    now = {as_name(key): words.replace("{", "{{").replace("}", "}}") for key, words in pasted.rows.items()}
    earlier = earlier_rows(was, now)
    rows = {} if replaces or is_blank else dict(old)
    stay = (rows.keys() - now.keys()) | set(earlier.values())
    rows |= {key: deepcopy(old[earlier[key]] if key in earlier else {}) | {"text": now[key]} for key in now}
    check_room(len(rows))
    (table / "rows").set(rows)
    die = table / "die"
    coverage = coverage_of(die.get(), list(rows))
    # A die of the organiser's own, perhaps with a bonus, stays if the new rows fit it.
    fits = (
        die.get() and not coverage.gaps and (coverage.chances is None or len(coverage.chances) == len(rows))
    )
    if is_blank or (replaces and not fits):
        die.put(pasted.die or "")
    reworded = [
        f"{key} {text[:28]} ← {was[earlier[key]] or earlier[key]}"
        for key, text in now.items()
        if rows[key].get("do") and text != was[earlier[key]]
    ]
    gone = [f"{key} {was[key]}" for key, row in old.items() if row.get("do") and key not in stay]
    return Outcome(len(now), pasted.left_out, reworded, gone)
