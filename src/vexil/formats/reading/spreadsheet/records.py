"""Reads the rows under a sheet's headings as records."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from vexil.cells import letters
from vexil.kernel import Invalid, Loaded, Phrase, Refusal, Shorthand, Text, _, ngettext
from vexil.kernel.inputs.refusal import Place

from ..documents import FileMistake
from .cells import Cell, Page, Row
from .checking import check
from .columns import Column, Layout
from .totals import Totals
from .values import did_you_mean, is_unticked, read_value

MOST_RECORDS = 2000
_MOST_ROWS_ABOVE = 50


def find_header(page: Page, layout: Layout) -> tuple[int, int]:
    """How many headings the likeliest row has, and which row it is."""
    known = [
        len({layout.heading(cell.text) for cell in row.values()} - {None})
        for row in page.rows[:_MOST_ROWS_ABOVE]
    ]
    return (max(known), known.index(max(known))) if known else (0, 0)


def missing_columns(page: Page, layout: Layout) -> Phrase | None:
    """Names the needed columns that the row of headings lacks. None if there is no such row."""
    known, at = find_header(page, layout)
    header = page.rows[at].values() if known else ()
    found = {layout.heading(cell.text) for cell in header}
    needed = [each for each in layout.columns if each.ask.required and not each.holder]
    if not known or not (missing := [each.label for each in needed if each not in found]):
        return None
    quoted = [_("“{text}”", text=label) for label in missing]
    text = ngettext(
        "The column {missing} is missing from the headings in row {row}.",
        "These columns are missing from the headings in row {row}: {missing}.",
        len(missing),
        missing=quoted,
        row=str(_number_of(page.rows[at])),
    )
    if unknown := [cell.text[:40] for cell in header if not layout.heading(cell.text)]:
        return _("{cause} Rename one of these, if it is meant: {headings}.", cause=text, headings=unknown[:6])
    return text


@dataclass
class _DraftRecord:
    row: int
    fields: dict[str, Any] = field(default_factory=dict)
    cells: dict[Place, Cell] = field(default_factory=dict)


class Table:
    def __init__(self, page: Page, layout: Layout) -> None:
        self._layout, self._delimited = layout, page.delimiter is not None
        at = find_header(page, layout)[1]
        self._header, self._body = page.rows[at], page.rows[at + 1 :]
        self._notes = [_left_out_note(row) for row in page.rows[:at] if len(row) > 1]
        self._notes += [
            _("“{text}” is outside the table, and is left out.", text=each[:200]) for each in page.asides
        ]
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
        self._texts = {
            place
            for place, meaning in self._meanings.items()
            if isinstance(meaning, Column) and isinstance(meaning.ask, Text)
        }

    def read(self) -> Loaded:
        self._note_unused_columns()
        drafts: list[_DraftRecord] = []
        latest: _DraftRecord | None = None
        by_name: dict[str, _DraftRecord] = {}
        for row in self._rows():
            draft = self._read_row(row)
            # A sheet sorted by unit has each army's rows apart.
            name = draft.fields.get("name", "").casefold()
            latest = by_name.get(name, latest)
            if not (latest and self._add_to_above(latest, draft)):
                drafts.append(latest := draft)
                by_name |= {name: draft} if name else {}
            if len(drafts) > MOST_RECORDS:
                raise FileMistake(_("A list may hold at most {most} records.", most=MOST_RECORDS))
        for draft in drafts:
            self._check(draft)
        return Loaded([draft.fields for draft in drafts], self._notes)

    def _rows(self) -> Iterator[Row]:
        """The rows that hold a record or a part of one, with merged cells filled in."""
        totals = Totals(self._meanings.keys() - self._texts, self._texts)
        merged: Row = {}
        for row in self._body:
            if self._repeats_header(row):
                continue
            if self._is_unused(row) or self._is_remark(row) or totals.summed_up_by(row):
                self._notes.append(_left_out_note(row))
                continue
            yield (whole := self._with_merged(row, merged))
            totals.add(whole)
            merged |= {place: cell for place, cell in row.items() if cell.down_to and place in self._meanings}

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
                meant = self._layout.nearest_heading(heading.text)
                if isinstance(meant, Column) and meant not in self._meanings.values():
                    text = did_you_mean(text, meant.label)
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

    def _is_unused(self, row: Row) -> bool:
        """Whether the row has only empty tick boxes and zeros, as when they are copied below a list's end."""
        cells = [cell for place, cell in row.items() if place in self._meanings]
        return not row.keys() & self._texts and all(map(is_unticked, cells))

    def _with_merged(self, row: Row, above: Row) -> Row:
        """The row, with the merged cells from above that reach down to it.

        A merged cell applies to each record, or each item of a list, that starts beside it.
        """
        started = {_is_listed(self._meanings[place]) for place in row if place in self._meanings}
        return row | {
            place: cell
            for place, cell in above.items()
            if cell.down_to >= _number_of(row) and _is_listed(self._meanings[place]) in started
        }

    def _read_row(self, row: Row) -> _DraftRecord:
        draft = _DraftRecord(_number_of(row))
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

    def _add_to_above(self, above: _DraftRecord, draft: _DraftRecord) -> bool:
        """Adds the row to the record above if all that is new in it is items of a list.

        Returns whether it did.
        """
        lists = {column.holder.name for column in self._layout.columns if column.holder and column.listed}
        own = {name: value for name, value in draft.fields.items() if name not in lists}
        if any(str(above.fields.get(name)).casefold() != str(own[name]).casefold() for name in own):
            return False
        # The same ship twice, each with its weapons in one cell, is two ships.
        if own and not any(len(place) == 3 for place in draft.cells):
            return False
        for name in lists & draft.fields.keys():
            items = above.fields.setdefault(name, [])
            if own and items[:1] == draft.fields[name]:
                note = _(
                    "Row {row} repeats row {first}, and adds to it.", row=str(draft.row), first=str(above.row)
                )
                self._notes.append(note)
            for place, cell in draft.cells.items():
                if place[0] == name and len(place) > 1:
                    above.cells[(name, len(items) + int(place[1]), *place[2:])] = cell
            items += draft.fields[name]
        return True

    def _check(self, draft: _DraftRecord) -> None:
        given = {each.path: place for place, each in self._meanings.items() if isinstance(each, Column)}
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
                typed = next((each.get(column) for each in self._body if _number_of(each) == row), None)
                raise (typed or Cell(row, column, "")).mistake(_("This field needs a value."))


def _put(
    draft: _DraftRecord, items: dict[str, dict[str, Any]], column: Column, value: object, cell: Cell
) -> None:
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


def _merge(draft: _DraftRecord, fields: Mapping[str, Any], cell: Cell) -> None:
    for name, value in fields.items():
        if isinstance(value, list):
            items = draft.fields.setdefault(name, [])
            draft.cells |= {(name, len(items) + n): cell for n in range(len(value))}
            items += value
        else:
            draft.fields[name], draft.cells[name,] = value, cell


def _number_of(row: Row) -> int:
    return next(iter(row.values())).row


def _is_listed(meaning: Column | Shorthand) -> bool:
    return isinstance(meaning, Shorthand) or meaning.listed


def _left_out_note(row: Row) -> Phrase:
    cells: Sequence[Cell] = list(row.values())
    return _(
        "Row {row} is left out: {cells}.", row=str(cells[0].row), cells=[cell.text[:40] for cell in cells[:6]]
    )
