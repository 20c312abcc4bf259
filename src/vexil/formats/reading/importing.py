"""Turns a file or a paste into records, whether it is a spreadsheet, an army list or a forum post."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from io import StringIO
from pathlib import PurePath
from typing import Any

from pydantic import BaseModel

from vexil.kernel import Ask, Invalid, Loaded, Refusal, Rows, RuleSet, _, ngettext
from vexil.kernel.inputs.importing import importer_of, numbered

from .archive import MOST_UPLOAD_BYTES, is_zip
from .documents import FileMistake, check_size, decode, reading
from .roster import NoUnits, Roster, read_roster
from .spreadsheet.cells import DELIMITERS, MOST_CELLS, Page, split, too_large
from .spreadsheet.checking import check
from .spreadsheet.columns import Column, Layout, inner_record, layout_of
from .spreadsheet.crosstable import read_cross_table
from .spreadsheet.open_document import is_open_document, read_open_document
from .spreadsheet.records import MOST_RECORDS, Table, find_header, missing_columns

_MOST_NOTES = 200
_MOST_ROWS_NAMED = 20
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_ROSTER_START = re.compile(r'\s*(<[?!][^>]*>\s*)*(<roster|<catalogue|<gameSystem|\{\s*")', re.IGNORECASE)
_ENDS_IN_POINTS = re.compile(r"(?:[0-9] ?(?:pts|points|punti)|[-(] ?[0-9]{2,4})[)\]*]*$", re.IGNORECASE)
_OTHER_DOCUMENT = re.compile(r"\s*(<\?xml|<!doctype|<html|%PDF|\{\\rtf)", re.IGNORECASE)


def load(content: bytes, ruleset: RuleSet, model: type[BaseModel], file: str = "") -> Loaded:
    """Reads a file as records of `model`. Every value is valid, and a field that the file lacks is noted."""
    layout = layout_of(ruleset, model)
    with reading(file):
        check_size(content, MOST_UPLOAD_BYTES)
        if _is_roster(content):
            return from_roster(read_roster(content), ruleset, model)
        return _finished(_from_cells(content, layout, PurePath(file).stem[:100].strip()), layout)


def _is_roster(content: bytes) -> bool:
    if is_zip(content):
        return b"[Content_Types].xml" not in content and not is_open_document(content)
    return bool(_ROSTER_START.match(decode(content[:4000])))


def main_list(layout: Layout) -> tuple[Rows, Layout] | None:
    """The list that makes up a record, such as an army's units, with the layout of its items.

    A file that holds only such items is read as one record.
    """
    for ask in layout.asks:
        model = inner.model if (inner := inner_record(ask)) else None
        if isinstance(ask, Rows) and ask.required and model and importer_of(layout.ruleset.importers, model):
            return ask, layout_of(layout.ruleset, model)
    return None


def _as_one_record(loaded: Loaded, units: Rows, name: str) -> Loaded:
    return Loaded([({"name": name} if name else {}) | {units.name: loaded.rows}], loaded.notes)


def takes_rosters(ruleset: RuleSet, model: type[BaseModel]) -> bool:
    layout = layout_of(ruleset, model)
    main = main_list(layout)
    return bool((main[1] if main else layout).importer.from_roster)


def from_roster(roster: Roster, ruleset: RuleSet, model: type[BaseModel]) -> Loaded:
    layout = layout_of(ruleset, model)
    if main := main_list(layout):
        return _finished(
            _as_one_record(from_roster(roster, ruleset, main[1].model), main[0], roster.name), layout
        )
    if layout.importer.from_roster is None:
        raise FileMistake(_("A spreadsheet is wanted here, not an army builder's list."))
    rows = [layout.importer.from_roster(unit) for unit in roster.units]
    guesses = layout.importer.roster_guesses
    return _finished(Loaded(rows, [*roster.notes, *(guesses(roster.units) if guesses else ())]), layout)


def _text(content: bytes) -> str:
    if content.startswith(_OLD_EXCEL):
        raise FileMistake(_("This workbook is an old .xls, or has a password. Save it as .xlsx or .csv."))
    if "\0" in (text := decode(content)) or _OTHER_DOCUMENT.match(text):
        raise FileMistake(_("This is not a spreadsheet. Save it as .xlsx or .csv."))
    return text


def _workbook(content: bytes) -> list[Page]:
    if is_open_document(content):
        return [page for page in read_open_document(content) if page.rows]
    # openpyxl is slow to import, and brings NumPy with it.
    from .spreadsheet.workbook import read_workbook

    return [page for page in read_workbook(content) if page.rows]


def _from_cells(content: bytes, layout: Layout, name: str) -> Loaded:
    main = main_list(layout)
    text = None if is_zip(content) else _text(content)
    layouts = [layout, main[1]] if main else [layout]
    spelt_out = layout.importer.spelt_out
    longer = [layout_of(layout.ruleset, spelt_out[0])] if spelt_out else []

    def headings(page: Page) -> int:
        return max(find_header(page, each)[0] for each in (*layouts, *longer))

    if text is None:
        pages = _workbook(content)
    else:
        pages = [
            split(text, max(DELIMITERS, key=lambda mark: headings(split(_first_characters(text), mark))))
        ]
    page = max(pages, key=headings, default=Page())
    if not page.rows:
        raise FileMistake(_("There is nothing in it."))
    needed = [each.label for each in layouts[-1].columns if each.ask.required and not each.holder]
    has_headings = headings(page) >= min(max(len(needed), 1), 2)
    # An army list in text may well have one line that says "Units".
    is_sheet = headings(page) > 1 or (has_headings and _is_under_its_heading(page, layouts[-1]))
    if text is not None and not is_sheet and takes_rosters(layout.ruleset, layout.model):
        try:
            return from_roster(read_roster(content), layout.ruleset, layout.model)
        except NoUnits:
            if not headings(page) and len(page.rows[0]) == 1:
                raise
    if not has_headings:
        lacking = missing_columns(page, layouts[-1])
        if text is not None and layout.importer.from_post:
            try:
                return layout.importer.from_post(text)
            except Invalid as invalid:
                is_table = len(page.rows) > 1 and len(page.rows[0]) > 1
                raise FileMistake(lacking if lacking and is_table else invalid.message) from None
        raise FileMistake(
            lacking or _("No row of headings was found. The template has them: {headings}.", headings=needed)
        )
    if main and not _names_records_and_items(page, layout):
        loaded = _as_one_record(_finished(Table(page, main[1]).read(), main[1]), main[0], name)
    elif spelt_out and headings(page) > find_header(page, layout)[0]:
        loaded = Table(page, longer[0]).read()
        loaded.rows = list(map(spelt_out[1], loaded.rows))
    else:
        loaded = Table(page, layout).read()
    if hidden := [str(number) for number in page.hidden_rows]:
        rows = hidden if len(hidden) <= _MOST_ROWS_NAMED else [*hidden[:_MOST_ROWS_NAMED], "…"]
        loaded.notes.insert(0, _("Rows that the spreadsheet hides are read too: {rows}.", rows=rows))
    if others := [each.title for each in pages if each is not page]:
        loaded.notes.append(
            _("Only the sheet “{sheet}” is read, not: {others}.", sheet=page.title, others=others)
        )
    return loaded


def _is_under_its_heading(page: Page, layout: Layout) -> bool:
    """Whether its one known heading has others beside it, or tops a column of names with no points."""
    header = find_header(page, layout)[1]
    priced = sum(bool(_ENDS_IN_POINTS.search(cell.text[-20:])) for row in page.rows for cell in row.values())
    return len(page.rows[header]) > 1 or priced < 2


def _first_characters(text: str) -> str:
    return text.lstrip()[:20_000]


def _names_records_and_items(page: Page, layout: Layout) -> bool:
    """Whether the headings name the armies as well as their units."""
    meanings = [layout.heading(cell.text) for cell in page.rows[find_header(page, layout)[1]].values()]
    return {each.listed for each in meanings if isinstance(each, Column) and each.ask.name == "name"} == {
        True,
        False,
    }


def _finished(loaded: Loaded, layout: Layout) -> Loaded:
    if len(loaded.rows) > MOST_RECORDS:
        raise FileMistake(_("A list may hold at most {most} records.", most=MOST_RECORDS))
    if not loaded.rows:
        raise FileMistake(_("It holds no record."))
    notes = list(loaded.notes)
    main = main_list(layout)
    lists = [loaded.rows, *(row.get(main[0].name, []) for row in loaded.rows if main)]
    if renamed := [name for rows in lists for name in _number_repeats(rows)]:
        notes.append(_("Repeated names are numbered: {names}.", names=renamed))
    lacking = {path for row in loaded.rows for path in _missing_fields(row, layout)}
    if labels := [column.label for column in layout.columns if column.path in lacking]:
        notes.append(_("Still to fill in: {fields}.", fields=labels))
    if (more := len(notes) - _MOST_NOTES) > 0:
        notes[_MOST_NOTES:] = [ngettext("And {n} more remark.", "And {n} more remarks.", more)]
    return Loaded(loaded.rows, notes)


def _number_repeats(rows: list[dict[str, Any]]) -> list[str]:
    """Numbers the records that share a name, and returns the new names."""
    named = [row for row in rows if "name" in row]
    typed = [" ".join(row["name"].split()) for row in named]
    for row, name in zip(named, numbered(typed), strict=True):
        row["name"] = name
    return [row["name"] for row, name in zip(named, typed, strict=True) if row["name"] != name]


def _missing_fields(row: dict[str, Any], layout: Layout) -> Iterator[tuple[str, ...]]:
    try:
        missing = check(layout, row)
    except Refusal as refusal:
        raise FileMistake(refusal.message, place=(row.get("name", "?")[:40], *refusal.place)) from None
    return (tuple(step for step in place if isinstance(step, str)) for place in missing)


def table_cells(content: bytes, file: str = "") -> list[list[str]]:
    """A whole table, each cell in its place, for a rule set that reads it by itself."""
    with reading(file):
        check_size(content, MOST_UPLOAD_BYTES)
        if is_zip(content):
            pages = _workbook(content)
            if len(pages) > 1:
                titles = [page.title for page in pages]
                raise FileMistake(_("The workbook has several sheets: {sheets}. Keep one.", sheets=titles))
        else:
            text = _text(content)
            pages = [
                split(
                    text,
                    max(
                        DELIMITERS, key=lambda mark: sum(map(len, split(_first_characters(text), mark).rows))
                    ),
                )
            ]
        cells = {
            (cell.row, cell.column): cell for page in pages for row in page.rows for cell in row.values()
        }
        if not cells:
            raise FileMistake(_("There is nothing in it."))
        for cell in cells.values():
            if cell.flaw:
                raise cell.mistake(cell.flaw)
        height, width = (max(place[axis] for place in cells) for axis in (0, 1))
        if height * width > MOST_CELLS:
            raise too_large()
    return [
        [cells[row, column].text if (row, column) in cells else "" for column in range(width + 1)]
        for row in range(1, height + 1)
    ]


def cross_table(content: bytes, ask: Ask, file: str = "") -> dict[str, dict[str, Any]]:
    with reading(file):
        return read_cross_table(table_cells(content), ask)


def table_text(content: bytes, file: str = "") -> str:
    """The table as tab-separated text, as a spreadsheet would paste it."""
    pasted = StringIO()
    csv.writer(pasted, delimiter="\t", lineterminator="\n").writerows(table_cells(content, file))
    return pasted.getvalue()
