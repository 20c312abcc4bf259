"""The cells of a CSV, a TSV or a paste, each known by its place."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from vexil.cells import about_cell, letters, split_rows, tidy
from vexil.kernel import Phrase, _

from ..documents import FileMistake

MOST_ROWS = 20_000
MOST_COLUMNS = 256
MOST_CELLS = 200_000
DELIMITERS = "\t;,|"

# A spreadsheet runs a cell that starts so, unless an apostrophe comes first.
FORMULA = re.compile(r"'*[=+\-@\t\r]")
_BBCODE = re.compile(r"\[/?(?:table|tr|td|th|b|i|u|color|size|center|font)(?:[= ][^\]\n]{0,200})?\]", re.I)
_ANY_TAG = re.compile(r"\[[^\[\]]{0,200}\]")


@dataclass(frozen=True, slots=True)
class Cell:
    row: int
    column: int
    text: str
    # The workbook stores a number, so its dot is a decimal point.
    numeric: bool = False
    # Why it cannot be used. This is only an error if the cell is read.
    flaw: Phrase | None = None
    # The last of the rows below with which it is merged.
    down_to: int = 0

    @property
    def name(self) -> str:
        return f"{letters(self.column)}{self.row}"

    def about(self, cause: Phrase) -> Phrase:
        return about_cell(self.name, self.text, cause)

    def mistake(self, cause: Phrase) -> FileMistake:
        return FileMistake(self.about(cause))


# The filled cells of a row, by column.
Row = dict[int, Cell]


@dataclass
class Page:
    """A workbook's sheet, or a whole text file. Empty rows are left out."""

    title: str = ""
    rows: list[Row] = field(default_factory=list)
    # The separator at which text was split, if it was text. A stray one shifts the rest of its row.
    delimiter: str | None = None
    # What a forum post says around its table.
    asides: list[str] = field(default_factory=list)
    # The numbers of the rows that the workbook hides or filters out. They are read like the others.
    hidden_rows: list[int] = field(default_factory=list)
    _cells: int = 0

    def add(self, cells: list[Cell], *, hidden: bool = False) -> None:
        if not cells:
            return
        if hidden:
            self.hidden_rows.append(cells[0].row)
        self._cells += len(cells)
        if len(self.rows) >= MOST_ROWS or cells[-1].column >= MOST_COLUMNS or self._cells > MOST_CELLS:
            raise too_large()
        self.rows.append({cell.column: cell for cell in cells})


def too_large() -> FileMistake:
    return FileMistake(
        _(
            "A spreadsheet may have at most {rows} rows, {columns} columns and {cells} cells.",
            rows=MOST_ROWS,
            columns=MOST_COLUMNS,
            cells=MOST_CELLS,
        )
    )


def split(text: str, delimiter: str) -> Page:
    if "[/td]" in text.casefold():
        return _forum_table(text)
    return _delimited(text, delimiter)


def _delimited(text: str, delimiter: str) -> Page:
    # Excel pads with empty cells, so this is only a bound on the work.
    if text.count(delimiter) + text.count("\n") > 10 * MOST_CELLS:
        raise too_large()
    page = Page(delimiter=delimiter)
    # One row too many is enough for the page to refuse.
    for number, row in split_rows(text, delimiter, MOST_ROWS + 1).items():
        page.add([Cell(number, column, _unguarded(each)) for column, each in enumerate(row) if each])
    return page


def _unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text


def _forum_table(text: str) -> Page:
    rows = re.split(r"\[/tr\]|\[/?table[^\]\n]{0,200}\]", " ".join(text.split()), flags=re.I)
    lines = [_BBCODE.sub("", re.sub(r"\[/t[dh]\]", "\t", row, flags=re.I)) for row in rows]
    page = _delimited("\n".join(line if "\t" in line else "" for line in lines), "\t")
    page.asides = [tidy(line) for line in lines if "\t" not in line and _ANY_TAG.sub("", line).strip()]
    return page
