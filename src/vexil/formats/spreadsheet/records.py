"""Reads the rows under a sheet's headings as records."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vexil.kernel import Invalid, Loaded, Phrase, Refusal, Shorthand, _
from vexil.kernel.refusal import Place

from ..reading import FileMistake
from .cells import Cell, Page, Row, letters
from .checking import check
from .columns import Column, Layout, key, keys
from .values import read_value

MOST_RECORDS = 2000
_MOST_ROWS_ABOVE = 50
_TOTALS = keys("total, totals, totaux, totale, totali, sum, somme, somma, grand total, total général")


def find_header(page: Page, layout: Layout) -> tuple[int, int]:
    """How many headings the likeliest row has, and which row it is."""
    known = [
        len({layout.heading(cell.text) for cell in row.values()} - {None})
        for row in page.rows[:_MOST_ROWS_ABOVE]
    ]
    return (max(known), known.index(max(known))) if known else (0, 0)


@dataclass
class _Draft:
    row: int
    fields: dict[str, Any] = field(default_factory=dict)
    cells: dict[Place, Cell] = field(default_factory=dict)


class Table:
    def __init__(self, page: Page, layout: Layout) -> None:
        self._layout, self._delimited = layout, page.delimiter is not None
        at = find_header(page, layout)[1]
        self._header, self._body = page.rows[at], page.rows[at + 1 :]
        self._notes = [_left_out(row) for row in page.rows[:at] if len(row) > 1]
        self._meanings: dict[int, Column | Shorthand] = {}
        for place, cell in self._header.items():
            meaning = layout.heading(cell.text)
            rival = next((n for n, each in self._meanings.items() if each is meaning), None)
            if rival is not None and isinstance(meaning, Column):
                raise cell.mistake(
                    _("It means the same as cell {cell}. Rename one.", cell=self._header[rival].name)
                )
            if meaning:
                self._meanings[place] = meaning

    def read(self) -> Loaded:
        self._note_unused_columns()
        drafts: list[_Draft] = []
        for row in self._body:
            if self._repeats_header(row):
                continue
            if not row.keys() & self._meanings.keys() or self._is_remark(row) or self._is_total(row):
                self._notes.append(_left_out(row))
                continue
            draft = self._read_row(row)
            if not (drafts and self._continues(drafts[-1], draft)):
                drafts.append(draft)
            if len(drafts) > MOST_RECORDS:
                raise FileMistake(_("A list may hold at most {most} records.", most=MOST_RECORDS))
        for draft in drafts:
            self._check(draft)
        return Loaded([draft.fields for draft in drafts], self._notes)

    def _note_unused_columns(self) -> None:
        strays: dict[int, Cell] = {}
        for row in self._body:
            strays = {place: cell for place, cell in row.items() if place not in self._meanings} | strays
        for place, cell in sorted(strays.items()):
            if heading := self._header.get(place):
                text = _(
                    "Column {column}, “{heading}”, is not used.",
                    column=letters(place),
                    heading=heading.text[:40],
                )
                self._notes.append(text)
            elif self._delimited and place > max(self._header):
                raise cell.mistake(_("It has no heading. If a text holds the separator, put it in quotes."))
            else:
                self._notes.append(
                    _("Column {column} has no heading, and is not used.", column=letters(place))
                )

    def _repeats_header(self, row: Row) -> bool:
        return len(self._meanings) > 1 and all(
            place in row and row[place].text == self._header[place].text for place in self._meanings
        )

    def _is_remark(self, row: Row) -> bool:
        first = next(iter(row.values()))
        return len(row) == 1 and len(self._meanings) > 1 and first.text.startswith(("#", "//", "*"))

    def _is_total(self, row: Row) -> bool:
        """A record may be called Total too, so its numbers must be the sums of those above."""
        first, *rest = row.values()
        if key(first.text) not in _TOTALS or row is not self._body[-1]:
            return False
        return not rest or (
            any(
                cell.flaw
                or _digits(cell) == sum(_digits(above.get(cell.column)) for above in self._body[:-1]) > 0
                for cell in rest
            )
            and all(cell.flaw or cell.text[-1].isdigit() for cell in rest)
        )

    def _read_row(self, row: Row) -> _Draft:
        draft = _Draft(next(iter(row.values())).row)
        items: dict[str, dict[str, Any]] = {}
        # Columns come first, so that the row's own item of a list is its first.
        for place, meaning in sorted(self._meanings.items(), key=lambda each: isinstance(each[1], Shorthand)):
            if (cell := row.get(place)) is None:
                continue
            try:
                if cell.flaw:
                    raise Invalid(cell.flaw)
                if isinstance(meaning, Shorthand):
                    _merge(draft, meaning.read(cell.text), cell)
                elif (value := read_value(meaning, cell, self._notes)) is not None:
                    _put(draft, items, meaning, value, cell)
            except Invalid as invalid:
                raise cell.mistake(invalid.message) from None
        return draft

    def _continues(self, above: _Draft, draft: _Draft) -> bool:
        """A row that says nothing new but items of a list adds them to the record above."""
        lists = {column.holder.name for column in self._layout.columns if column.holder and column.listed}
        if any(above.fields.get(name) != value for name, value in draft.fields.items() if name not in lists):
            return False
        # The same ship twice, each with its weapons in one cell, is two ships.
        if draft.fields.keys() - lists and not any(len(place) == 3 for place in draft.cells):
            return False
        for name in lists & draft.fields.keys():
            items = above.fields.setdefault(name, [])
            for place, cell in draft.cells.items():
                if place[0] == name and len(place) > 1:
                    above.cells[(name, len(items) + int(place[1]), *place[2:])] = cell
            items += draft.fields[name]
        return True

    def _check(self, draft: _Draft) -> None:
        given = {_path(each): place for place, each in self._meanings.items() if isinstance(each, Column)}
        try:
            missing = check(self._layout, draft.fields)
        except Refusal as refusal:
            place = refusal.place
            near = (draft.cells[place[:n]] for n in range(len(place), 0, -1) if place[:n] in draft.cells)
            if cell := next(near, None):
                raise cell.mistake(refusal.message) from None
            raise FileMistake(_("Row {row}: {cause}", row=str(draft.row), cause=refusal.message)) from None
        for place in missing:
            # A field with no column at all is left for the form to ask.
            if (column := given.get(tuple(step for step in place if isinstance(step, str)))) is not None:
                row = draft.cells[place[:2]].row if len(place) == 3 else draft.row
                typed = next(
                    (each.get(column) for each in self._body if next(iter(each.values())).row == row), None
                )
                raise (typed or Cell(row, column, "")).mistake(_("This field needs a value."))


def _path(column: Column) -> Place:
    return (column.holder.name, column.ask.name) if column.holder else (column.ask.name,)


def _put(draft: _Draft, items: dict[str, dict[str, Any]], column: Column, value: object, cell: Cell) -> None:
    name = column.ask.name
    if column.holder is None:
        draft.fields[name], draft.cells[name,] = value, cell
        return
    holder = column.holder.name
    place: Place = (holder, 0) if column.listed else (holder,)
    if holder not in items:
        items[holder], draft.cells[place] = {}, cell
        draft.fields[holder] = [items[holder]] if column.listed else items[holder]
    items[holder][name], draft.cells[*place, name] = value, cell


def _merge(draft: _Draft, fields: Mapping[str, Any], cell: Cell) -> None:
    for name, value in fields.items():
        if isinstance(value, list):
            items = draft.fields.setdefault(name, [])
            draft.cells |= {(name, len(items) + n): cell for n in range(len(value))}
            items += value
        else:
            draft.fields[name], draft.cells[name,] = value, cell


def _digits(cell: Cell | None) -> int:
    return int("".join(each for each in cell.text[:18] if each in "0123456789") or 0) if cell else 0


def _left_out(row: Row) -> Phrase:
    cells: Sequence[Cell] = list(row.values())
    return _(
        "Row {row} is left out: {cells}.", row=str(cells[0].row), cells=[cell.text[:40] for cell in cells[:6]]
    )
